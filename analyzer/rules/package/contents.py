"""What the modules of an installed package show, whether it was committed or built anew."""

import re
import sys
from typing import TYPE_CHECKING

from ...project.project import Project

if TYPE_CHECKING:
    from ...project.tools.packages import Module, Package

_GENERATES = re.compile(r"(?i)gen|carve|backtrack")


def has_generator(package: "Package") -> bool:
    return any(_GENERATES.search(" ".join(names)) for module in package.modules
               for names in module.classes)


def is_own_fault(module: "Module", project: Project) -> bool:
    """It fails on a module of their own, rather than for want of a library or a display."""
    top = module.missing.partition(".")[0]
    if top in sys.stdlib_module_names or top == "mlx":
        return False
    return bool(top and top in project.code().own_modules | {module.name.partition(".")[0]}) or (
        "relative import" in module.error)


def own_failure(package: "Package", project: Project) -> "Module | None":
    """One that keeps the generator from being imported."""
    broken = [module for module in package.modules if is_own_fault(module, project)]
    return broken[0] if broken and not has_generator(package) else None


def said(module: "Module") -> str:
    return f"import {module.name} fails with {module.error}" + f" ({module.place})" * bool(
        module.place)
