"""Characters that command a terminal, or reorder text, are shown as escapes."""

import os
import pty
import subprocess

from harness import CVARC, ENGINE, PROFILES, Case, posix_only

CONTROLS = "\u009b\u061c\u200f\u202e\u2066\u2069"
VALUE = f"é{CONTROLS}ש"
ESCAPED = "é\\u009b\\u061c\\u200f\\u202e\\u2066\\u2069ש"


class Controls(Case):
    def setUp(self):
        profile = "[Android DeviceProfile]\nDeviceType=Android\n"
        self.game = self.tree({
            PROFILES: f"{profile}+CVars=r.A={VALUE}\n+CVars=r.B=1\nCVars{VALUE}\n",
            ENGINE: f"[ConsoleVariables]\nr.C={VALUE}\n",
            f"old/{PROFILES}": profile,
            "fleet.csv": f"DeviceModel\n{VALUE}\n",
        })

    def test_no_command_prints_them(self):
        self.game.run("bake", "-o", "a.cvb")
        for command in [
            "show",
            "show --format json",
            "explain r.A",
            "ini --type Engine",
            "check --notes",
            "diff old .",
            "diff old . --format markdown",
            "match --devices fleet.csv",
            "console a.cvb",
        ]:
            with self.subTest(command):
                done = self.game.run(*command.split(), status=None, input="r.A\n")
                printed = done.stdout + done.stderr
                self.assertIn(ESCAPED, printed)
                self.assertFalse(set(CONTROLS) & set(printed))

    @posix_only
    def test_a_byte_that_is_a_control_alone(self):
        done = subprocess.run([CVARC, b"x\x9b"], capture_output=True)
        self.assertIn(b"'x\\x9b'", done.stderr)

    def test_columns_allow_for_escapes(self):
        rows = [line for line in self.game.run("show").stdout.splitlines() if "DeviceProfiles.ini" in line]
        self.assertEqual(len(rows), 2)
        self.assertEqual(len({row.index(PROFILES) for row in rows}), 1)

    def test_machine_formats_keep_the_value(self):
        self.assertIn(VALUE, [cvar["value"] for cvar in self.game.json("show")["cvars"]])
        self.assertEqual(self.game.show()["r.A"].split()[0], VALUE)

    @posix_only
    def test_tables_for_machines_are_escaped_on_a_terminal(self):
        for form in ("tsv", "csv"):
            ours, theirs = pty.openpty()
            self.addCleanup(os.close, ours)
            self.addCleanup(os.close, theirs)
            command = [CVARC, "match", "--devices", "fleet.csv", "--format", form]
            subprocess.run(command, cwd=self.game.folder, stdout=theirs, stderr=subprocess.DEVNULL, check=True)
            os.write(theirs, b"END")
            printed = b""
            while not printed.endswith(b"END"):
                printed += os.read(ours, 4096)
            self.assertIn(ESCAPED, printed.decode())
