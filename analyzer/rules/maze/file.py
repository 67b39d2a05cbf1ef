"""Rules about the file itself: its form, and whether it is what the config asks."""

from ...maze.reading.mazefile import BadLine
from ...model.result import Finding
from ...model.rule import Outcome, not_applicable
from ...model.words import counted, quoted, xy
from .case import MazeCase, MazeRule, maze_file

# Each form that is read like the clean file: a headline, and how to write the clean form.
_FORMS = {
    "bom": ("The maze file starts with a byte order mark (BOM).", "Write UTF-8 without a BOM."),
    "wide-encoding": ("The maze file is in UTF-16.", "Write plain ASCII or UTF-8."),
    "line-ends": ("The lines of the maze file end in CRLF or CR.",
                  "End each line with \\n alone."),
    "title": ("A title or a comment stands above the rows.", "Start the file with the first row."),
    "padding": ("A line has spaces or other padding around it.",
                "Write nothing before or after the content of a line."),
    "separators": ("The digits of a row are separated.",
                   "Write a row as digits with nothing between them, like D53."),
    "blank-lines": ("The maze file has an extra blank line.",
                    "The only blank line stands between the rows and the entry."),
    "no-blank-line": ("No blank line stands before the entry.",
                      "Write one blank line after the last row."),
    "comment": ("A comment stands below the rows.",
                "Write only the entry, the exit and the path there."),
    "coordinates": ("The coordinates are not written as plain x,y.",
                    "Write two numbers and a comma, like 1,1, and nothing else."),
    "path-form": ("The path is not written as plain capital letters.",
                  "Write only N, E, S and W, like EESWW."),
    "wrapped-path": ("The path takes several lines.", "Write the path on one line."),
    "trailing-text": ("More text follows the path.", "End the file after the path."),
    "final-newline": ("The last line of the maze file has no newline.",
                      "Write \\n after the path too."),
}


class Format(MazeRule):
    """The maze file has the form that the assignment gives. It starts with HEIGHT rows of WIDTH
    hex digits, one digit for each cell.

    A digit is the sum of the cell's closed walls: north is 1 (bit 0), east is 2 (bit 1), south is
    4 (bit 2) and west is 8 (bit 3). So 3 is closed to the north and the east, A is closed to the
    east and the west, and F is fully closed.

    After the rows come an empty line, the entry as x,y, the exit as x,y, and the shortest path in
    the letters N, E, S and W. x is the column, y is the row, and 0,0 is the top left cell. Every
    line ends with a newline.

    The rule fails if one of the last three lines is missing or cannot be read. A small difference,
    such as brackets around x,y, gets a warning.
    """

    id, block = "format", "output"
    wanted = ("After the rows come an empty line, the entry (x,y), the exit (x,y) and the path "
              "(in N, E, S and W).")
    why = "Other programs read this file, and they may accept only this exact form."
    fix = "Compare your file with the form above, line by line."
    failing = maze_file("D53 D56", "0,0 0,1 None")

    def check(self, case: MazeCase) -> Outcome:
        errors = [self._bad_line(case, line) for line in case.maze.bad_lines]
        warnings = []
        for form, (offset, times) in sorted(case.maze.notes.items(), key=lambda n: n[1]):
            headline, clean_form = _FORMS[form]
            warnings.append(self.at(case, headline, wanted="", help=clean_form, kind=form,
                                    count=times, offset=offset, severity="warning"))
        if errors:
            return Outcome(counted(len(errors), "bad line"), errors + warnings)
        return Outcome(counted(len(warnings), "small difference") if warnings else "clean",
                       warnings)

    def _bad_line(self, case: MazeCase, line: BadLine) -> Finding:
        if line.text:
            return self.at(case, f"The {line.name} line of the maze file cannot be read.",
                           got=f"The line is {quoted(line.text)}.", offset=line.offset)
        return self.at(case, f"The {line.name} line of the maze file is missing or empty.",
                       offset=line.offset)


class MatchesConfig(MazeRule):
    """The maze has the size, the entry and the exit that its config asks for. For a maze file,
    name the config with --config. Without that option, mazecheck looks for a config beside the
    maze whose OUTPUT_FILE names it, and takes the mode from there. If that config describes
    another maze, the file may be an old one, and the rule gives a warning."""

    id, block = "config", "output"
    wanted = "The maze must have the size, the entry and the exit that the config gives."
    why = "A valid maze is still wrong if it is not the maze that was asked for."
    fix = ("Run the generator again. Then check that WIDTH and HEIGHT, or x and y, are not "
           "swapped.")
    failing = {**maze_file("D53 D56", "0,0 0,1 EESWW"), "config.txt": (
        "WIDTH=2\nHEIGHT=3\nENTRY=0,0\nEXIT=0,1\nOUTPUT_FILE=maze.txt\nPERFECT=True\n")}
    options = "--config config.txt"

    def check(self, case: MazeCase) -> Outcome:
        config, maze, grid = case.options.config or case.mode_config, case.maze, case.maze.grid
        if config is None:
            return self._against_neighbour(case)
        findings = []
        if (grid.width, grid.height) != (config.width, config.height):
            findings.append(self.at(
                case, "The maze has another size than its config asks for.",
                got=f"The maze is {grid.width}x{grid.height}, and the config asks for "
                    f"{config.width}x{config.height}.",
                wanted="The file must have HEIGHT rows of WIDTH digits.",
                kind="size", offset=maze.row_starts[0]))
        for name, point, cell in (("entry", maze.entry, config.entry),
                                  ("exit", maze.exit, config.exit)):
            if point and (point.x, point.y) != cell:
                findings.append(self.at(
                    case, f"The maze has another {name} than its config asks for.",
                    got=f"The {name} is {point.label}, and the config asks for {xy(cell)}.",
                    kind=name, offset=point.offset))
        return Outcome(counted(len(findings), "difference") if findings else "matches", findings)

    def _against_neighbour(self, case: MazeCase) -> Outcome:
        beside = case.beside
        if not (beside and case.is_inferred) or beside.perfect == (case.mode == "perfect"):
            return not_applicable("No config was given.")
        import shlex  # a plain check starts faster without it

        loops = "has loops" if beside.perfect else "has no loop"
        return Outcome("other mode", [self.at(
            case, f"{beside.path} names this file, but describes another maze.",
            got=f"The config says PERFECT={beside.perfect}, and the maze {loops}. The size, the "
                "entry or the exit differs too.",
            help="If the file is old, run the generator again. To check it against that config, "
                 f"add --config {shlex.quote(beside.path)}.", severity="warning")])
