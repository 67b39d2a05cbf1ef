"""The blocks of the evaluation sheet, and what each leaves to a person."""

from typing import NamedTuple

BONUS = "bonus"  # the one block that can never say no


class Part(NamedTuple):
    """What the sheet says of a block, whatever the project."""

    gives_zero: bool  # the answer "no" gives the grade 0
    questions: tuple[str, ...] = ()  # that only a person can answer


BLOCKS = {
    "files": Part(True, (
        "Is this the team's own repository?",
        "Are you in a fresh clone, in a shell with no aliases?")),
    "readme": Part(True, (
        "Does the README explain the project well?",
        "Does Resources list references, and say what AI was used for?",
        "Does the README document the reusable module, and any advanced feature?")),
    "display": Part(False, ("Are the maze and its 42 easy to see?",)),
    "menu": Part(False, (
        "Do the keys make a new maze, show and hide the path, and change the wall colour?",)),
    "errors": Part(True, ("Are the error messages clear?",)),
    "output": Part(False),
    "generation": Part(False, (
        "Can the team explain how the code prevents open areas of 3x3 cells?",
        "Can the team explain the code, and make a small change now?")),
    "package": Part(False, (
        "Can you use the generator class in a script of your own?",
        "Does its documentation explain the parameters, the maze's structure and the solution?",
        "Does a_maze_ing.py run after you rebuild and install the package?")),
    BONUS: Part(False, ("Does the project have other algorithms, or an animation?",)),
    "conventions": Part(False, (
        "Does the code close its files, for example in a with statement?",
        "Do the docstrings describe parameters and results (PEP 257)?")),
}
