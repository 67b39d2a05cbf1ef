"""Keys as mazecheck.toml writes them: text is typed as it stands, and <Name> is one key."""

import re

ENTER, ESCAPE, DOWN, UP = "<Enter>", "<Esc>", "<Down>", "<Up>"
CTRL_D, CTRL_C = SIGNALS = "<Ctrl-D>", "<Ctrl-C>"
LINE_ENDS = (ENTER, CTRL_C, CTRL_D)
CLOSE, RELEASE = "<Close>", "<Release>"  # the window's button; letting go of a <Hold k>

# What a terminal sends for each name, and its X11 key code in a window.
NAMED = {
    "Enter": ("\r", 0xFF0D), "Esc": ("\x1b", 0xFF1B), "Space": (" ", 0x20), "Less": ("<", 0x3C),
    "Tab": ("\t", 0xFF09), "Backspace": ("\x7f", 0xFF08),
    "Left": ("\x1b[D", 0xFF51), "Up": ("\x1b[A", 0xFF52),
    "Right": ("\x1b[C", 0xFF53), "Down": ("\x1b[B", 0xFF54),
}
CTRL_CODE = 0xFFE3

_NAME = "|".join(NAMED) + r"|Key \d{1,6}"
_KEY = re.compile(
    rf"<(?:(?:Ctrl-|Hold )(?:{_NAME}|[^<>])|{_NAME}|Click \d{{1,5}},\d{{1,5}}|Close|Release)>"
    r"|[^<]")


def split(keys: str) -> list[str]:
    """One item for each key. Raises ValueError for a name that is not known."""
    found = _KEY.findall(keys)
    if "".join(found) != keys:
        unknown = next(name for name in re.findall(r"<[^<>]*>?", keys) if not _KEY.fullmatch(name))
        raise ValueError(f"{unknown} is not a key")
    return found


def literal(text: str) -> str:
    """The keys that type a text."""
    names = {typed: f"<{name}>" for name, (typed, _) in NAMED.items()} | {"\n": ENTER}
    return names.get(text) or text.replace("<", "<Less>")


def of_code(code: int) -> str:
    """The key that has this code in a window."""
    for name, (_, named) in NAMED.items():
        if code == named:
            return f"<{name}>"
    return chr(code) if 32 < code < 127 else f"<Key {code}>"


def first_line(keys: list[str]) -> list[str]:
    """The keys up to the first at which a program that reads lines wakes up."""
    return keys[:next((n for n, key in enumerate(keys, 1) if key in LINE_ENDS), len(keys))]


def typed(keys: str) -> str:
    """Return what a terminal sends; nothing for a key that only a window has."""
    return "".join(map(_for_terminal, split(keys)))


def _for_terminal(key: str) -> str:
    name = key[1:-1].removeprefix("Hold ") if len(key) > 1 else key
    if re.fullmatch("Ctrl-[A-Za-z]", name):
        return chr(ord(name[-1].upper()) - 64)
    if name in NAMED:
        return NAMED[name][0]
    return name if len(name) == 1 else ""


def for_window(key: str) -> str:
    """The order to the stand-in for mlx."""
    name = key[1:-1] if len(key) > 1 else key
    if key in (CLOSE, RELEASE) or name.startswith("Click "):
        return name.lower().replace(",", " ")
    if name.startswith("Hold "):
        return f"hold {_code(name[5:])}"
    if name.startswith("Ctrl-"):
        return f"press {CTRL_CODE} {_code(name[5:])}"
    return f"press {_code(name)}"


def _code(name: str) -> int:
    if name in NAMED:
        return NAMED[name][1]
    return int(name[4:]) if name.startswith("Key ") else ord(name.lower()[0])
