"""The pages about projects: one to hold a defence with, and the index of a cohort."""

import base64
import hashlib
import os
from collections.abc import Sequence
from functools import cache
from typing import Any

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
        summary=summary, version=VERSION, script=Markup(script), figure=_figure,
        style=Markup(_source("page.css") + MAZE_STYLE), base64=base64.b64encode,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode())
    return environment


def _render(template: str, **values: Any) -> str:
    page = _environment().get_template(template).render(values)
    return page.encode("ascii", "xmlcharrefreplace").decode() + "\n"


def project_page(result: Result) -> str:
    return _render("project.html", result=result, title=phrases.name_of(result))


def index_page(results: Sequence[Result], links: Sequence[str] | None = None) -> str:
    """Without links to their pages, each project follows on this one."""
    rows = cohort.rows_of(results)
    anchors = links or [f"#project-{number}" for number in range(1, len(rows) + 1)]
    blocks = cohort.blocks_of(results)
    return _render("index.html", title="cohort", rows=list(zip(rows, anchors)), blocks=blocks,
                   cells=cache(_cells), commonest=cohort.commonest(rows),
                   inline=results if links is None else ())


def _cells(*answers: str) -> Markup:
    """A row of the grid. Few patterns occur, and a large cohort repeats them."""
    return Markup("").join(Markup('<td class="{0}">{0}</td>').format(answer) for answer in answers)


def changes(result: Result, earlier: Earlier) -> list[tuple[str, str, str]]:
    """The rules whose outcome is no longer that of an earlier grade."""
    return [(rule, was, now) for rule, now in result.rules.items()
            if (was := earlier.rules.get(rule, "not checked")) != now]


def summary(result: Result) -> str:
    """Plain text, to paste into the evaluation form."""
    lines = [f"{phrases.name_of(result)}: {phrases.with_commit(result)}"]
    for block in result.sheet:
        reasons = sheet.reasons(block, result)
        lines.append(f"{block.name}: {block.answer}" + (f" ({reasons})" if reasons else ""))
    if result.sheet:
        lines.append(f"{sheet.zero(result)} ({sheet.CAVEAT})")
    for entry in entries_of(result):
        if entry.level != "warning":
            message = entry.cause.message if entry.cause else entry.findings[0].message
            lines.append(f"- {', '.join(entry.names)}: {message}")
    return "\n".join(lines)
