"""Writes the benchmark's inputs into a folder: python worst_cases.py FOLDER"""

import sys
from pathlib import Path

from mazegen import MazeGenerator

SIDE = 1000
SMALL = "D53\nD56\n\n0,0\n0,1\nEESWW\n"


def tiled(*rows):
    lines = [(row * SIDE)[:SIDE] for row in rows] * (SIDE // len(rows))
    return "\n".join(lines) + f"\n\n0,0\n{SIDE - 1},{SIDE - 1}\nE\n"


def spiral():
    walls, x, y, path = bytearray([15]) * SIDE**2, 0, 0, []
    moves = [("E", 1, 0, 2, 8), ("S", 0, 1, 4, 1), ("W", -1, 0, 8, 2), ("N", 0, -1, 1, 4)]
    lengths = [SIDE - 1] + [length for length in range(SIDE - 1, 0, -1) for _ in "12"]
    for turn, length in enumerate(lengths):
        letter, dx, dy, side, opposite = moves[turn % 4]
        path.append(letter * length)
        for _ in range(length):
            walls[y * SIDE + x] ^= side
            x, y = x + dx, y + dy
            walls[y * SIDE + x] ^= opposite
    digits = walls.translate(b"0123456789ABCDEF" * 16).decode()
    rows = [digits[start:start + SIDE] for start in range(0, SIDE**2, SIDE)]
    return "\n".join([*rows, "", "0,0", f"{x},{y}", "".join(path), ""])


def worst_cases():
    yield "all open", tiled("0")
    yield "all closed", tiled("F")
    yield "chequered", tiled("F0", "0F")
    yield "half a million islands", tiled("D7").replace("0,0\n", "-1,0\n")
    yield "every wall incoherent", tiled("6")
    yield "spiral of a million steps", spiral()
    yield "one row of a million", f"D{'5' * (10**6 - 2)}7\n\n0,0\n999999,0\n{'E' * 999_999}\n"
    yield "ten million blank lines", SMALL.replace("\n\n", "\n" * 10**7)
    yield "coordinate of a million digits", SMALL.replace("0,1", "9" * 10**6 + ",1")


def generated(width, height, perfect, seed=1):
    corner = width - 1, height - 1
    return MazeGenerator(width, height, (0, 0), corner, perfect, seed).to_text()


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    for name in ("worst", "small"):
        (folder / name).mkdir()
    for name, text in worst_cases():
        (folder / "worst" / name).write_text(text)
    for seed in range(1000):
        (folder / "small" / f"{seed:03}.txt").write_text(generated(20, 15, seed % 2, seed))
    for side in (1000, 3162):
        for mode in ("perfect", "pacman"):
            (folder / f"{mode}-{side}.txt").write_text(generated(side, side, mode == "perfect"))
