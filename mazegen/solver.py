"""Breadth-first search over walls that are coherent and closed at the border."""

from .sides import CLOSED, LETTERS, SIDES_IN, steps

Walls = bytes | bytearray
_START = 16


def explore(walls: Walls, width: int, start: int, goal: int | None = None) -> bytearray:
    """The side crossed to reach each cell, or 0. Stops early at the goal."""
    step = steps(width)
    moves = [
        tuple((step[side], side) for side in SIDES_IN[CLOSED ^ mask])
        for mask in range(16)
    ]
    crossed = bytearray(len(walls))
    crossed[start] = _START
    frontier = [start]
    while frontier and (goal is None or not crossed[goal]):
        reached = []
        for index in frontier:
            for near, side in moves[walls[index]]:
                near += index
                if not crossed[near]:
                    crossed[near] = side
                    reached.append(near)
        frontier = reached
    return crossed


def route(walls: Walls, width: int, start: int, goal: int) -> bytes | None:
    """The sides to cross on a shortest way from start to goal, if there is one."""
    crossed, step = explore(walls, width, start, goal), steps(width)
    if not crossed[goal]:
        return None
    sides = bytearray()
    while goal != start:
        side = crossed[goal]
        sides.append(side)
        goal -= step[side]
    return bytes(sides[::-1])


def letters(sides: bytes) -> str:
    return sides.decode("ascii").translate(LETTERS)


def count_parts(walls: Walls, width: int) -> int:
    """The connected parts among the cells that have a passage."""
    step, parts = steps(width), 0
    unseen = bytearray(mask != CLOSED for mask in walls)
    start = unseen.find(1)
    while start >= 0:
        parts += 1
        unseen[start], stack = 0, [start]
        while stack:
            index = stack.pop()
            for side in SIDES_IN[CLOSED ^ walls[index]]:
                near = index + step[side]
                if unseen[near]:
                    unseen[near] = 0
                    stack.append(near)
        start = unseen.find(1, start)
    return parts
