"""A small generator as a beginner writes it. test_places.py plants one mistake at a time."""

import random
import sys

STEPS = {"N": (0, -1, 1, 4), "E": (1, 0, 2, 8), "S": (0, 1, 4, 1), "W": (-1, 0, 8, 2)}
FONT = ("#...###", "#.....#", "###.###", "..#.#..", "..#.###")


def read_config(name):
    with open(name) as file:
        return dict(line.strip().split("=") for line in file if "=" in line and line[0] != "#")


def neighbours(grid, pattern, x, y):
    for letter, (dx, dy, _, _) in STEPS.items():
        if 0 <= x + dx < len(grid[0]) and 0 <= y + dy < len(grid):
            if (x + dx, y + dy) not in pattern:
                yield letter, x + dx, y + dy


def open_wall(grid, x, y, letter):
    dx, dy, own, other = STEPS[letter]
    grid[y][x] &= ~own
    grid[y + dy][x + dx] &= ~other


def carve(grid, pattern, chance):
    stack, seen = [(0, 0)], {(0, 0)}
    while stack:
        new = [each for each in neighbours(grid, pattern, *stack[-1]) if each[1:] not in seen]
        if new:
            letter, x, y = chance.choice(new)
            open_wall(grid, *stack[-1], letter)
            seen.add((x, y))
            stack.append((x, y))
        else:
            stack.pop()


def add_loops(grid, pattern):
    for y, row in enumerate(grid):
        for x in range(len(row)):
            for letter, _, _ in neighbours(grid, pattern, x, y):
                if bin(row[x]).count("1") == 3:
                    open_wall(grid, x, y, letter)


def solve(grid, entry, goal):
    paths, queue = {entry: ""}, [entry]
    while queue:
        x, y = queue.pop(0)
        for letter, *cell in neighbours(grid, (), x, y):
            if not grid[y][x] & STEPS[letter][2] and tuple(cell) not in paths:
                paths[tuple(cell)] = paths[x, y] + letter
                queue.append(tuple(cell))
    return paths.get(goal, "N")


def save(config, grid, entry, goal):
    rows = ["".join(f"{cell:X}" for cell in row) for row in grid]
    path = solve(grid, entry, goal)
    with open(config["OUTPUT_FILE"], "w") as file:
        file.write("\n".join([*rows, "", "%d,%d" % entry, "%d,%d" % goal, path, ""]))


def main():
    config = read_config(sys.argv[1])
    width, height = int(config["WIDTH"]), int(config["HEIGHT"])
    entry, goal = (tuple(map(int, config[key].split(","))) for key in ("ENTRY", "EXIT"))
    pattern = {(width // 2 - 3 + x, height // 2 - 2 + y) for y, row in enumerate(FONT)
               for x, ink in enumerate(row) if ink == "#"}
    if width < 9 or height < 7 or {entry, goal} & pattern:
        sys.exit("the 42 does not fit, or an endpoint is on it")
    grid = [[15] * width for _ in range(height)]
    carve(grid, pattern, random.Random(config.get("SEED")))
    if config["PERFECT"] == "False":
        add_loops(grid, pattern)
    save(config, grid, entry, goal)


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError, LookupError) as error:
        sys.exit(f"error: {error}")
