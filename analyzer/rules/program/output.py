"""The rule that every valid config gets its file."""

import codecs
import os
from collections.abc import Iterator

from ...evidence.run import Run
from ...maze.reading.maze import parse_maze
from ...model.errors import InputError
from ...model.result import Finding
from ...model.words import shortened, some
from .base import RunRule
from .faults import OWN_REFUSED
from .refusals import refusal
from .runs import Runs, is_added_to, read_the_decoy

_ONE_MAZE = "OUTPUT_FILE holds one maze, and nothing that was in the file before."
_MORE_TIME = "If the program is only slow, give it more time with --timeout."
# For each kind of config: what a refusal of it is called, and what the assignment wants.
_REFUSALS = {
    "own": ("The program writes no maze for the project's own config.",
            "The default config in the repository gives a maze."),
    "small-terminal": ("The program writes no maze in a terminal of 80x24.",
                       "The default config gives a maze on the evaluator's screen."),
    "comment": ("The program writes no maze when the config has a comment.",
                "Every line that starts with # is ignored."),
    "blank-line": ("The program writes no maze when the config has a blank line.", ""),
    "neighbours": ("The program writes no maze when EXIT is next to ENTRY.", ""),
    "six-keys": ("The program writes no maze when the config has only the six mandatory keys.",
                 "WIDTH, HEIGHT, ENTRY, EXIT, OUTPUT_FILE and PERFECT are enough for a maze."),
    "second-start": ("The program writes no new maze when it is started a second time.", ""),
}


class Output(RunRule):
    """For every valid config, the program writes one complete maze to OUTPUT_FILE.

    The program reads the config that its argument names, ignores comment lines, replaces an old
    file, and is done within --timeout. With a message, it may refuse a grid below 13x11, a very
    large grid, an ENTRY or EXIT that lies on its 42, or a file name. It fails if it refuses 20x15,
    a whole mode, some seeds or its own config, whatever the message says. It gets a warning if it
    refuses another size, or if a large grid is too slow in just one mode.
    """

    id, block = "output", "output"
    wanted = "For every valid config, the program writes the maze to OUTPUT_FILE."
    why = "A program that hangs or gives up for one config may do so during the evaluation."
    fix = "Replay the run that the report names, and see where the program stops."
    failing = {"a_maze_ing.py": ("open(config.output_file, ", 'open("maze.txt", ')}

    def judge(self, run: Run, runs: Runs) -> list[Finding] | None:
        return list(self._faults(run, runs)) if run.case.is_valid else None

    def watch(self, run: Run, finding: Finding) -> str:
        if finding.kind in ("misplaced", "appends", "unreadable", "draft"):
            return "write"
        if finding.kind == "late":
            return "hang"
        return "raise" if finding.kind in ("no-file", OWN_REFUSED) else ""

    def _faults(self, run: Run, runs: Runs) -> Iterator[Finding]:
        """Yield the findings about a run with a valid config. A crash is another rule's."""
        verdict, saving = runs.verdict(run), runs.habits.saving
        if run.case.kind == "example" and saving.first_lacks:
            yield self.warning(
                "The first file that the program writes is not complete.", kind="draft",
                got=f"The {saving.first_lacks} line is missing until the keys {saving.keys}.")
        if run.ending == "timeout" and run.case.may_be_slow and not run.case.is_own:
            yield from self._slow_on_a_large_grid(run, runs)
        elif verdict.kind == "timed_out":
            yield self._stopped(run, verdict.reason, runs.habits.may_be_slow(run.case))
        elif is_added_to(run):
            yield self.error("The program does not replace the old content of its file.",
                             'Open the file with the mode "w", and write each maze once.',
                             wanted=_ONE_MAZE, kind="appends")
        elif run.maze:
            if not runs.fell_back(run):
                yield from self._wrong_names(run, runs)
        elif verdict.kind == "ok":  # it wrote a file, but no maze
            yield from self._unreadable(run.content or b"")
        elif verdict.kind == "refused" and "screen-keeps-changing" in run.events and not (
            run.keys or run.case.may_refuse or saving.is_exhausted
        ):
            yield self._still_animating()
        elif verdict.kind == "refused":
            yield from self._refused(run, runs)

    def _slow_on_a_large_grid(self, run: Run, runs: Runs) -> Iterator[Finding]:
        """Yield a warning if the other mode was quick, since any program may be slow here."""
        is_quick_otherwise = runs.takes_size_of(run.case.but(perfect=not run.case.perfect))
        if run.case.kind == "large" and is_quick_otherwise and not run.is_whole:
            yield self.warning(
                "The program does not finish a large maze in one of the two modes.", _MORE_TIME,
                got=f"There was no complete file after {run.limit:g} s. In the other mode, the "
                "same size was finished.", kind="slow")

    def _stopped(self, run: Run, reason: str, may_be_slow: bool) -> Finding:
        """Return the finding for a run that mazecheck had to stop."""
        if run.ending != "timeout" or run.is_oversized:
            return self.error("The program went over a limit, and mazecheck stopped it.",
                              got=reason, kind="limit")
        if run.is_whole:
            return self.error("The program never stops writing its file.", got=reason,
                              wanted=_ONE_MAZE, kind="endless")
        if "screen-keeps-changing" in run.events:
            return self._still_animating()
        make = self.warning if may_be_slow else self.error
        return make("The program does not finish its maze in time.", _MORE_TIME, got=reason,
                    kind="late")

    def _still_animating(self) -> Finding:
        return self.warning("mazecheck stopped an animation before the program wrote its file.",
                            _MORE_TIME, kind="animating")

    def _wrong_names(self, run: Run, runs: Runs) -> Iterator[Finding]:
        """Yield a finding if the program read the wrong config, or wrote the wrong file."""
        template = runs.habits.template
        if read_the_decoy(run):
            yield self.error(
                "The program does not read the config that its argument names.",
                "Open the file that sys.argv[1] names.", kind="argument",
                got=f"It was given {run.arguments[0]}, and made the maze of {template.name}.",
                wanted="The config file may have any name.")
        if run.stray_name:
            name = run.case.output or template.output_name
            # A folder or an ending of its own is a liberty, but the name was not ignored.
            is_named = os.path.basename(run.stray_name).lower().startswith(
                os.path.basename(name).lower())
            make = self.warning if is_named else self.error
            yield make("The program writes its maze to another file than OUTPUT_FILE.",
                       got=f"It wrote {shortened(run.stray_name, 60)}, but OUTPUT_FILE is {name}.",
                       kind="misplaced")

    def _unreadable(self, content: bytes) -> Iterator[Finding]:
        """Yield the finding for a file that is no maze. Parsing it again gives the reason."""
        try:
            parse_maze(content)
        except InputError as error:
            yield self.error("The file that the program writes cannot be read as a maze.",
                             error.hint, got=error.message, kind="unreadable")

    def _refused(self, run: Run, runs: Runs) -> Iterator[Finding]:
        """Yield the finding for a run that gave no file, unless the program may refuse it."""
        word = refusal(run, runs).word if runs.said(run) else "wrong"
        if word == "allowed":
            return
        make, case = self.error if word == "wrong" else self.warning, run.case
        if runs.habits.saving.is_exhausted:
            yield make("No key of the program's menu writes the maze file.", kind="no-key",
                       got=f"mazecheck tried the keys {some(runs.habits.saving.tried, 8)}.")
            return
        headline, wanted = _REFUSALS.get(case.kind, ("", ""))
        kind = case.kind if headline else "no-file"
        yield make(headline or "The program writes no maze for a valid config.",
                   got=_what_it_did(run, runs), wanted=wanted or self.wanted,
                   kind=OWN_REFUSED if case.is_own else kind)


def _what_it_did(run: Run, runs: Runs) -> str:
    """Return the program's own words, and what else was seen of a run that gave no maze."""
    words = runs.gist(run)
    lines = [f"It printed: {words}" if words else "It printed no error message."]
    boms = codecs.BOM_UTF8, codecs.BOM_LE, codecs.BOM_BE
    if run.case.is_own and runs.habits.template.data.startswith(boms):
        lines.append(f"{runs.habits.template.name} starts with a byte order mark (BOM), which "
                     "some editors add. Python reads it as a part of the first line.")
    if run.content == b"":
        lines.append("It left an empty file.")
    if run.keys:
        lines.append(f"The keys {run.keys} were pressed.")
    return "\n".join(lines)
