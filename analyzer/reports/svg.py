"""A picture as inline SVG with a legend. The page's style sheet gives the colours."""

from collections.abc import Iterator

from ..model.grid import SIDES, E, N, S, W
from ..model.picture import Picture
from .drawing import INKS, NAMES, window_note

_CELL = 20
_HALF = _CELL // 2
# Where each wall starts within its cell, and how it runs.
_WALLS = {N: (0, 0, "h"), E: (_CELL, 0, "v"), S: (0, _CELL, "h"), W: (0, 0, "v")}
_TO_WALL = {N: f"v-{_HALF}", E: f"h{_HALF}", S: f"v{_HALF}", W: f"h-{_HALF}"}


def figure(picture: Picture) -> str:
    grid = picture.walls
    margin = 12 + 6 * len(str(picture.top + grid.height))
    width, height = grid.width * _CELL + margin + 12, grid.height * _CELL + 26
    lines = _lines(picture)
    used = {marks[0] for marks in picture.marks.values()}
    used |= {name for name, drawn in lines.items() if drawn}
    parts = [
        *(_box(*_origin(picture, index), marks[0])
          for index, marks in picture.marks.items()),
        *(f'<path class="{name}-line" d="{drawn}"/>'
          for name, drawn in lines.items() if drawn),
        *(_sign(*_origin(picture, index), marks[0])
          for index, marks in picture.marks.items()),
        *_rulers(picture),
    ]
    legend = "".join(f"<li>{_key(mark)} {NAMES[mark]}</li>" for mark in INKS if mark in used)
    return (
        f'<figure><svg role="img" aria-label="the maze" width="{width * 1.4:.0f}" '
        f'viewBox="-{margin} -20 {width} {height}">{"".join(parts)}</svg>'
        f'<figcaption><ul class="legend">{legend}</ul>{window_note(picture)}'
        "</figcaption></figure>"
    )


def _origin(picture: Picture, index: int) -> tuple[int, int]:
    x, y = picture.walls.cell(index)
    return x * _CELL, y * _CELL


def _wall(picture: Picture, index: int, side: int) -> str:
    (x, y), (dx, dy, way) = _origin(picture, index), _WALLS[side]
    return f"M{x + dx} {y + dy}{way}{_CELL}"


def _lines(picture: Picture) -> dict[str, str]:
    grid = picture.walls

    def walls(mask: bytes) -> str:
        # An inner wall is drawn once, as the north or west wall of a cell.
        return "".join(
            _wall(picture, index, side)
            for index, sides in enumerate(mask) for side in SIDES
            if sides & side and (
                side in (N, W) or side == E and index % grid.width == grid.width - 1
                or side == S and index >= len(mask) - grid.width
            )
        )

    agreed = bytes(own & ~bad for own, bad in zip(grid.cells, picture.one_sided))
    return {
        "path": "".join(
            "M{} {}m{half} {half}{}".format(*_origin(picture, index), _TO_WALL[side],
                                            half=_HALF)
            for index, sides in picture.path.items() for side in SIDES if sides & side
        ),
        "wall": walls(agreed),
        "one-sided": walls(picture.one_sided),
        "gap": walls(picture.gaps),
        "break": _wall(picture, *picture.blocked) if picture.blocked else "",
    }


def _box(x: int, y: int, mark: str) -> str:
    kind = "solid" if mark == "closed" else "tint"
    return (f'<rect class="{kind} {INKS[mark].colour}" x="{x}" y="{y}" '
            f'width="{_CELL}" height="{_CELL}"/>')


def _sign(x: int, y: int, mark: str) -> str:
    if mark == "closed":
        return ""
    return (f'<text class="sign {INKS[mark].colour}" x="{x + _HALF}" y="{y + _HALF}">'
            f"{INKS[mark].unicode}</text>")


def _key(mark: str) -> str:
    if mark in ("path", "one-sided", "gap"):
        sample = f'<path class="{mark}-line" d="M0 {_HALF}h{_CELL}"/>'
    else:
        sample = _box(0, 0, mark) + _sign(0, 0, mark)
    return f'<svg width="{_CELL}" height="{_CELL}" aria-hidden="true">{sample}</svg>'


def _rulers(picture: Picture) -> Iterator[str]:
    grid = picture.walls
    every = 1 if picture.left + grid.width <= 100 else 5
    for x in range(grid.width):
        if (picture.left + x) % every == 0:
            yield (f'<text class="x" x="{x * _CELL + _HALF}" y="-8">{picture.left + x}'
                   "</text>")
    for y in range(grid.height):
        yield f'<text class="y" x="-6" y="{y * _CELL + _HALF}">{picture.top + y}</text>'
