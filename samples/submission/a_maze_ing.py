"""A small, correct submission: python3 a_maze_ing.py config.txt"""

import sys
from pathlib import Path

# A submission brings its own mazegen. `make samples` packs this one from ours.
sys.path.insert(0, str(Path(__file__).with_name("mazegen.zip")))

from mazegen import MazeGenerator  # noqa: E402


def read_config(path: str) -> dict[str, str]:
    config = {}
    for line in Path(path).read_text().splitlines():
        if line.strip() and not line.startswith("#"):
            key, equals, value = line.partition("=")
            if not equals:
                raise ValueError(f"expected KEY=VALUE: {line}")
            config[key.strip()] = value.strip()
    for key in ("WIDTH", "HEIGHT", "ENTRY", "EXIT", "OUTPUT_FILE", "PERFECT"):
        if key not in config:
            raise ValueError(f"{key} is missing")
    return config


def cell(text: str) -> tuple[int, int]:
    x, y = text.split(",")
    return int(x), int(y)


def maze_text(config: dict[str, str]) -> str:
    if config["PERFECT"] not in ("True", "False"):
        raise ValueError("PERFECT must be True or False")
    generator = MazeGenerator(
        int(config["WIDTH"]), int(config["HEIGHT"]), cell(config["ENTRY"]),
        cell(config["EXIT"]), config["PERFECT"] == "True", config.get("SEED"),
    )
    if not generator.generate().pattern:
        print("The maze is too small for the 42, so it is left out.")
    return generator.to_text()


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit("Usage: python3 a_maze_ing.py config.txt")
    try:
        config = read_config(sys.argv[1])
        Path(config["OUTPUT_FILE"]).write_text(maze_text(config))
    except (OSError, ValueError) as error:
        sys.exit(f"Error: {error}")


if __name__ == "__main__":
    main()
