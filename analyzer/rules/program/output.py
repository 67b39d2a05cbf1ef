"""The rule that every valid config gets its file."""

import codecs
import os
from collections.abc import Iterator

from ...evidence.run import Run
from ...maze.reading.maze import parse_maze
from ...model.errors import InputError
from ...model.result import Finding
from ...model.words import quoted, shortened, some
from .base import RunRule
from .faults import OWN_REFUSED
from .refusals import refusal
from .runs import Runs, is_added_to, read_the_decoy

_WRITE_IT = "write the maze to the config's OUTPUT_FILE"
_REPLACE_IT = "open the file with mode 'w', which replaces it, and write it once"


class Output(RunRule):
    """For every valid config, comment lines included, the program reads the file that it is
    given and replaces OUTPUT_FILE with one complete maze, within --timeout. It may refuse, with
    a message, a grid below 13x11 or of 60x45, an endpoint that really lies on its 42, or a file
    name. Refusing 20x15, a whole mode, some seeds or its own config fails, whatever the message
    says; refusing another size warns."""

    id, block = "output", "output"
    why = "A generator that hangs or gives up for one seed will do so in the evaluation."
    fix = "Replay the run that the report names. Look for a retry loop that cannot end."
    failing = {"a_maze_ing.py": ("open(config.output_file, ", 'open("maze.txt", ')}

    def judge(self, run: Run, runs: Runs) -> list[Finding] | None:
        return list(self._faults(run, runs)) if run.case.is_valid else None

    def _faults(self, run: Run, runs: Runs) -> Iterator[Finding]:
        verdict = runs.verdict(run)
        if run.ending == "timeout" and run.case.may_be_slow and not run.case.is_own:
            return  # it was given little time, and may only be slow
        if run.case.kind == "example" and (lacking := runs.habits.saving.first_lacks):
            yield self.warning(f"the file that it writes first lacks its {lacking} line, until "
                               f"the keys {runs.habits.saving.keys}",
                               "solve the maze before you write the file", kind="draft")
        if verdict.kind == "timed_out":
            yield self._stopped(run, verdict.reason, runs.habits.may_be_slow(run.case))
        elif is_added_to(run):
            yield self.error("it adds to its file, or writes over a part of it, instead of "
                             "replacing it", _REPLACE_IT, kind="appends")
        elif run.maze:
            if not runs.fell_back(run):
                yield from self._misplaced(run, runs)
        elif verdict.kind == "ok":
            yield from self._unreadable(run.content or b"")
        elif verdict.kind == "refused" and "restless" in run.events and not (
            run.keys or run.case.may_refuse or runs.habits.saving.is_exhausted
        ):
            yield self._still_animating(run)
        elif verdict.kind == "refused":
            yield from self._refused(run, runs)

    def _stopped(self, run: Run, reason: str, may_be_slow: bool) -> Finding:
        if run.ending != "timeout" or run.is_oversized:
            return self.error(reason, "look for a loop that cannot end", kind="limit")
        if run.is_whole:
            return self.error(reason, _REPLACE_IT, kind="endless")
        if "restless" in run.events:
            return self._still_animating(run)
        found = self.warning if may_be_slow else self.error
        return found(reason, "look for a loop that cannot end; if it is only slow, raise "
                     "--timeout", kind="late")

    def _still_animating(self, run: Run) -> Finding:
        return self.warning("its screen kept changing, and there was no file yet",
                            "write the file before the animation starts", kind="animating")

    def _misplaced(self, run: Run, runs: Runs) -> Iterator[Finding]:
        if read_the_decoy(run):
            yield self.error(
                f"it was given {run.arguments[0]}, but read {runs.habits.template.name}",
                "open the config that sys.argv[1] names", kind="argument")
        if run.stray_name:
            wanted = run.case.output or runs.habits.template.output_name
            # A folder or an ending of its own is a liberty, but the name was not ignored.
            is_named = os.path.basename(run.stray_name).lower().startswith(
                os.path.basename(wanted).lower())
            yield (self.warning if is_named else self.error)(
                f"it wrote {shortened(run.stray_name, 60)}, but OUTPUT_FILE is {wanted}",
                _WRITE_IT, kind="misplaced")

    def _unreadable(self, content: bytes) -> Iterator[Finding]:
        try:
            parse_maze(content)
        except InputError as error:
            yield self.error(f"the file is not a maze: {error.message}", error.hint,
                             kind="unreadable")

    def _refused(self, run: Run, runs: Runs) -> Iterator[Finding]:
        standing = refusal(run, runs).word if runs.said(run) else "wrong"
        if standing == "allowed":
            return
        case, found = run.case, self.error if standing == "wrong" else self.warning
        what = "an empty file" if run.content == b"" else "no file"
        if runs.habits.saving.is_exhausted:
            yield found(f"none of its keys writes a file: {some(runs.habits.saving.tried, 8)}",
                        _WRITE_IT + " as soon as it is generated", kind="no-key")
            return
        words = f', and said "{runs.gist(run)}"' if runs.said(run) else ", and gave no reason"
        if run.keys:
            words = f" after {run.keys}{words}"
        if case.kind == "small-terminal":
            yield found(f"it wrote {what}{words}", "write the file before you draw, and commit a "
                        "config whose maze fits a terminal of 80x24", kind=OWN_REFUSED)
        elif case.is_own:
            yield self._own_refused(f"it wrote {what}{words}", runs)
        elif case.kind == "comment":
            lines = "comments" if case.added[1:] else f"the comment {quoted(case.added[0][1])}"
            yield found(f"it wrote {what} for a config with {lines}{words}",
                        "skip every line that starts with #, before looking for = or a key in it",
                        kind="comment")
        elif case.kind in ("neighbours", "blank-line", "six-keys"):
            yield found(f"it wrote {what} for a valid config{words}", "accept such a config",
                        kind=case.kind)
        else:
            hint = "accept every valid config, and " + _WRITE_IT if runs.said(run) else _WRITE_IT
            yield found(f"it wrote {what} for a valid config{words}", hint, kind="no-file")

    def _own_refused(self, message: str, runs: Runs) -> Finding:
        name, hint = runs.habits.template.name, "commit a config that your program accepts"
        if runs.habits.template.data.startswith((codecs.BOM_UTF8, codecs.BOM_LE, codecs.BOM_BE)):
            message += f"; {name} starts with a byte order mark (BOM)"
            hint = f"save {name} as UTF-8 without a BOM"
        return self.error(message, hint, kind=OWN_REFUSED)
