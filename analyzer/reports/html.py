"""One self-contained page: no scripts and no requests."""

from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence

from ..model.picture import Screen
from ..model.result import Block, Example, Finding, Result
from . import Report, phrases, sheet
from .markup import outcome, page, table, text
from .svg import figure


def render(report: Report) -> str:
    parts: list[str] = []
    if not report.is_single:
        parts += overview(report, [f"#input-{n + 1}" for n in range(len(report.results))])
    for number, result in enumerate(report.results, 1):
        parts += [f'<section id="input-{number}">', *_section(result, number), "</section>"]
    return page(parts)


def overview(report: Report, links: Sequence[str]) -> Iterator[str]:
    yield from (f"<p>{text(line)}</p>" for line in phrases.totals(report))
    header, rows = phrases.summary(report.results)
    yield table(header, (
        [f'<a href="{text(link)}">{text(path)}</a>', outcome(status), *map(text, rest)]
        for link, (path, status, *rest) in zip(links, rows)))


def _section(result: Result, number: int) -> Iterator[str]:
    yield f"<h2>{text(result.path)}</h2>"
    yield f"<p>{outcome(result.status, result.status.upper())} {text(phrases.verdict(result))}</p>"
    if result.sheet:
        yield from _sheet(result, number)
    lines = (result.facts, *result.notes, result.omitted)
    yield f"<p><small>{'<br>'.join(text(line) for line in lines if line)}</small></p>"
    if result.causes:
        yield from _causes(result)
    for block in result.sheet:
        yield from _block(block, result, number)
    if not result.sheet:
        if not phrases.is_blank(result):
            picture = figure(result.picture) if result.picture else ""
            yield f'<div class="beside">{picture}{_rules(result, result.rules)}</div>'
        yield from _findings(phrases.unexplained(result))


def _rules(result: Result, rules: Iterable[str]) -> str:
    return table(("rule", "result", "figure"), (
        (text(rule), outcome(result.rules[rule]), text(result.figures[rule])) for rule in rules))


def _sheet(result: Result, number: int) -> Iterator[str]:
    yield table(sheet.HEADER, (
        (f'<a href="#{text(block.name)}-{number}">{text(block.name)}</a>', outcome(block.answer),
         text(sheet.reasons(block, result)), text(block.by_hand)) for block in result.sheet))
    answer = "no" if phrases.zero_blocks(result) else "skip"
    yield f"<p>{outcome(answer, sheet.zero(result))} <small>({text(sheet.CAVEAT)})</small></p>"


def _block(block: Block, result: Result, number: int) -> Iterator[str]:
    stake = " <small>(a no here gives 0)</small>" * block.gives_zero
    yield (f'<h3 id="{text(block.name)}-{number}">{text(block.name)}: {outcome(block.answer)}'
           f"{stake}</h3>")
    if block.name == "bonus":
        yield f"<p>{text(sheet.reasons(block, result) or 'no board has a real dead end')}</p>"
        return
    yield _rules(result, block.rules)
    yield from _findings(each for each in phrases.unexplained(result) if each.rule in block.rules)
    if block.messages:
        yield "<p></p>" + table(("given", "the program said"), (
            (text(name), text(said) or outcome("look", "nothing"))
            for name, said in block.messages))
    if block.screens:
        yield f'<p></p><div class="beside">{"".join(map(_screen, block.screens))}</div>'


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
        if finding.example:
            yield from _example(finding.example)


def _example(example: Example) -> Iterator[str]:
    yield '<div class="beside">'
    if example.screen:
        yield _screen(example.screen)
    if example.picture:
        yield f"<div>{'in the file' * bool(example.screen)}{figure(example.picture)}</div>"
    for title, lines in ((f"config of run {example.name}", phrases.pasteable(example)),
                         ("the end of its output", example.log.splitlines())):
        if lines:
            yield "<div>%s<pre>%s</pre></div>" % (text(title), "\n".join(map(text, lines)))
    yield "</div>"
    if example.replay:
        yield f"<p>to replay it: {text(example.replay)}</p>"


def _screen(screen: Screen) -> str:
    """Colours are numbers and the PNG is our own, so nothing of a program's is markup."""
    if screen.png:
        shown = (f'<img alt="{text(screen.title)}" width="480" '
                 f'src="data:image/png;base64,{b64encode(screen.png).decode()}">')
    else:
        shown = '<pre class="screen">%s</pre>' % "\n".join("".join(
            f'<span style="color:#{ink:06x};background:#{paper:06x}">{text(run)}</span>'
            for run, ink, paper in row) for row in screen.rows)
    return f"<figure><figcaption>{text(screen.title)}</figcaption>{shown}</figure>"
