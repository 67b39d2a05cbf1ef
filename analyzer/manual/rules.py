"""The manual's entries for the rules about one maze."""

from .topic import Topic, maze

RULES = {
    "format": Topic(
        "Below the grid stand a blank line, the entry, the exit and the path. A footer "
        "line that is missing or unreadable fails. A loose form, such as a missing final "
        "newline or brackets around coordinates, is read like the clean file and warns.",
        "Other programs read this file, and they may be less forgiving.",
        "Write the rows, an empty line, x,y twice and the path in N, E, S and W, and end "
        "every line with a newline.",
        maze("D53 D56", "0,0 0,1 None"),
    ),
    "config": Topic(
        "With --config, the size, the entry and the exit are those of the config.",
        "A fine maze is still wrong if it is not the one that was asked for.",
        "Run the generator again, and check that WIDTH and HEIGHT, or x and y, are not "
        "swapped.",
        {**maze("D53 D56", "0,0 0,1 EESWW"), "config.txt": (
            "WIDTH=2\nHEIGHT=3\nENTRY=0,0\nEXIT=0,1\nOUTPUT_FILE=maze.txt\nPERFECT=True\n"
        )},
        "mazecheck maze.txt --config config.txt",
    ),
    "borders": Topic(
        "Every outer wall is closed, at the entry and the exit too.",
        "The entry and the exit are cells of the maze, not holes in it.",
        "Open a wall only if there is a cell behind it. In Python, index -1 is the other "
        "end of the row, not an error.",
        maze("D43 D56", "0,0 0,1 EESWW"),
    ),
    "coherence": Topic(
        "Two neighbours agree about the wall between them. If they don't, the rules that "
        "rest on passages are skipped.",
        "Each wall is stored twice. A wall that is open from one side only is neither a "
        "wall nor a passage.",
        "Change walls in one function, which updates both cells.",
        maze("D13 D56", "0,0 0,1 EESWW"),
    ),
    "pattern": Topic(
        "The closed cells (F) read as 42, in any font and place. It fails if the 42 has "
        "opened cells or open neighbours, if other cells are closed too, or if the closed "
        "cells are scattered or undug ground. A compact drawing that cannot be read warns. "
        "With no closed cell, it fails from 13x11 up, is skipped if the grid is narrower "
        "than 9 or lower than 7, and warns in between.",
        "The assignment asks for a visible 42, and sealing other cells would be a way to "
        "hide dead ends.",
        "Mark the cells of the 42 before carving, and leave them out of every later step.",
        maze("D53 FD6", "0,0 1,1 EESW"),
    ),
    "endpoints": Topic(
        "The entry and the exit are inside the grid, are not closed cells, and differ. If "
        "not, the two path rules are skipped.",
        "Otherwise there is nothing to solve.",
        "Check both when reading the config: x below WIDTH, y below HEIGHT, off the 42.",
        maze("D53 D56", "0,0 5,1 EESWW"),
    ),
    "connectivity": Topic(
        "Every cell that is not closed can be reached from the entry.",
        "The assignment allows no isolated cells but those of the 42.",
        "Carve around the 42. Stamping it on a finished maze cuts corridors in two.",
        maze("D57 D57", "0,0 2,0 EE"),
    ),
    "open-area": Topic(
        "No 3x3 block has all twelve of its inner walls open. Areas of 2xN are fine.",
        "Corridors may be at most two cells wide.",
        "Before opening a wall for a loop, check the six 3x3 blocks that hold that wall.",
        maze("913 802 C46", "0,0 2,2 EESS"),
    ),
    "path": Topic(
        "The path leads from the entry to the exit without crossing a wall or leaving the "
        "grid.",
        "It is the file's own proof that the maze can be solved.",
        "Solve the maze after its last change. N is y-1, E is x+1, S is y+1, W is x-1.",
        maze("D53 D56", "0,0 0,1 ESW"),
    ),
    "shortest-path": Topic(
        "No path is shorter than the one in the file. Any shortest one passes.",
        "A board with loops has many paths, and the assignment asks for the shortest.",
        "Use a breadth-first search; a depth-first one finds some path, not the shortest.",
        maze("913 C46", "0,0 1,0 SEN"),
    ),
    "perfect": Topic(
        "A perfect maze has no loop, where loops = passages - cells + 1.",
        "PERFECT=True promises exactly one path between any two cells.",
        "Open a wall only toward a cell that is not connected yet, and skip the steps "
        "that add loops.",
        maze("913 C46", "0,0 2,1 EES"),
        "mazecheck maze.txt --mode perfect",
    ),
    "loops": Topic(
        "A Pac-Man board has at least --min-loops independent loops, by default 2.",
        "A player who is chased needs another way round.",
        "After carving, open more walls. Each one adds a loop; count them rather than "
        "trusting a probability.",
        maze("93 C6", "0,0 1,1 ES"),
    ),
    "dead-ends": Topic(
        "A Pac-Man board has at most --max-dead-ends real dead ends, by default 2; none at "
        "all earns the bonus. A dead end has one passage. It is real if one of its closed "
        "walls faces a cell that is not closed. Otherwise it is enclosed, like the two "
        "inside the 2, and does not count.",
        "A dead end traps the player.",
        "Visit every dead end and open one more of its walls.",
        maze("9113 8002 EEEE", "0,0 3,0 EEE"),
    ),
    "corners-centre": Topic(
        "On a Pac-Man board the four corners and the centre can be reached. Along an even "
        "side both middle cells count, and one reachable centre cell is enough.",
        "The ghosts start in the corners and the player in the centre.",
        "Put the gap between the 4 and the 2 on column WIDTH // 2.",
        maze("913 C46 D57", "0,0 2,1 EES"),
    ),
}
