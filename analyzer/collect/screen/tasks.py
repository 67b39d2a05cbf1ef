"""Collecting the evidence about the picture and the menu."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from ...evidence.project import Evidence
from ...evidence.screen import Sighting, best_of
from ...maze.measure import measure
from ...model.errors import Unavailable
from ..program.program import Program

# Takes the name of a task and the task. Returns the task's result, or why there is none.
Attempt = Callable[[str, Callable[[], Any]], Any]


def collect_screen(
    program: Program, evidence: Evidence, wanted: set[str], attempt: Attempt
) -> None:
    """Fill in the pieces of the evidence that are about the screen, if a rule wants them."""
    # Where a board has no loop, the screen tells whether its file was only written too early.
    if program.habits.model and (wanted & {"sightings", "menu", "walk"} or any(
        run.maze and not run.case.perfect and not measure(run.maze).stats.loops
        for run in program.habits.first
    )):
        _look_at_screen(program, evidence, wanted, attempt)
    elif "walk" in wanted and program.habits.first[0].ending == "waiting":
        from .walk import walk_menu

        sighting = Sighting(program.habits.first[0].case, "unread", waits=True)
        evidence.sightings = [sighting]
        evidence.walk = attempt("walking the menu", lambda: walk_menu(program, sighting))


def _look_at_screen(
    program: Program, evidence: Evidence, wanted: set[str], attempt: Attempt
) -> None:
    from . import menu, sighting, walk

    views = attempt("reading the screen", lambda: sighting.look_in_each_mode(program))
    if isinstance(views, Unavailable):
        evidence.sightings = views
        return
    evidence.sightings = [view.sighting for view in views]
    best = views[evidence.sightings.index(best_of(evidence.sightings))]

    def type_junk() -> None:
        if "walk" in wanted and best.sighting.waits:
            evidence.walk = attempt("walking the menu",
                                    lambda: walk.walk_menu(program, best.sighting))

    with ThreadPoolExecutor(1) as beside:
        typing = beside.submit(type_junk)
        if "menu" in wanted and best.shown and best.sighting.waits:
            evidence.menu = attempt("trying the menu", lambda: menu.try_menu(program, best, views))
        typing.result()
