"""Finding the seeds that a program takes. Their range and their form are the team's own choice."""

from ...evidence.case import Case
from ...evidence.run import Run
from ...evidence.variations import resized
from ...maze.glyph import MUST_FIT
from .driver import Launcher
from .program import Program

_USUAL_SEED = 42  # for a config that sets none
_DISTANCES = 1000, 300, 100, 30, 10, 3, 1  # from its own seed, in steps
_NEIGHBOURS = 3  # seeds in a row that must work, on one side of its own


def with_its_own_seed(launcher: Launcher) -> Launcher:
    """Return a launcher that gives every case the seed of the project's config."""
    return _with_seeds(launcher, (launcher.template.own_seed or _USUAL_SEED,))


def _with_seeds(launcher: Launcher, seeds: tuple[int, ...]) -> Launcher:
    return launcher._replace(template=launcher.template._replace(seeds=seeds))


def _run_with(program: Program, case: Case, seed: int) -> Run:
    """Return a quick run whose config holds exactly this seed."""
    case = case.but(seed=seed, is_faithful=False, in_real_time=False, ends_at_file=True,
                    purpose="finding the seeds that it takes")
    return program._replace(launcher=_with_seeds(program.launcher, ())).run(case)


def refuses_small_seeds(program: Program, working: Case) -> bool:
    """Return whether the program refuses the seed 1 at two sizes, without a traceback.

    `working` is a case that gave a maze. Its seed is large, so an upper limit would have shown.
    """
    for case in (resized(working, *MUST_FIT), working):  # the small one is mostly enough
        run = _run_with(program, case, 1)
        if run.content or run.words.traceback or run.ending not in ("exited", "waiting"):
            return False
    return True


def with_seeds_like_its_own(program: Program, working: Case) -> Launcher:
    """Find how far from the project's own seed others work, and return a launcher with those.

    `working` is a case that gave a maze. If no other seed works, the launcher sets no seed at all.
    """
    def takes(seed: int) -> bool:
        return seed > 0 and bool(_run_with(program, working, seed).content)

    own = program.launcher.template.own_seed or _USUAL_SEED
    if not takes(own) and working.seed:
        own = working.seed
    # If the next seeds are refused, the last digit may have a meaning, and so it stays.
    takes_neighbours = all(map(takes, range(own + 1, own + 1 + _NEIGHBOURS))) or (
        all(map(takes, range(own - _NEIGHBOURS, own))))
    step = 1 if takes_neighbours else 10
    above = next((far for far in _DISTANCES if takes(own + step * far)), 0)
    below = next((far for far in _DISTANCES if takes(own - step * far)), 0)
    if not (above or below):
        return program.launcher.without_seeds()  # one seed would give only one maze
    seeds = (*range(own, own + step * above + 1, step), *range(own - step * below, own, step))
    return _with_seeds(program.launcher, seeds)
