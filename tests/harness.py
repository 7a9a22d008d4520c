"""Runs the cvarc command on trees that a test writes. CVARC names the program."""

import json
import os
import subprocess
import tempfile
import textwrap
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"
DEMO = ROOT / "profiles" / "demo"
CVARC = str(Path(os.environ.get("CVARC", ROOT / "build" / "dev" / "cvarc")).resolve())
IS_WINDOWS = CVARC.endswith(".exe")
COMMAND = ["wine", CVARC] if IS_WINDOWS and os.name != "nt" else [CVARC]

posix_only = unittest.skipIf(IS_WINDOWS, "this needs a POSIX system")
not_under_wine = unittest.skipIf(COMMAND[0] == "wine", "this starts cvarc hundreds of times, which is slow under Wine")

# What tests read from SHARED, besides the folders that projects.tsv names.
SHARED_PARTS = ["corpus/projects.tsv", "corpus/cases/*/case.json", "corpus/logs/*", "primer/*", "situations/*/fixed"]

ENGINE = "Config/DefaultEngine.ini"
LEVELS = "Config/DefaultScalability.ini"
PROFILES = "Config/DefaultDeviceProfiles.ini"
ANDROID_RULES = "[/Script/AndroidDeviceProfileSelector.AndroidDeviceProfileMatchingRules]"


def missing_from(shared):
    """The parts that a folder of real config trees should have, and lacks."""
    table = shared / "corpus" / "projects.tsv"
    rows = table.read_text().splitlines()[1:] if table.is_file() else []
    trees = sorted({f"corpus/{folder}/*" for row in rows for folder in row.split("\t")[:2]})
    return [part for part in SHARED_PARTS + trees if not any(shared.glob(part))]


def needs_shared(case):
    """Skips a class of tests without the real config trees. Under CI, an incomplete set of them fails it instead."""
    if not SHARED.is_dir():
        return unittest.skip("the folder of real config trees is absent")(case)
    missing = missing_from(SHARED)
    if not missing:
        return case
    reason = f"{SHARED} lacks {', '.join(missing)}"
    if not os.environ.get("CI"):
        return unittest.skip(reason)(case)
    case.setUp = lambda self: self.fail(reason)
    return case


def run(*args, cwd=None, status=0, **options):
    """The finished process. `status` is the exit code expected, or None for any of the three."""
    done = subprocess.run(
        [*COMMAND, *map(str, args)], cwd=cwd, capture_output=True, encoding="utf-8", timeout=300, **options
    )
    if done.returncode not in ((0, 1, 2) if status is None else (status,)) or "Sanitizer" in done.stderr:
        raise AssertionError(f"cvarc {args} gave {done.returncode}:\n{done.stdout[-2000:]}{done.stderr[-4000:]}")
    return done


def parse_show(tsv):
    """{name: "value SetBy"}"""
    rows = (line.split("\t") for line in tsv.split("\n") if line)
    return {name: f"{value} {set_by}" for name, value, set_by in rows}


def rule(profile, *conditions):
    """A +MatchProfile line, from (source, comparison, operand) triples."""
    items = ",".join(
        '(SourceType=SRC_{},CompareType=CMP_{},MatchString="{}")'.format(source, compare, text.replace("\\", "\\\\"))
        for source, compare, text in conditions
    )
    return f'+MatchProfile=(Profile="{profile}",Match=({items}))\n'


class Tree:
    """A project in a folder of its own. Files under Engine/ are the engine's."""

    def __init__(self, folder, dialect):
        self.folder = Path(folder)
        self.options = []
        if dialect != "native":
            self.write({"Engine/Config/Base.ini": ""})
            self.options = ["--dialect", dialect, "--engine", "Engine"]

    def write(self, files):
        for name, content in files.items():
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, str):
                content = (textwrap.dedent(content[1:]) if content.startswith("\n    ") else content).encode()
            path.write_bytes(content)

    def raw(self, *args, **options):
        """Runs in the tree's folder, without naming its dialect or engine."""
        return run(*args, cwd=self.folder, **options)

    def run(self, *args, **options):
        return self.raw(*args, *self.options, **options)

    def json(self, *args, **options):
        return json.loads(self.run(*args, "--format", "json", **options).stdout)

    def show(self, *args, platform="Android"):
        return parse_show(self.run("show", "--platform", platform, "--format", "tsv", *args).stdout)

    def ini(self, *args, kind="Engine", platform="Android"):
        return self.json("ini", "--type", kind, "--platform", platform, *args)

    def findings(self, *args):
        return self.json("check", *args, status=None)["findings"]


class Case(unittest.TestCase):
    maxDiff = None

    def tree(self, files, dialect="native"):
        folder = tempfile.TemporaryDirectory(prefix="cvarc-")
        self.addCleanup(folder.cleanup)
        tree = Tree(folder.name, dialect)
        tree.write(files)
        return tree

    def assert_has(self, text, *parts):
        for part in parts:
            self.assertIn(part, text)


def corpus_projects():
    """(name, arguments) for each real project, to be run in the corpus folder."""
    rows = (line.split("\t") for line in (SHARED / "corpus" / "projects.tsv").read_text().splitlines()[1:])
    return [(path.split("/")[1], [path, "--engine", engine, "--dialect", dialect]) for path, engine, dialect in rows]
