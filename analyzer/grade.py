"""From a project's folder to its result."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from .model.errors import InputError
from .model.result import OBSTACLE, Result, Runs
from .model.rule import Rule
from .model.words import counted, joined
from .project.folder import Folder
from .project.project import Project
from .project.setup import Setup
from .rules import FAMILIES, RUN_FAMILIES, engine, family_of, rules_of
from .rules.sheet import fill_sheet

if TYPE_CHECKING:
    from .project.program.run import Run

_NOT_CHECKED = "not checked: README, files, lint, package, picture, menu; --evaluate does"


class Grade(NamedTuple):
    result: Result
    failed_runs: "Sequence[Run]" = ()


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


def grade(path: str, setup: Setup) -> Grade:
    rules = rules_for(setup)
    asking = [rule for rule in rules if not engine.exemption(rule, setup.options)]
    try:
        with closing(Project(Folder(path, setup.left_out), setup, asking)) as project:
            return _grade(path, project, rules)
    except InputError as error:
        return Grade(ungraded(path, error, setup))
    except OSError as error:
        return Grade(ungraded(path, InputError(
            f"cannot be copied or run: {error}",
            "check its permissions, and the room in the temporary folder"), setup))


def ungraded(path: str, error: InputError, setup: Setup) -> Result:
    rules = rules_for(setup)
    rule = "output" if not setup.options.only else rules[0].id
    return replace(engine.unchecked(path, error, rule, rules), runs=Runs(0, 0, 0, {}))


def _grade(path: str, project: Project, rules: Sequence[Rule[Project]]) -> Grade:
    setup, options = project.setup, project.setup.options
    # A thread for each rule, so that independent evidence is gathered side by side.
    with ThreadPoolExecutor(len(rules)) as pool:
        outcomes = dict(zip((rule.id for rule in rules), pool.map(
            lambda rule: engine.apply(rule, project, options, {}), rules)))
    status, results, findings = engine.sum_up(outcomes, options)
    # What stops the runs is said of `output`, the first rule about the program itself.
    findings = tuple(replace(found, rule="output") if found.kind == OBSTACLE
                     and "output" in results and family_of(found.rule) == "maze" else found
                     for found in findings)
    result = Result(
        path=path, status=status, mode=None if options.mode == "auto" else options.mode,
        rules=results, findings=findings, runs=Runs(0, 0, 0, {}), is_partial=bool(options.only),
        facts="evaluated",
        figures={rule: outcome.figure for rule, outcome in outcomes.items()},
        notes=engine.version_notes(rules, results))
    graded, has_bonus = Grade(result), False
    if any(rule.family in RUN_FAMILIES for rule in project.asking):
        graded, has_bonus = _with_runs(result, project)
    result = _with_tools(graded.result, project)
    if not setup.is_evaluation:
        result = replace(result, omitted=_NOT_CHECKED)
    elif not options.only:
        result = _with_sheet(result, project, rules, outcomes, has_bonus)
    return graded._replace(result=result)


def _with_runs(result: Result, project: Project) -> tuple[Grade, bool]:
    """And whether it made boards, all without a real dead end."""
    from .rules.program import summary
    from .rules.program.base import RunRule
    from .rules.program.hearing import Hearing

    if not (hearing := project.if_gathered(Hearing)):
        return Grade(result), False
    record, setup = hearing.record, project.setup
    runs, dead_ends = summary.count_runs(hearing), summary.real_dead_ends(record)
    causes = summary.root_causes(record) if result.status == "fail" else ()
    about_runs = [rule for rule in project.asking if isinstance(rule, RunRule)]
    others = [found for found in result.findings if found.rule not in hearing.applied]
    source = record.template.source
    facts = (f"{counted(runs.total, 'run')} with {project.campaign().pythons.program.name}, "
             + (f"from its {source}" if source else "from a plain config, as it has none")
             + ", in a sandbox" * bool(setup.sandbox)
             + f"; {runs.excused} excused" * bool(runs.excused))
    return Grade(replace(
        result, runs=runs, facts=facts, causes=causes,
        notes=(*result.notes, *summary.notes(hearing)),
        bonus=engine.earns_bonus(result.status, result.rules, dead_ends or 0),
        remaining=(*summary.remaining(hearing, causes, about_runs), *others) if causes else (),
    ), summary.failed_runs(hearing)), dead_ends == 0


def _with_tools(result: Result, project: Project) -> Result:
    toolbox = project.if_gathered("toolbox")
    if not (toolbox and toolbox.versions):
        return result
    return replace(result, facts=f"{result.facts}; {joined(sorted(toolbox.versions))}")


def _with_sheet(
    result: Result, project: Project, rules: Sequence[Rule[Project]], outcomes: engine.Outcomes,
    has_bonus: bool,
) -> Result:
    from .rules.program import summary
    from .rules.program.hearing import Hearing

    hearing, viewing = project.if_gathered(Hearing), project.if_gathered("viewing")
    exempt = [rule.id for rule in rules if rule.since > project.setup.options.assignment]
    if hearing and hearing.record.results and not hearing.applied.get("pattern-notice"):
        exempt.append("pattern-notice")  # it never left the 42 out
    sheet = fill_sheet(rules, outcomes, exempt, has_bonus and result.rules["dead-ends"] != "fail"
                       and result.rules["coherence"] == "pass")
    if hearing:
        sheet["errors"] = sheet["errors"]._replace(messages=summary.messages(hearing.record))
    if viewing:
        sheet["display"] = sheet["display"]._replace(screens=tuple(viewing.screens.values()))
    return replace(result, sheet=tuple(sheet.values()))
