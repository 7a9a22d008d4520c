"""The same tree gives the same bytes, wherever and whenever it is baked."""

import os
import random

from harness import DEMO, Case
from toolchain import tool

FILES = {path.relative_to(DEMO).as_posix(): path.read_bytes() for path in sorted(DEMO.rglob("*")) if path.is_file()}
ENGINE_FILES = {"Engine/Config/Base.ini": b"", "Engine/Config/BaseEngine.ini": b"[SystemSettings]\nr.Scale=0.25\n"}


def outputs(tree, source, options, environment):
    def run(*arguments):
        tree.run(*arguments, env={**os.environ, **environment})

    run("bake", source, *options, "-o", "out/development")
    run("bake", source, *options, "--build", "shipping", "-o", "out/shipping")
    run("bake", source, *options, "--platform", "Android", "-o", "out/android.c")
    run("schema", "header", source, *options, "-o", "out/cvars.h")
    out = tree.folder / "out"
    return {path.relative_to(out): path.read_bytes() for path in out.rglob("*") if path.is_file()}


class Reproducible(Case):
    def test_the_other_locale_has_a_decimal_comma(self):
        self.assertEqual(tool("locale", "decimal_point", env={"LC_ALL": "de_DE.UTF-8"}), ",\n")

    def compare(self, files, options_for):
        here = self.tree(files)
        expected = outputs(here, ".", options_for("."), {"LC_ALL": "C", "TZ": "UTC0"})
        self.assertEqual(len(expected), 12)

        names = list(files)
        random.Random(1).shuffle(names)
        for order in (list(reversed(files)), names):
            there = self.tree({f"ein anderer Ordner/größer/{name}": files[name] for name in order})
            source = there.folder / "ein anderer Ordner/größer"
            for age, name in enumerate(order):
                os.utime(source / name, (age * 86400, age * 86400))
            found = outputs(there, source, options_for(source), {"LC_ALL": "de_DE.UTF-8", "TZ": "NPT-5:45"})
            self.assertEqual([name for name in expected if found[name] != expected[name]], [])

    def test_native(self):
        self.compare(FILES, lambda source: [])

    def test_with_an_engine(self):
        self.compare({**FILES, **ENGINE_FILES}, lambda source: ["--dialect", "ue5.4", "--engine", f"{source}/Engine"])
