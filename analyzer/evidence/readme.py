"""A README as GitHub renders it: markdown-it makes HTML of it, which is then read as blocks."""

import re
from collections.abc import Collection, Iterator
from html import unescape
from html.parser import HTMLParser
from typing import NamedTuple

from markdown_it import MarkdownIt

from ..model.errors import InputError
from .folder import Folder

NAME = "README.md"

_MOST_TEXT = 2**17  # characters that are rendered
_BLOCK_TAGS = {"p", "div", "li", "tr", "pre", "center", "blockquote", "summary", "hr",
               *(f"h{level}" for level in range(1, 7))}
_ENGLISH = {"the", "and", "is", "of", "with", "for", "this", "that", "to", "it", "we", "are"}
_SPANISH_OR_FRENCH = {"el", "los", "las", "del", "les", "des", "est", "une", "et", "pour", "dans"}
# GitHub shows these tags as text.
_FILTERED = re.compile(r"(?i)<(?=/?(?:title|textarea|style|xmp|iframe|no\w+|script|plaintext)\b)")
_PRE = re.compile(r"(?is)<pre\b[^<>]*>(.*?)(?:</pre>|\Z)")
_TAG = re.compile(r"</?[a-zA-Z][^<>\n]*>")
_NO_TEXT = re.compile(r"(?i)\W*(?:to ?do|tbd|wip|n/?a|coming soon|lorem ipsum.*)?\W*", re.DOTALL)


class Block(NamedTuple):
    """A heading, a paragraph, an item, a row or a piece of code that a reader sees."""

    tag: str
    line: int
    pieces: tuple[tuple[str, bool], ...]  # of text, and whether it is in italics

    @property
    def text(self) -> str:
        return "".join(text for text, _ in self.pieces).strip()

    @property
    def level(self) -> int:
        """Of a heading; 0 for anything else."""
        return int(self.tag[1]) if re.fullmatch(r"h\d", self.tag) else 0

    @property
    def is_text(self) -> bool:
        """It is no placeholder, such as TODO."""
        return _NO_TEXT.fullmatch(self.text[:200]) is None

    def first_line(self) -> "Block":
        """Up to the first line break outside of italics."""
        pieces: list[tuple[str, bool]] = []
        for text, is_italic in self.pieces:
            start, newline, _ = (text if pieces else text.lstrip()).partition("\n")
            if start or newline and is_italic:
                pieces.append((text.replace("\n", " ") if is_italic else start, is_italic))
            if newline and not is_italic:
                break
        return self._replace(pieces=tuple(pieces))


class Section(NamedTuple):
    heading: Block
    body: str  # with that of its subsections, but without their headings


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.blocks: list[Block] = []
        self._tag, self._line, self._italics = "p", 1, 0
        self._pieces: list[tuple[str, bool]] = []

    def end_block(self) -> None:
        block = Block(self._tag, self._line, tuple(self._pieces))
        if block.text:
            self.blocks.append(block)
        self._tag, self._pieces = "p", []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _BLOCK_TAGS:
            self.end_block()
            self._tag = tag
        if (line := dict(attrs).get("data-line") or "").isdecimal() and len(line) < 9:
            self._line = int(line)
        if tag in ("em", "i"):
            self._italics += 1
        if stand_in := {"img": "[picture]", "br": "\n", "td": " ", "th": " "}.get(tag):
            self.handle_data(stand_in)

    def handle_endtag(self, tag: str) -> None:
        if tag in _BLOCK_TAGS:
            self.end_block()
        if tag in ("em", "i"):
            self._italics = max(0, self._italics - 1)

    def handle_data(self, data: str) -> None:
        self._pieces.append((data, self._italics > 0))


def _markdown() -> MarkdownIt:
    return MarkdownIt("commonmark").enable(["table", "strikethrough"])


def blocks_of(text: str) -> list[Block]:
    markdown, reader = _markdown(), _Reader()
    tokens = markdown.parse(text[:_MOST_TEXT])
    for token in tokens:
        if token.map and token.type == "html_block":
            token.content = f'<div data-line="{token.map[0] + 1}"></div>{token.content}'
        elif token.map and token.type != "inline":
            token.attrSet("data-line", token.map[0] + 1)
    try:
        reader.feed(_FILTERED.sub("&lt;", markdown.renderer.render(tokens, markdown.options, {})))
    except AssertionError:  # how html.parser gives up on a broken declaration
        pass
    reader.end_block()
    return reader.blocks


def code_blocks(text: str) -> Iterator[tuple[str, int]]:
    for token in _markdown().parse(text[:_MOST_TEXT]):
        if token.type in ("fence", "code_block") and token.map:
            yield token.content, token.map[0] + 1
        elif token.type == "html_block" and token.map:
            for found in _PRE.finditer(token.content):
                line = token.map[0] + 1 + token.content.count("\n", 0, found.start())
                yield unescape(_TAG.sub("", found[1])), line


class Readme(NamedTuple):
    name: str | None  # None if there is none
    text: str = ""
    trouble: InputError | None = None  # why it cannot be read
    blocks: tuple[Block, ...] = ()

    def sections(self) -> Iterator[Section]:
        for number, heading in enumerate(self.blocks):
            if heading.level:
                below = self.blocks[number + 1:number + 200]
                end = next((n for n, block in enumerate(below)
                            if 0 < block.level <= heading.level), len(below))
                yield Section(heading, "\n".join(block.text for block in below[:end]
                                                 if not block.level and block.is_text))

    def _is_mostly(self, common: Collection[str]) -> bool:
        """Return whether its prose has as many of a language's commonest words as that would."""
        prose = " ".join(block.text for block in self.blocks[1:] if block.tag != "pre")
        words = re.findall(r"[^\W\d_]+", prose.lower())
        return 20 * sum(word in common for word in words) >= len(words) or (
            len(words) < 20 and prose.isascii())

    @property
    def is_english(self) -> bool:
        return self._is_mostly(_ENGLISH)

    @property
    def is_readable(self) -> bool:
        """It is in a language whose words for each topic are known."""
        return self.is_english or self._is_mostly(_SPANISH_OR_FRENCH)


def find_readme(folder: Folder) -> Readme:
    names = [name for name in folder.top if name.lower() == NAME.lower()]
    if not names:
        return Readme(None)
    name = min(names, key=NAME.__ne__)
    try:
        text = folder.read(name)
    except InputError as error:
        return Readme(name, trouble=error)
    return Readme(name, text, blocks=tuple(blocks_of(text)))
