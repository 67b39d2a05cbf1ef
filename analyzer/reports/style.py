"""How text may look where it is going."""

from typing import NamedTuple

_COLOURS = {
    "red": "1;31", "green": "32", "yellow": "38;5;184", "orange": "38;5;208",
    "grey": "38;5;244", "cyan": "36", "bold": "1",
    "fault": "1;97;45",  # white on magenta, which nothing else in a picture has
}
OUTCOME_COLOURS = {
    "pass": "green", "warn": "yellow", "warning": "yellow", "fail": "red",
    "error": "red", "skip": "grey", "unchecked": "orange",
    "yes": "green", "no": "red", "look": "yellow",
}


class Style(NamedTuple):
    colour: bool = False
    unicode: bool = False
    columns: int = 120

    def paint(self, text: str, colour: str) -> str:
        if not (self.colour and colour and text):
            return text
        return f"\x1b[{_COLOURS[colour]}m{text}\x1b[0m"

    def outcome(self, outcome: str, text: str | None = None) -> str:
        return self.paint(outcome if text is None else text, OUTCOME_COLOURS[outcome])
