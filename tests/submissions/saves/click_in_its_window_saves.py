from mlx import Mlx

from habits import prepare, save

made, mlx = prepare(), Mlx()
window = mlx.mlx_new_window(0, 400, 300, "maze")
mlx.mlx_put_image_to_window(0, window, mlx.mlx_new_image(0, 40, 20), 310, 250)
mlx.mlx_mouse_hook(window, lambda button, x, y, _: x > 310 and y > 250 and save(*made), None)
mlx.mlx_loop(0)
