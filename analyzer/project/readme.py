"""A README's first line and headings. A full Markdown parser takes longer to load than to run."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from ..model.errors import InputError
from .folder import Folder

NAME = "README.md"

_FENCE = re.compile(r" {0,8}(`{3,}(?!.*`)|~{3,})")
_HEADING = re.compile(r" {0,3}(?:[-*>] +)?#{1,6}(?!#)(.*)|.{0,80}?<h[1-6]\b[^>]*>(.*)", re.I)
_UNDERLINE = re.compile(r" {0,3}(?:=+|-{2,}) *")
_LONGEST_HEADING, _MOST_LINES = 300, 20_000
_ENGLISH = {"the", "and", "is", "of", "with", "for", "this", "that", "to", "it", "we", "are"}
_FOREIGN = {"el", "la", "los", "las", "del", "que", "para", "con", "una", "le", "les", "des",
            "est",
            "une", "et", "pour", "dans", "der", "und", "ist", "il", "di", "um", "em", "de", "en"}


class Readme(NamedTuple):
    name: str | None  # None if there is none
    text: str = ""
    trouble: InputError | None = None  # why it cannot be read

    def headings(self) -> Iterator[tuple[str, int]]:
        """The words of each, with its line. A # in code is no heading."""
        fence, above = "", ""
        for number, line in enumerate(self.text.split("\n")[:_MOST_LINES], 1):
            line = line[:_LONGEST_HEADING]
            if mark := _FENCE.match(line):
                fence = "" if fence and mark[1].startswith(fence) else fence or mark[1]
            elif not fence and (heading := _HEADING.fullmatch(line)):
                yield words_of(heading[1] or heading[2] or ""), number
            elif not fence and above.strip() and _UNDERLINE.fullmatch(line):
                yield words_of(above), number - 1
            above = "" if fence or mark else line

    def labels(self) -> Iterator[tuple[str, int]]:
        """Short lines that may serve as headings though they are none, such as bold ones."""
        for number, line in enumerate(self.text.split("\n")[:_MOST_LINES], 1):
            if len(line) < 60 and not line.startswith("#") and "](" not in line:
                yield words_of(line), number

    @property
    def is_english(self) -> bool:
        words = re.findall(r"[^\W\d_]+", self.text.lower())
        letters = "".join(words)
        is_latin = 10 * sum(letter > "\u024f" for letter in letters) <= len(letters)
        return is_latin and sum(map(_ENGLISH.__contains__, words)) >= sum(
            map(_FOREIGN.__contains__, words))


def words_of(text: str) -> str:
    """In lower case, without accents, markup, numbers or emoji."""
    bare = re.sub(r"<[^>]{0,200}>|\]\([^)]{0,200}\)|:\w{1,30}:|[\u0300-\u036f]", "",
                  unicodedata.normalize("NFKD", text))
    return " ".join(re.findall(r"[^\W\d_]+", bare.lower()))


def find_readme(folder: Folder) -> Readme:
    names = [name for name in folder.top if name.lower() == NAME.lower()]
    if not names:
        return Readme(None)
    name = min(names, key=NAME.__ne__)
    try:
        return Readme(name, folder.read(name))
    except InputError as error:
        return Readme(name, trouble=error)
