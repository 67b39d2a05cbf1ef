"""Saying why a text is not a maze."""

import re

from ...model.words import counted, quoted
from ...model.errors import InputError, error_at, place_of
from .footer import is_point
from .lines import Line
from .digits import HEX, SEPARATORS, row_digits

_ONE_DIGIT = "write each cell as one hex digit, 0 to F: format(walls, 'X')"
_DRAWN = "[-+|_#*=.:\u2500-\u25ff\u2b1b\u2b1c]"


def no_grid(text: str, lines: list[Line]) -> InputError:
    """For a text whose first lines hold no row."""
    if not lines:
        return InputError("is empty", "write the maze, and close or flush the file",
                          1, 1)
    head = text[:2**16]
    if looks_like_config(head):
        return error_at(text, lines[0].start, "is a config file, not a maze",
                        "give the file that its OUTPUT_FILE names, and this one with "
                        "--config")
    if _looks_like_drawing(head):
        return error_at(text, lines[0].start, "is an ASCII drawing, not a maze file",
                        "give the file of hex digits that OUTPUT_FILE names")
    line = next((line for line in lines if not line.text.startswith("#")), lines[0])
    if is_point(line.text):
        return error_at(text, line.start, "starts with coordinates, not with the grid",
                        "write the rows first; the entry and the exit go below them")
    return _bad_cell(text, line, "no grid of hex digits: ")


def looks_like_config(text: str) -> bool:
    keys = r"(?im)^[ \t\"]{0,80}(WIDTH|HEIGHT|OUTPUT_FILE|PERFECT)[ \t]*="
    return len({key.upper() for key in re.findall(keys, text)}) >= 2


def _looks_like_drawing(text: str) -> bool:
    ink = "".join(text.split())
    return "\x1b[" in text or 2 * len(re.findall(_DRAWN, ink)) > max(len(ink), 8)


def bad_row(text: str, line: Line, model: Line, width: int) -> InputError:
    """For a line that should be a row as wide as the model."""
    digits = row_digits(line.text)
    if digits is None:
        return _bad_cell(text, line)
    is_plain = digits == line.text
    if (line.text + model.text).isdecimal() and min(width, len(digits)) > 5:
        return error_at(text, line.start,
                        "the rows are ragged and hold only decimal digits, so 10 "
                        "to 15 may take two each", _ONE_DIGIT)
    return error_at(
        text, line.start + (min(width, len(digits)) if is_plain else 0),
        f"ragged rows: this one has {counted(len(digits), 'cell')}, but line "
        f"{place_of(text, model.start)[0]} has {width}",
        "every row needs WIDTH digits; a value over 15 takes two and shifts the rest",
    )


def _bad_cell(text: str, line: Line, prefix: str = "") -> InputError:
    if re.fullmatch(r"[0-9][.,][0-9]+[Ee]\+[0-9]+", line.text):
        return error_at(text, line.start,
                        f"a spreadsheet turned this row into the number "
                        f"{quoted(line.text)}", "write the maze file again")
    is_spaced = 3 * sum(map(line.text.count, SEPARATORS)) >= len(line.text) - 2
    wrong = (
        re.search(f"[^{HEX}{SEPARATORS}]", line.text)
        or re.search(f"[{HEX}]{{2,}}" if is_spaced else f"[{SEPARATORS}]", line.text)
    )
    assert wrong, "a line with none of these is a row"
    return error_at(text, line.start + wrong.start(),
                    f"{prefix}{quoted(wrong.group())} is not a hex digit", _ONE_DIGIT)
