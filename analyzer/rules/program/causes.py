"""Root causes of a program's faults: those of its mazes, and those that only many runs reveal."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...evidence.folder import PROGRAM
from ...evidence.project import Evidence, maybe, need
from ...evidence.run import Run
from ...evidence.screen import Sighting
from ...maze.measure import measure
from ...maze.reading.mazefile import MazeFile
from ...model.grid import E, S
from ...model.options import Criteria
from ...model.result import Cause, Finding, Result
from ...model.rule import Bug
from ...model.words import counted
from ..maze import modes
from ..maze.case import MazeCase
from ..maze.verdict import result_of
from .base import RunRule
from .faults import Judge, find_faults
from .judgement import Judgement, judgement_of, placed_finding
from .mazes import InEveryRun
from .runs import Runs

_PACMAN_RULES = (modes.Loops.id, modes.DeadEnds.id)

IGNORED_MODE = Bug(
    "perfect-ignored",
    "The same seed gives the same maze for PERFECT=True and for PERFECT=False.",
    'The value never reaches the generator, or it is tested as text, and the text "False" counts '
    "as true in Python.",
    "The generator must open more walls after carving if PERFECT is False, and only then.",
    {"settings.py": ('self._text("PERFECT") == "True"', 'bool(self._text("PERFECT"))')})
WRITTEN_EARLY = Bug(
    "written-early",
    "With PERFECT=False the file has no loop, and the screen shows that maze with more openings.",
    "The file is written after carving, and the loops are opened only after that.",
    "Open the loops first. Then solve the maze, write the file and draw the maze.",
    {PROGRAM: ("file.write(maze.to_text(config.entry, config.exit))\n    return maze",
               "state = __import__('random').random() if seed is None else seed\n"
               "        made = [MazeGenerator(config.width, config.height, perfect, state)\n"
               "                for perfect in (True, config.perfect)]\n"
               "        file.write(made[0].to_text(config.entry, config.exit))\n"
               "    return made[1]")})
BUGS = (IGNORED_MODE, WRITTEN_EARLY)


def _cured(result: Result) -> set[str]:
    """Return the rules that a maze fails, and would pass once its root causes are undone."""
    left = {found.rule for found in result.remaining if found.severity == "error"}
    return set(result.failed_rules) - left


def causes_in_mazes(runs: Runs) -> Iterator[Cause]:
    """Yield each root cause that is in most of the mazes that fail the rules which it cures."""
    named: dict[str, list[tuple[Cause, Result]]] = {}
    for result in runs.results:
        for cause in result.causes:
            named.setdefault(cause.id, []).append((cause, result))
    for seen in sorted(named.values(), key=len, reverse=True):
        rules = {rule for _, result in seen for rule in _cured(result)}
        breaking = sum(not rules.isdisjoint(result.failed_rules) for result in runs.results)
        if 2 * len(seen) > breaking:
            cause = Counter(cause for cause, _ in seen).most_common(1)[0][0]
            if len(seen) < len(runs.results):
                cause = replace(cause, seen=f"{len(seen)} of {counted(len(runs.results), 'maze')}")
            yield cause


def cause_in_modes(judgement: Judgement, evidence: Evidence) -> tuple[Cause, Sequence[str]] | None:
    """Return a root cause that the two examples prove, with the rules that it explains.

    The examples have the same seed, and differ only in PERFECT.
    """
    pair = [run.maze.grid for run in judgement.runs.all[:2] if run.maze]
    if len(pair) < 2 or pair[0] != pair[1]:
        return None
    failed = {key.rule for key, fault in judgement.faults.items()
              if key.severity == "error" and fault.shown[0].case.kind == "example"}
    if modes.Loops.id in failed and (shown := _shown_with_more_openings(evidence)):
        cause = _cause(WRITTEN_EARLY, "The program writes the file before it opens the loops.",
                       "With PERFECT=False, the screen shows more openings than the file has.")
        # The maze on the screen is the one that a fix would write, so it shows what that cures.
        dead_ends = measure(shown).stats.real_dead_ends
        cures_dead_ends = dead_ends <= evidence.options.max_dead_ends
        return cause, (*(_PACMAN_RULES if cures_dead_ends else [modes.Loops.id]), "picture")
    cause = _cause(IGNORED_MODE, "PERFECT has no effect on the maze in the file.",
                   "With the same seed, PERFECT=True and PERFECT=False gave the same maze.")
    if modes.Loops.id in failed:
        return cause, _PACMAN_RULES
    if modes.Perfect.id in failed:
        return cause, (modes.Perfect.id,)
    return None


def _cause(bug: Bug, message: str, got: str) -> Cause:
    return Cause(id=bug.id, message=message, fix=bug.fix, got=got)


def _shown_with_more_openings(evidence: Evidence) -> MazeFile | None:
    """Return the Pac-Man maze on the screen, if it is the file's maze with more walls open."""
    for sighting in maybe(evidence.sightings) or ():
        shown, maze = sighting.shown, sighting.maze
        if sighting.verdict == "other" and shown and maze and not sighting.case.perfect:
            cells = [maze.grid.at(*cell) for cell in sighting.differences]
            closes_more = any(shown.cells[n] & ~maze.grid.cells[n] & (E | S) for n in cells)
            return None if closes_more else maze._replace(grid=shown)
    return None


def with_causes(result: Result, evidence: Evidence) -> Result:
    """Return the result with its root causes, and with the findings that those do not explain."""
    judgement = judgement_of(evidence)
    rules = [rule for rule in evidence.rules if isinstance(rule, RunRule)]
    causes, findings = list(causes_in_mazes(judgement.runs)), result.findings
    left = list(findings)
    if causes:
        left = [*_remaining(judgement, causes, rules, evidence),
                *(found for found in left if found.rule not in judgement.applied)]
        if result.rules.get("picture") == "fail" and all(
            map(is_same_once_undone, need(evidence.sightings))
        ):
            left = [found for found in left if found.rule != "picture"]
    if in_modes := cause_in_modes(judgement, evidence):
        cause, explained = in_modes
        causes.append(cause)
        left = [each for each in left if each.rule not in explained or each.severity != "error"]
        findings = tuple(replace(each, group=cause.id) if each.rule in explained else each
                         for each in findings)
    return replace(result, findings=findings, causes=tuple(causes),
                   remaining=tuple(left) if causes else ())


def is_same_once_undone(sighting: Sighting) -> bool:
    """Return whether the screen differs from the file only by what is wrong with the file."""
    from ..maze.causes import undo_causes  # a passing program never needs them

    if not (sighting.maze and sighting.shown and sighting.differences):
        return True
    failed = result_of(MazeCase(sighting.maze, Criteria()), "").failed_rules
    shown, meant = sighting.shown, undo_causes(sighting.maze, failed)[1].grid
    return not any((shown.cells[n] ^ meant.cells[n]) & (E | S)
                   for n in (shown.at(*cell) for cell in sighting.differences))


def _remaining(
    judgement: Judgement, causes: Sequence[Cause], rules: Sequence[RunRule], evidence: Evidence
) -> list[Finding]:
    """Return the findings about runs, once the causes in their mazes are undone."""
    named = {cause.id for cause in causes}

    def undoing(rule: RunRule) -> Judge:
        def judge(run: Run, runs: Runs) -> Sequence[Finding] | None:
            checked = runs.checked(run)
            own = {cause.id for cause in checked.result.causes} if checked else set()
            if isinstance(rule, InEveryRun) and own and own <= named:
                return rule.once_undone(run, runs)
            if "swapped-xy" in named and not run.maze and _is_outside_when_swapped(run):
                return None  # the cause explains it, and it is evidence of nothing else
            return rule.judge(run, runs)
        return judge

    undone = find_faults(replace(judgement.runs, faultless={}),
                         {rule.id: undoing(rule) for rule in rules})[0]
    doubted = {(key.rule, key.kind) for key in (*judgement.faults, *judgement.unconfirmed)
               if key.is_doubted or key in judgement.unconfirmed}
    # A cause cannot be proved in every maze, as where the path is too short to tell.
    cured = _mostly_cured(judgement.runs, named)
    faults = {key: fault for key, fault in undone.items()
              if (key.rule, key.kind) not in doubted and key.rule not in cured}
    faults |= {key: fault for key, fault in judgement.faults.items() if key.severity == "warning"}
    return [placed_finding(fault, evidence) for fault in faults.values()]


def _mostly_cured(runs: Runs, causes: set[str]) -> set[str]:
    """Return the rules for which these root causes explain nine in ten failing mazes."""
    failing, cured = Counter[str](), Counter[str]()
    for result in runs.results:
        failing.update(result.failed_rules)
        if any(cause.id in causes for cause in result.causes):
            cured.update(_cured(result))
    return {rule for rule in cured if 10 * cured[rule] >= 9 * failing[rule]}


def _is_outside_when_swapped(run: Run) -> bool:
    """Return whether an endpoint lies outside the grid for a program that reads it as y,x."""
    case = run.case
    return case.is_valid and any(y >= case.width or x >= case.height
                                 for x, y in (case.entry, case.exit))
