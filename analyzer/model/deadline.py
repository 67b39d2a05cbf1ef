"""The sentence about commits that came after a deadline."""

from .words import counted

_UNITS = (("day", 86_400), ("hour", 3600), ("minute", 60))


def lateness(later: int, late_by: int) -> str:
    """Return how many commits were late, and by how much. `late_by` is in seconds."""
    if not later:
        return ""
    if not late_by:  # records before format 4 do not say how late
        return f"{counted(later, 'commit')} came late."
    if later == 1:
        return f"1 commit came {_duration(late_by)} late."
    return f"{later} commits came late, the first of them by {_duration(late_by)}."


def _duration(seconds: int) -> str:
    """Return the two largest units, such as '2 days and 3 hours'."""
    parts = []
    for name, length in _UNITS:
        number, seconds = divmod(seconds, length)
        if number:
            parts.append(counted(number, name))
    return " and ".join(parts[:2]) or counted(seconds, "second")
