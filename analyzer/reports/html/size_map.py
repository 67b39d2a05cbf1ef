"""A small map of WIDTH by HEIGHT: which sizes were tried, and at which of them a rule failed."""

from collections.abc import Sequence

from ...model.words import counted
from .markup import Html, tag

_STEP = 16  # pixels for each width or height that was tried
_MARGIN = 36
# Each kind of size differs in shape as well as in colour: a square, half a square, or a dot.
_SHAPES = {"always": "m1 1h14v14h-14z", "sometimes": "m1 1h14l-14 14z", "never": "m5 5h6v6h-6z"}
_NAMES = {"always": "every run failed", "sometimes": "some runs failed", "never": "no run failed"}


def size_map(sizes: Sequence[tuple[int, int, int, int]]) -> Html:
    """Return the map. Each size is a width, a height, the runs that failed, and all its runs."""
    columns = _positions([width for width, _, _, _ in sizes])
    rows = _positions([height for _, height, _, _ in sizes])
    right, bottom = _MARGIN + _STEP * len(columns), _MARGIN + _STEP * len(rows)
    marks, kinds = [], set()
    for width, height, failed, runs in sizes:
        kind = "never" if not failed else "always" if failed == runs else "sometimes"
        kinds.add(kind)
        title = tag("title", f"{width}x{height}: {failed} of {counted(runs, 'run')} failed")
        marks.append(tag(f"path.{kind}", title,
                         d=f"M{columns[width]} {rows[height]}{_SHAPES[kind]}"))
    lines = "".join([*(f"M{x + 8} {_MARGIN}V{bottom}" for x in columns.values()),
                     *(f"M{_MARGIN} {y + 8}H{right}" for y in rows.values())])
    labels = [
        tag("text.axis", "WIDTH", x=_MARGIN, y=14),
        tag("text.axis", "HEIGHT", transform=f"translate(3 {_MARGIN}) rotate(90)"),
        [tag("text", str(width), x=x + 8, y=_MARGIN - 5, text_anchor="middle")
         for width, x in columns.items()],
        [tag("text", str(height), x=_MARGIN - 4, y=y + 11, text_anchor="end")
         for height, y in rows.items()]]
    right, bottom = max(right, 90), max(bottom, 90)  # room for the names of the axes
    drawing = tag("svg", tag("path.lines", d=lines), marks, labels, role="img", width=right,
                  viewBox=f"0 0 {right} {bottom}", aria_label="The sizes that were tried")
    legend = tag("ul.legend", [_key(kind) for kind in _SHAPES if kind in kinds])
    return tag("figure.sizes", drawing,
               tag("figcaption", legend, "A size with no mark was not tried."))


def _positions(sides: Sequence[int]) -> dict[int, int]:
    """Return where each length is drawn. Lengths that were never tried take no room."""
    return {side: _MARGIN + _STEP * number for number, side in enumerate(sorted(set(sides)))}


def _key(kind: str) -> Html:
    shape = tag(f"path.{kind}", d=f"M0 0{_SHAPES[kind]}")
    return tag("li", tag("svg", shape, width=_STEP, height=_STEP, aria_hidden="true"),
               f" {_NAMES[kind]}")
