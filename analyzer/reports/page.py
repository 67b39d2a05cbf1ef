"""The pages about projects: one to hold a defence with, and the index of a cohort."""

import base64
import hashlib
import os
import re
from collections.abc import Sequence
from functools import cache
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from ..model.graded import Earlier
from ..model.result import Result
from ..model.version import VERSION
from ..model.words import visible
from . import cohort, phrases, sheet
from .entries import LEVELS, entries_of
from .markup import MAZE_STYLE

_TEMPLATES = os.path.join(os.path.dirname(__file__), "templates")
_CREDENTIAL = re.compile(r"(?<=://)(?!git@)[^\s<>/]*@")  # which a stored page of 1.x may hold


def _as_text(value: Any) -> Any:
    """Every value that a template prints. A CI log must not take it for a command either."""
    if isinstance(value, Markup) or not isinstance(value, str):
        return value
    text = str(escape(value if value.isprintable()
                      else "\n".join(map(visible, value.split("\n")))))
    return Markup(text.replace("::", ":&#58;").replace("##", "#&#35;"))


def _source(name: str) -> str:
    with open(os.path.join(_TEMPLATES, name), encoding="utf-8") as file:
        return file.read()


def _figure(picture: Any) -> Markup:
    from .svg import figure

    return Markup(figure(picture))


@cache
def _environment() -> Environment:
    environment = Environment(loader=FileSystemLoader(_TEMPLATES), autoescape=True,
                              undefined=StrictUndefined, finalize=_as_text, trim_blocks=True)
    script = _source("page.js")
    environment.globals.update(
        phrases=phrases, sheet=sheet, entries_of=entries_of, levels=LEVELS, changes=changes,
        faults=faults, link=link, version=VERSION, script=Markup(script),
        figure=_figure,
        style=Markup(_source("page.css") + MAZE_STYLE), base64=base64.b64encode,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode())
    return environment


def _render(template: str, **values: Any) -> str:
    page = _environment().get_template(template).render(values)
    return page.encode("ascii", "xmlcharrefreplace").decode() + "\n"


def project_page(result: Result) -> str:
    return _render("project.html", result=result, title=phrases.name_of(result))


def with_standing(graded: str, result: Result) -> str:
    """Return the page that was stored with a check, headed by what the grade book says of it."""
    box = _render("standing.html", result=result)
    graded = graded or _render("base.html", title=phrases.name_of(result))
    # The pages of the first release had no <main>.
    head, start, rest = graded.partition("<main>" if "<main>" in graded else "<body>")
    return head + start + box + _CREDENTIAL.sub("", rest)


def index_page(
    results: Sequence[Result], has_pages: bool = False, remarks: Sequence[str] = ()
) -> str:
    """Without pages to link to, each project follows on this one."""
    rows = cohort.rows_of(results)
    links = [link(row.page) if has_pages else f"#project-{number}"
             for number, row in enumerate(rows, 1)]
    return _render("index.html", title="cohort", rows=list(zip(rows, links)),
                   blocks=cohort.blocks_of(results), cells=cache(_cells), remarks=remarks,
                   commonest=cohort.commonest(rows), inline=() if has_pages else results)


def link(file: str) -> str:
    return quote(os.fsencode(file))


def _cells(*answers: str) -> Markup:
    """A row of the grid. Few patterns occur, and a large cohort repeats them."""
    return Markup("").join(Markup('<td class="{0}">{0}</td>').format(answer) for answer in answers)


def changes(result: Result, other: Earlier) -> list[tuple[str, str, str]]:
    """Return the rules that had another outcome in another check."""
    return [(rule, other.rules[rule], now) for rule, now in result.rules.items()
            if other.rules.get(rule, now) != now and result.figures]


def faults(result: Result) -> list[str]:
    """Return a line for each entry that is no warning."""
    return [f"- {', '.join(entry.names)}: "
            + (entry.cause.message if entry.cause else entry.findings[0].message)
            for entry in entries_of(result) if entry.level != "warning"]
