"""The packed extension in real VS Code. It also leaves build/vscode/vscode.png, the screenshot of docs/unreal.md."""

import re
import shutil
import unittest
import zipfile

from selenium.webdriver.common.keys import Keys

from editors.code_server import VSCode, wait_for
from harness import CVARC, LEVELS, PROFILES, ROOT, Case

OUTPUT = ROOT / "build/vscode"

FILES = {
    "cvarc.yaml": "schema: cvars.yaml\n",
    "cvars.yaml": """
        cvars:
          a.MaxVoices: {type: int}
          r.MotionBlur: {type: bool}
          r.Shadow.MaxResolution: {type: int, flags: [scalability]}
          r.Streaming.PoolSize: {type: int}
          t.MaxFPS: {type: int, default: 0, help: The most frames in a second. 0 is no limit.}
        """,
    LEVELS: "".join(f"[ShadowQuality@{level}]\nr.Shadow.MaxResolution=512\n" for level in (0, 1, 2, 3, "Cine")),
    PROFILES: """
        [Android_Low DeviceProfile]
        BaseProfileName=Android
        +CVars=sg.ShadowQuality=0
        +CVars=r.MotoinBlur=False
        +CVars=a.MaxVoices=16
        +CVars=t.MaxFPS=30

        [Android DeviceProfile]
        DeviceType=Android
        +CVars=r.Streaming.PoolSize=400
        +CVars=a.MaxVoices=24
        +CVars=t.MaxFPS=60

        [Android_High DeviceProfile]
        BaseProfileName=Android
        +CVars=r.Streaming.PoolSize=1000
        """,
    "Config/php.ini": "[PHP]\nengine = On\n",
    "Unreal/Config/DefaultEngine.ini": "[/Script/Engine.RendererSettings]\nr.Fog=1\n",
    "UE/Engine/Config/Base.ini": "",
    "UE/Engine/Build/Build.version": '{"MajorVersion": 5, "MinorVersion": 4, "PatchVersion": 2}',
}

LINES = ".editor-instance .view-line"
PROBLEMS = ".markers-panel .marker-message-line"
PICKER = "[id='cvarc.cvarc.profile']"
ENGINE_STATUS = "[id='cvarc.cvarc.engine']"
NOTICE = ".notification-list-item-message"
LANGUAGE = "[id='status.editor.mode']"


def hint(profile, line, value):
    return f"overridden on {profile} by DefaultDeviceProfiles.ini:{line} ({value})"


def built_package():
    [package] = OUTPUT.glob("cvarc-*.vsix")
    return package


class Package(Case):
    def test_it_has_the_licences_of_what_it_bundles(self):
        with zipfile.ZipFile(built_package()) as package:
            self.assertEqual(package.read("extension/LICENSE.txt"), (ROOT / "LICENSE").read_bytes())
            others = package.read("extension/THIRD-PARTY-LICENSES.txt").decode()
        self.assert_has(others, "vscode-languageclient", "brace-expansion", "Permission is hereby granted")


@unittest.skipUnless(shutil.which("code-server"), "code-server is not installed")
class Editing(Case):
    def test_a_session(self):
        """One test, since starting VS Code costs more than all of its steps."""
        self.project = self.tree({f"My Game/{name}": text for name, text in FILES.items()}).folder / "My Game"
        with VSCode(self.tree({}).folder) as self.editor:
            self.editor.install(built_package())
            self.editor.start(self.project)
            try:
                self.name_the_missing_command()
                self.see_colours_and_findings()
                self.choose_profiles()
                self.hover()
                self.editor.browser.driver.save_screenshot(str(OUTPUT / "vscode.png"))
                self.apply_a_quick_fix()
                self.restart_with_the_same_profile()
                self.type_two_lines()
                self.rename_the_chosen_profile()
                self.choose_a_missing_engine()
                self.leave_other_files_alone()
            except Exception:
                self.editor.browser.driver.save_screenshot(str(OUTPUT / "failure.png"))
                shutil.copytree(self.editor.home / "data/logs", OUTPUT / "logs", dirs_exist_ok=True)
                raise

    def name_the_missing_command(self):
        self.editor.wait_for_text(NOTICE, 'The command "cvarc" was not found')
        self.editor.click(".notification-list-item .monaco-button", "Open Settings")
        self.editor.click("[data-key='cvarc.path'] input")
        self.editor.control("a")
        self.editor.browser.press(CVARC)
        wait_for(self.editor.settings_file.read_text, lambda settings: CVARC in settings)
        self.editor.click(".tab.active .codicon-close")

    def colour_of(self, word):
        return self.editor.browser.evaluate(
            "[...document.querySelectorAll(arguments[0])].find((span) => span.textContent.trim() === arguments[1])"
            "?.className.match(/mtk\\d+/)[0]", f"{LINES} span span", word)

    def see_colours_and_findings(self):
        self.editor.open("DefaultDeviceProfiles.ini")
        self.editor.wait_for_text(LANGUAGE, "Unreal Config")
        self.editor.wait_for_text(ENGINE_STATUS, "native, no engine")
        words = ("Android_Low", "+", "CVars", "t.MaxFPS", "60")
        wait_for(lambda: set(map(self.colour_of, words)) - {None}, lambda colours: len(colours) == len(words))
        self.editor.run_command("View: Focus Problems")
        self.assert_has(self.editor.wait_for_text(PROBLEMS, "r.MotoinBlur"), "r.MotionBlur")
        self.editor.open("DefaultDeviceProfiles.ini")

    def wait_for_hints(self, expected):
        wait_for(lambda: re.findall("overridden.*", "\n".join(self.editor.texts(LINES))),
                 lambda seen: sorted(seen) == sorted(expected))

    def choose_profiles(self):
        self.editor.wait_for_text(PICKER, "All profiles")
        self.editor.click(PICKER)
        self.editor.pick("High", "Android_High")
        self.wait_for_hints([hint("Android_High", 16, 1000)])
        self.editor.run_command("cvarc: Choose Device Profile")
        self.editor.wait_for_text(".quick-input-list .label-name", "All profiles")
        self.editor.pick("All", "All profiles")
        self.wait_for_hints([])
        self.editor.click(PICKER)
        self.editor.pick("Low", "Android_Low")
        self.wait_for_hints([hint("Android_Low", 5, 16), hint("Android_Low", 6, 30)])
        self.editor.wait_for_text(PICKER, "Android_Low")

    def hover(self):
        self.editor.go_to(12, 10)
        self.editor.run_command("Show or Focus Hover")
        hover = self.editor.wait_for_text(".monaco-hover", "The most frames in a second.")
        self.assert_has(hover, "Wins", "Android_High", "Loses", "DefaultDeviceProfiles.ini:6")

    def apply_a_quick_fix(self):
        self.editor.go_to(4, 12)
        self.editor.control(".")
        self.editor.wait_for_text(".action-widget .focused", "Change to r.MotionBlur")
        self.editor.browser.press(Keys.ENTER)
        self.editor.wait_for_text(LINES, "+CVars=r.MotionBlur=False")
        self.editor.wait_for_text(".markers-panel", "No problems")
        self.assertIn("r.MotoinBlur", (self.project / PROFILES).read_text(), "the fix is only in the buffer")

    def restart_with_the_same_profile(self):
        self.editor.run_command("cvarc: Restart Language Server")
        self.editor.go_to(1, 1)
        self.editor.browser.press(Keys.ENTER)
        self.wait_for_hints([hint("Android_Low", 6, 16), hint("Android_Low", 7, 30)])

    def type_two_lines(self):
        self.editor.control(Keys.END)
        self.editor.browser.press("DeviceType=Andro")
        self.editor.wait_for_text(".suggest-widget.visible .focused", "Android")
        self.editor.browser.press("id", Keys.ENTER, "; the next line")
        wait_for(lambda: self.editor.texts(LINES), lambda seen: {"DeviceType=Android", "; the next line"} <= set(seen))

    def rename_the_chosen_profile(self):
        self.editor.go_to(2, 13)
        self.editor.browser.press("est")
        self.editor.wait_for_text(NOTICE, "the chosen device (Android_Low)")
        self.editor.wait_for_text(PICKER, "Android_Low (not found)")

    def choose_a_missing_engine(self):
        self.editor.open("DefaultEngine.ini")
        self.editor.wait_for_text(ENGINE_STATUS, "engine missing")
        self.editor.run_command("Notifications: Show Notifications")  # A toast may be gone before it is clicked.
        self.editor.wait_for_text(NOTICE, "no engine for this Unreal project")
        self.editor.browser.driver.save_screenshot(str(OUTPUT / "missing-engine.png"))
        self.editor.click(".notification-list-item .monaco-button", "Choose Engine Folder")
        self.editor.click(".quick-input-list .label-name", "UE")
        self.editor.wait_for_text(".quick-input-list .label-name", "Engine")
        self.editor.click(".quick-input-widget .monaco-button", "Use This Engine")
        self.editor.wait_for_text(ENGINE_STATUS, "ue5.4, engine 5.4.2")
        self.assertIn("cvarc.engine", (self.project / ".vscode/settings.json").read_text())

    def leave_other_files_alone(self):
        self.editor.open("php.ini")
        self.editor.wait_for_all(LANGUAGE, ["Ini"])
        self.editor.wait_for_all(PICKER, [])
        self.editor.wait_for_all(ENGINE_STATUS, [])
