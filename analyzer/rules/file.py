"""Rules about the file itself: its form, and whether it is what the config asks."""

from ..reading.mazefile import BadLine
from ..words import counted, quoted, xy
from .case import Case, Outcome, Problem, skip

# Each form that is read like the clean file: what it is, and the clean form.
_FORMS = {
    "bom": ("the file starts with a byte order mark", "write UTF-8 without a BOM"),
    "wide-encoding": ("the file is UTF-16 or UTF-32", "write plain ASCII or UTF-8"),
    "line-ends": ("lines end in CRLF or CR",
                  "end each line with \\n: open(name, 'w', newline='\\n')"),
    "title": ("a title or comment stands above the grid",
              "start the file with the first row"),
    "padding": ("spaces or other padding stand around a line",
                "write nothing before or after a line's content"),
    "separators": ("the digits of a row are separated",
                   "write a row as one run of digits, like D53"),
    "blank-lines": ("a blank line is out of place",
                    "the only blank line goes between the grid and the entry"),
    "no-blank-line": ("no blank line stands before the entry",
                      "write one blank line after the grid"),
    "comment": ("a comment stands in the footer",
                "the footer is three lines: entry, exit and path"),
    "coordinates": ("coordinates are not written as plain x,y",
                    "write two numbers and a comma, like 1,1, and nothing else"),
    "path-form": ("the path is not a plain run of capital letters",
                  "write only N, E, S and W, like EESWW"),
    "wrapped-path": ("the path is wrapped", "write the path on one line"),
    "trailing-text": ("text follows the footer", "end the file after the path"),
    "final-newline": ("the last line does not end in a newline",
                      "write \\n after the path too"),
}


def file_format(case: Case) -> Outcome:
    errors = list(map(_bad_line, case.maze.bad_lines))
    warnings = []
    for form, (offset, times) in sorted(case.maze.notes.items(), key=lambda n: n[1]):
        message, hint = _FORMS[form]
        message += f" ({times} times)" if times > 1 else ""
        warnings.append(Problem(message, hint, faults=times, offset=offset,
                                severity="warning"))
    if errors:
        return Outcome(counted(len(errors), "bad footer line"), errors + warnings)
    return Outcome(counted(len(warnings), "loose form") if warnings else "clean",
                   warnings)


def _bad_line(line: BadLine) -> Problem:
    message = f"the {line.name} line is missing or empty"
    if line.text:
        message = f"the {line.name} line cannot be read: {quoted(line.text)}"
    hint = "after the grid write a blank line, entry x,y, exit x,y and the path in NESW"
    return Problem(message, hint, offset=line.offset)


def config(case: Case) -> Outcome:
    wanted, maze, grid = case.options.config, case.maze, case.maze.grid
    if wanted is None:
        return skip("no config")
    problems = []
    if (grid.width, grid.height) != (wanted.width, wanted.height):
        problems.append(Problem(
            f"the maze is {grid.width}x{grid.height}, but the config asks for "
            f"{wanted.width}x{wanted.height}",
            "write HEIGHT rows of WIDTH digits; is the file from an earlier run?",
            offset=maze.row_starts[0],
        ))
    for name, point, cell in (("entry", maze.entry, wanted.entry),
                              ("exit", maze.exit, wanted.exit)):
        if point and (point.x, point.y) != cell:
            problems.append(Problem(
                f"the {name} is {point.label}, but the config asks for {xy(cell)}",
                f"write the config's {name.upper()} unchanged, x first",
                offset=point.offset,
            ))
    return Outcome(counted(len(problems), "difference") if problems else "matches",
                   problems)
