"""The two ways in which something cannot be checked."""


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
        self, reason: str, hint: str = "", log: str = "", is_harmless: bool = False
    ) -> None:
        super().__init__(reason)
        self.reason, self.hint, self.log, self.is_harmless = reason, hint, log, is_harmless


def place_of(text: str, offset: int) -> tuple[int, int]:
    """The line and column of an offset."""
    return text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)


def error_at(text: str, offset: int, message: str, hint: str) -> InputError:
    return InputError(message, hint, *place_of(text, offset))
