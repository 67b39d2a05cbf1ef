"""The scope of a check: those of its options that change what is asked of a project."""

from collections.abc import Iterable

USUAL_RUNS = 120
_OF_THE_MACHINE = ("timeout", "python", "as-is", "install", "no-install")


def scope_of(options: str) -> str:
    """Return them in one spelling, given all that shape a grade, as they are recorded."""
    kept = []
    for name, _, value in (part.partition(" ") for part in f" {options}".split(" --")[1:]):
        is_usual = name == "runs" and value.isdecimal() and int(value) >= USUAL_RUNS or (
            (name, value) == ("assignment", "2.3"))
        if not (is_usual or name in _OF_THE_MACHINE):
            kept.append(f"--{name} {','.join(sorted(set(value.split(','))))}".strip())
    return " ".join(kept)


def _width(scope: str) -> tuple[bool, bool, bool, int, bool]:
    values = dict(part.partition(" ")[::2] for part in f" {scope}".split(" --")[1:])
    return ("only" not in values, "evaluate" in values, "mode" not in values,
            -len(values.get("ignore", "").replace(",", " ").split()), "runs" not in values)


def widest(scopes: Iterable[str]) -> str:
    """Return the first of those that leave out least."""
    return max(scopes, key=_width, default="")
