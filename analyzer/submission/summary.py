"""Many runs as one result: a finding for each defect, with its rate."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ..check import Window, check_content
from ..options import MAZE_RULES, PROGRAM_RULES, Options
from ..result import Cause, Example, Finding, Result, Runs, status_of
from ..rules import IGNORED
from ..rules import RULES as MAZE_TABLE
from ..words import counted
from .runner import Run, options_for
from .transcript import tail
from .verdicts import Verdict

RULES = MAZE_RULES + PROGRAM_RULES
_NAMES_LISTED = 6


def example_of(run: Run, options: Options, window: Window | None, rule: str) -> Example:
    """A maze is drawn for its own rules; the program's words help with the others."""
    picture = None
    if rule in MAZE_RULES and window and run.trace.content:
        content, trial = run.trace.content, run.trial
        picture = check_content(content, options_for(trial, options), "", window).picture
    log = tail(run.trace.log) if rule in ("output", "crash", "bad-config") else ""
    return Example(run.trial.name, run.config, log, picture)


def has_failed(verdict: Verdict, options: Options) -> bool:
    return any(finding.rule not in options.ignore
               and (finding.severity == "error" or options.strict)
               for finding in verdict.findings)


def sum_up(
    path: str, verdicts: Sequence[Verdict], options: Options, window: Window | None
) -> Result:
    applied = Counter(rule for verdict in verdicts for rule in verdict.applied)
    rules, figures, by_rule = {}, {}, {}
    for rule in RULES:
        errors, warnings = (
            sum(any((f.rule, f.severity) == (rule, severity) for f in verdict.findings)
                for verdict in verdicts) for severity in ("error", "warning")
        )
        if rule in options.ignore or not applied[rule]:
            rules[rule] = "skip"
            figures[rule] = IGNORED if rule in options.ignore else "applied to no run"
            continue
        rules[rule] = "fail" if errors else "warn" if warnings else "pass"
        figures[rule] = counted(applied[rule], "run")
        if errors or warnings:
            figures[rule] = f"{errors or warnings} of {figures[rule]}"
        by_rule[rule] = errors, applied[rule]
    mazes = [v.run.result for v in verdicts if v.run.result and v.run.has_maze]
    boards = [maze for maze in mazes if maze.mode == "pacman"]
    causes, status = _causes(mazes), status_of(rules, options.strict)
    runs = Runs(len(verdicts), len(mazes),
                sum(has_failed(verdict, options) for verdict in verdicts), by_rule)
    return Result(
        path=path, status=status, mode=None if options.mode == "auto" else options.mode,
        bonus=status == "pass" and rules["dead-ends"] == rules["loops"] == "pass"
        and not any(board.stats and board.stats.real_dead_ends for board in boards),
        rules=rules, figures=figures, runs=runs, causes=causes,
        findings=_defects(verdicts, options, window),
        remaining=_defects([*map(_undone, verdicts)], options, window) if causes else (),
    )


def _causes(mazes: Sequence[Result]) -> tuple[Cause, ...]:
    named: dict[str, list[Cause]] = {}
    for maze in mazes:
        for cause in maze.causes:
            named.setdefault(cause.id, []).append(cause)
    summed = []
    for causes in sorted(named.values(), key=len, reverse=True):
        cause = Counter(causes).most_common(1)[0][0]
        rate = f"{len(causes)} of {counted(len(mazes), 'maze')}"
        summed.append(replace(cause, message=f"{cause.message} ({rate})"))
    return tuple(summed)


def _undone(verdict: Verdict) -> Verdict:
    """With its root causes undone, the rules that they had blocked apply too."""
    result, applied = verdict.run.result, verdict.applied
    if result and result.causes:
        applied = applied | {
            rule.id for rule in MAZE_TABLE if rule.needs and rule.mode in (None, result.mode)
        }
    return verdict._replace(applied=applied, findings=verdict.remaining)


def _defects(
    verdicts: Sequence[Verdict], options: Options, window: Window | None
) -> tuple[Finding, ...]:
    # Findings with the same hint, numbers aside, are the same defect.
    defects: dict[tuple[int, str, str], dict[str, tuple[Run, Finding]]] = {}
    for run, _, findings, _ in verdicts:
        for finding in findings:
            if finding.rule not in options.ignore:
                key = (RULES.index(finding.rule), finding.severity,
                       re.sub(r"\d+", "", finding.hint))
                defects.setdefault(key, {}).setdefault(run.trial.name, (run, finding))
    applied = Counter(rule for verdict in verdicts for rule in verdict.applied)
    return tuple(_defect([*seen.values()], applied[RULES[key[0]]], options, window)
                 for key, seen in sorted(defects.items()))


def _defect(
    seen: list[tuple[Run, Finding]], applied: int, options: Options, window: Window | None
) -> Finding:
    # The smallest ordinary case is the easiest to believe and to debug.
    run, finding = min(seen, key=lambda pair: (
        not pair[0].trial.name.isdecimal(), pair[0].trial.width * pair[0].trial.height))
    trial = run.trial
    rate = f"{len(seen)} of {counted(applied, 'run')}"
    if trial.kind == "invalid":
        names = [other.trial.name for other, _ in seen]
        where = ", ".join(names[:_NAMES_LISTED])
        where += f" and {len(names) - _NAMES_LISTED} more" * (len(names) > _NAMES_LISTED)
    else:
        where = f"run {trial.name} is {trial.width}x{trial.height}"
    is_shown = finding.severity == "error" or options.strict
    return replace(
        finding, message=f"{rate} ({where}): {finding.message}", count=len(seen),
        line=None, column=None,
        example=example_of(run, options, window, finding.rule) if is_shown else None,
    )
