"""Learning a program's habits: what it takes to get a maze from it."""

from collections.abc import Iterator, Sequence

from ...evidence.case import EXAMPLE_SIZE, Case
from ...evidence.configs import USUAL_OUTPUT
from ...evidence.habits import Habits
from ...evidence.run import STOPPED, Run
from ...evidence.variations import resized
from ...evidence.weights import WEIGHTS
from ...maze.glyph import MUST_FIT
from ...model.words import joined
from . import plan, seeds
from .driver import Launcher
from .program import Program
from .run_log import log
from .saving import find_saving
from .weighing import screen_weight_of, with_small_examples

_MOST_OPTIONAL_KEYS = 8  # that are left out one by one


def run_examples(launcher: Launcher, mode: str) -> Program:
    """Run the assignment's example config, and return the program with the habits it showed.

    Unlike `learn`, this tries no other config if there is no maze.
    """
    return _after_examples(launcher, mode, EXAMPLE_SIZE)


def learn(launcher: Launcher, mode: str) -> Program:
    """Run the example config, and return the program with the habits that it showed.

    If there is no maze, the seed, the file name, the size and the optional keys are changed in
    turn.
    """
    program = _with_seeds_that_it_takes(_until_a_maze(launcher, mode))
    habits = program.habits
    is_stuck = habits.saving.ignores_keys and not any(run.content for run in habits.first)
    if habits.working_run or is_stuck or habits.always_hangs:
        return program
    return _without_optional_keys(program)


def _with_seeds_that_it_takes(program: Program) -> Program:
    """Return the program, set to get seeds near its own if it refuses our usual seeds."""
    working, launcher = program.habits.working_run, program.launcher
    if not (working and launcher.template.takes_seed):
        return program
    if not (launcher.template.seeds or seeds.refuses_small_seeds(program, working.case)):
        return program
    log.info("it refuses a seed at every size, so it gets seeds like its own")
    launcher = seeds.with_seeds_like_its_own(program, working.case)
    other = _after_examples(launcher, program.mode, working.case.size,
                            known=program.habits.saving.keys)
    return other if other.habits.working_run else program


def _without_optional_keys(program: Program) -> Program:
    """Find the optional config keys that prevent a maze, and return the program without them.

    If leaving keys out does not help, the program is returned unchanged.
    """
    habits, keys = program.habits, program.launcher.template.optional_keys

    def without(dropped: list[str]) -> Program | None:
        """Return the program if it gives a maze without these keys, or else None."""
        log.info("no maze yet, so it is tried without %s", joined(dropped))
        other = _after_examples(program.launcher, program.mode, EXAMPLE_SIZE,
                                known=habits.saving.keys, without=dropped)
        if not other.habits.working_run:
            return None
        return other.with_habits(first=[*habits.first, *other.habits.first],
                                 dropped=tuple(dropped))

    without_all = without(keys) if keys else None
    if without_all and len(keys) > 1:
        for key in keys[:_MOST_OPTIONAL_KEYS]:
            if without_one := without([key]):
                return without_one
    return without_all or program


def _until_a_maze(launcher: Launcher, mode: str) -> Program:
    """Try variants of the example config until one gives a maze, and return that program.

    If none does, the program is returned with the habits that the first try showed.
    """
    first = _after_examples(launcher, mode, EXAMPLE_SIZE, is_short=False)
    runs = first.habits.first
    if all(run.ending == "timeout" and "slept" in run.events and not run.is_whole for run in runs):
        log.info("it may only be slow, so it is tried on a small grid")
        return with_small_examples(first)
    if first.habits.saving.ignores_keys or any(map(_is_beyond_another_config, runs)):
        return first
    for change, variant in _variants(launcher):
        log.info("no maze yet, so it is tried %s", change)
        if (other := _after_examples(variant, mode, EXAMPLE_SIZE)).habits.working_run:
            return other
    other = _after_examples(launcher, mode, plan.OTHER_SIZE)
    return (other if other.habits.working_run else first).with_habits(
        first=[*runs, *other.habits.first])


def _is_beyond_another_config(run: Run) -> bool:
    """Return whether the run wrote a file, hung or lacked a module, so refused no config."""
    return bool(run.content or run.ending in STOPPED or (run.missing and run.words.traceback))


def _variants(launcher: Launcher) -> Iterator[tuple[str, Launcher]]:
    """Yield the changes to the config that are worth a try, each with words for the trace."""
    yield "with its own seed", seeds.with_its_own_seed(launcher)
    yield "without a seed", launcher.without_seeds()
    if launcher.template.output_name != USUAL_OUTPUT:
        renamed = launcher._replace(template=launcher.template._replace(output_name=USUAL_OUTPUT))
        yield f"with OUTPUT_FILE={USUAL_OUTPUT}", renamed
        yield "with both changes", renamed.without_seeds()


def _after_examples(
    launcher: Launcher, mode: str, size: tuple[int, int], known: str = "", is_short: bool = True,
    without: Sequence[str] = (),
) -> Program:
    """Run the example config of this size in each mode, and return the program's new habits.

    If the program waits without writing a file, the keys that save one are searched for, beginning
    with `known`. `is_short` shortens that search, and leaves out the try with real sleeps.
    `without` names config keys to leave out.
    """
    cases = [case.leaving_out(without).but(is_faithful=True, purpose="learning its habits")
             for case in plan.example_cases(mode, size)]
    habits = Habits((), launcher.template, launcher.pythons)
    program = _after_running(Program(launcher, habits, mode).with_habits(), cases)
    if not is_short:
        program = _in_real_time_if_needed(program, cases)
    first = program.habits.first
    waiting = [run for run in first if run.ending == "waiting" and not run.is_whole]
    if not waiting or any(run.is_whole for run in first):
        return program
    program = _with_keys_that_save(program, waiting[0], known, is_short)
    return _after_running(program, cases) if program.habits.saving.keys else program


def _after_running(program: Program, cases: Sequence[Case]) -> Program:
    """Return the program with the runs of these cases as its first ones."""
    return program.with_habits(first=program.each(program.run, cases))


def _in_real_time_if_needed(program: Program, cases: Sequence[Case]) -> Program:
    """Return the program with real sleeps for all its runs, if skipping them spoils its maze."""
    def count_spoilt(runs: Sequence[Run]) -> int:
        return sum(run.ending in ("exited", "resting") and not run.is_whole for run in runs)

    first = program.habits.first
    if not count_spoilt([run for run in first if "timing" in run.events]):
        return program
    log.info("skipping its sleeps may be why there is no maze, so it is tried in real time")
    real = program._replace(launcher=program.launcher._replace(needs_real_sleeps=True))
    real = _after_running(real, cases)
    runs = real.habits.first
    is_better = count_spoilt(runs) < count_spoilt(first) and not real.habits.always_hangs
    return real if is_better else program


def _with_keys_that_save(program: Program, waiting: Run, known: str, is_short: bool) -> Program:
    """Search for the keys that save the maze, and return the program with what was found.

    `waiting` is a run that waited for a key without a whole file. `known` keys are tried early.
    """
    patient_launcher = program.launcher
    if "screen-keeps-changing" in waiting.events:
        program = program._replace(launcher=patient_launcher._replace(has_title=True))
    launcher, case = program.launcher, waiting.case.but(purpose="finding the keys that save")
    options = program.quick_options(case)._replace(limit=launcher.timeout, stops_at="end")
    weight = screen_weight_of(program, case)
    cases = [case]
    if WEIGHTS[weight].prefers_small_grid and not is_short:  # which it may refuse
        cases.insert(0, resized(case, *MUST_FIT))
    for case in cases:
        saving = find_saving(launcher, case, options, known, is_short or bool(waiting.content),
                             weight)
        if saving.is_found:
            break
    if not saving.keys:  # then the animation may be its digging, and no title
        program = program._replace(launcher=patient_launcher)
    draft = waiting.maze
    # A draft in which most cells are open is a real maze, and only lacks a line.
    if saving.is_found and draft and len(waiting.closed_cells) < len(draft.grid.cells) / 2:
        saving = saving._replace(first_lacks=draft.bad_lines[0].name)
    return program.with_habits(saving=saving, screen_weight=weight)
