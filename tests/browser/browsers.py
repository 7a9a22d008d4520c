"""Opens a report in headless Chromium or Firefox, whichever CVARC_BROWSER names. Neither may use the network.

CHROMIUM, CHROMEDRIVER, FIREFOX and GECKODRIVER name the programs if they are not on the PATH."""

import itertools
import os
import shutil

from selenium import webdriver
from selenium.webdriver.chrome.service import Service as ChromiumService
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.firefox.service import Service as FirefoxService
from selenium.webdriver.support.select import Select

CHROMIUM_FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --disable-dev-shm-usage"
).split() + ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]

FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.proxy.type": 0,
    "app.normandy.enabled": False,
    "browser.region.update.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "fission.autostart": False,
    "dom.ipc.processPrelaunch.enabled": False,
}

# WebDriver has no common way to read a browser's console.
WATCH_FOR_ERRORS = """
    window.complaints = document.querySelector("#nouns a") ? [] : ["the page did not start"];
    addEventListener("error", (event) => complaints.push(event.message));
    addEventListener("securitypolicyviolation", (event) => complaints.push(event.blockedURI));"""


def find_program(name, *other_names):
    path = os.environ.get(name.upper()) or next(filter(None, map(shutil.which, (name, *other_names))), None)
    if not path:
        raise RuntimeError(f"{name} is not on the PATH; install it, or name it in {name.upper()}")
    return path


def start_chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = find_program("chromium")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in CHROMIUM_FLAGS + (["--no-sandbox"] if is_root else []):
        options.add_argument(flag)
    return webdriver.Chrome(service=ChromiumService(find_program("chromedriver")), options=options)


def start_firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = os.path.realpath(find_program("firefox", "firefox-esr"))
    options.add_argument("-headless")
    for name, value in FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    service = FirefoxService(find_program("geckodriver"), log_path=os.devnull)
    return webdriver.Firefox(service=service, options=options)


class Browser:
    def __init__(self):
        self.name = os.environ.get("CVARC_BROWSER", "chromium")
        self.driver = {"chromium": start_chromium, "firefox": start_firefox}[self.name]()
        self.past_complaints = []
        self.visits = itertools.count()
        self.resize(1280, 800)

    def close(self):
        self.driver.quit()

    def resize(self, width, height):
        """Of the page, without the window's frame."""
        frame = self.evaluate("[outerWidth - innerWidth, outerHeight - innerHeight]")
        self.driver.set_window_size(width + frame[0], height + frame[1])
        self.settle()

    def prefer(self, scheme):
        """Only in Chromium."""
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})

    def open(self, path, address=""):
        """Loads the page afresh, for which the address has to differ before its #."""
        self.past_complaints = self.complaints()
        # Firefox does not wait for a page whose address ends as the present one does.
        if self.name == "firefox":
            self.driver.get("about:blank")
        self.driver.get(f"{path.as_uri()}?{next(self.visits)}#{address}")
        self.driver.execute_script(WATCH_FOR_ERRORS)

    def type_address(self, address):
        """As in the browser's own bar, where the page stays loaded."""
        self.evaluate("location.hash = arguments[0]", address)
        self.settle()

    def reload(self):
        self.past_complaints = self.complaints()
        self.driver.refresh()
        self.driver.execute_script(WATCH_FOR_ERRORS)

    def back(self):
        self.driver.execute_async_script('addEventListener("popstate", () => arguments[0]()); history.back()')
        self.settle()

    def settle(self):
        """Waits until what has happened so far is drawn."""
        self.driver.execute_async_script("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")

    def evaluate(self, expression, *arguments):
        return self.driver.execute_script(f"return {expression}", *arguments)

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        """Of those on show."""
        return self.evaluate("[...document.querySelectorAll(arguments[0])]"
                             ".filter((node) => node.checkVisibility()).map((node) => node.textContent)", selector)

    def text(self, selector):
        [text] = self.texts(selector)
        return text

    def value(self, selector):
        return self.find(selector).get_property("value")

    def press(self, *keys):
        ActionChains(self.driver, duration=0).send_keys(*keys).perform()

    def click(self, selector, text=None):
        """The first that matches, or the first of those with this text."""
        found = self.evaluate("[...document.querySelectorAll(arguments[0])]"
                              ".find((node) => !arguments[1] || node.textContent === arguments[1])", selector, text)
        assert found, f"nothing to click at {selector} {text or ''}"
        found.click()

    def select(self, selector, text):
        Select(self.find(selector)).select_by_visible_text(text)
        self.settle()

    def complaints(self):
        """Script errors, and whatever the page's own policy refused to load, since the last call."""
        found = self.past_complaints + self.evaluate("window.complaints?.splice(0) ?? []")
        self.past_complaints = []
        return found
