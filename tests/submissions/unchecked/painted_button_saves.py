# expect: asks for input
from mlx import Mlx

from habits import prepare, save

made, mlx = prepare(), Mlx()
window = mlx.mlx_new_window(0, 400, 300, "maze")
print("q: quit")
mlx.mlx_key_hook(window, lambda key, _: key == ord("q") and mlx.mlx_loop_exit(0), None)
mlx.mlx_mouse_hook(window, lambda button, x, y, _: (x, y) == (13, 17) and save(*made), None)
mlx.mlx_loop(0)
