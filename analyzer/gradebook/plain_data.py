"""Results and other records as JSON values, and back. The type of each field checks what is read.

Fields are stored by their names. So renaming a field changes the stored format.
"""

import dataclasses
from collections.abc import Callable, Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin, get_type_hints

from ..model import graded
from ..model.picture import Picture, Screen
from .stored_pictures import picture_from_data, picture_to_data, screen_from_data, screen_to_data

Kind = TypeVar("Kind")
Reader = Callable[[Any], Any]

# A finding makes its message and its hint again. A case serves only --replay, and the index
# makes each row anew.
_NOT_STORED = {"Finding": ("message", "hint"), "Example": ("case",), "Result": ("book_row",)}


def to_data(value: Any) -> Any:
    """Return the value as dicts, lists, texts and numbers."""
    if isinstance(value, Picture):
        return picture_to_data(value)
    if isinstance(value, Screen):
        return screen_to_data(value)
    if dataclasses.is_dataclass(value) or hasattr(value, "_fields"):
        kind: Any = type(value)
        left_out = _NOT_STORED.get(kind.__name__, ())
        return {name: to_data(getattr(value, name)) for name in _field_types(kind)
                if name not in left_out}
    if isinstance(value, Mapping):
        return {key: to_data(each) for key, each in value.items()}
    if isinstance(value, (tuple, list)):
        return [to_data(each) for each in value]
    return value


def from_data(kind: type[Kind], data: Any, with_pictures: bool = False) -> Kind:
    """Return the value again. Raises ValueError, TypeError or LookupError for other data."""
    return cast(Kind, _reader(cast(Any, kind), with_pictures)(data))


@cache
def _field_types(kind: Any) -> dict[str, Any]:
    return get_type_hints(kind, localns=vars(graded))


@cache
def _reader(kind: Any, with_pictures: bool) -> Reader:
    """Return the function that reads data of this type."""
    origin, parts = get_origin(kind), get_args(kind)
    if kind is Any:
        return lambda data: data
    if kind in (Picture, Screen):
        read: Reader = picture_from_data if kind is Picture else screen_from_data
        return read if with_pictures else lambda data: None
    if origin is Literal:
        return lambda data: parts[parts.index(data)]
    if origin in (Union, UnionType):
        (present,) = (_reader(part, with_pictures) for part in parts if part is not NoneType)
        return lambda data: None if data is None else present(data)
    if origin in (Mapping, dict):
        value = _reader(parts[1], with_pictures)
        return lambda data: {key: value(each) for key, each in _checked(data, dict).items()}
    if origin is not None:
        return _sequence_reader(parts, with_pictures)
    if kind in (str, int, bool, float):
        return lambda data: _checked(data, (int, float) if kind is float else kind)
    fields = {name: _reader(each, with_pictures) for name, each in _field_types(kind).items()}
    return lambda data: kind(**{name: fields[name](each)
                                for name, each in _checked(data, dict).items()})


def _sequence_reader(parts: tuple[Any, ...], with_pictures: bool) -> Reader:
    readers = [_reader(part, with_pictures) for part in parts if part is not Ellipsis]
    if parts[0] is Screen and not with_pictures:
        return lambda data: ()
    if len(readers) == 1:
        return lambda data: tuple(map(readers[0], _checked(data, list)))
    return lambda data: tuple(read(each) for read, each in zip(readers, data, strict=True))


def _checked(data: Any, kind: Any) -> Any:
    if not isinstance(data, kind):
        raise TypeError(f"{type(data).__name__} is the wrong type")
    return data
