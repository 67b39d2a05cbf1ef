"""The manual's entries for the root causes."""

from ....model.rule import Bug
from ..case import maze_file

BUGS = (
    Bug(
        "bit-order",
        "The walls fit together once the four bits are read in another order, mostly "
        "N=8 E=4 S=2 W=1. The report names the order.",
        "Joining the walls as the binary text NESW puts north in the highest bit.",
        "Compute each digit as north + 2*east + 4*south + 8*west.",
        maze_file("BAC BA6", "0,0 0,1 EESWW"),
    ),
    Bug(
        "swapped-xy",
        "The path leads from the entry to the exit once both are read as y,x.",
        "Grids are indexed grid[row][column], but coordinates are x,y. A square maze with "
        "its endpoints on the diagonal hides the swap.",
        "x is the column and comes first, in the config and in the file.",
        maze_file("D53 D56", "0,0 1,0 EESWW"),
    ),
    Bug(
        "one-sided-pattern",
        "The walls fit together once the neighbours of the 42 are closed toward it.",
        "This often happens when the 42 is closed in a maze that is already carved.",
        "Mark the cells of the 42 before you carve. If you close their neighbours afterwards, "
        "you cut corridors.",
        maze_file("911391153 AFAAAFFFA AFEE857FA AFFFAFFFA C53FAFD52 97AFAFFFA C5456D556",
                  "0,0 0,4 SSSS"),
    ),
    Bug(
        "border-doors",
        "The only walls that are wrongly open belong to the cells of the entry and the exit.",
        "A maze on paper has doors, but the maze of this assignment has none.",
        "Remove the code that opens these walls.",
        maze_file("553 556", "0,0 0,1 EESWW"),
    ),
    Bug(
        "one-based",
        "The path leads from the entry to the exit once 1 is taken off each coordinate.",
        "The program counts rows and columns from 1.",
        "The top left cell is 0,0 and the bottom right one is WIDTH-1,HEIGHT-1.",
        maze_file("D53 D56", "1,1 1,2 EESWW"),
    ),
    Bug(
        "doubled-steps",
        "Every second letter of the path, taken alone, leads to the exit.",
        "The solver walks the drawing, in which a wall takes a place of its own.",
        "Write one letter for each move from a cell to the next.",
        maze_file("D53 D56", "0,0 0,1 EEEESSWWWW"),
    ),
    Bug(
        "inverted-bits",
        "The border closes and a connected maze appears once every bit is flipped.",
        "The program stores passages, and the file stores walls.",
        "Write 15 - digit for each cell.",
        maze_file("2AC 2A9", "0,0 0,1 EESWW"),
    ),
    Bug(
        "turned-letters",
        "The path leads to the exit once its letters are mirrored or rotated.",
        "The table from moves to letters mixes up x and y, or takes y to grow upward.",
        "N is y-1, E is x+1, S is y+1, W is x-1.",
        maze_file("D53 D56", "0,0 0,1 NNESS"),
    ),
    Bug(
        "reversed-path",
        "The path leads to the exit once it is read backward.",
        "If you follow the parents from the exit, you get the last step first.",
        "Reverse the list of cells before turning it into letters.",
        maze_file("D53 D56", "0,0 0,1 WWSEE"),
    ),
    Bug(
        "transposed",
        "The walls fit together, and the path leads to the exit, once each row is read as a "
        "column.",
        "The loops that write the file run over x first, or the grid is indexed grid[x][y].",
        "Write one line for each y, with one digit for each x.",
        maze_file("DD 55 36", "0,0 0,1 EESWW"),
    ),
    Bug(
        "tunnel-42",
        "The cells that cannot be reached read as 42, and closing them repairs the maze.",
        "Only the outline of the 42 was walled, and its cells were joined to each other.",
        "Close all four walls of each cell of the 42, so that each is written as F.",
        maze_file("951395553 ABAAAD53A AAEE857AA AC53A956A C53AAAD52 97AEAC57A C5456D556",
                  "0,0 8,6 SSSSEESSEENNNNNNEEEESSSSSS"),
    ),
)
