"""The two ways in which something cannot be checked."""

import errno
import os

FULL = (errno.ENOSPC, errno.EDQUOT)


class InputError(Exception):
    """An input cannot be read. Line and column start at 1, where they are known."""

    def __init__(
        self, message: str, hint: str = "", line: int | None = None,
        column: int | None = None, path: str | None = None,
    ) -> None:
        super().__init__(message)
        self.message, self.hint = message, hint
        self.line, self.column, self.path = line, column, path

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.path, self.line, self.column)
                         if part is not None)
        return f"{place}: {self.message}" if place else self.message


class Unavailable(Exception):
    """Evidence cannot be had, so the rules that ask for it are skipped.

    Unless `is_harmless`, that also keeps the input from passing.
    """

    def __init__(
        self, reason: str, hint: str = "", log: str = "", is_harmless: bool = False,
        is_bug: bool = False,
    ) -> None:
        super().__init__(reason)
        self.reason, self.hint, self.log, self.is_harmless = reason, hint, log, is_harmless
        self.is_bug = is_bug  # of mazecheck's


def describe_bug(error: Exception) -> str:
    from traceback import extract_tb

    place = "".join(f" in {os.path.basename(frame.filename)}, line {frame.lineno}"
                    for frame in extract_tb(error.__traceback__)[-1:])
    return f"This is a bug in mazecheck, not in the input: {error!r}{place}."


def problem_of(error: Exception) -> Unavailable:
    """Return any error as the reason to skip the rules that it hinders, and trace it.

    A full disk is raised again: nothing that was seen on it can be trusted.
    """
    if isinstance(error, Unavailable):
        return error
    if isinstance(error, InputError):
        return Unavailable(str(error), error.hint)
    import logging

    logging.getLogger("mazecheck").info("an error of ours", exc_info=error)
    if not isinstance(error, OSError):
        return Unavailable(describe_bug(error), "Please report it, with the file that --trace "
                           "writes.", is_bug=True)
    if error.errno in FULL:
        raise error
    return system_problem(error)


def system_problem(error: OSError) -> Unavailable:
    if error.errno in FULL:
        return Unavailable(f"The disk is full: {error.strerror}.",
                           "Make room in the temporary folder (TMPDIR).")
    hint = "Check the permissions." if isinstance(error, PermissionError) else (
        "Fix that on this machine, and try again.")
    return Unavailable(f"The operating system reports an error: {error}.", hint)


def place_of(text: str, offset: int) -> tuple[int, int]:
    """Return the line and the column of an offset."""
    return text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)


def error_at(text: str, offset: int, message: str, hint: str) -> InputError:
    return InputError(message, hint, *place_of(text, offset))
