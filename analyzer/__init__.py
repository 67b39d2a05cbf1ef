"""Checks maze files of the A-Maze-ing assignment against every rule."""

from .check import check_file, check_text
from .options import Config, Options
from .reading.config import read_config
from .reading.errors import InputError
from .result import Cause, Finding, Result, Stats

__version__ = "1.0.0"

__all__ = [
    "Cause",
    "Config",
    "Finding",
    "InputError",
    "Options",
    "Result",
    "Stats",
    "check_file",
    "check_text",
    "read_config",
]
