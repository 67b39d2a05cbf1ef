"""How the program fares with only what a clone holds and make install brings."""

from ...evidence.checkout import never_added
from ...evidence.habits import Clone
from ...evidence.project import maybe
from ...evidence.run import Run
from ...evidence.tools import MakeRecord
from ..project import Project
from .program import Program


def try_clone(project: Project, program: Program) -> Clone:
    return Clone(_without_new_files(project, program), _needs_argument(project, program))


def _needs_argument(project: Project, program: Program) -> bool:
    """Return whether it makes no maze without a config, if a make rule gives it none."""
    record, model = maybe(project.evidence.make) or MakeRecord(), program.habits.model
    if not model or all(len(call.arguments) != 1 for rule in ("run", "debug")
                        for call in record.calls_of(rule, "python")):
        return False
    run = program.run(model.case.but(kind="unusual", argument="nothing"))
    return run.ending == "exited" and not run.content


def _without_new_files(project: Project, program: Program) -> Run | None:
    absent, model = never_added(project.evidence), program.habits.model
    if not (absent and model) or model.words.traceback or project.folder.script in absent:
        return None
    launcher = program.launcher._replace(removed=dict.fromkeys(absent))
    return program._replace(launcher=launcher).run(model.case)
