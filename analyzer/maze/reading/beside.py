"""Finding the config whose OUTPUT_FILE names a maze: beside it, or in a folder above."""

import os
from contextlib import suppress

from ...model.errors import InputError
from ...model.options import Config, Criteria
from .config import MAX_CONFIG_BYTES, config_text, read_config, settings
from .source import read_file

# What has been read so far: for a folder, its configs by the file that they name.
Folders = dict[tuple[str, bool], dict[str, list[str]]]

_SUFFIXES = ("", ".txt", ".conf", ".cfg", ".ini", ".config", ".env")
_LIKELY_WORDS = ("conf", "cfg", "default", "setting", ".ini", ".env")
_FOLDERS_UP = 3
_FEW_FILES = 40


def output_file_of(path: str) -> str | None:
    """What a config's OUTPUT_FILE names, even if the config is otherwise broken."""
    if os.path.splitext(path)[1].lower() in _SUFFIXES and os.path.isfile(path):
        with suppress(InputError):
            data = read_file(path, MAX_CONFIG_BYTES)
            if b"=" in data:
                return next((setting.value for setting in settings(config_text(data))
                             if setting.key == "OUTPUT_FILE"), None)
    return None


def _outputs_in(folder: str, is_thorough: bool) -> dict[str, list[str]]:
    outputs: dict[str, list[str]] = {}
    with suppress(OSError):
        names = os.listdir(folder)
        if len(names) > _FEW_FILES and not is_thorough:
            names = [name for name in names if any(map(name.lower().count, _LIKELY_WORDS))]
        for name in sorted(names):
            if (output := output_file_of(os.path.join(folder, name))) and "\0" not in output:
                for target in _places_of(output, folder):
                    outputs.setdefault(target, []).append(name)
    return outputs


def _places_of(output: str, folder: str) -> set[str]:
    """From the config's own folder; or from one above, if it leads back down into that."""
    beside = os.path.abspath(os.path.join(folder, output))
    inner, _, name = os.path.normpath(output).rpartition(os.sep)
    if inner and os.path.abspath(folder).endswith(os.sep + inner):
        return {beside, os.path.abspath(os.path.join(folder, name))}
    return {beside}


def configs_naming(maze: str, folders: Folders, is_thorough: bool = True) -> list[str]:
    """Those of the nearest folder that has any. Only a thorough search opens every file."""
    for up in range(_FOLDERS_UP if is_thorough else 1):
        folder = os.path.join(os.path.dirname(maze), *[os.pardir] * up)
        key = os.path.normpath(folder) if up else folder, is_thorough and not up
        if key not in folders:
            folders[key] = _outputs_in(folder or os.curdir, key[1])
        if names := folders[key].get(os.path.abspath(maze)):
            return [os.path.normpath(os.path.join(folder, name)) for name in names]
    return []


def config_beside(maze: str, folders: Folders, is_thorough: bool = True) -> Config | str:
    """The config that names a maze, or the reason why there is none."""
    paths = configs_naming(maze, folders, is_thorough)
    paths = [path for path in paths if os.path.basename(path) == "config.txt"] or paths
    if len(paths) == 1:
        return read_config(paths[0])
    configs = []
    for path in paths:
        with suppress(InputError):  # students keep bad ones to test with
            configs.append(read_config(path))
    if len({(c.width, c.height, c.entry, c.exit, c.perfect) for c in configs}) == 1:
        return configs[0]
    if paths:
        return f"{len(paths)} configs beside it name it, and they disagree"
    return "no config beside it names it"


def config_to_compare(maze: str, options: Criteria, folders: Folders) -> Config | None:
    """One that was not asked for, to compare with a mode that is only inferred."""
    # Most folders hold no config at all, which is known after their first file.
    if options.config is None and options.mode == "auto" and (
        folders.get((os.path.dirname(maze), False)) != {}
    ):
        with suppress(InputError):
            if isinstance(config := config_beside(maze, folders, False), Config):
                return config
    return None
