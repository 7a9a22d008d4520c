"""Runs `verify` on real engine logs, with the config as it was and with one line changed."""

import json
import re
import shutil

from harness import SHARED, Case, needs_shared, run

CORPUS = SHARED / "corpus"


def boot_cases():
    """(name, log, project, {option: value})"""
    for path in sorted(CORPUS.glob("cases/*/case.json")):
        case = json.loads(path.read_text())
        if case["kind"] == "boot":
            options = dict(zip(case["args"][2::2], case["args"][3::2]))
            del options["--format"]
            yield path.parent.name, case["log"], case["args"][1], options


def verify(log, project, options, status):
    flat = [word for pair in options.items() for word in pair]
    return json.loads(run("verify", log, project, *flat, "--format", "json", cwd=CORPUS, status=status).stdout)


@needs_shared
class RealLogs(Case):
    def test_no_log_differs_and_each_describes_its_own_boot(self):
        for name, log, project, options in boot_cases():
            for given in ({"--engine": options["--engine"]}, options):
                with self.subTest(name, options=len(given)):
                    result = verify(log, project, given, None)
                    self.assertEqual(result["differences"], [])
                    self.assertGreater(len(result["agreements"]), 100)
                    for key in ("platform", "profile", "bucket"):
                        self.assertEqual(result[key], options[f"--{key}"])

    def test_a_log_that_is_cut_at_either_end_does_not_differ(self):
        piece = self.tree({}).folder / "piece.log"
        for name, log, project, options in boot_cases():
            lines = (CORPUS / log).read_bytes().splitlines(keepends=True)
            given = [word for key in ("--engine", "--platform", "--dialect") for word in (key, options[key])]
            for cut in (150, 300):
                for kept in (slice(cut, None), slice(cut)):
                    with self.subTest(name, kept=kept):
                        piece.write_bytes(b"".join(lines[kept]))
                        done = run("verify", piece, project, *given, cwd=CORPUS, status=None)
                        if "nothing to compare" not in done.stderr:
                            self.assertEqual(done.returncode, 0, done.stdout)

    def copy_of(self, project, engine):
        folder = self.tree({}).folder
        shutil.copytree(CORPUS / project, folder / "Game", copy_function=shutil.copyfile)
        shutil.copytree(CORPUS / engine, folder / "Engine", copy_function=shutil.copyfile)
        return folder / "Game", {"--engine": folder / "Engine"}

    def assert_found(self, log, project, options, proven, edit):
        path = CORPUS / proven["config"]["file"]
        before = path.read_bytes()
        lines = before.split(b"\n")
        index = proven["config"]["line"] - 1
        lines[index] = edit(lines[index])
        path.write_bytes(b"\n".join(lines))
        names = [item["name"].lower() for item in verify(log, project, options, 1)["differences"]]
        path.write_bytes(before)
        self.assertIn(proven["name"].lower(), names)

    def test_a_changed_or_removed_line_is_found(self):
        for name, log, project, options in boot_cases():
            project, options = self.copy_of(project, options["--engine"])
            by_tag = {}
            for item in verify(log, project, options, 0)["agreements"]:
                if item["config"]["set_by"] and (item["config"]["file"] or "").endswith(".ini"):
                    by_tag.setdefault(item["config"]["set_by"], item)
            self.assertGreaterEqual(len(by_tag), 3)
            for tag, proven in by_tag.items():
                with self.subTest(name, tag=tag, cvar=proven["name"]):
                    self.assert_found(log, project, options, proven, lambda line: re.sub(rb"=[^=]*$", b"=77", line))
            # Elsewhere, removing a line can uncover an equal one.
            with self.subTest(name, removed=by_tag["Scalability"]["name"]):
                self.assert_found(log, project, options, by_tag["Scalability"], lambda line: b"")

    def test_an_added_line_is_found(self):
        for name, log, project, options in boot_cases():
            with self.subTest(name):
                extra = self.tree({"Extra.ini": "[ConsoleVariables]\nr.MaxAnisotropy=77\n"}).folder / "Extra.ini"
                given = {"--engine": options["--engine"], "--layer": f"Engine={extra}"}
                names = [item["name"] for item in verify(log, project, given, 1)["differences"]]
                self.assertEqual(names, ["r.MaxAnisotropy"])
