"""The entry, the exit and the path, in every form that programs write them."""

import re

from ..search import displacement
from ...model.words import shortened
from .lines import MOST_COMMENTS, Line, Reader, too_many_comments
from .mazefile import BadLine, Path, Point

# Patterns for loose forms stay strings, so that a clean file never compiles them.
_CLEAN_FOOTER = re.compile(
    r"\n\n(([0-9]{1,9}),([0-9]{1,9}))\n(([0-9]{1,9}),([0-9]{1,9}))\n([NESW]+)\n?"
)
_POINT = r"""(?ix)
    (?: [a-z_ ]{0,12} (?: entry|entrance|start|(?P<exit>exit|end|goal|finish) )
        [a-z_ ]{0,20} (?: \(x,\ ?y\) )? )?
    [\s:=(\['"]* (?P<x>-?[0-9]+) [\s,;'"]+ (?P<y>-?[0-9]+) [\s,;)\]'"]* (?:\#.*)?
"""
_PATH_LABEL = r"(?i)[a-z_ ()]{1,40}[:=]|[a-z_ ]{0,20}(path|solution)\b"
_PATH_SEPARATORS = dict.fromkeys(map(ord, " \t,;'\"[]()->|"))
_WORDS = ("NORTH", "EAST", "SOUTH", "WEST")
# Any larger coordinate is just as far outside, and int() refuses very long ones.
_FAR = 10**18
_MOST_PATH_LINES = 10**6

Footer = tuple[Point | None, Point | None, Path | None, list[BadLine]]


def is_point(text: str) -> bool:
    return re.fullmatch(_POINT, text) is not None


def has_clean_footer(reader: Reader) -> bool:
    return _CLEAN_FOOTER.fullmatch(reader.text, reader.offset) is not None


def read_footer(reader: Reader) -> Footer:
    if clean := _CLEAN_FOOTER.fullmatch(reader.text, reader.offset):
        reader.skip_to(clean.end(7))
        start, goal = (Point(int(clean[n + 1]), int(clean[n + 2]), clean.start(n),
                             clean[n]) for n in (1, 4))
        line = Line(clean[7], clean.start(7))
        return start, goal, Path(line.text, [(line, len(line.text))]), []
    bad: list[BadLine] = []
    exit_is_first = _is_labelled_exit(reader.next)
    names = ("exit", "entry") if exit_is_first else ("entry", "exit")
    points = {name: _read_point(reader, name, name == names[0], bad) for name in names}
    entry, exit = points["entry"], points["exit"]
    return entry, exit, _read_path(reader, entry, exit, bad), bad


def _is_labelled_exit(line: Line | None) -> bool:
    match = line and re.fullmatch(_POINT, line.text)
    return bool(match and match["exit"])


def _next_line(reader: Reader) -> Line | None:
    comments = 0
    while reader.next and reader.next.text.startswith("#"):
        if (comments := comments + 1) > MOST_COMMENTS:
            raise too_many_comments(reader.text, reader.next)
        reader.note("comment", reader.next.start)
        reader.skip_to(reader.next.end)
    return reader.next


def _read_point(
    reader: Reader, name: str, is_first: bool, bad: list[BadLine]
) -> Point | None:
    line = _next_line(reader)
    match = line and re.fullmatch(_POINT, line.text)
    if line is None or not match and path_letters(line.text):
        bad.append(BadLine(name, line.start if line else len(reader.text), ""))
        return None
    reader.take(line, blanks=int(is_first))
    if not match:
        bad.append(BadLine(name, line.start, line.text))
        return None
    if line.text != f"{match['x']},{match['y']}":
        reader.note("coordinates", line.start)
    label = f"{shortened(match['x'], 12)},{shortened(match['y'], 12)}"
    return Point(_number(match["x"]), _number(match["y"]), line.start, label)


def _number(text: str) -> int:
    digits = text.lstrip("-0")
    value = int(digits or 0) if len(digits) < 18 else _FAR
    return -value if text.startswith("-") else value


def path_letters(text: str) -> str | None:
    """The steps that a line spells, if that is all that it holds."""
    letters = text.partition("#")[0].replace("\xa0", " ")
    if not letters.isascii():  # a sharp s would become SS
        return None
    letters = letters.upper()
    for word in _WORDS:
        letters = letters.replace(word, word[0])
    letters = letters.translate(_PATH_SEPARATORS)
    return letters if letters and not letters.strip("NESW") else None


def _with_wrong_letters(text: str) -> str | None:
    """A path with a slip in it, which the `path` rule names; NONE is not one."""
    if text.isascii() and text.isalpha() and text.isupper():
        if 4 * sum(map(text.count, "NESW")) > 3 * len(text) or (
            not text.strip("NESO") and text not in ("NONE", "NO")  # west as oeste or ouest
        ):
            return text
    return None


def _read_path(
    reader: Reader, entry: Point | None, exit: Point | None, bad: list[BadLine]
) -> Path | None:
    line = _next_line(reader)
    if line is None:
        after_footer = reader.text.find("\n", reader.offset) + 1
        bad.append(BadLine("path", after_footer or len(reader.text), ""))
        return None
    reader.take(line)
    body = line
    if label := re.match(_PATH_LABEL, line.text):
        body = Line(line.text[label.end():], line.start + label.end())
        if not body.text and reader.next:
            body = reader.next
            reader.take(body)
    letters = path_letters(body.text) or _with_wrong_letters(body.text)
    if letters is None:
        bad.append(BadLine("path", line.start, line.text))
        return None
    if letters != line.text:
        reader.note("path-form", line.start)
    goal = (exit.x - entry.x, exit.y - entry.y) if entry and exit else None
    return _with_wrapped_lines(reader, body, letters, goal)


def _with_wrapped_lines(
    reader: Reader, line: Line, letters: str, goal: tuple[int, int] | None
) -> Path:
    """Once the path has arrived, what follows is other text, whatever it spells."""
    parts, lines = [letters], [(line, len(letters))]
    x, y = displacement(letters)
    while (x, y) != goal and reader.next and len(lines) < _MOST_PATH_LINES:
        if not (more := path_letters(reader.next.text)):
            break
        reader.note("wrapped-path", reader.next.start)
        parts.append(more)
        lines.append((reader.next, len(more)))
        reader.take(reader.next)
        dx, dy = displacement(more)
        x, y = x + dx, y + dy
    return Path("".join(parts), lines)
