"""Rules about the menu. A key that seems dead is never a failure."""

from collections.abc import Iterator

from ...evidence.folder import PROGRAM
from ...evidence.habits import how_to_tell
from ...evidence.project import Evidence, maybe, need
from ...evidence.screen import (COLOUR, CRASH, OTHER_MODE, PATH, QUIT, REDRAWN, REGENERATE, UNREAD,
                                Menu, SecondMaze, Sighting, Walk, best_of)
from ...evidence.tools import MakeRecord
from ...maze.measure import measure
from ...maze.reading.mazefile import MazeFile
from ...model.options import Criteria
from ...model.result import Finding
from ...model.rule import Outcome
from ...model.words import counted, joined, some
from ..maze.case import MazeCase
from ..maze.verdict import result_of
from ..program.classify import excuse_for
from ..program.errors import EXIT_IN_A_HOOK, place_of
from .base import DisplayRule, left_to_person, with_keys

_DID = {"": "changed nothing in the maze on the screen", REGENERATE: "replaced the maze",
        PATH: "showed or hid the path", COLOUR: "changed the walls' colour",
        OTHER_MODE: "gave a maze of the other mode", REDRAWN: "changed the picture in another way",
        QUIT: "ended the program", CRASH: "gave a traceback"}


class KeyRule(DisplayRule):
    block, uses = "menu", ("sightings", "menu")
    is_required = True
    goal: str
    effect: str

    def check(self, evidence: Evidence) -> Outcome:
        best = best_of(self.sightings(evidence))
        if not best.waits and best.verdict != "unread":
            return Outcome("no menu", [self.without_a_menu(evidence, best)])
        if not best.shown:
            raise left_to_person(best.reason)
        menu = need(evidence.menu)
        best = best._replace(opening=menu.opening)
        if self.goal not in menu.keys:
            return self._not_found(evidence, best, menu)
        if any(each.keys == menu.keys[self.goal] and each.is_blind_click for each in menu.tried):
            raise left_to_person(f"only a mouse click at no button {self.effect}")
        return Outcome(f"key {menu.keys[self.goal]}", list(self.doubts(evidence, best, menu)))

    def without_a_menu(self, evidence: Evidence, best: Sighting) -> Finding:
        return self.warning("it ends without waiting for a key", NO_MENU, group="no menu")

    def doubts(self, evidence: Evidence, best: Sighting, menu: Menu) -> Iterator[Finding]:
        """About a key that has the effect."""
        yield from ()

    def _not_found(self, evidence: Evidence, best: Sighting, menu: Menu) -> Outcome:
        if meant := [each for each in menu.tried if self.goal in each.meant_for]:
            if any(each.effect == UNREAD for each in meant):
                raise left_to_person(f"the screen could not be read after key {meant[0].keys}")
            label = meant[0].label
            return Outcome(f"not by key {meant[0].keys}", [self.warning(
                f"key {meant[0].keys}{f' ({label})' if label else ''} {_DID[meant[0].effect]}; "
                f"none of {counted(len(menu.tried), 'attempt')} {self.effect}",
                example=with_keys(evidence, best.case, best.opening + meant[0].keys))])
        if menu.has_mouse:
            raise left_to_person("its window may have painted buttons, which no click of ours hit")
        if not menu.is_complete or any(each.effect == UNREAD for each in menu.tried):
            raise left_to_person(f"{counted(len(menu.tried), 'attempt')} did not cover its menu")
        tried = [each.keys for each in menu.tried]
        return Outcome(f"none of {len(tried)} keys", [self.warning(
            f"none of the keys that were tried {self.effect}: {some(tried, 3)}",
            f"{self._usual_hint}; {how_to_tell(self.goal, 'x')}")])


NO_MENU = ("after drawing, read keys in a loop: one for a new maze, one for the path, one for the "
           "colours, and one to quit")


class Regenerate(KeyRule):
    """Some key gives a maze with other walls, with the project's own config too. The new maze
    obeys the rules, and if it is saved, it goes to OUTPUT_FILE. A program that draws its maze
    and ends, with no menu, fails; all else warns."""

    id, goal, effect = "menu-regenerate", REGENERATE, "shows a new maze"
    why = "It is one of the three interactions that the sheet tries."
    fix = "Offer a key that generates with a new seed, and draws the result."
    failing = {PROGRAM: ("maze = new_maze(config, None)", "pass")}

    def without_a_menu(self, evidence: Evidence, best: Sighting) -> Finding:
        if not best.shown or _is_run_with_flags(evidence):
            return super().without_a_menu(evidence, best)
        return self.error("it draws the maze and ends, with no menu", NO_MENU, group="no menu",
                          example=with_keys(evidence, best.case, best.opening))

    def doubts(self, evidence: Evidence, best: Sighting, menu: Menu) -> Iterator[Finding]:
        keys, second = menu.keys[REGENERATE], menu.second
        example = with_keys(evidence, best.case, best.opening + keys)
        if broken := _newly_broken(second, best, evidence.options):
            yield self.warning(f"the maze that key {keys} makes breaks {joined(broken)}, unlike "
                               "the first one", "start each maze from a new grid, with every "
                               "wall closed, and take it through the same steps as the first",
                               example=example)
        if second.stray_name:
            yield self.warning(
                f"key {keys} saves its maze to {second.stray_name}, whatever OUTPUT_FILE says",
                "write every maze to the config's OUTPUT_FILE", example=example)
        if own := menu.keeps_maze:
            yield self.warning(
                f"with the seed of its own config, key {keys} draws the same maze again",
                "use SEED for the first maze only, and a new seed at each press",
                example=with_keys(evidence, own, best.opening + keys))


def _is_run_with_flags(evidence: Evidence) -> bool:
    """A display behind a flag stays with the person."""
    calls = (maybe(evidence.make) or MakeRecord()).calls_of("run")
    return any(len(call.arguments) > 2 for call in calls if call.tool == "python")


def _failed_by(maze: MazeFile, best: Sighting, options: Criteria) -> list[str]:
    mode = "perfect" if best.case.perfect else "pacman"
    criteria = Criteria(mode=mode, min_loops=options.min_loops, assignment=options.assignment,
                        max_dead_ends=options.max_dead_ends, ignore=options.ignore)
    return result_of(MazeCase(maze, criteria), "").failed_rules


def _newly_broken(second: SecondMaze, best: Sighting, options: Criteria) -> list[str]:
    """Off the screen, walls at the 42 are taken as closed, which can hide a loop but add none."""
    if second.first is None:
        return []
    broken = []
    if second.saved:
        broken = _failed_by(second.saved, best, options)
    elif second.shown and best.case.perfect and options.assignment_record.forbids_every_loop:
        if measure(second.first._replace(grid=second.shown)).stats.loops:
            broken = ["perfect"]
    return [rule for rule in broken if rule not in _failed_by(second.first, best, options)]


class ShowPath(KeyRule):
    """Some key shows a shortest path and hides it again, after a new maze too. On a board, it is
    the path that the file gives. It only warns."""

    id, goal, effect = "menu-path", PATH, "shows and hides a shortest path"
    why = Regenerate.why
    fix = "Offer a key that switches the path on and off, and draws the same maze again."
    failing = {PROGRAM: ("shows_path = not shows_path", "shows_path = True")}

    def doubts(self, evidence: Evidence, best: Sighting, menu: Menu) -> Iterator[Finding]:
        keys = menu.keys[PATH]
        if not menu.undo:
            yield self.warning(f"key {keys} shows or hides the path, but nothing undid that",
                               example=with_keys(evidence, best.case, best.opening + keys * 2))
        if menu.second.lacks_path:
            yield self.warning(
                f"after a new maze, key {keys} does not show that maze's shortest path",
                "solve the maze again each time that you generate one", example=with_keys(
                    evidence, best.case, best.opening + menu.keys[REGENERATE] + keys))
        if menu.other_path:
            yield self.warning(
                f"on a board, key {keys} shows another shortest path than the file gives",
                "solve once, and hand the same path to the file and to the display",
                example=with_keys(evidence, menu.other_path, best.opening + keys))


class Recolour(KeyRule):
    """Some key changes how the same walls look. It only warns."""

    id, goal, effect = "menu-colour", COLOUR, "changes the colour of the same walls"
    why = Regenerate.why
    fix = "Offer a key that picks another wall colour, and draws the same maze again."
    failing = {PROGRAM: ("theme += 1", "theme += 0")}


class Input(DisplayRule):
    """The keys that the menu announces, each pressed three times, junk, Ctrl-D and Ctrl-C cause no
    traceback, at any prompt that keys lead to. One from Ctrl-D or Ctrl-C warns, and any other
    fails if two runs show it."""

    id, block = "menu-input", "menu"
    gives_zero = True  # a traceback does, wherever it comes
    uses = ("sightings", "walk")
    why = "Evaluators type nonsense at a menu, and a traceback means a grade of 0."
    fix = "Compare the input as text, and catch EOFError and KeyboardInterrupt around the menu."
    failing = {PROGRAM: ("input(MENU).strip()", '"01234"[len(input(MENU)) ** 3]')}

    def check(self, evidence: Evidence) -> Outcome:
        walk = maybe(evidence.walk)
        findings = list(self._faults(evidence, walk)) if walk else []
        if not findings and not best_of(self.sightings(evidence)).waits:
            raise left_to_person("it never waited for a key")
        walk = need(evidence.walk)
        figure = f"{counted(walk.tried, 'input')} at {counted(walk.prompts, 'prompt')}"
        if not (findings or walk.is_complete):
            raise left_to_person(f"{figure} did not cover its menu")
        return Outcome(figure, findings)

    def _faults(self, evidence: Evidence, walk: Walk) -> Iterator[Finding]:
        case, seen = best_of(need(evidence.sightings)).case, set()
        for mishap in walk.mishaps:
            place = place_of(mishap.crash)
            kind = "signal" if mishap.is_signal else place["kind"]
            if kind not in seen and not excuse_for(mishap.crash, mishap.events,
                                                   need(evidence.code).own_modules):
                seen.add(kind)
                keys = mishap.keys + " in its animation" * mishap.is_in_animation
                yield (self.warning if mishap.is_signal else self.error)(
                    f"after {keys}, a traceback ends in {mishap.crash.error}",
                    _hint_for(mishap.crash.error), **place, example=with_keys(
                        evidence, case, "" if mishap.is_in_animation else keys, mishap.log))


def _hint_for(error: str) -> str:
    if error.startswith(("EOFError", "KeyboardInterrupt")):
        return "catch EOFError and KeyboardInterrupt around all of main"
    if error.startswith("SystemExit"):
        return EXIT_IN_A_HOOK
    return "check what was typed before using it, and answer with a message"
