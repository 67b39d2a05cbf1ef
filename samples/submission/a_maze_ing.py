"""Generate a maze, save it and show it: python3 a_maze_ing.py config.txt"""

import sys

from drawing import WALL_COLOURS, draw
from mazegen import MazeGenerator
from settings import Config

CLEAR = "\033[H\033[2J"
MENU = """1. Generate a new maze
2. Show or hide the path
3. Change the wall colour
4. Quit
Choice: """


def new_maze(config: Config, seed: int | None) -> MazeGenerator:
    """Make a maze and write it to the output file."""
    maze = MazeGenerator(config.width, config.height, config.perfect, seed)
    if {config.entry, config.exit} & maze.pattern:
        raise ValueError("ENTRY and EXIT must not lie on the 42")
    with open(config.output_file, "w") as file:
        file.write(maze.to_text(config.entry, config.exit))
    return maze


def run_menu(config: Config, maze: MazeGenerator) -> None:
    """Show the maze and obey the menu until the user quits."""
    shows_path, theme, choice = False, 0, ""
    while choice != "4":
        colour = WALL_COLOURS[theme % len(WALL_COLOURS)]
        print(CLEAR + draw(maze, config.entry, config.exit, shows_path,
                           colour))
        if not maze.pattern:
            print("The maze is too small for the 42, so it is left out.")
        choice = input(MENU).strip()
        if choice == "1":
            maze = new_maze(config, None)
        elif choice == "2":
            shows_path = not shows_path
        elif choice == "3":
            theme += 1


def main() -> None:
    """Turn every error into one line."""
    if len(sys.argv) != 2:
        sys.exit("Usage: python3 a_maze_ing.py config.txt")
    try:
        config = Config(sys.argv[1])
        run_menu(config, new_maze(config, config.seed))
    except (OSError, ValueError) as error:
        sys.exit(f"Error: {error}")
    except (EOFError, KeyboardInterrupt):
        print()


if __name__ == "__main__":
    main()
