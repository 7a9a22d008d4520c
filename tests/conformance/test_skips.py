"""A test that needs the real config trees never passes without them."""

import os
import shutil
import subprocess
import sys

from harness import ROOT, SHARED_PARTS, Case

PROBE = """
    from harness import Case, needs_shared

    class Anywhere(Case):
        def test_runs(self):
            pass

    @needs_shared
    class Real(Case):
        def test_runs(self):
            pass
"""
PARTS = {"shared/" + part.replace("*", "one"): "" for part in SHARED_PARTS}
TABLE = {"shared/corpus/projects.tsv": "project\tengine\tdialect\nprojects/game\tengines/one\tue5.4\n"}
TREES = {"shared/corpus/projects/game/a.ini": "", "shared/corpus/engines/one/a.ini": ""}
PASSED, FAILED, SKIPPED = 0, 1, 77


class Skips(Case):
    def test_exit_status(self):
        rows = [
            ("absent", {}, "", SKIPPED),
            ("absent under CI", {}, "true", SKIPPED),
            ("a project is missing", {**PARTS, **TABLE}, "", SKIPPED),
            ("a project is missing under CI", {**PARTS, **TABLE}, "true", FAILED),
            ("only the projects under CI", {**TABLE, **TREES}, "true", FAILED),
            ("complete under CI", {**PARTS, **TABLE, **TREES}, "true", PASSED),
        ]
        for name, files, ci, status in rows:
            with self.subTest(name):
                tests = self.tree({"cvarc/tests/probe.py": PROBE, **files}).folder / "cvarc" / "tests"
                for script in ("harness.py", "run_tests.py"):
                    shutil.copy(ROOT / "tests" / script, tests)
                command = [sys.executable, "-B", "run_tests.py", "probe.py"]
                done = subprocess.run(command, cwd=tests, env={**os.environ, "CI": ci}, capture_output=True, text=True)
                self.assertEqual(done.returncode, status, done.stderr)
