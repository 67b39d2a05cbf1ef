"""The keys that are worth trying where a program waits. Words only order them."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from ...evidence import keys as notation
from ...evidence.keys import CLOSE, CTRL_D, DOWN, ENTER, ESCAPE
from ...running.hook.canvas import ANYWHERE
from .constants import Constant
from .driver import Driver
from .offers import offers_in, suggests

# What a guess costs. The search tries the cheapest sequence of guesses first.
TOLD, LABELLED, OFFERED, COMPARED, USUAL, FAR_FETCHED = 0, 1, 3, 5, 7, 9

_USUAL_KEYS = "123rpcsgnhwtq45"
_USUAL_ANSWERS = ("2", "1", "y", "blue", "200")
_MOST_WORDS, _MOST_ARROWS = 12, 9
_ASKS_FOR_KEY = re.compile(r"(?i)\b(?:any key|a key|enter|return|space|entr.e|intro|touche"
                           r"|tecla|taste)\b")
_CURSES_CODES = {258: DOWN, 259: notation.UP, 260: "<Left>", 261: "<Right>", 343: ENTER}


class Candidate(NamedTuple):
    keys: str
    origin: str  # settings, screen, source or usual
    cost: int
    label: str = ""

    def cost_for(self, goals: Collection[str]) -> int:
        if self.label and any(suggests(self.label, goal) for goal in goals):
            return min(self.cost, LABELLED if self.origin == "screen" else OFFERED)
        return self.cost


def candidates(
    driver: Driver, told: Sequence[str], constants: Sequence[Constant]
) -> list[Candidate]:
    """Each sequence of keys once, at its lowest cost."""
    compared = list(_from_source(driver, constants))
    found = [*(Candidate(keys, "settings", TOLD) for keys in told if keys),
             *_from_screen(driver, {each.keys for each in compared}), *compared,
             *_usual(driver, {each.keys for each in compared})]
    unique: dict[str, Candidate] = {}
    for candidate in sorted(found, key=lambda each: each.cost):
        unique.setdefault(candidate.keys, candidate)
    return list(unique.values())


def offered(driver: Driver) -> list[Candidate]:
    """The keys that the screen announces."""
    ending = ENTER if driver.reads_lines else ""
    return [Candidate(key if key in notation.LINE_ENDS else key + ending, "screen", OFFERED, label)
            for key, label in offers_in(driver.text())]


def _clicks(driver: Driver) -> Iterator[Candidate]:
    for target in driver.session.targets if driver.is_window else ():
        place, _, label = target.partition(" ")
        if re.fullmatch(r"\d{1,5},\d{1,5}", place):
            yield Candidate(f"<Click {place}>", "screen", COMPARED + 1, label)


def buttons(driver: Driver) -> list[str]:
    """Return a click on each string and image of its window."""
    return [each.keys for each in _clicks(driver) if each.label != ANYWHERE]


def words_in(text: str) -> list[str]:
    """The distinct words at the end of a text, the last one last."""
    words = re.findall(r"[^\W\d_]{2,20}", text[-3000:].lower())
    return list(dict.fromkeys(reversed(words)))[::-1]


def _from_screen(driver: Driver, compared: Collection[str]) -> Iterator[Candidate]:
    offers, text = offered(driver), driver.text()
    yield from offers
    if driver.is_window and "held-keys" in driver.session.inputs:
        yield from (Candidate(f"<Hold {each.keys.strip('<>')}>", "screen", OFFERED + 1, each.label)
                    for each in offers if "Ctrl" not in each.keys)
    if asks := _ASKS_FOR_KEY.search(text[-600:]):
        key = "<Space>" if asks.group().lower() == "space" else ENTER
        yield Candidate(key, "screen", LABELLED if len(offers) < 2 else COMPARED)
    yield from _clicks(driver)
    words = words_in(text)
    for word in words:
        # A word on the screen may be a command, or its initial may be a key.
        keys = word + ENTER if driver.reads_lines else word[0]
        if keys in compared:
            yield Candidate(keys, "screen", OFFERED + 1, word if len(offers) < 2 else "")
        elif len(offers) < 2 and word in words[-_MOST_WORDS:]:
            yield Candidate(keys, "screen", USUAL)


def _from_source(driver: Driver, constants: Sequence[Constant]) -> Iterator[Candidate]:
    values = {constant.value for constant in constants}
    # A command may take one of the colours that the source knows, as in "walls red".
    colour = next((name for name in ("red", "blue") if name in values), "")
    for value, is_likely in constants:
        if not (keys := _keys_for(value, driver)):
            continue
        cost = COMPARED if is_likely else FAR_FETCHED - 1
        yield Candidate(keys, "source", cost, value if isinstance(value, str) else "")
        if driver.reads_lines and colour and suggests(str(value), "colour"):
            yield Candidate(f"{value} {colour}{ENTER}", "source", cost + 1, str(value))
        if driver.is_window and "held-keys" in driver.session.inputs and is_likely:
            name = keys.strip("<>")
            yield Candidate(f"<Hold {name}>", "source", cost + 1)
            if notation.CTRL_CODE in values:
                yield Candidate(f"<Ctrl-{name}>", "source", cost + 1)


def _keys_for(value: str | int, driver: Driver) -> str:
    """How a constant would be typed to a program that reads as this one does."""
    if driver.reads_lines:
        is_typable = value < 30 if isinstance(value, int) else value.isprintable()
        return notation.literal(str(value)) + ENTER if is_typable else ""
    if isinstance(value, str):
        keys = notation.literal(value)
        if value.title() in notation.NAMED:
            return f"<{value.title()}>"
        return keys if len(notation.split(keys)) == 1 and keys.isprintable() else ""
    if driver.is_window:
        return notation.of_code(value) if 32 <= value < 127 or value > 0xFF00 else ""
    if value < 127 and notation.literal(chr(value)).isprintable():
        return notation.literal(chr(value))
    return _CURSES_CODES.get(value, "")


def _usual(driver: Driver, compared: Collection[str]) -> Iterator[Candidate]:
    is_menu = len(offered(driver)) > 2
    yield Candidate(ENTER, "usual", USUAL if is_menu else COMPARED - 1)
    if driver.reads_lines:
        yield from (Candidate(answer + ENTER, "usual", COMPARED + 1) for answer in _USUAL_ANSWERS
                    if not is_menu)
        yield from (Candidate(key + ENTER, "usual", USUAL) for key in _USUAL_KEYS)
        yield Candidate(CTRL_D, "usual", USUAL)
        return
    if not driver.is_window or "keys" in driver.session.inputs:
        yield from (Candidate(key, "usual", USUAL) for key in (*_USUAL_KEYS, "<Space>", ESCAPE))
        has_cursor = DOWN in compared and ENTER in compared
        for count in range(_MOST_ARROWS):  # a menu with a cursor
            yield Candidate(DOWN * count + ENTER, "usual", COMPARED - 1 if has_cursor else USUAL)
    if driver.is_window:
        yield Candidate(CLOSE, "usual", COMPARED - 1)
