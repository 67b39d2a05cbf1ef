# expect: bad-config
import sys

from habits import prepare
from mlx import Mlx

(config, text), mlx = prepare(), Mlx()


def write(*_):
    try:
        with open(config.output_file, "w") as file:
            file.write(text)
    except OSError as error:
        sys.exit(f"Error: {error}")


mlx.mlx_expose_hook(mlx.mlx_new_window(0, 90, 90, "maze"), write, None)
mlx.mlx_loop(0)
