"""The end of a report on a project, in words: the blocks, what was not checked, the verdict."""

from collections.abc import Sequence

from ..model.graded import Block
from ..model.result import IGNORED, OBSTACLE, Result
from ..model.sheet import BONUS
from ..model.steps import position_of
from ..model.words import counted, joined
from . import phrases

CAVEAT = "The evaluator gives the real grade."
ANSWERS = {"yes": "yes", "no": "no", "look": "check by hand"}
_NOT_CHECKED = "These rules were not checked."
_BY_HAND = "A person must check these rules by hand."
_MOST_NAMED = 4  # rules in one sentence
_IGNORED = "This was turned off with --ignore or in the settings."


def _about(rules: list[str], one: str, many: str) -> str:
    """Return a sentence such as 'flake8 and mypy fail.', or '' if there is no rule."""
    if not rules:
        return ""
    subject = joined(rules) if len(rules) <= _MOST_NAMED else counted(len(rules), "rule")
    return f"{subject} {one if len(rules) == 1 else many}."


def reasons(block: Block, result: Result) -> str:
    """Return the sentences that say why the answer of a block is not yes."""
    if block.answer == "yes":
        return ""
    if block.name == BONUS and block.doubt:
        return block.doubt
    exempt = result.basis.not_applicable if result.basis else ()
    having = {outcome: [rule for rule in block.rules if result.rules[rule] == outcome]
              for outcome in ("fail", "warn", "skip")}
    if having["fail"]:
        return _about(having["fail"], "fails", "fail")
    unseen = [rule for rule in having["skip"] if rule not in exempt]
    sentences = (_about(having["warn"], "has a warning", "have warnings"),
                 _about(unseen, "was not checked", "were not checked"), block.doubt)
    return " ".join(filter(None, sentences)) or "No rule of this block was checked."


def not_checked(result: Result) -> list[tuple[list[str], str]]:
    """Return the rules that were skipped, or not seen to work, gathered by their reason."""
    obstacles = result.basis.obstacles if result.basis else {}
    reasons = {found.message for found in result.findings if found.kind == OBSTACLE}
    has_entry = {found.rule for found in result.remaining}  # once a root cause is corrected
    by_reason: dict[str, list[str]] = {}
    for rule, outcome in result.rules.items():
        reason = result.figures.get(rule, "")
        if outcome == "skip" and rule not in has_entry:
            by_reason.setdefault(_IGNORED if reason == IGNORED else reason, []).append(rule)
        elif rule in obstacles and obstacles[rule][0] in reasons:
            by_reason.setdefault(obstacles[rule][0], []).append(rule)
    return [(rules, reason) for reason, rules in by_reason.items()]


def has_warning(rules: Sequence[str], result: Result) -> bool:
    """Return whether one of these rules gave a warning, so that "not checked" would be untrue."""
    return any(result.rules.get(rule) == "warn" for rule in rules)


def not_checked_by_title(result: Result) -> dict[str, list[tuple[list[str], str]]]:
    """Return what `not_checked` returns, under the titles that a report gives to its parts."""
    by_title: dict[str, list[tuple[list[str], str]]] = {_NOT_CHECKED: [], _BY_HAND: []}
    for rules, reason in not_checked(result):
        by_title[_BY_HAND if has_warning(rules, result) else _NOT_CHECKED].append((rules, reason))
    return {title: groups for title, groups in by_title.items() if groups}


def not_seen_to_work(result: Result) -> list[str]:
    """Return the rules that an obstacle kept from being checked. They keep a pass away."""
    reasons = {found.message for found in result.findings if found.kind == OBSTACLE}
    unseen = {rule for rules, reason in not_checked(result) if reason in reasons for rule in rules}
    return [rule for rule in result.rules if rule in unseen]


def closing(result: Result) -> list[str]:
    """Return the sentences of the verdict. They are an all-clear only if all was checked."""
    if phrases.missing_work(result):
        is_late = result.provenance and result.provenance.later
        return ["The work came too late." if is_late else "Nothing was handed in."]
    sentences = [_status(result), zero(result)]
    if warned := phrases.rules_with(result, "warn"):
        verb = "has a warning" if len(warned) == 1 else "have warnings"
        sentences.append(f"{counted(len(warned), 'rule')} {verb}.")
    elif result.bonus:
        sentences.append("No Pac-Man maze has a real dead end, which earns the bonus.")
    if result.provenance and result.provenance.difference:
        sentences.append("The evaluator's clone will differ from the files that were checked.")
    return list(filter(None, sentences))


def _status(result: Result) -> str:
    if result.status == "fail":
        rules = sorted(phrases.broken_rules(result), key=position_of)
        subject = f"The rule {rules[0]} fails" if len(rules) == 1 else (
            f"The rules {joined(rules)} fail")
        return f"{subject}." if result.failed_rules else f"{subject}, because of --strict."
    if result.status == "unchecked":
        unseen = not_seen_to_work(result)
        blocks = [block.name for block in result.sheet
                  if block.name != BONUS and set(block.rules) & set(unseen)]
        if not unseen:
            return result.findings[0].message
        if blocks:
            what = f"the block {blocks[0]}" if len(blocks) == 1 else f"the blocks {joined(blocks)}"
        else:
            what = joined(unseen) if len(unseen) <= _MOST_NAMED else counted(len(unseen), "rule")
        return f"No rule fails, but not everything was seen to work. A person must check {what}."
    if result.is_partial or result.fixed is not None:
        checked = [rule for rule, outcome in result.rules.items() if outcome != "skip"]
        return f"No rule fails, but only these were checked: {', '.join(checked)}."
    if result.runs and result.runs.total:
        return f"No rule fails in {counted(result.runs.total, 'run')} of the program."
    return "No rule fails."


def zero(result: Result) -> str:
    """Return the sentence that says what gives the grade 0, or '' if nothing does."""
    blocks = phrases.zero_blocks(result)
    if not blocks:
        return ""
    names = joined([f'"{block}"' for block in blocks])
    what = "block" if len(blocks) == 1 else "blocks"
    return f"The answer for the {what} {names} is no, which gives the grade 0."
