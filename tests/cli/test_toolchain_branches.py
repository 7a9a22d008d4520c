"""Code that only some toolchains compile: the arena under AddressSanitizer, and atomics without GNU builtins."""

import shutil
import unittest

from harness import ROOT, Case, posix_only
from toolchain import STRICT, tool

TOUCH = """
    #include "base/arena.h"
    #include <stdlib.h>

    int main(int argc, char **argv)
    {
        arena memory = {0};
        size_t size = (size_t)atoi(argv[1]);
        arena_uninitialized(&memory, 8);
        volatile char *bytes = arena_uninitialized(&memory, size);
        arena_uninitialized(&memory, 8);
        bytes[atoi(argv[argc - 1])] = 1;
        arena_free(&memory);
    }
"""
ORDERED = """
    #include "registry/atomics.h"
    void release(int **into, int *value) { CVC_RELEASE(int *, into, value); }
    int *acquire(int **from) { return CVC_ACQUIRE(int *, from); }
"""
FENCED = r"(?s)release:.*dmb\s+ish.*\bstr\b.*acquire:.*\bldr\b.*dmb\s+ish"
INCLUDES = [f"-I{ROOT / folder}" for folder in ("compiler", "runtime/src", "runtime/include")]


@posix_only
class Branches(Case):
    def test_the_sanitizer_sees_an_overrun_inside_the_arena(self):
        folder = self.tree({"touch.c": TOUCH}).folder
        arena = [ROOT / "compiler/base" / name for name in ("arena.c", "guard.c")]
        tool("cc", "-fsanitize=address", *INCLUDES, "touch.c", *arena, "-o", "touch", cwd=folder)
        quick = {"ASAN_OPTIONS": "symbolize=0:detect_leaks=0"}
        for size, offset in ((5, 0), (5, 4), (70001, 70000)):
            tool(folder / "touch", size, offset, env=quick)
        for size, offset in ((5, 5), (8, 8), (8, -1), (8, 1000), (70001, 70001)):
            with self.subTest(size=size, offset=offset):
                self.assertIn("AddressSanitizer", tool(folder / "touch", size, offset, env=quick, fails=True))

    def assembly(self, target, *options):
        folder = self.tree({"ordered.c": ORDERED}).folder
        return tool(
            "clang", f"--target={target}", "-U__clang__", "-U__GNUC__", "-ffreestanding", "-O2", "-S", "-o-", *STRICT,
            *INCLUDES, *options, "ordered.c", cwd=folder,
        )

    @unittest.skipUnless(shutil.which("clang"), "clang is absent")
    def test_atomics_are_fenced_on_arm_and_free_on_x86(self):
        for target in ("aarch64-pc-windows-msvc", "aarch64-none-elf"):
            with self.subTest(target):
                self.assertRegex(self.assembly(target), FENCED)
        self.assertNotRegex(self.assembly("x86_64-pc-windows-msvc", "-Wno-deprecated-declarations"), "mfence|lock|xchg")
