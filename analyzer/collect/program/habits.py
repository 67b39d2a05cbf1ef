"""Learning a program's habits: what it takes to get a maze from it, and how much work that is."""

from collections.abc import Iterator, Sequence

from ...evidence.configs import USUAL_OUTPUT
from ...evidence.habits import Habits
from ...evidence.run import STOPPED, Run
from ...evidence.case import EXAMPLE_SIZE, Case
from ...evidence.variations import resized
from ...maze.glyph import MUST_FIT
from ...model.words import joined
from . import plan
from .batch import run_batch
from .driver import Driver, Launcher, log, started
from .program import Program
from .saving import find_saving

_LIGHT, _HEAVIEST = 150_000, 3  # lines and bytes; and the most steps of four times that


def glance(launcher: Launcher, mode: str) -> Program:
    """Run the assignment's example, and nothing else."""
    return _examples(launcher, mode, EXAMPLE_SIZE)


def learn(launcher: Launcher, mode: str) -> Program:
    """Run the assignment's example, and change what the program refuses until there is a maze."""
    program = _until_a_maze(launcher, mode)
    if _refuses_small_seeds(program):
        log.info("it refuses a seed at every size, so it gets seeds like its own")
        launcher = _with_its_seeds(program.launcher)
        program = _examples(launcher, mode, EXAMPLE_SIZE, program.habits.saving.keys)
    habits, keys = program.habits, launcher.template.optional_keys
    is_stuck = habits.saving.is_deaf and not any(run.content for run in habits.first)
    if keys and not (habits.model or is_stuck or habits.always_hangs):
        log.info("no maze yet, so it is tried without %s", joined(keys))
        for dropped in ([keys] if len(keys) > 1 else []) + [[key] for key in keys[:8]]:
            other = _examples(launcher, mode, EXAMPLE_SIZE, habits.saving.keys, without=dropped)
            if other.habits.model:
                program = other.with_habits(first=[*habits.first, *other.habits.first],
                                            dropped=tuple(dropped))
            if bool(other.habits.model) == (len(dropped) == 1):
                break  # one key is to blame, or not even all of them are
    return program


def _refuses_small_seeds(program: Program) -> bool:
    model, template = program.habits.model, program.habits.template
    if not (model and template.own_seed and program.habits.takes_seed) or template.seed_base:
        return False
    case = model.case.but(seed=7, is_faithful=False)
    runs = (program.run(each) for each in (case, resized(case, *plan.OTHER_SIZE)))
    return all(not (run.content or run.words.traceback) and run.ending == "exited" for run in runs)


def _with_its_seeds(launcher: Launcher) -> Launcher:
    template = launcher.template
    return launcher._replace(template=template._replace(seed_base=template.own_seed))


def _until_a_maze(launcher: Launcher, mode: str) -> Program:
    first = _examples(launcher, mode, EXAMPLE_SIZE, is_short=False)
    if all(run.ending == "timeout" and "slept" in run.events and not run.is_whole
           for run in first.habits.first):
        log.info("it may only be slow, so it is tried on a small grid")
        return _with_small_examples(first)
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
    if launcher.template.own_seed:
        yield "with its own seed", _with_its_seeds(launcher)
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
    cases = [case.leaving_out(without).but(is_faithful=True)
             for case in plan.example_cases(mode, size)]
    program = Program(launcher, Habits((), launcher.template, launcher.pythons,
                                       launcher.takes_seed, told=launcher.told), mode)
    first = program.each(program.run, cases)
    program = program.with_habits(first=first)
    waiting = [run for run in first if run.ending == "waiting" and not run.is_whole]
    if not waiting or any(run.is_whole for run in first):
        return program
    if "restless" in waiting[0].events:
        program = program._replace(patience=1)
    options = program.quick_options(waiting[0].case)._replace(limit=launcher.timeout, cuts=False)
    weight = _weight(_counted(program, waiting[0].case).session.work)
    # A small grid is drawn sooner, but it may be refused.
    small = [resized(waiting[0].case, *MUST_FIT)] if weight > 1 and not is_short else []
    for case in (*small, waiting[0].case):
        saving = find_saving(launcher, case, options, known, is_short or bool(waiting[0].content),
                             weight)
        if saving.is_found:
            break
    draft = waiting[0].maze
    if saving.is_found and draft and 2 * len(waiting[0].closed_cells) < len(draft.grid.cells):
        saving = saving._replace(first_lacks=draft.bad_lines[0].name)
    program = program.with_habits(saving=saving, screen_weight=weight)
    return program.with_habits(first=program.each(program.run, cases)) if saving.keys else program


def weighed(program: Program) -> Program:
    """Return it with its weights, from one more run of the example in which work is counted."""
    examples = [run for run in program.habits.first if run.maze]
    if not examples:
        return program
    driver = _counted(program, examples[-1].case)
    session = driver.session
    weights = _weight(session.work_for_file or session.work), _weight(session.work)
    log.info("its work is %d for the file and %d in all: weights %d and %d",
             session.work_for_file, session.work, *weights)
    limit = program.launcher.timeout if weights[1] == _HEAVIEST else 3 * session.seconds
    program = program._replace(quick_limit=limit, file_limit=3 * driver.seconds_for_file or limit)
    program = program.with_habits(weight=weights[0], screen_weight=weights[1])
    if not program.habits.is_heavy:
        program = program._replace(batches=_kind_of_batch(
            program, examples, repeats=driver.output.content == examples[-1].content))
    if weights[1] > 1 and examples[0].case.size != MUST_FIT:
        return _with_small_examples(program)
    return program


def _with_small_examples(program: Program) -> Program:
    """An animation costs the square of the cells, so its plan is modelled on a small grid."""
    cases = [case.leaving_out(program.habits.dropped).but(is_faithful=True)
             for case in plan.example_cases(program.mode, MUST_FIT)]
    small = program.each(program.run, cases)
    if all(run.closed_cells and not run.words.traceback for run in small):
        return program.with_habits(first=[*small, *program.habits.first])
    return program


def _counted(program: Program, case: Case) -> Driver:
    """Return a finished run in which the hook has counted lines."""
    options = program.quick_options(case)._replace(
        limit=program.launcher.timeout, cuts=False,
        variables={"MAZECHECK_COUNT": f"{_work_of(_HEAVIEST)} {program.habits.template.name}"})
    with started(program.launcher, case, options) as driver:
        driver.settle()
        driver.press(program.habits.saving.keys, until=driver.has_file)
        driver.has_file()
    return driver


def _kind_of_batch(program: Program, examples: Sequence[Run], repeats: bool) -> str:
    """Return the cheapest that gives the files which faithful runs gave, where any run does."""
    keys = program.habits.saving.keys  # which a batch can type only to sys.stdin
    if any(run.was_rewritten or keys and run.events & {"mlx", "polls-early"} for run in examples):
        return ""
    cases = [run.case.but(ends_at_file=run is not examples[0]
                          or program.habits.is_slow_to_draw) for run in examples]
    # What it keeps from another size would show in the examples.
    other = resized(cases[0], *plan.OTHER_SIZE).but(ends_at_file=True)
    for kind in ("repeats", "forks") if repeats else ("forks",):
        made = run_batch(program.launcher, [other, *cases], program.quick_options(other).limit,
                         kind == "forks", keys)
        if all(run.case in made and (_is_alike(made[run.case], run) or not repeats)
               for run in examples):
            return kind
    return ""


def _is_alike(one: Run, other: Run) -> bool:
    """Which of two shortest paths it takes may depend on where its objects lie in memory."""
    return one.maze is not None and other.maze is not None and (
        one.maze.grid == other.maze.grid and len(one.maze.text) == len(other.maze.text))


def _work_of(weight: int) -> int:
    """Return the least that gives this weight."""
    return _LIGHT << 2 * (weight - 1)


def _weight(work: int) -> int:
    return sum(work >= _work_of(weight) for weight in range(1, _HEAVIEST + 1))
