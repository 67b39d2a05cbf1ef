"""Pressing keys in a program, and recording what each key did.

Every question about a menu is answered from this record: which keys save the maze, which keys make
a new maze, show the path or change the colours, and which keys cause a traceback.

A `Guess` is one key, click or typed line. A `Way` is a sequence of them, from the first prompt.
"""

from collections.abc import Sequence
from contextlib import AbstractContextManager, ExitStack
from typing import NamedTuple, Protocol

from ...evidence.case import Case
from ...evidence.keys import CLOSE, ENTER, SIGNALS
from ...evidence.run import Crash, State
from ...evidence.screen import Suspect
from ...maze.reading.mazefile import MazeFile
from ...model.grid import Grid
from ...running import timeouts
from ..program.checkpoint import Checkpoint, NewRun
from ..program.constants import Constant
from ..program.driver import Driver
from ..program.run_log import log
from .guesses import (NONSENSE, Guess, Way, clicks_on_painted_buttons, guesses_for, is_announced,
                      keys_of, offered, words_in)
from .prompt import Prompt, question_in

PRESSES = 6  # of one key, since a list of colours may run out only after several
UNSETTLED = 8  # the cost of a key after which the program does not come to rest
_QUICK = 0.25  # the cost of a typed line that gets only a short answer; any other key costs 1
_SHORT_ANSWER = 40_000  # bytes: a menu and one drawing of the maze


class Picture(NamedTuple):
    """What the screen showed after a key."""

    effect: str = ""  # of the key on the maze
    other_change: str = ""  # REDRAWN or UNREAD, if the key had no effect
    is_identical: bool = False  # nothing at all has changed
    new_maze: Grid | None = None  # after a key for a new maze, if it was read without doubt
    lacks_path: bool = False  # that new maze shows its entry and its exit, but no path
    leaves_file_path: bool = False  # the path that the key showed or hid is not the file's
    hides_path: bool = False  # the path was on the screen before the key


class ScreenReader(Protocol):
    """Reads the screen of one run after another."""

    def begin(self, driver: Driver) -> bool:
        """Remember what a new run shows, and return whether its screen could be read."""

    def read_change(self, driver: Driver) -> Picture:
        """Return what has changed since the last effect in this run."""


class Step(NamedTuple):
    """One key that was pressed, and what came of it. The start of a run is a step with no key."""

    prompt: Prompt | None  # at which the key was pressed
    keys: str
    next_prompt: Prompt | None  # None if the program does not wait for another key
    pressed: str  # all keys since the program was started
    ending: State
    cost: float  # how much of a budget it uses: see _cost_of
    crash: Crash | None
    picture: Picture
    file: MazeFile | None  # the maze in OUTPUT_FILE
    has_written: bool  # the key changed OUTPUT_FILE
    other_file: str  # the name of another file that holds a maze


class Explorer:
    """Presses keys in runs of one case, and keeps the current run for as long as it is of use.

    `start` gives a new run that waits at the first prompt. The current run holds a core, so end it
    before any other run is started.
    """

    def __init__(
        self, case: Case, start: NewRun, constants: Sequence[Constant] = (),
        reader: ScreenReader | None = None, weight: int = 0,
    ) -> None:
        self.case = case
        self.steps: list[Step] = []  # the record
        self.prompts: list[Prompt] = []  # the first prompt comes first
        self.prompt: Prompt | None = None  # where the current run waits
        self.runs = 0
        self.starts = 0  # the runs that began at the program's start, and not at its prompt
        self.has_window = self.has_mouse = False
        self.seconds_for_a_key = 0.0  # as many as for the start, unless the caller sets fewer
        self._constants, self._reader = constants, reader
        self._start = start
        self._checkpoint, self._run = Checkpoint(self._count_start, weight), ExitStack()
        self._driver: Driver | None = None
        self._way: Way | None = None  # that the current run has taken, if its state is known
        self._tried: dict[tuple[str, ...], Step] = {}  # by the keys from the first prompt
        self._led_to: dict[tuple[Prompt | None, str], Prompt | None] = {}  # by prompt and keys

    def close(self) -> None:
        self.end_run()
        self._checkpoint.close()

    def end_run(self) -> None:
        """End the current run, so that its core is free."""
        self._run.close()
        self._driver = self._way = self.prompt = None

    def try_keys(self, way: Way) -> Step | None:
        """Press these keys from the first prompt, read the screen, and return the last key's step.

        Return None if the run does not get as far as the last key. Keys that were tried before are
        answered from the record.
        """
        wanted = _keys_in(way)
        if wanted in self._tried:
            return self._tried[wanted]
        is_on_the_way = self._way is not None and _keys_in(self._way) == wanted[:len(self._way)]
        if not (is_on_the_way or self._start_in_known_state()):
            return None
        for count in range(len(self._way or ()) + 1, len(way) + 1):
            if not self.prompt:
                return None
            self._take_last_key(way[:count], is_goal=count == len(way))
        return self._tried[wanted]

    def press(self, key: Guess) -> Step:
        """Press a key in the current run, and return its step. The screen is not read."""
        assert self._driver and self.prompt
        self._way = None
        # What an animation goes on to do is seen after the next key.
        self._driver.patience, self._driver.sight = 1, lambda _: None
        return self._press(key, reads_screen=False)

    def restart(self) -> bool:
        """Begin a new run. Return whether it waits for a key."""
        self.end_run()
        self._driver = driver = self._run.enter_context(self._checkpoint.run())
        self.runs += 1
        self.seconds_for_a_key = self.seconds_for_a_key or driver.limit
        driver.has_file()  # which reads the file
        driver.survived = driver.crash()  # no key has caused it
        if driver.is_waiting and not self.prompts:
            self._add_prompt(_read_prompt(driver, driver.text(), has_words=True), ())
            self.has_window, self.has_mouse = driver.is_window, "mouse" in driver.session.inputs
            self._tried[()] = self._record("", self.prompts[0], Picture(), has_written=False,
                                           cost=0)
        if driver.is_waiting:
            self.prompt = self.prompts[0]
        return driver.is_waiting

    def suspects(self) -> list[Suspect]:
        """Return each traceback in the record, with the keys that may cause it again."""
        found = []
        for step in self.steps:
            # The stand-in for mlx ends its loop at the close button, and the real one does not.
            if step.crash and step.prompt and step.keys != CLOSE:
                keys = keys_of(step.prompt.way) + step.keys
                times = 1 if keys.endswith(SIGNALS) else PRESSES
                shortest = self.steps[0].pressed + keys * times
                found.append(Suspect(self.case, step.crash, (shortest, step.pressed)))
        return found

    def _count_start(self) -> AbstractContextManager[Driver]:
        """Return a new run, and count it among those that had to start from the beginning."""
        self.starts += 1
        return self._start()

    def _start_in_known_state(self) -> bool:
        """Begin a new run. Return whether it waits for a key, on a screen that can be read."""
        if not self.restart():
            return False
        assert self._driver
        if self._reader and not self._reader.begin(self._driver):
            return False
        self._way = ()
        return True

    def _take_last_key(self, way: Way, is_goal: bool) -> None:
        """Press the last key of `way` in a run that has got the keys before it, and record that.

        `is_goal` says that the caller wants no further key. If such a key changes nothing, the run
        still counts as being where it was, and can be used for the next try.
        """
        earlier = self._tried.get(_keys_in(way))
        step = self._press(way[-1], reads_screen=not earlier or bool(earlier.picture.effect))
        self._tried.setdefault(_keys_in(way), step)
        if not self.prompt:
            self._way = None
        elif not (is_goal and _changed_nothing(way[-1], step)):
            self._way = way

    def _press(self, key: Guess, reads_screen: bool) -> Step:
        """Press a key, add what came of it to the record, and return that step."""
        driver = self._driver
        assert driver
        content, known_texts = driver.output.content, len(driver.session.texts)
        printed = driver.session.transcript.size
        type_keys(driver, key.keys, self.seconds_for_a_key)
        picture = Picture()
        if reads_screen and self._reader and driver.is_waiting:
            picture = self._reader.read_change(driver)
        next_prompt = None
        if driver.is_waiting and not key.keys.endswith(SIGNALS):
            # The terminal shows the line that was typed, which is no part of the next prompt.
            text = driver.text().removeprefix(key.keys.replace(ENTER, "\n"))
            if driver.is_window:  # whose texts are never forgotten, so only the new ones count
                text = "\n".join([*driver.session.texts[known_texts:], driver.printed()])
            next_prompt = self._identify_prompt(text, key, has_effect=bool(picture.effect))
        driver.has_file()  # which reads the file again
        has_written = driver.output.content != content
        cost = _cost_of(driver, driver.session.transcript.size - printed, has_written)
        step = self._record(key.keys, next_prompt, picture, has_written, cost)
        log.info("%s: key %s: %s", self.case.label, key.keys, _in_words(step))
        self._led_to.setdefault((self.prompt, key.keys), next_prompt)
        self.prompt = None if step.crash and not step.crash.is_in_thread else next_prompt
        return step

    def _identify_prompt(self, text: str, key: Guess, has_effect: bool) -> Prompt:
        """Return the known prompt that the text after the key shows, or else add a new one."""
        assert self._driver and self.prompt
        expected = self._led_to.get((self.prompt, key.keys)) if self._way is None else None
        is_message = has_effect or key.origin == NONSENSE or expected is not None
        now = _read_prompt(self._driver, text, has_words=not is_message)
        now.words -= set(words_in(key.keys))
        # Beside a menu, or after a wild guess, new words are an answer such as "Wrong key".
        if now.reads_lines and (now.offers or (now.question and not is_announced([key]))):
            now.words = frozenset()
        for known in (expected, self.prompt, *self.prompts):
            if known and now.is_like(known):
                return known
        way = self.prompt.way if self._way is None else self._way
        return self._add_prompt(now, (*way, key))

    def _add_prompt(self, prompt: Prompt, way: Way) -> Prompt:
        """Add a new prompt, with the keys that led to it and those to try there, and return it."""
        assert self._driver
        prompt.way, prompt.guesses = way, guesses_for(self._driver, self._constants)
        if self._reader and self._driver.is_window and "mouse" in self._driver.session.inputs:
            prompt.guesses = [*prompt.guesses, *clicks_on_painted_buttons(self._driver)]
        self.prompts.append(prompt)
        return prompt

    def _record(
        self, keys: str, next_prompt: Prompt | None, picture: Picture, has_written: bool,
        cost: float,
    ) -> Step:
        """Add a step with the current state of the run to the record, and return it."""
        driver = self._driver
        assert driver
        # To look for other files is slow, and only a new maze makes it of interest.
        looks_around = self._reader is not None and (not keys or bool(picture.effect))
        other_file = driver.output.stray_name
        if looks_around and not other_file:
            other_file = driver.output.other_maze()
        self.steps.append(Step(
            prompt=self.prompt, keys=keys, next_prompt=next_prompt, pressed=driver.pressed,
            ending=driver.state, cost=cost, crash=driver.crash(), picture=picture,
            file=driver.output.maze, has_written=has_written, other_file=other_file))
        return self.steps[-1]


def type_keys(driver: Driver, keys: str, seconds: float) -> None:
    """Type the keys one by one, each with its own time limit, and stop at a traceback.

    A thread that dies before the last key does not stop the typing.
    """
    def has_crashed() -> bool:
        crash = driver.crash()
        return crash is not None and not crash.is_in_thread

    driver.survived = driver.crash() or driver.survived  # these keys have not caused it
    signal = next((each for each in SIGNALS if keys.endswith(each)), "")
    driver.limit = driver.session.seconds + seconds
    for _ in driver.strokes(keys.removesuffix(signal), until=has_crashed):
        if driver.is_waiting:
            driver.limit = driver.session.seconds + seconds
    if signal and driver.is_waiting:
        driver.ends_at_a_crash = True  # a signal may end only the thread that reads the keys
        driver.limit = driver.session.seconds + seconds * timeouts.ANSWER_TO_SIGNAL
        driver.press(signal, until=has_crashed)


def _cost_of(driver: Driver, printed: int, has_written: bool) -> float:
    """Return how much of a budget of tries the last key uses, given the bytes it `printed`.

    No time is measured, so a busy machine changes no result.
    """
    if driver.state == "timeout" or driver.screen_keeps_changing:
        return UNSETTLED
    if driver.reads_lines and printed < _SHORT_ANSWER and not has_written:
        return _QUICK
    return 1


def _keys_in(way: Way) -> tuple[str, ...]:
    return tuple(key.keys for key in way)


def _read_prompt(driver: Driver, text: str, has_words: bool) -> Prompt:
    """Return the prompt that a text shows. Its words are kept only if `has_words` is true."""
    words = [*words_in(text), *driver.session.targets] if has_words else []
    question = question_in(text) if driver.reads_lines else []
    return Prompt(driver.reads_lines, question, offered(text, driver.reads_lines),
                  frozenset(words))


def _changed_nothing(key: Guess, step: Step) -> bool:
    """Return whether the run is surely as it was before the key.

    That is never so for a key that the menu offers, since it may have an effect that does not
    show.
    """
    if is_announced([key]) or "<Hold" in key.keys or step.next_prompt is not step.prompt:
        return False
    return step.picture.is_identical and not (step.crash or step.has_written)


def _in_words(step: Step) -> str:
    """Return what a step did, for the trace."""
    if step.crash:
        return f"a traceback, {step.crash.error}"
    parts = [step.picture.effect or step.picture.other_change, step.ending]
    if step.has_written:
        parts.append("the file changed")
    if step.next_prompt and step.next_prompt is not step.prompt:
        parts.append(f"at the prompt behind {keys_of(step.next_prompt.way) or 'no key'}")
    return ", ".join(filter(None, parts))
