"""The grid of a maze file: where it starts, where it ends, and its digits."""

import re
from collections.abc import Sequence

from ..grid import Grid
from .errors import InputError, error_at
from .footer import has_clean_footer, is_point, path_letters
from .lines import MOST_COMMENTS, Line, Reader, line_after

MAX_CELLS = 16_000_000
HEX = "0123456789ABCDEFabcdef"
SEPARATORS = ' \t\xa0,;"'
# Tables for `str.translate`.
WITHOUT_HEX = dict.fromkeys(map(ord, HEX))
WITHOUT_SEPARATORS = dict.fromkeys(map(ord, SEPARATORS))

_MOST_TITLES = 5
_ALL_HEX = re.compile("[0-9A-Fa-f]+")
_VALUES = bytes.maketrans(HEX.encode(), bytes([*range(16), *range(10, 16)]))


def row_digits(text: str) -> str | None:
    """The digits of a row: all in one run, or each apart from the next."""
    if _ALL_HEX.fullmatch(text):
        return text
    digits = text.translate(WITHOUT_SEPARATORS)
    if _ALL_HEX.fullmatch(digits) and not re.search("[0-9A-Fa-f]{2}", text):
        return digits
    return None


def read_rows(reader: Reader) -> tuple[Grid, Sequence[int]]:
    """The grid, and the offset of each row."""
    first, digits = _take_first_row(reader)
    width = len(digits)
    _check_cells(reader, first, width)
    if digits == first.text:
        digits = _take_clean_block(reader, first)
    starts: Sequence[int] = range(first.start, reader.offset, len(first.text) + 1)
    if not has_clean_footer(reader):
        more_digits, more_starts = _take_loose_rows(reader, first, width, len(starts))
        if more_starts:
            digits, starts = digits + more_digits, [*starts, *more_starts]
    return Grid(width, len(starts), digits.encode().translate(_VALUES)), starts


def _check_cells(reader: Reader, line: Line, cells: int) -> None:
    if cells > MAX_CELLS:
        raise error_at(reader.text, line.start,
                       f"has more cells than the limit of {MAX_CELLS:,}",
                       "check a smaller maze; 4000x4000 is the largest square")


def _take_row(reader: Reader, line: Line, digits: str) -> None:
    reader.take(line)
    if digits != line.text:
        reader.note("separators", line.start)


def _take_first_row(reader: Reader) -> tuple[Line, str]:
    above: list[Line] = []
    titles = 0
    while (line := reader.next) and not (digits := row_digits(line.text)):
        above.append(line)
        reader.take(line)
        titles += not line.text.startswith("#")
        if titles > _MOST_TITLES or len(above) > MOST_COMMENTS:
            break
    if line is None or not digits or _starts_coordinates(reader, line, len(digits)):
        from .mistakes import no_grid

        raise no_grid(reader.text, [*above, line] if line else above)
    for title in above:
        if resembles_row(title.text, line.text):
            raise _bad_row(reader, title, line, len(digits))
        reader.note("title", title.start)
    _take_row(reader, line, digits)
    return line, digits


def _take_clean_block(reader: Reader, first: Line) -> str:
    """All rows at once if they are clean down to the empty line, else just the first."""
    text, width = reader.text, len(first.text)
    end = text.find("\n\n", first.start)
    if end < 0:
        end = len(text) - text.endswith("\n")
    rows, rest = divmod(end + 1 - first.start, width + 1)
    if rest or text[first.end:end:width + 1] != "\n" * (rows - 1):
        return first.text
    digits = text[first.start:end].replace("\n", "")
    if len(digits) != rows * width or not _ALL_HEX.fullmatch(digits):
        return first.text
    _check_cells(reader, first, len(digits))
    reader.skip_to(end)
    return digits


def _take_loose_rows(
    reader: Reader, first: Line, width: int, taken: int
) -> tuple[str, list[int]]:
    rows: list[str] = []
    starts: list[int] = []
    while (line := reader.next) and not _is_coordinates(line, first, width):
        digits = row_digits(line.text)
        if digits is None or len(digits) != width:
            _check_end_of_grid(reader, line, first, width, taken + len(rows))
            break
        if _is_lone_east_path(reader, line):
            break
        _check_cells(reader, line, (taken + len(rows) + 1) * width)
        _take_row(reader, line, digits)
        rows.append(digits)
        starts.append(line.start)
    return "".join(rows), starts


def _is_coordinates(line: Line, first: Line, width: int) -> bool:
    """'9 3' is a row of a grid that is two wide and spaced, since x is 0 or 1 there."""
    if line.text.isalnum() or not is_point(line.text):
        return False
    return not (width == 2 and line.text[0] in "89" and line.text[1] == first.text[1])


def _starts_coordinates(reader: Reader, line: Line, width: int) -> bool:
    """'0,0' is valid hex too, but with coordinates below it, it is no first row."""
    if line.text.isalnum() or not is_point(line.text):
        return False
    after = line_after(reader.text, line.end)
    return after is None or _is_coordinates(after, line, width)


def _is_lone_east_path(reader: Reader, line: Line) -> bool:
    """A path of only E is valid hex too."""
    return (
        len(line.text) > 1 and not line.text.strip("E")
        and reader.blanks_before(line.start) > 0
        and line_after(reader.text, line.end) is None
    )


def _check_end_of_grid(
    reader: Reader, line: Line, first: Line, width: int, rows: int
) -> None:
    """A line that is no row starts the footer, unless it is a row gone wrong."""
    digits = row_digits(line.text)
    after = line_after(reader.text, line.end)
    next_width = 0
    if after and not _is_coordinates(after, first, width):
        next_width = len(row_digits(after.text) or "")
    if rows == 1 and digits and len(digits) == next_width:
        raise _bad_row(reader, first, line, next_width)
    if next_width != width:
        if path_letters(line.text):
            return
        if reader.blanks_before(line.start) > 0:
            if digits is None or digits.isdecimal():
                return
        elif not (digits or len(line.text) == len(first.text)
                  or resembles_row(line.text, first.text)):
            return
    raise _bad_row(reader, line, first, width)


def resembles_row(text: str, model: str) -> bool:
    """Whether a line is the model row's kind of line with a typo, and not a title."""
    if re.match(r"(?i)# |.{0,80}(maze|seed)", text) or len(text) > 2 * len(model) + 8:
        return False
    if model.isalnum():
        width, cells = len(model), len(text)
        wrong = len(text.translate(WITHOUT_HEX))
    else:
        width = len(model.translate(WITHOUT_SEPARATORS))
        tokens = re.split(f"[{SEPARATORS}]+", text)
        cells, wrong = len(tokens), sum(len(t) != 1 or t not in HEX for t in tokens)
    if cells == width and not re.search("[A-Za-z][a-z]{2}", text):
        return 2 * wrong <= cells + 1
    return abs(cells - width) <= max(1, width // 4) and wrong <= max(1, cells // 4)


def _bad_row(reader: Reader, line: Line, model: Line, width: int) -> InputError:
    from .mistakes import bad_row

    return bad_row(reader.text, line, model, width)
