"""One entry of a report on a page: its headline, its fields, and how to confirm it."""

import base64
from collections.abc import Iterable
from textwrap import dedent

from ...model.picture import Screen
from ...model.result import Finding, Result
from .. import svg
from ..entries import Entry, fields_of
from .markup import Content, Html, badge, pairs, tag, to_copy
from .size_map import size_map

_MOST_UNFOLDED = 6  # lines of a field


def entry_card(entry: Entry, anchor: str | None = None, is_set_aside: bool = False) -> Html:
    """Return all that is known of one fault. A decision of the staff may set it aside."""
    found = entry.shown
    level = "skip" if is_set_aside else entry.level
    heading = tag("h3", badge(level, "found" if is_set_aside else entry.level_name),
                  f" {found.headline} ", tag("code", ", ".join(entry.names)))
    evidence: Content = [part for part in (_pictures(found), _confirmation(found), _run(found))
                         if part]
    if evidence and (is_set_aside or level == "warning"):
        evidence = tag("details", tag("summary", "More evidence"), evidence)
    return tag(f"div.entry.{level}", heading, _fields(entry), evidence, id=anchor)


def _fields(entry: Entry) -> Html:
    """Return the fields. One without a label goes on from the field above."""
    rows: dict[str, list[Content]] = {}
    label = ""
    for field in fields_of(entry, is_whole=True):
        label = field.label or label
        if not field.is_verbatim:
            content = _folded(field.text)
        elif label == "where":
            content = _excerpt(entry.shown)  # a page has room for the lines around it
        else:
            content = to_copy(field.text)
        rows.setdefault(label, []).append(content)
    return pairs("dl", rows.items())


def _folded(text: str) -> Html:
    lines = text.split("\n")
    if len(lines) <= _MOST_UNFOLDED + 1:
        return tag("div.lines", text)
    first, rest = lines[:_MOST_UNFOLDED], lines[_MOST_UNFOLDED:]
    return tag("div.lines", "\n".join(first),
               tag("details", tag("summary", f"{len(rest)} more lines"), "\n".join(rest)))


def _excerpt(found: Finding) -> Html:
    """Return the student's lines around the place of a fault."""
    code = dedent("\n".join(text.expandtabs(4) for _, text in found.excerpt))
    return tag("pre.code", [
        tag("span.here" if number == found.line else "span", tag("i", str(number)), text)
        for (number, _), text in zip(found.excerpt, code.split("\n"))])


def _pictures(found: Finding) -> Content:
    pictures = []
    example = found.example
    if example and example.screen:
        pictures.append(screen_figure(example.screen))
    if example and example.picture:
        title = tag("p.quiet", "The maze in the output file") if example.screen else None
        pictures.append(tag("div", title, Html(svg.figure(example.picture))))
    if len(found.sizes) > 1:
        pictures.append(size_map(found.sizes))
    return tag("div.beside", pictures) if pictures else None


def _confirmation(found: Finding) -> Content:
    """Return how a peer sees the fault without trusting mazecheck."""
    steps = found.example.steps if found.example else ""
    if not (found.command or steps):
        return None
    parts = [tag("p", tag("b", "Confirm it by hand."),
                 " Paste this into a terminal in the project's folder." if found.command else "")]
    if found.command:
        parts.append(to_copy(found.command, "pre.command"))
    if steps:
        parts.append(tag("p.lines", steps))
    return tag("div.confirm", parts)


def _run(found: Finding) -> Content:
    """Return the whole config and output of the run that shows a fault, folded."""
    example = found.example
    if example is None:
        return None
    texts = {"The whole config": example.config, "The last lines that were printed": example.log}
    return [tag("details", tag("summary", title), tag("pre", text))
            for title, text in texts.items() if text]


def screen_figure(screen: Screen) -> Html:
    """Return what a program showed in its terminal or its window."""
    if screen.png:
        source = f"data:image/png;base64,{base64.b64encode(screen.png).decode()}"
        shown = tag("img", alt=screen.title, src=source)
    else:
        shown = tag("pre", [
            ([tag("span", text, style=f"color:#{ink:06x};background:#{paper:06x}")
              for text, ink, paper in row], "\n") for row in screen.rows])
    return tag("figure.screen", tag("figcaption", screen.title), shown)


def rule_list(result: Result, rules: Iterable[str]) -> Html:
    """Return each rule with its outcome, what it checks and what was measured."""
    rulings = {each.rule: each for each in result.book_row.rulings} if result.book_row else {}
    rows = []
    for rule in rules:
        measured = result.figures.get(rule, "")
        if rule in rulings:
            measured = f"The staff decided this. mazecheck found: {rulings[rule].found}."
        rows.append(((badge(result.rules[rule]), f" {rule}"),
                     (result.meanings.get(rule, ""), " ", tag("span.quiet", measured))))
    return pairs("dl.rules", rows)
