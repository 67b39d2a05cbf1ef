"""The tasks that collect the evidence, in order. An error in one costs only its own piece."""

import logging
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from ..evidence.checkout import kept_from_a_clone, never_added
from ..evidence.code import Code
from ..evidence.config_file import find_config
from ..evidence.project import Evidence, has, need
from ..evidence.case import Case
from ..model.errors import Unavailable, problem_of
from ..model.words import counted
from .setup import Setup

if TYPE_CHECKING:
    from .program.program import Program
    from .project import Project

Answer = TypeVar("Answer")
RunCases = Callable[[Sequence[Case]], None]  # adds their runs to the evidence
_SCREEN = {"sightings", "menu", "walk"}
_PROGRAM = {"habits", "clone", "runs", *_SCREEN}
_THREADS = 12  # enough for all tasks at once; `Cores` limits how many of them work


def _attempt(setup: Setup, work: str, task: Callable[[], Answer]) -> Answer | Unavailable:
    """Run a task while `work` is shown as progress. Return its result, or why it failed."""
    setup.doing(work, work)
    try:
        return task()
    except Exception as error:
        return problem_of(error)
    finally:
        setup.doing(work, "")
        logging.getLogger("mazecheck").info("done: %s", work)


@contextmanager
def collecting(evidence: Evidence, setup: Setup) -> Iterator[RunCases]:
    """Fill in the evidence that the rules need, and yield a function that runs more cases.

    The block begins once the program's habits are known. Tools go on in other threads, and their
    results are in the evidence when the block ends.
    """
    wanted = {piece for rule in evidence.rules for piece in rule.uses}
    _read_files(evidence, setup, wanted)
    if "git" in wanted and has(evidence.config) and (
        never_added(evidence) or kept_from_a_clone(evidence.folder)
    ):
        wanted.add("clone")  # to see whether the program can do without those files
    wanted.discard("git")
    if wanted <= {"readme"}:
        yield lambda _: None
        return
    with ExitStack() as cleanup, ThreadPoolExecutor(_THREADS) as pool:
        project = _open_project(evidence, setup, cleanup)
        tasks = _start_tools(project, wanted, pool)
        run_cases: RunCases = _no_runs
        last_steps: list[Callable[[], None]] = []  # these need all runs
        if wanted & _PROGRAM:
            run_cases = _start_program(project, wanted, pool, tasks, last_steps)
        yield run_cases
        for task in tasks:
            task.result()
        for step in last_steps:
            step()


@contextmanager
def only_the_program(evidence: Evidence, setup: Setup) -> "Iterator[Program | Unavailable]":
    """Yield the program, ready to run as for a replay; or the reason why it cannot start."""
    from .program.start import start_program

    _read_files(evidence, setup, set())
    with ExitStack() as cleanup:
        project = _open_project(evidence, setup, cleanup)
        yield _attempt(setup, "starting the program", lambda: start_program(project))


def _open_project(evidence: Evidence, setup: Setup, cleanup: ExitStack) -> "Project":
    """Add the syntax of the code to the evidence, and return the project with its Python."""
    from .project import Project  # slow to load
    from .syntax import read_syntax

    evidence.syntax = _attempt(setup, "reading the code",
                               lambda: read_syntax(evidence.folder, need(evidence.code).files))
    return Project(evidence, setup, cleanup)


def _no_runs(cases: Sequence[Case]) -> None:
    pass


def _read_files(evidence: Evidence, setup: Setup, wanted: set[str]) -> None:
    """Add the code and the config to the evidence, and the README if it is wanted."""
    folder = evidence.folder
    evidence.code = _attempt(setup, "reading the code", lambda: Code(folder))
    evidence.config = _attempt(setup, "finding the config", lambda: find_config(
        folder, os.path.dirname(folder.script or "")))
    if wanted & {"readme", "packages"}:
        from ..evidence.readme import find_readme

        evidence.readme = _attempt(setup, "reading the README", lambda: find_readme(folder))


def _start_tools(
    project: "Project", wanted: set[str], pool: ThreadPoolExecutor
) -> "list[Future[None]]":
    """Start a task for each wanted tool, and return the tasks. The first is make, if wanted."""
    if wanted <= _PROGRAM:
        return []
    from .tools import linters, make, packages
    from .tools.newer_names import newer_names

    def collect(piece: str, work: str, task: Callable[[], object]) -> None:
        setattr(project.evidence, piece, _attempt(project.setup, work, task))

    tasks: dict[str, tuple[str, Callable[[], object]]] = {
        "make": ("running the make rules", project.make_record),
        "makefile": ("reading the Makefile", lambda: make.read_makefile(project.toolbox)),
        "mypy": ("mypy", lambda: linters.run_mypy(project)),
        "rebuilt": ("building the package", lambda: packages.rebuilt_package(project)),
        "packages": ("installing the archive", lambda: packages.committed_packages(project)),
        "flake8": ("flake8", lambda: linters.run_flake8(project)),
        "newer_names": ("trying Python 3.10's names", lambda: newer_names(project)),
    }
    return [pool.submit(collect, piece, *task) for piece, task in tasks.items() if piece in wanted]


def _start_program(
    project: "Project", wanted: set[str], pool: ThreadPoolExecutor, tasks: "list[Future[None]]",
    last_steps: list[Callable[[], None]],
) -> RunCases:
    """Learn the program's habits, and return the function that runs cases on it.

    The checks of a clone and of the screen are started and added to `tasks`. What must wait for
    all runs is added to `last_steps`.
    """
    from .program.clone import try_clone
    from .program.start import start_program
    from .screen.tasks import collect_error_prompts, collect_screen

    evidence, setup = project.evidence, project.setup
    program = _attempt(setup, "starting the program", lambda: start_program(project))
    if isinstance(program, Unavailable):
        for piece in _PROGRAM:
            setattr(evidence, piece, program)
        return _no_runs
    evidence.habits, evidence.runs = program.habits, list(program.habits.first)

    def in_a_clone() -> None:
        if "make" in wanted:
            tasks[0].result()  # wait for the make rules
        evidence.clone = _attempt(setup, "trying a clone", lambda: try_clone(project, program))

    def run_cases(cases: Sequence[Case]) -> None:
        evidence.runs = _attempt(setup, f"running {counted(len(cases), 'config')}",
                                 lambda: need(evidence.runs) + program.run_all(cases))

    if "clone" in wanted:
        tasks.append(pool.submit(in_a_clone))
    attempt = partial(_attempt, setup)
    tasks.append(pool.submit(collect_screen, program, evidence, wanted, attempt))
    last_steps.append(partial(collect_error_prompts, program, evidence, wanted, attempt))
    return run_cases
