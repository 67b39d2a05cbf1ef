"""Reading a maze file."""

from .footer import read_footer
from .lines import Reader
from .mazefile import MazeFile
from .rows import read_rows
from .source import check_size, decode, normalise


def parse_maze(content: str | bytes) -> MazeFile:
    check_size(len(content))
    if isinstance(content, bytes):
        text, encoding = decode(content)
    else:
        text = content.removeprefix("\ufeff")
        encoding = "utf-8" if len(text) == len(content) else "utf-8-sig"
    reader = Reader(normalise(text))
    if encoding != "utf-8":
        reader.note("bom" if encoding == "utf-8-sig" else "wide-encoding", 0)
    if "\r" in text:
        reader.note("line-ends", text.find("\r"), text.count("\r"))
    grid, row_starts = read_rows(reader)
    entry, exit, path, bad_lines = read_footer(reader)
    # An empty line where the path should be is that fault, not one more.
    if reader.next or not bad_lines:
        reader.finish()
    return MazeFile(grid, entry, exit, path, bad_lines, reader.notes, reader.text,
                    row_starts)
