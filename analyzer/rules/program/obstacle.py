"""Why a program cannot be judged on this machine."""

from collections.abc import Collection, Sequence

from ...evidence.habits import Habits, how_to_tell
from ...evidence.newer import may_be_newer_syntax, version_wanted
from ...evidence.python import Pythons, too_old
from ...evidence.run import NO_DISPLAY, Run
from ...model.errors import Unavailable
from .classify import classify, is_own, missing_module


def find_obstacle(
    runs: Sequence[Run], habits: Habits, own_modules: Collection[str], as_is: bool
) -> Unavailable | None:
    pythons, saving = habits.pythons, habits.saving
    python, first = pythons.program, runs[0]
    for run in runs:
        # Any other ending is its own doing, which on a busy machine is seen before its "ready".
        may_not_have_run = run.ending == "exited" or run is first and run.ending == "timeout"
        if may_not_have_run and "ready" not in run.events:
            return Unavailable(f"could not be started with {python.name}",
                               "try another --python, or a longer --timeout", run.words.tail)
    valid = [run for run in runs if run.case.is_valid]
    has_mazes = any(run.maze for run in valid)
    for run in valid:
        if not run.maze and run.is_faithful:
            if found := _lack(run, own_modules, pythons, has_mazes, as_is):
                return found
    if has_mazes:
        return None
    if crash := first.words.traceback:
        if pythons.wanted > python.version[:2]:
            return too_old(python, pythons.wanted, first.words.tail)
        if "SyntaxError" in crash.error and python.version < (3, 12) and (
            may_be_newer_syntax(first.words.tail) and not pythons.has_newer
        ):
            return too_old(python, None, first.words.tail)
    if not saving.is_exhausted and all(
        run.ending == "waiting" and run.content is None and not run.words.traceback
        for run in valid
    ):
        return Unavailable("asks for input, and wrote no maze after the keys that we could guess",
                           how_to_tell("start", "1<Enter>"), first.words.tail)
    return None


def _lack(
    run: Run, own_modules: Collection[str], pythons: Pythons, has_mazes: bool, as_is: bool
) -> Unavailable | None:
    verdict, log, python = classify(run, own_modules), run.words.tail, pythons.program
    # A program that gets on without an optional module may mention that too.
    words = "" if has_mazes else log
    if verdict.crash:
        words = verdict.crash.error
    if version := version_wanted(words, own_modules):
        return too_old(python, version, log)
    module = missing_module(words, own_modules)
    if not (module or has_mazes) and verdict.kind == "refused" and run.ending == "exited":
        module = next((name for name in reversed(run.missing) if not is_own(name, own_modules)),
                      None)
    if module == "mlx" and as_is:
        return Unavailable("needs the mlx window library",
                           "leave out --as-is, and a stand-in is used", log)
    if module:
        reason = f"needs the module {module}, which {python.name} does not have"
        if trouble := pythons.trouble:
            return Unavailable(f"{reason}: {trouble.reason}", trouble.hint, trouble.log)
        return Unavailable(reason, "declare it in requirements.txt and use --install, or name "
                           "an environment that has it with --python", log)
    if NO_DISPLAY.search(words) or verdict.kind == "ours" and not run.keys:
        return Unavailable("needs a display or a system library before it writes its maze"
                           + (f": {verdict.crash.error}" if verdict.crash else ""),
                           "install Xvfb and bubblewrap, and the library that it names; or run it "
                           "by hand and check its file", log)
    return None
