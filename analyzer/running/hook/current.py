"""The request that this process is working on.

It is kept in one environment variable, from which a new process reads it. It is no real `Request`
here, because importing `typing` would slow down every start.
"""

from __future__ import annotations

import marshal
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .request import Request

VARIABLE = "MAZECHECK_REQUEST"
MARSHAL_VERSION = 2  # which every Python reads

_SimpleNamespace: Any = type(sys.implementation)
request: Request = _SimpleNamespace()


def as_text(fields: dict[str, Any]) -> str:
    """Return a request as text for the environment, without the lists that only forks need."""
    short = {**fields, "jobs": (), "preload_modules": (), "preload_sources": ()}
    return marshal.dumps(short, MARSHAL_VERSION).hex()


def read_from_environment() -> None:
    """Fill `request` from the environment variable that this process was started with."""
    vars(request).update(marshal.loads(bytes.fromhex(os.environ[VARIABLE])))


def replace(fields: dict[str, Any]) -> None:
    """Fill `request` with the fields that the server has received."""
    vars(request).update(fields)
