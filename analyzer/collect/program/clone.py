"""How the program fares with only what a clone holds and make install brings."""

from contextlib import suppress

from ...evidence.checkout import never_added
from ...evidence.habits import Clone
from ...evidence.project import maybe, need
from ...evidence.python import Interpreter
from ...evidence.run import Run
from ...evidence.tools import MakeRecord
from ...model.errors import Unavailable
from ..project import Project
from ..requirements import distribution_of, with_dependencies
from .program import Program


def try_clone(project: Project, program: Program) -> Clone:
    code, python = project.code, program.habits.pythons.program
    libraries = [name for name in code.foreign(code.program) if python.has(name) and name != "mlx"]
    return Clone(libraries, _not_installed(project, libraries, python),
                 _without_new_files(project, program), _needs_argument(project, program))


def _not_installed(project: Project, libraries: list[str], python: Interpreter) -> list[str]:
    named = need(project.evidence.provision).distributions
    lacking = [name for name in libraries if not distribution_of(name, named)
               and name not in named]
    if not lacking:
        return []
    sites = list(python.sites)
    with suppress(Unavailable):  # the linters bring libraries too
        sites += need(project.toolbox).python_with([]).sites
    brought = with_dependencies(named, sites)
    return [name for name in lacking if not distribution_of(name, brought)]


def _needs_argument(project: Project, program: Program) -> bool:
    """It is tried only if a make rule gives it none."""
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
