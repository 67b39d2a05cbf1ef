"""The finding that a report shows for a fault: its config, its count, its picture, its replay."""

import shlex
from dataclasses import replace

from ...evidence.case import Case
from ...evidence.run import Run
from ...evidence.showing import TRY, command_for, config_in_short, example_of
from ...maze.sketch import close_up, sketch
from ...model.graded import Example
from ...model.options import Window
from ...model.result import UNDUG, Finding
from .counting import seen_in, size_map
from .faults import Fault
from .runs import Runs

_MOST_CONFIGS = 12
_ON_THE_42 = "on the 42"  # the group of all that an endpoint there breaks
_MAY_REFUSE = ("This config puts ENTRY or EXIT where the 42 usually is. You may refuse it: print "
               "an error message, and write no maze.")


def finding_of(fault: Fault, runs: Runs, window: Window | None) -> Finding:
    """Return one finding for all the runs that show the fault."""
    run, finding = fault.shown
    failing = [run.case, *(other.case for other, _ in fault.seen if other is not run)]
    tried = [other.case for other in fault.applied]
    if finding.rule == "seed" and run.case.compared_with:
        tried = [case for case in tried if _seed_test(case) == _seed_test(run.case)]
    # One valid config stands for the others. Each invalid one is a test that an evaluator may do.
    listed = failing[:1] if run.case.is_valid else failing
    if finding.severity == "warning" and len(failing) == len(tried) and run.case.is_usual:
        listed = []  # any config shows it, and a warning has little room
    configs = dict.fromkeys(config_in_short(runs.habits.template, case) for case in listed)
    if len(configs) > 1 and finding.got and len({other.got for _, other in fault.seen}) > 1:
        finding = replace(finding, got=f"{finding.got} (with the first config)")
    if all(case.kind == "on-42" for case in failing):
        finding = replace(finding, group=_ON_THE_42, help=_MAY_REFUSE)
    elif _lies_on_undug_ground(run, finding, runs):
        finding = replace(finding, group=f"{UNDUG} {run.case.label}")
    return replace(
        finding, count=len(failing), configs=tuple(configs)[:_MOST_CONFIGS],
        seen=seen_in(failing, tried), sizes=size_map(failing, tried),
        command=_command(run, finding, runs), example=_example(run, finding, runs, window))


def _seed_test(case: Case) -> tuple[bool, bool]:
    """Return whether a case has a seed other than 0, and whether it repeats an earlier seed."""
    return bool(case.seed), bool(case.compared_with and case.compared_with.seed == case.seed)


def _lies_on_undug_ground(run: Run, finding: Finding, runs: Runs) -> bool:
    """Return whether the finding is about a cell that the program never dug."""
    return runs.has_undug_ground(run) and not set(finding.cells).isdisjoint(run.closed_cells)


def _is_about_the_maze(run: Run, finding: Finding, runs: Runs) -> bool:
    checked = runs.checked(run)
    return checked is not None and finding.rule in checked.result.rules


def _command(run: Run, finding: Finding, runs: Runs) -> str:
    """Return the commands with which a peer sees the fault."""
    template, case = runs.habits.template, run.case
    command = command_for(template, case)
    if not _is_about_the_maze(run, finding, runs):
        return command
    config = template.name if case.is_own and not case.without else TRY
    maze = run.stray_name or case.output or template.output_name
    # On one line, so that the program does not read the last command as its input.
    return f"{command}; {shlex.join(['mazecheck', '--config', config, maze])}"


def _example(run: Run, finding: Finding, runs: Runs, window: Window | None) -> Example:
    """Return the run with a picture of its maze, or else with the end of its output."""
    is_usual = run.keys == runs.habits.saving.keys
    example = example_of(runs.habits.template, run.case.but(keys="" if is_usual else run.keys))
    if is_usual and run.keys:
        steps = f"When the program waits, type: {run.keys}\n{example.steps}"
        example = example._replace(steps=steps.strip())
    checked = runs.checked(run)
    if not (checked and _is_about_the_maze(run, finding, runs)):
        return example._replace(log="" if run.case.compared_with else run.words.tail)
    if not (window and finding.cells and (finding.severity == "error" or runs.options.strict)):
        return example
    own = [each for each in checked.result.findings
           if (each.rule, each.kind) == (finding.rule, finding.kind)]
    maze, survey = checked.measured.maze, checked.measured.survey
    is_pacman = checked.measured.mode == "pacman"
    return example._replace(
        picture=sketch(maze, survey, own, (window.columns, window.rows), is_pacman=is_pacman),
        detail=close_up(maze, survey, own, is_pacman=is_pacman))
