"""The README shows the product's real output, and every link in the manual leads somewhere."""

import re
from pathlib import Path

import pytest

from tests.helpers import ROOT
from tests.submitting import copy_sample

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_picture_in_the_readme_is_real(mazecheck, monkeypatch):
    picture = Path("maze.svg").resolve()
    monkeypatch.chdir(ROOT)
    mazecheck("samples/fail/rule-open-area.txt", "-o", picture)
    assert picture.read_text() == (ROOT / "docs/maze.svg").read_text()


@pytest.mark.processes
@pytest.mark.whole_plan
def test_the_entry_in_the_readme_is_real(mazecheck, monkeypatch):
    bug = ('x, _, y = (part.strip() for part in self._text(key).partition(","))',
           'parts = self._text(key).split(",")\n        x, y = parts[0].strip(), parts[1].strip()')
    monkeypatch.chdir(copy_sample(changes={"settings.py": bug}))
    report = mazecheck("--submission", "--only", "bad-config").out
    assert re.search(r"```text\n(error\[.*?)```", PAGES[0].read_text(), re.DOTALL)[1] in report


def anchors_in(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors_in(target), f"{name}#{anchor}"
