"""The windows and the event loop behind the stand-in for mlx. The runner is its keyboard."""

from __future__ import annotations

import sys
import zlib

from . import channel, clock
from .canvas import Canvas, Image
from .current import request

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

KEY_PRESS, KEY_RELEASE, BUTTON_PRESS, BUTTON_RELEASE, MOTION, EXPOSE, CLOSE = 2, 3, 4, 5, 6, 12, 33
# A window gets these events only if some hook of it was set with their mask.
MASKS = {KEY_PRESS: 1, KEY_RELEASE: 2, BUTTON_PRESS: 4, BUTTON_RELEASE: 8, MOTION: 64}
_FRAME, _SLOW_FRAME = 1 / 30, 1 / 8  # seconds
_LARGE_WINDOW = 1_000_000  # pixels
_FRAMES_DOWN = 3  # odd, so that what toggles in every frame ends up toggled
_MOST_SENT_WINDOWS = 3
_LEFT_BUTTON = 1


class Display:
    """All windows, images and hooks. There is one, since programs mix several Mlx objects."""

    def __init__(self) -> None:
        self.windows: dict[int, Canvas] = {}
        self.images: dict[int, Image] = {}
        self.hooks: dict[tuple[int, int], tuple[Any, Any]] = {}  # by window and event
        self.keyboard: dict[int, tuple[Any, Any]] = {}  # by event: hooks for the whole screen
        self.masks: dict[int, int] = {}
        self.frame: tuple[Any, Any] | None = None
        self.unexposed: list[int] = []
        self.pointer, self.is_looping = (0, 0), False
        self._last_handle, self._held, self._last_inputs = 0x1000, list[int](), ""

    @property
    def draws(self) -> bool:
        return request.draws_windows

    def handle(self) -> int:
        """Return a new number that looks like a pointer, for a window or an image."""
        self._last_handle += 16
        return self._last_handle

    def add(self, image: Image | None) -> tuple[int | None, int, int]:
        """Keep an image, and return its handle, width and height; or (None, 0, 0) for no image."""
        if image is None:
            return None, 0, 0
        self.images[handle := self.handle()] = image
        return handle, image.width, image.height

    def loop(self) -> None:
        """Run frames and the runner's orders until the program ends the loop or has no window."""
        self.is_looping, has_window = True, bool(self.windows)
        while self.is_looping and (self.windows or (self.frame and not has_window)):
            self._next_frame()
            if self.is_looping and (not self.frame or clock.is_report_due("window")):
                self._obey(*self._ask())

    def _next_frame(self) -> None:
        """Send Expose to new windows, call the program's loop hook once, and let time pass."""
        while self.unexposed:
            self._fire(self.unexposed.pop(0), EXPOSE)
        if self.frame and self.is_looping:
            if not _call(self.frame):
                self.frame = None  # or it would print its traceback without end
            clock.pass_time(self._seconds_per_frame())

    def _seconds_per_frame(self) -> float:
        """Return how long a frame lasts. A quick run that nobody sees needs few large ones."""
        is_large = any(canvas.area >= _LARGE_WINDOW for canvas in self.windows.values())
        if is_large and request.is_fork and not self.draws and clock.skips_sleeps():
            return _SLOW_FRAME
        return _FRAME

    def _by_size(self) -> list[int]:
        """Return the handles of the windows, the largest first."""
        return sorted(self.windows, key=lambda window: -self.windows[window].area)

    def _listener(self, *events: int) -> int:
        """Return the largest window that gets one of these events, or 0."""
        return next((window for window in self._by_size() for event in events
                     if self._gets(window, event)), 0)

    def _gets(self, window: int, event: int) -> bool:
        """Return whether the window has a hook for the event, and the mask that it needs."""
        if window not in self.windows or (window, event) not in self.hooks:
            return window in self.windows and event in self.keyboard
        return event not in MASKS or bool(self.masks.get(window, 0) & MASKS[event])

    def _fire(self, window: int, event: int, *arguments: int) -> None:
        """Call the program's hook for this event, if the window gets such events."""
        if self._gets(window, event):
            _call(self.hooks.get((window, event)) or self.keyboard[event], *arguments)

    def _tell_inputs(self) -> None:
        """Tell the runner what the window listens to, and where a click could be meant to go."""
        clicked = self._listener(BUTTON_PRESS, BUTTON_RELEASE)
        has = {"keys": self._listener(KEY_PRESS, KEY_RELEASE), "mouse": clicked,
               "held-keys": self._listener(KEY_PRESS) and self._listener(KEY_RELEASE)}
        inputs = " ".join(name for name, window in has.items() if window)
        targets = "\n".join(self.windows[clicked].targets()) if clicked else ""
        if self._last_inputs != inputs + targets:
            self._last_inputs = inputs + targets
            channel.send("inputs", inputs, targets.encode(errors="replace"))

    def _ask(self) -> list[str]:
        """Return the next order of the runner, and send it the pixels whenever it asks."""
        clock.flush()
        self._tell_inputs()
        doing = "window" if self.frame else "still"
        digest = [canvas.digest() for canvas in self.windows.values()] if self.frame else []
        order = channel.ask("idle", f"{doing} {clock.now()} {zlib.crc32(str(digest).encode())}")
        while order == "shot":
            for canvas in map(self.windows.__getitem__, self._by_size()[:_MOST_SENT_WINDOWS]):
                channel.send("pixels", f"{canvas.width} {canvas.height}", canvas.pixels())
            order = channel.ask("shown")
        return order.split() or ["close"]

    def _obey(self, order: str, *arguments: str) -> None:
        """Turn an order of the runner into the events that a real window would get."""
        numbers = list(map(int, arguments))
        if order in ("press", "hold"):
            self._hold(numbers)
        if order in ("press", "release"):
            while self._held:
                self._fire(self._listener(KEY_PRESS, KEY_RELEASE), KEY_RELEASE, self._held.pop())
        elif order == "click":
            self._click(*numbers)
        elif order == "close":
            for window in self._by_size():
                self._fire(window, CLOSE)
            self.is_looping = False

    def _hold(self, codes: list[int]) -> None:
        """Press these keys, and let some frames pass while they are down."""
        window = self._listener(KEY_PRESS, KEY_RELEASE)
        for code in codes:
            self._held.append(code)
            self._fire(window, KEY_PRESS, code)
        if self._gets(window, KEY_PRESS):
            for _ in range(_FRAMES_DOWN):
                self._next_frame()

    def _click(self, x: int, y: int) -> None:
        """Move the mouse to x,y, and press its left button for one frame."""
        window, self.pointer = self._listener(BUTTON_PRESS, BUTTON_RELEASE), (x, y)
        self._fire(window, MOTION, x, y)
        self._fire(window, BUTTON_PRESS, _LEFT_BUTTON, x, y)
        self._next_frame()
        self._fire(window, BUTTON_RELEASE, _LEFT_BUTTON, x, y)


def _call(hook: tuple[Any, Any], *arguments: int) -> bool:
    """Call a hook, which is a function and its parameter. Return False if it raised.

    As with the real library, the exception is only printed.
    """
    try:
        hook[0](*arguments, hook[1])
    except (Exception, SystemExit) as error:
        below = error.__traceback__ and error.__traceback__.tb_next
        sys.__excepthook__(type(error), error.with_traceback(below), below)
        return False
    return True


display = Display()
