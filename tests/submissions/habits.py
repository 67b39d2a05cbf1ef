"""What the examples share: a valid config and its maze, or an orderly exit."""

import sys
from pathlib import Path

from correct import maze_text, read_config


def prepare(**changes):
    try:
        config = read_config(sys.argv[1])
        return config, maze_text({**config, **changes})
    except (OSError, ValueError) as error:
        sys.exit(f"Error: {error}")


def save(config, text):
    Path(config["OUTPUT_FILE"]).write_text(text)
