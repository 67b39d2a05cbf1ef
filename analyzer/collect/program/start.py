"""Starting the program as it would start in a clone, and adding only what it cannot do without."""

import ast
import os
import shutil
from collections.abc import Iterator
from concurrent.futures import Future

from ...evidence.code import Code
from ...evidence.configs import template_of
from ...evidence.folder import PROGRAM
from ...evidence.habits import Addition, Habits
from ...evidence.project import maybe, need
from ...evidence.python import Pythons
from ...evidence.run import NO_DISPLAY
from ...evidence.tools import Provision
from ...evidence.case import Case
from ...model.errors import InputError, Unavailable
from ...model.words import some
from ...running.environments import without_mazecheck
from ...running.interpreter import installed_pythons
from ...running.preload import Preload
from ...running.sandbox import Bubblewrap
from ...running.server import Host
from ..project import Project
from ..tools.packages import unpacked
from . import plan
from .constants import constants_in
from .driver import Launcher, log
from .habits import glance, learn, weighed
from .program import Program
from .told import told_keys


def start_program(project: Project, make: "Future[None]") -> Program:
    """Return the program with its habits and its plan. `make` is the task that follows make."""
    if len(scripts := project.folder.scripts) > 1:
        raise Unavailable(f"Several files could be the main program: {some(scripts, 3)}.",
                          f"Put the right one at the root of the project, as {PROGRAM}.")
    if not scripts:
        raise Unavailable(f"The project has no {PROGRAM}.",
                          f"Create {PROGRAM} at the root of the project.")
    if project.setup.is_glance:
        return _with_what_it_lacks(project, need(project.pythons), make)
    program = weighed(_on_a_python_that_suits(project, make))
    return program.with_habits(plan=_plan(program, project), names_seed=_names(
        project.code, program.habits.template.seed_key or "SEED"))


def _names(code: Code, key: str) -> bool:
    nodes = (node for source in code.program if source.tree for node in ast.walk(source.tree))
    names = (node.value if isinstance(node, ast.Constant) else getattr(node.target, "id", "")
             for node in nodes if isinstance(node, (ast.Constant, ast.AnnAssign)))
    return any(isinstance(name, str) and name.strip("= ").upper() == key.upper() for name in names)


def _plan(program: Program, project: Project) -> list[list[Case]]:
    """Return those of the plan's cases that the rules need; or for --failed, those that did."""
    habits, setup = program.habits, project.setup
    steps = (setup.plan or plan.steps)(habits, setup.runs, program.mode, setup.wants_all_runs)
    if setup.recheck is not None and habits.model:
        steps = [list(setup.recheck)]
    parts = {getattr(rule, "part", "") for rule in project.evidence.rules}
    return [[case for case in step if case.part in parts
             and (habits.takes_seed or case.part != "seed")] for step in steps]


def _on_a_python_that_suits(project: Project, make: "Future[None]") -> Program:
    pythons = need(project.pythons)
    program = _with_what_it_lacks(project, pythons, make)
    if program.habits.model is None and program.habits.first[0].words.traceback:
        # It may rest on something that only a newer Python does.
        newest = [] if project.setup.python else installed_pythons()[-1:]
        if newest and newest[0].version[:2] > pythons.base.version[:2]:
            log.info("it crashes on %s, so %s is tried", pythons.base.name, newest[0].name)
            newer = _with_what_it_lacks(
                project, project.equipped(without_mazecheck(newest[0], project.scratch)), make)
            if newer.habits.model:
                return newer.with_habits(failed_on=pythons.base.version[:2])
    return program


def _with_what_it_lacks(project: Project, pythons: Pythons, make: "Future[None]") -> Program:
    bare = _learn(project, pythons, Addition())
    if not (lacked := _import_error(bare.habits, project.code)):
        return bare
    make.result()
    problems: list[Unavailable] = []
    for addition in _additions(project, problems):
        log.info("%s, so it is tried with %s", lacked, addition.what)
        program = _learn(project, pythons, addition)
        if program.habits.model or not _import_error(program.habits, project.code):
            return program.with_habits(addition=addition, lacked=lacked)
        program.launcher.runner.close()
    if problems:  # what could not be installed here may hold what it lacks
        raise problems[0]
    return bare.with_habits(lacked=lacked)


def _import_error(habits: Habits, code: Code) -> str:
    """Return the error about a module of their own, even if the program caught it."""
    for run in habits.first:
        crash = run.words.traceback
        if crash and crash.error.startswith(("ImportError", "ModuleNotFoundError")) and any(
            f"'{name}" in crash.error for name in (*code.own_modules, "mazegen")
        ):
            return crash.error
        own = [name for name in run.missing if name in code.own_modules]
        if own and not run.maze:
            return f"No module named {own[-1]!r}"
    return ""


def _additions(project: Project, problems: list[Unavailable]) -> Iterator[Addition]:
    """First what make install provides."""
    folder = project.folder
    provision = maybe(project.evidence.provision) or Provision()
    has_src = "src/" in folder.names
    if has_src and provision.is_editable:
        yield Addition("src/, as make install does", "src")
    wheels = [name for name in folder.files if name.endswith(".whl") and "mlx" not in name
              and os.path.dirname(name) in ("", "dist")]
    provided = [*provision.archives, *provision.sources]
    for name in dict.fromkeys([*provided, "src/", *folder.archives[:2], *wheels[:2]]):
        is_provided = name in provided or not provision.is_known
        if name == "src/" and has_src:
            yield Addition(name, "src", is_provided)
        elif name != "src/":
            try:
                what = name if name in folder.files else "its own package"
                yield Addition(f"{what}, as make install does" if name in provided else what,
                               unpacked(project, name), is_provided)
            except InputError:
                continue
            except Unavailable as problem:
                problems.append(problem)


def _learn(project: Project, pythons: Pythons, addition: Addition) -> Program:
    """Give it a private display, if it gives no maze for want of one."""
    program, xvfb = _learn_on(project, pythons, addition), shutil.which("Xvfb")
    if program.habits.model or not (xvfb and isinstance(project.setup.sandbox, Bubblewrap)) or (
        not NO_DISPLAY.search(program.habits.first[0].words.log)
    ):
        return program
    log.info("it needs a display, so it is tried under Xvfb")
    other = _learn_on(project, pythons, addition, os.path.realpath(xvfb))
    return other if any(run.content for run in other.habits.first) else program


def _learn_on(project: Project, pythons: Pythons, addition: Addition, xvfb: str = "") -> Program:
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
    added = [addition.folder] if addition.folder else []
    host = Host(pythons.program, setup.sandbox, setup.as_is, tuple(filter(os.path.isabs, added)),
                Preload(code.own_modules, script), added, xvfb)
    return (glance if setup.is_glance else learn)(Launcher(
        project.runner(host), pythons, template, setup.timeout,
        os.path.relpath(script, home or os.curdir), home, {**setup.told, **told_keys(folder)[0]},
        constants_in(source.tree for source in code.program if source.tree)), setup.options.mode)
