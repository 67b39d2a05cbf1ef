"""Pictures and screens as the plain data that a record holds.

Each reader raises ValueError, TypeError or LookupError for data that mazecheck did not write.
"""

from base64 import b64decode, b64encode
from typing import Any

from ..model.grid import SIDES, Grid
from ..model.picture import CELL_MARKS, WALL_MARKS, Picture, Screen, Side


def picture_to_data(picture: Picture | None) -> dict[str, Any] | None:
    if picture is None:
        return None
    grid = picture.grid
    return {"left": picture.left, "top": picture.top, "maze_size": picture.maze_size,
            "width": grid.width, "height": grid.height, "grid": grid.cells.hex(),
            "cells": picture.cells, "walls": picture.walls, "path": picture.path,
            "has_too_many_dead_ends": picture.has_too_many_dead_ends,
            "crops": [picture_to_data(crop) for crop in picture.crops],
            "has_more_faults": picture.has_more_faults}


def picture_from_data(data: dict[str, Any] | None) -> Picture | None:
    return None if data is None else _picture(data)


def _picture(data: dict[str, Any]) -> Picture:
    left, top, (width, height) = int(data["left"]), int(data["top"]), data["maze_size"]
    grid = Grid(int(data["width"]), int(data["height"]), bytes.fromhex(data["grid"]))
    cells = {mark: [(int(x), int(y)) for x, y in data["cells"][mark]]
             for mark in CELL_MARKS if mark in data["cells"]}
    walls = {mark: _sides(data["walls"][mark]) for mark in WALL_MARKS if mark in data["walls"]}
    is_inside = all(grid.holds(x - left, y - top) for each in walls.values() for x, y, _ in each)
    if not (is_inside and grid.holds(0, 0) and len(grid.cells) == grid.width * grid.height):
        raise ValueError("a picture in the record is damaged")
    return Picture(left, top, (int(width), int(height)), grid, cells, walls, _sides(data["path"]),
                   bool(data["has_too_many_dead_ends"]), tuple(map(_picture, data["crops"])),
                   bool(data["has_more_faults"]))


def _sides(data: list[Any]) -> list[Side]:
    if any(side not in SIDES for _, _, side in data):
        raise ValueError("a picture in the record is damaged")
    return [(int(x), int(y), int(side)) for x, y, side in data]


def screen_to_data(screen: Screen | None) -> dict[str, Any] | None:
    if screen is None:
        return None
    return {"title": screen.title, "rows": screen.rows, "png": b64encode(screen.png).decode()}


def screen_from_data(data: dict[str, Any] | None) -> Screen | None:
    if data is None:
        return None
    rows = [[(str(text), int(ink), int(paper)) for text, ink, paper in row]
            for row in data["rows"]]
    return Screen(str(data["title"]), rows, b64decode(data["png"]))
