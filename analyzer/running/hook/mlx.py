"""A stand-in for the school's mlx window library, with its methods and parameter names."""

from __future__ import annotations

import ctypes
import os

from . import channel, clock, images
from .canvas import Canvas, Image
from .display import BUTTON_PRESS, EXPOSE, KEY_RELEASE, MASKS, display
from .libraries import SCREEN
from .mlx_arguments import address, require_image, require_text, whole_numbers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _NoLibrary:
    """Takes the place of the C library, which some programs call past the wrapper."""

    def __getattr__(self, name: str) -> Any:
        raise NotImplementedError(f"The stand-in for mlx has no C function {name}.")


class Mlx:
    """Has the methods of the real class. As there, most of them return 0 for success."""

    SYNC_IMAGE_WRITABLE, SYNC_WIN_FLUSH, SYNC_WIN_COMPLETED = 1, 2, 3

    def __init__(self) -> None:
        channel.send("mlx")
        self.so_file, self.mlx_func = "libmlx.so", _NoLibrary()

    def mlx_init(self) -> int:
        return display.handle()

    def mlx_new_window(self, mlx_ptr: Any, width: int, height: int, title: str) -> int:
        """Open a window, report its title to the runner, and return its handle."""
        require_text(title)
        width, height = whole_numbers(2, width, height)
        display.windows[handle := display.handle()] = Canvas(width, height, display.draws)
        display.unexposed.append(handle)
        channel.send("text", title)
        clock.idle("sleep")  # a quick run that has its file can end before the painting
        return handle

    def mlx_clear_window(self, mlx_ptr: Any, win_ptr: int) -> int:
        if canvas := display.windows.get(address(win_ptr)):
            canvas.clear()
        return 0

    def mlx_pixel_put(self, mlx_ptr: Any, win_ptr: int, x: int, y: int, color: int) -> int:
        """Paint one pixel. Arguments that are no plain int are converted as ctypes would."""
        if not type(x) is type(y) is type(color) is int:
            x, y, color = whole_numbers(3, x, y, color)
        if canvas := display.windows.get(address(win_ptr)):
            canvas.put_pixel(x, y, color)
        return 0

    def mlx_string_put(
        self, mlx_ptr: Any, win_ptr: int, x: int, y: int, color: int, string: str
    ) -> int:
        """Report a new text to the runner. The text is not painted."""
        require_text(string)
        x, y, _ = whole_numbers(3, x, y, color)
        if (canvas := display.windows.get(address(win_ptr))) and canvas.put_text(string, x, y):
            channel.send("text", string)
        return 0

    def mlx_destroy_window(self, mlx_ptr: Any, win_ptr: int) -> int:
        display.windows.pop(address(win_ptr), None)
        return 0

    def mlx_new_image(self, mlx_ptr: Any, width: int, height: int) -> int | None:
        """Return the handle of a new blank image, or None if it would have no pixels."""
        width, height = whole_numbers(2, width, height)
        if width <= 0 or height <= 0:
            return None
        handle, _, _ = display.add(Image(width, height))
        return handle

    def mlx_get_data_addr(self, img_ptr: int) -> tuple[memoryview, int, int, int]:
        """Return the pixels, the bits of each, the bytes of a line, and the format: B, G, R, A."""
        require_image(img_ptr, display.images)
        image = display.images[img_ptr]
        # As in the real library, so that ctypes.addressof(pixels.obj) works.
        array = (ctypes.c_char * len(image.data)).from_buffer(image.data)
        return memoryview(array).cast("B"), 32, 4 * image.width, 0

    def mlx_put_image_to_window(
        self, mlx_ptr: Any, win_ptr: int, img_ptr: int, x: int, y: int
    ) -> int:
        """Draw an image into a window at x,y. An unknown handle is ignored."""
        if not type(x) is type(y) is int:
            x, y = whole_numbers(4, x, y)
        canvas, image = display.windows.get(address(win_ptr)), display.images.get(address(img_ptr))
        if canvas and image:
            canvas.put_image(image, x, y)
        return 0

    def mlx_destroy_image(self, mlx_ptr: Any, img_ptr: int) -> int:
        require_image(img_ptr, display.images)
        del display.images[img_ptr]
        return 0

    def mlx_png_file_to_image(self, mlx_ptr: Any, filename: str) -> tuple[int | None, int, int]:
        return display.add(images.load(images.read_png, filename, display.draws))

    def mlx_xpm_file_to_image(self, mlx_ptr: Any, filename: str) -> tuple[int | None, int, int]:
        return display.add(images.load(images.read_xpm, filename, display.draws))

    def mlx_loop(self, mlx_ptr: Any) -> int:
        display.loop()
        return 0

    def mlx_loop_exit(self, mlx_ptr: Any) -> int:
        display.is_looping = False
        return 0

    def mlx_loop_hook(self, mlx_ptr: Any, callback: Any, param: Any) -> int:
        display.frame = (callback, param) if callback else None
        return 0

    def mlx_hook(self, win_ptr: int, x_event: int, x_mask: int, callback: Any, param: Any) -> int:
        """Set the callback for one kind of event in a window, or remove it if it is None."""
        win_ptr = address(win_ptr)
        x_event, x_mask = whole_numbers(2, x_event, x_mask)
        display.hooks.pop((win_ptr, x_event), None)
        if callback:
            display.hooks[win_ptr, x_event] = callback, param
            display.masks[win_ptr] = display.masks.get(win_ptr, 0) | x_mask
        return 0

    def mlx_key_hook(self, win_ptr: int, callback: Any, param: Any) -> int:
        return Mlx.mlx_hook(self, win_ptr, KEY_RELEASE, MASKS[KEY_RELEASE], callback, param)

    def mlx_mouse_hook(self, win_ptr: int, callback: Any, param: Any) -> int:
        return Mlx.mlx_hook(self, win_ptr, BUTTON_PRESS, MASKS[BUTTON_PRESS], callback, param)

    def mlx_expose_hook(self, win_ptr: int, callback: Any, param: Any) -> int:
        return Mlx.mlx_hook(self, win_ptr, EXPOSE, 0, callback, param)

    def mlx_get_screen_size(self, mlx_ptr: Any) -> tuple[int, int, int]:
        return 0, *SCREEN

    def mlx_mouse_get_pos(self, mlx_ptr: Any) -> tuple[int, int, int]:
        return 0, *display.pointer

    def mlx_mouse_move(self, mlx_ptr: Any, x: int, y: int) -> int:
        x, y = whole_numbers(2, x, y)
        display.pointer = x, y
        return 0

    def mlx_sync(self, mlx_ptr: Any, cmd: int, img_or_win_ptr: Any) -> int:
        """Paint an image now, if the program says that it is about to change it."""
        image = display.images.get(address(img_or_win_ptr))
        if cmd == Mlx.SYNC_IMAGE_WRITABLE and image:
            for canvas in display.windows.values():
                canvas.release(image)
        return 0

    def mlx_do_sync(self, mlx_ptr: Any) -> int:
        return 0

    mlx_release = mlx_loop_exit
    mlx_mouse_hide = mlx_mouse_show = mlx_do_sync
    mlx_do_key_autorepeatoff = mlx_do_key_autorepeaton = mlx_do_sync


def public_names() -> dict[str, Any]:
    """Return what can be imported from mlx. The real package passes on all of ctypes."""
    names = {name: value for name, value in vars(ctypes).items() if not name.startswith("_")}
    return {**names, "os": os, "Mlx": Mlx}


def adopt(names: dict[str, Any]) -> None:
    """Give the stand-in's methods to the Mlx class in a project's own copy of the library.

    `names` are the globals of that module. Methods that the students have added stay.
    """
    for value in list(names.values()):
        if isinstance(value, type) and "mlx_loop_hook" in vars(value):
            for name, member in vars(Mlx).items():
                if name == "__init__" or not name.startswith("__"):
                    setattr(value, name, member)
