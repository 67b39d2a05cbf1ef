"""From the evidence about a project to its result."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ..evidence.folder import Folder
from ..evidence.project import Evidence, has, need
from ..model.errors import problem_of
from ..model.graded import Basis, Block, Item, RunCounts
from ..model.result import OBSTACLE, Finding, Result
from ..model.rule import Outcome, Rule
from ..model.sheet import BLOCKS, BONUS
from ..model.verdict import decide
from ..model.words import joined
from . import engine
from .engine import Outcomes
from .maze.modes import DeadEnds, Loops
from .unparsable import with_one_entry_for_each_file

_AROUND, _WIDEST = 2, 200  # lines around a place, and their length
_NOT_CHECKED = ("--submission does not check the README, the other files, flake8, mypy, the "
                "package, the picture or the menu. Use --evaluate for those.")


def judge(
    path: str, evidence: Evidence, rules: Sequence[Rule[Evidence]], is_evaluation: bool
) -> Result:
    """Return the result. `rules` are those that are reported, the exempt ones too."""
    options, outcomes = evidence.options, dict[str, Outcome]()
    for rule in rules:
        outcomes[rule.id] = engine.apply_guarded(rule, evidence, options, outcomes)
    # The root causes are sought in what was found, before any level is applied.
    found = Result(
        **decide(outcomes)._asdict(), path=path, facts="evaluated", runs=RunCounts(0, 0, 0, {}),
        mode=None if options.mode == "auto" else options.mode, is_partial=bool(options.only),
        figures={rule: outcome.figure for rule, outcome in outcomes.items()},
        zero_rules=tuple(rule.id for rule in rules
                         if rule.gives_zero or BLOCKS[rule.block].gives_zero),
        meanings={rule.id: rule.meaning for rule in rules},
        is_bug=any(each.obstacle and each.obstacle.is_bug for each in outcomes.values()),
        omitted="" if is_evaluation else _NOT_CHECKED)
    for add in (_with_runs, _with_causes):
        found = _if_possible(add, found, evidence)
    result = _decided(found, outcomes, evidence, rules, is_evaluation and not options.only)
    for add in (_with_versions, with_one_entry_for_each_file, _with_checklists, _with_commands,
                _with_excerpts):
        result = _if_possible(add, result, evidence)
    return result


def has_runs(evidence: Evidence) -> bool:
    return has(evidence.runs) and any("runs" in rule.uses for rule in evidence.rules)


def _if_possible(
    add: Callable[[Result, Evidence], Result], result: Result, evidence: Evidence
) -> Result:
    """Return the result with more detail. An error in making that detail costs no grade."""
    try:
        return add(result, evidence)
    except Exception as error:
        note = f"Some details are missing from this report. {problem_of(error).reason}"
        return replace(result, notes=(*result.notes, note))


def _decided(
    found: Result, outcomes: Outcomes, evidence: Evidence, rules: Sequence[Rule[Evidence]],
    has_sheet: bool,
) -> Result:
    """Return the result with its verdict, and with what it takes to decide on it again."""
    policy, bonus_doubt = engine.policy_of(evidence.options), _bonus_doubt(evidence, outcomes)
    # The search for root causes has marked the findings that each of them explains.
    marked = [each for each in found.findings if each.kind != OBSTACLE]
    outcomes = {rule: outcome._replace(findings=[each for each in marked if each.rule == rule])
                for rule, outcome in outcomes.items()}
    verdict = decide(outcomes, policy, causes=found.causes, remaining=found.remaining,
                     sheet=blank_sheet(rules, bonus_doubt) if has_sheet else (),
                     zero_rules=found.zero_rules, can_earn_bonus=not bonus_doubt)
    skipped = {rule: outcome for rule, outcome in outcomes.items() if outcome.result == "skip"}
    basis = Basis(
        dict(policy.levels), policy.is_strict, can_earn_bonus=not bonus_doubt,
        obstacles={rule: [each.obstacle.reason, each.obstacle.hint]
                   for rule, each in outcomes.items() if each.obstacle},
        required=[rule for rule, outcome in skipped.items() if outcome.is_required],
        not_applicable=[rule for rule, outcome in skipped.items() if not outcome.applies],
        cut_short=[rule for rule, outcome in outcomes.items() if outcome.is_cut_short])
    return replace(found, **verdict._asdict(), basis=basis,
                   notes=(*engine.version_notes(verdict.rules), *found.notes))


def blank_sheet(rules: Sequence[Rule[Evidence]], bonus_doubt: str) -> list[Block]:
    """Return the ten blocks with their rules and questions, but with no answers yet."""
    blocks = []
    for name, part in BLOCKS.items():
        members = tuple(rule.id for rule in rules if rule.block == name)
        block = Block(name, "look", members, " ".join(part.questions),
                      checklist=tuple(map(Item, part.questions)))
        if name == BONUS:
            block = block._replace(rules=(DeadEnds.id,), doubt=bonus_doubt)
        blocks.append(block)
    return blocks


def _bonus_doubt(evidence: Evidence, outcomes: Outcomes) -> str:
    """Return why the bonus was not earned, or '' if no Pac-Man maze has a real dead end."""
    dead_ends, loops = outcomes.get(DeadEnds.id), outcomes.get(Loops.id)
    if dead_ends and dead_ends.findings:
        return "Some Pac-Man mazes have dead ends."
    if loops and loops.findings:
        return "Some Pac-Man mazes have too few loops."
    if not (dead_ends and loops) or dead_ends.is_skipped or loops.is_skipped:
        return "The loops and dead ends were not both checked."
    from .program.judgement import judgement_of
    from .program.summary import real_dead_ends

    if real_dead_ends(judgement_of(evidence).runs):
        return "Some Pac-Man mazes have dead ends."
    return "Some runs were left out." if dead_ends.is_cut_short else ""


def _with_runs(result: Result, evidence: Evidence) -> Result:
    if not has_runs(evidence):
        return result
    from .program import summary
    from .program.judgement import judgement_of

    counts, saving = summary.count_runs(judgement_of(evidence)), need(evidence.habits).saving
    return replace(result, runs=counts, facts=summary.facts(evidence, counts),
                   notes=(*result.notes, *summary.notes(evidence)),
                   keys={"save": saving.keys} if saving.is_found else {})


def _with_causes(result: Result, evidence: Evidence) -> Result:
    if not (has_runs(evidence) and result.failed_rules):
        return result
    from .program import causes

    return causes.with_causes(result, evidence)


def _with_versions(result: Result, evidence: Evidence) -> Result:
    if not evidence.versions:
        return result
    return replace(result, facts=f"{result.facts}; {joined(sorted(evidence.versions))}")


def _with_checklists(result: Result, evidence: Evidence) -> Result:
    """Return the result with the evidence for each question that is left to a person."""
    if not result.sheet:
        return result
    from . import by_hand

    return replace(
        result, keys=by_hand.keys_found(evidence),
        sheet=tuple(by_hand.with_evidence(block, evidence) for block in result.sheet))


def _with_commands(result: Result, evidence: Evidence) -> Result:
    """Return the result with the command by which a peer confirms each failure."""
    rules = {rule.id: rule for rule in evidence.rules}

    def with_command(found: Finding) -> Finding:
        if found.command or found.severity != "error" or found.kind == OBSTACLE:
            return found
        return replace(found, command=rules[found.rule].confirmed_by(found, evidence))

    return replace(result, findings=tuple(map(with_command, result.findings)),
                   remaining=tuple(map(with_command, result.remaining)))


def _with_excerpts(result: Result, evidence: Evidence) -> Result:
    """Return the result with the student's own lines around the place of each finding."""
    folder = evidence.folder
    return replace(result, findings=tuple(_with_excerpt(each, folder) for each in result.findings),
                   remaining=tuple(_with_excerpt(each, folder) for each in result.remaining))


def _with_excerpt(found: Finding, folder: Folder) -> Finding:
    if not (found.file and found.line):
        return found
    lines = list(enumerate(folder.text(found.file).split("\n"), 1))
    around = lines[max(0, found.line - 1 - _AROUND):found.line + _AROUND]
    return replace(found, excerpt=tuple((number, text[:_WIDEST]) for number, text in around))
