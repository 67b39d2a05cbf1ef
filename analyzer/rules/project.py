"""From the evidence about a project to its result."""

from collections.abc import Sequence
from dataclasses import replace

from ..evidence.folder import Folder
from ..evidence.project import Evidence, has, need
from ..model.graded import RunCounts
from ..model.result import OBSTACLE, Finding, Result
from ..model.rule import Outcome, Rule
from ..model.words import joined
from . import engine, family_of
from .engine import Outcomes
from .sheet import BLOCKS, fill_sheet

_AROUND, _WIDEST = 2, 200  # lines around a place, and their length
_NOT_CHECKED = "not checked: README, files, lint, package, picture, menu; --evaluate does"


def judge(
    path: str, evidence: Evidence, rules: Sequence[Rule[Evidence]], is_evaluation: bool
) -> Result:
    """`rules` are those that are reported, the exempt ones too."""
    options, outcomes = evidence.options, dict[str, Outcome]()
    for rule in rules:
        outcomes[rule.id] = engine.apply_guarded(rule, evidence, options, outcomes)
    status, results, findings = engine.sum_up(outcomes, options)
    # What stops the runs is said of `output`, the first rule about the program itself.
    findings = tuple(replace(found, rule="output") if found.kind == OBSTACLE
                     and "output" in results and family_of(found.rule) == "maze" else found
                     for found in findings)
    result = Result(
        path=path, status=status, mode=None if options.mode == "auto" else options.mode,
        rules=results, findings=findings, runs=RunCounts(0, 0, 0, {}), facts="evaluated",
        is_partial=bool(options.only), notes=engine.version_notes(rules, results),
        figures={rule: outcome.figure for rule, outcome in outcomes.items()},
        zero_rules=tuple(rule.id for rule in rules if BLOCKS[rule.block][0]),
        meanings={rule.id: rule.meaning for rule in rules},
        is_bug=any(each.obstacle and each.obstacle.is_bug for each in outcomes.values()),
        omitted="" if is_evaluation else _NOT_CHECKED)
    if has_runs(evidence):
        result = _with_runs(result, evidence)
    if evidence.versions:
        result = replace(result, facts=f"{result.facts}; {joined(sorted(evidence.versions))}")
    if is_evaluation and not options.only:
        result = _with_sheet(result, evidence, rules, outcomes)
    return replace(result, findings=_with_excerpts(result.findings, evidence.folder),
                   remaining=_with_excerpts(result.remaining, evidence.folder))


def has_runs(evidence: Evidence) -> bool:
    return has(evidence.runs) and any("runs" in rule.uses for rule in evidence.rules)


def _with_runs(result: Result, evidence: Evidence) -> Result:
    from .program import causes, summary
    from .program.judgement import judgement_of

    judgement, saving = judgement_of(evidence), need(evidence.habits).saving
    counts = summary.count_runs(judgement)
    result = replace(
        result, runs=counts, facts=summary.facts(evidence, counts),
        notes=(*result.notes, *summary.notes(evidence)),
        keys={"save": saving.keys} if saving.is_found else {},
        bonus=engine.earns_bonus(result.status, result.rules,
                                 summary.real_dead_ends(judgement.runs) or 0))
    return causes.with_causes(result, evidence) if result.status == "fail" else result


def _with_sheet(
    result: Result, evidence: Evidence, rules: Sequence[Rule[Evidence]], outcomes: Outcomes
) -> Result:
    from . import by_hand

    exempt = [rule.id for rule in rules if rule.since > evidence.options.assignment]
    if result.figures["pattern-notice"] == "applied to no run":
        exempt.append("pattern-notice")  # it never left the 42 out
    if evidence.folder.checkout is None:
        exempt.append("committed")
    sheet = fill_sheet(rules, outcomes, exempt, _bonus_doubt(result, evidence, outcomes))
    findings = tuple(replace(found, command=by_hand.command_of(found, evidence.folder))
                     if found.severity == "error" and found.kind != OBSTACLE else found
                     for found in result.findings)
    return replace(result, keys=by_hand.keys_found(evidence), findings=findings,
                   sheet=tuple(by_hand.with_evidence(block, evidence) for block in sheet.values()))


def _bonus_doubt(result: Result, evidence: Evidence, outcomes: Outcomes) -> str:
    from .program.judgement import judgement_of
    from .program.summary import real_dead_ends

    dead_ends = real_dead_ends(judgement_of(evidence).runs) if has_runs(evidence) else None
    if dead_ends is None:
        return "no board was made"
    if result.rules["coherence"] == "fail":
        return "its boards could not be measured"
    if dead_ends or result.rules["dead-ends"] == "fail":
        return "not every board is free of dead ends"
    is_whole = result.rules["dead-ends"] == "pass" and not outcomes["dead-ends"].is_cut_short
    return "" if is_whole else "not every run was made"


def _with_excerpts(findings: Sequence[Finding], folder: Folder) -> tuple[Finding, ...]:
    """The student's own lines around the place of each."""
    def excerpt(file: str, line: int) -> tuple[tuple[int, str], ...]:
        lines = list(enumerate(folder.text(file).split("\n"), 1))
        return tuple((number, text[:_WIDEST]) for number, text in
                     lines[max(0, line - 1 - _AROUND):line + _AROUND])

    return tuple(replace(found, excerpt=excerpt(found.file, found.line))
                 if found.file and found.line else found for found in findings)
