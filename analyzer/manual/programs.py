"""The manual's entries for the rules about a submission."""

from .topic import Topic

_COMMAND = "mazecheck --submission . --runs 2"
_READS = """config = dict(line.strip().split("=") for line in open("config.txt"))
"""
_WRITES = """with open(config["OUTPUT_FILE"], "w") as file:
    file.write("D53\\nD56\\n\\n0,0\\n0,1\\nEESWW\\n")
"""

PROGRAMS = {
    "output": Topic(
        "For every ordinary valid config, the program writes a complete file within "
        "--timeout. A clear refusal of a tiny or huge grid, or of an entry on the 42, is "
        "allowed.",
        "A generator that hangs or gives up for one seed will do so in the evaluation.",
        "Replay the config that the report shows. Look for a retry loop that cannot end.",
        {"a_maze_ing.py": 'print("Welcome!")\n'}, _COMMAND,
    ),
    "crash": Topic(
        "For a valid config, there is no traceback before the file is written. One that "
        "the runner's keys cause, such as an EOFError, does not count.",
        "A traceback in the evaluation means a grade of 0.",
        "Replay the config that the report shows. For a RecursionError, carve with a "
        "stack of your own.",
        {"a_maze_ing.py": _READS + 'row = [15] * config["WIDTH"]\n'}, _COMMAND,
    ),
    "bad-config": Topic(
        "An invalid config gets a message. A traceback, a hang or silence fails; writing "
        "a maze with some default warns.",
        "Evaluators try bad configs first, and a traceback there means a grade of 0.",
        "Check every value before generating, and turn each error into one clear line.",
        {"a_maze_ing.py": _READS + _WRITES}, _COMMAND,
    ),
    "seed": Topic(
        "The same seed gives the same maze twice, in each mode. It fails if the config "
        "has a seed key, even in a comment. It warns if no seed key is known, or if two "
        "seeds give one maze.",
        "The assignment asks for mazes that can be reproduced.",
        "Make one random.Random(seed) and use it for every choice, the loops too.",
        {"a_maze_ing.py": """import random
steps = random.randrange(1, 9999)
with open("maze.txt", "w") as file:
    file.write(f"D{'5' * (steps - 1)}7\\n\\n0,0\\n{steps},0\\n{'E' * steps}\\n")
""", "config.txt": "OUTPUT_FILE=maze.txt\nSEED=7\n"}, _COMMAND,
    ),
    "pattern-notice": Topic(
        "When the program leaves the 42 out of a small grid, it says so. This rule only "
        "warns.",
        "The assignment allows leaving it out, with a message.",
        'Print a line such as "the maze is too small for the 42".',
        {"a_maze_ing.py": _READS + _WRITES}, _COMMAND,
    ),
}
