"""Changes to libraries that wait or sleep by means of their own, made once each is imported."""

from __future__ import annotations

import gc
import time

from . import channel, clock, entropy, keyboard
from .current import request

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

SCREEN = 1920, 1080  # the monitor that a program is told of
_USUAL_FRAME_RATE, _USUAL_FRAME_MILLISECONDS = 60, 16
_MONITOR_MILLIMETRES = 530, 300


def _curses(module: Any) -> None:
    """Report each wait for a key in a curses window, and use our sleep."""
    # The class is built in, so its methods are replaced in the dictionary behind it.
    methods = gc.get_referents(vars(module.window))[0]
    real = dict(methods)
    delays: dict[int, int] = {}  # milliseconds for each window; negative blocks

    def reading(name: str) -> Callable[..., Any]:
        """Return the window's method of that name, changed to report when it finds no key."""
        def read(window: Any, *arguments: Any) -> Any:
            """Peek for a key, report if there is none, and return what the real method reads."""
            delay = delays.get(id(window), -1)
            real["timeout"](window, 0)
            try:
                key = real["getch"](window, *arguments)  # which refreshes the window too
                if key != -1:
                    module.ungetch(key)
                elif delay < 0:
                    keyboard.announce_wait()
                    real["timeout"](window, -1)
                else:
                    keyboard.look_for_key(delay / 1000)
                return real[name](window, *arguments)
            finally:
                real["timeout"](window, delay)
        return read

    def timeout(window: Any, delay: int) -> None:
        real["timeout"](window, delay)
        delays[id(window)] = delay

    def getstr(window: Any, *arguments: Any) -> Any:
        window.refresh()
        keyboard.announce_wait("line")
        return real["getstr"](window, *arguments)

    def newwin(*arguments: Any, make: Any = module.newwin) -> Any:
        window = make(*arguments)
        delays.pop(id(window), None)  # of a window that had this address before
        return window

    methods.update({name: reading(name) for name in ("getch", "getkey", "get_wch")},
                   timeout=timeout, getstr=getstr,
                   nodelay=lambda window, flag: timeout(window, 0 if flag else -1))
    module.newwin = newwin
    module.napms = module.delay_output = lambda delay: clock.sleep(delay / 1000)


def _selectors(module: Any) -> None:
    """Use select, since the kernel's queues would hide that the terminal is waited for."""
    module.DefaultSelector = module.SelectSelector
    module.SelectSelector._select = staticmethod(keyboard.select_)
    clock.keep_real_time(module)


def _datetime(module: Any) -> None:
    """Let datetime.now read our clock, as time.time does."""
    def now(cls: Any, tz: Any = None) -> Any:
        return cls.fromtimestamp(time.time(), tz)

    # The class is built in, so its method is replaced in the dictionary behind it.
    gc.get_referents(vars(module.datetime))[0]["now"] = classmethod(now)


def _ctypes(module: Any) -> None:
    """Report the loading of a real window library."""
    load = module._dlopen

    def dlopen(name: Any, *arguments: Any) -> Any:
        if any(word in str(name) for word in ("mlx", "X11", "xcb", "GL", "vulkan")):
            channel.send("graphics")
        return load(name, *arguments)

    module._dlopen = dlopen


def _pygame(module: Any) -> None:
    """Report pygame's window, and use our sleep. No event ever comes from SDL's dummy driver."""
    def after_a_sleep(get_events: Callable[..., Any]) -> Callable[..., Any]:
        """Return the function, changed to sleep first, so that an event loop counts as idle."""
        def sleep_and_call(*arguments: Any, **options: Any) -> Any:
            clock.sleep(0.1)
            return get_events(*arguments, **options)
        return sleep_and_call

    class Clock:
        def tick(self, framerate: float = 0) -> int:
            clock.sleep(1 / (framerate or _USUAL_FRAME_RATE))
            return int(1000 / (framerate or _USUAL_FRAME_RATE))

        def __getattr__(self, name: str) -> Callable[..., int]:
            return self.tick if name == "tick_busy_loop" else lambda: _USUAL_FRAME_MILLISECONDS

    if not request.as_is:
        module.event.get = after_a_sleep(module.event.get)
        module.event.poll = after_a_sleep(module.event.poll)
        module.time.wait = module.time.delay = lambda delay: clock.sleep(delay / 1000)
        module.time.Clock = Clock
        _skip_sounds(module)
    set_mode = module.display.set_mode

    def open_window(*arguments: Any, **options: Any) -> Any:
        channel.send("graphics")
        return set_mode(*arguments, **options)

    module.display.set_mode = open_window


def _skip_sounds(pygame: Any) -> None:
    """Let each sound be over at once. Waiting for its end is one more way to sleep."""
    def quick(is_busy: Callable[[], bool]) -> Callable[[], bool]:
        """Return a get_busy that asks the real one only in real time."""
        def get_busy() -> bool:
            """Return whether a sound is playing. While sleeps are skipped, none ever is."""
            if not clock.skips_sleeps():
                return is_busy()
            clock.report_timing()
            return False
        return get_busy

    try:
        for player in (pygame.mixer, pygame.mixer.music):
            player.get_busy = quick(player.get_busy)
    except NotImplementedError:
        pass  # this pygame was built without sound


def _subprocess(module: Any) -> None:
    """Clear the screen without starting `clear`."""
    run, call = module.run, module.call

    def quick_run(args: Any, *more: Any, **options: Any) -> Any:
        if options.keys() <= {"shell", "check"} and clock.try_to_clear_screen(args):
            return module.CompletedProcess(args, 0)
        return run(args, *more, **options)

    def quick_call(args: Any, *more: Any, **options: Any) -> Any:
        if options.keys() <= {"shell"} and clock.try_to_clear_screen(args):
            return 0
        return call(args, *more, **options)

    module.run, module.call = quick_run, quick_call
    clock.keep_real_time(module)


def _screeninfo(module: Any) -> None:
    """Make screeninfo report one monitor, since the sandbox has none."""
    monitor = module.Monitor(0, 0, *SCREEN, *_MONITOR_MILLIMETRES, "stand-in")
    monitor.is_primary = True
    if not request.as_is:
        module.get_monitors = module.screeninfo.get_monitors = lambda name=None: [monitor]


def _tqdm(module: Any) -> None:
    """Turn off the idle thread that would outlive each progress bar."""
    module.tqdm.monitor_interval = 0


def _pynput(module: Any) -> None:
    """Let pynput hear the keys that are pressed in a window of the stand-in for mlx."""
    from .display import KEY_PRESS, KEY_RELEASE, display

    def pass_key(code: int, callback: Any) -> None:
        """Call a listener's callback with pynput's object for the key with this code."""
        named = (key for key in module.Key if key.value.vk == code)
        callback(next(named, None) or module.KeyCode.from_char(chr(code)))

    def init(self: Any, on_press: Any = None, on_release: Any = None, *more: Any,
             **options: Any) -> None:
        """Set up the listener as usual, and also give its callbacks the stand-in's keys."""
        real(self, on_press, on_release, *more, **options)
        for event, callback in ((KEY_PRESS, on_press), (KEY_RELEASE, on_release)):
            if callback:
                display.keyboard[event] = pass_key, callback

    real, module.Listener.__init__ = module.Listener.__init__, init


CHANGES: dict[str, Callable[[Any], None]] = {
    "_curses": _curses, "selectors": _selectors, "ctypes": _ctypes, "pygame": _pygame,
    "subprocess": _subprocess, "screeninfo": _screeninfo, "pynput.keyboard": _pynput,
    "random": entropy.fix_random, "numpy.random": entropy.fix_numpy, "tqdm": _tqdm,
    "threading": clock.keep_real_time, "queue": clock.keep_real_time, "_datetime": _datetime,
}
