"""The compiler's stages depend on each other one way only, and no files call each other in a circle.

CVARC_BUILD names a build folder, whose object files say what each source really calls.
"""

import graphlib
import os
import re
import subprocess
import unittest
from pathlib import Path

from harness import ROOT

# A folder may include only those on earlier rows.
STAGES = [
    ["base"],
    ["syntax"],
    ["pattern"],
    ["merge"],
    ["project"],
    ["model"],
    ["boot"],
    ["emit"],
    ["query"],
    ["check", "diff", "verify", "import"],
    ["fix", "editor"],
    ["report"],
    ["output"],
    ["library"],
    ["lsp"],
    ["cli"],
]
ROW_OF = {folder: row for row, folders in enumerate(STAGES) for folder in folders}
RUNTIME_ROW_OF = {folder: row for row, folder in enumerate(["rules", "blob", "registry", "console"])}
RUNTIME = ROOT / "runtime" / "src"
# What a game links if it only creates a registry, loads a blob and flushes, and what that must leave out.
SMALL_GAME = ["blob/open.c", "registry/lifetime.c", "registry/loading.c", "registry/subscribers.c"]
UNPAID_FOR = {"cvc_blob_merge", "cvc_blob_match", "cvc_enter_state", "cvc_get_group", "cvc_walk_next", "cvc_describe"}
COMPILER = ROOT / "compiler"
BUILD = Path(os.environ.get("CVARC_BUILD", ROOT / "build" / "dev"))
PRINTS_OR_EXITS = {"exit", "stdout", "stderr", "printf", "fprintf", "puts", "fputs", "putchar", "fwrite"}


def includes_of(path):
    return re.findall(r'^#include "([^"]+)"', path.read_text(), re.MULTILINE)


def upward_includes(includes, row_of=ROW_OF):
    """The pairs that break the order, from {file: [included files]}."""
    pairs = ((user, used) for user, all_used in includes.items() for used in all_used)
    folders = ((user, used, user.split("/")[0], used.split("/")[0]) for user, used in pairs)
    return [
        f"{user} includes {used}"
        for user, used, own, other in folders
        if other in row_of and other != own and row_of[other] >= row_of[own]
    ]


def circle_in(graph):
    """One circle of {file: files that it needs}, or None."""
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        return " <- ".join(error.args[1])
    return None


def symbols_by_source(folder):
    """{source: (defined, needed)} for the sources of a folder that this build compiled."""
    objects = (BUILD / folder).rglob("*.c.o")
    sources = {path.as_posix(): path.as_posix().split(".dir/")[-1].removesuffix(".o") for path in objects}
    sources = {path: source for path, source in sources.items() if (ROOT / folder / source).exists()}
    symbols = {source: (set(), set()) for source in sources.values()}
    listing = subprocess.run(["nm", "-gPA", *sources], capture_output=True, text=True, check=True).stdout
    for line in listing.splitlines():
        path, row = line.rsplit(": ", 1)
        name, kind = row.split()[:2]
        defined, needed = symbols[sources[path]]
        (needed if kind == "U" else defined).add(name)
    return symbols


def call_graph(symbols):
    homes = {name: source for source, (defined, _) in symbols.items() for name in defined}
    return {source: {homes[name] for name in needed if name in homes} for source, (_, needed) in symbols.items()}


class Structure(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        sources = [path for path in COMPILER.rglob("*.[ch]") if COMPILER / "include" not in path.parents]
        self.includes = {path.relative_to(COMPILER).as_posix(): includes_of(path) for path in sources}

    def test_every_folder_has_its_place(self):
        self.assertLessEqual({name.split("/")[0] for name in self.includes}, set(ROW_OF))

    def test_a_folder_includes_only_earlier_stages(self):
        self.assertEqual(upward_includes(self.includes), [])

    def test_the_compiler_includes_only_the_runtimes_rules(self):
        hidden = tuple(f"{folder}/" for folder in RUNTIME_ROW_OF if folder != "rules")
        pairs = ((user, used) for user, all_used in self.includes.items() for used in all_used)
        self.assertEqual([(user, used) for user, used in pairs if used.startswith((*hidden, "../"))], [])

    def test_a_folder_of_the_runtime_includes_only_earlier_ones(self):
        includes = {path.relative_to(RUNTIME).as_posix(): includes_of(path) for path in RUNTIME.rglob("*.[ch]")}
        folders = {name.split("/")[0] for user, all_used in includes.items() for name in (user, *all_used)}
        self.assertEqual(folders, {*RUNTIME_ROW_OF, "cvarc"})
        self.assertEqual(upward_includes(includes, RUNTIME_ROW_OF), [])

    def test_a_game_links_only_what_it_calls(self):
        symbols = symbols_by_source("runtime")
        graph = call_graph(symbols)
        linked = [f"src/{source}" for source in SMALL_GAME]
        for source in linked:
            linked.extend(graph[source] - set(linked))
        self.assertLessEqual(UNPAID_FOR, {name for defined, _ in symbols.values() for name in defined})
        self.assertEqual({name for source in linked for name in symbols[source][0]} & UNPAID_FOR, set())

    def test_headers_form_no_circle(self):
        self.assertIsNone(circle_in(self.includes))

    def test_files_call_each_other_in_no_circle(self):
        for folder in ("compiler", "runtime"):
            with self.subTest(folder):
                graph = call_graph(symbols_by_source(folder))
                self.assertGreater(len(graph), 10, f"{BUILD} has too few objects to judge by")
                self.assertIsNone(circle_in(graph))

    def test_only_the_front_ends_print_or_exit(self):
        noisy = {
            source: sorted(needed & PRINTS_OR_EXITS)
            for source, (_, needed) in symbols_by_source("compiler").items()
            if needed & PRINTS_OR_EXITS and source.split("/")[0] not in ("output", "lsp", "cli")
        }
        self.assertEqual(noisy, {})

    def test_the_checks_notice_a_breach(self):
        breaches = {"base/a.c": ["model/b.h"], "check/a.c": ["diff/b.h"], "cli/a.c": ["base/b.h", "rules/format.h"]}
        self.assertEqual(upward_includes(breaches), ["base/a.c includes model/b.h", "check/a.c includes diff/b.h"])
        symbols = {"a.c": ({"a"}, {"b"}), "b.c": ({"b"}, {"a", "strlen"})}
        self.assertIsNotNone(circle_in(call_graph(symbols)))
