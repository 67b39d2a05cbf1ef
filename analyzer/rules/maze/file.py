"""Rules about the file itself: its form, and whether it is what the config asks."""

from ...maze.reading.mazefile import BadLine
from ...model.result import Finding
from ...model.rule import Outcome, skip
from ...model.words import counted, quoted, xy
from .case import MazeCase, MazeRule, maze_file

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


class Format(MazeRule):
    """Below the grid stand a blank line, the entry, the exit and the path. A footer line
    that is missing or unreadable fails. A loose form, such as a missing final newline or
    brackets around coordinates, is read like the clean file and warns."""

    id, block = "format", "output"
    why = "Other programs read this file, and they may be less forgiving."
    fix = ("Write the rows, an empty line, x,y twice and the path in N, E, S and W, and end "
           "every line with a newline.")
    failing = maze_file("D53 D56", "0,0 0,1 None")

    def check(self, case: MazeCase) -> Outcome:
        errors = [self._bad_line(case, line) for line in case.maze.bad_lines]
        warnings = []
        for form, (offset, times) in sorted(case.maze.notes.items(), key=lambda n: n[1]):
            message, hint = _FORMS[form]
            message += f" ({times} times)" if times > 1 else ""
            warnings.append(self.at(case, message, hint, kind=form, count=times,
                                    offset=offset, severity="warning"))
        if errors:
            return Outcome(counted(len(errors), "bad footer line"), errors + warnings)
        return Outcome(counted(len(warnings), "loose form") if warnings else "clean", warnings)

    def _bad_line(self, case: MazeCase, line: BadLine) -> Finding:
        message = f"the {line.name} line is missing or empty"
        if line.text:
            message = f"the {line.name} line cannot be read: {quoted(line.text)}"
        hint = "after the grid write a blank line, entry x,y, exit x,y and the path in NESW"
        return self.at(case, message, hint, offset=line.offset)


class MatchesConfig(MazeRule):
    """With --config, the size, the entry and the exit are those of the config. Without it, a
    config beside the maze that names it and has these gives the mode. One that differs in
    these and in the mode warns, since the file may be an old one."""

    id, block = "config", "output"
    why = "A fine maze is still wrong if it is not the one that was asked for."
    fix = ("Run the generator again, and check that WIDTH and HEIGHT, or x and y, are not "
           "swapped.")
    failing = {**maze_file("D53 D56", "0,0 0,1 EESWW"), "config.txt": (
        "WIDTH=2\nHEIGHT=3\nENTRY=0,0\nEXIT=0,1\nOUTPUT_FILE=maze.txt\nPERFECT=True\n")}
    options = "--config config.txt"

    def check(self, case: MazeCase) -> Outcome:
        wanted, maze, grid = case.options.config or case.mode_config, case.maze, case.maze.grid
        if wanted is None:
            return self._against_neighbour(case)
        findings = []
        if (grid.width, grid.height) != (wanted.width, wanted.height):
            findings.append(self.at(
                case, f"the maze is {grid.width}x{grid.height}, but the config asks for "
                f"{wanted.width}x{wanted.height}",
                "write HEIGHT rows of WIDTH digits; is the file from an earlier run?",
                kind="size", offset=maze.row_starts[0],
            ))
        for name, point, cell in (("entry", maze.entry, wanted.entry),
                                  ("exit", maze.exit, wanted.exit)):
            if point and (point.x, point.y) != cell:
                findings.append(self.at(
                    case, f"the {name} is {point.label}, but the config asks for {xy(cell)}",
                    f"write the config's {name.upper()} unchanged, x first",
                    kind=name, offset=point.offset,
                ))
        return Outcome(counted(len(findings), "difference") if findings else "matches", findings)

    def _against_neighbour(self, case: MazeCase) -> Outcome:
        beside = case.beside
        if not (beside and case.is_inferred) or beside.perfect == (case.mode == "perfect"):
            return skip("no config")
        found = "has loops" if beside.perfect else "has no loop"
        return Outcome("other mode", [self.at(
            case, f"{beside.path} names this file and says PERFECT={beside.perfect}, but the "
            f"maze {found}, and another size or other endpoints",
            f"run the generator again, or hold it to that config with --config {beside.path}",
            severity="warning",
        )])
