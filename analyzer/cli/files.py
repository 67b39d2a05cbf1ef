"""Writing files without losing anything."""

import os
import stat
from collections.abc import Iterable
from contextlib import suppress

from ..maze.reading.discover import holds_maze
from ..maze.reading.saved import is_report
from .request import Refusal


def is_same_file(first: str, second: str) -> bool:
    try:
        return os.path.samefile(first, second)
    except OSError:
        return os.path.realpath(first) == os.path.realpath(second)


def _own_stream(path: str) -> int | None:
    """Return the descriptor of our standard output or error, if the path is a name for it."""
    for descriptor in (1, 2):
        with suppress(OSError):
            if os.path.samestat(os.stat(path), os.fstat(descriptor)):
                return descriptor
    return None


def _is_stream(path: str) -> bool:
    """Return whether the path is a device, a pipe or an open file, which is never replaced."""
    return os.path.exists(path) and (not os.path.isfile(path) or _own_stream(path) is not None
                                     or os.path.abspath(path).startswith(("/dev/fd/", "/proc/")))


def require_writable(path: str) -> None:
    """Raise Refusal if the file cannot be written. Call this before the work starts."""
    folder = os.path.dirname(os.path.realpath(path))
    if os.path.isdir(path) or not os.path.basename(path):
        reason = "It is a folder, not a file."
    elif _is_stream(path):
        reason = "" if os.access(path, os.W_OK) else "You have no permission to write to it."
    elif os.path.exists(path) and not (os.stat(path).st_mode & 0o222 and os.access(path, os.W_OK)):
        reason = "It is read-only."
    elif not os.path.isdir(folder):
        reason = f"There is no folder {os.path.dirname(path) or folder}."
    else:
        reason = "" if os.access(folder, os.W_OK | os.X_OK) else "Its folder is read-only."
    if reason:
        raise Refusal(f"mazecheck cannot write {path}. {reason}")


def refuse_to_overwrite(output: str, inputs: Iterable[str | None]) -> None:
    for path in filter(None, inputs):
        if os.path.isfile(output) and is_same_file(output, path):
            raise Refusal(f"--output {output} would overwrite the input {path}. "
                          "Choose another name.")


def is_replaceable(path: str) -> bool:
    """Return whether writing the file loses nothing: it is absent, or is one of our reports."""
    try:
        with open(path, "rb") as file:
            head = file.read(2**14).decode(errors="replace")
    except OSError as error:
        return isinstance(error, FileNotFoundError)
    # A concise report with no finding is empty, but so is many an __init__.py.
    return is_report(head) or not head and not path.endswith((".py", ".typed"))


def protect(output: str, checked: Iterable[str]) -> None:
    """Refuse a place for a report that cannot be written, or holds what is not ours."""
    require_writable(output)
    if _is_stream(output) or is_replaceable(output):
        return
    if holds_maze(output):
        raise Refusal(f"--output {output} would overwrite a maze with a report. "
                      "Choose another name.")
    places = os.path.realpath(output), os.path.join(
        os.path.realpath(os.path.dirname(output)), os.path.basename(output))
    for folder in filter(os.path.isdir, checked):
        if any(place.startswith(os.path.join(os.path.realpath(folder), "")) for place in places):
            raise Refusal(f"--output {output} would overwrite a file in {folder} that is not a "
                          "mazecheck report. Choose another name.")


def write_file(path: str, text: str) -> None:
    """Write a file. If that fails, an ordinary file stays as it was."""
    try:
        if not _is_stream(path):
            _replace(os.path.realpath(path), text.encode())
            return
        own = _own_stream(path)
        with open(path, "ab") if own is None else open(own, "wb", closefd=False) as stream:
            stream.write(text.encode())
    except BrokenPipeError:
        pass
    except OSError as error:
        raise Refusal(f"mazecheck cannot write {path}: {error.strerror}.") from None


def _replace(path: str, data: bytes) -> None:
    draft = os.path.join(os.path.dirname(path), f".mazecheck-{os.urandom(6).hex()}")
    try:
        with open(draft, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if os.path.exists(path):
            os.chmod(draft, stat.S_IMODE(os.stat(path).st_mode))
        os.replace(draft, path)
    finally:
        with suppress(OSError):
            os.unlink(draft)
