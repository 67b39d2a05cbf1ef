"""Rules about the menu. A key that seems dead is never a failure."""

from dataclasses import replace

from ...model.result import Example, Finding
from ...model.rule import Outcome
from ...model.words import counted
from ...project.folder import PROGRAM
from ...project.project import Project
from ..program.blame import excuse_for
from ..program.errors import place_of
from .base import DisplayRule, left_to_person


def _spelt(keys: tuple[str, ...]) -> str:
    return " ".join(keys)


class KeyRule(DisplayRule):
    block = "menu"
    goal: str
    effect: str

    def check(self, project: Project) -> Outcome:
        viewing = self.viewing(project)
        if not viewing.best.waits and viewing.best.verdict != "unread":
            return Outcome("no menu", [self.warning("it ends without waiting for a key")])
        if not viewing.best.shown:
            raise left_to_person(viewing.best.reason)
        found = project.once(KeyRule, viewing.find_keys)
        if keys := found.keys.get(self.goal):
            return Outcome(f"key {_spelt(keys)}")
        if self.goal == "path" and found.one_way:
            return Outcome("one way only", [self.warning(
                f"key {_spelt(found.one_way)} shows or hides the path, but nothing undid that")])
        if not found.is_complete:
            raise left_to_person("no key was found in time")
        return Outcome("no key found", [self.warning(f"no key was found that {self.effect}")])


class Regenerate(KeyRule):
    """Some key gives a maze with other walls. It only warns."""

    id, goal, effect = "menu-regenerate", "generate", "shows a new maze"
    why = "It is one of the three interactions that the sheet tries."
    fix = "Offer a key that generates with a new seed, and draws the result."
    failing = {PROGRAM: ("maze = new_maze(config, None)", "pass")}


class ShowPath(KeyRule):
    """Some key shows a shortest path, and hides it again. It only warns."""

    id, goal, effect = "menu-path", "path", "shows and hides a shortest path"
    why = Regenerate.why
    fix = "Offer a key that switches the path on and off, and draws again each time."
    failing = {PROGRAM: ("shows_path = not shows_path", "shows_path = True")}


class Recolour(KeyRule):
    """Some key changes how the same walls look. It only warns."""

    id, goal, effect = "menu-colour", "colour", "changes the colour of the walls on the screen"
    why = Regenerate.why
    fix = "Offer a key that picks another wall colour, and draws the same maze again."
    failing = {PROGRAM: ("theme += 1", "theme += 0")}


class Input(DisplayRule):
    """The keys that the menu announces, junk, Ctrl-D and Ctrl-C cause no traceback. One from an
    announced key or from junk, in two runs, fails; one from Ctrl-D or Ctrl-C warns."""

    id, block = "menu-input", "menu"
    why = "Evaluators type nonsense at a menu, and a traceback means a grade of 0."
    fix = "Compare the input as text, and catch EOFError and KeyboardInterrupt around the menu."
    failing = {PROGRAM: ("input(MENU).strip()", '"01234"[len(input(MENU)) ** 3]')}

    def check(self, project: Project) -> Outcome:
        viewing = self.viewing(project)
        if not viewing.best.waits:
            raise left_to_person("it never waited for a key")
        prods, is_complete = viewing.prod()
        findings: dict[tuple[bool, str], Finding] = {}
        for prod in prods:
            if prod.crash and not excuse_for(prod.crash, prod.events, project.code().own_modules):
                keys = _spelt(viewing.best.opening + prod.keys)
                found = (self.warning if prod.is_signal else self.error)(
                    f"a traceback after {keys}: {prod.crash.error}", **place_of(prod.crash))
                findings.setdefault((prod.is_signal, found.kind), replace(
                    found, example=None if prod.is_signal else Example(log=prod.log)))
        if not (findings or is_complete):
            raise left_to_person("not every key could be tried in time")
        return Outcome(f"{counted(len(prods), 'input')} tried", list(findings.values()))
