"""Many configs from one start: the program is forked where it first opens its config.

All before that, its imports above all, is done once. Such a run can only pass a program.
"""

from __future__ import annotations

import builtins
import io
import marshal
import os
import signal
import sys
import weakref

from . import channel, entropy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_MOST_BYTES = 2**18


def fork_at_config(jobs_file: str, output: str) -> None:
    with open(jobs_file, "rb") as file:
        config, seconds, jobs = marshal.load(file)
    config, is_forked = os.path.abspath(config), False

    def on_event(event: str, arguments: Any) -> None:
        nonlocal is_forked
        if not is_forked and event == "open" and _names(arguments[0], config):
            is_forked = True
            _serve(config, output, seconds, jobs)

    sys.addaudithook(on_event)


def _names(path: Any, wanted: str) -> bool:
    return isinstance(path, (str, os.PathLike)) and os.path.abspath(path) == wanted


def _serve(config: str, output: str, seconds: float, jobs: list[Any]) -> None:
    """Returns only in the forks, each of which goes on to open its own config."""
    import gc
    import posix  # whose fork is not counted as the program's

    gc.freeze()
    for number, (text, chance, ends_at_close) in enumerate(jobs):
        with open(config, "wb") as file:
            file.write(text)
        if not (child := posix.fork()):
            signal.setitimer(signal.ITIMER_REAL, seconds)
            entropy.begin(chance)
            _end_early(output, ends_at_close)
            return
        if os.WIFSIGNALED(os.waitpid(child, 0)[1]):
            break
        if content := _read(output):
            channel.send("made", number, content)
            os.unlink(output)
    os._exit(0)


def _read(output: str) -> bytes:
    try:
        with io.FileIO(output) as file:
            return file.read(_MOST_BYTES)
    except OSError:
        return b""


def _end_early(output: str, ends_at_close: bool) -> None:
    """At its first pause with a whole file, or as soon as it has closed that."""
    def end_if_whole() -> None:
        if (last := _read(output).split()[-1:]) and not last[0].strip(b"NESW") and (
            b"," in b"".join(_read(output).split()[-2:])
        ):
            os._exit(0)

    def on_report(event: str) -> None:
        if event == "wait":
            os._exit(0)
        if event == "idle":
            end_if_whole()

    channel.divert(on_report)
    if ends_at_close:
        after_closing(output, end_if_whole)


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
