"""Root causes of a program's faults: those of its mazes, and those that only many runs reveal."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...evidence.folder import PROGRAM
from ...evidence.project import Evidence, maybe, need
from ...evidence.run import Run
from ...evidence.screen import Sighting
from ...model.grid import E, S
from ...model.options import Criteria
from ...model.result import Cause, Finding, Result
from ...model.rule import Bug
from ...model.words import counted
from ..maze.case import MazeCase
from ..maze.verdict import result_of
from .base import RunRule
from .faults import Judge, find_faults
from .judgement import Judgement, judgement_of, placed_finding
from .mazes import InEveryRun
from .runs import Runs

_BOARD_RULES = ("loops", "dead-ends")
IGNORED_MODE = Bug(
    "perfect-ignored",
    "A program's mazes are of one kind, whether the config says PERFECT=True or False.",
    'The value is never used, or it is tested as text, and "False" is true too.',
    'Turn the value into a boolean with == "True", and hand it to the generator. Only if it is '
    "false, open a wall at each dead end after carving.",
    {"settings.py": ('self._text("PERFECT") == "True"', 'bool(self._text("PERFECT"))')})
WRITTEN_EARLY = Bug(
    "written-early",
    "With PERFECT=False the file has no loop, and the screen shows that maze with more openings.",
    "The file is written after carving, and the loops are opened only after that.",
    "Open the loops first; then solve the maze, write the file and draw it.",
    {PROGRAM: ("file.write(maze.to_text(config.entry, config.exit))\n    return maze",
               "state = __import__('random').random() if seed is None else seed\n"
               "        made = [MazeGenerator(config.width, config.height, perfect, state)\n"
               "                for perfect in (True, config.perfect)]\n"
               "        file.write(made[0].to_text(config.entry, config.exit))\n"
               "    return made[1]")})
BUGS = (IGNORED_MODE, WRITTEN_EARLY)


def _cured(result: Result) -> set[str]:
    left = {found.rule for found in result.remaining if found.severity == "error"}
    return set(result.failed_rules) - left


def causes_in_mazes(runs: Runs) -> Iterator[Cause]:
    """Those that explain most of the runs that break their rules."""
    named: dict[str, list[tuple[Cause, Result]]] = {}
    for result in runs.results:
        for cause in result.causes:
            named.setdefault(cause.id, []).append((cause, result))
    for seen in sorted(named.values(), key=len, reverse=True):
        rules = {rule for _, result in seen for rule in _cured(result)}
        breaking = sum(not rules.isdisjoint(result.failed_rules) for result in runs.results)
        if 2 * len(seen) > breaking:
            cause = Counter(cause for cause, _ in seen).most_common(1)[0][0]
            rate = f"{len(seen)} of {counted(len(runs.results), 'maze')}"
            yield replace(cause, message=f"{cause.message} ({rate})")


def _loops_in(runs: Runs, perfect: bool) -> list[int]:
    return [checked[0].survey.stats.loops for run in runs.all
            if run.case.perfect == perfect and not run.case.circumstance
            and (checked := runs.checked(run)) and checked[1].rules["coherence"] == "pass"]


def cause_in_modes(judgement: Judgement, evidence: Evidence) -> tuple[Cause, Sequence[str]] | None:
    """With the rules that it explains."""
    runs = judgement.runs
    failed = {key.rule for key in judgement.faults if key.severity == "error"}
    mazes, boards = _loops_in(runs, True), _loops_in(runs, False)
    if len(mazes) < 2 or len(boards) < 2:
        return None
    pair = [run.maze.grid for run in runs.all[:2] if run.maze]  # one seed, in both modes
    if "loops" in failed and not any(boards + mazes):
        if _shows_more_openings(evidence):
            return _cause(WRITTEN_EARLY, "the file is written before the loops are opened: with "
                          "PERFECT=False it holds a perfect maze"), (*_BOARD_RULES, "picture")
        return _cause(IGNORED_MODE, f"PERFECT is ignored: all {len(boards)} mazes made with "
                      "PERFECT=False are perfect"), _BOARD_RULES
    if "perfect" in failed and all(boards + mazes) and len(pair) == 2 and pair[0] == pair[1]:
        return _cause(IGNORED_MODE, "PERFECT is ignored: one seed gives the same maze, with "
                      "loops, for True and for False"), ("perfect",)
    return None


def _cause(bug: Bug, message: str) -> Cause:
    return Cause(id=bug.id, message=message, fix=bug.fix[0].lower() + bug.fix[1:-1])


def _shows_more_openings(evidence: Evidence) -> bool:
    for sighting in maybe(evidence.sightings) or ():
        if sighting.verdict == "other" and sighting.shown and sighting.maze and (
            not sighting.case.perfect
        ):
            shown, written = sighting.shown, sighting.maze.grid
            return not any(shown.cells[n] & ~written.cells[n] & (E | S)
                           for n in (written.at(*cell) for cell in sighting.differences))
    return False


def with_causes(result: Result, evidence: Evidence) -> Result:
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
    """The screen is right, and differs from the file only by what is wrong with the file."""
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
    """The findings about runs, once the causes in their mazes are undone."""
    named = {cause.id for cause in causes}

    def undoing(rule: RunRule) -> Judge:
        def judge(run: Run, runs: Runs) -> Sequence[Finding] | None:
            checked = runs.checked(run)
            own = {cause.id for cause in checked[1].causes} if checked else set()
            if isinstance(rule, InEveryRun) and own and own <= named:
                return rule.once_undone(run, runs)
            if "swapped-xy" in named and not run.maze and _is_outside_when_swapped(run):
                return None  # the cause explains it, and it is evidence of nothing else
            return rule.judge(run, runs)
        return judge

    undone = find_faults(replace(judgement.runs, settled={}),
                         {rule.id: undoing(rule) for rule in rules})[0]
    doubted = {(key.rule, key.name) for key in (*judgement.faults, *judgement.unconfirmed)
               if key.doubt or key in judgement.unconfirmed}
    faults = {key: fault for key, fault in undone.items() if (key.rule, key.name) not in doubted}
    faults |= {key: fault for key, fault in judgement.faults.items() if key.severity == "warning"}
    return [placed_finding(fault, evidence) for fault in faults.values()]


def _is_outside_when_swapped(run: Run) -> bool:
    case = run.case
    return case.is_valid and any(y >= case.width or x >= case.height
                                 for x, y in (case.entry, case.exit))
