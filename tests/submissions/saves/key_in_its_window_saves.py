from mlx import Mlx

from habits import prepare, save

made = prepare()
mlx = Mlx()
handle = mlx.mlx_init()
window = mlx.mlx_new_window(mlx_ptr=handle, width=90, height=90, title="maze")
mlx.mlx_string_put(handle, window, 0, 0, 0xFFFFFF, "W: write the file")
mlx.mlx_sync(handle, Mlx.SYNC_WIN_FLUSH, window)
mlx.mlx_hook(window, 2, 1, lambda key, _: key == ord("w") and save(*made), None)
mlx.mlx_loop(handle)
