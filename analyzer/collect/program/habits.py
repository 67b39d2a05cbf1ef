"""Learning a program's habits: what it takes to get a maze from it, and how much work that is."""

from collections.abc import Iterator, Sequence

from ...evidence.configs import USUAL_OUTPUT
from ...evidence.habits import Habits
from ...evidence.run import STOPPED
from ...evidence.trial import EXAMPLE_SIZE
from ...model.words import joined
from . import plan
from .driver import Launcher, log, started
from .program import Program
from .saving import find_saving

_LIGHT, _HEAVIEST = 150_000, 3  # lines and bytes; and the most steps of four times that


def learn(launcher: Launcher, mode: str) -> Program:
    """Run the assignment's example, and change what the program refuses until there is a maze."""
    program = _until_a_maze(launcher, mode)
    habits, keys = program.habits, launcher.template.optional_keys
    if keys and not (habits.model or habits.saving.is_deaf or habits.always_hangs):
        log.info("no maze yet, so it is tried without %s", joined(keys))
        for dropped in ([keys] if len(keys) > 1 else []) + [[key] for key in keys[:8]]:
            other = _examples(launcher, mode, EXAMPLE_SIZE, habits.saving.keys, without=dropped)
            if other.habits.model:
                program = other.with_habits(first=[*habits.first, *other.habits.first],
                                            dropped=tuple(dropped))
            if bool(other.habits.model) == (len(dropped) == 1):
                break  # one key is to blame, or not even all of them are
    return program


def _until_a_maze(launcher: Launcher, mode: str) -> Program:
    first = _examples(launcher, mode, EXAMPLE_SIZE, is_short=False)
    if first.habits.saving.is_deaf or any(
        run.content or run.ending in STOPPED or run.missing and run.words.traceback
        for run in first.habits.first
    ):
        return first
    for change, variant in _variants(launcher):
        log.info("no maze yet, so it is tried %s", change)
        if (other := _examples(variant, mode, EXAMPLE_SIZE)).habits.model:
            return other
    other = _examples(launcher, mode, plan.OTHER_SIZE)
    return (other if other.habits.model else first).with_habits(
        first=[*first.habits.first, *other.habits.first])


def _variants(launcher: Launcher) -> Iterator[tuple[str, Launcher]]:
    yield "without a seed", launcher._replace(takes_seed=False)
    if launcher.template.output_name != USUAL_OUTPUT:
        renamed = launcher._replace(template=launcher.template._replace(output_name=USUAL_OUTPUT))
        yield f"with OUTPUT_FILE={USUAL_OUTPUT}", renamed
        yield "with both changes", renamed._replace(takes_seed=False)


def _examples(
    launcher: Launcher, mode: str, size: tuple[int, int], known: str = "", is_short: bool = True,
    without: Sequence[str] = (),
) -> Program:
    """Make one faithful run in each mode, with the keys that a search finds if it waits."""
    trials = [trial.leaving_out(without)._replace(is_faithful=True)
              for trial in plan.example_trials(mode, size)]
    program = Program(launcher, Habits((), launcher.template, launcher.pythons,
                                       launcher.takes_seed, told=launcher.told), mode)
    first = program.each(program.run, trials)
    program = program.with_habits(first=first)
    waiting = [run for run in first if run.ending == "waiting" and not run.is_whole]
    if not waiting or any(run.is_whole for run in first):
        return program
    if "restless" in waiting[0].events:
        program = program._replace(patience=1)
    options = program.quick_options(waiting[0].trial)._replace(limit=launcher.timeout, cuts=False)
    saving = find_saving(launcher, waiting[0].trial, options, known,
                         is_short or bool(waiting[0].content))
    program = program.with_habits(saving=saving)
    return program.with_habits(first=program.each(program.run, trials)) if saving.keys else program


def weighed(program: Program) -> Program:
    """Return it with its weights, from one more run of the example in which work is counted."""
    examples = [run.trial for run in program.habits.first if run.maze]
    if not examples:
        return program
    trial, timeout = examples[-1], program.launcher.timeout
    options = program.quick_options(trial)._replace(limit=timeout, counts_work=True, cuts=False)
    with started(program.launcher, trial, options) as driver:
        driver.settle()
        driver.press(program.habits.saving.keys, until=driver.has_file)
        session, seconds = driver.session, driver.session.seconds
    weights = _weight(session.work_for_file or session.work), _weight(session.work)
    log.info("its work is %d for the file and %d in all: weights %d and %d",
             session.work_for_file, session.work, *weights)
    return program._replace(quick_limit=3 * seconds).with_habits(
        weight=weights[0], screen_weight=weights[1])


def _weight(work: int) -> int:
    return sum(work >= _LIGHT * 4**step for step in range(_HEAVIEST))
