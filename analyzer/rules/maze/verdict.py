"""All that the rules and the root causes say of one maze."""

from dataclasses import replace

from ...model.errors import problem_of
from ...model.options import Criteria, Window
from ...model.result import Cause, Finding, Result
from ...model.verdict import decide
from .. import engine
from . import RULES
from .case import MazeCase
from .file import MatchesConfig
from .modes import DeadEnds, Loops

_MODE_NAMES = {"perfect": "perfect maze", "pacman": "Pac-Man maze"}


def result_of(case: MazeCase, name: str, window: Window | None = None) -> Result:
    options, stats = case.options, case.survey.stats
    outcomes = engine.judge(RULES, case, options)
    notes = _unused_thresholds(case)
    try:
        causes, remaining = _explain(case, outcomes)
    except Exception as error:  # a root cause never changes a result, so its failure must not
        causes, remaining = (), ()
        notes += (f"mazecheck could not look for a root cause. {problem_of(error).reason}",)
    verdict = decide(outcomes, engine.policy_of(options), causes=causes, remaining=remaining,
                     can_earn_bonus=not stats.real_dead_ends and _has_passed(outcomes))
    status, rules, findings = verdict.status, verdict.rules, verdict.findings
    picture, config = None, options.config or case.mode_config
    if window and (window.for_passes or status != "pass"):
        from ...maze.sketch import sketch

        picture = sketch(case.maze, case.survey, findings, (window.columns, window.rows),
                         is_pacman=case.mode == "pacman")
    return Result(
        **verdict._asdict(), path=name, mode=case.mode, stats=stats,
        figures={rule: outcome.figure for rule, outcome in outcomes.items()},
        facts=_facts(case), picture=picture, notes=engine.version_notes(rules) + notes,
        config=config.path if config else None, is_inferred=case.is_inferred,
        is_partial=bool(options.only), is_whole_mode=not options.only and all(
            [rules[rule.id] != "skip" for rule in RULES if rule.mode == case.mode]),
    )


def _has_passed(outcomes: engine.Outcomes) -> bool:
    """Return whether both rules that the bonus builds on were checked, and found nothing."""
    return all([rule in outcomes and outcomes[rule].result == "pass"
                for rule in (Loops.id, DeadEnds.id)])


def _unused_thresholds(case: MazeCase) -> tuple[str, ...]:
    if not case.is_inferred or case.mode != "perfect":
        return ()
    return tuple(
        f"--{name.replace('_', '-')} was not used, because a maze with no loop counts as "
        "perfect. Add --mode pacman to use it." for name in ("min_loops", "max_dead_ends")
        if getattr(case.options, name) != getattr(Criteria, name))


def _explain(
    case: MazeCase, outcomes: engine.Outcomes
) -> tuple[tuple[Cause, ...], tuple[Finding, ...]]:
    """Return the root causes, and the findings that are left once they are undone."""
    failed = [rule for rule, outcome in outcomes.items() if outcome.result == "fail"]
    if not any([rule.id in failed and rule.may_have_a_cause(case) for rule in RULES]):
        return (), ()
    from .causes import undo_causes  # a passing maze never needs them

    causes, repaired = undo_causes(case.maze, failed)
    if not causes:
        return (), ()
    options = case.options
    if MatchesConfig.id in outcomes and outcomes[MatchesConfig.id].result == "pass":
        # The program read its config in the same wrong way; one fix cures both.
        options = replace(options, ignore=(*options.ignore, MatchesConfig.id))
    undone = MazeCase(repaired, options, case.beside)
    after = engine.judge(RULES, undone, options)
    return tuple(causes), tuple(found for each in after.values() for found in each.findings)


def _facts(case: MazeCase) -> str:
    maze = case.maze
    entry, exit = (point.label if point else "?" for point in (maze.entry, maze.exit))
    if case.is_inferred:
        source = " (mode inferred)"
    else:
        source = f" (from {case.mode_config.path})" if case.mode_config else ""
    return (f"{maze.grid.width}x{maze.grid.height}, entry {entry}, exit {exit}, "
            f"{_MODE_NAMES[case.mode]}{source}")
