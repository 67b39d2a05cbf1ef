"""The text of a maze file."""

from collections.abc import Iterable

from .sides import Cell
from .solver import Walls

_HEX = b"0123456789ABCDEF" * 16


def footer_lines(entry: Cell, exit: Cell, path: str) -> list[str]:
    return [f"{entry[0]},{entry[1]}", f"{exit[0]},{exit[1]}", path]


def file_text(walls: Walls, width: int, footer: Iterable[str]) -> str:
    digits = walls.translate(_HEX).decode("ascii")
    rows = [digits[start:start + width] for start in range(0, len(digits), width)]
    return "\n".join([*rows, "", *footer, ""])
