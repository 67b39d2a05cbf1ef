"""A stand-in for the school's mlx window library, with its methods and parameter names.

The runner is its keyboard, and may ask for the pixels of its windows.
"""

from __future__ import annotations

import os
import sys
import zlib

from . import channel, clock, images
from .canvas import Canvas, Image

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_KEY_PRESS, _KEY_RELEASE, _BUTTON_PRESS, _EXPOSE, _CLOSE = 2, 3, 4, 12, 33
_SCREEN = 1920, 1080
_FRAME = 1 / 30  # seconds
_HANDLE = 0x1000


class _Display:
    """One for the process: programs make several Mlx objects and mix their handles."""

    def __init__(self) -> None:
        self.windows: dict[int, Canvas] = {}
        self.images: dict[int, Image] = {}
        self.hooks: dict[tuple[int, int], tuple[Any, Any]] = {}  # by window and event
        self.frame: tuple[Any, Any] | None = None
        self.unexposed: list[int] = []
        self.last, self.is_looping = _HANDLE, False

    @property
    def draws(self) -> bool:
        return "MAZECHECK_PIXELS" in os.environ

    def handle(self) -> int:
        self.last += 16
        return self.last

    def add(self, image: Image | None) -> tuple[int | None, int, int]:
        if image is None:
            return None, 0, 0
        self.images[handle := self.handle()] = image
        return handle, image.width, image.height

    def by_size(self) -> list[int]:
        return sorted(self.windows, key=lambda window: -self.windows[window].area)

    def fire(self, window: int, event: int, *arguments: int) -> None:
        if window in self.windows:
            _call(self.hooks.get((window, event)), *arguments)

    def loop(self) -> None:
        self.is_looping, has_window = True, bool(self.windows)
        while self.is_looping and (self.windows or self.frame and not has_window):
            while self.unexposed:
                self.fire(self.unexposed.pop(0), _EXPOSE)
            if self.frame:
                _call(self.frame)
                clock.pass_time(_FRAME)
            if self.is_looping and (not self.frame or clock.is_report_due("window")):
                self._obey()

    def _obey(self) -> None:
        clock.unmute()
        clock.flush()
        doing = "window" if self.frame else "still"
        digest = [canvas.digest() for canvas in self.windows.values()] if self.frame else []
        order = channel.ask("idle", f"{doing} {clock.now()} {zlib.crc32(str(digest).encode())}")
        while order == "shot":
            for canvas in map(self.windows.__getitem__, self.by_size()[:3]):
                channel.send("pixels", f"{canvas.width} {canvas.height}", canvas.pixels())
            order = channel.ask("shown")
        if order.startswith("key"):
            self._press(int(order.split()[1]))
        elif order != "go":
            self._close()

    def _press(self, key: int) -> None:
        for window in self.by_size():
            if {(window, _KEY_PRESS), (window, _KEY_RELEASE)} & self.hooks.keys():
                self.fire(window, _KEY_PRESS, key)
                self.fire(window, _KEY_RELEASE, key)
                return

    def _close(self) -> None:
        for window in self.by_size():
            self.fire(window, _CLOSE)
        self.is_looping = False


def _call(hook: tuple[Any, Any] | None, *arguments: int) -> None:
    """As with any callback from C, an exception is printed and the loop goes on."""
    try:
        if hook:
            hook[0](*arguments, hook[1])
    except Exception:
        sys.excepthook(*sys.exc_info())
        display.frame = None if hook is display.frame else display.frame


display = _Display()


class Mlx:
    SYNC_IMAGE_WRITABLE, SYNC_WIN_FLUSH, SYNC_WIN_COMPLETED = 1, 2, 3

    def __init__(self) -> None:
        channel.send("mlx")

    @property
    def mlx_func(self) -> Any:
        raise NotImplementedError("mazecheck's stand-in for mlx has no C library behind it")

    def mlx_init(self) -> int:
        return display.handle()

    def mlx_new_window(self, mlx_ptr: Any, width: int, height: int, title: str) -> int:
        display.windows[handle := display.handle()] = Canvas(width, height, display.draws)
        display.unexposed.append(handle)
        channel.send("text", title)
        clock.idle("sleep")  # a quick run that has its file can end before the painting
        return handle

    def mlx_clear_window(self, mlx_ptr: Any, win_ptr: int) -> int:
        if canvas := display.windows.get(win_ptr):
            canvas.clear()
        return 0

    def mlx_pixel_put(self, mlx_ptr: Any, win_ptr: int, x: int, y: int, color: int) -> int:
        if canvas := display.windows.get(win_ptr):
            canvas.put_pixel(x, y, color)
        return 0

    def mlx_string_put(
        self, mlx_ptr: Any, win_ptr: int, x: int, y: int, color: int, string: str
    ) -> int:
        if (canvas := display.windows.get(win_ptr)) and canvas.is_new_text(string):
            channel.send("text", string)
        return 0

    def mlx_destroy_window(self, mlx_ptr: Any, win_ptr: int) -> int:
        display.windows.pop(win_ptr, None)
        return 0

    def mlx_new_image(self, mlx_ptr: Any, width: int, height: int) -> int | None:
        return display.add(Image(width, height) if width > 0 < height else None)[0]

    def mlx_get_data_addr(self, img_ptr: int) -> tuple[memoryview, int, int, int]:
        """The pixels, the bits of each, the bytes of a line, and the format: B, G, R, A."""
        image = display.images[img_ptr]
        return memoryview(image.data), 32, 4 * image.width, 0

    def mlx_put_image_to_window(
        self, mlx_ptr: Any, win_ptr: int, img_ptr: int, x: int, y: int
    ) -> int:
        if (canvas := display.windows.get(win_ptr)) and img_ptr in display.images:
            canvas.put_image(display.images[img_ptr], int(x), int(y))
        return 0

    def mlx_destroy_image(self, mlx_ptr: Any, img_ptr: int) -> int:
        display.images.pop(img_ptr, None)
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
        display.hooks.pop((win_ptr, x_event), None)
        if callback:
            display.hooks[win_ptr, x_event] = callback, param
        return 0

    def mlx_key_hook(self, win_ptr: int, callback: Any, param: Any) -> int:
        return Mlx.mlx_hook(self, win_ptr, _KEY_RELEASE, 0, callback, param)

    def mlx_mouse_hook(self, win_ptr: int, callback: Any, param: Any) -> int:
        return Mlx.mlx_hook(self, win_ptr, _BUTTON_PRESS, 0, callback, param)

    def mlx_expose_hook(self, win_ptr: int, callback: Any, param: Any) -> int:
        return Mlx.mlx_hook(self, win_ptr, _EXPOSE, 0, callback, param)

    def mlx_get_screen_size(self, mlx_ptr: Any) -> tuple[int, int, int]:
        return 0, *_SCREEN

    def mlx_mouse_get_pos(self, mlx_ptr: Any) -> tuple[int, int, int]:
        return 0, 0, 0

    def mlx_mouse_move(self, mlx_ptr: Any, x: int, y: int) -> int:
        return 0

    def mlx_sync(self, mlx_ptr: Any, cmd: int, img_or_win_ptr: Any) -> int:
        if cmd == Mlx.SYNC_IMAGE_WRITABLE and img_or_win_ptr in display.images:
            for canvas in display.windows.values():
                canvas.release(display.images[img_or_win_ptr])
        return 0

    def mlx_do_sync(self, mlx_ptr: Any) -> int:
        return 0

    mlx_release = mlx_mouse_hide = mlx_mouse_show = mlx_do_sync
    mlx_do_key_autorepeatoff = mlx_do_key_autorepeaton = mlx_do_sync


def adopt(names: dict[str, Any]) -> None:
    """Turn the class in a copy of the library into the stand-in, keeping what they added."""
    for value in list(names.values()):
        if isinstance(value, type) and "mlx_loop_hook" in vars(value):
            for name, member in vars(Mlx).items():
                if name == "__init__" or not name.startswith("__"):
                    setattr(value, name, member)
