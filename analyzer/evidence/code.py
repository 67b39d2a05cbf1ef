"""A project's Python, read and never run: what it imports, and what it documents."""

import ast
import os
import re
import sys
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from threading import Lock
from typing import NamedTuple

from .folder import MOST_TEXT, PROGRAM, Folder

_BUILD_OUTPUT = re.compile(r"(?:^|/)(?:build|dist|\.eggs|[^/]*\.egg-info|\.?venv)/")
_TEST = re.compile(r"(?:^|/)(?:tests?/|test_[^/]*$|[^/]*_tests?\.py$|conftest\.py$|tests?\.py$)")
_SCHOOL = ("maze_analyzer.py", "output_validator.py")
_MLX_MARKS = ("CDLL", "def mlx_loop_hook", "def mlx_get_data_addr")
_IMPORT = re.compile(r"(?m)^[ \t]*(?:from ([\w.]+) import|import ([\w.]+))")
_MOST_SOURCES, _MOST_PARSED = 2000, 8 * 2**20
_UNNAMED = "<student>"
_PARSING = Lock()  # ast.parse of CPython 3.11 is not thread-safe (gh-106905)

warnings.filterwarnings("ignore", module=_UNNAMED)  # such as for their invalid escapes


class Source(NamedTuple):
    name: str
    imports: tuple[str, ...] = ()  # dotted, with each imported name after its module
    definitions: int = 0
    undocumented: tuple[tuple[str, int], ...] = ()  # name and line
    tree: ast.AST | None = None

    @property
    def is_test(self) -> bool:
        return _TEST.search(self.name) is not None

    @property
    def is_schools(self) -> bool:
        return os.path.basename(self.name) in _SCHOOL


def read_source(name: str, text: str) -> Source:
    try:
        with _PARSING:
            tree = ast.parse(text, _UNNAMED)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return Source(name, tuple(map("".join, _IMPORT.findall(text))))
    nodes, imports = list(ast.walk(tree)), []
    for node in nodes:
        if isinstance(node, ast.Import):
            imports += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            module = "." * node.level + (node.module or "")
            imports += [f"{module}.{alias.name}" for alias in node.names]
    definitions = [node for node in nodes
                   if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef))]
    return Source(
        name, tuple(imports), len(definitions),
        tuple((node.name, node.lineno) for node in definitions if not ast.get_docstring(node)),
        tree)


def _mlx_copies(texts: dict[str, str]) -> tuple[str, ...]:
    """Each copy's file, or the outermost folder around it that is named for the library."""
    copies = []
    for name, text in texts.items():
        if all(mark in text for mark in _MLX_MARKS):
            named = re.match(r"(?i)(?:[^/]*/)*?[^/]*(?:mlx|minilibx)[^/]*/", name)
            copies.append(named.group() if named else name)
    return tuple(copies)


class Code:
    def __init__(self, folder: Folder) -> None:
        names = [name for name in folder.files
                 if name.endswith(".py") and not _BUILD_OUTPUT.search(name)]
        texts, room = {}, _MOST_PARSED
        for name in sorted(names, key=lambda name: name.count("/"))[:_MOST_SOURCES]:
            texts[name] = folder.text(name) if room > 0 else ""
            room -= len(texts[name])
        self._mlx = _mlx_copies(texts)
        self.files = [name for name in names if self.is_theirs(name)]
        self.sources = [read_source(name, texts[name]) for name in self.files if name in texts]
        self._packed = list(_wheel_sources(folder))
        self.own_modules = {part.removesuffix(".py") for name in [*names, *(
            source.name for source in self._packed)] for part in name.split("/")}
        # A module that git ignores is theirs too, though the evaluator will not get it.
        self.own_modules |= {part.removesuffix(".py") for name in folder.ignored
                             for part in name.split("/") if name.endswith(".py")}
        self.own_modules.add("__main__")
        self.program = self._reached_from(folder.script or PROGRAM)
        home = os.path.join(os.path.dirname(folder.script or ""), "")
        self.beside_program = {name.removeprefix(home).partition("/")[0].removesuffix(".py")
                               for name in names if name.startswith(home)}
        # What the program imports and does not find beside itself. mlx has a stand-in.
        self.from_elsewhere = sorted(
            _tops(self.program) - self.beside_program - {"mlx", "__main__"})

    def is_theirs(self, name: str) -> bool:
        return not (_BUILD_OUTPUT.search(name) or name.startswith(self._mlx))

    def _reached_from(self, start: str) -> list[Source]:
        """By name alone, wherever a module lies: programs change sys.path."""
        sources = self.sources + self._packed
        reached = [source for source in sources if source.name == start]
        for source in reached:
            words = {word for name in source.imports for word in name.split(".")}
            names = {each.name for each in reached}
            reached += [other for other in sources if other.name not in names and not other.is_test
                        and re.split(r"[/.]", other.name.replace("/__init__", ""))[-2] in words]
        return reached

    def foreign(self, sources: Iterable[Source]) -> list[str]:
        """The top-level modules that are neither theirs nor in the standard library."""
        sources = list(sources)
        # A file that imports its own name, as ui/colorama.py may, means the library. In a folder
        # of that name, it means its own package.
        alike = {stem for source in sources
                 if (stem := os.path.basename(source.name)[:-3]) in _tops([source])
                 and stem not in source.name.split("/")}
        return sorted(_tops(sources) - (self.own_modules - alike))


def _tops(sources: Iterable[Source]) -> set[str]:
    """Return the top-level modules that the sources import, but for the standard library's."""
    tops = {name.partition(".")[0] for source in sources for name in source.imports}
    return tops - sys.stdlib_module_names - {""}


def _wheel_sources(folder: Folder) -> Iterator[Source]:
    """A program may import its package from the wheel that it has committed."""
    for wheel in folder.top:
        if wheel.endswith(".whl") and not wheel.startswith("mlx"):
            with suppress(Exception), zipfile.ZipFile(folder.path(wheel)) as archive:
                for member in archive.infolist()[:200]:
                    name = member.filename
                    if name.endswith(".py") and member.file_size <= MOST_TEXT // 8 and not any(
                        f"/{file}".endswith(f"/{name}") for file in folder.files
                    ):
                        yield read_source(name, archive.read(member).decode(errors="replace"))
