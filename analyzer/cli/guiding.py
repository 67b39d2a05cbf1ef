"""--watch for a project: a quick check first and the whole one last, each with its own screen."""

import os
import sys
from dataclasses import replace
from importlib import import_module
from typing import NoReturn

from ..check import check_content
from ..collect.setup import Setup
from ..evidence.folder import PROGRAM
from ..evidence.project import Evidence, maybe
from ..grade import rules_for
from ..gradebook.roster import Target
from ..model.options import Window
from ..model.picture import Picture
from ..model.result import Result
from ..reports import guide, ladder, sheet
from ..reports.project_text import first_cause
from ..rules.repository.files import EntryPoint
from . import advice, console
from .grader import Grader
from .rechecking import failing_cases
from .request import Request
from .watching import on_each_save, show, waiting_line

_MOST_ROWS = 20  # of the maze that is drawn
_LINES_AROUND_AN_ENTRY = 2  # the ladder in one line, and the last line
_LINES_IN_A_PIPE = 60
_SLOW_TO_LOAD = ("collect.project", "collect.program.start", "rules.program.follow_ups")


def watch_project(request: Request, setup: Setup) -> NoReturn:
    rules_for(setup)  # these are loaded once, and not in each check
    for module in _SLOW_TO_LOAD:
        import_module(f"..{module}", __package__)
    on_each_save(request.paths, setup.left_out, lambda: _Check(request, setup).run())


def _height() -> int:
    """Return how many lines a screen may have. The cursor needs a line of the terminal too."""
    return console.terminal_size()[1] - 1 if sys.stdout.isatty() else _LINES_IN_A_PIPE


class _Check:
    """What is done after one save."""

    def __init__(self, request: Request, setup: Setup) -> None:
        self.request, self.path = request, request.paths[0]
        self.setup = setup._replace(doing=lambda *_: None, on_evidence=self._keep)
        self.evidence: Evidence | None = None

    def run(self) -> None:
        if self.request.only:
            self._show(self._grade(self.setup))
        elif not os.path.isfile(os.path.join(self.path, PROGRAM)):
            self._ask_for_the_program()
        else:
            self._check_in_stages()

    def _ask_for_the_program(self) -> None:
        options = replace(self.setup.options, only=(EntryPoint.id,), ignore=(), levels={})
        result = self._grade(self.setup._replace(options=options, is_evaluation=True))
        if not self.evidence or any(name.endswith(".py") for name in self.evidence.folder.files):
            self._show(result)
            return
        config = maybe(self.evidence.config)
        text = [] if config and config.name else list(guide.CREATE_THE_CONFIG)
        self._draw(result, [*text, *guide.CREATE_THE_PROGRAM, waiting_line()])

    def _check_in_stages(self) -> None:
        program = self.setup._replace(is_evaluation=False)
        failed_before = failing_cases(self.path)
        result = self._grade(program._replace(only_example=True))
        if not self._has_no_maze_yet():  # or else another seed or size may still give one
            self._show(result, "Only the example config was tried so far. Checking more...")
        if failed_before and result.status == "pass":
            result = self._grade(program._replace(recheck=failed_before))
            self._show(result, "The configs that failed last time were tried. Checking more...")
        result = self._grade(program)
        if self.setup.is_evaluation and result.status == "pass":
            self._show(result, "Checking the picture, the menu and the other files...")
            result = self._grade(self.setup)
        self._show(result)

    def _grade(self, setup: Setup) -> Result:
        return Grader(self.request, setup, None)(Target(self.path))

    def _keep(self, evidence: Evidence, has_all_runs: bool) -> None:
        self.evidence = evidence

    def _show(self, result: Result, still_to_do: str = "") -> None:
        """Show a result. If more is still to do, say that, and show only a failure in full."""
        style, text = console.style(self.request.color, piped_columns=80), []
        if result.status == "fail" or not still_to_do and result.findings:
            entry = first_cause(result, style)
            if guide.height_of(entry, style) + _LINES_AROUND_AN_ENTRY > _height():
                entry = first_cause(result, style, with_picture=False)
            text += [*entry, ""]
            if self._has_no_maze_yet():
                text += [*guide.FILE_FORMAT, ""]
        if not still_to_do and result.status == "pass":
            command = advice.command_for("--evaluate", self.path)
            text.append(f"No rule fails. For the full report, run: {command}")
        self._draw(result, [*text, style.paint(still_to_do, "cyan") or waiting_line()])

    def _draw(self, result: Result, text: list[str]) -> None:
        style = console.style(self.request.color, piped_columns=80)
        results = {rule.id: result.rules.get(rule.id, "skip") for rule in rules_for(self.setup)}
        if results.get(EntryPoint.id) == "skip" and self.evidence and self.evidence.folder.script:
            results[EntryPoint.id] = "pass"  # the quick checks start only if the file is there
        picture = None if self.request.draw is False else self._newest_maze()
        rows = ladder.rows_of_results(results, sheet.not_seen_to_work(result))
        show(guide.screen(rows, picture, text, style, _height()))

    def _newest_maze(self) -> Picture | None:
        """Return the picture of the first maze that the program wrote in this check."""
        habits = self.evidence and maybe(self.evidence.habits)
        style = console.style(self.request.color, piped_columns=80)
        window = Window(guide.columns_of_maze(style), _MOST_ROWS)
        for run in habits.first if habits else ():
            if run.content and run.maze:
                return check_content(run.content, self.request.options(), "", window).picture
        return None

    def _has_no_maze_yet(self) -> bool:
        """Return whether the program runs without a crash, but writes no maze yet."""
        habits = self.evidence and maybe(self.evidence.habits)
        if not habits:
            return False
        return not any(run.maze or run.words.traceback for run in habits.first)
