"""When a fault happens. A condition is fitted to the runs, and said only once it is tested."""

from collections.abc import Callable, Container, Iterator, Sequence
from math import comb
from typing import NamedTuple

from ...evidence.case import KINDS, Case
from ...evidence.variations import mode_name, resized, with_seeds
from ...model.words import some

_CHANCE, _WORTH_TESTING = 0.002, 0.05  # that the failing runs meet a condition by chance
_SEEDS = 6  # on each side of a condition
_NEARLY_ALL = 0.9
MIXED_UP = "look for x and y, or WIDTH and HEIGHT, in each other's place"
ON_PATTERN = KINDS["on-42"].circumstance


class Condition(NamedTuple):
    text: str = ""
    advice: str = ""
    is_tested: bool = False
    questions: Sequence[Case] = ()  # that would test it


class _Guess(NamedTuple):
    text: str
    holds: Callable[[Case], bool]
    escapes: Sequence[Case]  # the shown case, changed just so that it does not hold
    advice: str = ""
    has_alternatives: bool = False


def condition_of(failing: Sequence[Case], applied: Sequence[Case],
                 made: Container[str]) -> Condition:
    """`failing` starts with the case that is shown, and `made` names all that were run."""
    shown = failing[0]
    if len(failing) == len(applied) or shown.repeats:
        return Condition()
    if not shown.is_valid:
        return Condition(f"for {some([case.name for case in failing], 3)}")
    circumstances = {case.circumstance for case in failing}
    # A small grid that works with most seeds is not why it failed.
    is_luck = (shown.is_plain or shown.kind == "tiny") and 2 * len(failing) < sum(
        case.size == shown.size for case in applied)
    seen = Condition(shown.circumstance if len(circumstances) == 1 and not is_luck else "")
    plain = sum(not case.circumstance for case in applied)
    if shown.is_own or shown.may_be_slow or not shown.seed or (
        sum(not case.circumstance for case in failing) >= _NEARLY_ALL * plain > 0
    ):
        return seen
    # First: is it the seed?
    questions = with_seeds(shown, _SEEDS) if len(failing) <= _SEEDS else []
    guesses = _best_guesses(failing, applied)
    escapes = [[escape, *with_seeds(escape, _SEEDS)] for guess in guesses
               for escape in guess.escapes]
    questions = [case for case in (*questions, *sum(escapes, [])) if case.name not in made]
    answered = {case.name for case in applied}
    if questions or not guesses or _chance(guesses[0], failing, applied) > _CHANCE or any(
        2 * sum(case.name in answered for case in cases) < len(cases) for cases in escapes
    ):
        return seen._replace(questions=questions)
    return Condition("only " + ", and ".join(guess.text for guess in guesses), guesses[0].advice,
                     is_tested=True)


def _chance(guess: _Guess, failing: Sequence[Case], among: Sequence[Case]) -> float:
    holding, count = sum(map(guess.holds, among)), min(len(failing), 50)
    return comb(holding, count) / comb(len(among), count)


def _best_guesses(failing: Sequence[Case], applied: Sequence[Case]) -> list[_Guess]:
    """Return the one that chance explains least, and a second if that adds as much."""
    guesses = [guess for guess in _guesses(failing, applied) if all(map(guess.holds, failing))]
    best = min(guesses, key=lambda guess: _chance(guess, failing, applied), default=None)
    if best is None or _chance(best, failing, applied) > _WORTH_TESTING:
        return []
    within = list(filter(best.holds, applied))
    # Two conditions with "or" are more than a reader can follow.
    second = min((guess for guess in guesses if guess is best or not guess.has_alternatives),
                 key=lambda guess: _chance(guess, failing, within))
    is_circumstance = not best.text.startswith(("when", "with PERFECT"))
    adds_nothing = is_circumstance or _chance(second, failing, within) > _CHANCE
    return [best] if adds_nothing else [best, second]


def _guesses(failing: Sequence[Case], applied: Sequence[Case]) -> Iterator[_Guess]:
    shown = failing[0]
    width, height = shown.size
    other_mode = shown._replace(name=f"{mode_name(not shown.perfect)}-{shown.name}",
                                perfect=not shown.perfect, is_faithful=False)
    yield _Guess(f"with PERFECT={shown.perfect}", lambda case: case.perfect == shown.perfect,
                 [other_mode if shown.circumstance else resized(other_mode, width, height)])
    if shown.kind != "tiny" and (circumstance := KINDS[shown.kind].circumstance):
        if all(case.kind == shown.kind for case in failing):
            yield _Guess(circumstance, lambda case: case.kind == shown.kind,
                         [resized(shown, width, height)])
        return
    for axis in (0, 1):
        yield from _side_guesses(axis, failing, applied)
    yield from _either_side(failing)
    if len({case.size for case in failing}) > 2:
        square = [resized(shown, max(shown.size), max(shown.size))]
        yield _Guess("when HEIGHT > WIDTH", lambda each: each.height > each.width, square,
                     MIXED_UP)
        yield _Guess("when WIDTH > HEIGHT", lambda each: each.width > each.height, square,
                     MIXED_UP)
        yield _Guess("when WIDTH is not HEIGHT", lambda each: each.width != each.height, square,
                     MIXED_UP)
        yield _Guess("when an x is not below HEIGHT, or a y not below WIDTH",
                     lambda each: max(*each.entry, *each.exit) >= min(each.size), square, MIXED_UP,
                     has_alternatives=True)


def _side_guesses(axis: int, failing: Sequence[Case],
                  applied: Sequence[Case]) -> Iterator[_Guess]:
    name = ("WIDTH", "HEIGHT")[axis]
    sides = {case.size[axis] for case in failing}
    across = {case.size[1 - axis] for case in failing}
    tried = {case.size[axis] for case in applied if case.size[1 - axis] in across}

    def beside(side: int, *others: int) -> list[Case]:
        """Return a failing case of that side with each of the other sides."""
        case = next(each for each in failing if each.size[axis] == side)
        sizes = ((other, case.height) if axis == 0 else (case.width, other) for other in others)
        return [resized(case, *size) for size in dict.fromkeys(sizes)]

    # The side next to the failing ones, and one halfway to the next that was tried: a bisection.
    least, most = min(sides), max(sides)
    above = min((side for side in tried if side > most), default=most + 9)
    below = max((side for side in tried if side < least), default=min(2, least - 1))
    yield _Guess(f"when {name} < {most + 1}", lambda case: case.size[axis] <= most,
                 beside(most, most + 1, (most + 1 + above) // 2))
    yield _Guess(f"when {name} > {least - 1}", lambda case: case.size[axis] >= least,
                 beside(least, least - 1, (least + below) // 2))
    if len(sides) > 2:
        yield _Guess(f"when {name} is {'odd' if most % 2 else 'even'}",
                     lambda case: case.size[axis] % 2 == most % 2, beside(most, most - 1),
                     f"look at how {name} is halved, as for the centre")


def _either_side(failing: Sequence[Case]) -> Iterator[_Guess]:
    def guess(narrow: Case, low: Case) -> _Guess:
        width, height = narrow.width + 1, low.height + 1
        return _Guess(f"when WIDTH < {width} or HEIGHT < {height}",
                      lambda case: case.width < width or case.height < height,
                      [resized(narrow, width, narrow.height), resized(low, low.width, height)],
                      has_alternatives=True)

    by_size = list({case.size: case for case in failing}.values())
    for narrow in by_size:
        wider = [case for case in by_size if case.width > narrow.width]
        low = max(wider, key=lambda case: (case.height, case.width), default=narrow)
        if low.height < narrow.height - 1 and narrow.width < low.width - 1:
            yield guess(narrow, low)
