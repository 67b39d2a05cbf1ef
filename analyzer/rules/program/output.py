"""The rule that every valid config gets its file."""

import os
from collections.abc import Iterator

from ...maze.reading.maze import parse_maze
from ...model.errors import InputError
from ...model.result import Finding
from ...model.words import joined, shortened
from ...project.program.run import Run
from ...running import limits
from . import blame
from .base import RunRule
from .record import Record, is_added_to, read_the_decoy

_WRITE_IT = "write the maze to the config's OUTPUT_FILE"
_REPLACE_IT = "open the file with mode 'w', which replaces it, and write it once"
OVER_LIMIT = {
    "crowded": f"it started more than {limits.MOST_PROCESSES} processes, and was stopped",
    "overfull": f"it wrote more than {limits.MOST_WRITTEN_BYTES >> 20} MiB or "
                f"{limits.MOST_WRITTEN_FILES:,} files, and was stopped",
}


class Output(RunRule):
    """For every valid config, the program reads the file that it is given and replaces
    OUTPUT_FILE with one complete maze, within --timeout. It may refuse, with a message, a grid
    below 13x11 or of 60x45, an endpoint on its 42, or a file name. Refusing 20x15, a whole
    mode or its own config fails, and refusing another size warns."""

    id, block = "output", "output"
    why = "A generator that hangs or gives up for one seed will do so in the evaluation."
    fix = "Replay the config that the report shows. Look for a retry loop that cannot end."
    failing = {"a_maze_ing.py": ("open(config.output_file, ", 'open("maze.txt", ')}

    def judge(self, run: Run, record: Record) -> list[Finding] | None:
        return list(self._faults(run, record)) if run.trial.is_valid else None

    def _faults(self, run: Run, record: Record) -> Iterator[Finding]:
        if run.is_oversized:
            yield self.error("its file is far larger than the maze, or hit the size limit",
                             "look for a loop that writes without end", kind="oversized")
        elif run.ending in OVER_LIMIT:
            yield self.error(OVER_LIMIT[run.ending], "look for a loop that cannot end",
                             kind=run.ending)
        elif run.ending == "timeout" and (run.was_writing or not run.is_whole):
            yield self._late(run)
        elif is_added_to(run):
            yield self.error("it adds to its file, or writes over a part of it, instead of "
                             "replacing it", _REPLACE_IT, kind="appends")
        elif run.maze:
            yield from () if record.fell_back(run) else self._misplaced(run, record)
        elif not blame.crash_in(run):
            yield from self._no_maze(run, record)

    def _late(self, run: Run) -> Finding:
        if run.was_writing and run.is_whole:
            return self.error(f"it was still writing its file after {run.seconds:.0f} s",
                              _REPLACE_IT, kind="endless")
        found = self.warning if run.trial.may_be_slow else self.error
        return found(f"no complete file after {run.seconds:.0f} s",
                     "look for a loop that cannot end; if it is only slow, raise --timeout",
                     kind="late")

    def _misplaced(self, run: Run, record: Record) -> Iterator[Finding]:
        if read_the_decoy(run):
            yield self.error(f"it was given {run.arguments[0]}, but read {record.template.name}",
                             "open the config that sys.argv[1] names", kind="argument")
        if run.stray_name:
            wanted = run.trial.output or record.template.output_name
            # A folder or an ending of its own is a liberty, but the name was not ignored.
            is_named = os.path.basename(run.stray_name).startswith(os.path.basename(wanted))
            yield (self.warning if is_named else self.error)(
                f"it wrote {shortened(run.stray_name, 60)}, but OUTPUT_FILE is {wanted}",
                _WRITE_IT, kind="misplaced")

    def _no_maze(self, run: Run, record: Record) -> Iterator[Finding]:
        said = record.said(run)
        if run.content:
            try:
                parse_maze(run.content)
            except InputError as error:
                yield self.error(f"the file is not a maze: {error.message}", error.hint,
                                 kind="unreadable")
            return
        standing = blame.refusal(run, record) if said else "wrong"
        if standing == "allowed":
            return
        what = "an empty file" if run.content == b"" else "no file"
        config = "its own config" if run.trial.kind == "own" else "a valid config"
        gist = shortened(record.gist(run), 140)
        words = f"; it said: {gist}" if said else ", and gave no reason"
        if pressed := [key.name for key in run.keys if key.purpose]:
            words = f" after {joined(pressed)}{words}"
        if run.trial.kind == "own":
            hint = "commit a config that your program accepts"
        else:
            hint = "accept every valid config, and " + _WRITE_IT if said else _WRITE_IT
        yield (self.error if standing == "wrong" else self.warning)(
            f"it wrote {what} for {config}{words}", hint,
            kind="own-refused" if run.trial.kind == "own" else "no-file")
