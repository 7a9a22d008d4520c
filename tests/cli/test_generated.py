"""The C that cvarc writes, compiled as C11 and C++17 and run."""

import json
import re
import shutil
import tempfile
from pathlib import Path

from harness import DEMO, ENGINE, ROOT, Case, posix_only
from toolchain import LANGUAGES, STRICT, tool, write_two_files

INCLUDE = f"-I{ROOT / 'runtime' / 'include'}"

AWKWARD_TEXT = [
    'ends */ a comment /* and "quotes" it', "trigraphs ??/ ??) ???= ??/", "a backslash \\", "two\nlines\r\tand a tab",
    "%s %n $_ @", "é 影 \u202e reversed \x011", "*\u202e/ #error", "long " * 1000,
]
AWKWARD_NAMES = [
    "r.A", "r_A", "r-A", "3d.Mode", "int", "class", "static.cast", "NULL", "errno", "linux", "INT32.MAX", "影", "影子",
    "_Bool", "a..b", "game.string.var", "game_cvars", 'q"*/??/', "size.t", "int32_t",
]

PRINT_CVARS = """
    #include "cvars.h"
    #include <stdio.h>
    #include <string.h>

    static void print_hex(const char *text)
    {
        for (; *text; text++)
            printf("%02x", (unsigned char)*text);
        putchar(',');
    }

    int main(void)
    {
        cvc_registry *registry;
        game_cvars cvars;
        cvc_var *handles[sizeof cvars / sizeof(cvc_var *)];
        if (cvc_create(NULL, &registry) < 0 || game_register_cvars(registry, &cvars) < 0)
            return 1;
        memcpy(handles, &cvars, sizeof cvars);
        for (size_t i = 0; i < sizeof handles / sizeof *handles; i++) {
            cvc_var_info info;
            cvc_describe(handles[i], &info);
            print_hex(info.name);
            print_hex(info.help);
            print_hex(cvc_get_string(handles[i]));
            putchar('\\n');
        }
        return 0;
    }
"""

PRINT_ARRAY = """
    #include "blob.c"
    #include <stdio.h>

    int main(void)
    {
        for (size_t i = 0; i < phone_size; i++)
            printf("%02x", phone[i]);
        return sizeof phone != phone_size;
    }
"""

TYPED = """
    cvars:
      r.Scale: {type: float, default: 1.5, min: 0.1, max: 10, flags: [render_thread_safe, scalability]}
      r.Count: {type: int, default: 12, min: 010, max: 2000000001}
      r.Floor: {type: int, min: -3}
      r.Fixed: {type: float, min: 0, max: 0}
      r.On: {type: bool, default: on, flags: [cheat]}
      r.Mode: {type: string, default: fast, flags: [needs_restart, player]}
      r.Untyped: {default: 1}
"""


def program(body):
    return (
        '#include "cvars.h"\n#include <stdio.h>\nint main(void)\n{\ncvc_registry *r;\nmy_cvars c;\n'
        f"if (cvc_create(NULL, &r) < 0 || my_register_cvars(r, &c) < 0) return 1;\n{body}\nreturn 0;\n}}\n"
    )


@posix_only
class Compiled(Case):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory(prefix="cvarc-")
        cls.addClassCleanup(folder.cleanup)
        write_two_files(folder.name)
        tool("cc", "-c", "cvarc.c", cwd=folder.name)
        cls.runtime = Path(folder.name) / "cvarc.o"

    def outputs(self, tree):
        """What main.c prints, built as each language."""
        for compiler in LANGUAGES.values():
            tool(*compiler, *STRICT, INCLUDE, "main.c", "-x", "none", self.runtime, "-o", "program", cwd=tree.folder)
            yield tool("./program", cwd=tree.folder)

    def test_the_two_files_pass_strict_compilers_and_bring_the_cpp_header(self):
        folder = self.runtime.parent
        (folder / "typed.cc").write_text('#include "cvar.hpp"\nCVC_VAR(int, size, "r.Size", 1);\n')
        for compiler in filter(shutil.which, ("cc", "clang")):
            with self.subTest(compiler):
                tool(compiler, "-std=c11", *STRICT, "-fsyntax-only", "cvarc.c", cwd=folder)
                tool(compiler, "-std=c++17", *STRICT, "-fsyntax-only", "typed.cc", cwd=folder)

    def test_names_and_text_survive(self):
        rows = [(name, AWKWARD_TEXT[i % len(AWKWARD_TEXT)]) for i, name in enumerate(AWKWARD_NAMES)]
        schema = {"cvars": {name: {"type": "string", "default": text, "help": text} for name, text in rows}}
        tree = self.tree({"cvars.yaml": json.dumps(schema, ensure_ascii=False), "main.c": PRINT_CVARS})
        tree.run("schema", "header", "cvars.yaml", "-o", "cvars.h")
        for printed in self.outputs(tree):
            found = [[bytes.fromhex(cell).decode() for cell in line.split(",")[:3]] for line in printed.split()]
            self.assertEqual(found, [[name, text, text] for name, text in rows])

    def test_handles_have_the_schemas_defaults_ranges_and_flags(self):
        tree = self.tree({"cvars.yaml": TYPED, "main.c": program("""
            printf("%g %d %d %s\\n", my_get_float(c.r_Scale), my_get_int(c.r_Count), my_get_bool(c.r_On),
                   my_get_string(c.r_Mode));
            my_set_float(r, c.r_Scale, 99, CVC_BY_CODE);
            my_set_float(r, c.r_Fixed, 5, CVC_BY_CODE);
            my_set_int(r, c.r_Floor, 2147483647, CVC_BY_CODE);
            my_set_bool(r, c.r_On, false, CVC_BY_CODE);
            my_set_string(r, c.r_Mode, "slow", CVC_BY_CODE);
            printf("%g %g %d %d %s\\n", my_render_float(c.r_Scale), my_get_float(c.r_Fixed), my_get_int(c.r_Floor),
                   my_get_bool(c.r_On), my_get_string(c.r_Mode));
            cvc_var_info count, on;
            cvc_describe(c.r_Count.var, &count);
            cvc_describe(c.r_On.var, &on);
            printf("%.0f %.0f %d\\n", count.min, count.max, on.flags == CVC_FLAG_CHEAT);
            cvc_load_player_settings(r, "[CVars]\\nr.Mode=x\\nr.Count=11", 27);
            cvc_unset_all(r, CVC_BY_CODE, 0);
            printf("%s %d %d\\n", my_get_string(c.r_Mode), my_get_int(c.r_Count), cvc_needs_restart(r, NULL));""")})
        done = tree.run("schema", "header", "--schema", "cvars.yaml", "--prefix", "my", "-o", "cvars.h")
        self.assert_has(done.stderr, "cvars.yaml:8", "'r.Untyped' has no type")
        for printed in self.outputs(tree):
            self.assertEqual(printed, "1.5 12 1 fast\n10 0 2147483647 0 slow\n10 2000000001 1\nx 12 1\n")

    def test_a_misspelt_cvar_or_a_wrong_type_does_not_compile(self):
        tree = self.tree({"cvars.yaml": TYPED})
        tree.run("schema", "header", "cvars.yaml", "--prefix", "my", "-o", "cvars.h")
        rows = [("my_get_float(c.r_Scale);", None), ("my_get_float(c.r_Scael);", "r_Scael"),
                ("my_get_int(c.r_Scale);", "my_int_var"), ("my_set_bool(r, c.r_Mode, 1, CVC_BY_CODE);", "my_bool_var")]
        for line, complaint in rows:
            tree.write({"main.c": program(line)})
            for compiler in LANGUAGES.values():
                said = tool(*compiler, INCLUDE, "-fsyntax-only", "main.c", cwd=tree.folder, fails=bool(complaint))
                self.assertRegex(said, complaint or "^$")

    def test_the_array_holds_the_blob(self):
        for name in ("blob.c", "blob.h"):
            tree = self.tree({"main.c": PRINT_ARRAY.replace("blob.c", name)})
            tree.run("bake", DEMO, "--platform", "Android", "-o", "blob.cvb")
            tree.run("bake", DEMO, "--platform", "Android", "-o", name, "--symbol", "phone")
            for printed in self.outputs(tree):
                self.assertEqual(bytes.fromhex(printed), (tree.folder / "blob.cvb").read_bytes())


class Names(Case):
    def members(self, *names):
        tree = self.tree({"cvars.yaml": json.dumps({"cvars": {name: {"type": "int"} for name in names}})})
        return re.findall(r"^    struct game_int_var (\w+);", tree.run("schema", "header", "cvars.yaml").stdout, re.M)

    def test_members(self):
        self.assertEqual(self.members("r.Shadow.Max", "a..b", "3d", "class", "FX.LOD"),
                         ["r_Shadow_Max", "a_b", "cvar_3d", "cvar_class", "cvar_FX_LOD"])

    def test_neither_of_two_that_collide_keeps_the_plain_name_in_any_order(self):
        first, second = self.members("r.A", "r_A")
        self.assertEqual(len({first, second, "r_A"}), 3)
        self.assertEqual(self.members("r_A", "r.A"), [second, first])

    def test_the_array_is_named_after_its_file(self):
        tree = self.tree({ENGINE: "[SystemSettings]\nr.A=1\n"})
        for name, symbol in [("android-low.c", "android_low"), ("3ds.c", "blob_3ds"), ("default.c", "blob_default")]:
            tree.run("bake", "-o", name)
            self.assertIn(f"const unsigned char {symbol}[] = {{", (tree.folder / name).read_text())

    def test_a_project_gives_its_manifests_schema(self):
        self.assertIn("game_float_var r_ViewDistanceScale;", self.tree({}).run("schema", "header", DEMO).stdout)

    def test_refusals(self):
        tree = self.tree({ENGINE: "[SystemSettings]\nr.A=1", "cvars.yaml": TYPED, "bad.yaml": "cvars:\n  a: {tpe: 1}"})
        rows = [
            (["bake", "-o", "out.c", "--symbol", "a-b"], 2, "try a_b"),
            (["bake", "-o", "out.cvb", "--symbol", "a"], 2, "needs -o FILE.c"),
            (["bake", DEMO, "-o", "out.c"], 2, "which platform?"),
            (["schema", "header", "-o", "out.h"], 2, "no schema declares"),
            (["schema", "header", "bad.yaml", "-o", "out.h"], 1, "bad.yaml:2"),
            (["schema", "header", "cvars.yaml", "-o", "out.h", "--prefix", "1a"], 2, "--prefix"),
            (["schema", "header", "cvars.yaml", "-o", "out.h", "--prefix", "cvc"], 2, "the runtime's own"),
            (["schema", "header", "cvars.yaml", "-o", "cvars.yaml"], 2, "one of the inputs"),
            (["schema", "header", "cvars.yaml", "--depfile", "out.d"], 2, "need -o"),
        ]
        for arguments, status, message in rows:
            self.assertIn(message, tree.run(*arguments, status=status).stderr)
            self.assertEqual(list(tree.folder.glob("out*")), [])
