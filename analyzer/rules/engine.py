"""Applying rules to an input, and what their outcomes come to."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..model.errors import InputError, Unavailable, problem_of
from ..model.options import Criteria
from ..model.result import IGNORED, OBSTACLE, Finding, Result, Severity, Status
from ..model.rule import Outcome, Rule, Subject, skip

Outcomes = Mapping[str, Outcome]


def _is_named(rule: Rule[Any], names: Collection[str]) -> bool:
    return rule.id in names or rule.family in names


def chosen(rules: Sequence[Rule[Subject]], options: Criteria) -> Sequence[Rule[Subject]]:
    """The rules that are reported."""
    return [rule for rule in rules if _is_named(rule, options.only)] if options.only else rules


def exemption(rule: Rule[Any], options: Criteria) -> str | None:
    """Why the options skip a rule."""
    if options.ignore and _is_named(rule, options.ignore):
        return IGNORED
    return f"new in assignment {rule.since}" if rule.since > options.assignment else None


def judge(rules: Sequence[Rule[Subject]], subject: Subject, options: Criteria) -> Outcomes:
    """A rule that is needed by a chosen one is applied too, but not reported."""
    reported = chosen(rules, options)
    outcomes: dict[str, Outcome] = {}
    if reported is not rules:
        needed = {need for rule in reported for need in rule.needs}
        rules = [rule for rule in rules if rule in reported or rule.id in needed]
    for rule in rules:
        outcomes[rule.id] = apply(rule, subject, options, outcomes)
    return outcomes if reported is rules else {rule.id: outcomes[rule.id] for rule in reported}


def apply(rule: Rule[Subject], subject: Subject, options: Criteria, earlier: Outcomes) -> Outcome:
    if reason := exemption(rule, options):
        return skip(reason)
    try:
        for need in rule.needs:
            if need in earlier and earlier[need].result == "fail":
                is_reported = not options.only or need in options.only or (
                    rule.family in options.only)
                raise Unavailable(f"{need} failed", f"add {need} to --only to see why",
                                  is_harmless=is_reported)
        return _at_level(rule.check(subject), options.levels.get(rule.id))
    except Unavailable as missing:
        return Outcome(missing.reason, (), True, None if missing.is_harmless else missing)


def _at_level(outcome: Outcome, level: str | None) -> Outcome:
    if level is None:
        return outcome
    severity: Severity = "error" if level == "fail" else "warning"
    return outcome._replace(findings=[replace(found, severity=severity)
                                      for found in outcome.findings])


def apply_guarded(
    rule: Rule[Subject], subject: Subject, options: Criteria, earlier: Outcomes
) -> Outcome:
    """Return a skip for an error of ours, so that it costs no other rule."""
    try:
        return apply(rule, subject, options, earlier)
    except Exception as error:
        problem = problem_of(error)
        return Outcome(problem.reason, (), True, problem)


def sum_up(
    outcomes: Outcomes, options: Criteria
) -> tuple[Status, dict[str, str], tuple[Finding, ...]]:
    """The status, each rule's result, and the findings, with any obstacles among them."""
    results = {rule: outcome.result for rule, outcome in outcomes.items()}
    findings = tuple([found for outcome in outcomes.values() for found in outcome.findings])
    obstacles: dict[str, tuple[str, Unavailable]] = {}
    for rule, outcome in outcomes.items():
        if outcome.obstacle:
            obstacles.setdefault(outcome.obstacle.reason, (rule, outcome.obstacle))
    seen = set(results.values())
    if "fail" in seen or options.strict and any(
        result == "warn" and rule not in options.levels for rule, result in results.items()
    ):
        return "fail", results, findings + _reasons(obstacles.values(), False)
    if options.only and seen == {"skip"} and not obstacles:
        rule, outcome = next(iter(outcomes.items()))
        obstacles[rule] = rule, Unavailable(f"nothing was checked: {rule}: {outcome.figure}",
                                            "name a rule that applies with --only")
    if obstacles:
        return "unchecked", results, _reasons(obstacles.values(), True) + findings
    return "pass", results, findings


def _reasons(
    obstacles: Iterable[tuple[str, Unavailable]], is_decisive: bool
) -> tuple[Finding, ...]:
    from ..model.graded import Example

    return tuple(
        Finding(rule=rule, severity="error" if is_decisive else "warning", kind=OBSTACLE,
                message=missing.reason, hint=missing.hint,
                example=Example(log=missing.log) if missing.log else None)
        for rule, missing in obstacles)


def earns_bonus(status: Status, results: Mapping[str, str], real_dead_ends: int) -> bool:
    return status == results.get("loops") == results.get("dead-ends") == "pass" and (
        not real_dead_ends)


def version_notes(rules: Sequence[Rule[Any]], results: Mapping[str, str]) -> tuple[str, ...]:
    """No file tells a project's version, so the option is named and never guessed."""
    failed = [rule for rule in rules if results.get(rule.id) == "fail"]
    if failed and all(rule.since > Rule.since for rule in failed):
        return ("only rules that are new in assignment 2.2 fail; for an older one, "
                "use --assignment 2.1",)
    return ()


def unchecked(path: str, error: InputError, rule: str, rules: Sequence[Rule[Any]]) -> Result:
    """The result of an input that no rule could be applied to."""
    # A place in another file, such as a config, goes into the message instead.
    here = error.path in (None, path)
    finding = Finding(
        rule=rule, severity="error", message=error.message if here else str(error),
        hint=error.hint, line=error.line if here else None,
        column=error.column if here else None, kind=OBSTACLE,
    )
    return Result(path=path, status="unchecked", findings=(finding,),
                  rules={each.id: "skip" for each in rules})
