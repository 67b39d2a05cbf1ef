"""What every page is made of: its head, its style, and text that stays text."""

from collections.abc import Iterable, Sequence
from html import escape

from ..model.version import VERSION
from ..model.words import printable
from .style import OUTCOME_COLOURS

# For the drawings of svg.py.
MAZE_STYLE = """
.legend { display: flex; flex-wrap: wrap; gap: 0 1.2em; list-style: none; padding: 0;
 max-width: 40em }
.legend svg { vertical-align: middle }
.red { color: var(--red) } .green { color: var(--green) }
.wall { stroke: var(--ink) }
"""
_HEAD = """<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<title>mazecheck report</title>
<style>
:root { color-scheme: light dark; --paper: #fff; --ink: #1f2328; --line: #d8dee4;
 --red: #cf222e; --green: #1a7f37; --orange: #d2600a; --yellow: #9c8400;
 --grey: #6e7781; --cyan: #0b8fb3 }


@media (prefers-color-scheme: dark) { :root { --paper: #0d1117; --ink: #e6edf3;
 --line: #30363d; --red: #ff6b66; --green: #3fb950; --orange: #ff9433;
 --yellow: #ecd94b; --grey: #8b949e; --cyan: #39c5e8 } }
body { background: var(--paper); color: var(--ink); margin: 2em auto; padding: 0 1em;
 max-width: 72em; font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
section { border-top: 1px solid var(--line); margin-top: 2em }
table { border-collapse: collapse }
th, td { text-align: left; padding: 1px 1.2em 1px 0; vertical-align: top;
 border-bottom: 1px solid var(--line); overflow-wrap: break-word }
a { color: inherit }
pre { border: 1px solid var(--line); padding: .5em; overflow-x: auto }
.beside { display: flex; flex-wrap: wrap; gap: 1em 2em; align-items: flex-start }
.cause { border-left: 4px solid var(--red); padding-left: 1em }
figure { margin: 0 } figure > svg { max-width: 100% }
""" + MAZE_STYLE + """.wide { overflow-x: auto } small { color: var(--grey) }
th, td:first-child, td > b { overflow-wrap: normal } td:first-child { min-width: 6em }
.beside > * { min-width: 0; max-width: 100% }


@media (max-width: 40em) { body { margin-top: .5em; font-size: 14px }
 th, td { padding-right: .6em } }
</style></head><body>
<h1>mazecheck report</h1>"""


def page(parts: Iterable[str]) -> str:
    lines = [_HEAD, *parts, f"<p><small>mazecheck {VERSION}</small></p></body></html>", ""]
    return "\n".join(lines).encode("ascii", "xmlcharrefreplace").decode()


def text(foreign: str) -> str:
    return escape(printable(foreign))


def outcome(result: str, label: str = "") -> str:
    return f'<b class="{OUTCOME_COLOURS[result]}">{text(label or result)}</b>'


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Of cells that are markup already."""
    lines = ["".join(f"<th>{cell}</th>" for cell in header)]
    lines += ["".join(f"<td>{cell}</td>" for cell in row) for row in rows]
    body = "\n".join(f"<tr>{line}</tr>" for line in lines)
    return f'<div class="wide"><table>{body}</table></div>'
