"""Running many plain cases from one start of the program. See running/hook/batch.py."""

import marshal
from collections.abc import Sequence

from ...evidence.configs import config_for
from ...evidence.keys import typed
from ...evidence.run import Run
from ...evidence.case import Case
from .driver import Launcher, RunOptions, log, started
from .output_file import parsed

_JOBS = ".mazecheck-batch"


def is_batchable(case: Case) -> bool:
    return case.kind in ("ordinary", "tiny") and not (
        case.is_faithful or case.watch or case.runs_to_end or case.may_be_slow)


def run_batch(
    launcher: Launcher, cases: Sequence[Case], seconds: float, forks: bool, keys: str
) -> dict[Case, Run]:
    """Return the runs whose file needs no words beside it to be judged."""
    configs = [config_for(launcher.template, case if launcher.takes_seed
                          else case.but(seed=None)) for case in cases]
    jobs = [(config.encode(), case.entropy, case.ends_at_file)
            for config, case in zip(configs, cases)]
    lines = typed(keys).replace("\r", "\n").encode().splitlines(keepends=True)
    order = marshal.dumps((launcher.template.name, seconds, jobs, forks, lines), 2)
    options = RunOptions(seconds * len(cases), is_fork=True, variables={"MAZECHECK_BATCH": _JOBS},
                         files={_JOBS: order})
    with started(launcher, cases[0], options) as driver:
        session = driver.session
        session.advance(options.limit)
    if "Traceback" in session.transcript.text() or driver.crash():
        return {}
    runs = {}
    for number, (case, config) in enumerate(zip(cases, configs)):
        content = session.made.get(str(number))
        run = Run(case, config, driver.layout.arguments, "cut", None, content, parsed(content),
                  events=frozenset(["ready"]), is_faithful=False)
        if run.maze and run.is_whole and run.maze.grid[:2] == case.size and (
            run.has_pattern or case.is_small
        ):
            runs[case] = run
    log.info("%s: a batch of %d %s from here on gave %d mazes", cases[0].label, len(cases),
             "forks" if forks else "repeats", len(runs))
    return runs
