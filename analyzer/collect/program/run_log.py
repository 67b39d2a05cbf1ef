"""The line that each run adds to the trace: who asked for it, how it started, why it ended."""

import logging

from ...evidence.case import Case
from ...evidence.run import State
from ...running.session import Session
from .output_file import OutputFile

log = logging.getLogger("mazecheck")

_ENDINGS = {
    "waiting": "it waited for input",
    "resting": "it only slept on and on",
    "cut": "we stopped it early",
    "timeout": "it ran out of time",
    "crowded": "it started too many processes",
    "overfull": "it wrote too much",
    "out-of-memory": "it used too much memory",
}


def log_run(
    case: Case, start: str, keys: str, state: State, session: Session, output: OutputFile
) -> None:
    """Log a run that a driver has followed to its end."""
    if session.request.real_sleeps:
        start += " with real sleeps"
    if keys:
        start += f", keys {keys}"
    ending = _ENDINGS.get(state, f"it exited with code {session.exit_code}")
    ending += f" after {session.seconds:.3f} s, {_file_of(output)}"
    if "timing" in session.events:
        ending += "; it could notice that its sleeps were skipped"
    if session.denied:
        ending += f"; the sandbox denied {session.denied}"
    log_line(case, start, ending)


def log_line(case: Case, start: str, ending: str) -> None:
    """Log any run, also one of a batch."""
    log.info("%s: %s config, %dx%d, PERFECT=%s, seed %s | asked by: %s | start: %s | end: %s",
             case.label, case.kind, *case.size, case.perfect, case.seed, case.purpose, start,
             ending)


def _file_of(output: OutputFile) -> str:
    """Return a few words on what the run has written."""
    if output.content is None:
        return "with no file"
    if output.maze is None or output.maze.bad_lines:
        return "with a file that is no whole maze"
    return "with a whole file"
