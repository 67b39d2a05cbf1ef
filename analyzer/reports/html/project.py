"""The page about one project, with which a peer holds the defence."""

import hashlib
import os
import re
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from ...model.graded import Block, BookRow, Earlier, Provenance
from ...model.result import Result
from ...model.urls import is_url
from ...model.words import counted
from .. import phrases, sheet
from ..entries import Entry, entries_of
from .block import (
    block_section, decision_card, folded_rules, link_to, not_checked, rules_in, rulings_in,
)
from .entry import entry_card
from .markup import Content, Html, badge, document, pairs, tag
from .summary import decision_text, found_text, place_of, summary_section, time_text

FOOTER = ("The blocks follow the evaluation sheet as far as it is publicly known. "
          "This is not the school's grade.")


def project_page(result: Result) -> str:
    """Return the whole page. It is made from the result alone, with any decisions in it."""
    return document(_title(result), project_article(result, "p"), has_script=True, footer=FOOTER)


def project_article(result: Result, prefix: str) -> Html:
    """Return the part of a page that is about one project. Every id in it starts with `prefix`."""
    entries = {f"{prefix}-entry-{number}": entry
               for number, entry in enumerate(entries_of(result), 1)}
    if phrases.missing_work(result):  # every other fault follows from this one
        cards = [entry_card(entry, anchor) for anchor, entry in entries.items()]
        return tag("article", _header(result, prefix), tag("section", cards),
                   _how_it_was_checked(result), id=prefix)
    faults = {anchor: entry for anchor, entry in entries.items() if entry.level != "warning"}
    body = _blocks(result, entries, prefix) if result.sheet else _without_blocks(result, entries)
    summary = None
    if result.sheet or not phrases.is_blank(result):
        summary = summary_section(_title(result), result, list(faults.values()))
    return tag("article", _header(result, prefix), _fault_list(faults) if result.sheet else None,
               body, _how_it_was_checked(result), summary,
               id=prefix, data_answers_of=_owner_of_answers(result) if result.sheet else None)


def link(file: str) -> str:
    """Return the address of a file in the reports folder."""
    return quote(os.fsencode(file))


def _title(result: Result) -> str:
    """Return the login, or else the end of the path, since most folders have the same name."""
    if result.book_row and result.book_row.login:
        return result.book_row.login
    path = os.path.normpath(result.path).removesuffix(".git")
    parts = [part for part in re.split("[/:]", path) if part.strip(".")]
    return "/".join(parts[-2:]) if len(parts) > 1 else phrases.name_of(result)


def _owner_of_answers(result: Result) -> str:
    """Return a digest of the student and of the very files that were graded."""
    made, book_row = result.provenance or Provenance(""), result.book_row
    # Outside a reports folder, every student's project may be called ".".
    place = result.path if book_row or is_url(result.path) else os.path.abspath(result.path)
    # An old record may have no digest. Its answers then belong to that one check.
    files = made.digest or (made.time, book_row and book_row.record)
    owner = (book_row.login if book_row else "", place, made.remote, made.commit, files)
    return hashlib.sha256(ascii(owner).encode()).hexdigest()[:32]


def _header(result: Result, prefix: str) -> Html:
    book_row = result.book_row or BookRow()
    brand = tag("p.brand", "mazecheck")
    if book_row.page:
        brand = tag("p.brand", tag("a", "Back to the index", href="index.html"))
    parts: list[Content] = [
        brand, tag("h1", _title(result)), tag("p.quiet", _what_was_graded(result)),
        _verdict(result)]
    for ruling in book_row.rulings:
        parts.append(tag("p", badge("decision"),
                         f" {decision_text(ruling)} Before this decision, {found_text(ruling)}"))
    missing = phrases.missing_work(result)
    if remark := book_row.remark.removeprefix(missing.got if missing else ""):
        parts.append(tag("p", remark))
    if book_row.old_page:
        parts.append(tag("p.quiet", "An earlier release of mazecheck made this check. ",
                         tag("a", "Its own page", href=link(book_row.old_page)),
                         " has more evidence, but shows no decision of the staff."))
    if result.sheet and not missing:
        parts += [
            tag("nav.blocks", [_tile(block, result, prefix) for block in result.sheet]),
            tag("p.conclusion", hidden=True, aria_live="polite"),
            tag("p.not-kept.entry.warning", "This browser does not keep your answers. Copy the "
                "summary before you close or reload the page.", hidden=True)]
    return tag("header", parts)


def _verdict(result: Result) -> Html:
    """Return the banner. Only a pass with no warning is green."""
    title = phrases.status_word(result)
    if phrases.zero_blocks(result):
        title += ", with the grade 0"
    tone = "warning" if result.passed and result.findings else result.status
    return tag(f"div.verdict.{tone}", tag("p", title), tag("p", " ".join(sheet.closing(result))))


def _what_was_graded(result: Result) -> Content:
    made = result.provenance or Provenance("")
    parts: list[Content] = []
    source = made.remote or result.path
    if source not in (_title(result), os.curdir):
        parts.append(f"{source} \u00b7 ")
    if made.commit:
        parts += ["commit ", tag("code", made.commit[:10])]
    else:
        parts.append("no commit is known")
    if made.time:
        parts.append(f" \u00b7 checked on {time_text(made.time)}")
    return parts


def _tile(block: Block, result: Result, prefix: str) -> Html:
    decided = tag("small.decision", "staff decision") if rulings_in(block, result) else None
    return tag(f"a.{block.answer}", tag("span", block.name), tag("b", sheet.ANSWERS[block.answer]),
               decided, tag("i"), href=f"#{prefix}-{block.name}")


def _fault_list(faults: dict[str, Entry]) -> Content:
    if not faults:
        return None
    lines = []
    for anchor, entry in faults.items():
        place = place_of(entry.shown)
        lines.append(tag("li", badge(entry.level, entry.level_name), " ",
                         tag("a", entry.shown.headline, href=f"#{anchor}"), " ",
                         tag("code", place) if place else None))
    return tag("section", tag("h2", "Fix first"), tag("ol.faults", lines))


def _blocks(result: Result, entries: dict[str, Entry], prefix: str) -> Iterator[Html]:
    """Yield the blocks. Each entry stands in one block, and the others that it breaks link it."""
    block_of = {rule: block.name for block in result.sheet for rule in rules_in(block)}
    blocks_of = {anchor: [block_of[rule] for rule in entry.rules if rule in block_of]
                 for anchor, entry in entries.items()}
    yield from (entry_card(entries[anchor], anchor) for anchor in entries if not blocks_of[anchor])
    for block in result.sheet:
        own = [anchor for anchor in entries if blocks_of[anchor][:1] == [block.name]]
        others = [anchor for anchor in entries if block.name in blocks_of[anchor]
                  and anchor not in own]
        faults = [entry_card(entries[anchor], anchor) for anchor in own]
        faults += [link_to(entries[anchor], anchor) for anchor in others]
        faults += _untold(block, result, [entries[anchor] for anchor in own + others])
        yield block_section(block, result, faults, f"{prefix}-{block.name}")


def _untold(block: Block, result: Result, entries: Sequence[Entry]) -> list[Html]:
    """Return a line for each error that has no entry, since it follows from another fault."""
    told = {rule for entry in entries if entry.level != "warning" for rule in entry.rules}
    headlines = [found.headline for found in result.findings if found.severity == "error"
                 and found.rule in rules_in(block) and found.rule not in told]
    return [tag("p.elsewhere", headline) for headline in dict.fromkeys(headlines)]


def _without_blocks(result: Result, entries: dict[str, Entry]) -> Html:
    rulings = result.book_row.rulings if result.book_row else ()
    return tag("section", [decision_card(ruling, result) for ruling in rulings],
               [entry_card(entry, anchor) for anchor, entry in entries.items()],
               not_checked(result, list(result.rules)), folded_rules(result, list(result.rules)))


def _how_it_was_checked(result: Result) -> Html:
    made = result.provenance or Provenance("")
    facts = [("What ran", result.facts), ("Options", made.options),
             ("Version of mazecheck", made.version), ("Commit", made.commit),
             ("Date of the commit", made.date),
             ("After the deadline", counted(made.later, "commit") if made.later else ""),
             ("How a clone differs", made.difference)]
    book_row = result.book_row or BookRow()
    facts += book_row.columns.items()
    if not phrases.missing_work(result):  # its entry says all that the notes would
        facts += [("Note", note) for note in (*result.notes, result.omitted)
                  if note not in book_row.decisions]
    return tag("section", tag("h2", "About this check"),
               pairs("dl.evidence", [(title, text) for title, text in facts if text]),
               _other_checks(result))


def _other_checks(result: Result) -> Content:
    if not result.history:
        return None
    rows = []
    for other in result.history:
        when = time_text(other.provenance.time) if other.provenance.time else "time not recorded"
        file = other.page or other.file
        rows.append((tag("a", when, href=link(file)) if file else when,
                     _other_check(other, result)))
    return tag("details.history", tag("summary", counted(len(rows), "other check")),
               pairs("dl.evidence", rows))


def _other_check(other: Earlier, result: Result) -> Content:
    """Return what another check gave, with each rule that has another outcome now."""
    made = other.provenance
    changes = [f"\n{rule}: {other.rules[rule]} then, {now} now"
               for rule, now in result.rules.items()
               if result.figures and other.rules.get(rule, now) != now]
    return badge(other.status), f" {made.commit[:7]} {made.options}", changes
