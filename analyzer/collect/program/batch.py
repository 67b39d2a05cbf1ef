"""Running many plain trials from one start of the program. See running/hook/batch.py."""

import marshal
from collections.abc import Sequence

from ...evidence.configs import config_for
from ...evidence.keys import typed
from ...evidence.run import Run
from ...evidence.trial import Trial
from .driver import Launcher, RunOptions, entropy_of, log, started
from .output_file import parsed

_JOBS = ".mazecheck-batch"


def is_batchable(trial: Trial) -> bool:
    return trial.kind in ("ordinary", "tiny") and not (
        trial.is_faithful or trial.watch or trial.is_seen_out or trial.may_be_slow)


def run_batch(
    launcher: Launcher, trials: Sequence[Trial], seconds: float, forks: bool, keys: str
) -> dict[str, Run]:
    """Return by name the runs whose file needs no words beside it to be judged."""
    configs = [config_for(launcher.template, trial if launcher.takes_seed
                          else trial._replace(seed=None)) for trial in trials]
    jobs = [(config.encode(), entropy_of(trial), trial.ends_at_file)
            for config, trial in zip(configs, trials)]
    lines = typed(keys).replace("\r", "\n").encode().splitlines(keepends=True)
    order = marshal.dumps((launcher.template.name, seconds, jobs, forks, lines), 2)
    options = RunOptions(seconds * len(trials), is_fork=True, variables={"MAZECHECK_BATCH": _JOBS},
                         files={_JOBS: order})
    with started(launcher, trials[0], options) as driver:
        session = driver.session
        session.advance(options.limit)
    if "Traceback" in session.transcript.text() or driver.crash():
        return {}
    runs = {}
    for number, (trial, config) in enumerate(zip(trials, configs)):
        content = session.made.get(str(number))
        run = Run(trial, config, driver.layout.arguments, "cut", None, content, parsed(content),
                  events=frozenset(["ready"]), is_faithful=False)
        if run.maze and run.is_whole and run.maze.grid[:2] == trial.size and (
            run.has_pattern or trial.is_small
        ):
            runs[trial.name] = run
    log.info("%s: a batch of %d %s from here on gave %d mazes", trials[0].name, len(trials),
             "forks" if forks else "repeats", len(runs))
    return runs
