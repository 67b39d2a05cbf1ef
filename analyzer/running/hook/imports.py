"""What the program's imports find: a stand-in mlx, and libraries that take no time."""

from __future__ import annotations

import os
import sys
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader

from . import channel
from .current import request
from .libraries import CHANGES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from types import CodeType
    from typing import Any

# A copy of the school's library is known by this, whatever it is called.
_MLX_MARKS = (b"CDLL", b"def mlx_loop_hook", b"def mlx_get_data_addr")
_ADOPTION = b"\n__import__('mazecheck_hook.mlx', fromlist=['adopt']).adopt(globals())\n"

compiled: dict[tuple[str, bytes], CodeType] = {}  # filled once, for all forks


def _report(event: str, name: object) -> None:
    """Tell the runner what is imported or compiled, if it has asked. See ../preload.py."""
    if request.reports_imports:
        channel.send(event, name)


class _ChangingLoader:
    """Loads a library with its real loader, and then applies its entry of CHANGES."""

    def __init__(self, loader: Any) -> None:
        self._loader = loader

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)

    def exec_module(self, module: Any) -> None:
        """Run the library's code, and then change the library."""
        module.__loader__ = module.__spec__.loader = self._loader
        self._loader.exec_module(module)
        try:
            CHANGES[module.__name__](module)
        except AttributeError:
            pass  # a module of their own by that name


class _FirstFinder:
    """The first finder for each import. It brings in changed libraries and the mlx stand-in."""

    def __init__(self, root: str, stands_in: bool) -> None:
        self.root, self.stands_in = root, stands_in

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: Any = None
    ) -> ModuleSpec | None:
        """Return our own way to load the module, or None to leave it to Python."""
        _report("import", name)
        if name in CHANGES:
            if spec := self._usual_spec(name, path):
                spec.loader = _ChangingLoader(spec.loader)  # type: ignore[assignment]
            return spec
        if self.stands_in and name in ("mlx", "mlx.mlx"):
            return self._mlx_spec(name, path)
        return None

    def _usual_spec(self, name: str, path: Sequence[str] | None) -> ModuleSpec | None:
        """Return what the other finders would find."""
        specs = (finder.find_spec(name, path) for finder in sys.meta_path if finder is not self)
        return next(filter(None, specs), None)

    def _mlx_spec(self, name: str, path: Sequence[str] | None) -> ModuleSpec:
        """Return the project's own copy of mlx if it has one, or else the stand-in."""
        spec = PathFinder.find_spec(name, path)
        if spec and (spec.origin or "").startswith(self.root) and ".whl" not in str(spec.origin):
            return spec  # their copy, which is known by its content
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: Any) -> None:
        """Fill the module `mlx` or `mlx.mlx` with the names of the stand-in."""
        from . import mlx

        channel.send("mlx")
        vars(module).update(mlx.public_names(), __file__=mlx.__file__)
        if module.__name__ == "mlx":
            __import__("mlx.mlx")


class _LastFinder:
    """The last finder for each import. It reports the modules that no other finder has."""

    def __init__(self, root: str) -> None:
        self.root = root

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: Any = None
    ) -> ModuleSpec | None:
        """Report a package that the student's code imports in vain, and return None."""
        if path is None and name not in sys.stdlib_module_names and self._is_their_import():
            channel.send("missing", name)
        return None

    def _is_their_import(self) -> bool:
        """Return whether the student's code makes this import, and not a library."""
        frame: Any = sys._getframe(2)
        while frame and ("importlib" in frame.f_code.co_filename or frame.f_globals is globals()):
            frame = frame.f_back
        file = frame.f_code.co_filename if frame else "<none>"
        return not file.startswith("<") and os.path.abspath(file).startswith(self.root)


def _replace_compiler(stands_in: bool) -> None:
    """Make imports reuse the code that the server has compiled.

    If `stands_in` is true, a project's own copy of mlx is also turned into the stand-in.
    """
    real: Any = SourceFileLoader.source_to_code

    def source_to_code(loader: Any, data: Any, path: Any, *more: Any, **options: Any) -> Any:
        """Return the compiled code of a module's source, from the server if it has that."""
        if isinstance(data, bytes):
            if code := compiled.get((path, data)):
                return code
            _report("compile", path)
            if stands_in and all(mark in data for mark in _MLX_MARKS):
                data += _ADOPTION
        return real(loader, data, path, *more, **options)

    setattr(SourceFileLoader, "source_to_code", source_to_code)


def _run_hidden_sitecustomize() -> None:
    """Run the sitecustomize that ours hides. Some systems finish setting up sys.path there."""
    spec = PathFinder.find_spec("sitecustomize", sys.path)
    if spec and spec.loader:
        from importlib.util import module_from_spec

        spec.loader.exec_module(module_from_spec(spec))


def install_finders(root: str, stands_in: bool) -> None:
    """Put our finders around Python's own. `root` is the copy of the project."""
    _run_hidden_sitecustomize()
    _replace_compiler(stands_in)
    for name in CHANGES.keys() & sys.modules.keys():
        CHANGES[name](sys.modules[name])
    finders: list[Any] = sys.meta_path
    finders[:] = [_FirstFinder(root, stands_in), *finders, _LastFinder(root)]


def add_to_path(folders: list[str]) -> None:
    """Add folders to sys.path, after the standard library and before other packages."""
    packages = (n for n, folder in enumerate(sys.path) if folder.endswith("-packages"))
    place = next(packages, len(sys.path))
    sys.path[place:place] = folders
