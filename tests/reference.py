"""A plain, slow measurement of a clean maze file, sharing nothing with the checker.

It is the oracle of the property tests and, run as a script, the benchmark's baseline.
"""

import sys
from itertools import product

import networkx

SIDES = {1: (0, -1), 2: (1, 0), 4: (0, 1), 8: (-1, 0)}
OPPOSITE = {1: 4, 2: 8, 4: 1, 8: 2}


def parse(text):
    grid, footer = text.split("\n\n")
    walls = {(x, y): int(digit, 16)
             for y, row in enumerate(grid.split()) for x, digit in enumerate(row)}
    entry, exit = (tuple(map(int, line.split(","))) for line in footer.split()[:2])
    return walls, entry, exit


def neighbours(walls, cell):
    for side, (dx, dy) in SIDES.items():
        near = cell[0] + dx, cell[1] + dy
        if near in walls:
            yield side, near


def passages(walls):
    graph = networkx.Graph()
    graph.add_nodes_from(cell for cell in walls if walls[cell] != 15)
    graph.add_edges_from(
        (cell, near) for cell in walls for side, near in neighbours(walls, cell)
        if not walls[cell] & side and not walls[near] & OPPOSITE[side])
    return graph


def is_open_block(graph, x, y):
    return all(graph.has_edge((x + i, y + j), (x + i + 1, y + j))
               and graph.has_edge((x + j, y + i), (x + j, y + i + 1))
               for i, j in product(range(2), range(3)))


def figures(text):
    walls, entry, exit = parse(text)
    graph = passages(walls)
    if entry in graph:
        region = networkx.node_connected_component(graph, entry)
    else:
        region = max(networkx.connected_components(graph), key=len, default=set())
    dead_ends = [cell for cell in region if graph.degree(cell) == 1]
    real = sum(any(walls[cell] & side and walls[near] != 15
                   for side, near in neighbours(walls, cell)) for cell in dead_ends)
    edges = sum(graph.degree(cell) for cell in region) // 2
    solved = entry in region and exit in region
    return {
        "width": max(x for x, _ in walls) + 1,
        "height": max(y for _, y in walls) + 1,
        "reachable": len(region),
        "unreachable": len(graph) - len(region),
        "loops": edges - len(region) + 1 if region else 0,
        "real_dead_ends": real,
        "enclosed_dead_ends": len(dead_ends) - real,
        "open_3x3": sum(is_open_block(graph, x, y) for x, y in walls),
        "shortest_path": networkx.shortest_path_length(graph, entry, exit)
        if solved else None,
    }


def wall_faults(text):
    """The number of border gaps, and of walls that are one-sided."""
    walls = parse(text)[0]
    gaps = one_sided = 0
    for cell, digit in walls.items():
        inner = dict(neighbours(walls, cell))
        gaps += sum(not digit & side for side in SIDES if side not in inner)
        one_sided += sum(bool(digit & side) != bool(walls[near] & OPPOSITE[side])
                         for side, near in inner.items())
    return gaps, one_sided // 2


if __name__ == "__main__":
    with open(sys.argv[1]) as file:
        print(figures(file.read()))
