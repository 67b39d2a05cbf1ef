"""Starting the program as it would start in a clone, and adding only what it cannot do without."""

import ast
import os
import shutil
from contextlib import closing
from copy import copy

from ...evidence.code import Code
from ...evidence.configs import template_of
from ...evidence.folder import PROGRAM
from ...evidence.habits import Habits
from ...evidence.newer import version_wanted
from ...evidence.project import need
from ...evidence.run import NO_DISPLAY
from ...evidence.case import Case
from ...model.errors import Unavailable
from ...model.words import some
from ...running.interpreter import installed_pythons
from ...running.preload import Preload
from ...running.runner import Runner
from ...running.sandbox import Bubblewrap
from ...running.server import Host
from ..project import Project
from . import plan
from .constants import constants_in
from .driver import Launcher
from .habits import run_examples, learn
from .program import Program
from .run_log import log
from .surroundings import Surroundings, additions, after_install, before_install, has_left_files
from .named_keys import keys_from_settings
from .weighing import weighed


def start_program(project: Project) -> Program:
    """Return the program with its habits and its plan."""
    if len(scripts := project.folder.scripts) > 1:
        raise Unavailable(f"Several files could be the main program: {some(scripts, 3)}.",
                          f"Put the right one at the root of the project, as {PROGRAM}.")
    if not scripts:
        raise Unavailable(f"The project has no {PROGRAM}.",
                          f"Create {PROGRAM} at the root of the project.")
    if project.setup.only_example:
        return _with_what_it_lacks(project)
    program = weighed(_on_a_python_that_suits(project))
    return program.with_habits(plan=_plan(program, project), names_seed=_mentions_key(
        project.code, program.habits.template.seed_key or "SEED"))


def _mentions_key(code: Code, key: str) -> bool:
    """Return whether a string or a field in the program's code is this config key."""
    nodes = (node for source in code.program if source.tree for node in ast.walk(source.tree))
    names = (node.value if isinstance(node, ast.Constant) else getattr(node.target, "id", "")
             for node in nodes if isinstance(node, (ast.Constant, ast.AnnAssign)))
    return any(isinstance(name, str) and name.strip("= ").upper() == key.upper() for name in names)


def _plan(program: Program, project: Project) -> list[list[Case]]:
    """Return the planned cases that the chosen rules need, in steps.

    With --failed, these are the cases that failed last time.
    """
    habits, setup = program.habits, project.setup
    steps = (setup.plan or plan.steps)(habits, setup.runs, program.mode, setup.wants_all_runs)
    if setup.recheck is not None and habits.working_run:
        steps = [list(setup.recheck)]
    parts = {getattr(rule, "part", "") for rule in project.evidence.rules}
    return [[case for case in step if case.part in parts
             and (habits.template.takes_seed or case.part != "seed")] for step in steps]


def _on_a_python_that_suits(project: Project) -> Program:
    """Return the program on the chosen Python, or on the newest if it crashes on that one only."""
    program = _with_what_it_lacks(project)
    crash = program.habits.first[0].words.traceback
    if program.habits.working_run or not crash or project.setup.python:
        return program
    if crash.error.startswith("ModuleNotFoundError") and not version_wanted(crash.error):
        return program
    # It may rest on something that only a newer Python does.
    for newest in installed_pythons()[-1:]:
        if newest.version[:2] > project.python.version[:2] and not project.syntax.unparsable:
            log.info("it crashes on %s, so %s is tried", project.python.name, newest.name)
            newer = _with_what_it_lacks(
                Project(copy(project.evidence), project.setup, project.cleanup, newest))
            if newer.habits.working_run:
                return newer.with_habits(on_older_python=(project.python, crash))
    return program


def _with_what_it_lacks(project: Project) -> Program:
    """Return the program, with any library or package that it lacks added."""
    program, surroundings = _as_the_evaluator_has_it(project)
    lacked = _import_error(program.habits)
    for other in additions(project, surroundings, lambda: _import_error(program.habits)):
        log.info("it is tried with %s", other.addition.what)
        program.launcher.runner.close()
        program = _learn(project, other).with_habits(addition=other.addition)
    return program.with_habits(lacked=lacked)


def _as_the_evaluator_has_it(project: Project) -> tuple[Program, Surroundings]:
    """Return the program with nothing added to it, and the Python and files that it ran with.

    A program that imports no library is tried at once, without waiting for make install.
    """
    if not project.code.from_elsewhere:
        program = _learn(project, bare := before_install(project))
        working = program.habits.working_run
        if (working and not working.words.traceback) or project.setup.only_example:
            return program, bare
        if not (_import_error(program.habits) or has_left_files(project)):
            return program, bare
        program.launcher.runner.close()
    return _learn(project, installed := after_install(project)), installed


def _import_error(habits: Habits) -> str:
    """Return the first runs' error about a missing module, even a caught one; or else ''."""
    for run in habits.first:
        crash = run.words.traceback
        if crash and crash.error.startswith(("ImportError", "ModuleNotFoundError")):
            return crash.error
        if run.missing and not run.maze:
            return f"No module named {run.missing[-1]!r}"
    return ""


def _learn(project: Project, surroundings: Surroundings) -> Program:
    """Return the program with its habits. If it needs a display, it is tried under Xvfb."""
    program, xvfb = _learn_on(project, surroundings), shutil.which("Xvfb")
    if program.habits.working_run or not NO_DISPLAY.search(program.habits.first[0].words.log):
        return program
    if not (xvfb and isinstance(project.setup.sandbox, Bubblewrap)):
        return program
    log.info("it needs a display, so it is tried under Xvfb")
    other = _learn_on(project, surroundings, os.path.realpath(xvfb))
    return other if any(run.content for run in other.habits.first) else program


def _learn_on(project: Project, surroundings: Surroundings, xvfb: str = "") -> Program:
    """Return the program with the habits that its first runs show."""
    folder, code, setup = project.folder, project.code, project.setup
    config = need(project.evidence.config)
    # A program in a folder is started there, unless its config lies outside of that.
    script = folder.script or PROGRAM
    home = os.path.dirname(script)
    if config.name and not config.name.startswith(os.path.join(home, "")):
        home = ""
    template = template_of("", None)
    if config.name:
        template = template_of(folder.text(config.name), os.path.relpath(config.name, home or "."),
                               folder.data(config.name))
    pythons, added = surroundings.pythons, surroundings.import_path
    host = Host(pythons.program, setup.sandbox, as_is=setup.as_is,
                readable=tuple(filter(os.path.isabs, added)),
                preload=Preload(code.own_modules, script), import_path=added, xvfb=xvfb)
    runner = Runner(host, setup.cores, project.scratch, surroundings.root, surroundings.names)
    project.cleanup.enter_context(closing(runner))
    own_keys, _ = keys_from_settings(folder)
    launcher = Launcher(
        runner, pythons, template, setup.timeout,
        script=os.path.relpath(script, home or os.curdir), home=home,
        named_keys={**setup.named_keys, **own_keys},
        constants=constants_in(source.tree for source in code.program if source.tree))
    if setup.only_example:
        return run_examples(launcher, setup.options.mode)
    return learn(launcher, setup.options.mode)
