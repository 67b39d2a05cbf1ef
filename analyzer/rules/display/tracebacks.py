"""The rule against tracebacks that keys cause."""

from collections.abc import Iterator

from ...evidence.folder import PROGRAM
from ...evidence.project import Evidence, maybe, need
from ...evidence.screen import KeyCrash, Walk, best_of
from ...model.errors import Unavailable
from ...model.result import Finding
from ...model.rule import Outcome
from ...model.words import counted
from ..program.classify import excuse_for
from ..program.errors import place_of
from .base import DisplayRule, run_fields

_TRY_BY_HAND = "A person must press each key several times, and type nonsense at each prompt."
# Advice that holds for every traceback with this error.
_HELP = {
    "EOFError": "Catch EOFError and KeyboardInterrupt around the whole of your main function.",
    "KeyboardInterrupt": "Catch KeyboardInterrupt around the whole of your main function.",
    "SystemExit": "mlx prints a traceback when a hook calls sys.exit. Call mlx_loop_exit there.",
}


class Input(DisplayRule):
    """No key causes a traceback. Each key that the program offers, or that has an effect, is
    pressed six times. Each prompt also gets nonsense, Ctrl-D and Ctrl-C, and so does a prompt that
    an invalid config leads to. A traceback after Ctrl-D or Ctrl-C warns. Any other traceback fails
    if two runs show it."""

    id, block = "menu-input", "menu"
    gives_zero = True  # a traceback does, wherever it comes
    uses = ("sightings", "walk")
    wanted = "The program handles every input without a traceback."
    why = "Evaluators type nonsense at a menu, and a traceback gives the grade 0."
    fix = "Compare the input as text, and catch EOFError and KeyboardInterrupt around the menu."
    failing = {PROGRAM: ("input(MENU).strip()", '"01234"[len(input(MENU)) ** 3]')}

    def check(self, evidence: Evidence) -> Outcome:
        walk = maybe(evidence.walk)
        if walk and (findings := list(self._findings(evidence, walk))):
            return Outcome(_how_far(walk), findings)
        if not best_of(self.sightings(evidence)).waits:
            raise Unavailable("The program never waited for a key.", is_harmless=True)
        walk = need(evidence.walk)
        if walk.unconfirmed:
            raise Unavailable(f"The keys {walk.unconfirmed[0]} caused a traceback once, but not "
                              "when they were repeated.", _TRY_BY_HAND, is_harmless=True)
        if not walk.is_complete:
            raise Unavailable(f"Only a part of the menu was tried: {_how_far(walk)}.",
                              _TRY_BY_HAND, is_harmless=True)
        return Outcome(_how_far(walk))

    def _findings(self, evidence: Evidence, walk: Walk) -> Iterator[Finding]:
        """Yield one finding for each line that raises, and one for Ctrl-D and Ctrl-C together."""
        kinds = set()
        for each in walk.crashes:
            kind = "signal" if each.is_signal else place_of(each.crash)["kind"]
            is_excused = excuse_for(each.crash, each.events, need(evidence.code).own_modules)
            if kind not in kinds and not is_excused:
                kinds.add(kind)
                yield self._finding_for(evidence, each)

    def _finding_for(self, evidence: Evidence, found: KeyCrash) -> Finding:
        advice = _HELP.get(found.crash.error.partition(":")[0], "")
        keys = "" if found.is_in_animation else found.keys
        fields = {**run_fields(evidence, found.case, keys, found.log), **place_of(found.crash),
                  "got": found.crash.error}
        if found.is_in_animation:
            return self.warning("The program crashes on Ctrl-C during its animation.", advice,
                                **fields)
        headline = f"The program crashes after the keys {found.keys}."
        if found.is_signal:
            return self.warning(headline, advice, **fields)
        return self.error(headline, advice, **fields)


def _how_far(walk: Walk) -> str:
    return f"{counted(walk.inputs, 'input')} at {counted(walk.prompts, 'prompt')}"
