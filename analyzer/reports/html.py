"""One self-contained page: no scripts and no requests."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape

from ..result import Example, Finding, Result
from ..words import printable
from . import Report, phrases
from .style import OUTCOME_COLOURS
from .svg import figure

_HEAD = """<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; style-src 'unsafe-inline'">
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
.legend { display: flex; flex-wrap: wrap; gap: 0 1.2em; list-style: none; padding: 0;
 max-width: 40em }
.legend svg { vertical-align: middle }
.red { color: var(--red) } .green { color: var(--green) } .grey { color: var(--grey) }
.orange { color: var(--orange) } .yellow { color: var(--yellow) }
rect, .sign { fill: currentColor } .tint { opacity: .2 }
text { dominant-baseline: central; text-anchor: middle }
.sign { font: bold 12px sans-serif }
.x, .y { font-size: 8px; fill: var(--grey) } .y { text-anchor: end }
path { fill: none; stroke: var(--red); stroke-width: 3.5 }
.wall-line { stroke: var(--ink); stroke-width: 1.5; stroke-linecap: square }
.path-line { stroke: var(--cyan); stroke-width: 2; stroke-linecap: round; opacity: .8 }
.one-sided-line { stroke-dasharray: 8 4 } .gap-line { stroke-dasharray: 2 2.5 }
</style></head><body>
<h1>mazecheck report</h1>"""


def render(report: Report) -> str:
    parts = [_HEAD]
    if not report.is_single:
        parts += [f"<p>{_text(line)}</p>" for line in phrases.totals(report)]
        parts.append(_table(phrases.SUMMARY_COLUMNS, _summary_rows(report.results)))
    for number, result in enumerate(report.results, 1):
        parts += [f'<section id="input-{number}">', *_section(result), "</section>"]
    page = "\n".join([*parts, "</body></html>", ""])
    return page.encode("ascii", "xmlcharrefreplace").decode()


def _text(text: str) -> str:
    return escape(printable(text))


def _outcome(outcome: str, label: str = "") -> str:
    return f'<b class="{OUTCOME_COLOURS[outcome]}">{label or outcome}</b>'


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = ["".join(f"<th>{cell}</th>" for cell in header)]
    lines += ["".join(f"<td>{cell}</td>" for cell in row) for row in rows]
    return "<table>" + "\n".join(f"<tr>{line}</tr>" for line in lines) + "</table>"


def _summary_rows(results: Sequence[Result]) -> Iterator[list[str]]:
    for number, result in enumerate(results, 1):
        name, status, *rest = map(_text, phrases.summary_row(result))
        yield [f'<a href="#input-{number}">{name}</a>', _outcome(status), *rest]


def _section(result: Result) -> Iterator[str]:
    yield f"<h2>{_text(result.path)}</h2>"
    label = _outcome(result.status, result.status.upper())
    lines = (phrases.verdict(result), result.facts, *result.notes)
    yield f"<p>{label} {'<br>'.join(_text(line) for line in lines if line)}</p>"
    if result.causes:
        yield from _causes(result)
    if result.status != "unchecked":
        rows = [(rule, _outcome(outcome), _text(result.figures[rule]))
                for rule, outcome in result.rules.items()]
        picture = figure(result.picture) if result.picture else ""
        table = _table(("rule", "result", "figure"), rows)
        yield f'<div class="beside">{picture}{table}</div>'
    for finding in phrases.unexplained(result):
        yield from _finding(finding)


def _causes(result: Result) -> Iterator[str]:
    yield '<div class="cause">'
    for cause in result.causes:
        yield (f"<p>{_outcome('fail', f'root cause [{cause.id}]')} {_text(cause.message)}"
               f"<br>fix: {_text(cause.fix)}</p>")
    folded = phrases.explained(result)
    rules = ", ".join(dict.fromkeys(finding.rule for finding in folded))
    if folded:
        yield f"<details><summary>explains {rules}</summary>"
        for finding in folded:
            yield from _finding(finding)
        yield "</details>"
    yield f"<p>{phrases.once_undone(result)}</p></div>"


def _finding(finding: Finding) -> Iterator[str]:
    where = f" (line {finding.line}, column {finding.column})" if finding.line else ""
    cells = f"<br>cells: {phrases.cell_list(finding)}" if finding.cells else ""
    yield (f"<p>{_outcome(finding.severity, f'{finding.severity} [{finding.rule}]')} "
           f"{_text(finding.message)}{where}{cells}<br>hint: {_text(finding.hint)}</p>")
    if finding.example:
        yield from _example(finding.example)


def _example(example: Example) -> Iterator[str]:
    yield '<div class="beside">'
    if example.picture:
        yield figure(example.picture)
    for title, text in example.texts():
        lines = "\n".join(map(_text, text.splitlines()))
        yield f"<div>{_text(title)}<pre>{lines}</pre></div>"
    yield "</div>"
