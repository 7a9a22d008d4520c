"""Opens a report in headless Chromium. CHROMIUM and CHROMEDRIVER name the programs if they are not on the PATH."""

import os
import shutil

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --disable-dev-shm-usage"
).split()


def find_program(name):
    path = os.environ.get(name.upper()) or shutil.which(name)
    if not path:
        raise RuntimeError(f"{name} is not on the PATH; install it, or name it in {name.upper()}")
    return path


class Browser:
    def __init__(self):
        options = webdriver.ChromeOptions()
        options.binary_location = find_program("chromium")
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0
        for flag in FLAGS + (["--no-sandbox"] if is_root else []):
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        self.driver = webdriver.Chrome(service=Service(find_program("chromedriver")), options=options)
        self.resize(1440, 860)

    def close(self):
        self.driver.quit()

    def resize(self, width, height):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def prefer(self, scheme):
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})

    def open(self, path, address=""):
        self.driver.get("about:blank")
        self.driver.get(f"{path.as_uri()}#{address}")
        self.settle()

    def settle(self):
        """Waits until what has happened so far is drawn."""
        self.driver.execute_async_script("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")

    def evaluate(self, expression, *arguments):
        return self.driver.execute_script(f"return {expression}", *arguments)

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        return self.evaluate("[...document.querySelectorAll(arguments[0])].map((node) => node.textContent)", selector)

    def text(self, selector):
        return self.find(selector).get_attribute("textContent")

    def press(self, *keys):
        ActionChains(self.driver, duration=0).send_keys(*keys).perform()
        self.settle()

    def click(self, selector):
        self.find(selector).click()
        self.settle()

    def select(self, selector, text):
        Select(self.find(selector)).select_by_visible_text(text)
        self.settle()

    def complaints(self):
        """Script errors, and whatever the page's own policy refused to load, since the last call."""
        return [entry["message"] for entry in self.driver.get_log("browser") if entry["level"] != "INFO"]
