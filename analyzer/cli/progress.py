"""The ladder of steps as the progress of a project's check."""

from ..evidence.project import Evidence
from ..reports import ladder
from . import console


def show_ladder(
    progress: console.Progress, color: str, evidence: Evidence, has_all_runs: bool
) -> None:
    """Show for each step whether the evidence for its rules is still being collected."""
    style, rules = console.style(color), [rule.id for rule in evidence.rules]

    def is_pending(piece: str) -> bool:
        if piece == "runs":
            return not has_all_runs
        return hasattr(Evidence, piece) and getattr(evidence, piece) is getattr(Evidence, piece)

    def lines() -> list[str]:
        unfinished = [rule.id for rule in evidence.rules if any(map(is_pending, rule.uses))]
        return ladder.lines_of(ladder.rows_of_progress(rules, unfinished), style)

    progress.show_above(lines)
