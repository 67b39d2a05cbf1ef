"""Small pieces of wording, and the one way in which foreign text is shown."""

import re
from collections.abc import Iterable, Sequence


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def joined(items: Sequence[str]) -> str:
    """Like 'a, b and c'."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def some(items: Sequence[str], most: int = 6) -> str:
    """Like 'a, b and 3 more'."""
    more = len(items) - most
    return ", ".join(items[:most]) + (f" and {more} more" if more > 0 else "")


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The choice that a word is most likely a slip for."""
    from difflib import get_close_matches  # only ever needed for an error message

    return next(iter(get_close_matches(word, list(choices), 1, cutoff)), None)


def words_of(text: str) -> str:
    """In lower case, without accents, numbers or emoji."""
    from unicodedata import normalize

    bare = re.sub(r":\w{1,30}:|[\u0300-\u036f\ufffd]", "", normalize("NFKD", text[:1000]))
    return " ".join(re.findall(r"[^\W\d_]+", bare.lower()))


def xy(cell: tuple[int, int]) -> str:
    return f"{cell[0]},{cell[1]}"


def shortened(text: str, limit: int = 30) -> str:
    return text if len(text) <= limit else text[:limit] + "..."


def quoted(text: str) -> str:
    return f"'{printable(shortened(text))}'"


def printable(text: str) -> str:
    """One line that no terminal or CI runner takes for a command.

    GitHub obeys '::' after leading spaces and '##[' anywhere, Azure '##vso['.
    """
    if not text.isprintable():
        text = visible(text)
    if "##" in text:
        text = text.replace("##[", "##\\[").replace("##vso[", "##vso\\[")
    while "::" in text:
        text = text.replace("::", ":\\:")
    return text


def visible(text: str) -> str:
    """With each control character spelt out."""
    return "".join(char if char.isprintable() else _escape(char) for char in text)


def _escape(char: str) -> str:
    if "\udc80" <= char <= "\udcff":  # a byte of a file name that is not UTF-8
        return f"\\x{ord(char) - 0xDC00:02x}"
    return ascii(char)[1:-1]
