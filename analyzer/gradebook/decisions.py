"""What staff have decided, in place of what mazecheck found."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ..model.errors import InputError
from ..model.graded import Block, Standing
from ..model.result import IGNORED, OBSTACLE, Finding, Result, Status
from ..model.words import some

_OUTCOMES = ("pass", "warn", "fail")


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
        raise InputError("decision is not a list of tables", "start each with [[decision]]",
                         (*lines, 1)[0])
    return tuple(_decision(table, line, path)
                 for table, line in zip(tables, lines + [1] * len(tables)))


def _decision(table: dict[str, Any], line: int, path: str) -> Decision:
    fields = Decision._fields[:-1]
    hint = f"give it {some(fields)}, each in quotes"
    for name in table.keys() - fields:
        raise InputError(f"a decision has no field named {name}", hint, line)
    for name in fields:
        if not (isinstance(table.get(name), str) and table[name].strip()):
            raise InputError(f"this decision lacks its {name}", hint, line)
    if table["outcome"] not in _OUTCOMES:
        raise InputError(f"{table['outcome']} is no outcome", "write pass, warn or fail", line)
    return Decision(**{name: table[name].strip() for name in fields}, place=f"{path}:{line}")


def _is_about(decision: Decision, result: Result) -> bool:
    made, login = result.provenance, result.standing.login if result.standing else ""
    return made is not None and decision.login.casefold() == (login or made.name).casefold()


def _obstacle(decision: Decision, result: Result) -> str:
    """Return why a decision about this student does not apply, or ''."""
    made = result.provenance
    if not (made and made.commit and result.figures):
        return "no commit of theirs has a grade"
    if len(decision.commit) < 4 or not made.commit.startswith(decision.commit.lower()):
        return f"it names the commit {decision.commit}, and {made.commit[:7]} counts"
    return "" if decision.rule in result.rules else f"the grade has no rule {decision.rule}"


def unmatched(decisions: Sequence[Decision], results: Sequence[Result]) -> Iterator[str]:
    for decision in decisions:
        reasons = [_obstacle(decision, result) for result in results
                   if _is_about(decision, result)] or ["there is no such student"]
        if all(reasons):
            yield (f"{decision.place}: the decision on {decision.rule} for {decision.login} "
                   f"is not applied: {reasons[0]}")


def decided(result: Result, decisions: Sequence[Decision]) -> Result:
    """Return the result as the decisions about it leave it. Of two for a rule, the last holds."""
    taken = {each.rule: each for each in decisions
             if _is_about(each, result) and not _obstacle(each, result)}
    if not taken:
        return result
    rules = {**result.rules, **{rule: each.outcome for rule, each in taken.items()}}
    words = tuple(f"{rule}: decided {each.outcome}, found {result.rules[rule]} ({each.reason})"
                  for rule, each in taken.items())
    findings = [found for found in result.findings if found.rule not in taken]
    findings += [Finding(rule=rule, severity="error" if each.outcome == "fail" else "warning",
                         message=f"staff decided so: {each.reason}", hint="ask the staff")
                 for rule, each in taken.items() if each.outcome != "pass"]
    status, reasons = _status(result, rules)
    return replace(
        result, status=status, rules=rules, findings=(*reasons, *findings), causes=(),
        remaining=(), bonus=result.bonus and status == "pass", notes=(*result.notes, *words),
        sheet=tuple(_answered(block, rules) if taken.keys() & block.rules else block
                    for block in result.sheet),
        standing=(result.standing or Standing())._replace(found=result.status, decisions=words))


def _answered(block: Block, rules: dict[str, str]) -> Block:
    outcomes = {rules[rule] for rule in block.rules}
    answer = "yes" if outcomes == {"pass"} and not block.doubt else "look"
    return block._replace(answer="no" if "fail" in outcomes and block.name != "bonus" else answer)


def _status(result: Result, rules: dict[str, str]) -> tuple[Status, list[Finding]]:
    """Lifting a failure passes nothing that the failure kept from being checked."""
    is_strict = "--strict" in (result.provenance.options if result.provenance else "")
    if "fail" in rules.values() or is_strict and "warn" in rules.values():
        return "fail", []
    lifted = {rule for rule in result.failed_rules if rules[rule] != "fail"}
    # The rules of these blocks are skipped only for a fault elsewhere.
    doubtful = {rule for block in result.sheet for rule in block.rules
                if lifted & set(block.rules) or lifted and block.name in ("output", "package")}
    doubtful |= {found.rule for found in result.findings if found.kind == OBSTACLE}
    left = [rule for rule in rules if rule in doubtful and rules[rule] == "skip"
            and result.figures[rule] != IGNORED]
    if not left and (lifted or result.status != "unchecked" or "skip" not in rules.values()):
        return "pass", []
    left = left or [rule for rule in rules if rules[rule] == "skip"]
    return "unchecked", [Finding(rule=left[0], severity="error", kind=OBSTACLE,
                                 message=f"{some(left)} could not be checked",
                                 hint="check that by hand, and record a decision on each")]
