"""Input past a limit is refused by name, input just inside works, and neither takes much memory.

The inputs are large enough that anything quadratic would hit the harness's time-out.
"""

import subprocess
from pathlib import Path

from harness import CVARC, ENGINE, IS_WINDOWS, LEVELS, PROFILES, Case, posix_only, rule

if not IS_WINDOWS:
    import resource

MIB = 1 << 20
IS_SANITIZED = b"__asan_init" in Path(CVARC).read_bytes()
S = "[SystemSettings]\n"
MANY = 40_000 if IS_SANITIZED else 200_000


def capped(mebibytes):
    """AddressSanitizer and Wine reserve vast amounts, so they run without the cap."""
    size = mebibytes * MIB
    if IS_SANITIZED or IS_WINDOWS:
        return {}
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_AS, (size, size))}


def chain(links):
    return (
        "".join(f"[P{i} DeviceProfile]\n+CVars=r.A{i}=1\nBaseProfileName=P{i + 1}\n" for i in range(links))
        + f"[P{links} DeviceProfile]"
    )


def includes(depth):
    return {
        ENGINE: "#!1.ini\n" + S + "r.A=1",
        **{f"Config/{i}.ini": f"#!{i + 1}.ini" for i in range(1, depth)},
        f"Config/{depth}.ini": "",
    }


def pattern(text):
    return {PROFILES: "[Android DeviceRules]\n" + rule("P", ("GpuFamily", "Regex", text))}


def aliases(levels):
    lines = (f"  - &a{i} {{<<: [{', '.join([f'*a{i - 1}'] * 9)}]}}\n" for i in range(1, levels))
    return {ENGINE: S + "r.A=1", "cvarc.yaml": "sections:\n  - &a0 {name: X}\n" + "".join(lines)}


def merges(depth):
    return {ENGINE: S + "r.A=1", "cvarc.yaml": "{<<: " * (depth - 1) + "{build: test" + "}" * depth}


def based_on(links):
    return {
        ENGINE: S + "BasedOn=S1\n" + "".join(f"[S{i}]\nBasedOn=S{i + 1}\n" for i in range(1, links)) + f"[S{links}]"
    }


def platforms(count):
    return {ENGINE: S + "r.A=1", "cvarc.yaml": f"platforms: [Android, {', '.join(f'P{i}' for i in range(1, count))}]"}


class Limits(Case):
    def test_each_limit(self):
        padding = (";" + "x" * 1022 + "\n") * (64 * 1024 - 1)
        rows = [
            ("64 MiB", "native", lambda n: {ENGINE: (S + "r.A=1\n").ljust(1023 + n) + "\n" + padding}, 0),
            ("1 MiB", "native", lambda n: {ENGINE: S + "r.A=".ljust(n, "x")}, MIB),
            ("1 MiB", "ue5.4", lambda n: {ENGINE: S + "r.A={" + "x\n" * n + "}"}, MIB // 2 - 2),
            ("256 levels", "native", lambda n: {PROFILES: chain(n)}, 256),
            ("256 levels", "ue5.4", based_on, 256),
            ("64 levels", "ue5.4", includes, 64),
            ("64 levels", "native", merges, 64),
            ("64 levels", "native", lambda n: pattern("(" * n + "a" + ")" * n), 64),
            ("64 levels", "native", lambda n: {LEVELS: "".join(f"[G@{i}]\nr.A={i}\n" for i in range(n))}, 64),
            ("4096 ops", "native", lambda n: pattern("a" * n), 4095),
            ("1000000 nodes", "native", aliases, 6),
            (r"256 '\*' lines", "native", lambda n: {ENGINE: S + "r.A=1\n[A]\n" + "*K=Id\n" * n}, 256),
            (r"256 '\*' lines", "native", lambda n: {ENGINE: S + "r.A=1\n[A]\n@K=Id\n" + "@K=Name\n" * n}, 256),
            ("256 platforms", "native", platforms, 256),
        ]
        for limit, dialect, files, most in rows:
            with self.subTest(limit, most=most):
                bake = ("bake", "--platform", "Android", "-o", "out")
                self.tree(files(most), dialect).run(*bake, **capped(400))
                done = self.tree(files(most + 1), dialect).run(*bake, status=1, **capped(100))
                self.assertRegex(done.stderr, rf"\.(ini|yaml)(:\d+)?: error: .*limit of {limit}")
                self.assertLess(len(done.stderr), 2000)

    def test_struct_values_nest_only_so_deep(self):
        tree = self.tree({PROFILES: "[Android DeviceRules]\n+MatchProfile=" + "(" * 500_000})
        self.assertIn(
            "limit of 64 levels", tree.run("bake", "--platform", "Android", "-o", "out", status=1, **capped(100)).stderr
        )

    def test_levels_that_multiply_each_other_stop(self):
        names = [f"G{i}" for i in range(12)]
        levels = "".join(f"[{a}@3]\n" + f".sg.{b}=3\n" * 30 for a, b in zip(names, names[1:]))
        tree = self.tree({LEVELS: levels, "cvarc.yaml": "groups: {" + ", ".join(names) + "}"}, "ue5.4")
        self.assert_has(tree.run("show", status=1, **capped(1000)).stderr, "limit of 2000000 sets", "[limit]")

    def test_a_blob_stops_at_its_limit(self):
        lines = "".join(f"r.A{i}={str(i).ljust(MIB - 20, 'x')}\n" for i in range(33))
        tree = self.tree(
            {ENGINE: S + lines, "Config/UserEngine.ini": S + lines.replace("r.A", "r.B").replace("x", "y")}
        )
        self.assertIn("larger than the limit of 64 MiB", tree.run("bake", "-o", "out", status=1, **capped(800)).stderr)

    @posix_only
    def test_nothing_is_quadratic(self):
        numbers = range(MANY)
        few = range(MANY // 10)
        head = "[Android DeviceProfile]\nDeviceType=Android\n"
        schema = "cvars:\n" + "".join(f"  r.Some.Known{i}.Name: {{}}\n" for i in few)
        trees = {
            "additions": {PROFILES: head + "".join(f"+CVars=r.A{i}=1\n" for i in numbers)},
            "removals": {PROFILES: head + ".CVars=r.A=1\n" * MANY + "-CVars=r.A=1\n" * MANY},
            "letter case": {
                PROFILES: head + "".join("+K=" + f"{i:018b}\n".translate({48: "a", 49: "A"}) for i in numbers)
            },
            "keyed arrays": {PROFILES: head + "@K=Id\n" + "".join(f"+K=(Id=x{i})\n" for i in numbers)},
            "one cvar": {
                ENGINE: S
                + "".join(f".r.A={i}\n" for i in numbers)
                + "[/Script/Engine.RendererSettings]\n"
                + ".r.A=1\n" * MANY
            },
            "warnings": {ENGINE: S + "r.A=1\n" + "stray\n" * MANY},
            "missing parents": {PROFILES: "".join(f"[P{i} DeviceProfile]\nBaseProfileName=Q{i}\n" for i in few)},
            "near names": {
                ENGINE: S + "".join(f"r.Some.Other{i}.Name=1\n" for i in few),
                "s.yaml": schema,
                "cvarc.yaml": "schema: s.yaml",
            },
            "rules": {
                PROFILES: head
                + "[Android DeviceRules]\n"
                + "".join(rule("Android", ("DeviceMake", "Equal", "x"), ("DeviceModel", "Equal", str(i))) for i in few)
            },
            "groups": {LEVELS: "".join(f"[G{i}@0]\nr.A{i}=1\n" for i in few)},
        }
        for name, files in trees.items():
            for command in (["bake", "-o", "out"], ["check"], ["explain", "r.A1"]):
                with self.subTest(name, command=command[0]):
                    done = self.tree(files).run(*command, "--platform", "Android", status=None, **capped(600))
                    self.assertNotIn("out of memory", done.stderr)
                    self.assertLess(len(done.stderr), 20_000)

    def test_where_is_not_quadratic_in_profiles_and_cvars(self):
        count = MANY // 10
        text = "".join(f"[P{i} DeviceProfile]\nDeviceType=Android\n+CVars=r.A{i}=1\n" for i in range(count))
        tree = self.tree({PROFILES: text})
        tree.run("bake", "--platform", "Android", "-o", "game.cvb")
        for source in (".", "game.cvb"):
            done = tree.run("where", "*", source, "--platform", "Android", "--format", "tsv", **capped(500))
            self.assertEqual(len(done.stdout.splitlines()), count)

    def test_diff_is_not_quadratic_in_groups(self):
        tree = self.tree({LEVELS: "".join(f"[G{i}@0]\nr.A{i}=1\n" for i in range(MANY // 2))})
        self.assertIn("No differences", tree.run("diff", ".", ".", **capped(1500)).stdout)


class Outputs(Case):
    def setUp(self):
        self.game = self.tree(
            {ENGINE: S + "".join(f"r.A{i}=1\n" for i in range(20_000)), "cvarc.yaml": "platforms: [A, B]"}
        )
        self.game.run("bake", "-o", "out")
        self.out = self.game.folder / "out"

    def contents(self):
        return {path.name: path.read_bytes() for path in self.out.iterdir()}

    def start_bake(self, value):
        command = [CVARC, "bake", "-o", "out", "--launch", f"-dpcvars=r.New={value}"]
        return subprocess.Popen(command, cwd=self.game.folder, stdout=subprocess.DEVNULL)

    @posix_only
    def test_a_write_that_fails_midway_leaves_the_old_blobs(self):
        before = self.contents()
        full = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))}
        done = self.game.run("bake", "-o", "out", "--build", "shipping", status=2, **full)
        self.assert_has(done.stderr, "A.cvb: error: cannot write", "[cannot-write]")
        self.assertEqual(self.contents(), before)

    @posix_only
    def test_a_kill_while_writing_leaves_whole_blobs(self):
        for value in range(8):
            with self.start_bake(value) as bake:
                while bake.poll() is None and not any(self.out.glob(f"*.{bake.pid}-*")):
                    pass
                bake.kill()
            for name in "AB":
                self.game.run("inspect", f"out/{name}.cvb")

    @posix_only
    def test_bakes_at_once_leave_whole_blobs(self):
        bakes = [self.start_bake(value) for value in range(6)]
        while any(bake.poll() is None for bake in bakes):
            self.game.run("inspect", "out/A.cvb")
        self.assertEqual([bake.returncode for bake in bakes], [0] * 6)
        self.assertEqual(sorted(self.contents()), ["A.cvb", "B.cvb"])
        self.assertIn("r.New", self.game.show("out/B.cvb", platform="B"))

    def test_an_input_is_never_written_to(self):
        self.assertIn("one of the inputs", self.game.run("check", "--write-baseline", "cvarc.yaml", status=2).stderr)

    @posix_only
    def test_a_full_standard_output_is_an_error(self):
        if not Path("/dev/full").exists():
            self.skipTest("there is no /dev/full")
        with open("/dev/full", "w") as full:
            done = subprocess.run(
                [CVARC, "show", "out/A.cvb"], cwd=self.game.folder, stdout=full, stderr=subprocess.PIPE
            )
        self.assertEqual(done.returncode, 2)
