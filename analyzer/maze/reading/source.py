"""Getting bytes from a file or a pipe, within limits, and turning them into text."""

import os
import stat
import sys
from json import detect_encoding

from ...model.errors import InputError, error_at

MAX_BYTES = 64 * 2**20
_WRITER_WAIT = 2.0  # seconds that a named pipe gets to find a writer
_NONBLOCK = getattr(os, "O_NONBLOCK", 0)
_READ_FLAGS = os.O_RDONLY | _NONBLOCK | getattr(os, "O_BINARY", 0)
_CHECK_PATH = "check the path and its permissions"

_DOCUMENTS = (
    (b"PK\3\4", "a zip archive, or a Word or Excel document"),
    (b"{\\rtf", "a rich text (RTF) document"),
    (b"%PDF", "a PDF document"),
    (b"\x89PNG", "a picture"),
)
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
        raise InputError("standard input is closed", "pipe a maze file in")
    try:
        return read_descriptor(sys.stdin.fileno(), 0, MAX_BYTES)
    except OSError as error:
        raise unreadable(error) from None


def unreadable(error: Exception) -> InputError:
    reason = getattr(error, "strerror", None) or str(error)
    return InputError(f"cannot be read: {reason}", _CHECK_PATH)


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
        raise InputError(f"is larger than the limit of {limit >> 20} MiB",
                         "check that this is the right file, and that its writer stops")


def _refuse_unless_file(mode: int) -> None:
    if stat.S_ISDIR(mode):
        raise InputError("is a directory, not a file", "name a file inside it")
    if not (stat.S_ISREG(mode) or stat.S_ISFIFO(mode)):
        raise InputError("is a device or a socket, not a file", _CHECK_PATH)


def _await_writer(descriptor: int) -> bytes:
    """A pipe with a writer is waited for; one with none reads as empty."""
    import select

    select.select([descriptor], [], [], _WRITER_WAIT)
    os.set_blocking(descriptor, True)
    return os.read(descriptor, 1)


def text_of(data: bytes) -> str:
    """The one place where a user's file becomes text: UTF-8, -16 or -32, with a BOM or not."""
    return data.decode(detect_encoding(data), "replace")


def decode(data: bytes) -> tuple[str, str]:
    """The text and its encoding."""
    for magic, kind in _DOCUMENTS:
        if data.startswith(magic):
            raise InputError(f"is {kind}: binary data or markup, not plain text",
                             "save it as plain text", 1, 1)
    return text_of(data), detect_encoding(data)


def normalise(text: str) -> str:
    """One kind of line end, with every character still on its line and column."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    for char in _INVISIBLE:
        text = text.replace(char, " ")
    head = text[:1024]
    if "\0" in text or 10 * head.count("\ufffd") > len(head) + 100:
        offset = text.find("\0" if "\0" in text else "\ufffd")
        raise error_at(text, offset, "holds binary data, not text",
                       "write the file in text mode")
    for marker in ("<<<<<<< ", ">>>>>>> "):
        offset = text.find("\n" + marker) + 1
        if offset or text.startswith(marker):
            raise error_at(text, 0 if text.startswith(marker) else offset,
                           "holds merge conflict markers",
                           "resolve the conflict, or write the file again")
    return text
