"""Checks maze files of the A-Maze-ing assignment against every rule."""

from .check import check_file, check_text
from .maze.reading.config import read_config
from .model.errors import InputError
from .model.options import Config
from .model.result import Cause, Finding, Result, Stats
from .model.version import VERSION
from .rules import Options

__version__ = VERSION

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
