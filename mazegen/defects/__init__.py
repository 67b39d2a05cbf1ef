"""Mazes with one planted defect, as regression samples for a checker."""

from collections.abc import Callable
from typing import NamedTuple

from ..chance import Chance
from ..errors import GenerationError
from ..generator import MazeGenerator
from . import drawing, footer, loops, walls
from .draft import Draft, NoRoom


class Defect(NamedTuple):
    plant: Callable[[Draft, Chance], None]
    perfect: bool | None = None  # the mode that it needs, if any


DEFECTS = {
    "format": Defect(footer.spoil_line),
    "borders": Defect(walls.open_border),
    "coherence": Defect(walls.open_one_side),
    "pattern": Defect(drawing.unseal),
    "pattern-missing": Defect(drawing.leave_out),
    "pattern-stray": Defect(drawing.add_stray_cell),
    "endpoints": Defect(footer.misplace_exit),
    "connectivity": Defect(walls.wall_off),
    "open-area": Defect(walls.open_block),
    "path": Defect(footer.step_into_wall),
    "shortest-path": Defect(footer.add_detour),
    "perfect": Defect(loops.add_loop, perfect=True),
    "loops": Defect(loops.leave_one_loop, perfect=False),
    "dead-ends": Defect(loops.leave_dead_ends, perfect=False),
    "corners-centre": Defect(drawing.cover_key_cell, perfect=False),
    "bit-order": Defect(walls.reverse_bits),
    "swapped-xy": Defect(footer.swap_xy),
    "one-sided-pattern": Defect(drawing.open_neighbours),
    "border-doors": Defect(walls.open_doors),
    "one-based": Defect(footer.count_from_one),
    "doubled-steps": Defect(footer.double_steps),
    "inverted-bits": Defect(walls.invert_bits),
    "turned-letters": Defect(footer.turn_letters),
    "reversed-path": Defect(footer.reverse_path),
    "transposed": Defect(walls.transpose),
    "tunnel-42": Defect(drawing.hollow_out),
}


def find_defect(name: str) -> Defect:
    if name not in DEFECTS:
        known = ", ".join(DEFECTS)
        raise GenerationError(f"unknown defect {name!r}; choose from {known}")
    return DEFECTS[name]


def plant(generator: MazeGenerator, name: str) -> str:
    """The text of the generator's maze, broken in the named way."""
    defect = find_defect(name)
    if defect.perfect not in (None, generator.perfect):
        mode = "a perfect maze" if defect.perfect else "a Pac-Man board"
        raise GenerationError(f"the defect {name} can only be planted in {mode}")
    draft = Draft(generator)
    try:
        defect.plant(draft, Chance(generator.seed, name))
    except NoRoom as need:
        raise GenerationError(
            f"this {generator.width}x{generator.height} maze has no room for the "
            f"defect {name}: it needs {need}"
        ) from None
    return draft.to_text()
