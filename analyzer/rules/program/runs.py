"""All the runs of a program, with what one of them needs the others to be understood."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from ...evidence.habits import Habits
from ...evidence.run import Run
from ...evidence.case import DECOY_SIZE, OLD_FILE, Case
from ...maze.glyph.shape import shape_of
from ...maze.reading.mazefile import MazeFile
from ...model.grid import CLOSED, Cell
from ...model.options import Config, Criteria
from ...model.result import UNDUG, Finding, Result
from ...model.words import shortened
from ..maze.case import MazeCase
from ..maze.verdict import result_of
from .classify import Verdict, classify

_FOOTER = re.compile(rb"(?m)[0-9A-Fa-f]\r?\n\r?\n\d+, ?\d+\r?\n\d+, ?\d+\r?\n[NESW]")
_MODEL_RUNS = 8  # whose output shows what the program says when all is well


class Checked(NamedTuple):
    """What the rules for a maze say of the file of one run."""

    run: Run  # held here, so that no other run gets its id
    measured: MazeCase
    result: Result


def _numberless(line: str) -> str:
    """Return a line without the numbers and file names that change from run to run."""
    return re.sub(r"\b(?!42\b)\d+|\S+\.\w{2,4}\b", "", line)


def read_the_decoy(run: Run) -> bool:
    """Return whether the program read its usual config, although it was given another one."""
    return run.case.argument == "other-name" and run.maze is not None and (
        (run.maze.grid.width, run.maze.grid.height) == DECOY_SIZE)


def is_added_to(run: Run) -> bool:
    """Return whether the file holds two mazes, or a part of the file that was there before."""
    content = run.content or b""
    is_left = run.case.in_place == "old file" and (
        content.startswith(OLD_FILE[:900]) or content.endswith(OLD_FILE[-900:]))
    return is_left or len(_FOOTER.findall(content)) > 1


def _options_for(run: Run, maze: MazeFile, options: Criteria) -> Criteria:
    """Return the options that hold a run's maze to the config that the run was given."""
    case = run.case
    config = Config(path="the config", width=case.width, height=case.height, entry=case.entry,
                    exit=case.exit, output_file="", perfect=case.perfect)
    # Moving an endpoint off the 42 is as fair an answer as refusing it. Their own config
    # may hold values that only their program reads, such as ENTRY=random.
    grid = maze.grid
    is_on_pattern = any(grid.holds(*cell) and grid.cells[grid.at(*cell)] == CLOSED
                        for cell in (case.entry, case.exit)) and grid[:2] == case.size
    if is_on_pattern or case.kind == "on-42" or case.entry == case.exit or read_the_decoy(run):
        options = replace(options, ignore=(*options.ignore, "config"))
    return replace(options, config=config, only=())


@dataclass
class Runs:
    """The runs of a program, and what they show together: its usual words, its 42."""

    all: Sequence[Run]
    habits: Habits
    options: Criteria
    own_modules: Collection[str] = ()
    modules_beside: Collection[str] = ()  # those of them that lie beside the program
    _checked: dict[int, Checked] = field(default_factory=dict)  # by the id of the run
    # By the id of a run that has no fault: which rules apply to it.
    faultless: dict[int, dict[str, Sequence[Finding] | None]] = field(default_factory=dict)

    def replaced(self, runs: Sequence[Run]) -> "Runs":
        return replace(self, all=runs)

    @cached_property
    def by_case(self) -> dict[Case, Run]:
        return {run.case: run for run in self.all}

    def of(self, case: Case | None) -> Run | None:
        return self.by_case.get(case) if case else None

    def verdict(self, run: Run) -> Verdict:
        return classify(run, self.own_modules)

    def checked(self, run: Run) -> Checked | None:
        """Return what the rules for a maze say of a run's file, if its config is valid."""
        if id(run) not in self._checked:
            # The maze that an appended file starts with may be the old one.
            if not (run.maze and run.case.is_valid) or is_added_to(run):
                return None
            measured = MazeCase(run.maze, _options_for(run, run.maze, self.options))
            self._checked[id(run)] = Checked(run, measured, result_of(measured, "the maze"))
        return None if self.fell_back(run) else self._checked[id(run)]

    def has_undug_ground(self, run: Run) -> bool:
        """Return whether the program left a whole part of this run's maze closed."""
        checked = self.checked(run)
        return checked is not None and any(each.kind == UNDUG for each in checked.result.findings)

    @cached_property
    def results(self) -> list[Result]:
        return [checked.result for checked in map(self.checked, self.all) if checked]

    @cached_property
    def starts(self) -> bool:
        """Whether the program gets as far as its config on this machine."""
        return any(self.verdict(run).kind != "ours" for run in self.all if not run.case.is_valid)

    @cached_property
    def _usual(self) -> set[str]:
        good = [run for run in self.all if run.maze and run.case.is_plain
                and (run.is_faithful or run.words.log)]  # a batch keeps no words
        models = [run for run in good if run.has_pattern] or good
        return {_numberless(line) for run in models[:_MODEL_RUNS] for line in run.words.lines}

    def unusual(self, lines: Sequence[str]) -> list[str]:
        """Return the lines that a good run does not print."""
        return [line for line in lines if _numberless(line) not in self._usual]

    def said(self, run: Run) -> list[str]:
        """Return the program's message in this run: the lines that good runs do not have."""
        return self.unusual(run.words.lines)

    def gist(self, run: Run) -> str:
        """Return the last lines of the program's message."""
        lines = [line for line in self.said(run) if "https://" not in line]
        return shortened("\n".join(lines[-3:]), 300)

    def fell_back(self, run: Run) -> bool:
        """Return whether the program refused what it may, said so, and used its defaults."""
        case = run.case
        if run.maze is None or run.maze.grid[:2] == case.size or case.is_own:
            return False
        return (case.may_refuse or case.is_small) and case.argument == "config" and (
            bool(self.said(run)))

    @cached_property
    def _made(self) -> set[tuple[tuple[int, int], bool]]:
        return {(run.case.size, run.case.perfect) for run in self.all
                if run.maze and run.case.is_valid}

    def takes_size_of(self, case: Case) -> bool:
        return (case.size, case.perfect) in self._made

    def takes_mode_of(self, case: Case) -> bool:
        return any(perfect == case.perfect for _, perfect in self._made)

    @cached_property
    def sizes_with_pattern(self) -> set[tuple[int, int]]:
        return {run.case.size for run in self.all if run.has_pattern}

    @cached_property
    def _closed_by_size(self) -> dict[tuple[int, int], list[list[Cell]]]:
        """The closed cells in each of the first plain runs of a size."""
        found: dict[tuple[int, int], list[list[Cell]]] = defaultdict(list)
        for run in self.all:
            if run.case.is_plain and run.maze and len(found[run.case.size]) < _MODEL_RUNS:
                found[run.case.size].append(run.closed_cells)
        return found

    def closed_at(self, size: tuple[int, int]) -> set[Cell]:
        """Return the cells where the 42 was seen at this size. Undug ground is no 42."""
        return set().union(*(cells for cells in self._closed_by_size[size]
                             if 2 * len(cells) < size[0] * size[1]))

    def usual_closed(self, size: tuple[int, int]) -> list[Cell] | None:
        """Return the cells of the 42 at this size, if they are always the same."""
        seen = self._closed_by_size[size]
        return seen[0] if seen and all(cells == seen[0] for cells in seen) else None

    @cached_property
    def font(self) -> tuple[bytes, ...] | None:
        """The shape of the closed cells, if that is the same in every run of one size."""
        usual = [run for run in self.all
                 if run.case.size == self.all[0].case.size and run.case.is_plain]
        shapes = [shape_of(checked.measured.survey.closed) for checked in map(self.checked, usual)
                  if checked]
        return shapes[0] if len(shapes) > 1 and len(set(shapes)) == 1 else None
