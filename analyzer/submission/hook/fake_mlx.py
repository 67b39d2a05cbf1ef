"""A stand-in for the school's mlx window library that shows nothing."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import Any

_LOOP_SECONDS = 2.0
_Image = tuple[memoryview, int, int, int]  # pixels, bits per pixel, line size, format


class Mlx:
    """Calls that are not listed here succeed and return a handle."""

    def __init__(self) -> None:
        self._images: list[_Image] = []
        self._frame: Callable[[], object] | None = None

    def __getattr__(self, name: str) -> Callable[..., int]:
        return lambda *arguments, **options: 1

    def mlx_get_screen_size(self, mlx: object) -> tuple[int, int, int]:
        return 0, 1920, 1080

    def mlx_mouse_get_pos(self, mlx: object) -> tuple[int, int, int]:
        return 0, 0, 0

    def mlx_new_image(self, mlx: object, width: int, height: int) -> int:
        pixels = memoryview(bytearray(4 * width * height))
        self._images.append((pixels, 32, 4 * width, 0))
        return len(self._images)

    def mlx_get_data_addr(self, image: int) -> _Image:
        return self._images[image - 1]

    def mlx_destroy_image(self, mlx: object, image: int) -> int:
        if isinstance(image, int) and 0 < image <= len(self._images):
            self._images[image - 1] = (memoryview(bytearray()), 32, 0, 0)
        return 0

    def mlx_png_file_to_image(self, mlx: object, name: str) -> tuple[int, int, int]:
        return self.mlx_new_image(mlx, 64, 64), 64, 64

    mlx_xpm_file_to_image = mlx_png_file_to_image

    def mlx_loop_hook(
        self, mlx: object, callback: Callable[[Any], object] | None, argument: Any = None
    ) -> int:
        self._frame = (lambda: callback(argument)) if callback else None
        return 0

    def mlx_loop_exit(self, mlx: object) -> None:
        self._frame = None

    def mlx_loop(self, mlx: object) -> int:
        """Runs the frames that may be digging the maze, then 'closes the window'."""
        end = time.monotonic() + _LOOP_SECONDS
        while self._frame and time.monotonic() < end:
            self._frame()
        return 0
