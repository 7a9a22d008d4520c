"""On generated trees, each call of the library gives what its command does, findings included."""

import ctypes as c
import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import CVARC, PROFILES, Case, run

BUILD = Path(CVARC).parent
LIBRARY = BUILD / "compiler/library/libcvarc-compiler.so"
TREES = 12  # One for each dialect.
TEXT, SIZE = c.c_char_p, c.c_size_t
SEVERITIES = ("error", "warning", "note")
OPTIONS = {"features": "feature", "states": "state", "overlays": "overlay", "sets": "set", "facts": "fact"}


def struct(**fields):
    return type("Struct", (c.Structure,), {"_fields_": list(fields.items())})


List = struct(items=c.POINTER(TEXT), count=SIZE)
Place = struct(file=TEXT, line=c.c_uint32)
Finding = struct(code=TEXT, severity=c.c_int, at=Place, message=TEXT, cure=TEXT)
Value = struct(name=TEXT, text=TEXT, set_by=c.c_int, at=Place)
Result = struct(findings=c.POINTER(c.POINTER(Finding)), finding_count=SIZE, bytes=c.c_void_p, size=SIZE,
                values=c.POINTER(c.POINTER(Value)), value_count=SIZE)
ProjectDesc = struct(source=TEXT, engine=TEXT, dialect=TEXT, build=TEXT, target=TEXT, launch=TEXT, user_settings=TEXT,
                     schemas=List, layers=List, saved=List, sets=List, files=c.c_void_p * 8, buffers=c.c_void_p,
                     buffer_count=SIZE, hotfix=TEXT, features=List, states=List, overlays=List, reserved=c.c_void_p * 9)
ValuesDesc = struct(platform=TEXT, profile=TEXT, bucket=TEXT, facts=List, reserved=c.c_void_p * 8)

# What the generator does not write: things that cvarc has doubts about, and what arrives after boot.
EXTRAS = {
    "Build/Android/configrules.txt": "// version:1\nset:(cvar_r.V3=1,Profile=P0)\n",
    "Source/Game.cpp": "",
    "Plugins/Arena/Arena.uplugin": '{"ExplicitlyLoaded": true}',
    "Plugins/Arena/Config/ArenaEngine.ini": "[ConsoleVariables]\nr.Arena=1\n[PluginCVars_LowPriority]\nr.Arena=1\n",
    "fix/DefaultEngine.ini": "[ConsoleVariables]\nr.Fixed=1\n[SystemSettings]\nr.V4=1\n",
}
IDLE_LINE = "[Twin DeviceProfile]\nBaseProfileName=P0\n+CVars=r.Twin=1\n"
IDLE_LINE += "[Heir DeviceProfile]\nBaseProfileName=Twin\n+CVars=r.Twin=1\n"


def desc(kind, fields):
    def convert(value):
        if isinstance(value, list):
            return List((TEXT * len(value))(*map(str.encode, value)), len(value))
        return value.encode()

    return c.byref(kind(**{name: convert(value) for name, value in fields.items()}))


def arguments(fields):
    values = ((name, value if isinstance(value, list) else [value]) for name, value in fields.items())
    return [f"--{OPTIONS.get(name, name)}={item}" for name, items in values for item in items]


def text(pointer):
    return (pointer or b"").decode()


@unittest.skipUnless(LIBRARY.exists(), "the library was not built")
@unittest.skipIf(LIBRARY.exists() and b"__asan_init" in LIBRARY.read_bytes(), "Python cannot load a sanitized library")
class LibraryAndCommand(Case):
    @classmethod
    def setUpClass(cls):
        cls.library = c.CDLL(str(LIBRARY))
        folder = tempfile.TemporaryDirectory(prefix="cvarc-")
        cls.addClassCleanup(folder.cleanup)
        cls.addClassCleanup(os.chdir, os.getcwd())
        subprocess.run([BUILD / "tests/write_trees", folder.name, str(TREES)], check=True)
        cls.folders = sorted(Path(folder.name).iterdir())

    def call(self, name, project, question=None):
        """Whether the call succeeded, with its findings, its values and its bytes."""
        opened, result = c.c_void_p(), c.POINTER(Result)()
        self.assertEqual(self.library.cvc_project_open(desc(ProjectDesc, project), c.byref(opened), None), 0)
        status = getattr(self.library, name)(opened, question, c.byref(result))
        given = result[0]
        findings = [(SEVERITIES[f.severity], text(f.message), text(f.code), text(f.at.file), f.at.line, text(f.cure))
                    for f in (given.findings[i][0] for i in range(given.finding_count))]
        values = [(text(v.name), text(v.text), text(v.at.file), v.at.line)
                  for v in (given.values[i][0] for i in range(given.value_count))]
        blob = c.string_at(given.bytes, given.size)
        self.library.cvc_result_free(result)
        self.library.cvc_project_close(opened)
        return status == 0, findings, values, blob

    def compare_remarks(self, done, succeeded, findings):
        said = re.findall(r"(error|warning|note): (.*) \[([a-z-]+)\]$", done.stderr, re.MULTILINE)
        self.assertEqual(succeeded, done.returncode == 0)
        # The command prints only the first few of each code.
        self.assertLessEqual(set(said), {item[:3] for item in findings})
        self.assertEqual({item[2] for item in said}, {item[2] for item in findings})

    def compare_values(self, project, **question):
        done = run("show", *arguments({**project, **question}), "--format", "json", status=None)
        succeeded, findings, values, _ = self.call("cvc_project_values", project, desc(ValuesDesc, question))
        self.compare_remarks(done, succeeded, findings)
        shown = json.loads(done.stdout)["cvars"] if succeeded else []
        self.assertEqual(values, [(v["name"], v["value"], v.get("file") or "", v.get("line") or 0) for v in shown])
        return {item[2] for item in findings} | {item[0] for item in values}

    def compare_check(self, project):
        done = run("check", "--notes", *arguments(project), "--format", "json", status=None)
        succeeded, findings, _, _ = self.call("cvc_project_check", project)
        self.assertEqual(succeeded, done.returncode == 0)
        self.assertEqual(findings, [(f["severity"], f["message"], f["code"], f["file"], f["line"], f["cure"] or "")
                                    for f in json.loads(done.stdout)["findings"]])
        return {item[2] for item in findings}

    def compare_bake(self, project, never_baked):
        done = run("bake", *arguments(project), "-o", "game.cvb", status=None)
        succeeded, findings, _, blob = self.call("cvc_project_bake", {**project, **never_baked})
        self.compare_remarks(done, succeeded, findings)
        self.assertEqual(blob, Path("game.cvb").read_bytes() if succeeded else b"")

    def enter(self, folder):
        os.chdir(folder)
        for name, content in {**EXTRAS, PROFILES: Path(PROFILES).read_text() + IDLE_LINE}.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(content)

    def test_in_every_dialect(self):
        seen = set()
        live = {"hotfix": "fix", "features": ["Arena"]}
        for folder in (path for path in self.folders if not path.name.startswith("shipped")):
            with self.subTest(folder.name):
                self.enter(folder)
                project = {"dialect": folder.name.split("-")[0], "launch": "-dpcvars=r.V5=9 -ExecCmds=stat"}
                seen |= self.compare_values({**project, "sets": ["r.V4=7"]}, profile="P1", bucket="Smallest")
                seen |= self.compare_values({**project, **live}, facts=["GpuFamily=Zeta"])
                seen |= self.compare_check({"dialect": project["dialect"]})
                seen |= self.compare_check({**project, **live})
                self.compare_bake(project, live)
        self.assertLessEqual({"config-rules", "game-may-choose", "idle-entry", "idle-after-boot", "r.Arena", "r.Fixed"},
                             seen)

    def test_under_states_and_overlays(self):
        seen = set()
        for folder in (path for path in self.folders if path.name.startswith("shipped")):
            with self.subTest(folder.name):
                os.chdir(folder)
                run("bake", "--overlay", "Overlay", "-o", "more.cvb")
                seen |= self.compare_values({"states": ["S1", "S0"]}, profile="P2")
                seen |= self.compare_values({"states": ["S3"], "overlays": ["more.cvb"]}, profile="P1")
                seen |= self.compare_values({"states": ["Nowhere"]}, profile="P1")
                self.compare_bake({}, {"states": ["S0"], "overlays": ["more.cvb"]})
        self.assertLessEqual({"sg.OceanQuality", "unknown-name"}, seen)
