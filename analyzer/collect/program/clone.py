"""How the program fares with only what a clone holds and make install brings."""

from ...evidence.checkout import never_added
from ...evidence.habits import Clone
from ...evidence.project import maybe
from ...evidence.run import Run
from ...evidence.tools import MakeRecord
from ..project import Project
from .program import Program


def try_clone(project: Project, program: Program) -> Clone:
    """Return whether the program works without its uncommitted files, and without an argument."""
    return Clone(_without_new_files(project, program), _needs_argument(project, program))


def _make_omits_the_config(project: Project) -> bool:
    """Return whether make run or make debug gives Python only the script's name."""
    record = maybe(project.evidence.make) or MakeRecord()
    calls = [*record.calls_of("run", "python"), *record.calls_of("debug", "python")]
    return any(len(call.arguments) == 1 for call in calls)


def _needs_argument(project: Project, program: Program) -> bool:
    """Return whether a make rule starts the program without a config, and it then fails."""
    working = program.habits.working_run
    if not (working and _make_omits_the_config(project)):
        return False
    run = program.run(working.case.but(kind="unusual", argument="nothing"))
    return run.ending == "exited" and not run.content


def _without_new_files(project: Project, program: Program) -> Run | None:
    """Return a run without the files that were never added to git.

    Return None if there are no such files, or if the run would show nothing new: when the program
    fails even with them, or is one of them itself.
    """
    absent, working = never_added(project.evidence), program.habits.working_run
    if not (absent and working) or working.words.traceback or project.folder.script in absent:
        return None
    launcher = program.launcher._replace(removed=dict.fromkeys(absent))
    return program._replace(launcher=launcher).run(working.case)
