"""`schema import`, from each kind of source."""

import json

from harness import ENGINE, Case

TYPED = "NAME,VALUE,SETBY,TYPE,DEFAULT,MIN,MAX,FLAGS,HELP\n"
PAGE = r"""<script>
var cvars = [
// {name: "r.Sample", help:"no", type:"Var"},
    {name: "r.A", help:"Says \"hi\"\n\tand \'bye\' \\ </script>", type:"Var"},
{name: "Quit", help:"", type:"Cmd"},
{name: "stat", help:"", type:"Exec"},
{name: "r.B", help:"", type:"Var"},
];
"""


class Importing(Case):
    def imported(self, files):
        """The cvars, once the YAML form has been seen to read back."""
        tree = self.tree({ENGINE: "[ConsoleVariables]\nx=1\n", **{f"in/{name}": text for name, text in files.items()}})
        tree.run("schema", "import", "in", "-o", "cvars.yaml")
        tree.run("show", "--schema", "cvars.yaml")
        self.yaml = (tree.folder / "cvars.yaml").read_text(encoding="utf-8")
        self.assertEqual(tree.run("schema", "import", "in").stdout, self.yaml)
        return json.loads(tree.run("schema", "import", "in", "--format", "json").stdout)["cvars"]


class Code(Importing):
    def test_flags_that_are_unknown_say_so(self):
        cvars = self.imported({"a.cpp": 'TAutoConsoleVariable<int> V("r.A", 1, "", MY_FLAGS);'})
        self.assertEqual(cvars, {"r.A": {"type": "int", "default": "1", "flags": "unknown"}})

    def test_a_retired_name_goes_under_its_successor(self):
        code = ('TAutoConsoleVariable<int> V("r.New", 1, "");'
                'FAutoConsoleVariableDeprecated Old(TEXT("r.Old"), TEXT("r.New"), TEXT("5.5"));'
                'FAutoConsoleVariableDeprecated Gone(TEXT("r.Gone"), TEXT(""), TEXT("5.5"));')
        cvars = self.imported({"a.cpp": code})
        self.assertEqual(cvars, {"r.New": {"type": "int", "default": "1", "flags": [], "was": ["r.Old"]}})
        tree = self.tree({ENGINE: "[ConsoleVariables]\nr.Old=2\n", "cvars.yaml": self.yaml}, "ue5.4")
        [found] = [one for one in tree.findings("--schema", "cvars.yaml") if one["code"] == "unknown-cvar"]
        self.assertIn("r.New", found["message"])

    def test_help_and_a_default_held_in_constants(self):
        code = 'const TCHAR* Help = TEXT("h"); const TCHAR* Wood = TEXT("oak");'
        cvars = self.imported({"a.cpp": code + 'TAutoConsoleVariable<FString> V("r.A", Wood, Help);'})
        self.assertEqual(cvars, {"r.A": {"type": "string", "default": "oak", "help": "h", "flags": []}})

    def test_every_name_in_doubt_is_left_out_and_listed(self):
        doubts = [
            'const TCHAR* N = TEXT("r.X"); void F() { N = TEXT("r.Y"); }',
            'const TCHAR* N = TEXT("r.X"); void F(const TCHAR* N);',
            'void F(const TCHAR* N = TEXT("r.X"), int I = 0);',
            'namespace A { const TCHAR* N = TEXT("r.X"); } const TCHAR* N = TEXT("r.Y");',
            'FString N = TEXT("r.X");',
            "extern const TCHAR* N;",
            "const auto N = 3;",
        ]
        files = {f"in/{i}.cpp": f'{code}\nFAutoConsoleVariable V(N, 1, "h");' for i, code in enumerate(doubts)}
        done = self.tree({**files, "in/z.cpp": 'FAutoConsoleVariable V("r.A", 1, "");'}).run("schema", "import", "in")
        self.assertEqual(done.stdout, "cvars:\n  r.A: {type: int, default: 1}\n")
        self.assert_has(done.stderr, *(f"{name}:2: note: this cvar is left out" for name in files))
        self.assertNotIn("check --all", done.stderr)

    def test_a_ranged_cvar_brings_its_bounds(self):
        code = 'TAutoRangedConsoleVariable<float> V(TEXT("r.A"), 1, -.5f, Most, TEXT("h"), ECVF_Cheat, Parent);'
        shared = {"type": "float", "flags": ["cheat"]}
        self.assertEqual(self.imported({"a.cpp": code}), {
            "r.A": {**shared, "default": "1", "min": "-0.5", "help": "h"},
            "r.A.min": {**shared, "default": "-0.5"},
            "r.A.max": shared,
        })
        self.assertEqual(self.imported({"a.cpp": 'TAutoRangedConsoleVariable<int32> V("r.A", 2, 0, 4, "");'})["r.A"],
                         {"type": "int", "default": "2", "min": "0", "max": "4", "flags": []})

    def test_strings_comments_and_directives(self):
        code = r'''
// FAutoConsoleVariable A("r.Line", 1, "h"); \
FAutoConsoleVariable A("r.Joined", 1, "h");
/* FAutoConsoleVariable B("r.Block", 1, "h"); */
#define MAKE FAutoConsoleVariable C("r.Macro", \
    1, "h");
const char *s = R"x(FAutoConsoleVariable D("r.Raw", 1, ")"); )x";
FAutoConsoleVariable E(TEXT("r." /* , */ "A"), 1, // )
    TEXT("a\t\"b\" \u00e9\n") L"// c: " TEXT(R"(\d)"));
'''
        for text in (code, code.replace("\n", "\r\n").encode("utf-16")):
            cvars = self.imported({"a.cpp": text})
            self.assertEqual({name: entry["help"] for name, entry in cvars.items()}, {"r.A": 'a\t"b" é\n// c: \\d'})


class Dumps(Importing):
    def test_ours(self):
        rows = 'r.A,3,Console,int,2,0,4,render_thread_safe scalability,"Two\nlines, ""quoted"""\n'
        rows += 'r.S,,Code,string,\'=x,,,,\n'
        self.assertEqual(self.imported({"d.csv": TYPED + rows}), {
            "r.A": {"type": "int", "default": "2", "min": "0", "max": "4",
                    "flags": ["render_thread_safe", "scalability"], "help": 'Two\nlines, "quoted"'},
            "r.S": {"type": "string", "default": "=x", "flags": []},
        })

    def test_unreals(self):
        rows = 'r.A,1,2,Constructor,"a "b", c\\nd"\nr.B,5,Scalability,""\nr.Old [SHADOW],1,Constructor,""\n'
        self.assertEqual(self.imported({"d.csv": "NAME,VALUE,SETBY,HELP\n" + rows}),
                         {"r.A": {"default": "1,2", "help": 'a "b", c\nd'}, "r.B": {}})

    def test_a_carriage_return_in_unreals_help(self):
        for end in ("\r\n", "\n", "\r"):
            for written, meant in [
                ("a\r\\nb", "a\nb"),
                ('"a"\r\\n\r\\nb', '"a"\n\nb'),
                ("a\rb\r\rc", "a\nb\nc"),
                ("a\r\n\\nb", "a\nb"),
            ]:
                with self.subTest(written, end=end):
                    rows = ["NAME,VALUE,SETBY,HELP", f'r.A,1,2,Code,"{written}"', 'r.B,5,Code,"say "b""', ""]
                    self.assertEqual(self.imported({"d.csv": end.join(rows)}),
                                     {"r.A": {"help": meant}, "r.B": {"help": 'say "b"'}})

    def test_a_help_page_without_variables_says_what_to_import(self):
        tree = self.tree({"a.html": PAGE.replace('"Var"', '"Cmd"'), "b.html": PAGE})
        for others, status in [((), 2), (("b.html",), 0)]:
            said = tree.run("schema", "import", "a.html", *others, status=status).stderr
            self.assert_has(said, "a.html: note: this page lists no variables", "cure: run `DumpCVars -csv -showhelp`")

    def test_the_help_page(self):
        self.assertEqual(self.imported({"ConsoleHelp.html": PAGE}),
                         {"r.A": {"help": "Says \"hi\"\n\tand 'bye' \\ </script>"}, "r.B": {}})


class Logs(Case):
    def test_a_log_gives_names_and_which_are_late(self):
        lines = ["Set CVar [[r.A:1]]", "CVar [[r.B:2]] deferred - dummy variable created", "Set CVar [[r.B:3]]"]
        tree = self.tree({"boot.log": "".join(f"LogConfig: {line}\n" for line in lines)})
        self.assertEqual(tree.run("schema", "import", "boot.log").stdout, "cvars:\n  r.A: {}\n  r.B: {late: true}\n")


class Merging(Importing):
    def test_the_best_source_gives_each_field_and_names_are_sorted(self):
        self.imported({
            "ConsoleHelp.html": PAGE,
            "d.csv": "NAME,VALUE,SETBY\nR.B,8,Constructor\nr.C,9,Constructor\nnull,~,Constructor\n",
            "z.h": 'TAutoConsoleVariable<int32> B("r.B", N, "", X); FAutoConsoleVariable C("r.C", 1.f, "# c: {");',
            "other.csv": "a,b\n",
        })
        self.assertEqual(self.yaml.splitlines()[1:2] + self.yaml.splitlines()[3:], [
            '  "null": {default: "~"}',
            "  r.B: {type: int, default: 8, flags: unknown}",
            '  r.C: {type: float, default: 1, help: "# c: {"}',
        ])

    def test_bad_input_names_its_place_and_writes_nothing(self):
        for name, text, status, cause in [
            ("d.csv", TYPED + "r.A,1,Code,long,1,,,,\n", 1, "d.csv:2: error: 'long' is not a type"),
            ("d.csv", TYPED + 'r.A,1,Code,int,1,,,,"open\n', 1, "d.csv:2: error: a quote"),
            ("a.cpp", "int a;\n/* open", 1, "a.cpp:2: error: this comment is never closed"),
            ("a.html", '\n{name: "r.A", help:"cut', 1, "a.html:2: error: this record"),
            ("a.txt", "hello", 1, "this is not a cvar dump"),
            ("a.cpp", 'FAutoConsoleVariable V(Name, 1, "h");', 2, "its name is not a string literal"),
        ]:
            with self.subTest(cause):
                tree = self.tree({name: text})
                self.assert_has(tree.run("schema", "import", name, "-o", "out.yaml", status=status).stderr, cause)
                self.assertFalse((tree.folder / "out.yaml").exists())

    def test_an_input_is_never_replaced(self):
        tree = self.tree({"a.html": PAGE})
        tree.run("schema", "import", "a.html", "-o", "a.html", status=2)
        self.assertEqual((tree.folder / "a.html").read_text(), PAGE)
