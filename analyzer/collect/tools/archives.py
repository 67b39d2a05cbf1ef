"""Looking into a wheel or a source archive without unpacking it."""

import os
import tarfile
import zipfile
from collections.abc import Iterator

from ...evidence.tools import Failure

MOST_BYTES, MOST_UNPACKED, MOST_MEMBERS = 50 * 2**20, 200 * 2**20, 5000
_MOST_READ = 2**18  # of one member
_MOST_KEPT = MOST_BYTES // 4  # of all members together
_SHOWN_NAME = 80  # characters


def _members(path: str) -> Iterator[tuple[str, int, bytes]]:
    """Yield each file's name, size and content. Only code and documents have their content.

    A link is also yielded under the name of its target, so that the target is checked too.
    """
    if path.endswith(".whl"):
        with zipfile.ZipFile(path) as wheel:
            for info in wheel.infolist():
                with wheel.open(info) as file:
                    yield info.filename, info.file_size, file.read(_bytes_to_read(info.filename))
        return
    with tarfile.open(path, "r|gz") as archive:
        for member in archive:
            if member.issym() or member.islnk():
                yield os.path.join(os.path.dirname(member.name), member.linkname), 0, b""
            source = archive.extractfile(member) if member.isfile() else None
            content = source.read(_bytes_to_read(member.name)) if source else b""
            yield member.name, member.size, content


def _bytes_to_read(name: str) -> int:
    """Return how much of a file in an archive is read: nothing, unless it is code or text."""
    return _MOST_READ if name.endswith((".py", ".md", "pyproject.toml", "METADATA")) else 0


def read_archive(path: str) -> dict[str, bytes]:
    """Return the files of a wheel or a source archive, by name.

    Raise Failure if the archive is damaged or too large, or if a path in it leaves its folder.
    """
    too_large = Failure(
        f"The archive is over the limit of {MOST_BYTES >> 20} MiB, or it unpacks to more than "
        f"{MOST_UNPACKED >> 20} MiB or {MOST_MEMBERS} files.", is_unchecked=True)
    if os.path.getsize(path) > MOST_BYTES:
        raise too_large
    files, size, kept = {}, 0, 0
    try:
        for number, (name, length, content) in enumerate(_members(path)):
            if os.path.isabs(name) or os.path.normpath(name).split("/")[0] == "..":
                raise Failure("The archive holds a path that leaves its folder.",
                              name[:_SHOWN_NAME])
            size, kept = size + length, kept + len(content)
            if size > MOST_UNPACKED or number >= MOST_MEMBERS or kept > _MOST_KEPT:
                raise too_large
            files[os.path.normpath(name)] = content
    except Failure:
        raise
    except Exception as error:  # the two libraries have a dozen kinds for a damaged file
        raise Failure("The file is cut short, or it is no archive.", str(error)) from None
    return files
