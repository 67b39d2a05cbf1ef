"""A real browser for the tests of the pages: the system's Chromium."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.by import By

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
DRIVER = shutil.which("chromedriver")
PHONE, DESK = 390, 1280
_FLAGS = ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync",
          "disable-background-networking", "disable-component-update",
          "host-resolver-rules=MAP * ~NOTFOUND",
          # A page that loads in a new process may not yet see what the page before it has stored.
          "process-per-site", "disable-back-forward-cache",
          "disable-features=RenderDocument,ProactivelySwapBrowsingInstance,BackForwardCache")


class Browser:
    def __init__(self, driver):
        self.driver = driver

    def open(self, path, width=DESK, has_scripts=True, media="screen", scheme="light"):
        command = self.driver.execute_cdp_cmd
        command("Emulation.setDeviceMetricsOverride",
                {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False})
        command("Emulation.setScriptExecutionDisabled", {"value": not has_scripts})
        command("Emulation.setEmulatedMedia", {
            "media": media, "features": [{"name": "prefers-color-scheme", "value": scheme}]})
        self.driver.get(Path(path).resolve().as_uri())

    def show(self, page, name="page.html", **how):
        Path(name).write_text(page)
        self.open(name, **how)

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def one(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        """Return the text of each such element that is displayed."""
        return self.run("return [...document.querySelectorAll(arguments[0])]"
                        ".filter(each => each.checkVisibility()).map(each => each.innerText)",
                        selector)

    def text(self, selector):
        return "\n".join(self.texts(selector))

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)


@contextmanager
def started_browser():
    options = webdriver.ChromeOptions()
    options.binary_location = CHROMIUM
    for flag in _FLAGS:
        options.add_argument(f"--{flag}")
    if os.geteuid() == 0:  # Chromium refuses to start as root without it
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"performance": "ALL", "browser": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(DRIVER)) as driver:
        yield Browser(driver)
