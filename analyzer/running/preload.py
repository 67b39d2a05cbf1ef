"""What a Python may load before it forks, as learnt from the first runs of the program."""

import sys
from collections.abc import Collection

# Libraries that do nothing when imported that would differ from one run to the next.
LIBRARIES = {"PIL", "annotated_types", "colorama", "cv2", "dotenv", "mazecheck_hook", "numpy",
             "pydantic", "pydantic_core", "pydantic_settings", "readchar", "rich",
             "typing_extensions", "yaml"}
# These do something when they are imported.
_ACTIVE = {"__future__", "antigravity", "idlelib", "readline", "this", "tkinter", "turtle"}
_MOST = 3000


class Preload:
    """The modules that a program has imported, and the files that it has had compiled."""

    def __init__(self, own_modules: Collection[str], script: str) -> None:
        self._own = own_modules
        self._seen: dict[str, list[str]] = {"import": [], "compile": [script]}

    def note(self, event: str, name: str) -> None:
        """Remember the module of an "import" event, or the file of a "compile" event."""
        if len(self._seen[event]) < _MOST and name not in self._seen[event]:
            self._seen[event].append(name)

    @property
    def modules(self) -> list[str]:
        """Return the imported modules that are safe to load once for all forks."""
        safe = (LIBRARIES | sys.stdlib_module_names) - _ACTIVE - set(self._own)
        return [name for name in self._seen["import"] if name.partition(".")[0] in safe]

    @property
    def sources(self) -> list[str]:
        """Return the compiled files. Those within the copy are named relative to it."""
        return self._seen["compile"]
