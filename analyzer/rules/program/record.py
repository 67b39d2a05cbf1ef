"""All the runs of a program, with what one of them needs the others to be understood."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from ...maze.glyph.shape import shape_of
from ...maze.reading.mazefile import MazeFile
from ...model.grid import CLOSED
from ...model.options import Config, Criteria
from ...model.result import Result
from ...project.program.configs import Template
from ...project.program.plan import Trial
from ...project.program.run import DECOY_SIZE, OLD_FILE, Run
from ..maze.case import Case
from ..maze.verdict import result_of

_FOOTER = re.compile(rb"(?m)[0-9A-Fa-f]\r?\n\r?\n\d+, ?\d+\r?\n\d+, ?\d+\r?\n[NESW]")
_MODEL_RUNS = 8  # whose output shows what the program says when all is well

Checked = dict[int, tuple[Run, Case, Result]]  # by the run's id, which holding the run keeps


def _numberless(line: str) -> str:
    """A line without the numbers that change from run to run."""
    return re.sub(r"\b(?!42\b)\d+", "", line)


def has_pattern(run: Run) -> bool:
    return run.maze is not None and CLOSED in run.maze.grid.cells


def read_the_decoy(run: Run) -> bool:
    return run.trial.argument == "other-name" and run.maze is not None and (
        (run.maze.grid.width, run.maze.grid.height) == DECOY_SIZE)


def is_added_to(run: Run) -> bool:
    content = run.content or b""
    is_left = run.trial.has_old_file and (content.startswith(OLD_FILE[:900])
                                          or content.endswith(OLD_FILE[-900:]))
    return is_left or len(_FOOTER.findall(content)) > 1


def _options_for(run: Run, maze: MazeFile, options: Criteria) -> Criteria:
    trial = run.trial
    config = Config(path="its config", width=trial.width, height=trial.height, entry=trial.entry,
                    exit=trial.exit, output_file="", perfect=trial.perfect)
    # Moving an endpoint off the 42 is as fair an answer as refusing it. Their own config
    # may hold values that only their program reads, such as ENTRY=random.
    grid = maze.grid
    is_on_pattern = any(grid.holds(*cell) and grid.cells[grid.at(*cell)] == CLOSED
                        for cell in (trial.entry, trial.exit)) and grid[:2] == trial.size
    is_free = is_on_pattern or trial.kind == "on-42" or trial.entry == trial.exit or (
        read_the_decoy(run))
    return replace(options, config=config, only=(),
                   ignore=(*options.ignore, *["config"] * is_free))


class Record:
    def __init__(
        self, runs: Sequence[Run], template: Template, options: Criteria,
        own_modules: frozenset[str] = frozenset(), takes_seed: bool = True,
        checked: Checked | None = None,
    ) -> None:
        self.runs, self.template, self.options = runs, template, options
        self.own_modules, self.takes_seed = own_modules, takes_seed
        self._checked: Checked = {} if checked is None else checked

    def with_runs(self, runs: Sequence[Run]) -> "Record":
        return Record(runs, self.template, self.options, self.own_modules, self.takes_seed,
                      self._checked)

    def checked(self, run: Run) -> tuple[Case, Result] | None:
        """What the rules for a maze say of the file of a valid config."""
        if run.maze is None or not run.trial.is_valid or self.fell_back(run):
            return None
        if id(run) not in self._checked:
            if is_added_to(run):
                return None  # the maze that it starts with may be the old one
            case = Case(run.maze, _options_for(run, run.maze, self.options))
            self._checked[id(run)] = run, case, result_of(case, run.trial.name)
        return self._checked[id(run)][1:]

    @cached_property
    def results(self) -> list[Result]:
        return [checked[1] for checked in map(self.checked, self.runs) if checked]

    @cached_property
    def _usual(self) -> set[str]:
        good = [run for run in self.runs if run.maze and run.trial.kind in ("example", "ordinary")]
        models = [run for run in good if has_pattern(run)] or good
        return {_numberless(line) for run in models[:_MODEL_RUNS] for line in run.words.sayings}

    def said(self, run: Run) -> list[str]:
        """Its message: the lines of words that a good run does not print."""
        return [line for line in run.words.sayings if _numberless(line) not in self._usual]

    def fell_back(self, run: Run) -> bool:
        """It refused what it may refuse, said so, and made a maze of its own defaults."""
        trial = run.trial
        return run.maze is not None and (trial.may_refuse or trial.is_small) and (
            trial.kind not in ("own", "renamed") and run.maze.grid[:2] != trial.size
            and bool(self.said(run)))

    def gist(self, run: Run) -> str:
        """The last lines of its message."""
        return " / ".join([line for line in self.said(run) if "https://" not in line][-3:])

    @cached_property
    def _made(self) -> set[tuple[tuple[int, int], bool]]:
        return {(run.trial.size, run.trial.perfect) for run in self.runs
                if run.maze and run.trial.is_valid}

    def takes_size_of(self, trial: Trial) -> bool:
        return (trial.size, trial.perfect) in self._made

    def takes_mode_of(self, trial: Trial) -> bool:
        return any(perfect == trial.perfect for _, perfect in self._made)

    @cached_property
    def sizes_with_pattern(self) -> set[tuple[int, int]]:
        return {run.trial.size for run in self.runs if has_pattern(run)}

    @cached_property
    def font(self) -> tuple[bytes, ...] | None:
        """The shape of its closed cells, if that is the same in every run of one size."""
        usual = [run for run in self.runs if run.trial.size == self.runs[0].trial.size
                 and run.trial.kind in ("example", "ordinary", "corner", "seed")]
        shapes = [shape_of(checked[0].survey.closed) for checked in map(self.checked, usual)
                  if checked]
        return shapes[0] if len(shapes) > 1 and len(set(shapes)) == 1 else None

    def named(self, name: str) -> Run | None:
        return next((run for run in self.runs if run.trial.name == name), None)
