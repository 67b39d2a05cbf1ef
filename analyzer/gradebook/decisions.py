"""What staff have decided, in place of what mazecheck found."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ..model.errors import InputError, Unavailable
from ..model.graded import Basis, BookRow, Ruling
from ..model.result import IGNORED, OBSTACLE, Result
from ..model.rule import Outcome
from ..model.sheet import BONUS
from ..model.verdict import Policy, decide
from ..model.words import joined

_OUTCOMES = ("pass", "warn", "fail")
_ONLY_NEW_RULES = "only rules that are new in assignment"  # how that note starts in a record
# The releases that wrote the formats 1 to 3 passed a project although they skipped these rules.
_OPTIONAL_IN_OLD_RECORDS = (
    "readme-topics", "makefile-lint", "makefile-rules", "docstrings", "package-example",
    "pattern-notice", "picture-marks", "menu-input")
# And these, if the program wrote its mazes.
_LEFT_TO_A_PERSON_IN_OLD_RECORDS = (
    "starts", "picture", "menu-regenerate", "menu-path", "menu-colour")


class Decision(NamedTuple):
    login: str
    commit: str  # or its start
    rule: str
    outcome: str
    reason: str
    place: str = ""  # in the settings file


def read_decisions(tables: Any, text: str, path: str) -> tuple[Decision, ...]:
    """Return the [[decision]] tables of a settings file. Raises InputError, with the line."""
    lines = [number for number, line in enumerate(text.split("\n"), 1)
             if re.match(r"\s*\[+\s*decision\s*\]", line)]
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise InputError("The key decision is not a list of tables.",
                         "Start each decision with [[decision]].", (*lines, 1)[0])
    return tuple(_decision(table, line, path)
                 for table, line in zip(tables, lines + [1] * len(tables)))


def _decision(table: dict[str, Any], line: int, path: str) -> Decision:
    fields = Decision._fields[:-1]
    hint = f"A decision needs {joined(fields)}, each with a value in quotes."
    for name in table.keys() - fields:
        raise InputError(f"A decision has no field named {name}.", hint, line)
    for name in fields:
        if not (isinstance(table.get(name), str) and table[name].strip()):
            raise InputError(f"This decision lacks its {name}.", hint, line)
    if table["outcome"] not in _OUTCOMES:
        raise InputError(f"The outcome of a decision cannot be {table['outcome']}.",
                         "Write pass, warn or fail.", line)
    return Decision(**{name: table[name].strip() for name in fields}, place=f"{path}:{line}")


def _is_about(decision: Decision, result: Result) -> bool:
    made, login = result.provenance, result.book_row.login if result.book_row else ""
    return made is not None and decision.login.casefold() == (login or made.name).casefold()


def _obstacle(decision: Decision, result: Result) -> str:
    """Return why a decision about this student does not apply, or ''."""
    made = result.provenance
    if not (made and made.commit and result.figures):
        return "No commit of this student has a grade."
    if len(decision.commit) < 4 or not made.commit.startswith(decision.commit.lower()):
        return f"It names the commit {decision.commit}, but {made.commit[:7]} was graded."
    return "" if decision.rule in result.rules else f"The grade has no rule {decision.rule}."


def unmatched(decisions: Sequence[Decision], results: Sequence[Result]) -> Iterator[str]:
    for decision in decisions:
        reasons = [_obstacle(decision, result) for result in results
                   if _is_about(decision, result)] or ["There is no such student."]
        if all(reasons):
            yield (f"{decision.place}: The decision on {decision.rule} for {decision.login} "
                   f"is not applied. {reasons[0]}")


def decided(result: Result, decisions: Sequence[Decision]) -> Result:
    """Return the result as the decisions about it leave it. Of two for a rule, the last holds."""
    taken = {each.rule: each for each in decisions
             if _is_about(each, result) and not _obstacle(each, result)}
    if not taken:
        return result
    basis = result.basis or _basis_of_old_record(result)
    if result.basis is None:  # those formats left this rule out, although it gave 0 then too
        result = replace(result, zero_rules=(*result.zero_rules, "menu-input"))
    outcomes = {rule: _outcome_of(rule, result, basis) for rule in result.rules}
    rulings = tuple(Ruling(rule, each.outcome, each.reason, result.rules[rule],
                           tuple(outcomes[rule].findings)) for rule, each in taken.items())
    verdict = decide(outcomes, Policy(basis.levels, basis.is_strict, result.is_partial, rulings),
                     causes=result.causes, remaining=result.remaining, sheet=result.sheet,
                     zero_rules=result.zero_rules, can_earn_bonus=basis.can_earn_bonus)
    words = tuple(map(_in_words, rulings))
    notes = _notes_that_still_hold(result, verdict.rules)
    book_row = result.book_row or BookRow()
    return replace(result, **verdict._asdict(), notes=(*notes, *words),
                   book_row=book_row._replace(found=result.status, decisions=words,
                                              rulings=rulings))


def _in_words(ruling: Ruling) -> str:
    if ruling.outcome == ruling.found:
        what = f"confirmed the result {ruling.outcome} for the rule {ruling.rule}"
    else:
        what = f"changed the rule {ruling.rule} from {ruling.found} to {ruling.outcome}"
    return f'The staff {what}. Their reason is "{ruling.reason.removesuffix(".")}".'


def _notes_that_still_hold(result: Result, rules: Mapping[str, str]) -> list[str]:
    """Return the notes, without the one on new rules if the decisions have made it untrue."""
    failed = {rule for rule, outcome in rules.items() if outcome == "fail"}
    if failed and failed <= set(result.failed_rules):
        return list(result.notes)
    return [note for note in result.notes if not note.lower().startswith(_ONLY_NEW_RULES)]


def _outcome_of(rule: str, result: Result, basis: Basis) -> Outcome:
    """Return the outcome of a rule, put together again from a result."""
    obstacle = basis.obstacles.get(rule)
    return Outcome(
        result.figures.get(rule, ""),
        [found for found in result.findings if found.rule == rule and found.kind != OBSTACLE],
        is_skipped=result.rules[rule] == "skip",
        obstacle=Unavailable(obstacle[0], obstacle[1]) if obstacle else None,
        is_cut_short=rule in basis.cut_short, applies=rule not in basis.not_applicable,
        is_required=rule in basis.required)


def _basis_of_old_record(result: Result) -> Basis:
    """Return the basis of a record of the formats 1 to 3, which did not store one."""
    options = result.provenance.options if result.provenance else ""
    levels = re.search(r"--levels (\S+)", options)
    skipped = {rule: result.figures.get(rule, "") for rule, outcome in result.rules.items()
               if outcome == "skip"}
    hints = {found.message: found.hint for found in result.findings if found.kind == OBSTACLE}
    has_mazes = bool(result.runs and result.runs.mazes)
    # With sound walls and ends, only the mode or the size can keep a rule from every maze.
    is_measured = has_mazes and {"format", "coherence", "endpoints", "path"}.isdisjoint(
        result.failed_rules)
    return Basis(
        levels=dict(re.findall(r"([\w-]+)=(\w+)", levels[1] if levels else "")),
        is_strict="--strict" in options.split(),
        obstacles={rule: [reason, hints[reason]] for rule, reason in skipped.items()
                   if reason in hints},
        required=[rule for rule, reason in skipped.items()
                  if rule not in _OPTIONAL_IN_OLD_RECORDS and reason != IGNORED
                  and not (has_mazes and rule in _LEFT_TO_A_PERSON_IN_OLD_RECORDS)],
        not_applicable=[rule for rule, reason in skipped.items()
                        if reason.startswith("new in assignment") or rule == "committed"
                        or reason == "applied to no run" and is_measured],
        cut_short=[rule for block in result.sheet if block.doubt and block.name != BONUS
                   for rule in block.rules],
        can_earn_bonus=result.bonus or any(block.name == BONUS and block.answer == "yes"
                                           for block in result.sheet))
