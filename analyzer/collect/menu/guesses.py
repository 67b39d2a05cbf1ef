"""The keys that are worth trying where a program waits, each with the cost of trying it."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from ...evidence import keys as notation
from ...evidence.keys import CLOSE, CTRL_D, DOWN, ENTER, ESCAPE
from ...running.hook.canvas import ANYWHERE
from ..program.constants import Constant
from ..program.driver import Driver
from .offers import offers_in, suggests

# Where a guess comes from.
SETTINGS, SCREEN, SOURCE, HABIT, NONSENSE = "settings", "screen", "source", "habit", "nonsense"
# What a guess costs: a key whose label fits the goal, a key that the screen offers, a value that
# the source compares input with, a key that many programs use, and anything else.
# Cheap guesses are tried first. Adding or taking 1 puts a guess just after or before such a group.
LABELLED, OFFERED, COMPARED, USUAL, FAR_FETCHED = 1, 3, 5, 7, 9
TWO_OFFERED_KEYS = 2 * OFFERED  # a search that has tried all up to this cost has seen the menu
TWO_LABELLED_KEYS = 2 * LABELLED

_USUAL_KEYS = "123rpcsgnhwtq45"
_USUAL_ANSWERS = ("2", "1", "y", "blue", "200")
_MOST_WORDS = 12  # at the end of the screen, that are tried as commands
_MOST_ARROWS, _FEW_ARROWS = 9, 3  # entries that are tried in a menu with a cursor
_ASKS_FOR_KEY = re.compile(r"(?i)\b(?:any key|a key|enter|return|space|entr.e|intro|touche"
                           r"|tecla|taste)\b")
_CURSES_CODES = {258: DOWN, 259: notation.UP, 260: "<Left>", 261: "<Right>", 343: ENTER}
_READ_CHARACTERS = 3000  # at the end of the output, in which words are looked for
_QUESTION_CHARACTERS = 600  # at the end of the output, in which "press any key" is looked for
_MENU_NUMBERS = 30  # a larger number in the source is hardly an entry of a menu
_PRINTABLE_CODES = range(32, 127)
_SPECIAL_KEY_CODES = 0xFF00  # X11's codes for Esc, the arrows and the like lie above this


class Guess(NamedTuple):
    """A key, a click or a line that is worth trying, with the label that the menu gives it."""

    keys: str
    origin: str
    cost: int
    label: str = ""

    def cost_for(self, goals: Collection[str]) -> int:
        """Return the cost, which is lower if the label speaks of one of the goals."""
        if self.label and any(suggests(self.label, goal) for goal in goals):
            return min(self.cost, LABELLED if self.origin == SCREEN else OFFERED)
        return self.cost


Way = tuple[Guess, ...]  # keys that are pressed one after another


def keys_of(way: Way) -> str:
    return "".join(key.keys for key in way)


def is_announced(way: Sequence[Guess]) -> bool:
    """Return whether the screen or the settings name each of these keys."""
    return all(key.cost <= OFFERED for key in way)


def is_button(guess: Guess) -> bool:
    """Return whether the guess is a click on a text or an image in a window."""
    return guess.keys.startswith("<Click") and guess.label != ANYWHERE


def words_in(text: str) -> list[str]:
    """Return the different words near the end of a text, ordered by their last appearance."""
    words = re.findall(r"[^\W\d_]{2,20}", text[-_READ_CHARACTERS:].lower())
    return list(dict.fromkeys(reversed(words)))[::-1]


def offered(text: str, reads_lines: bool) -> list[Guess]:
    """Return the keys that a text announces."""
    ending = ENTER if reads_lines else ""
    return [Guess(key if key in notation.LINE_ENDS else key + ending, SCREEN, OFFERED, label)
            for key, label in offers_in(text)]


def guesses_for(driver: Driver, constants: Sequence[Constant]) -> list[Guess]:
    """Return every key worth trying where the program waits. A key may come more than once.

    The keys come from the screen, from the `constants` of its code, and from common habits.
    """
    offers = offered(driver.text(), driver.reads_lines)
    from_source = list(_from_source(driver, constants))
    if len(offers) > 1:  # a menu that names its keys hardly takes words such as "wall" too
        from_source = [guess._replace(label="") for guess in from_source]
    compared = {guess.keys for guess in from_source}
    return [*offers, *_from_screen(driver, offers, compared), *from_source,
            *_usual_keys(driver, len(offers) > 2, compared)]


def clicks_on_painted_buttons(driver: Driver) -> list[Guess]:
    """Return a click on each button that is painted in the window. The run must keep pixels."""
    from ..screen.buttons import painted_buttons  # only a window with a mouse needs this

    return [Guess(f"<Click {x},{y}>", SCREEN, OFFERED)
            for frame in driver.frames()[:1] for x, y in painted_buttons(frame)]


def _from_screen(
    driver: Driver, offers: Sequence[Guess], compared: Collection[str]
) -> Iterator[Guess]:
    """Yield the keys that the screen hints at without offering them: Enter, clicks and words.

    `compared` are the keys that the program's code compares something with.
    """
    text, is_menu = driver.text(), len(offers) > 1
    if driver.is_window and "held-keys" in driver.session.inputs:
        for offer in offers:
            if "Ctrl" not in offer.keys:
                yield Guess(f"<Hold {offer.keys.strip('<>')}>", SCREEN, OFFERED + 1, offer.label)
    if asks := _ASKS_FOR_KEY.search(text[-_QUESTION_CHARACTERS:]):
        key = "<Space>" if asks.group().lower() == "space" else ENTER
        yield Guess(key, SCREEN, COMPARED if is_menu else LABELLED)
    for target in driver.session.targets if driver.is_window else ():
        place, _, label = target.partition(" ")
        if "keys" in driver.session.inputs and offers_in(label):
            label = ""  # the text names a key, so it is hardly a button
        if re.fullmatch(r"\d{1,5},\d{1,5}", place):
            yield Guess(f"<Click {place}>", SCREEN, COMPARED + 1, label)
    words = words_in(text)
    for word in words:
        # A word on the screen may be a command, or its first letter may be a key.
        keys = word + ENTER if driver.reads_lines else word[0]
        if keys in compared:
            yield Guess(keys, SCREEN, OFFERED + 1, "" if is_menu else word)
        elif not is_menu and word in words[-_MOST_WORDS:]:
            yield Guess(keys, SCREEN, USUAL)


def _from_source(driver: Driver, constants: Sequence[Constant]) -> Iterator[Guess]:
    """Yield the values that the program's code compares something with, as keys."""
    values = {constant.value for constant in constants}
    # A command may take one of the colours that the source knows, as in "walls red".
    colour = next((name for name in ("red", "blue") if name in values), "")
    for value, is_likely in constants:
        keys = _keys_for(value, driver)
        # A window gets numbers, so a string of the source is hardly one of its keys.
        if not keys or (driver.is_window and isinstance(value, str) and not is_likely):
            continue
        cost = COMPARED if is_likely else FAR_FETCHED - 1
        yield Guess(keys, SOURCE, cost, value if isinstance(value, str) else "")
        if driver.reads_lines and colour and suggests(str(value), "colour"):
            yield Guess(f"{value} {colour}{ENTER}", SOURCE, cost + 1, str(value))
        if driver.is_window and "held-keys" in driver.session.inputs and is_likely:
            name = keys.strip("<>")
            yield Guess(f"<Hold {name}>", SOURCE, cost + 1)
            if notation.CTRL_CODE in values:
                yield Guess(f"<Ctrl-{name}>", SOURCE, cost + 1)


def _keys_for(value: str | int, driver: Driver) -> str:
    """Return the keys that give this value to the program, or "" if no keys do."""
    if isinstance(value, str) and not (value.isascii() or value.isalpha()):
        return ""  # a piece of the drawing
    if driver.reads_lines:
        is_typable = value < _MENU_NUMBERS if isinstance(value, int) else value.isprintable()
        return notation.literal(str(value)) + ENTER if is_typable else ""
    if isinstance(value, str):
        keys = notation.literal(value)
        if value.title() in notation.NAMED:
            return f"<{value.title()}>"
        return keys if len(notation.split(keys)) == 1 and keys.isprintable() else ""
    if driver.is_window:
        is_key_code = value in _PRINTABLE_CODES or value > _SPECIAL_KEY_CODES
        return notation.of_code(value) if is_key_code else ""
    if value < _PRINTABLE_CODES.stop and notation.literal(chr(value)).isprintable():
        return notation.literal(chr(value))
    return _CURSES_CODES.get(value, "")


def _usual_keys(driver: Driver, is_menu: bool, compared: Collection[str]) -> Iterator[Guess]:
    """Yield the keys that many programs use.

    `is_menu` says that the screen offers several keys itself, which makes these less likely.
    `compared` are the keys that the program's code compares something with.
    """
    yield Guess(ENTER, HABIT, USUAL if is_menu else COMPARED - 1)
    if driver.reads_lines:
        if not is_menu:
            yield from (Guess(answer + ENTER, HABIT, COMPARED + 1) for answer in _USUAL_ANSWERS)
        yield from (Guess(key + ENTER, HABIT, USUAL) for key in _USUAL_KEYS)
        yield Guess(CTRL_D, HABIT, USUAL)
        return
    if not driver.is_window or "keys" in driver.session.inputs:
        yield from (Guess(key, HABIT, USUAL) for key in (*_USUAL_KEYS, "<Space>", ESCAPE))
        # In a window, the arrow may also scroll the maze into view.
        has_cursor = DOWN in compared and (ENTER in compared or driver.is_window)
        for count in range(_arrows_to_try(driver, compared)):
            yield Guess(DOWN * count + ENTER, HABIT, COMPARED - 1 if has_cursor else USUAL)
    if driver.is_window:
        yield Guess(CLOSE, HABIT, COMPARED - 1)


def _arrows_to_try(driver: Driver, compared: Collection[str]) -> int:
    """Return how many entries to try in a menu whose cursor moves with the arrow keys.

    Keys in a window are slow, so there it depends on whether the code mentions (`compared`) the
    down arrow and Enter.
    """
    if not driver.is_window:
        return _MOST_ARROWS
    if DOWN not in compared:
        return 0
    if ENTER in compared and "mouse" not in driver.session.inputs:
        return _MOST_ARROWS
    return _FEW_ARROWS
