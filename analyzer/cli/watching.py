"""--watch: check again whenever a file is saved. Each check is a process, which a save ends."""

import glob
import os
import signal
import sys
import time
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from typing import NoReturn

from ..model.errors import InputError, describe_bug
from ..running.scratch import list_project
from . import console
from .request import Refusal, Request

_POLL = 0.05  # seconds
_CLEAR = "\x1b[H\x1b[2J"


def _files_in(path: str, ours: Collection[str]) -> list[str]:
    """Return the files whose change needs a new check. git's logs show a commit or a push."""
    if not os.path.isdir(path):
        return [path]
    names = [name for name in list_project(path, ours).names
             if not name.endswith(("/", "~", ".swp"))]
    names += glob.glob(".git/logs/**", root_dir=path, recursive=True)
    return [os.path.join(path, name) for name in names]


def _versions(paths: Sequence[str], ours: Collection[str]) -> dict[str, tuple[int, int]]:
    """Return the time and the size of each file that is watched."""
    found = {}
    for path in paths:
        with suppress(OSError, InputError):  # the check itself says what is wrong with the path
            for file in _files_in(path, ours):
                with suppress(OSError):  # an editor may be replacing the file just now
                    status = os.stat(file)
                    found[file] = status.st_mtime_ns, status.st_size
    return found


def show(lines: Sequence[str]) -> None:
    """Replace the screen with these lines. Outside a terminal, add them after an empty line."""
    console.write((_CLEAR if sys.stdout.isatty() else "\n") + "\n".join([*lines, ""]))


def waiting_line() -> str:
    return f"Checked at {time.strftime('%H:%M:%S')}. Save a file to check again. Ctrl-C stops."


def on_each_save(paths: Sequence[str], ours: Collection[str],
                 check: Callable[[], object]) -> NoReturn:
    """Run `check` now and after each save, until KeyboardInterrupt."""
    show(["Checking..."])
    while True:
        before = _versions(paths, ours)
        if not (child := os.fork()):
            _check_and_exit(check)
        try:
            while _versions(paths, ours) == before:
                time.sleep(_POLL)
            os.kill(child, signal.SIGTERM)
            # The old result goes at once, as the old check may need a moment to end.
            show(["A file has changed. Checking..."])
        except BaseException:
            os.kill(child, signal.SIGTERM)
            raise
        finally:
            os.waitpid(child, 0)


def _check_and_exit(check: Callable[[], object]) -> NoReturn:
    try:
        check()
    except (InputError, Refusal) as error:
        console.say_error(error)
        console.say(waiting_line())
    except Exception as error:
        console.say(describe_bug(error))
        console.say(waiting_line())
    finally:
        os._exit(0)  # the parent's temporary folder is not ours to remove


def watch_files(request: Request) -> NoReturn:
    from .checking import check

    def check_again() -> None:
        show([])
        check(request)
        console.say(waiting_line())

    configs = [request.config] if request.config and request.config != "auto" else []
    on_each_save([*request.paths, *configs], [os.path.realpath(request.output or os.devnull)],
                 check_again)
