"""From a project's folder, or a commit of it, to its result."""

import logging
import os
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from .collect.files import open_folder
from .collect.setup import Setup
from .collect.tasks import collecting
from .evidence.checkout import difference
from .evidence.folder import Checkout, Folder
from .evidence.project import Evidence, has, need
from .model.errors import InputError, problem_of, system_problem
from .model.graded import Provenance, RunCounts
from .model.result import Result
from .model.rule import Rule
from .model.urls import is_url, typed_url
from .model.version import VERSION
from .rules import FAMILIES, RUN_FAMILIES, engine, family_of, project, rules_of

if TYPE_CHECKING:
    from .evidence.run import Run
    from .evidence.case import Case


class Grade(NamedTuple):
    result: Result
    failed_runs: "Sequence[Run]" = ()
    to_recheck: "Sequence[Case]" = ()  # those that failed or warned
    refused: Collection[str] = ()  # the names of the valid cases that gave no file


def rules_for(setup: Setup) -> Sequence[Rule[Evidence]]:
    wanted = set(map(family_of, setup.options.only)) or FAMILIES
    rules: list[Rule[Any]] = []
    for family in FAMILIES if setup.is_evaluation else RUN_FAMILIES:
        if family == "maze" and family in wanted:
            from .rules.program.mazes import InEveryRun

            rules += map(InEveryRun, rules_of(family))  # type: ignore[arg-type]
        elif family in wanted:
            rules += rules_of(family)
    return engine.chosen(rules, setup.options)


def is_one_commit(path: str, setup: Setup) -> bool:
    return setup.revision is not None or setup.before is not None or is_url(path)


@contextmanager
def opened(
    path: str, setup: Setup, private_url: str | None = None, final_commit: str | None = None
) -> Iterator[Folder]:
    """Yield the files that are graded. Raises InputError or OSError.

    `private_url` is the URL with its secrets, if it did not come from the command line.
    `final_commit` is the commit that was graded after the deadline, and so stands.
    """
    if not is_one_commit(path, setup):
        with open_folder(path, setup.left_out, as_clone=setup.is_evaluation) as folder:
            yield folder
        return
    from .collect.commits import checked_out
    from .collect.history import Wanted

    url = typed_url(path) if private_url is None else private_url
    wanted = Wanted(setup.revision, setup.before, final_commit)
    with checked_out(path, url, wanted, setup.cores.stop) as commit:
        with open_folder(commit.folder, as_clone=True) as folder:
            folder.checkout = (folder.checkout or Checkout())._replace(
                date=commit.date, later=commit.choice.later, late_by=commit.choice.late_by,
                remote=commit.remote)
            yield folder


def grade(path: str, folder: Folder, setup: Setup) -> Grade:
    """Collect, follow up, and judge. Raises OSError if this machine spoils all of that."""
    rules = rules_for(setup)
    evidence = new_evidence(path, folder, setup, rules)
    setup.on_evidence(evidence, False)
    with collecting(evidence, setup) as run_cases:
        if project.has_runs(evidence) and not setup.only_example:
            follow_up(evidence, run_cases)
        setup.on_evidence(evidence, True)
    result = project.judge(path, evidence, rules, setup.is_evaluation)
    return _with_failed_runs(replace(result, provenance=_with_git(path, evidence, setup)),
                             evidence)


def new_evidence(
    path: str, folder: Folder, setup: Setup, rules: Sequence[Rule[Evidence]]
) -> Evidence:
    applied = [rule for rule in rules if not engine.exemption(rule, setup.options)]
    return Evidence(folder, setup.options, applied, setup.window, is_one_commit(path, setup),
                    setup.as_is, bool(setup.sandbox), setup.wants_all_runs)


def follow_up(evidence: Evidence, run_cases: "Callable[[Sequence[Case]], None]") -> None:
    """Run what the follow-ups ask for, until they are done. `run_cases` adds to the evidence."""
    from .rules.program.follow_ups import follow_ups

    questions = follow_ups(evidence)
    try:
        cases = next(questions)
        while True:
            count = len(need(evidence.runs))
            run_cases(cases)
            cases = questions.send(need(evidence.runs)[count:])
    except StopIteration:
        pass
    except Exception as error:  # it costs only the rules about runs
        evidence.runs = problem_of(error)


def _with_failed_runs(result: Result, evidence: Evidence) -> Grade:
    if not project.has_runs(evidence):
        return Grade(result)
    from .rules.program import summary
    from .rules.program.judgement import judgement_of

    judgement = judgement_of(evidence)
    for line in summary.trace(judgement):
        logging.getLogger("mazecheck").info("%s", line)
    return Grade(result, summary.failed_runs(judgement), summary.cases_to_recheck(judgement),
                 {run.case.label for run in judgement.runs.all if run.case.is_valid
                  and not run.content})


def ungraded(path: str, error: InputError | OSError, setup: Setup) -> Result:
    if isinstance(error, OSError):
        problem = system_problem(error)
        error = InputError(f"cannot be graded: {problem.reason}", problem.hint)
    rules = rules_for(setup)
    rule = "output" if not setup.options.only else rules[0].id
    return replace(engine.unchecked(path, error, rule, rules), runs=RunCounts(0, 0, 0, {}),
                   provenance=_provenance(path, setup))


def _provenance(path: str, setup: Setup) -> Provenance:
    name = os.path.basename(os.path.abspath(path)).removesuffix(".git") or path
    return Provenance(name, time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()), version=VERSION,
                      options=setup.as_typed)


def _with_git(path: str, evidence: Evidence, setup: Setup) -> Provenance:
    provenance = _provenance(path, setup)._replace(digest=evidence.folder.digest())
    checkout = evidence.folder.checkout
    if checkout is None:
        return provenance
    return provenance._replace(
        commit=checkout.commit, remote=checkout.remote, date=checkout.date, later=checkout.later,
        late_by=checkout.late_by, difference=difference(evidence) if has(evidence.config) else "")
