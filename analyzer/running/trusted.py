"""Running a tool that runs no foreign code, and so needs no sandbox: git, pip, a bare Python."""

import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from threading import Event
from typing import NamedTuple


class Answer(NamedTuple):
    code: int | None  # None if it could not be started, or ran out of time
    out: bytes
    errors: str


def run_trusted(
    command: Sequence[str], seconds: float = 60, stop: Event | None = None,
    stdin: bytes = b"", environment: Mapping[str, str] | None = None,
    may_ask: bool = False,
) -> Answer:
    """Run a command, and return its exit code, its output and its errors.

    It runs in /, away from any project's modules or settings. Without `may_ask`, it has no
    terminal at which it could wait for a password. Setting `stop` raises KeyboardInterrupt.
    """
    try:
        # Not a pipe: communicate() does not go on sending after a timeout.
        with tempfile.TemporaryFile() if stdin else open(os.devnull, "r+b") as file:
            file.write(stdin)
            file.seek(0)
            process = subprocess.Popen(
                command, cwd="/", env=environment, stdin=file, stdout=subprocess.PIPE,
                stderr=subprocess.PIPE, start_new_session=not may_ask)
    except OSError as error:
        return Answer(None, b"", f"{command[0]} could not be started: {error.strerror}")
    deadline = time.monotonic() + seconds
    with process:
        try:
            while time.monotonic() < deadline:
                if stop and stop.is_set():
                    raise KeyboardInterrupt
                with suppress(subprocess.TimeoutExpired):
                    out, errors = process.communicate(timeout=0.2)
                    return Answer(process.returncode, out, errors.decode(errors="replace"))
        finally:
            if process.poll() is None:
                os.kill(process.pid if may_ask else -process.pid, signal.SIGKILL)
    return Answer(None, b"", f"timed out after {seconds:g} s")
