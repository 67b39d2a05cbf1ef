"""Collecting the evidence about the picture and the menu."""

from collections.abc import Callable
from typing import Any

from ...evidence.project import Evidence, maybe
from ...evidence.screen import Sighting, Walk
from ...maze.measure import measure
from ...model.errors import Unavailable
from ..program.program import Program

# Takes the name of a task and the task. Returns the task's result, or why there is none.
Attempt = Callable[[str, Callable[[], Any]], Any]


def collect_screen(
    program: Program, evidence: Evidence, wanted: set[str], attempt: Attempt
) -> None:
    """Fill in the pieces of the evidence that are about the screen, if a rule wants them."""
    first = program.habits.first[0]
    if not program.habits.working_run:
        if "walk" in wanted and first.ending == "waiting":
            from ..menu.visit import walk_without_a_picture

            sighting = Sighting(first.case, "unread", waits=True)
            evidence.sightings = [sighting]
            evidence.walk = attempt("trying the menu",
                                    lambda: walk_without_a_picture(program, sighting))
    elif wanted & {"sightings", "menu", "walk"} or _lacks_its_loops(program):
        _look_at_screen(program, evidence, wanted, attempt)


def _lacks_its_loops(program: Program) -> bool:
    """Return whether a first run with PERFECT=False wrote a maze without loops.

    The screen is then needed, to tell whether the file was only written too early.
    """
    return any(run.maze and not run.case.perfect and not measure(run.maze).stats.loops
               for run in program.habits.first)


def _look_at_screen(
    program: Program, evidence: Evidence, wanted: set[str], attempt: Attempt
) -> None:
    """Add the pictures of the maze to the evidence, and then the menu if a rule wants it."""
    from ..menu.visit import visit_menu, walk_without_a_picture  # these are slow to load
    from .sighting import look_in_each_mode

    views = attempt("reading the screen", lambda: look_in_each_mode(program))
    if isinstance(views, Unavailable):
        evidence.sightings = views
        return
    evidence.sightings = [view.sighting for view in views]
    best = min(views, key=lambda view: view.shown is None)
    if not (best.sighting.waits and wanted & {"menu", "walk"}):
        return
    if best.shown:
        both = attempt("trying the menu", lambda: visit_menu(program, best, views, wanted))
        if isinstance(both, Unavailable):
            evidence.menu = evidence.walk = both
        else:
            evidence.menu, evidence.walk = both
    elif "walk" in wanted:
        evidence.walk = attempt("trying the menu", lambda: walk_without_a_picture(
            program, best.sighting, best.suspects))


def collect_error_prompts(
    program: Program, evidence: Evidence, wanted: set[str], attempt: Attempt
) -> None:
    """Add the tracebacks at prompts that bad configs lead to. Call it after the last run."""
    if "walk" not in wanted:
        return
    from ..menu.visit import crashes_at_error_prompts

    runs = maybe(evidence.runs) or []
    crashes = attempt("trying the menu", lambda: crashes_at_error_prompts(program, runs))
    if isinstance(crashes, Unavailable):
        evidence.walk = crashes
    elif crashes:
        walk = maybe(evidence.walk) or Walk()
        evidence.walk = walk._replace(crashes=[*walk.crashes, *crashes])
