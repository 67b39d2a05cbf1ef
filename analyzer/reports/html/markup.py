"""Building HTML in which foreign text stays text, and the frame that every page has."""

import base64
import hashlib
import os
from collections.abc import Iterable
from functools import cache
from html import escape
from typing import Union

from ...model.version import VERSION
from ...model.words import visible


class Html(str):
    """Markup, which is never escaped again. Every other string is text."""


Content = Union[str, None, Iterable["Content"]]  # None stands for nothing

_WITHOUT_END = ("img", "input")
_ON_ITS_OWN_LINE = ("article", "section", "div", "p", "li", "tr", "dd", "h1", "h2", "h3")


def tag(name: str, /, *content: Content, **attributes: str | int | bool | None) -> Html:
    """Return an element. "p.a.b" is a <p> of the classes a and b, and data_x gives data-x.

    An attribute that is None or False is left out.
    """
    name, *classes = name.split(".")
    if classes:
        attributes = {"class": " ".join(classes), **attributes}
    start = name
    for key, value in attributes.items():
        if value is True:
            start += f" {key.replace('_', '-')}"
        elif value is not None and value is not False:
            start += f' {key.replace("_", "-")}="{_escaped(str(value))}"'
    if name in _WITHOUT_END:
        return Html(f"<{start}>")
    line_end = "\n" if name in _ON_ITS_OWN_LINE else ""
    return Html(f"<{start}>{_joined(content)}</{name}>{line_end}")


def _joined(content: Content) -> str:
    if isinstance(content, Html):
        return content
    if isinstance(content, str):
        return _escaped(content)
    return "".join(map(_joined, content or ()))


def _escaped(text: str) -> str:
    """Return text that neither a browser nor the log of a CI runner takes for a command."""
    if not text.isprintable():
        text = "".join(char if char in "\n\t" else visible(char) for char in text)
    return escape(text).replace("::", ":&#58;").replace("##", "#&#35;")


def badge(outcome: str, words: str = "") -> Html:
    """Return a word in the colour of an outcome, a status or a block's answer."""
    return tag(f"span.badge.{outcome}", words or outcome)


def to_copy(text: Content, name: str = "pre") -> Html:
    """Return text that is shown as it stands, with a button that copies it."""
    return tag("div.to-copy", tag(name, text), tag("button.copy", "Copy", hidden=True))


def pairs(name: str, items: Iterable[tuple[Content, Content]]) -> Html:
    """Return a description list. `name` is "dl" with any classes."""
    return tag(name, [(tag("dt", title), tag("dd", text)) for title, text in items])


def document(title: str, *content: Content, has_script: bool = False, footer: str = "") -> str:
    """Return a whole page. It holds its style sheet and its script, and makes no request."""
    policy, script = "default-src 'none'; style-src 'unsafe-inline'; img-src data:", ""
    if has_script:
        code = _source("peer.js") + _source("index.js")
        digest = base64.b64encode(hashlib.sha256(code.encode()).digest()).decode()
        policy, script = f"{policy}; script-src 'sha256-{digest}'", f"<script>{code}</script>"
    page = f"""<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
{tag("title", f"mazecheck report: {title}")}
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<link rel="icon" href="data:,">
<style>
{_source("page.css")}</style></head><body>
{tag("main", content)}
{tag("footer", f"This page was made by mazecheck {VERSION}. {footer}".strip())}
{script}</body></html>
"""
    return page.encode("ascii", "xmlcharrefreplace").decode()


@cache
def _source(name: str) -> str:
    with open(os.path.join(os.path.dirname(__file__), name), encoding="utf-8") as file:
        return file.read()
