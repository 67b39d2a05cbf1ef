"""A block of the evaluation sheet on a page: what was found, and the peer's own answer."""

from collections.abc import Iterator, Sequence

from ...model.graded import Block, Item, Ruling
from ...model.result import Result
from ...model.sheet import BLOCKS, BONUS
from ...model.words import counted
from .. import sheet
from ..entries import Entry
from .entry import entry_card, rule_list, screen_figure
from .markup import Content, Html, badge, pairs, tag
from .summary import decision_text, found_text, set_aside

_MOST_UNFOLDED = 4  # pieces of evidence


def rules_in(block: Block) -> Sequence[str]:
    """Return the rules whose faults belong to a block. The bonus only borrows its rule."""
    return () if block.name == BONUS else block.rules


def rulings_in(block: Block, result: Result) -> list[Ruling]:
    """Return the staff's decisions on the rules of a block."""
    rulings = result.book_row.rulings if result.book_row else ()
    return [ruling for ruling in rulings if ruling.rule in rules_in(block)]


def block_section(block: Block, result: Result, faults: Content, anchor: str) -> Html:
    """Return a block. `faults` are its entries, and links to those that stand elsewhere."""
    heading = tag("h2", f"{block.name.capitalize()} ",
                  badge(block.answer, sheet.ANSWERS[block.answer]),
                  tag("small", " A no here gives the grade 0.") if block.gives_zero else None)
    return tag("section.block", heading, tag("p.quiet", sheet.reasons(block, result)),
               [decision_card(ruling, result) for ruling in rulings_in(block, result)], faults,
               not_checked(result, rules_in(block)), folded_rules(result, rules_in(block)),
               _questions(block, result), _answer(block, anchor), id=anchor)


def link_to(entry: Entry, anchor: str) -> Html:
    """Return a line that leads to an entry in another block."""
    headline = tag("a", entry.shown.headline, href=f"#{anchor}")
    return tag("p.elsewhere", "See this fault: ", headline)


def decision_card(ruling: Ruling, result: Result) -> Html:
    """Return a decision of the staff, with what mazecheck had found."""
    return tag("div.entry.decision",
               tag("h3", badge("decision"), " ", decision_text(ruling)),
               tag("p", f"Before this decision, {found_text(ruling)}"),
               [entry_card(entry, is_set_aside=True) for entry in set_aside(ruling, result)])


def not_checked(result: Result, rules: Sequence[str]) -> Iterator[Html]:
    """Yield a line for each reason that kept some of these rules from being checked."""
    exempt = result.basis.not_applicable if result.basis else ()
    for skipped, reason in sheet.not_checked(result):
        if own := [rule for rule in skipped if rule in rules and rule not in exempt]:
            words = sheet.ANSWERS["look"] if sheet.has_warning(own, result) else "not checked"
            yield tag("p.not-checked", badge("skip", words), " ",
                      tag("code", ", ".join(own)), f" {reason}")


def folded_rules(result: Result, rules: Sequence[str]) -> Content:
    """Return the outcome of each rule, folded below the number that pass."""
    if not rules:
        return None
    passed = sum(result.rules[rule] == "pass" for rule in rules)
    title = tag("summary", f"{passed} of {counted(len(rules), 'rule')} passed")
    return tag("details.rules", title, rule_list(result, rules))


def _questions(block: Block, result: Result) -> Iterator[Html]:
    """Yield what only a person can judge. The block's own evidence goes with the first."""
    items = block.checklist
    if result.book_row and result.book_row.old_page:  # its record holds no questions
        items = tuple(map(Item, BLOCKS[block.name].questions))
    for number, item in enumerate(items):
        tick = tag("input", type="checkbox", autocomplete="off",
                   data_field=f"{block.name} {item.question}")
        parts = [tag("label", tick, tag("span", item.question))]
        evidence = item.evidence or (_each_message_once(block) if number == 0 else ())
        if evidence:
            rows = [(title, text or "(nothing)") for title, text in evidence]
            parts.append(tag("details", tag("summary", "What mazecheck saw"),
                             pairs("dl.evidence", rows), open=len(evidence) <= _MOST_UNFOLDED))
        if number == 0 and block.screens:
            parts.append(tag("div.beside", map(screen_figure, block.screens)))
        yield tag("div.question", parts)


def _each_message_once(block: Block) -> list[tuple[str, str]]:
    """Return each different message of the program, after the first config that led to it."""
    configs: dict[str, list[str]] = {}
    for config, message in block.messages:
        configs.setdefault(message, []).append(config)
    rows = []
    for message, (first, *others) in configs.items():
        more = f" (and {counted(len(others), 'other config')})" if others else ""
        rows.append((first + more, message))
    return rows


def _answer(block: Block, anchor: str) -> Html:
    """Return the peer's form. Without autocomplete="off", a browser refills it by itself."""
    name = block.name
    choices = [
        tag(f"label.{word}", tag("input", type="radio", name=anchor, value=word,
                                 autocomplete="off", data_field=f"{name} answer"), f" {word}")
        for word in ("yes", "no")]
    traceback = tag("label.traceback.no",
                    tag("input", type="checkbox", autocomplete="off",
                        data_field=f"{name} traceback"), " I saw a traceback (grade 0)")
    note = tag("textarea", rows=1, placeholder="Note", aria_label=f"Your note on {name}",
               autocomplete="off", data_field=f"{name} note")
    return tag("fieldset.answer", tag("legend", "Your answer"), choices, traceback, note,
               tag("span.printed-note"), tag("button.clear", "Clear", hidden=True),
               data_block=name, data_answer=block.answer, data_zero=block.gives_zero)
