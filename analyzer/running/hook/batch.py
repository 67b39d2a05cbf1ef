"""Many configs from one start, so that its imports are done once. Such a run can only pass.

A program that keeps nothing from one maze to the next has its main script run again and again.
Any other is forked where it first opens its config.
"""

from __future__ import annotations

import _thread
import builtins
import gc
import io
import marshal
import os
import signal
import sys
import weakref

from . import channel, entropy, keyboard

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

_MOST_BYTES = 2**18


class _Enough(BaseException):
    """Unwinds the program."""


class Batch:
    def __init__(self, jobs_file: str, output: str) -> None:
        with open(jobs_file, "rb") as file:
            config, self._seconds, self._jobs, self._forks, self._lines = marshal.load(file)
        self._config, self._output = os.path.abspath(config), output
        self._number: int | None = None  # of the job whose file is yet to be sent
        self._ends_at_close = self._has_forked = False

    def serve(self, run_main: Callable[[], object]) -> NoReturn:
        channel.divert(self._on_report)
        after_closing(self._output, self._on_close)
        sys.excepthook = self._on_crash
        if self._forks:
            sys.addaudithook(self._fork_at_config)
            self._run(run_main)
        for number in range(0 if self._forks else len(self._jobs)):
            self._begin(number)
            self._run(run_main)
            gc.freeze()
            if _thread._count():
                break
        os._exit(0)

    def _run(self, run_main: Callable[[], object]) -> None:
        keyboard.typed_ahead[:] = self._lines
        run_main()
        self._send_file()

    def _fork_at_config(self, event: str, arguments: Any) -> None:
        """Returns only in the forks, each of which goes on to open its own config."""
        if self._has_forked or event != "open" or not _names(arguments[0], self._config):
            return
        import posix  # whose fork is not counted as the program's

        self._has_forked = True
        gc.freeze()
        for number in range(len(self._jobs)):
            if not (child := posix.fork()):
                return self._begin(number)
            if os.WIFSIGNALED(os.waitpid(child, 0)[1]):
                break
        os._exit(0)

    def _begin(self, number: int) -> None:
        self._number, (text, chance, self._ends_at_close) = number, self._jobs[number]
        for path in filter(os.path.exists, (self._output, self._config)):
            os.unlink(path)  # ext4 would write a file that is overwritten straight to the disk
        with io.FileIO(self._config, "w") as file:
            file.write(text)
        signal.setitimer(signal.ITIMER_REAL, self._seconds)
        entropy.begin(chance)

    def _on_crash(self, *_: object) -> None:
        self._number = None  # so that job is run alone, where its traceback can be read

    def _on_close(self) -> None:
        if self._ends_at_close:
            self._on_report("idle")

    def _on_report(self, event: str) -> None:
        """End a job where it waits, or at its first pause with a whole file."""
        if event == "wait" or event == "idle" and _is_whole(self._read()):
            self._send_file()
            if self._forks:
                os._exit(0)
            raise _Enough

    def _send_file(self) -> None:
        if self._number is not None:
            channel.write("made", self._number, self._read())
        self._number = None

    def _read(self) -> bytes:
        try:
            with io.FileIO(self._output) as file:
                return file.read(_MOST_BYTES)
        except OSError:
            return b""


def _is_whole(content: bytes) -> bool:
    last = content.rstrip().splitlines()[-2:]
    return len(last) == 2 and b"," in last[0] and not last[1].strip(b"NESW")


def _names(path: Any, wanted: str) -> bool:
    return isinstance(path, (str, os.PathLike)) and os.path.abspath(path) == wanted


def after_closing(output: str, then: Callable[[], object]) -> None:
    def watched_open(file: Any, *arguments: Any, **options: Any) -> Any:
        opened = real_open(file, *arguments, **options)
        if _names(file, output):
            # Weakly, or a file that is never closed would not be flushed when it is dropped.
            kind, reference = type(opened), weakref.ref(opened)

            def close() -> None:
                kind.close(reference())
                then()

            opened.close = close
        return opened

    real_open = builtins.open
    builtins.open = io.open = watched_open
