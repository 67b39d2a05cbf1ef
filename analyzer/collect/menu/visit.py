"""One visit to a program's menu: find the three keys, walk its prompts, and confirm tracebacks."""

from collections.abc import Collection, Sequence
from contextlib import closing

from ...evidence.case import Case
from ...evidence.run import Run
from ...evidence.screen import KeyCrash, Menu, Sighting, Suspect, Walk
from ...evidence.weights import WEIGHTS
from ..program.program import Program
from ..screen.sighting import View
from .explorer import Explorer
from .guesses import words_in
from .interactions import ANY_KEY, Interactions
from .tracebacks import confirm, crash_in_animation, waiting_run
from .walk import Walker

_QUESTION_WORDS = 3
_SHORT_WALK_INPUTS, _SHORT_WALK_RUNS = 10, 4  # a short walk gets one in so many of a full one's


def visit_menu(
    program: Program, view: View, views: Sequence[View], wanted: Collection[str]
) -> tuple[Menu, Walk]:
    """Return what the keys of the menu do, and the result of typing at each of its prompts.

    `view` is the run in which the maze was read best, and `views` are all such runs. `wanted`
    holds "menu", "walk" or both, for the parts that the rules need.
    """
    interactions = Interactions(program, view)
    walk = Walk()
    with closing(interactions.explorer) as explorer:
        menu = interactions.find()
        if menu and "walk" in wanted:
            ways = {effect: attempt.way for effect, attempt in interactions.found.items()}
            walk = Walker(explorer, WEIGHTS[program.habits.screen_weight], ways).walk()
    if menu is None:
        behind = [each.behind(ANY_KEY.keys) for each in views]
        return visit_menu(program, view.behind(ANY_KEY.keys), behind, wanted)
    if "menu" in wanted:
        menu = interactions.with_other_configs(menu, views)
    if "walk" in wanted:
        suspects = [*explorer.suspects(), *interactions.suspects, *view.suspects]
        walk = _with_crashes(program, view.sighting, walk, suspects)
    return menu, walk


def walk_without_a_picture(
    program: Program, sighting: Sighting, suspects: Sequence[Suspect] = ()
) -> Walk:
    """Type at each prompt of a program whose maze cannot be read, and return the result."""
    with closing(_explorer(program, sighting.case, sighting.keys_to_maze)) as explorer:
        walk = Walker(explorer, WEIGHTS[program.habits.screen_weight]).walk()
    return _with_crashes(program, sighting, walk, [*explorer.suspects(), *suspects])


def _with_crashes(
    program: Program, sighting: Sighting, walk: Walk, suspects: Sequence[Suspect]
) -> Walk:
    """Return the walk with the tracebacks that come again when their keys are repeated.

    `suspects` are those met so far. The prompt before the menu, and Ctrl-C during an animation,
    are tried here too.
    """
    suspects = [*suspects, *program.habits.saving.suspects]
    if sighting.keys_to_maze:
        suspects += _suspects_at_first_prompt(program, sighting.case, "")
    crashes, unconfirmed = confirm(program, suspects)
    if not any(each.is_signal for each in crashes):
        if crash := crash_in_animation(program, sighting.case):
            crashes.append(crash)
    return walk._replace(crashes=crashes, unconfirmed=unconfirmed)


def crashes_at_error_prompts(program: Program, runs: Sequence[Run]) -> list[KeyCrash]:
    """Return the tracebacks at questions such as "Try again?", which only some configs lead to."""
    if not program.habits.working_run:
        return []
    if all(run.case.is_valid for run in runs):  # no other rule has asked for an invalid config
        runs = [program.run(program.habits.working_run.case.but(
            kind="invalid", mutation=("WIDTH", "{key}=abc"), is_faithful=False))]
    by_question: dict[tuple[str, ...], Run] = {}
    for run in runs:
        if run.ending == "waiting" and run.content is None and not run.words.traceback:
            by_question.setdefault(_last_words(run), run)
    for usual in program.habits.first:  # that prompt has been walked
        by_question.pop(_last_words(usual), None)
    suspects = []
    for run in list(by_question.values())[:WEIGHTS[program.habits.screen_weight].error_prompts]:
        suspects += _suspects_at_first_prompt(program, run.case, run.keys)
    return confirm(program, suspects)[0]


def _last_words(run: Run) -> tuple[str, ...]:
    """Return the last words that a run has printed, which tell one question from another."""
    return tuple(words_in(run.words.tail)[-_QUESTION_WORDS:])


def _suspects_at_first_prompt(program: Program, case: Case, keys: str) -> list[Suspect]:
    """Return the tracebacks of a short walk at a prompt that is not the menu, such as a title."""
    effort = WEIGHTS[program.habits.screen_weight]
    short = effort._replace(inputs=effort.inputs // _SHORT_WALK_INPUTS,
                            runs=effort.runs // _SHORT_WALK_RUNS)
    with closing(_explorer(program, case, keys)) as explorer:
        Walker(explorer, short).walk(deepest=0)
    return explorer.suspects()


def _explorer(program: Program, case: Case, keys: str) -> Explorer:
    """Return an explorer that begins after these keys, and reads no screen."""
    case = case.but(purpose="trying the menu")
    return Explorer(case, lambda: waiting_run(program, case, keys, is_fork=True),
                    program.launcher.constants, weight=program.habits.screen_weight)
