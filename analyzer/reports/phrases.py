"""What all formats say in the same words. Foreign text in it is not yet escaped."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ..model.result import IGNORED, NOTHING_HANDED_IN, OBSTACLE, Finding, Result
from ..model.words import counted, some
from . import Report

if TYPE_CHECKING:
    from ..model.graded import Example

_COMMONEST = 5
_INFERRED = "The mode was inferred from the loops. You can give it with --mode or --config."


def file_of(result: Result, finding: Finding | None = None) -> str:
    """Return the file to which a finding's line and column belong, with no leading ./"""
    path = result.path
    if finding and finding.file:
        path = os.path.join(path, finding.file)
    elif result.runs and result.runs.total:
        path = os.path.join(path, "a_maze_ing.py")
    return os.path.normpath(path)


def place(result: Result, finding: Finding) -> str:
    parts = (file_of(result, finding) if finding.file else result.path, finding.line,
             finding.column)
    return ":".join(str(part) for part in parts if part is not None)


def where(finding: Finding, path: str = "", with_function: bool = True) -> str:
    """Return the place as 'file:line, in function'. `path` is the maze file or the project."""
    if not (finding.file or finding.line):
        return ""
    if not (finding.file or path):
        return f"line {finding.line}"
    file = os.path.normpath(os.path.join(path, finding.file or ""))
    text = ":".join(str(part) for part in (file, finding.line, finding.column) if part)
    return f"{text}, in {finding.function}" if finding.function and with_function else text


def local_path(result: Result) -> str:
    """Return the path below which an editor finds the files of an input, or '' for a URL."""
    if not result.runs:
        return result.path
    from ..model.urls import is_url

    return "" if is_url(result.path) else result.path


def missing_work(result: Result) -> Finding | None:
    """Return the finding that nothing was handed in, or that all of the work came late."""
    for found in result.findings:
        # Old records have only the words, and no kind.
        if found.kind == NOTHING_HANDED_IN or found.message.lower().startswith(NOTHING_HANDED_IN):
            return found
    return None


def label(finding: Finding) -> str:
    return "unchecked" if finding.kind == OBSTACLE else finding.severity


def is_blank(result: Result) -> bool:
    """Return whether no rule was applied, so that the reason is all there is to show."""
    return result.status == "unchecked" and set(result.rules.values()) <= {"skip"}


def rules_with(result: Result, outcome: str) -> list[str]:
    return [rule for rule, got in result.rules.items() if got == outcome]


def broken_rules(result: Result) -> list[str]:
    """Return the rules that make a result fail: under --strict, those that only warn."""
    if result.status != "fail":
        return []
    return result.failed_rules or rules_with(result, "warn")


def faulty_rules(result: Result) -> list[str]:
    """Return the broken rules, or none if they fail only because there is no work to check."""
    return [] if missing_work(result) else broken_rules(result)


def is_mere_warning(finding: Finding, result: Result) -> bool:
    """Return whether a finding only warns, and does not make its input fail under --strict."""
    if finding.severity == "error":
        return False
    return bool(result.failed_rules) or finding.rule not in broken_rules(result)


def name_of(result: Result) -> str:
    """Return the login of a project's student, or else the name of its folder."""
    if result.book_row and result.book_row.login:
        return result.book_row.login
    return result.provenance and result.provenance.name or result.path


def input_of(result: Result) -> str:
    """Return the path, or the login where a roster gave one: a team shares its path."""
    return result.book_row and result.book_row.login or result.path


def status_word(result: Result) -> str:
    """Return the status in capitals. A check with --failed never says PASS."""
    if result.fixed is not None and result.passed:
        return "FIXED" if result.fixed else "CHECKED"
    return result.status.upper()


def with_commit(result: Result) -> str:
    """Return what was graded and how, in a line."""
    made = result.provenance
    if made is None:
        return result.facts
    commit = f"commit {made.commit[:7]}{' with changes' if made.difference else ''}"
    parts = (result.facts, made.commit and commit, made.time,
             f"mazecheck {made.version} {made.options}".strip())
    return "; ".join(filter(None, parts))


def in_quotes(text: str) -> str:
    return '"%s"' % text.replace("\\", "\\\\").replace('"', '\\"')


def verdict(result: Result, with_warnings: bool = True) -> str:
    if result.status == "unchecked":
        return result.findings[0].message
    if result.status == "fail":
        text = ", ".join(broken_rules(result))
        if result.causes:
            text += f" (root cause: {', '.join(cause.id for cause in result.causes)})"
        return text if result.failed_rules else f"{text} (warnings, with --strict)"
    text = _praise(result)
    if ignored := [rule for rule, figure in result.figures.items() if figure == IGNORED]:
        text += f"; ignoring {', '.join(ignored)}"
    if result.findings and with_warnings:
        text += f"; warnings: {', '.join(rules_with(result, 'warn'))}"
    elif result.findings:
        text += f"; {counted(len(rules_with(result, 'warn')), 'rule')} with a warning"
    if result.provenance and result.provenance.difference:
        text += "; but a clone does not hold this work"
    return text


def _praise(result: Result) -> str:
    if result.is_partial:
        return f"checked only {some(list(result.rules))}"
    if result.runs:
        text = f"no rule broken in {counted(result.runs.total, 'run')}"
        return f"{text}, with the bonus" if result.bonus and not result.findings else text
    # To name the mode promises its rules, so those must have run.
    if not result.is_whole_mode:
        return "valid"
    if result.mode == "perfect":
        return "a valid perfect maze"
    return "a valid Pac-Man maze that earns the bonus" if result.bonus else "a valid Pac-Man maze"


def all_notes(result: Result) -> list[str]:
    if result.provenance:
        return [with_commit(result), *result.notes]
    return [_INFERRED, *result.notes] if result.is_inferred else list(result.notes)


def remarks(result: Result) -> list[str]:
    """Return the notes on how a file was checked, which every format shows."""
    if result.runs:
        return []
    return ["mode inferred", *result.notes] if result.is_inferred else list(result.notes)


def with_remarks(result: Result) -> str:
    said = "; ".join(remarks(result))
    return f"{verdict(result)} ({said})" if said else verdict(result)


def one_line(message: str, hint: str) -> str:
    """Return what happened and what is wanted, for a format that has a line for each finding."""
    text = f"{message} Hint: {hint}" if hint else message
    return " | ".join(line.strip() for line in text.split("\n") if line.strip())


def pasteable(example: "Example") -> list[str]:
    """Return the lines of a run's config that matter, as they can be pasted."""
    lines = (example.config or "").replace("\t", " ").split("\n")
    return [line.rstrip() for line in lines if line.strip() and not line.lstrip().startswith("#")]


def errors_first(findings: Sequence[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: finding.severity != "error")


def _still_failing(result: Result) -> list[str]:
    rules = (finding.rule for finding in result.remaining if finding.severity == "error")
    return list(dict.fromkeys(rules))


def explained(result: Result) -> list[Finding]:
    """Return the findings that the root causes explain."""
    if not result.causes:
        return []
    still = _still_failing(result)
    return [finding for finding in result.findings
            if finding.severity == "error" and finding.rule not in still]


def unexplained(result: Result) -> list[Finding]:
    """Return the findings that are left when the root causes, if any, are corrected."""
    if not result.causes:
        return errors_first(result.findings)
    found = [each for each in result.remaining if each.kind != OBSTACLE]
    return errors_first([*found, *(each for each in result.findings if each.kind == OBSTACLE)])


def summary(results: Sequence[Result]) -> tuple[tuple[str, ...], list[tuple[str, ...]]]:
    """Return the header and the rows of a table. Each row starts with a path and a status."""
    if not any(result.runs for result in results):
        return ("input", "result", "size", "mode", "verdict"), list(map(_file_row, results))
    has_sheet = any(result.sheet for result in results)
    header = ["input", "result", "runs", "verdict"]
    if has_sheet:
        header.insert(3, "gives the grade 0")
    return tuple(header), [_project_row(result, has_sheet) for result in results]


def _project_row(result: Result, has_sheet: bool) -> tuple[str, ...]:
    cells = [input_of(result), result.status, str(result.runs.total if result.runs else 0)]
    if has_sheet:
        cells.append(", ".join(zero_blocks(result)) or "-")
    return (*cells, _with_warnings(result))


def _with_warnings(result: Result) -> str:
    warned = result.status != "pass" and rules_with(result, "warn")
    is_unsaid = warned and warned != broken_rules(result)
    return verdict(result) + (f"; warnings: {', '.join(warned or ())}" if is_unsaid else "")


def _file_row(result: Result) -> tuple[str, ...]:
    size = f"{result.stats.width}x{result.stats.height}" if result.stats else ""
    return (result.path, result.status, size,
            f"{result.mode} (inferred)" if result.is_inferred else result.mode or "",
            "; ".join([_with_warnings(result), *result.notes]))


def zero_blocks(result: Result) -> list[str]:
    return [block.name for block in result.sheet if block.gives_zero and block.answer == "no"]


def are_students(results: Sequence[Result]) -> bool:
    """Return whether each result is a row of a roster."""
    return bool(results) and all(result.book_row and result.book_row.login for result in results)


def totals(report: Report) -> Iterator[str]:
    results = report.results
    statuses = Counter(result.status for result in results)
    noun = "student" if are_students(results) else "input"
    line = (f"{counted(len(results), noun)}: {statuses['pass']} passed, "
            f"{statuses['fail']} failed, {statuses['unchecked']} unchecked")
    if report.passed_over is not None:
        line += f"; passed over {counted(report.passed_over, 'other file')}"
    yield line
    if report.without_maze:
        yield f"no maze in: {', '.join(report.without_maze)}"
    for title, names in (
        ("commonest failures", [rule for r in results for rule in faulty_rules(r)]),
        ("commonest root causes", [cause.id for r in results for cause in r.causes]),
    ):
        if ranked := Counter(names).most_common(_COMMONEST):
            yield f"{title}: " + ", ".join(f"{name} ({n})" for name, n in ranked)
    notes = Counter(note for result in results if result.runs for note in result.notes)
    for note, _ in notes.most_common(_COMMONEST):
        names = [input_of(result) for result in results if note in result.notes]
        who = "every project" if len(names) == len(results) > 1 else some(names)
        yield f"Note on {who}: {note}"
    if len(notes) > _COMMONEST:
        yield "There are more notes. Add --verbose to see the report of each project."
    yield from {result.omitted for result in results if result.omitted}
