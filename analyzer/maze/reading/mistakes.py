"""Saying why a text is not a maze."""

import re

from ...model.words import counted, quoted
from ...model.errors import InputError, error_at, place_of
from .footer import is_point
from .lines import Line
from .digits import HEX, SEPARATORS, row_digits

_ONE_DIGIT = "Write each cell as one hex digit, 0 to F, as format(walls, 'X') does."
_DRAWN = "[-+|_#*=.:\u2500-\u25ff\u2b1b\u2b1c]"


def no_grid(text: str, lines: list[Line]) -> InputError:
    """Return the error for a text whose first lines hold no row."""
    if not lines:
        return InputError("The file is empty.", "A maze file starts with its rows of hex digits.",
                          1, 1)
    head = text[:2**16]
    if head.startswith("{\\rtf"):
        return InputError("The file is rich text (RTF), not plain text.", "Save it as plain text.",
                          1, 1)
    if looks_like_config(head):
        return error_at(text, lines[0].start, "This is a config file, not a maze file.",
                        "Give the file that its OUTPUT_FILE names, and give this one with "
                        "--config.")
    if _looks_like_drawing(head):
        return error_at(text, lines[0].start, "The file holds a drawing, not rows of hex digits.",
                        "A maze file has one hex digit for each cell.")
    line = next((line for line in lines if not line.text.startswith("#")), lines[0])
    if is_point(line.text):
        return error_at(text, line.start, "The file starts with coordinates, not with the rows.",
                        "Write the rows first. The entry and the exit stand below them.")
    return _bad_cell(text, line, "The file has no rows of hex digits")


def looks_like_config(text: str) -> bool:
    keys = r"(?im)^[ \t\"]{0,80}(WIDTH|HEIGHT|OUTPUT_FILE|PERFECT)[ \t]*="
    return len({key.upper() for key in re.findall(keys, text)}) >= 2


def _looks_like_drawing(text: str) -> bool:
    ink = "".join(text.split())
    return "\x1b[" in text or 2 * len(re.findall(_DRAWN, ink)) > max(len(ink), 8)


def bad_row(text: str, line: Line, model: Line, width: int) -> InputError:
    """Return the error for a line that should be a row as wide as the model."""
    digits = row_digits(line.text)
    if digits is None:
        return _bad_cell(text, line)
    is_plain = digits == line.text
    if (line.text + model.text).isdecimal() and min(width, len(digits)) > 5:
        return error_at(text, line.start,
                        "The rows have different lengths, and hold only decimal digits.",
                        _ONE_DIGIT)
    return error_at(
        text, line.start + (min(width, len(digits)) if is_plain else 0),
        f"The rows have different lengths: line {place_of(text, line.start)[0]} has "
        f"{counted(len(digits), 'digit')}, but line {place_of(text, model.start)[0]} has {width}.",
        "Every row must have WIDTH hex digits, one for each cell.",
    )


def _bad_cell(text: str, line: Line, problem: str = "A row cannot be read") -> InputError:
    if re.fullmatch(r"[0-9][.,][0-9]+[Ee]\+[0-9]+", line.text):
        return error_at(text, line.start,
                        f"A spreadsheet has turned this row into the number {quoted(line.text)}.",
                        "Write the maze file again, and do not save it from a spreadsheet.")
    is_spaced = 3 * sum(map(line.text.count, SEPARATORS)) >= len(line.text) - 2
    wrong = (
        re.search(f"[^{HEX}{SEPARATORS}]", line.text)
        or re.search(f"[{HEX}]{{2,}}" if is_spaced else f"[{SEPARATORS}]", line.text)
    )
    assert wrong, "a line with none of these is a row"
    return error_at(text, line.start + wrong.start(),
                    f"{problem}: {quoted(wrong.group())} is not a hex digit.", _ONE_DIGIT)
