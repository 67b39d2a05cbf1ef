"""Why a program cannot be judged on this machine."""

from collections.abc import Collection, Sequence

from ...evidence.habits import Habits, how_to_tell
from ...evidence.newer import version_wanted
from ...evidence.python import Pythons, too_old
from ...evidence.run import NO_DISPLAY, Run
from ...model.errors import Unavailable
from .classify import classify, is_own, missing_module

_BY_HAND = "You can also run the program by hand, and check its file with mazecheck."


def find_obstacle(
    runs: Sequence[Run], habits: Habits, own_modules: Collection[str], as_is: bool
) -> Unavailable | None:
    """Return why this machine cannot get a maze from the program, or None if it can."""
    pythons, saving = habits.pythons, habits.saving
    python, first = pythons.program, runs[0]
    for run in runs:
        # Any other ending is its own doing, which on a busy machine is seen before its "ready".
        may_not_have_run = run.ending == "exited" or run is first and run.ending == "timeout"
        if may_not_have_run and "ready" not in run.events:
            return Unavailable(f"The program could not be started with {python.name}.",
                               "Try another --python, or a longer --timeout.", run.words.tail)
    valid = [run for run in runs if run.case.is_valid]
    has_mazes = any(run.maze for run in valid)
    for run in valid:
        if not run.maze and run.is_faithful:
            if found := _lack(run, own_modules, pythons, has_mazes, as_is):
                return found
    if has_mazes:
        return None
    if first.words.traceback:
        if pythons.need and pythons.need.version > python.version[:2]:
            return too_old(python, pythons.need)
        if pythons.declared > python.version[:2]:
            return too_old(python, pythons.declared, first.words.tail)
    if not saving.is_exhausted and all(
        run.ending == "waiting" and run.content is None and not run.words.traceback
        for run in valid
    ):
        return Unavailable("The program asks for input, and none of the keys that mazecheck "
                           "tried made it write a maze.",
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
        return Unavailable("The program needs the window library mlx.",
                           "Leave out --as-is, and mazecheck uses a stand-in for mlx.", log)
    if module:
        reason = f"The program needs the module {module}, which {python.name} does not have."
        if trouble := pythons.trouble:
            return Unavailable(f"{reason} {trouble.reason}", trouble.hint, trouble.log)
        return Unavailable(reason, "Add it to what `make install` installs, and use --install. Or "
                           "give --python an environment that has it.", log)
    if NO_DISPLAY.search(words):
        return Unavailable("The program needs a display or a system library before it writes its "
                           "maze.", "Install Xvfb, bubblewrap and the library that its output "
                           f"names. {_BY_HAND}", log)
    if verdict.kind == "ours" and not run.keys:
        return Unavailable(verdict.reason, _BY_HAND, log)
    return None
