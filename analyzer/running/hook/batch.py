"""A batch: the program starts once, and is forked for each job where it opens its config.

So its imports are done only once. Each fork sends its maze file to the runner, as the event
"made". A job that sends none is run again alone.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import gc
import io
import os
import posix  # whose fork is not counted as the program's
import sys

from . import channel, clock, entropy, keyboard, maze_file
from .current import request

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn


class Batch:
    def __init__(self) -> None:
        """Prepare this process, in which the program is about to start."""
        self._job: int | None = None  # the number of the job, in its own fork
        self._has_forked = self._ends_at_close = False
        keyboard.typed_ahead[:] = request.typed_lines
        channel.listener = self._on_event
        maze_file.after_closing(self._on_close)
        sys.excepthook = lambda *_: os._exit(1)
        sys.addaudithook(self._fork_at_config)

    def _fork_at_config(self, event: str, arguments: Any) -> None:
        """When the program first opens its config, fork once for each job, one after another.

        This is an audit hook. Each fork returns and reads its own config. The parent then exits.
        """
        if event != "open" or self._has_forked:
            return
        if not maze_file.is_same_path(arguments[0], request.config):
            return
        self._has_forked = True
        gc.freeze()
        for number in range(len(request.jobs)):
            clock.add_a_persons_pause()
            child = posix.fork()
            if child == 0:
                self._begin_job(number)
                return
            if os.WIFSIGNALED(os.waitpid(child, 0)[1]):
                break  # it has run out of time, and the next jobs may do so too
        os._exit(0)

    def _begin_job(self, number: int) -> None:
        """Write the job's config, and start its timer."""
        self._job = number
        config, job_entropy, self._ends_at_close = request.jobs[number]
        for path in filter(os.path.exists, (request.output, request.config)):
            os.unlink(path)  # ext4 would write a file that is overwritten straight to the disk
        with io.FileIO(request.config, "w") as file:
            file.write(config)
        _signal.setitimer(_signal.ITIMER_REAL, request.seconds_per_job)
        entropy.begin(job_entropy)

    def _on_close(self) -> None:
        """End the job now that its maze file is closed, if the job asks for that."""
        if self._ends_at_close:
            self._on_event("idle")

    def _on_event(self, event: str) -> None:
        """End a job where it waits for input, or at its first pause with a whole file."""
        if event == "wait" or (event == "idle" and maze_file.looks_whole()):
            self.end_job()

    def end_job(self) -> NoReturn:
        """Send the maze file, and end this fork."""
        if self._job is not None:
            channel.write("made", self._job, maze_file.read())
        os._exit(0)
