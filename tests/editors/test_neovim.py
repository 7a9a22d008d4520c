"""Neovim, headless, with the set-up lines of docs/reference/editors.md."""

import json
import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from harness import CVARC, PROFILES, ROOT, Case

FILES = {
    "cvarc.yaml": "dialect: ue5.4\nengine: Engine\nschema: cvars.yaml\n",
    "cvars.yaml": "cvars:\n  r.Haze: {type: int}\n  t.MaxFPS: {type: int, help: Frames in a second.}\n",
    "Engine/Config/Base.ini": "",
    "Engine/Config/BaseDeviceProfiles.ini": "\n[Android DeviceProfile]\nDeviceType=Android\n+CVars=t.MaxFPS=60\n",
    PROFILES: "[Low DeviceProfile]\r\nBaseProfileName=Android\r\n+CVars=t.MaxFPS=30\r\n+CVars=r.Hzae=2\r\n"
    "[Lower DeviceProfile]\r\nDeviceType=Android\r\n",
}


@unittest.skipUnless(shutil.which("nvim"), "Neovim is not installed")
class Neovim(Case):
    def test_an_editing_session(self):
        project = self.tree(FILES)
        blocks = re.findall(r"```lua\n(.*?)```", (ROOT / "docs/reference/editors.md").read_text(), re.DOTALL)
        project.write({"init.lua": next(block for block in blocks if "start_client" in block)})
        homes = {f"XDG_{kind}_HOME": str(project.folder / ".nvim") for kind in ("CACHE", "CONFIG", "DATA", "STATE")}
        subprocess.run(
            ["nvim", "--headless", "-n", "-i", "NONE", "-u", "init.lua", "-S", Path(__file__).with_name("neovim.lua")],
            cwd=project.folder,
            env={**os.environ, **homes, "PATH": f"{Path(CVARC).parent}{os.pathsep}{os.environ['PATH']}"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=120,
            check=True,
        )
        seen = json.loads((project.folder / "seen.json").read_text())
        self.assertIsNone(seen.get("failure"), seen)
        self.assertEqual(seen["on_opening"], [["unknown-cvar", 4, len("+CVars=r.Hzae")]])
        self.assertEqual(seen["after_typing"], [["wrong-type", 7, len("+CVars=r.Haze=é😀".encode())]])
        self.assertEqual([seen["lines"][3], seen["lines"][6]], ["+CVars=r.Haze=2", "; cvarc: allow wrong-type"])
        self.assert_has(seen["hover"], "Frames in a second.", "**Wins** on:\n- Android: Low")
        self.assertEqual(seen["completion"], ["t.MaxFPS"])
        self.assertEqual((seen["outline"], seen["references"]), ("Low DeviceProfile", 2))
        self.assertEqual(seen["definition"], "[Android DeviceProfile]")
        self.assert_has(seen["hover_in_engine"], "**Loses** to [DefaultDeviceProfiles.ini:3]")
        self.assertEqual((project.folder / PROFILES).read_bytes(), FILES[PROFILES].encode())
