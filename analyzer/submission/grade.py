"""From a submission's folder to its result."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from dataclasses import replace
from typing import NamedTuple

from ..check import Window
from ..reading.errors import InputError
from ..result import Result, Runs, unchecked
from ..words import counted
from .campaign import Campaign, Conductor
from .driver import FAKED_MLX, SLEPT
from .fairness import OLDEST, obstacle, too_old
from .runner import PROGRAM, Run, Setup
from .scratch import copy_submission, scratch_folder
from .summary import RULES, example_of, has_failed, sum_up
from .verdicts import judge_runs


class Grade(NamedTuple):
    result: Result
    failed_runs: list[Run]


def grade_submission(
    folder: str, setup: Setup, pool: Executor, window: Window | None,
    progress: Callable[[int, int], None],
) -> Grade:
    try:
        with scratch_folder() as scratch:
            master = os.path.join(scratch, "master")
            _prepare(folder, master, setup)
            campaign = Conductor(setup, master, pool, progress).conduct()
            blocked = obstacle(campaign.runs, master, setup.interpreter)
    except InputError as error:
        return Grade(_unchecked(folder, error), [])
    except OSError as error:
        return Grade(_unchecked(folder, InputError(
            f"cannot be copied or run: {error}",
            "check its permissions, and the room in the temporary folder")), [])
    if blocked:
        return Grade(_blocked(folder, campaign, setup, *blocked), [blocked[1]])
    verdicts = judge_runs(campaign)
    result = sum_up(folder, verdicts, setup.options, window)
    if campaign.cut_short and result.passed:  # the rule that says why is ignored
        reason = InputError(f"was given up on: {campaign.cut_short}",
                            "stop ignoring the rules output and crash to see why")
        return Grade(_blocked(folder, campaign, setup, reason, campaign.runs[0]), [])
    result = replace(result, facts=_facts(campaign, setup),
                     notes=tuple(_notes(campaign)))
    return Grade(result, [v.run for v in verdicts if has_failed(v, setup.options)])


def _prepare(folder: str, master: str, setup: Setup) -> None:
    hint = f"name the folder that holds {PROGRAM}"
    if not os.path.isdir(folder):
        raise InputError("is not a directory", hint)
    if not os.path.lexists(os.path.join(folder, PROGRAM)):
        raise InputError(f"has no {PROGRAM}", hint)
    if setup.interpreter.version < OLDEST:
        raise too_old(setup.interpreter, OLDEST)
    copy_submission(folder, master)
    if not os.path.isfile(os.path.join(master, PROGRAM)):
        raise InputError(f"its {PROGRAM} is not a file inside the folder", hint)


def _unchecked(folder: str, error: InputError) -> Result:
    return replace(unchecked(folder, error, "output", RULES), runs=Runs(0, 0, 0, {}))


def _blocked(
    folder: str, campaign: Campaign, setup: Setup, error: InputError, run: Run
) -> Result:
    result = _unchecked(folder, error)
    example = example_of(run, setup.options, None, "output")._replace(config=None)
    mazes = sum(run.has_maze for run in campaign.runs)
    return replace(result, findings=(replace(result.findings[0], example=example),),
                   runs=Runs(len(campaign.runs), mazes, 0, {}))


def _facts(campaign: Campaign, setup: Setup) -> str:
    source = campaign.template.source
    return (f"{counted(len(campaign.runs), 'run')} with {setup.interpreter.name}, "
            + (f"from its {source}" if source else "from a plain config, as it has none")
            + (", in a sandbox" if setup.sandbox else ""))


def _notes(campaign: Campaign) -> Iterator[str]:
    events = frozenset().union(*(run.trace.events for run in campaign.runs))
    if SLEPT in events:
        yield "sleeps were made instant (--as-is keeps them)"
    if FAKED_MLX in events:
        yield "a stand-in replaced the mlx library (--as-is turns it off)"
    if campaign.cut_short:
        yield f"gave up after {counted(len(campaign.runs), 'run')}: {campaign.cut_short}"
