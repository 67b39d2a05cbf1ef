"""Running many plain cases from one start of the program. See running/hook/batch.py."""

from collections.abc import Sequence

from ...evidence.case import Case
from ...evidence.keys import typed
from ...evidence.run import Run
from ...running.hook.request import Request
from .driver import Launcher, RunOptions, may_fork, started
from .output_file import parsed
from .run_log import log_line

_START = "a fork where it opens its config"


def is_batchable(case: Case) -> bool:
    """Return whether the maze file alone may be enough to pass this case."""
    needs_own_run = case.is_faithful or case.is_traced or case.runs_to_end or case.may_be_slow
    return case.kind in ("ordinary", "tiny") and may_fork(case) and not needs_own_run


def run_batch(
    launcher: Launcher, cases: Sequence[Case], seconds: float, keys: str
) -> dict[Case, Run]:
    """Run all cases from one start of the program, and return the runs that can be judged.

    Each case gets `seconds`, and finds `keys` typed ahead. A case that is missing from the result
    must be run alone.
    """
    configs = [launcher.layout(case).config or "" for case in cases]
    request = Request(
        jobs=[(config.encode(), case.entropy, case.ends_at_file)
              for config, case in zip(configs, cases)],
        seconds_per_job=seconds,
        typed_lines=typed(keys).replace("\r", "\n").encode().splitlines(keepends=True))
    options = RunOptions(seconds * len(cases), is_fork=True)
    with started(launcher, cases[0], options, request=request) as driver:
        session = driver.session
        session.advance(options.limit)
    # All jobs print to one terminal, so a traceback there may belong to any of them.
    has_traceback = "Traceback" in session.transcript.text() or driver.crash() is not None
    runs = {}
    for number, (case, config) in enumerate(zip(cases, configs)):
        content = session.made.get(str(number))
        run = Run(case, config=config, arguments=driver.layout.arguments, ending="cut",
                  exit_code=None, content=content, maze=parsed(content),
                  events=frozenset(["ready"]), is_faithful=False)
        if _needs_no_message(run) and not has_traceback:
            runs[case] = run
            log_line(case, _START, "we stopped it early, with a whole file")
        else:
            log_line(case, _START, "its file alone cannot be judged, so this run is dropped")
    return runs


def _needs_no_message(run: Run) -> bool:
    """Return whether the run's maze file is enough to judge it, without what it printed.

    That takes a whole maze of the right size, which has the 42 or is too small for it.
    """
    if not (run.maze and run.is_whole and run.maze.grid[:2] == run.case.size):
        return False
    return run.has_pattern or run.case.is_small
