"""What a program printed: keeping a bounded part of it, and reading it."""

import re

_KEPT = 2**16  # bytes from the start, and as many from the end
CUT = "[... output cut ...]"
_TAIL_LINES, _TAIL_WIDTH = 8, 160
_SAYING_WIDTH = 500

_COLOUR = re.compile(r"\x1b\[[0-9;:]*m|\x1b[()][0-9A-Z]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)")
_MOVE = re.compile(r"\x1b\[[0-9;?]*[ -/]?[@-~]|\x1b[=>78Mc]|\r\n?|\x08+")
_TRACEBACK = re.compile(
    r'Traceback \(most recent call last\)|^ +File ".*", line \d+\n(?:.*\n){0,3}'
    r"(?:Syntax|Indentation|Tab)Error: ", re.MULTILINE)
_EXCEPTION = re.compile(r"^[A-Za-z_][\w.]*(?:: .*)?$", re.MULTILINE)
_QUIT_KEY = re.compile(
    r"(?i)(?<![\w,=])([0-9qx])['\"]?(?: ?[-.:)\]>=|]+ ?| to | )(?:quit|exit)\b"
    r"|\bquit ?[:(\[] ?([0-9qx])\b")


class Transcript:
    def __init__(self) -> None:
        self._head, self._tail, self._is_cut = b"", bytearray(), False

    def add(self, data: bytes) -> None:
        room = _KEPT - len(self._head)
        self._head += data[:room]
        self._tail += data[room:]
        if len(self._tail) > _KEPT:
            self._is_cut = True
            del self._tail[:-_KEPT]

    def text(self) -> str:
        """Without colours; a jump of the cursor starts a new line."""
        cut = f"\n{CUT}\n".encode() if self._is_cut else b""
        text = (self._head + cut + self._tail).decode(errors="replace")
        return _MOVE.sub("\n", _COLOUR.sub("", text))


def tail(log: str) -> str:
    lines = [line.rstrip()[:_TAIL_WIDTH] for line in log.split("\n") if line.strip()]
    return "\n".join(lines[-_TAIL_LINES:])


def sayings(log: str) -> list[str]:
    """The lines that hold a word."""
    lines = (line.strip()[:_SAYING_WIDTH] for line in log.split("\n"))
    return [line for line in lines if re.search(r"[^\W\d_]{2}", line)]


def exception_in(log: str) -> str | None:
    """The error that the last traceback ends in, if there is a traceback."""
    starts = [match.start() for match in _TRACEBACK.finditer(log)]
    if not starts:
        return None
    error = _EXCEPTION.search(log, starts[-1])
    return error.group()[:_TAIL_WIDTH] if error else "a traceback"


def quit_key(log: str) -> str | None:
    """The key that a menu offers for leaving."""
    offers = _QUIT_KEY.findall(log[-2000:])
    return "".join(offers[-1]).lower() if offers else None
