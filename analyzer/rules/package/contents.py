"""What the modules of an installed package show, whether it was committed or built anew."""

import os
import re
import sys
from collections.abc import Sequence

from ...evidence.build_file import how_to_build
from ...evidence.project import Evidence, maybe, need
from ...evidence.tools import Module, Package

_GENERATES = re.compile(r"(?i)gen|carve|backtrack")


def rebuild(evidence: Evidence) -> str:
    """Return the command that builds this project's wheel."""
    return how_to_build(evidence.folder, need(evidence.code))


def has_generator(package: Package) -> bool:
    return bool(generator_of(package))


def generator_of(package: Package) -> Sequence[str]:
    """Return the class's signature, and then its methods'. An empty class is no generator."""
    def is_generator(names: Sequence[str]) -> bool:
        return len(names) > 1 and any(_GENERATES.search(name.partition("(")[0]) for name in names)

    found = [names for module in package.modules for names in module.classes
             if is_generator(names)]
    return max(found, key=lambda names: ("maze" in names[0].lower().partition("(")[0],
                                         "gen" in names[0].lower().partition("(")[0]), default=())


def is_own_fault(module: Module, evidence: Evidence) -> bool:
    """Return whether an import fails on the project's own files, not for want of a library."""
    if module.error.startswith("FileNotFoundError"):  # a data file that was not packed
        return f"'{module.name.partition('.')[0]}/" in module.error
    top = module.missing.partition(".")[0]
    if top in sys.stdlib_module_names or top == "mlx":
        return False
    return bool(top
                and top in need(evidence.code).own_modules | {module.name.partition(".")[0]}) or (
        "relative import" in module.error)


def own_failure(package: Package, evidence: Evidence) -> Module | None:
    """Return a module that keeps the generator from being imported."""
    broken = [module for module in package.modules if is_own_fault(module, evidence)]
    return broken[0] if broken and not has_generator(package) else None


def import_error(module: Module) -> str:
    """Return the error as Python gives it, with its place."""
    return f"{module.place}: {module.error}" if module.place else module.error


def unparsed_source(module: Module, evidence: Evidence) -> str:
    """Return the file of the project whose syntax error the import has met, or ''."""
    syntax = maybe(evidence.syntax)
    return next((file for file in (syntax.unparsable if syntax else ())
                 if f"({os.path.basename(file)}, line" in module.error), "")
