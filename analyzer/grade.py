"""From a project's folder, or a commit of it, to its result."""

import os
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from .model.errors import InputError, system_problem
from .model.graded import Provenance, Runs
from .model.result import OBSTACLE, Result
from .model.rule import Outcome, Rule
from .model.urls import is_url
from .model.version import VERSION
from .model.words import counted, joined
from .project.folder import Folder, open_folder
from .project.project import Project
from .project.setup import Setup
from .rules import FAMILIES, RUN_FAMILIES, engine, family_of, rules_of
from .rules.sheet import BLOCKS, fill_sheet

if TYPE_CHECKING:
    from .project.program.run import Run
    from .project.program.trial import Trial
    from .rules.program.results import Results

_NOT_CHECKED = "not checked: README, files, lint, package, picture, menu; --evaluate does"


class Grade(NamedTuple):
    result: Result
    failed_runs: "Sequence[Run]" = ()
    to_recheck: "Sequence[Trial]" = ()  # those that failed or warned


def rules_for(setup: Setup) -> Sequence[Rule[Project]]:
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
    return setup.revision is not None or is_url(path)


@contextmanager
def opened(path: str, setup: Setup) -> Iterator[Folder]:
    """What is graded. Raises InputError or OSError."""
    if not is_one_commit(path, setup):
        yield open_folder(path, setup.left_out, as_clone=setup.is_evaluation)
        return
    from .project.git import cloned

    with cloned(path, setup.revision, setup.cores.stop) as clone:
        yield open_folder(clone, as_clone=True)


def grade(path: str, folder: Folder, setup: Setup) -> Grade:
    """Raises InputError or OSError if nothing can be said of the project."""
    rules = rules_for(setup)
    asking = [rule for rule in rules if not engine.exemption(rule, setup.options)]
    with closing(Project(folder, setup, asking, is_one_commit(path, setup))) as project:
        return _grade(path, project, rules)


def ungraded(path: str, error: InputError | OSError, setup: Setup) -> Result:
    if isinstance(error, OSError):
        problem = system_problem(error)
        error = InputError(f"cannot be graded: {problem.reason}", problem.hint)
    rules = rules_for(setup)
    rule = "output" if not setup.options.only else rules[0].id
    return replace(engine.unchecked(path, error, rule, rules), runs=Runs(0, 0, 0, {}),
                   provenance=_provenance(path, setup))


def _provenance(path: str, setup: Setup) -> Provenance:
    name = os.path.basename(os.path.abspath(path)).removesuffix(".git") or path
    return Provenance(name, time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()), version=VERSION,
                      options=setup.as_typed)


def _judge(rules: Sequence[Rule[Project]], project: Project) -> engine.Outcomes:
    """A thread for each rule, so that independent evidence is gathered side by side."""
    def apply(rule: Rule[Project]) -> Outcome:
        needed = {each.id: apply(each) for each in rules if each.id in rule.needs}
        outcome = project.once(rule, lambda: engine.apply_guarded(rule, project, options, needed))
        if outcome.result == "fail":
            project.setup.failed(rule.id)
        return outcome

    options = project.setup.options
    with ThreadPoolExecutor(len(rules)) as pool:
        return dict(zip((rule.id for rule in rules), pool.map(apply, rules)))


def _grade(path: str, project: Project, rules: Sequence[Rule[Project]]) -> Grade:
    setup, options = project.setup, project.setup.options
    outcomes = _judge(rules, project)
    status, results, findings = engine.sum_up(outcomes, options)
    # What stops the runs is said of `output`, the first rule about the program itself.
    findings = tuple(replace(found, rule="output") if found.kind == OBSTACLE
                     and "output" in results and family_of(found.rule) == "maze" else found
                     for found in findings)
    graded = Grade(Result(
        path=path, status=status, mode=None if options.mode == "auto" else options.mode,
        rules=results, findings=findings, runs=Runs(0, 0, 0, {}), is_partial=bool(options.only),
        facts="evaluated", figures={rule: outcome.figure for rule, outcome in outcomes.items()},
        notes=engine.version_notes(rules, results), provenance=_with_git(path, project),
        zero_rules=tuple(rule.id for rule in rules if BLOCKS[rule.block][0]),
        meanings={rule.id: rule.meaning for rule in rules},
        is_bug=any(each.obstacle and each.obstacle.is_bug for each in outcomes.values()),
        omitted="" if setup.is_evaluation else _NOT_CHECKED))
    runs = None
    if any(rule.family in RUN_FAMILIES for rule in project.asking):
        from .rules.program.results import Results

        if runs := project.if_gathered(Results):
            graded = _with_runs(graded.result, project, runs)
    result = _with_tools(graded.result, project)
    if setup.is_evaluation and not options.only:
        result = _with_sheet(result, project, rules, outcomes, runs)
    return graded._replace(result=result)


def _with_git(path: str, project: Project) -> Provenance:
    provenance, checkout = _provenance(path, project.setup), project.folder.checkout
    if checkout is None:
        return provenance
    from .rules.repository.clone import differences

    return provenance._replace(
        commit=checkout.commit, remote=checkout.remote if project.setup.revision is None else "",
        difference="; ".join(message for message, _ in differences(project)))


def _with_runs(result: Result, project: Project, results: "Results") -> Grade:
    from .rules.program import causes, summary
    from .rules.program.base import RunRule

    runs, program = summary.count_runs(results), results.campaign.program
    facts = f"{counted(runs.total, 'run')} with {program.pythons.program.name}"
    if source := program.template.source:
        facts += f", from its {source}"
    else:
        facts += ", from a plain config, as it has none"
    if project.setup.sandbox:
        facts += ", in a sandbox"
    if runs.excused:
        facts += f"; {runs.excused} excused"
    notes = [*result.notes, *summary.notes(results)]
    if added := project.start().addition.what:
        notes.append(f"it ran with {added} on the import path" if "," not in added
                     else f"it ran with {added}")
    result = replace(
        result, runs=runs, facts=facts, notes=tuple(notes),
        keys={"save": results.runs.saving.keys} if results.runs.saving.is_found else {},
        bonus=engine.earns_bonus(result.status, result.rules,
                                 summary.real_dead_ends(results.runs) or 0))
    if result.status == "fail":
        about_runs = [rule for rule in project.asking if isinstance(rule, RunRule)]
        result = causes.with_causes(result, results, about_runs, project)
    return Grade(result, summary.failed_runs(results), summary.trials_to_recheck(results))


def _with_tools(result: Result, project: Project) -> Result:
    toolbox = project.if_gathered("toolbox")
    if not (toolbox and toolbox.versions):
        return result
    return replace(result, facts=f"{result.facts}; {joined(sorted(toolbox.versions))}")


def _bonus_doubt(result: Result, results: "Results | None") -> str:
    from .rules.program.summary import real_dead_ends

    dead_ends = real_dead_ends(results.runs) if results else None
    if results is None or dead_ends is None:
        return "no board was made"
    if result.rules["coherence"] != "pass":
        return "its boards could not be measured"
    if dead_ends or result.rules["dead-ends"] == "fail":
        return "not every board is free of dead ends"
    return "not every run was made" if results.left_out else ""


def _with_sheet(
    result: Result, project: Project, rules: Sequence[Rule[Project]], outcomes: engine.Outcomes,
    results: "Results | None",
) -> Result:
    from .rules import evidence

    exempt = [rule.id for rule in rules if rule.since > project.setup.options.assignment]
    if results and results.runs.results and not results.applied.get("pattern-notice"):
        exempt.append("pattern-notice")  # it never left the 42 out
    if project.folder.checkout is None:
        exempt.append("committed")
    sheet = fill_sheet(rules, outcomes, exempt, _bonus_doubt(result, results))
    return replace(
        result, sheet=tuple(evidence.with_evidence(block, project) for block in sheet.values()),
        keys=evidence.keys_found(project),
        findings=evidence.with_excerpts(result.findings, project),
        remaining=evidence.with_excerpts(result.remaining, project))
