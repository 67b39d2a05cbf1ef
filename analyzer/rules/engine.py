"""Applying rules to an input. What their outcomes come to is decided in model/verdict.py."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from ..model.assignment import OLDEST, first_with
from ..model.errors import InputError, Unavailable, problem_of
from ..model.options import Criteria
from ..model.result import IGNORED, OBSTACLE, Finding, Result
from ..model.rule import Outcome, Rule, Subject, not_applicable, skip
from ..model.verdict import Policy

Outcomes = Mapping[str, Outcome]
OTHER_MODE = {
    "perfect": not_applicable("This rule is for perfect mazes (PERFECT=True)."),
    "pacman": not_applicable("This rule is for Pac-Man mazes (PERFECT=False)."),
}


def _is_named(rule: Rule[Any], names: Collection[str]) -> bool:
    return rule.id in names or rule.family in names


def chosen(rules: Sequence[Rule[Subject]], options: Criteria) -> Sequence[Rule[Subject]]:
    """The rules that are reported."""
    return [rule for rule in rules if _is_named(rule, options.only)] if options.only else rules


def exemption(rule: Rule[Any], options: Criteria) -> Outcome | None:
    """Return the outcome of a rule that the options skip, or None if they do not."""
    if options.ignore and _is_named(rule, options.ignore):
        return skip(IGNORED)
    if not options.assignment_record.has_rule(rule.id):
        return not_applicable(f"This rule is new in assignment {first_with(rule.id).version}.")
    if rule.mode and options.mode not in ("auto", rule.mode):
        return OTHER_MODE[rule.mode]
    return None


def policy_of(options: Criteria) -> Policy:
    return Policy(options.levels, options.strict, bool(options.only))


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
    """Return the outcome of one rule, with no level applied."""
    if exempt := exemption(rule, options):
        return exempt
    try:
        _check_needs(rule, options, earlier)
        outcome = rule.check(subject)
    except Unavailable as missing:
        outcome = Outcome(missing.reason, is_skipped=True,
                          obstacle=None if missing.is_harmless else missing)
    return outcome._replace(is_required=True) if rule.is_required else outcome


def _check_needs(rule: Rule[Any], options: Criteria, earlier: Outcomes) -> None:
    """Raise Unavailable if a rule has failed that this rule rests on."""
    for need in rule.needs:
        if need in earlier and earlier[need].result == "fail" and (
            options.levels.get(need) != "warn"
        ):
            is_reported = not options.only or need in options.only or rule.family in options.only
            raise Unavailable(f"The rule {need} must pass first.",
                              f"Add {need} to --only to see why it fails.",
                              is_harmless=is_reported)


def apply_guarded(
    rule: Rule[Subject], subject: Subject, options: Criteria, earlier: Outcomes
) -> Outcome:
    """Return a skip for an error of ours, so that it costs no other rule."""
    try:
        return apply(rule, subject, options, earlier)
    except Exception as error:
        problem = problem_of(error)
        return Outcome(problem.reason, is_skipped=True, obstacle=problem)


def version_notes(results: Mapping[str, str]) -> tuple[str, ...]:
    """Return a note if only new rules fail. No file tells which version a project follows."""
    failed = [rule for rule, result in results.items() if result == "fail"]
    if failed and not any(map(OLDEST.has_rule, failed)):
        return (f"Only rules that are new in assignment {first_with(failed[0]).version} fail. "
                "Look up the version of your assignment. If it is older, add "
                f"--assignment {OLDEST.version}.",)
    return ()


def unchecked(path: str, error: InputError, rule: str, rules: Sequence[Rule[Any]]) -> Result:
    """The result of an input that no rule could be applied to."""
    # A place in another file, such as a config, goes into the message instead.
    here = error.path in (None, path)
    finding = Finding(
        rule=rule, severity="error", headline=error.message if here else str(error),
        help=error.hint, line=error.line if here else None,
        column=error.column if here else None, kind=OBSTACLE,
    )
    return Result(path=path, status="unchecked", findings=(finding,),
                  rules={each.id: "skip" for each in rules})
