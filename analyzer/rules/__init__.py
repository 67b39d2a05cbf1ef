"""The rules for one maze, in the order in which they run and are reported."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from ..reading.errors import place_of
from ..result import Finding
from . import file, modes, pattern, route, walls
from .case import Case, Outcome, Problem, skip


class Rule(NamedTuple):
    id: str
    check: Callable[[Case], Outcome]
    needs: tuple[str, ...] = ()  # it is skipped when one of these fails
    mode: str | None = None


_PASSAGES = ("coherence",)
RULES = (
    Rule("format", file.file_format),
    Rule("config", file.config),
    Rule("borders", walls.borders),
    Rule("coherence", walls.coherence),
    Rule("pattern", pattern.pattern),
    Rule("endpoints", route.endpoints),
    Rule("connectivity", walls.connectivity, _PASSAGES),
    Rule("open-area", walls.open_area, _PASSAGES),
    Rule("path", route.path, ("coherence", "endpoints")),
    Rule("shortest-path", route.shortest_path, ("coherence", "endpoints")),
    Rule("perfect", modes.perfect, _PASSAGES, "perfect"),
    Rule("loops", modes.loops, _PASSAGES, "pacman"),
    Rule("dead-ends", modes.dead_ends, _PASSAGES, "pacman"),
    Rule("corners-centre", modes.corners_centre, _PASSAGES, "pacman"),
)
IGNORED = "ignored"
_OTHER_MODE = {
    "perfect": skip("for perfect mazes only"),
    "pacman": skip("for Pac-Man boards only"),
}


class Judgement(NamedTuple):
    rules: dict[str, str]
    figures: dict[str, str]
    findings: list[Finding]


def judge(case: Case) -> Judgement:
    rules, figures, findings = judgement = Judgement({}, {}, [])
    for rule in RULES:
        figures[rule.id], problems, skipped = _apply(rule, case, rules)
        rules[rule.id] = "skip" if skipped else "pass"
        if problems:
            has_error = any(problem.severity == "error" for problem in problems)
            rules[rule.id] = "fail" if has_error else "warn"
            findings += [_finding(rule.id, problem, case) for problem in problems]
    failed = [rule for rule in ("loops", "dead-ends") if rules[rule] == "fail"]
    if failed and (problem := modes.maybe_perfect(case)):
        findings.append(_finding(failed[0], problem, case))
    return judgement


def _apply(rule: Rule, case: Case, results: Mapping[str, str]) -> Outcome:
    if rule.mode and rule.mode != case.mode:
        return _OTHER_MODE[rule.mode]
    if rule.id in case.options.ignore:
        return skip(IGNORED)
    for need in rule.needs:
        if results[need] == "fail":
            return skip(f"{need} failed")
    return rule.check(case)


def _finding(rule: str, problem: Problem, case: Case) -> Finding:
    maze, offset = case.maze, problem.offset
    if offset is None:
        offset = maze.offset_of(problem.cells[0] if problem.cells else 0)
    line, column = place_of(maze.text, offset)
    return Finding(
        rule=rule, severity=problem.severity, message=problem.message,
        hint=problem.hint, line=line, column=column, count=problem.faults,
        cells=tuple(map(maze.grid.cell, problem.cells)),
        cell_count=problem.cell_count or len(problem.cells),
    )
