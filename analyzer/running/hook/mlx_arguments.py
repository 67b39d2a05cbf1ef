"""What the real mlx refuses. A traceback that ends in this file is the program's own."""

from __future__ import annotations

from ctypes import ArgumentError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container
    from typing import Any


def address(pointer: Any) -> Any:
    """Return the number in a handle, which a program may have wrapped in a ctypes.c_void_p."""
    return getattr(pointer, "value", pointer)


def whole_numbers(first_place: int, *values: Any) -> list[int]:
    """Return the values as ctypes converts them. The first is argument number `first_place`."""
    numbers = []
    for place, value in enumerate(values, first_place):
        value = getattr(value, "_as_parameter_", value)
        value = getattr(value, "value", value)  # a number of ctypes' own
        if not hasattr(value, "__index__"):
            raise ArgumentError(f"argument {place}: TypeError: {type(value).__name__!r} object "
                                "cannot be interpreted as an integer")
        numbers.append(value.__index__())
    return numbers


def require_image(handle: Any, images: Container[Any]) -> None:
    """Raise KeyError, as the real library does, unless the handle is that of an image."""
    if handle not in images:
        raise KeyError(f"{handle} is no image: it could not be loaded, or was destroyed")


def require_text(text: Any) -> None:
    """Raise the error that the real library gives for a title or a text that is no str."""
    text.encode("utf-8")
