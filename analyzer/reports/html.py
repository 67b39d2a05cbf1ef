"""One self-contained page about maze files, with no scripts and no requests."""

from collections.abc import Iterable, Iterator, Sequence

from ..model.result import Finding, Result
from . import Report, phrases
from .markup import outcome, page, table, text
from .svg import figure


def render(report: Report) -> str:
    if any(result.runs for result in report.results):
        from .page import index_page, project_page  # only grading needs Jinja2

        return project_page(report.results[0]) if report.is_single else index_page(report.results)
    parts: list[str] = []
    if not report.is_single:
        parts += overview(report, [f"#input-{n + 1}" for n in range(len(report.results))])
    for number, result in enumerate(report.results, 1):
        parts += [f'<section id="input-{number}">', *_section(result), "</section>"]
    return page(parts)


def overview(report: Report, links: Sequence[str]) -> Iterator[str]:
    yield from (f"<p>{text(line)}</p>" for line in phrases.totals(report))
    header, rows = phrases.summary(report.results)
    yield table(header, (
        [f'<a href="{text(link)}">{text(path)}</a>', outcome(status), *map(text, rest)]
        for link, (path, status, *rest) in zip(links, rows)))


def _section(result: Result) -> Iterator[str]:
    yield f"<h2>{text(result.path)}</h2>"
    yield f"<p>{outcome(result.status, result.status.upper())} {text(phrases.verdict(result))}</p>"
    lines = (result.facts, *result.notes)
    yield f"<p><small>{'<br>'.join(text(line) for line in lines if line)}</small></p>"
    if result.causes:
        yield from _causes(result)
    if not phrases.is_blank(result):
        picture = figure(result.picture) if result.picture else ""
        yield f'<div class="beside">{picture}{_rules(result, result.rules)}</div>'
    yield from _findings(phrases.unexplained(result))


def _rules(result: Result, rules: Iterable[str]) -> str:
    return table(("rule", "result", "figure"), (
        (text(rule), outcome(result.rules[rule]), text(result.figures[rule])) for rule in rules))


def _causes(result: Result) -> Iterator[str]:
    yield '<div class="cause">'
    for cause in result.causes:
        yield (f"<p>{outcome('fail', f'root cause [{cause.id}]')} {text(cause.message)}"
               f"<br>fix: {text(cause.fix)}</p>")
    if folded := phrases.explained(result):
        rules = ", ".join(dict.fromkeys(finding.rule for finding in folded))
        yield f"<details><summary>explains {text(rules)}</summary>"
        yield from _findings(folded)
        yield "</details>"
    yield f"<p>{text(phrases.once_undone(result))}</p></div>"


def _findings(findings: Iterable[Finding]) -> Iterator[str]:
    for finding in findings:
        label, where = phrases.label(finding), phrases.where(finding)
        cells = f"<br>cells: {phrases.cell_list(finding)}" if finding.cells else ""
        yield (f"<p>{outcome(label, f'{label} [{finding.rule}]')} {text(finding.message)}"
               f"{f' ({text(where)})' if where else ''}{cells}<br>hint: {text(finding.hint)}</p>")
