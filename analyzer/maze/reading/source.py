"""Getting bytes from a file or a pipe, within limits, and turning them into text."""

import os
import stat
import sys
from codecs import BOM_UTF16_BE, BOM_UTF16_LE

from ...model.errors import InputError, error_at

MAX_BYTES = 64 * 2**20
_WRITER_WAIT = 2.0  # seconds that a named pipe gets to find a writer
_NONBLOCK = getattr(os, "O_NONBLOCK", 0)
_READ_FLAGS = os.O_RDONLY | _NONBLOCK | getattr(os, "O_BINARY", 0)
_CHECK_PATH = "Check the path and its permissions."
# Zero-width spaces and DOS's end-of-file mark count as spaces.
_INVISIBLE = "\u200b\u2060\ufeff\x1a"


def read_file(path: str, limit: int = MAX_BYTES) -> bytes:
    try:
        # Looking first matters: merely opening some devices blocks.
        status = os.stat(path)
        _refuse_unless_file(status.st_mode)
        descriptor = os.open(path, _READ_FLAGS)
        try:
            is_pipe = stat.S_ISFIFO(status.st_mode)
            head = _await_writer(descriptor) if is_pipe else b""
            return head + read_descriptor(descriptor, status.st_size, limit)
        finally:
            os.close(descriptor)
    except (OSError, ValueError) as error:
        raise unreadable(error) from None


def read_stdin() -> bytes:
    if sys.stdin is None:
        raise InputError("Standard input is closed.", "Send a maze file to it with a pipe.")
    try:
        return read_descriptor(sys.stdin.fileno(), 0, MAX_BYTES)
    except OSError as error:
        raise unreadable(error) from None


def unreadable(error: Exception) -> InputError:
    reason = getattr(error, "strerror", None) or str(error)
    return InputError(f"The file cannot be read: {reason}.", _CHECK_PATH)


def read_descriptor(descriptor: int, expected: int, limit: int) -> bytes:
    chunks, size = [], 0
    check_size(expected, limit)
    while chunk := os.read(descriptor, max(expected - size, 2**16)):
        chunks.append(chunk)
        size += len(chunk)
        check_size(size, limit)
    return b"".join(chunks)


def check_size(size: int, limit: int = MAX_BYTES) -> None:
    if size > limit:
        raise InputError(f"The file is larger than the limit of {limit >> 20} MiB.",
                         "Check that this is the right file, and that its writer stops.")


def _refuse_unless_file(mode: int) -> None:
    if stat.S_ISDIR(mode):
        raise InputError("This is a directory, not a file.", "Name a file inside it.")
    if not (stat.S_ISREG(mode) or stat.S_ISFIFO(mode)):
        raise InputError("This is a device or a socket, not a file.", _CHECK_PATH)


def _await_writer(descriptor: int) -> bytes:
    """A pipe with a writer is waited for; one with none reads as empty."""
    import select

    select.select([descriptor], [], [], _WRITER_WAIT)
    os.set_blocking(descriptor, True)
    return os.read(descriptor, 1)


def encoding_of(data: bytes) -> str:
    """Return the name of the codec: UTF-8, unless the data starts with the BOM of UTF-16."""
    return "utf-16" if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "utf-8-sig"


def text_of(data: bytes) -> str:
    """Return a user's file as text, without its BOM. No other place does this."""
    return data.decode(encoding_of(data), "replace")


def normalise(text: str) -> str:
    """Return the text with one kind of line end. Every character keeps its line and column."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    for char in _INVISIBLE:
        text = text.replace(char, " ")
    if "\0" in text:
        raise error_at(text, text.find("\0"),
                       "The file holds binary data, or text in another encoding than UTF-8.",
                       "Save it as plain text in UTF-8.")
    for marker in ("<<<<<<< ", ">>>>>>> "):
        offset = text.find("\n" + marker) + 1
        if offset or text.startswith(marker):
            raise error_at(text, 0 if text.startswith(marker) else offset,
                           "The file holds the markers of a git merge conflict.",
                           "Resolve the conflict, or write the file again.")
    return text
