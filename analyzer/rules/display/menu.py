"""Rules about the three interactions. A key that seems to do nothing never fails a project."""

from collections.abc import Iterator

from ...evidence.folder import PROGRAM
from ...evidence.habits import SETTINGS_FILE
from ...evidence.project import Evidence, need
from ...evidence.screen import (COLOUR, CRASH, OTHER_MODE, PATH, QUIT, REDRAWN, REGENERATE, UNREAD,
                                Menu, SecondMaze, Sighting, best_of)
from ...maze.measure import measure
from ...maze.reading.mazefile import MazeFile
from ...model.errors import Unavailable
from ...model.options import Criteria
from ...model.result import Finding
from ...model.rule import Outcome
from ...model.words import counted, joined, some
from ..maze.case import MazeCase
from ..maze.verdict import result_of
from .base import DisplayRule, has_only_ended, run_fields

_WHAT_A_KEY_DID = {
    "": "Key {key} changed nothing in the maze on the screen.",
    REGENERATE: "Key {key} replaced the maze.",
    PATH: "Key {key} showed or hid the path.",
    COLOUR: "Key {key} changed the colour of the walls.",
    OTHER_MODE: "Key {key} gave a maze of the other mode.",
    REDRAWN: "Key {key} changed the picture in another way.",
    QUIT: "Key {key} ended the program.",
    CRASH: "Key {key} caused a traceback.",
}
_NO_MENU = "The program does not wait for a key after it has written its maze."
_MENU_WANTED = "The user can ask for a new maze, for the path, and for another wall colour."
_TRY_BY_HAND = ("A person must start the program, and try the keys for a new maze, for the path "
                "and for the wall colour.")


class KeyRule(DisplayRule):
    """Some key has the effect `goal`."""

    block, uses = "menu", ("sightings", "menu")
    is_required = True
    why = "It is one of the three interactions that the evaluator tries."
    goal: str
    not_seen: str  # the sentence that says that no key had the effect

    def check(self, evidence: Evidence) -> Outcome:
        best = best_of(self.sightings(evidence))
        if best.just_ended and not best.waits:
            return self.without_a_menu(evidence, best)
        if not (best.shown and best.waits):
            raise Unavailable(best.reason or _NO_MENU, _TRY_BY_HAND)
        menu = need(evidence.menu)
        if self.goal not in menu.keys:
            return self._without_a_key(evidence, best, menu)
        keys = menu.keys[self.goal]
        if any(each.keys == keys and each.is_blind_click for each in menu.tried):
            raise self.left_to_a_person("Only a click where no button was seen had this effect.")
        return self.with_a_key(evidence, best, menu)

    def with_a_key(self, evidence: Evidence, best: Sighting, menu: Menu) -> Outcome:
        """Return the outcome when some key has the effect."""
        return Outcome(f"key {menu.keys[self.goal]}")

    def without_a_menu(self, evidence: Evidence, best: Sighting) -> Outcome:
        """Return the outcome when the program ends without waiting for a key."""
        warning = self.warning(_NO_MENU, wanted=_MENU_WANTED, group="no menu",
                               **run_fields(evidence, best.case, best.keys_to_maze))
        return Outcome("no menu", [warning], obstacle=Unavailable(_NO_MENU, _TRY_BY_HAND))

    def left_to_a_person(self, why: str = "") -> Unavailable:
        """Return the reason that no key was found, with the advice to name the key."""
        return Unavailable(
            f"{self.not_seen} {why}".strip(),
            f"A person must try this by hand. If a key does it, put these two lines into a file "
            f"{SETTINGS_FILE} at the root of the project, and replace x with that key.\n"
            f'[keys]\n{self.goal} = "x<Enter>"')

    def _without_a_key(self, evidence: Evidence, best: Sighting, menu: Menu) -> Outcome:
        """Return a warning if the search was finished. Otherwise raise how far it got."""
        meant = [each for each in menu.tried if self.goal in each.meant_for]
        for each in meant or menu.tried:
            if each.effect == UNREAD:
                raise self.left_to_a_person(f"The screen could not be read after key {each.keys}.")
        if not menu.is_complete:
            raise self.left_to_a_person(
                f"The search stopped after {counted(len(menu.tried), 'attempt')}.")
        if meant:
            key = f"{meant[0].keys} ({meant[0].label})" if meant[0].label else meant[0].keys
            figure, keys = f"not by key {meant[0].keys}", meant[0].keys
            got = _WHAT_A_KEY_DID[meant[0].effect].format(key=key)
        elif menu.has_mouse:
            raise self.left_to_a_person("The window may have buttons that no click has hit.")
        else:
            figure, keys = f"none of {len(menu.tried)} keys", ""
            got = f"These keys were tried: {some([each.keys for each in menu.tried], 6)}."
        warning = self.warning(self.not_seen, got=got,
                               **run_fields(evidence, best.case, menu.keys_to_menu + keys))
        return Outcome(figure, [warning], obstacle=self.left_to_a_person())


class Regenerate(KeyRule):
    """Some key shows a maze with other walls. That also works with the project's own config. The
    new maze obeys the rules, and if it is saved, it goes to OUTPUT_FILE. The rule fails if the
    program ends without waiting for a key. Everything else warns."""

    id, goal = "menu-regenerate", REGENERATE
    wanted = "The user can ask for a new maze, and the program shows it."
    not_seen = "No key was seen to show a new maze."
    fix = "Offer a key that generates a maze with a new seed, and draws it."
    failing = {PROGRAM: ("maze = new_maze(config, None)", "pass")}

    def without_a_menu(self, evidence: Evidence, best: Sighting) -> Outcome:
        if not has_only_ended(evidence):
            return super().without_a_menu(evidence, best)
        return Outcome("no menu", [self.error(
            "The program ends, and has no menu.", wanted=_MENU_WANTED, group="no menu",
            **run_fields(evidence, best.case, best.keys_to_maze))])

    def with_a_key(self, evidence: Evidence, best: Sighting, menu: Menu) -> Outcome:
        return Outcome(f"key {menu.keys[REGENERATE]}", list(self._warnings(evidence, best, menu)))

    def _warnings(self, evidence: Evidence, best: Sighting, menu: Menu) -> Iterator[Finding]:
        key = menu.keys[REGENERATE]
        fields = run_fields(evidence, best.case, menu.keys_to_menu + key)
        if broken := _rules_newly_broken(menu.second, best, evidence.options):
            yield self.warning(
                "The second maze breaks a rule that the first maze obeys.",
                got=f"After key {key}, the maze breaks {joined(broken)}.",
                wanted="Every maze that the program makes obeys the rules.", **fields)
        if menu.second.stray_name:
            yield self.warning(
                "The program does not save a new maze to OUTPUT_FILE.",
                got=f"Key {key} saved the maze to {menu.second.stray_name}, although OUTPUT_FILE "
                    "named another file.",
                wanted="The maze is written to the file that OUTPUT_FILE names.", **fields)
        if menu.keeps_maze:
            yield self.warning(
                "With the seed of your own config, the program shows no new maze.",
                "Use the config's seed for the first maze only, and a new seed for each other.",
                got=f"Key {key} drew the same maze again.",
                **run_fields(evidence, menu.keeps_maze, menu.keys_to_menu + key))


def _rules_broken_by(maze: MazeFile, best: Sighting, options: Criteria) -> list[str]:
    mode = "perfect" if best.case.perfect else "pacman"
    criteria = Criteria(mode=mode, min_loops=options.min_loops, assignment=options.assignment,
                        max_dead_ends=options.max_dead_ends, ignore=options.ignore)
    return result_of(MazeCase(maze, criteria), "").failed_rules


def _rules_newly_broken(second: SecondMaze, best: Sighting, options: Criteria) -> list[str]:
    """Return the rules that the second maze breaks, and the first one does not."""
    if second.first is None:
        return []
    broken = []
    if second.saved:
        broken = _rules_broken_by(second.saved, best, options)
    elif second.shown and best.case.perfect and options.assignment_record.forbids_every_loop:
        # On the screen, the walls at the 42 count as closed. That can hide a loop, but adds none.
        if measure(second.first._replace(grid=second.shown)).stats.loops:
            broken = ["perfect"]
    return [rule for rule in broken if rule not in _rules_broken_by(second.first, best, options)]


class ShowPath(KeyRule):
    """Some key shows a shortest path, and some key hides it. That also works after a new maze.
    With PERFECT=False, it is the path that the file gives. This rule only warns."""

    id, goal = "menu-path", PATH
    wanted = "The user can show and hide a shortest path from the entry to the exit."
    not_seen = "No key was seen to show and hide a shortest path."
    fix = "Offer a key that switches the path on and off, and draws the same maze again."
    failing = {PROGRAM: ("shows_path = not shows_path", "shows_path = True")}

    def with_a_key(self, evidence: Evidence, best: Sighting, menu: Menu) -> Outcome:
        key = menu.keys[PATH]
        warnings = list(self._warnings(evidence, best, menu))
        if menu.undo:
            return Outcome(f"key {key}", warnings)
        does, undoes = ("hides", "shows") if menu.starts_with_path else ("shows", "hides")
        by_hand = f"Start the program, and look for a key that {undoes} the path."
        if menu.undo is None:
            raise Unavailable(f"Key {key} {does} the path. The search for a key that {undoes} it "
                              "again was not finished.", by_hand)
        one_way = self.warning(
            f"Key {key} {does} the path, but no key that mazecheck tried {undoes} it again.",
            **run_fields(evidence, best.case, menu.keys_to_menu + key + key))
        obstacle = Unavailable(f"mazecheck saw only a key that {does} the path.", by_hand)
        return Outcome(f"key {key}", [one_way, *warnings], obstacle=obstacle)

    def _warnings(self, evidence: Evidence, best: Sighting, menu: Menu) -> Iterator[Finding]:
        key = menu.keys[PATH]
        if menu.second.lacks_path:
            new = menu.keys[REGENERATE]
            yield self.warning(
                "The program does not show the shortest path of a new maze.",
                got=f"After key {new}, key {key} showed no shortest path of the new maze.",
                **run_fields(evidence, best.case, menu.keys_to_menu + new + key))
        if menu.other_path:
            yield self.warning(
                "The path on the screen is not the path in the file.",
                got=f"Key {key} showed another shortest path.",
                wanted="The screen shows the same maze and path as the file.",
                **run_fields(evidence, menu.other_path, menu.keys_to_menu + key))


class Recolour(KeyRule):
    """Some key changes how the same walls look. This rule only warns."""

    id, goal = "menu-colour", COLOUR
    wanted = "The user can change the colour of the walls."
    not_seen = "No key was seen to change the colour of the same walls."
    fix = "Offer a key that picks another wall colour, and draws the same maze again."
    failing = {PROGRAM: ("theme += 1", "theme += 0")}
