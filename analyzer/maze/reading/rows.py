"""The grid of a maze file: where it starts, where it ends, and its digits."""

import re
from collections.abc import Sequence

from ...model.grid import Grid
from ...model.errors import error_at
from .digits import ALL_HEX, HEX, SEPARATORS, WITHOUT_HEX, WITHOUT_SEPARATORS, row_digits
from .footer import has_clean_footer, is_point, path_letters
from .lines import MOST_COMMENTS, Line, Reader, line_after, too_many_comments
from .mistakes import bad_row, no_grid

MAX_CELLS = 16_000_000
_MOST_TITLES = 5
_WIDEST_COUNTED = 200  # wider rows are so few that reading them is quick
_ROWS_AT_ONCE = 1000
_VALUES = bytes.maketrans(HEX.encode(), bytes([*range(16), *range(10, 16)]))


def read_rows(reader: Reader) -> tuple[Grid, Sequence[int]]:
    """The grid, and the offset of each row."""
    first, digits = _take_first_row(reader)
    width = len(digits)
    _check_cells(reader, first, width)
    if digits == first.text:
        digits = _take_clean_block(reader, first)
    starts: Sequence[int] = range(first.start, reader.offset, len(first.text) + 1)
    if not has_clean_footer(reader):
        _check_loose_cells(reader, first, width)
        more_digits, more_starts = _take_loose_rows(reader, first, width, len(starts))
        if more_starts:
            digits, starts = digits + more_digits, [*starts, *more_starts]
    return Grid(width, len(starts), digits.encode().translate(_VALUES)), starts


def _check_cells(reader: Reader, line: Line, cells: int) -> None:
    if cells > MAX_CELLS:
        raise error_at(reader.text, line.start,
                       f"The maze has more cells than the limit of {MAX_CELLS:,}.",
                       "Check a smaller maze. The largest square one is 4000x4000.")


def _check_loose_cells(reader: Reader, first: Line, width: int) -> None:
    """Counts the rows in bulk, which spares reading millions of them one by one."""
    if len(reader.text) <= MAX_CELLS or width > _WIDEST_COUNTED:
        return
    padding = f"[{SEPARATORS}]*"
    row = f"{padding}(?:[{HEX}]{{{width}}}|[{HEX}](?:[{SEPARATORS}]+[{HEX}]){{{width - 1}}})"
    batch = _ROWS_AT_ONCE
    rows, offset = 0, reader.text.rfind("\n", 0, first.start) + 1
    while batch:
        pattern = re.compile(f"(?:\\n*{row}{padding}\\n){{{batch}}}")
        while match := pattern.match(reader.text, offset):
            rows, offset = rows + batch, match.end()
        batch //= 10
    # In a spaced grid that is two wide, the coordinates look like rows.
    _check_cells(reader, first, (rows - 2 * (width == 2)) * width)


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
        if titles > _MOST_TITLES:
            break
        if len(above) > MOST_COMMENTS + titles:
            raise too_many_comments(reader.text, line)
    if line is None or not digits or _starts_coordinates(reader, line, len(digits)):
        raise no_grid(reader.text, [*above, line] if line else above)
    for title in above:
        if resembles_row(title.text, line.text):
            raise bad_row(reader.text, title, line, len(digits))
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
    if len(digits) != rows * width or not ALL_HEX.fullmatch(digits):
        return first.text
    _check_cells(reader, first, len(digits))
    reader.skip_to(end)
    return digits


def _take_loose_rows(
    reader: Reader, first: Line, width: int, taken: int
) -> tuple[str, list[int]]:
    rows: list[str] = []
    starts: list[int] = []
    while (line := reader.next) and not _is_coordinates(reader.text, line, first, width):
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


def _is_coordinates(text: str, line: Line, first: Line, width: int) -> bool:
    """In a grid that is two wide and spaced, a row such as '9 3' looks like coordinates."""
    if line.text.isalnum() or not is_point(line.text):
        return False
    is_alike = len(line.text) == len(first.text) and line.text[1:-1] == first.text[1:-1]
    if width != 2 or not is_alike:
        return True
    # Then it is a row if x cannot be so large, or if two more pairs follow it.
    second = line_after(text, line.end)
    third = second and line_after(text, second.end)
    has_two_more = all(later and (is_point(later.text) or len(row_digits(later.text) or "") == 2
                                  and not later.text.isalnum()) for later in (second, third))
    return not (line.text[0] in "89" or has_two_more)


def _starts_coordinates(reader: Reader, line: Line, width: int) -> bool:
    """'0,0' is valid hex too, but with coordinates below it, it is no first row."""
    if line.text.isalnum() or not is_point(line.text):
        return False
    after = line_after(reader.text, line.end)
    return after is None or _is_coordinates(reader.text, after, line, width)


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
    if after and not _is_coordinates(reader.text, after, first, width):
        next_width = len(row_digits(after.text) or "")
    if rows == 1 and digits and len(digits) == next_width:
        raise bad_row(reader.text, first, line, next_width)
    if next_width != width:
        if path_letters(line.text):
            return
        if reader.blanks_before(line.start) > 0:
            if digits is None or digits.isdecimal():
                return
        elif not (digits or len(line.text) == len(first.text)
                  or resembles_row(line.text, first.text)):
            return
    raise bad_row(reader.text, line, first, width)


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
