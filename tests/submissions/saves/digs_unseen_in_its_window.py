from habits import prepare, save
from mlx import Mlx

made, frames, mlx = prepare(), iter(range(700)), Mlx()
mlx.mlx_new_window(0, 90, 90, "maze")
mlx.mlx_loop_hook(0, lambda _: next(frames, None) == 699 and save(*made), None)
mlx.mlx_loop(0)
