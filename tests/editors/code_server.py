"""Real VS Code with the built extension installed: code-server on loopback, in Chromium. Neither uses the network."""

import json
import os
import re
import secrets
import shutil
import signal
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlencode

from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.keys import Keys

from browser.browsers import Browser

PATIENCE = 120  # Seconds. Only a failing test waits for so long.

QUIET_SETTINGS = {
    "telemetry.telemetryLevel": "off",
    "update.mode": "none",
    "extensions.autoCheckUpdates": False,
    "extensions.autoUpdate": False,
    "extensions.ignoreRecommendations": True,
    "workbench.enableExperiments": False,
    "workbench.settings.enableNaturalLanguageSearch": False,
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.colorTheme": "Default Dark Modern",
    "workbench.reduceMotion": "on",
    "workbench.editor.useModal": "off",
    "chat.disableAIFeatures": True,
    "json.schemaDownload.enable": False,
    "remote.autoForwardPorts": False,
    "git.enabled": False,
    "files.autoSave": "off",
    "editor.minimap.enabled": False,
    "editor.hover.above": False,
    "editor.cursorBlinking": "solid",
}


def wait_for(read, is_ready=bool):
    """What `read` gives, once that is ready."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            seen = read()
            if is_ready(seen):
                return seen
        except WebDriverException as error:  # The page may be between two states.
            seen = error
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting, and last saw {seen!r}")
        time.sleep(0.2)


class VSCode(ExitStack):
    """Keeps everything under `home`. Closing it ends the browser and the server."""

    def __init__(self, home):
        super().__init__()
        self.home = home
        self.password = secrets.token_hex()
        self.settings_file = home / "data/User/settings.json"
        self.settings_file.parent.mkdir(parents=True)
        self.settings_file.write_text(json.dumps(QUIET_SETTINGS))

    def launch(self, *arguments):
        program = Path(shutil.which("code-server"))
        log = self.enter_context((self.home / "log").open("a"))
        environment = {
            "PATH": f"{program.parent}{os.pathsep}{os.defpath}",  # Its own Node.js lies beside it.
            "HOME": str(self.home),
            "PASSWORD": self.password,
            "EXTENSIONS_GALLERY": "{}",
        }
        # Relative paths, since conda-forge's script splits its arguments at spaces.
        command = [program, "--user-data-dir", "data", "--extensions-dir", "extensions", *arguments]
        return subprocess.Popen(command, cwd=self.home, env=environment, stdin=subprocess.DEVNULL, stdout=log,
                                stderr=log, start_new_session=True)

    def log(self):
        return (self.home / "log").read_text()

    def install(self, package):
        shutil.copy(package, self.home)
        assert self.launch("--install-extension", package.name).wait(PATIENCE) == 0, self.log()

    def start(self, folder):
        server = self.launch("--bind-addr", "127.0.0.1:0", "--disable-telemetry", "--disable-update-check",
                             "--disable-proxy", "--disable-workspace-trust")
        self.callback(server.wait)
        self.callback(os.killpg, server.pid, signal.SIGKILL)
        self.browser = Browser()
        self.callback(self.browser.close)
        address = re.search(r"http://127\.0\.0\.1:\d+/", wait_for(self.log, lambda log: "listening on http" in log))[0]
        self.browser.driver.get(f"{address}?{urlencode({'folder': folder})}")
        self.browser.find("input[type=password]").send_keys(self.password, Keys.ENTER)
        self.wait_for_text(".explorer-item", "Config")

    def texts(self, selector):
        return [text.replace("\xa0", " ").replace("\u200a", "").strip() for text in self.browser.texts(selector)]

    def wait_for_text(self, selector, part):
        """The whole text of the first match that has this part."""
        texts = wait_for(lambda: self.texts(selector), lambda seen: any(part in text for text in seen))
        return next(text for text in texts if part in text)

    def wait_for_all(self, selector, expected):
        wait_for(lambda: sorted(self.texts(selector)), lambda seen: seen == sorted(expected))

    def click(self, selector, text=""):
        self.wait_for_text(selector, text)
        wait_for(lambda: self.browser.click(selector, text), lambda _: True)

    def control(self, key):
        ActionChains(self.browser.driver).key_down(Keys.CONTROL).send_keys(key).key_up(Keys.CONTROL).perform()

    def pick(self, typed, label):
        """Types into the open list, and accepts the row with this label once it is the selected one."""
        wait_for(lambda: self.browser.evaluate("document.activeElement.closest('.quick-input-box') !== null"))
        self.browser.press(typed)
        self.wait_for_text(".quick-input-list .focused .label-name", label)
        self.browser.press(Keys.ENTER)

    def run_command(self, title):
        self.browser.press(Keys.F1)
        self.pick(title, title)

    def open(self, name):
        self.control("p")
        self.pick(name, name)
        self.wait_for_text(".tab.active", name)

    def go_to(self, line, column):
        self.control("g")
        self.pick(f"{line}:{column}", f"line {line}")
        self.wait_for_text(".statusbar-item", f"Ln {line}, Col {column}")
