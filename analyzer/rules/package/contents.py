"""What the modules of an installed package show, whether it was committed or built anew."""

import re
import sys
from collections.abc import Sequence

from ...evidence.project import Evidence, need
from ...evidence.tools import Module, Package


# A campus machine has no `build` module, and pip is always there or one command away.
# `uv build -o .` would write a .gitignore that hides every file.
REBUILD = ("build a mazegen-*.whl at the root with `pip wheel --no-deps .`, or with `uv build && "
           "mv dist/*.whl .`, and commit it")
_GENERATES = re.compile(r"(?i)gen|carve|backtrack")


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
