"""Reading the config file."""

from mazegen import Cell

LARGEST_SIDE = 500


class Config:
    """The values of a config file. A bad one raises ValueError."""

    def __init__(self, path: str) -> None:
        """Read the file and check every value."""
        self._values: dict[str, str] = {}
        with open(path, encoding="utf-8") as file:
            for line in map(str.strip, file):
                key, equals, value = line.partition("=")
                if line and not line.startswith("#") and not equals:
                    raise ValueError(f"expected KEY=VALUE, not {line!r}")
                self._values[key.strip()] = value.strip()
        self.width, self.height = self._side("WIDTH"), self._side("HEIGHT")
        self.entry, self.exit = self._cell("ENTRY"), self._cell("EXIT")
        if self.entry == self.exit:
            raise ValueError("ENTRY and EXIT must differ")
        self.output_file = self._text("OUTPUT_FILE")
        if self._text("PERFECT") not in ("True", "False"):
            raise ValueError("PERFECT must be True or False")
        self.perfect = self._text("PERFECT") == "True"
        self.seed = self._number("SEED") if self._values.get("SEED") else None

    def _text(self, key: str) -> str:
        """Return a value that must be there."""
        if not self._values.get(key):
            raise ValueError(f"{key} is missing")
        return self._values[key]

    def _number(self, key: str) -> int:
        """Return a value that must be a whole number."""
        if not self._text(key).isdecimal():
            raise ValueError(f"{key} must be a whole number, 0 or more")
        return int(self._text(key))

    def _side(self, key: str) -> int:
        """Return the width or the height."""
        if not 3 <= self._number(key) <= LARGEST_SIDE:
            raise ValueError(f"{key} must be from 3 to {LARGEST_SIDE}")
        return self._number(key)

    def _cell(self, key: str) -> Cell:
        """Return a value that must be x,y inside the grid."""
        x, _, y = (part.strip() for part in self._text(key).partition(","))
        if not (x.isdecimal() and y.isdecimal()):
            raise ValueError(f"{key} must be x,y with two numbers, 0 or more")
        if int(x) >= self.width or int(y) >= self.height:
            raise ValueError(f"{key} is outside the maze")
        return int(x), int(y)
