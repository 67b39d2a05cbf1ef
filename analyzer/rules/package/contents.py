"""What the modules of an installed package show, whether it was committed or built anew."""

import re
import sys
from collections.abc import Sequence

from ...evidence.build_file import how_to_build
from ...evidence.project import Evidence, need
from ...evidence.tools import Module, Package

_GENERATES = re.compile(r"(?i)gen|carve|backtrack")


def rebuild(evidence: Evidence) -> str:
    return how_to_build(evidence.folder, need(evidence.code))


def has_generator(package: Package) -> bool:
    return bool(generator_of(package))


def generator_of(package: Package) -> Sequence[str]:
    """The class's signature, and then its methods'. An empty class is no generator."""
    def is_generator(names: Sequence[str]) -> bool:
        return len(names) > 1 and any(_GENERATES.search(name.partition("(")[0]) for name in names)

    found = [names for module in package.modules for names in module.classes
             if is_generator(names)]
    return max(found, key=lambda names: ("maze" in names[0].lower().partition("(")[0],
                                         "gen" in names[0].lower().partition("(")[0]), default=())


def is_own_fault(module: Module, evidence: Evidence) -> bool:
    """It fails on a module of their own, rather than for want of a library or a display."""
    if module.error.startswith("FileNotFoundError"):  # a data file that was not packed
        return f"'{module.name.partition('.')[0]}/" in module.error
    top = module.missing.partition(".")[0]
    if top in sys.stdlib_module_names or top == "mlx":
        return False
    return bool(top
                and top in need(evidence.code).own_modules | {module.name.partition(".")[0]}) or (
        "relative import" in module.error)


def own_failure(package: Package, evidence: Evidence) -> Module | None:
    """One that keeps the generator from being imported."""
    broken = [module for module in package.modules if is_own_fault(module, evidence)]
    return broken[0] if broken and not has_generator(package) else None


def said(module: Module) -> str:
    place = f" ({module.place})" if module.place else ""
    return f"import {module.name} fails with {module.error}{place}"
