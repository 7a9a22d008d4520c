"""`--base`, `--staged`, the formats of CI services and the manual's recipes, against real git repositories."""

import json
import os
import re
import shutil
import subprocess
import textwrap
import xml.etree.ElementTree as xml
from pathlib import Path

from harness import CVARC, ENGINE, LEVELS, PROFILES, ROOT, Case, posix_only, run

PHONE = "[Android DeviceProfile]\nDeviceType=Android\n"
OLD_FAULT, NEW_FAULT = "+CVars=r.Old\n", "+CVars=r.New\n"
BEFORE = PHONE + OLD_FAULT + "+CVars=r.Pool=300\n"
AFTER = "; moved\n" + BEFORE.replace("300", "200")
HAZE = "".join(f"[Haze@{level}]\nr.Haze={level}\n" for level in range(3))
GAME = {f"Game/{PROFILES}": BEFORE, f"Game/{LEVELS}": HAZE, "Game/cvarc.yaml": "platforms: [Android]\n"}
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith(("GIT", "CI_"))}
ENVIRONMENT |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1",
                "PATH": f"{Path(CVARC).parent}{os.pathsep}{os.environ['PATH']}"}


def git(folder, *args, check=True):
    settings = ["-c", "user.name=t", "-c", "user.email=t@t", "-c", "protocol.file.allow=always"]
    return subprocess.run(["git", *settings, *map(str, args)], cwd=folder, env=ENVIRONMENT, check=check, text=True,
                          capture_output=True)


def commit(folder):
    git(folder, "add", "-A")
    git(folder, "commit", "-qm", "change")


def cvarc(folder, *args, status=0, **variables):
    return run(*args, cwd=folder, status=status, env=ENVIRONMENT | variables)


def findings(folder, *args):
    found = json.loads(cvarc(folder, "check", *args, "--format", "json", status=None).stdout)["findings"]
    return [f"{item['code']} {Path(item['file']).name}:{item['line']}" for item in found]


def changes(folder, *args):
    found = json.loads(cvarc(folder, "diff", *args, "--format", "json", status=None).stdout)["changes"]
    return [item["name"] for item in found]


NEW_FINDING = ["malformed-cvar-entry DefaultDeviceProfiles.ini:6"]


class Repository(Case):
    def repository(self, files=GAME):
        tree = self.tree(files)
        git(tree.folder, "init", "-q", "-b", "main")
        commit(tree.folder)
        return tree

    def assert_sees_the_change(self, folder, *args):
        self.assertEqual(findings(folder, *args), NEW_FINDING)
        self.assertIn("r.Pool", changes(folder, *args))


class FolderAsBase(Case):
    def pair(self, edits, files=GAME):
        tree = self.tree(files)
        shutil.copytree(tree.folder / "Game", tree.folder / "before")
        tree.write(edits)
        return tree.folder

    def test_old_findings_may_move(self):
        folder = self.pair({f"Game/{PROFILES}": AFTER})
        done = cvarc(folder, "check", "Game", "--base", "before", "--werror")
        self.assertEqual(done.stdout, "No new problems found; 1 that the base has too.\n")
        self.assertEqual(changes(folder, "Game", "--base", "before"), ["r.Pool"])

    def test_a_second_copy_of_an_old_fault_is_new(self):
        folder = self.pair({f"Game/{PROFILES}": AFTER + OLD_FAULT.replace("+", ".")})
        self.assertIn(NEW_FINDING[0], findings(folder, "Game", "--base", "before"))

    def test_a_new_line_answers_for_the_old_one_that_it_defeats(self):
        folder = self.pair({f"Game/{ENGINE}": "[SystemSettings]\nr.Haze=1\n"})
        brought = findings(folder, "Game", "--base", "before")
        self.assertTrue(brought)
        self.assertEqual(brought, [item for item in findings(folder, "Game", "--notes") if "malformed" not in item])
        cvarc(folder, "check", f"Game/{ENGINE}", "--werror", status=1)

    def test_new_notes_are_listed(self):
        child = "[Low DeviceProfile]\nBaseProfileName=Android\n+CVars=r.Pool=300\n"
        folder = self.pair({f"Game/{PROFILES}": BEFORE + child})
        self.assertIn("idle-entry DefaultDeviceProfiles.ini:7", findings(folder, "Game", "--base", "before"))

    def test_a_policy_that_another_profile_breaks(self):
        files = {**GAME, "Game/cvarc.yaml": "platforms: [Android]\npolicy: [{cvar: r.Pool, max: 100}]\n"}
        cvarc(self.pair({}, files), "check", "Game", "--base", "before")
        folder = self.pair({f"Game/{PROFILES}": BEFORE + "[Low DeviceProfile]\nBaseProfileName=Android\n"}, files)
        cvarc(folder, "check", "Game", "--base", "before", status=1)

    def test_both_sides_get_this_engine_dialect_and_platforms(self):
        manifest = "platforms: [Android, IOS]\ndialect: ue5.4\nengine: ../Engine\n"
        engine = {"Engine/Config/BaseEngine.ini": "[SystemSettings]\nr.Stock=1\n"}
        folder = self.pair({"Game/cvarc.yaml": manifest, **engine})
        self.assertEqual(changes(folder, "Game", "--base", "before"), [])
        self.assertEqual(findings(folder, "Game", "--base", "before"), [])
        self.assertIn("is read as native, with no engine", cvarc(folder, "diff", "before", "Game", status=1).stderr)

    def test_the_base_is_taken_to_ship_what_this_side_does(self):
        files = {"Game/cvarc.yaml": "dialect: ue5.4\nengine: ../Engine\n",
                 f"Game/{ENGINE}": "[SystemSettings]\nr.A=1\n",
                 "Game/Game.uproject": '{"TargetPlatforms": ["Windows"]}',
                 "Engine/Config/Windows/WindowsEngine.ini": "",
                 "Engine/Config/IOS/IOSEngine.ini": "[SystemSettings]\nr.A=2\n"}
        folder = self.pair({"Game/Game.uproject": '{"TargetPlatforms": ["Windows", "IOS"]}'}, files)
        self.assertEqual(findings(folder, "Game"), ["beaten-by-engine DefaultEngine.ini:2"])
        self.assertEqual(findings(folder, "Game", "--base", "before"), [])

    def test_a_change_may_cure_a_broken_base(self):
        folder = self.pair({"before/cvarc.yaml": "platfroms: []\n"})
        self.assert_has(cvarc(folder, "check", "Game", "--base", "before").stderr, "cannot be checked", "r.Old")

    def test_refusals(self):
        folder = self.pair({"empty/readme.txt": ""})
        for words, said in [(("check", "--base", "./empty"), "no project in"), (("check", "--base", "Game"), "very"),
                            (("check", "--base", "before", "--fix"), "cannot go with --base"),
                            (("diff", "before", "--base", "before"), "no second SOURCE")]:
            self.assertIn(said, cvarc(folder, words[0], "Game", *words[1:], status=2).stderr)


@posix_only
class RevisionAsBase(Repository):
    CHANGE = {f"Game/{PROFILES}": AFTER + NEW_FAULT}

    def test_from_any_folder(self):
        tree = self.repository()
        tree.write(self.CHANGE)
        self.assert_sees_the_change(tree.folder, "Game", "--base", "main")
        self.assert_sees_the_change(tree.folder / "Game/Config", "--base", "HEAD")
        self.assert_sees_the_change(tree.folder.parent, tree.folder / "Game/cvarc.yaml", "--base", "HEAD")
        self.assertEqual(git(tree.folder, "status", "--porcelain").stdout, f" M Game/{PROFILES}\n")

    def test_in_a_worktree(self):
        other = self.tree({})
        git(self.repository().folder, "worktree", "add", other.folder)
        other.write(self.CHANGE)
        self.assert_sees_the_change(other.folder, "Game", "--base", "main")

    def test_through_a_submodule(self):
        outer = self.repository({"readme.txt": ""})
        git(outer.folder, "submodule", "add", self.repository().folder, "inner")
        commit(outer.folder)
        git(outer.folder, "tag", "only-outside")
        outer.write({f"inner/{name}": text for name, text in self.CHANGE.items()})
        commit(outer.folder / "inner")
        self.assert_sees_the_change(outer.folder, "inner/Game", "--base", "only-outside")
        self.assert_sees_the_change(outer.folder / "inner", "Game", "--base", "HEAD~")

    def test_links_are_the_revisions(self):
        tree = self.tree({"old.ini": BEFORE, "new.ini": AFTER + NEW_FAULT, f"Game/{LEVELS}": HAZE})
        link = tree.folder / "Game" / PROFILES
        link.symlink_to("../../old.ini")
        git(tree.folder, "init", "-q")
        commit(tree.folder)
        link.unlink()
        link.symlink_to("../../new.ini")
        self.assert_sees_the_change(tree.folder, "Game", "--base", "HEAD")

    def test_what_git_ignores_is_on_both_sides(self):
        tree = self.repository({
            **GAME, ".gitignore": "User*.ini\nBought\nGenerated/*\n", "Game/Game.uproject": "{}",
            "Game/cvarc.yaml": "dialect: native\nschema: ../Generated/cvars.yaml\n",
            "Generated/cvars.yaml": "cvars: {r.Pool: {type: int}}\n",
            "Game/Config/UserEngine.ini": "[SystemSettings]\nr.Mine=1\n",
            "Game/Plugins/Bought/Rain.uplugin": "{}",
            "Game/Plugins/Bought/Config/Engine.ini": "[SystemSettings]\nr.R=1\n"})
        tree.write({f"Game/{ENGINE}": "[SystemSettings]\nr.Untracked=1\n"})
        self.assertEqual(changes(tree.folder, "Game", "--base", "HEAD"), ["r.Untracked"])
        self.assertEqual(findings(tree.folder, "Game", "--staged"), [])

    def test_a_project_that_git_ignores_does_not_pass(self):
        tree = self.repository({**GAME, ".gitignore": "Game\n"})
        for option in ("--staged", "--base=HEAD"):
            self.assertIn("git ignores", cvarc(tree.folder, "check", "Game", option, status=2).stderr)

    def test_a_new_project(self):
        tree = self.repository({"readme.txt": ""})
        tree.write(GAME)
        cvarc(tree.folder, "check", "Game", "--base", "HEAD", "--werror", status=1)
        self.assertIn("older than", cvarc(tree.folder, "diff", "Game", "--base", "HEAD", status=2).stderr)

    def test_each_failure_has_its_cure(self):
        tree = self.repository()
        tree.write(self.CHANGE)
        commit(tree.folder)
        shallow = self.tree({})
        git(shallow.folder, "clone", "--depth=1", tree.folder.as_uri(), ".")
        for folder, base, variables, said in [(tree.folder, "nowhere", {}, "git fetch"),
                                              (shallow.folder, "HEAD~", {}, "--unshallow"),
                                              (tree.folder, "HEAD", {"PATH": str(tree.folder)}, "install git"),
                                              (self.tree(GAME).folder, "HEAD", {}, "no repository")]:
            for command in ("check", "diff"):
                self.assertIn(said, cvarc(folder, command, "Game", "--base", base, status=2, **variables).stderr)

    def test_a_name_is_only_data(self):
        tree = self.repository()
        for name in ("--output=made", "$(touch made)", "HEAD\nHEAD", "HEAD:Game", "@{9}", "a b 12", "x" * 100000):
            self.assertIn("no revision", cvarc(tree.folder, "check", "Game", f"--base={name}", status=2).stderr)
        self.assertFalse((tree.folder / "made").exists())


@posix_only
class Staged(Repository):
    def test_the_index_counts_and_not_the_working_tree(self):
        tree = self.repository()
        tree.write({f"Game/{PROFILES}": AFTER + NEW_FAULT})
        self.assertEqual(findings(tree.folder, "Game", "--staged"), [])
        git(tree.folder, "add", ".")
        (tree.folder / "Game" / PROFILES).unlink()
        self.assertEqual(findings(tree.folder / "Game", "--staged"), NEW_FINDING)

    def test_before_the_first_commit(self):
        tree = self.tree(GAME)
        git(tree.folder, "init", "-q")
        git(tree.folder, "add", ".")
        tree.write({"Engine/Config/Base.ini": ""})
        unreal = ("--engine", "Engine", "--dialect", "ue5.4")
        self.assertIn("r.Old", cvarc(tree.folder, "check", "Game", "--staged", "--werror", *unreal, status=1).stderr)


class Formats(Case):
    ODD = "+CVars=r.<a&\"b%0A::error x1: \x1b = 1\n"

    def printed(self, name):
        tree = self.tree({f"a,b/Game/{PROFILES}": PHONE + self.ODD + OLD_FAULT * 2, ".git": ""}, "ue5.4")
        unreal = ("--dialect", "ue5.4", "--engine", "../Engine")
        return cvarc(tree.folder / "a,b", "check", "Game", "--format", name, *unreal).stdout

    def test_github(self):
        lines = self.printed("github").splitlines()
        for line in lines:
            self.assertRegex(line, rf"^::warning file=a%2Cb/Game/{PROFILES},line=\d,title=cvarc \([a-z-]+\)::\S")
        self.assert_has(lines[0] + lines[1], "b%250A", "%0ACure: ", "\\u001b")

    def test_gitlab(self):
        items = json.loads(self.printed("gitlab"))
        self.assertEqual(len({item["fingerprint"] for item in items}), len(items))
        self.assertEqual(items[-1]["location"]["path"], f"a,b/Game/{PROFILES}")
        self.assertEqual((items[-1]["check_name"], items[-1]["severity"]), ("malformed-cvar-entry", "major"))

    def test_junit(self):
        suite = xml.fromstring(self.printed("junit"))[0]
        self.assertEqual(len(suite.findall("testcase/failure")), int(suite.get("failures")))
        self.assertEqual(len({(case.get("classname"), case.get("name")) for case in suite}), int(suite.get("tests")))
        self.assertIn('r.<a&"b', "".join(suite.itertext()))
        clean = xml.fromstring(self.tree({LEVELS: HAZE}).run("check", "--format", "junit").stdout)
        self.assertEqual([len(case) for case in clean.iter("testcase")], [0])

    def test_msvc(self):
        lines = self.printed("msvc").splitlines()
        self.assertGreater(len(lines), 1)
        for line in lines:
            self.assertRegex(line, r"^(\w:)?/.*\.ini\(\d\): warning CVARC1: .* \[[a-z-]+\]$")
            self.assertEqual(len(re.findall(r"(?:error|warning) [a-zA-Z]+[0-9]+\s*:", line)), 1)

    def test_markdown_fits_a_comment(self):
        def side(value):
            return "[SystemSettings]\n" + "".join(f"r.{'Long' * 200}{n}={value}\n" for n in range(90))

        tree = self.tree({f"A/{ENGINE}": side("a"), f"B/{ENGINE}": side("b")})
        self.assertGreater(len(tree.run("diff", "A", "B", "--format", "markdown", "--all", status=1).stdout), 65536)
        text = tree.run("diff", "A", "B", "--format", "markdown", status=1).stdout
        self.assertLessEqual(len(text), 65536)
        self.assertEqual(text.count("\n| `r.") + int(re.search(r"And (\d+) more", text)[1]), 90)


class ManifestsBaseline(Case):
    def test_it_is_used_and_its_stale_entries_are_named(self):
        tree = self.tree({PROFILES: BEFORE + NEW_FAULT, "cvarc.yaml": "baseline: known.json\n"})
        self.assertIn("known.json", tree.run("check", status=2).stderr)
        tree.run("check", "--write-baseline", "known.json")
        self.assertEqual(tree.run("check", "--werror").stdout, "No problems found; 2 in the baseline.\n")
        tree.write({PROFILES: BEFORE, "none.json": '{"cvarc_baseline": 1, "findings": []}'})
        [stale] = tree.findings()
        self.assertEqual((stale["code"], stale["severity"]), ("stale-baseline", "note"))
        self.assertIn("r.New", stale["message"])
        lines = (tree.folder / "known.json").read_text().splitlines()
        self.assertIn("r.New", "".join(lines[stale["line"]:][:3]))
        self.assertEqual(tree.findings("--platform", "Android") + tree.findings(PROFILES), [])
        tree.run("check", "--werror", "--baseline", "none.json", status=1)


@posix_only
class Recipes(Repository):
    """Each runs on a change with a new warning, and on one with an error. `gh` and `p4` are stand-ins."""

    PAGE = (ROOT / "docs/reference/review.md").read_text()
    EDITS = {"malformed-cvar-entry": AFTER + NEW_FAULT, "cycle": AFTER + "BaseProfileName=Android\n"}

    def block(self, title):
        [text] = [block for block in re.findall(r"```\w+\n(.*?)```", self.PAGE, re.S) if f"# {title}\n" in block]
        return text

    def shell(self, folder, script, *args, **variables):
        return subprocess.run(["bash", "-ec", script, "-", *args], cwd=folder, env=ENVIRONMENT | variables, text=True,
                              capture_output=True)

    def each_change(self):
        for code, text in self.EDITS.items():
            tree = self.repository()
            git(tree.folder, "checkout", "-qb", "topic")
            tree.write({f"Game/{PROFILES}": text})
            commit(tree.folder)
            yield code, tree.folder

    def test_the_hook(self):
        [entry] = re.findall(r"entry: (.*)", (ROOT / ".pre-commit-hooks.yaml").read_text())
        for hook in (self.block(".git/hooks/pre-commit"), f"#!/bin/sh\n{entry} Game\n"):
            main, linked = self.repository(), self.tree({})
            main.write({".git/hooks/pre-commit": hook})
            (main.folder / ".git/hooks/pre-commit").chmod(0o755)
            git(main.folder, "worktree", "add", linked.folder)
            for tree in (main, linked):
                tree.write({f"Game/{PROFILES}": AFTER + NEW_FAULT})
                self.assertIn("r.New", git(tree.folder, "commit", "-am", "bad", check=False).stderr)
                tree.write({f"Game/{PROFILES}": AFTER})
                git(tree.folder, "commit", "-am", "good")

    def test_github(self):
        workflow = self.block(".github/workflows/config.yml") + self.block("steps for code scanning")
        steps = re.findall(r"run: (?:\|\n((?: {10}.*\n)+)|(.*))", workflow)
        check, comment, scan = (textwrap.dedent(long) or short for long, short in steps)
        for code, folder in self.each_change():
            git(folder, "checkout", "-q", "main")
            git(folder, "merge", "--no-ff", "-m", "merge", "topic")
            clone = self.tree({}).folder
            git(clone, "clone", "--depth=2", folder.as_uri(), ".")
            checked = self.shell(clone, check)
            self.assertEqual((checked.returncode, re.findall(r"cvarc \((.*?)\)", checked.stdout)[:1]), (1, [code]))
            commented = self.shell(clone, 'gh() { cat "$5"; }\n' + comment, PR="7")
            self.assertEqual("r.Pool" in commented.stdout, code != "cycle")
            self.shell(clone, scan)
            self.assertIn(f'"ruleId":\t"{code}"', (clone / "cvarc.sarif").read_text())

    def test_gitlab(self):
        check, compare = re.findall(r"- (cvarc .*)", self.block(".gitlab-ci.yml"))
        for code, folder in self.each_change():
            base = {"CI_MERGE_REQUEST_DIFF_BASE_SHA": git(folder, "rev-parse", "main").stdout.strip()}
            self.assertEqual(self.shell(folder, check, **base).returncode, 1)
            self.assertEqual(json.loads((folder / "quality.json").read_text())[0]["check_name"], code)
            self.shell(folder, compare, **base)
            self.assertEqual("r.Pool" in (folder / "diff.md").read_text(), code != "cycle")

    def test_perforce(self):
        for code, folder in self.each_change():
            git(folder, "checkout", "-q", "main")
            done = self.shell(folder, 'p4() { git checkout -q "$3"; }\n' + self.block("preflight.sh"), "topic")
            self.assertEqual((done.returncode, re.findall(r"\[([a-z-]+)\]$", done.stdout, re.M)[:1]), (1, [code]))
            self.assertEqual(xml.parse(folder / "cvarc.xml").find(".//testcase").get("classname"), f"cvarc.{code}")
