"""Reading a maze file."""

from codecs import BOM_UTF8

from .footer import read_footer
from .lines import Reader
from .mazefile import MazeFile
from .rows import read_rows
from .source import check_size, encoding_of, normalise, text_of


def parse_maze(content: str | bytes) -> MazeFile:
    check_size(len(content))
    text = text_of(content) if isinstance(content, bytes) else content.removeprefix("\ufeff")
    reader = Reader(normalise(text))
    if content[:3] == BOM_UTF8 or content[:1] == "\ufeff":
        reader.note("bom", 0)
    elif isinstance(content, bytes) and encoding_of(content) == "utf-16":
        reader.note("wide-encoding", 0)
    if "\r" in text:
        reader.note("line-ends", text.find("\r"), text.count("\r"))
    grid, row_starts = read_rows(reader)
    entry, exit, path, bad_lines = read_footer(reader)
    # An empty line where the path should be is that fault, not one more.
    if reader.next or not bad_lines:
        reader.finish()
    return MazeFile(grid, entry, exit, path, bad_lines, reader.notes, reader.text,
                    row_starts)
