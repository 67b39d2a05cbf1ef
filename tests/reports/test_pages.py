"""The two pages, in a real browser: the system's Chromium, on a phone and on a desk."""

import os
import shutil
import sys

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By

from tests.helpers import run_process, write
from tests.submitting import copy_sample

BROWSER = shutil.which("chromium") or shutil.which("chromium-browser")
DRIVER = shutil.which("chromedriver")
MARKUP = '<img src="x.png" onerror="document.title=1">'

pytestmark = [pytest.mark.processes, pytest.mark.skipif(
    not (BROWSER and DRIVER), reason="needs chromium and chromedriver")]


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    home = tmp_path_factory.mktemp("pages")
    copy_sample(home / "crashes", {"LICENSE.md": None, "a_maze_ing.py": (
        "except (OSError, ValueError)", f"# {MARKUP}\n    except OSError")})
    write(home / "bare/README.md", f"*42 by `{MARKUP}`*\n\nWe chose `{MARKUP * 9}`")
    write(home / "licensed/LICENSE.md", "MIT")
    run_process("--evaluate", "crashes", "bare", "licensed", "--runs", 1, "--no-install",
                "--python", sys.executable, "--reports", "out", cwd=home,
                variables={"XDG_CACHE_HOME": str(home / "cache")})
    return home / "out"


@pytest.fixture(scope="module")
def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = BROWSER
    for flag in ("headless", "disable-gpu", "disable-quic", "disable-background-networking",
                 "disable-component-update", "disable-sync", "host-resolver-rules=MAP * ~NOTFOUND",
                 *["no-sandbox"] * (os.geteuid() == 0)):
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"performance": "ALL", "browser": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(DRIVER)) as driver:
        yield driver


@pytest.fixture(params=[390, 1280])
def visit(request, chromium, reports):
    def open_page(pattern, has_scripts=True):
        chromium.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": request.param, "height": 800, "deviceScaleFactor": 1, "mobile": False})
        chromium.execute_cdp_cmd("Emulation.setScriptExecutionDisabled",
                                 {"value": not has_scripts})
        chromium.get_log("performance")
        chromium.get(next(reports.glob(pattern)).as_uri())
        return lambda selector: chromium.find_elements(By.CSS_SELECTOR, selector)
    return open_page


@pytest.mark.parametrize("pattern", ["crashes-*.html", "bare-*.html", "index.html"])
def test_a_page_makes_no_request_and_does_not_overflow(visit, chromium, pattern):
    find = visit(pattern)
    chromium.execute_script("document.querySelectorAll('details').forEach(d => d.open = true)")
    requests = [entry for entry in chromium.get_log("performance")
                if '"Network.requestWillBeSent"' in entry["message"]
                and '"url":"data:' not in entry["message"]]
    assert len(requests) == 1 and chromium.get_log("browser") == []
    assert chromium.execute_script(
        "const page = document.documentElement; return page.scrollWidth <= page.clientWidth")
    assert not find("img[onerror]")


@pytest.mark.parametrize("has_scripts", [True, False])
def test_the_first_screen_answers(visit, has_scripts):
    find = visit("crashes-*.html", has_scripts)
    assert find("h1")[0].text == "crashes" and len(find(".blocks a")) == 10
    assert find(".verdict")[0].text.lower() == "would give 0: files and errors"
    assert all(each.rect["y"] + each.rect["height"] < 800 for each in find(".blocks a"))


def test_passing_rules_are_folded_and_a_tick_is_kept(visit, chromium):
    find = visit("crashes-*.html")
    assert not find(".rules dd")[0].is_displayed()
    find(".folded summary")[0].click()
    assert "lies at the root" in find(".rules dd")[0].text
    assert "int(" in " ".join(line.text for line in find(".code span"))
    was_ticked = find(".check input")[0].is_selected()
    find(".check label")[0].click()
    chromium.refresh()
    assert find(".check input")[0].is_selected() != was_ticked


def test_the_grid_sorts_and_filters(visit):
    def names():
        return [link.text for link in find("tbody a") if link.is_displayed()]

    find = visit("index.html")
    assert names() == ["bare", "crashes", "licensed"]
    errors = next(title for title in find("thead th") if title.get_property("textContent")
                  == "errors")
    errors.click()
    assert names()[0] == "crashes"
    errors.click()
    assert names()[-1] == "crashes"
    find("#filter")[0].send_keys("bad-config")
    assert names() == ["crashes"]


def test_the_peer_answers_and_the_summary_follows_after_a_reload_too(visit, chromium):
    def summary():
        return find(".summary")[0].text.partition("mazecheck found:")[::2]

    find = visit("crashes-*.html")
    chromium.execute_script("localStorage.clear()")
    chromium.refresh()
    said, found = summary()
    assert "answers" not in said and "files: no (license)" in found
    for block, answer in (("files", "yes"), ("readme", "no")):
        find(f"#p-{block} .answer label.{answer}")[0].click()
    find("#p-readme textarea")[0].send_keys(MARKUP)
    chromium.refresh()
    said, still_found = summary()
    assert "files: yes (the peer)" in said and f"readme: no (the peer); note: {MARKUP}" in said
    assert "gives 0: readme, errors" in said and still_found == found
    assert not find("img[onerror]") and "you: no" in find(".blocks a")[1].text


def test_a_failure_says_how_to_confirm_it_and_nothing_empty_is_asked(visit):
    def text(selector):
        return " ".join(each.get_property("textContent") for each in find(selector))

    find = visit("crashes-*.html")
    assert "Run: python3 a_maze_ing.py try.txt" in text("#p-errors .steps")
    assert "head LICEN" in text("#p-files .steps") and not find("#p-menu .check")
    assert "a_maze_ing.py:27 run_menu, which reads the keys" in text("#p-generation dd")
    assert [each.text for each in find("#p-display figcaption")] == [
        "without the path", "with the path", "recoloured"]
    find = visit("licensed-*.html")
    assert not find("#p-readme .check, #p-package .check, #p-display .check")
