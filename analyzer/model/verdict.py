"""The one verdict: what the outcomes of the rules come to.

A maze file, a project that was just graded, and a stored grade with decisions of the staff
all get their status from `decide`.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from .errors import Unavailable
from .result import OBSTACLE, Cause, Finding, Severity, Status
from .rule import Outcome
from .sheet import BLOCKS, BONUS

if TYPE_CHECKING:  # checking a file need not load these
    from .graded import Block, Ruling

# An obstacle that stops every run of a program is reported under this rule.
FIRST_ABOUT_RUNS = "output"


class Policy(NamedTuple):
    """How a course or a user wants the outcomes to count."""

    levels: Mapping[str, str] = {}  # by rule: "off", "warn" or "fail"
    is_strict: bool = False
    is_partial: bool = False  # --only chose the rules
    decisions: "Sequence[Ruling]" = ()  # at most one for each rule


class Verdict(NamedTuple):
    """Its fields have the names of those of Result."""

    status: Status
    rules: Mapping[str, str]
    findings: tuple[Finding, ...]
    causes: tuple[Cause, ...]
    remaining: tuple[Finding, ...]
    sheet: "tuple[Block, ...]"
    bonus: bool


def decide(
    outcomes: Mapping[str, Outcome], policy: Policy = Policy(), *, causes: Sequence[Cause] = (),
    remaining: Sequence[Finding] = (), sheet: "Sequence[Block]" = (),
    zero_rules: Collection[str] = (), can_earn_bonus: bool = False,
) -> Verdict:
    """Return the status, and all else that depends on the levels, --strict and the decisions.

    `remaining` holds the findings that are left once the root causes are undone. The blocks of
    `sheet` come back with their answers. Failing one of `zero_rules` gives the grade 0.
    """
    if policy.levels or policy.decisions:
        outcomes = {rule: _as_counted(rule, outcome, policy) for rule, outcome in outcomes.items()}
        remaining = _remaining_as_counted(remaining, policy)
    results = {rule: outcome.result for rule, outcome in outcomes.items()}
    findings = tuple([found for outcome in outcomes.values() for found in outcome.findings])
    obstacles = {rule: outcome.obstacle for rule, outcome in outcomes.items() if outcome.obstacle}
    status: Status = "pass"
    if _fails(results, policy):
        status = "fail"
        findings += _as_findings(obstacles, "warning")
    elif obstacles := obstacles | _unseen(outcomes, policy):
        status = "unchecked"
        findings = _as_findings(obstacles, "error") + findings
    if not (causes and _explains_a_failure(results, remaining)):
        causes, remaining = (), ()
    remaining = [found for found in remaining if found.kind != OBSTACLE]
    return Verdict(status, results, findings, tuple(causes), tuple(remaining),
                   tuple([_answered(block, outcomes, zero_rules) for block in sheet]),
                   bonus=can_earn_bonus and status == "pass")


def _as_counted(rule: str, outcome: Outcome, policy: Policy) -> Outcome:
    """Return the outcome as a decision on the rule, or else the rule's level, leaves it."""
    for decision in policy.decisions:
        if decision.rule == rule:
            return Outcome(outcome.figure, _findings_of(decision))
    level = policy.levels.get(rule)
    if level is None:
        return outcome
    if level == "off":
        return Outcome(outcome.figure, is_skipped=True, applies=False)
    outcome = outcome._replace(findings=[_at_level(found, level) for found in outcome.findings])
    if level == "warn":
        return outcome._replace(obstacle=None, is_required=False)
    return outcome


def _remaining_as_counted(remaining: Sequence[Finding], policy: Policy) -> list[Finding]:
    decided = {decision.rule for decision in policy.decisions}
    counted = []
    for found in remaining:
        level = policy.levels.get(found.rule)
        if found.rule not in decided and level != "off":
            counted.append(_at_level(found, level) if level else found)
    for decision in policy.decisions:
        counted += _findings_of(decision)
    return counted


def _at_level(found: Finding, level: str) -> Finding:
    return replace(found, severity="error" if level == "fail" else "warning")


def _findings_of(decision: "Ruling") -> list[Finding]:
    if decision.outcome == "pass":
        return []
    if decision.outcome == "warn":
        return [Finding(rule=decision.rule, severity="warning", got=decision.reason,
                        headline="The staff decided that this rule gets a warning.")]
    return [Finding(rule=decision.rule, severity="error", got=decision.reason,
                    headline="The staff decided that this rule fails.")]


def _fails(results: Mapping[str, str], policy: Policy) -> bool:
    """Return whether a rule fails. --strict fails each warning that nobody chose to be one."""
    if "fail" in results.values():
        return True
    if not policy.is_strict:
        return False
    chosen = {*policy.levels, *(decision.rule for decision in policy.decisions)}
    return any(result == "warn" and rule not in chosen for rule, result in results.items())


def _unseen(outcomes: Mapping[str, Outcome], policy: Policy) -> dict[str, Unavailable]:
    """Return the reason for each skipped rule that must be seen to work before an input passes."""
    unseen = {}
    for rule, outcome in outcomes.items():
        if outcome.is_required and outcome.applies and outcome.result == "skip" and (
            not outcome.obstacle
        ):
            unseen[rule] = Unavailable(outcome.figure, "A person must check this by hand.")
    if policy.is_partial and not unseen and all(
        outcome.result == "skip" and not outcome.obstacle for outcome in outcomes.values()
    ):
        for rule, outcome in list(outcomes.items())[:1]:
            unseen[rule] = Unavailable(f"Nothing was checked. {outcome.figure}",
                                       "Give --only a rule that applies to this input.")
    return unseen


def _as_findings(obstacles: Mapping[str, Unavailable], severity: Severity) -> tuple[Finding, ...]:
    """Return one finding for each different reason."""
    if not obstacles:
        return ()
    from .graded import Example

    by_reason: dict[str, Finding] = {}
    for rule, obstacle in obstacles.items():
        if obstacle.reason not in by_reason or rule == FIRST_ABOUT_RUNS:
            by_reason[obstacle.reason] = Finding(
                rule=rule, severity=severity, kind=OBSTACLE, headline=obstacle.reason,
                help=obstacle.hint, example=Example(log=obstacle.log) if obstacle.log else None)
    return tuple(by_reason.values())


def _explains_a_failure(results: Mapping[str, str], remaining: Sequence[Finding]) -> bool:
    """Return whether some rule that fails would pass once the root causes are undone."""
    still_failing = {found.rule for found in remaining if found.severity == "error"}
    return any(result == "fail" and rule not in still_failing for rule, result in results.items())


def _answered(
    block: "Block", outcomes: Mapping[str, Outcome], zero_rules: Collection[str]
) -> "Block":
    counted = {rule: outcomes[rule] for rule in block.rules if outcomes[rule].applies}
    failed = [rule for rule, outcome in counted.items() if outcome.result == "fail"]
    doubt = block.doubt
    if block.name != BONUS:
        is_cut_short = any(outcome.is_cut_short for outcome in counted.values())
        doubt = "Some runs were left out." if is_cut_short else ""
    if failed and block.name != BONUS:
        answer = "no"
    elif not doubt and {outcome.result for outcome in counted.values()} == {"pass"}:
        answer = "yes"
    else:
        answer = "look"
    gives_zero = BLOCKS[block.name].gives_zero or any(rule in zero_rules for rule in failed)
    return block._replace(answer=answer, doubt=doubt, gives_zero=gives_zero)
