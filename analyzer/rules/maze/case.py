"""What a rule for a maze is given, and how it points into the file."""

from collections.abc import Sequence
from typing import Any

from ...maze.glyph import read_glyph, read_tunnel
from ...maze.glyph.shape import Glyph
from ...maze.measure import measure
from ...maze.reading.mazefile import MazeFile
from ...model.errors import place_of
from ...model.grid import count_marked, marked
from ...model.options import Config, Criteria
from ...model.result import Finding, Severity
from ...model.rule import Files, Rule
from ...model.words import xy

MOST_CELLS = 100  # listed in one finding
_CELLS_NAMED = 6  # in a sentence
PASSAGES = ("coherence",)  # what the rules that rest on passages need


def _describes(config: Config, maze: MazeFile) -> bool:
    """Whether the maze has the config's size and endpoints, and so is no older run's."""
    ends = [point and point[:2] for point in (maze.entry, maze.exit)]
    return maze.grid[:2] == (config.width, config.height) and ends == [config.entry, config.exit]


class MazeCase:
    """A maze, its measurements, and the mode that it is held to."""

    def __init__(self, maze: MazeFile, options: Criteria, beside: Config | None = None) -> None:
        self.maze, self.options, self.survey = maze, options, measure(maze)
        self.beside = beside  # a config that names the file, but was not asked for
        self._glyph: Glyph | None = None
        config = options.config or (beside if beside and _describes(beside, maze) else None)
        self.mode_config = config if options.mode == "auto" else None
        self.is_inferred = options.mode == "auto" and config is None
        self.mode = options.mode
        if options.mode == "auto":
            is_perfect = config.perfect if config else not self.survey.stats.loops
            self.mode = "perfect" if is_perfect else "pacman"

    @property
    def glyph(self) -> Glyph:
        if self._glyph is None:
            self._glyph = read_glyph(self.maze.drawing or self.survey.closed)
        return self._glyph

    @property
    def tunnel(self) -> bytes:
        """The cells of a 42 that is walled in, but open inside. Empty if there is none."""
        if not self.survey.unreachable or self.glyph.kind in ("42", "damaged"):
            return b""
        return read_tunnel(self.survey.closed, self.survey.unreachable)


class MazeRule(Rule[MazeCase]):
    family, block = "maze", "generation"
    mark = "fault"  # how a picture shows the cells of its errors; see model/picture.py
    has_root_causes = False  # a bug in causes/ can make it fail

    def may_have_a_cause(self, case: MazeCase) -> bool:
        """Return whether it is worth looking for a root cause when this rule fails."""
        return self.has_root_causes

    def at(
        self, case: MazeCase, headline: str, cells: Sequence[int] = (), *,
        severity: Severity = "error", offset: int | None = None, **fields: Any,
    ) -> Finding:
        """Return a finding at an offset of the text, by default that of its first cell."""
        maze = case.maze
        if offset is None:
            offset = maze.offset_of(cells[0] if cells else 0)
        line, column = place_of(maze.text, offset)
        fields.setdefault("wanted", self.wanted)
        fields.setdefault("cell_count", len(cells))
        return Finding(
            rule=self.id, severity=severity, headline=headline, line=line, column=column,
            cells=tuple(map(maze.grid.cell, cells[:MOST_CELLS])),
            mark=self.mark if severity == "error" else "", **fields)

    def at_mask(self, case: MazeCase, headline: str, mask: bytes, **fields: Any) -> Finding:
        """Return a finding about the marked cells. Each is one fault, unless `count` is given."""
        cell_count = count_marked(mask)
        fields.setdefault("count", cell_count)
        return self.at(case, headline, marked(mask, MOST_CELLS), cell_count=cell_count, **fields)


def cell_list(case: MazeCase, cells: Sequence[int]) -> str:
    """Return the first few cells as text, such as '0,0 1,0 and 9 more'."""
    return _listed(case, cells[:_CELLS_NAMED], len(cells))


def mask_list(case: MazeCase, mask: bytes) -> str:
    """Return the first few marked cells as text."""
    return _listed(case, marked(mask, _CELLS_NAMED), count_marked(mask))


def _listed(case: MazeCase, first: Sequence[int], count: int) -> str:
    named = " ".join([xy(case.maze.grid.cell(index)) for index in first])
    return f"{named} and {count - len(first)} more" if count > len(first) else named


def sentences(*parts: str) -> str:
    """Return the sentences that are not empty, as one text."""
    return " ".join(filter(None, parts))


def maze_file(rows: str, footer: str) -> Files:
    """An example from its space-separated rows and footer lines."""
    return {"maze.txt": "\n".join([*rows.split(), "", *footer.split(), ""])}
