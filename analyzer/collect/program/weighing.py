"""Measuring how much work one run of a program is, and choosing the shortcuts that suit it."""

from collections.abc import Sequence

from ...evidence.case import Case
from ...evidence.run import Run
from ...evidence.variations import resized
from ...evidence.weights import HEAVIEST, WEIGHTS, weight_of
from ...maze.glyph import MUST_FIT
from ...running.hook.request import Request
from . import plan
from .batch import run_batch
from .driver import Driver, started
from .program import Program
from .run_log import log

_SPARE_TIME = 3  # times as long as the example took: the limit for a quick run


def weighed(program: Program) -> Program:
    """Count the work of one run, and return the program with the settings that follow.

    These are its weights, the time limits of quick runs, and the shortcuts that are safe for it.
    """
    examples = [run for run in program.habits.first if run.maze]
    if not examples:
        return program
    driver = _counted_run(program, examples[-1].case)
    session = driver.session
    weight = weight_of(session.work_for_file or session.work)
    screen_weight = weight_of(session.work)
    log.info("its work is %d for the file and %d in all: weights %d and %d",
             session.work_for_file, session.work, weight, screen_weight)
    limit = _SPARE_TIME * session.seconds
    if screen_weight == HEAVIEST:  # the count has ended that run early
        limit = program.launcher.timeout
    program = program._replace(quick_limit=limit,
                               file_limit=_SPARE_TIME * driver.seconds_for_file or limit)
    program = program.with_habits(weight=weight, screen_weight=screen_weight)
    # The count may have ended that run before its file, and then nothing speaks against this.
    is_repeatable = driver.output.content in (None, examples[-1].content)
    if WEIGHTS[screen_weight].prefers_small_grid and examples[0].case.size != MUST_FIT:
        program = with_small_examples(program)
        examples = [run for run in program.habits.first if run.maze][:len(examples)]
    if program.habits.saving.keys and program.launcher.polls_before_saving:
        program = _skipping_its_title(program, examples[-1], is_repeatable)
    if not program.habits.is_heavy:
        program = program._replace(takes_batches=_takes_batches(program, examples, is_repeatable))
    return program


def screen_weight_of(program: Program, case: Case) -> int:
    """Return the weight of all that the program does before it waits or ends."""
    return weight_of(_counted_run(program, case).session.work)


def with_small_examples(program: Program) -> Program:
    """Return the program with runs on a small grid as its first ones, if those show its 42.

    The plan then uses that size, since the cost of an animation grows with the square of the
    cells.
    """
    cases = [case.leaving_out(program.habits.dropped).but(is_faithful=True,
                                                          purpose="learning its habits")
             for case in plan.example_cases(program.mode, MUST_FIT)]
    small = program.each(program.run, cases)
    if all(run.closed_cells and not run.words.traceback for run in small):
        return program.with_habits(first=[*small, *program.habits.first])
    return program


def _counted_run(program: Program, case: Case) -> Driver:
    """Return a finished run in which the hook has counted the work."""
    case = case.but(purpose="counting its work")
    options = program.quick_options(case)._replace(limit=program.launcher.timeout, stops_at="end")
    request = Request(count_work_up_to=WEIGHTS[HEAVIEST].least_work)
    with started(program.launcher, case, options, request=request) as driver:
        driver.settle()
        driver.press(program.habits.saving.keys, until=driver.has_file)
        driver.has_file()
    return driver


def _skipping_its_title(program: Program, example: Run, is_repeatable: bool) -> Program:
    """Return the program, set to skip its title in quick runs if that keeps the maze the same.

    `is_repeatable` says that the program gives the same maze each time for the example's config.
    """
    hurried = program._replace(launcher=program.launcher._replace(skips_title=True))
    run = hurried.run(example.case.but(is_faithful=False, purpose="skipping its title"))
    if run.is_whole and (_is_alike(run, example) or not is_repeatable):
        return hurried
    return program


def _takes_batches(program: Program, examples: Sequence[Run], is_repeatable: bool) -> bool:
    """Try the examples in a batch, and return whether it gives the mazes that they gave alone.

    If the program's mazes are not repeatable, any whole maze will do.
    """
    keys = program.habits.saving.keys  # which a batch can type only to sys.stdin
    for run in examples:
        if run.was_rewritten or (keys and run.events & {"mlx", "polls-early"}):
            return False
    cases = [run.case.but(ends_at_file=run is not examples[0] or program.habits.is_slow_to_draw,
                          purpose="trying a batch") for run in examples]
    # If the program keeps something of another size in a file, the examples will show it.
    other = resized(cases[0], *plan.OTHER_SIZE).but(ends_at_file=True)
    made = run_batch(program.launcher, [other, *cases], program.quick_options(other).limit, keys)
    if any(run.case not in made for run in examples):
        return False
    return not is_repeatable or all(_is_alike(made[run.case], run) for run in examples)


def _is_alike(one: Run, other: Run) -> bool:
    """Return whether two runs have the same walls, and paths of one length.

    Which of two shortest paths a program takes may depend on where its objects lie in memory.
    """
    if one.maze is None or other.maze is None:
        return False
    return one.maze.grid == other.maze.grid and len(one.maze.text) == len(other.maze.text)
