"""The pages, in one real browser. Most are made from results that are built by hand."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from analyzer import Options
from analyzer.check import check_content
from analyzer.gradebook.decisions import Decision, decided
from analyzer.model.graded import Basis, Block, BookRow, Example, Item, Provenance, RunCounts
from analyzer.model.options import Window
from analyzer.model.result import Cause, Finding, Result
from analyzer.model.rule import Outcome, skip
from analyzer.model.verdict import decide
from analyzer.reports import Report, render
from analyzer.reports.html.index import index_page
from analyzer.reports.html.project import project_page
from tests.helpers import GAP, ROOT, SAMPLES, write
from tests.reports.browser import CHROMIUM, DESK, DRIVER, PHONE, started_browser
from tests.submitting import QUICK, copy_sample

pytestmark = [pytest.mark.processes, pytest.mark.skipif(
    not (CHROMIUM and DRIVER), reason="needs chromium and chromedriver")]

MARKUP = '<img src="x.png" onerror="document.title=1">'
COMMIT = "4f2c1ab" + "0" * 33
RULES = {
    "files": ("license", "flake8"), "readme": ("readme-sections",), "display": ("picture",),
    "menu": ("menu-path",), "errors": ("bad-config",), "output": ("path",),
    "generation": ("loops", "dead-ends", "borders"), "package": ("package-import",),
    "bonus": ("dead-ends",), "conventions": ("makefile", "makefile-lint")}
ZERO_RULES = ("license", "flake8", "readme-sections", "bad-config")


def error(rule, headline="Something is wrong.", **fields):
    return Finding(rule=rule, severity="error", headline=headline, **fields)


LONG_LINE = error("flake8", "flake8 finds an error.", file="maze/draw.py", line=12,
                  got="E501 line too long")


def graded(login, *findings, digest="1", path="a-maze-ing", skipped=(), **more):
    """Return a project's result, with the verdict that these findings give."""
    outcomes = {rule: Outcome("", [found for found in findings if found.rule == rule])
                for rules in RULES.values() for rule in rules}
    for rule in skipped:
        outcomes[rule] = skip("The window did not open.")._replace(is_required=True)
    sheet = [Block(name, "", rules, "", checklist=(Item("Is it good?", (("title", MARKUP),)),))
             for name, rules in RULES.items()]
    verdict = decide(outcomes, sheet=sheet, zero_rules=ZERO_RULES, **more)
    return Result(
        path=path, **verdict._asdict(), runs=RunCounts(9, 9, 0, {}), zero_rules=ZERO_RULES,
        figures={rule: outcome.figure for rule, outcome in outcomes.items()}, basis=Basis(),
        provenance=Provenance("a-maze-ing", "2026-03-01T10:00:00Z", COMMIT, digest=digest),
        book_row=BookRow(login, page=f"{login}.html") if login else None)


def with_decision(result, rule, outcome):
    return decided(result, [Decision(result.book_row.login, COMMIT, rule, outcome, "Appeal 7")])


def crowded():
    """Return a result with every field and picture, full of markup and of long words."""
    text = MARKUP + "x" * 200
    picture = check_content((SAMPLES / "fail/rule-borders.txt").read_text(), Options(), "m",
                            Window(60, 60)).picture
    found = error("borders", text, file=text, line=2, excerpt=((1, text), (2, text)), got=text,
                  configs=(text,), wanted=text, seen=text, help=text, paste=text, command=text,
                  sizes=tuple((side, side, 1, 2) for side in range(2, 60)),
                  example=Example(config=text, log=text, picture=picture, replay=text, steps=text))
    return graded(text, found, LONG_LINE, path=text)


def cohort():
    return [graded("ada"), graded("adam", error("loops")), graded("bob", LONG_LINE),
            graded("cy", error("makefile-lint")), graded("dan", skipped=["picture"]),
            with_decision(graded("eve", LONG_LINE), "flake8", "pass")]


@pytest.fixture(scope="module")
def shared_browser():
    with started_browser() as browser:
        yield browser


@pytest.fixture
def browser(shared_browser):
    yield shared_browser
    shared_browser.run("localStorage.clear()")


def answer(browser, block, word=None, note=None):
    if word:
        browser.one(f"#p-{block} .answer label.{word}").click()
    if note:
        browser.one(f"#p-{block} textarea").send_keys(note)


def is_blank(browser):
    fields = browser.run("return [...document.querySelectorAll('input:checked, textarea')]"
                         ".map(field => field.value).join('')")
    return not fields and not browser.text(".answers")


def listed(browser, words=None):
    if words is not None:
        browser.one("#filter").send_keys(Keys.CONTROL, "a", Keys.NULL, words)
    return browser.texts("tbody a")


@pytest.mark.parametrize("width", [PHONE, DESK])
@pytest.mark.parametrize("make", [
    lambda: project_page(crowded()), lambda: index_page([crowded(), *cohort()]),
    lambda: render("html", Report([check_content(GAP, Options(), MARKUP * 9, Window(9, 9))] * 2)),
], ids=["project", "index", "mazes"])
def test_a_page_makes_no_request_keeps_text_as_text_and_fits(browser, make, width):
    browser.driver.get_log("performance")
    browser.show(make(), width=width)
    browser.run("document.querySelectorAll('details').forEach(each => each.open = true)")
    requests = [entry for entry in browser.driver.get_log("performance")
                if '"Network.requestWillBeSent"' in entry["message"]
                and '"url":"data:' not in entry["message"]]
    assert len(requests) == 1 and browser.driver.get_log("browser") == []
    assert browser.run("const page = document.documentElement;"
                       "return page.scrollWidth <= page.clientWidth")
    assert not browser.all("img") and MARKUP in browser.text("main")


@pytest.mark.parametrize("has_scripts", [True, False])
def test_a_phones_first_screen_has_the_login_the_verdict_and_the_blocks(browser, has_scripts):
    browser.show(project_page(graded("bob", LONG_LINE)), width=PHONE, has_scripts=has_scripts)
    assert browser.one("h1").text == "bob" and "grade 0" in browser.one(".verdict").text
    tiles = browser.all(".blocks a")
    assert len(tiles) == 10 and tiles[-1].rect["y"] + tiles[-1].rect["height"] < 800


@pytest.mark.parametrize("path, title", [
    ("cohort/ada/a-maze-ing/", "ada/a-maze-ing"), (".", "a-maze-ing"),
    ("git@host:bob/a-maze-ing.git", "bob/a-maze-ing"),
])
def test_without_a_login_the_heading_tells_folders_of_one_name_apart(browser, path, title):
    browser.show(project_page(graded("", path=path)))
    assert browser.text("h1") == title and browser.text(".summary").startswith(title)


def test_the_page_is_dark_on_a_dark_screen_but_not_on_paper(browser):
    def colours():
        return browser.run(
            "return [getComputedStyle(document.body).backgroundColor,"
            "getComputedStyle(document.querySelector('.wall')).stroke]")

    browser.show(project_page(crowded()), scheme="dark")
    assert colours() == ["rgb(20, 23, 27)", "rgb(231, 233, 236)"]
    answer(browser, "menu", note="a note")
    browser.open("page.html", scheme="dark", media="print")
    assert colours() == ["rgb(255, 255, 255)", "rgb(29, 33, 38)"] and not browser.texts("button")
    assert browser.text("#p-menu .printed-note") == "a note"


def test_the_summary_follows_the_answers_and_keeps_them_apart_from_what_was_found(browser):
    def summary():
        return browser.text(".summary").partition("What mazecheck found:")[::2]

    browser.show(project_page(graded("bob", LONG_LINE)))
    found = summary()[1]
    answer(browser, "files", "yes")
    answer(browser, "readme", "no", MARKUP)
    browser.one("#p-readme .question label").click()
    browser.driver.refresh()
    said, still_found = summary()
    assert "files: yes." in said and f"readme: no. Note: {MARKUP}" in said
    assert "give the grade 0: readme." in said and still_found == found and "files: no." in found
    assert browser.texts(".blocks i")[:3] == ["you: yes", "you: no", ""]
    assert browser.one("#p-readme .question input").is_selected()


def test_an_answer_can_be_cleared(browser):
    browser.show(project_page(graded("ada")))
    for word in ("yes", "traceback"):
        answer(browser, "menu", word, "a note")
    browser.one("#p-menu .clear").click()
    assert is_blank(browser) and not browser.texts(".conclusion")
    browser.driver.refresh()
    assert is_blank(browser)


def test_a_traceback_gives_the_grade_0_in_a_block_whose_no_does_not(browser):
    browser.show(project_page(graded("ada")))
    answer(browser, "display", "no")
    assert "no block gives the grade 0" in browser.text(".answers")
    answer(browser, "display", "traceback")
    for place in (".answers", ".conclusion"):
        assert "give the grade 0: display." in browser.text(place)


@pytest.mark.parametrize("other", [graded("bob"), graded("ada", digest="2")],
                         ids=["a teammate", "changed files"])
def test_answers_belong_to_one_student_and_the_very_files(browser, other):
    browser.show(project_page(graded("ada")))
    answer(browser, "files", "no", "about ada")
    Path("page.html").write_text(project_page(other))
    browser.driver.refresh()
    assert is_blank(browser)
    later = graded("ada")
    later = replace(later, provenance=later.provenance._replace(time="2026-03-02T11:00:00Z"))
    browser.show(project_page(later))
    assert "about ada" in browser.text(".answers")


def test_answers_stay_with_their_folder_when_each_is_graded_as_a_dot(browser, monkeypatch):
    for folder in ("ada/a-maze-ing", "bob/a-maze-ing"):
        os.makedirs(folder)
        with monkeypatch.context() as inside:
            inside.chdir(folder)
            page = project_page(graded("", path="."))
        browser.show(page)
        assert is_blank(browser)
        answer(browser, "files", "no")


def test_two_tabs_lose_nothing(browser):
    driver = browser.driver
    browser.show(project_page(graded("ada")))
    first = driver.current_window_handle
    driver.switch_to.new_window("tab")
    browser.open("page.html")
    answer(browser, "files", "yes", "second tab")
    driver.close()
    driver.switch_to.window(first)
    answer(browser, "menu", "no", "first tab")
    WebDriverWait(driver, 20).until(lambda _: "second tab" in browser.text(".answers"))
    driver.refresh()
    said = browser.text(".answers")
    assert "files: yes. Note: second tab" in said and "menu: no. Note: first tab" in said


def test_a_browser_that_keeps_nothing_says_so(browser):
    browser.show(project_page(graded("ada")))
    assert not browser.texts(".not-kept")
    browser.run("Storage.prototype.setItem = () => { throw new Error('full') }")
    answer(browser, "files", "yes")
    assert browser.texts(".not-kept") and "files: yes." in browser.text(".answers")


def test_copied_is_taken_back_when_an_answer_changes(browser):
    browser.show(project_page(graded("ada")))
    button = browser.one(".summary + .copy")
    button.click()
    assert button.text == "Copied"
    answer(browser, "files", "no")
    assert button.text == "Copy"


def copied(browser, button):
    """Return what a Copy button puts on the clipboard, by pasting that into a note."""
    button.click()
    note = browser.one("textarea")
    note.send_keys(Keys.CONTROL, "a", "v")
    return note.get_property("value")


def test_text_to_paste_is_copied_as_it_stands(browser):
    rule = "lint:\n\tflake8 .  ##[x] a::b '<&>' \xe9" + " --flag" * 40
    browser.show(project_page(graded("ada", error("makefile", paste=rule))), width=PHONE)
    assert copied(browser, browser.one(".entry .copy")) == rule


def test_the_commands_of_a_real_page_show_the_faults_when_they_are_pasted(browser, mazecheck):
    folder = copy_sample("a team's maze", {
        "a_maze_ing.py": ("except (OSError, ValueError)", "except OSError"),
        "mazegen/generator.py": ("if not perfect:", "if False:")})
    config = (folder / "config.txt").read_text()
    mazecheck("--submission", folder, *QUICK, "--only", "bad-config,loops", "-o", "page.html")
    browser.open("page.html")
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    printed = ""
    for button in browser.all(".entry > .confirm .copy"):
        button.click()
        printed += subprocess.run(
            browser.run("return getSelection().toString()"), shell=True, cwd=folder, text=True,
            input="4\n", stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=60,
            env={**os.environ, "PATH": path}).stdout
    assert "Traceback" in printed and "error[loops]" in printed
    assert (folder / "config.txt").read_text() == config


def test_an_entry_shows_its_fields_and_fix_first_names_the_file(browser):
    found = error("loops", "A maze has too few loops.", file="maze/braid.py", line=8,
                  excerpt=((7, "for cell in cells:"), (8, "    carve(cell)")), got="1 loop",
                  configs=("WIDTH=3",), wanted="2 loops.", seen="3 of 9 runs", help="Count them.",
                  example=Example(replay="mazecheck --replay 41"),
                  sizes=((3, 3, 2, 2), (3, 9, 1, 4), (20, 9, 0, 3)))
    browser.show(project_page(graded("ada", found)))
    assert browser.texts(".entry dt") == [
        "where", "config", "got", "wanted", "seen", "help", "replay"]
    assert "carve(cell)" in browser.text(".here") and "maze/braid.py:8" in browser.text(".faults")
    marks = {mark.get_attribute("class"): mark for mark in browser.all(".sizes > svg path")}
    always, sometimes, never = marks["always"], marks["sometimes"], marks["never"]
    assert sometimes.get_property("textContent") == "3x9: 1 of 4 runs failed"
    assert always.rect["x"] == sometimes.rect["x"] < never.rect["x"]
    assert always.rect["y"] < sometimes.rect["y"]


@pytest.mark.parametrize("result", [
    graded("ada", error("path", group="one bug"), error("loops", group="one bug")),
    graded("ada", error("path"), error("borders"),
           causes=[Cause(id="swapped-xy", message="x and y are swapped.", fix="Swap them.")]),
], ids=["one entry", "a root cause"])
def test_every_block_that_says_no_shows_or_links_its_fault(browser, result):
    browser.show(project_page(result))
    refused = [block.name for block in result.sheet if block.answer == "no"]
    assert len(refused) == 2
    for name in refused:
        assert browser.texts(f"#p-{name} .entry, #p-{name} .elsewhere")
    for link in browser.all("a[href^='#']"):
        assert len(browser.all(link.get_dom_attribute("href"))) == 1


def test_a_block_says_why_a_rule_was_not_checked(browser):
    browser.show(project_page(graded("dan", skipped=["picture", "menu-path"])))
    for name in ("display", "menu"):
        assert "The window did not open." in browser.text(f"#p-{name}")
    assert not browser.all(".verdict.pass")


def test_an_upheld_appeal_holds_on_the_whole_page_beside_what_was_found(browser):
    browser.show(project_page(with_decision(graded("eve", LONG_LINE), "flake8", "pass")))
    answer(browser, "menu", "yes")
    assert browser.all(".verdict.pass") and not browser.all(".zero, .faults, .blocks .no")
    assert "no block gives the grade 0" in browser.text(".summary")
    assert "files: yes." in browser.text(".summary")
    for place in ("#p-files", ".summary"):
        assert "Appeal 7" in browser.text(place) and "E501" in browser.text(place)


def test_a_decision_to_fail_holds_on_the_whole_page(browser):
    browser.show(project_page(with_decision(graded("eve"), "license", "fail")))
    assert "grade 0" in browser.text(".verdict.fail") and "files: no." in browser.text(".summary")
    assert "mazecheck found no fault" in browser.text("#p-files")


def test_a_decision_holds_on_the_page_of_a_record_that_an_earlier_release_stored(
    browser, mazecheck
):
    shutil.copytree(ROOT / "tests/stored/format-2", "out")
    record = json.loads(Path("out/b-85bbc07a.json").read_text())["results"][0]
    write("course.toml", '[[decision]]\nlogin = "b"\nrule = "readme-first-line"\n'
          f'outcome = "pass"\nreason = "Appeal 7"\ncommit = "{record["graded"]["commit"]}"\n')
    (found,) = (each for each in record["findings"] if each["rule"] == "readme-first-line")
    mazecheck("--reports", "out", "--settings", "course.toml")
    browser.open("out/index.html")
    browser.all("tbody a")[1].click()
    assert not browser.all("#p-readme > .entry.zero") and browser.all("#p-readme .question")
    assert "readme-first-line" not in browser.text(".verdict")
    for place in ("#p-readme .decision", ".summary"):
        assert "Appeal 7" in browser.text(place) and found["message"] in browser.text(place)
    assert browser.one("header p.quiet a").get_dom_attribute("href") == "b-85bbc07a.html"


def test_the_headline_of_the_index_adds_up(browser):
    browser.show(index_page(cohort(), has_pages=True))
    assert browser.text("h1") == "6 students"
    assert browser.text(".headline") == (
        "2 passed, 1 could not be checked, 2 failed without the grade 0, "
        "1 failed with the grade 0.")


def test_the_filter_matches_what_a_row_shows_word_by_word(browser):
    browser.show(index_page(cohort(), has_pages=True))
    for words, logins in {
        "flake8": ["bob"], "generation": ["adam"], "ada": ["ada"], "ad": ["ada", "adam"],
        "makefile": [], "makefile-l": ["cy"], "FAIL  loops": ["adam"], "decision": ["eve"],
        "yesyes": [], "pass": ["ada", "eve"],
    }.items():
        assert listed(browser, words) == logins, words
    listed(browser, " ")
    browser.one("#only-zero").click()
    assert listed(browser) == ["bob"] and "1 of 6" in browser.text("#shown")


def test_the_filter_and_the_order_hold_after_back_and_after_a_reload(browser):
    Path("bob.html").write_text(project_page(graded("bob")))
    browser.show(index_page(cohort(), has_pages=True), "index.html")
    for _ in range(2):
        browser.one("thead th").click()
    assert listed(browser, "fail") == ["cy", "bob", "adam"]
    browser.one("a[href='bob.html']").click()
    assert browser.text("h1") == "bob"
    for go in (browser.driver.back, browser.driver.refresh):
        go()
        assert listed(browser) == ["cy", "bob", "adam"]
        assert browser.one("#filter").get_property("value") == "fail"


def test_sorting_by_status_puts_the_gravest_first(browser):
    browser.show(index_page(cohort(), has_pages=True))
    browser.all("thead th")[1].click()
    assert listed(browser) == ["bob", "adam", "cy", "dan", "ada", "eve"]


def test_on_a_phone_the_login_stays_in_view(browser):
    browser.show(index_page(cohort(), has_pages=True), width=PHONE)
    assert browser.run("const box = document.querySelector('.wide');"
                       "box.scrollLeft = 9999; return box.scrollLeft") > 100
    assert browser.run("const link = document.querySelector('tbody a'),"
                       "{x, y} = link.getBoundingClientRect();"
                       "return document.elementFromPoint(x + 2, y + 5) === link")
