"""Keeping failing runs, to replay them."""

import os
from collections.abc import Sequence
from contextlib import suppress
from itertools import count

from ...evidence.config_file import USUAL_NAME
from ...evidence.run import Run
from ...model.words import printable

_TRACE = "trace.txt"


def keep_runs(artifacts: str, submission: str, runs: Sequence[Run], trace: Sequence[str]) -> str:
    """Save each run's config, maze, output and trace in a new folder under `artifacts`.

    Return the path of that folder, which is named after the project `submission`.
    """
    os.makedirs(artifacts, exist_ok=True)
    folder = _new_folder(artifacts, os.path.basename(os.path.abspath(submission)))
    with open(os.path.join(folder, _TRACE), "x", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in trace)
    for run in runs:
        os.mkdir(os.path.join(folder, run.case.label))
        own = [line for line in trace if line.startswith(f"{run.case.label}: ")]
        for name, content in (
            (USUAL_NAME, run.config.encode() if run.config is not None else None),
            ("maze.txt", run.content),
            ("log.txt", _plain(run.words.log).encode()),
            (_TRACE, "".join(f"{line}\n" for line in own).encode()),
        ):
            if content is not None:
                with open(os.path.join(folder, run.case.label, name), "xb") as kept:
                    kept.write(content)
    return folder


def _plain(log: str) -> str:
    return "\n".join(map(printable, log.split("\n")))


def _new_folder(parent: str, name: str) -> str:
    """Create the folder NAME, or else NAME-2, NAME-3 and so on, and return its path."""
    for number in count(1):
        folder = os.path.join(parent, name if number == 1 else f"{name}-{number}")
        with suppress(FileExistsError):  # projects of one name may be graded side by side
            os.mkdir(folder)
            break
    return folder
