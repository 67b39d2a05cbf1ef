from habits import prepare, save
from mlx import Mlx

config, text = prepare()
window = Mlx()
handle = window.mlx_init()
pixels, depth, line, _ = window.mlx_get_data_addr(window.mlx_new_image(handle, 8, 8))
pixels[7 * line:7 * line + depth // 8] = b"\xff\xff\xff\xff"
window.mlx_loop_hook(handle, lambda _: (save(config, text), window.mlx_loop_exit(handle)), None)
window.mlx_loop(handle)
