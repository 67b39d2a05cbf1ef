"""What a fork of the program's Python may load ahead."""

import sys

from ...running.server import Host
from ..code import Code
from ..pythons import Pythons
from ..setup import Setup

# Libraries that do nothing when imported that would differ from one run to the next.
_LIBRARIES = {"PIL", "annotated_types", "cv2", "dotenv", "numpy", "pydantic", "pydantic_core",
              "pydantic_settings", "rich", "typing_extensions", "yaml"}
_ACTIVE = {"__future__", "antigravity", "idlelib", "readline", "this", "tkinter", "turtle"}
# The first model costs pydantic more than its import.
_WARM_UP = {"pydantic": "import pydantic\nclass Model(pydantic.BaseModel):\n    size: int",
            "mlx": "import mazecheck_hook.mlx"}


def program_host(code: Code, pythons: Pythons, setup: Setup) -> Host:
    safe = (_LIBRARIES | sys.stdlib_module_names) - _ACTIVE - code.own_modules
    statements = [statement for source in code.program for statement in source.statements]
    tops = {statement: statement.split()[1].partition(".")[0] for statement in statements}
    preload = [statement for statement, top in tops.items() if top in safe]
    preload += [warm for name, warm in _WARM_UP.items() if name in tops.values()]
    return Host(pythons.program, setup.sandbox, setup.as_is, preload=preload,
                sources=[source.name for source in code.program])
