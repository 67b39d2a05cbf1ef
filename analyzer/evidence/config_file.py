"""Finding a project's default config: the one that the rule accepts, and that runs start from."""

import os
import re
from contextlib import suppress
from typing import NamedTuple

from ..maze.reading.config import MANDATORY, parse_config, settings
from ..model.errors import InputError
from .folder import Folder

USUAL_NAME = "config.txt"
_NOT_CONFIGS = re.compile(
    r"(?i)\.(?:py|md|rst|toml|lock|json|html|whl|gz|png|jpe?g|gif|pdf|so|sh)$|makefile$"
    r"|readme[^/]*$|-info/|PKG-INFO$")
_LIKELY = re.compile(r"(?i)conf|cfg|default|setting|\.ini|\.env")
_MOST_LACKING, _MOST_READ = 3, 300


class ConfigFile(NamedTuple):
    name: str | None = None
    lacking: tuple[str, ...] = ()  # of the mandatory keys
    too_large: str | None = None  # a likely one that could not be read


def find_config(folder: Folder, home: str = "") -> ConfigFile:
    """Return the config that lacks the fewest keys.

    Among equals, prefer config.txt, then a valid config, then one that the Makefile names.
    """
    makefile = folder.text(folder.makefile)
    names = sorted((name for name in folder.files if not _NOT_CONFIGS.search(name)),
                   key=lambda name: (not _LIKELY.search(name), name.count("/")))[:_MOST_READ]
    lacking = {name: keys for name in names
               if len(keys := _lacking(folder.text(name))) <= _MOST_LACKING}

    def rank(name: str) -> tuple[object, ...]:
        return (len(lacking[name]), name != os.path.join(home, USUAL_NAME), name != USUAL_NAME,
                not _is_valid(folder.text(name)), name not in makefile, name.count("/"),
                "default" not in name, len(name), name)

    too_large = next((name for name in names if _LIKELY.search(name)
                      and folder.is_too_large(name)), None)
    best = min(lacking, key=rank, default=None)
    return ConfigFile(best, lacking[best] if best else (), too_large)


def _lacking(text: str) -> tuple[str, ...]:
    keys = {setting.key for setting in settings(text)} if "=" in text else set()
    return tuple(key for key in MANDATORY if key not in keys)


def _is_valid(text: str) -> bool:
    with suppress(InputError):
        return bool(parse_config(text.encode(), ""))
    return False
