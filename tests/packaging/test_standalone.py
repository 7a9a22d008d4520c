"""The self-contained commands, each alone in an empty folder, beside the ordinary build that CVARC names."""

import os
import shutil
import subprocess
import tarfile
import unittest
import zipfile
from pathlib import Path

from harness import CVARC, DEMO, ROOT, SHARED, Case, corpus_projects

LICENCES = {"cvarc.txt", "inih.txt", "libyaml.txt", "cjson.txt", "c-library.txt"}


def answers(command, cwd, source, profile):
    """What each question printed and wrote, byte for byte."""
    questions = [
        ["show", "--profile", profile],
        ["explain", "sg.ShadowQuality", "--profile", profile, "--format", "json"],
        ["check", "--notes", "--format", "json"],
        ["bake", "-o", "out"],
        ["report", "-o", "out/report.html"],
    ]
    printed = {}
    for question in questions:
        done = subprocess.run([*command, *question, *source], cwd=cwd, capture_output=True, check=True, timeout=300)
        printed[question[0]] = done.stdout, done.stderr
    written = {path.name: path.read_bytes() for path in (Path(cwd) / "out").iterdir()}
    shutil.rmtree(Path(cwd) / "out")
    return {**printed, **written}


class Standalone:
    def setUp(self):
        self.folder = self.tree({}).folder
        unpacked = self.tree({}).folder
        self.unpack(unpacked)
        (self.package,) = unpacked.iterdir()
        shutil.copy(self.package / self.name, self.folder)

    def assert_same_answers(self, source, profile):
        expected = answers([CVARC], self.folder, source, profile)
        got = answers(self.command(), self.folder, source, profile)
        self.assertEqual(sorted(got), sorted(expected))
        self.assertEqual([name for name in expected if got[name] != expected[name]], [])

    def test_the_archive_has_every_licence(self):
        self.assertEqual({path.name for path in (self.package / "licences").iterdir()}, LICENCES)

    def test_the_demo_in_utf_16(self):
        shutil.copytree(DEMO, self.folder / "demo")
        profiles = self.folder / "demo/Config/DefaultDeviceProfiles.ini"
        profiles.write_bytes(profiles.read_text(encoding="utf-8").encode("utf-16"))
        self.assert_same_answers(["demo"], "Android_Low")

    @unittest.skipUnless(SHARED.is_dir(), "the folder of real config trees is absent")
    def test_a_real_project(self):
        source = dict(corpus_projects())["lyra56"]
        for folder in source[0], source[2]:
            shutil.copytree(SHARED / "corpus" / folder, self.folder / folder, copy_function=shutil.copyfile)
        subprocess.run(["chmod", "-R", "u+w", self.folder], check=True)
        self.assert_same_answers(source, "iPhone8")


class Windows(Standalone, Case):
    name = "cvarc.exe"

    def unpack(self, into):
        (archive,) = (ROOT / "build/windows").glob("cvarc-*.zip")
        with zipfile.ZipFile(archive) as opened:
            opened.extractall(into)

    def command(self):
        return ["wine", self.folder / self.name]


class Linux(Standalone, Case):
    name = "cvarc"

    def unpack(self, into):
        (archive,) = (ROOT / "build/static").glob("cvarc-*.tar.gz")
        with tarfile.open(archive) as opened:
            opened.extractall(into)

    def command(self):
        """The folder is the whole root: no loader, no libraries, no /etc."""
        as_root = [] if os.geteuid() == 0 else ["unshare", "--map-root-user"]
        return [*as_root, "/usr/sbin/chroot", self.folder, "/" + self.name]
