"""Looking into a wheel or a source archive without unpacking it."""

import os
import tarfile
import zipfile
from collections.abc import Iterator

from ...evidence.tools import Failure

MOST_BYTES, MOST_UNPACKED, MOST_MEMBERS = 50 * 2**20, 200 * 2**20, 5000
_MOST_READ = 2**18  # of one member


def _members(path: str) -> Iterator[tuple[str, int, bytes]]:
    """Each file's name and size, and the content of code and documents."""
    if path.endswith(".whl"):
        with zipfile.ZipFile(path) as wheel:
            for info in wheel.infolist():
                with wheel.open(info) as file:
                    yield info.filename, info.file_size, file.read(_room_for(info.filename))
        return
    with tarfile.open(path, "r|gz") as archive:
        for member in archive:
            if member.issym() or member.islnk():
                yield os.path.join(os.path.dirname(member.name), member.linkname), 0, b""
            source = archive.extractfile(member) if member.isfile() else None
            yield member.name, member.size, source.read(_room_for(member.name)) if source else b""


def _room_for(name: str) -> int:
    return _MOST_READ if name.endswith((".py", ".md", "pyproject.toml", "METADATA")) else 0


def read_archive(path: str) -> dict[str, bytes]:
    """Return its files by name. Raises Failure if it must not, or cannot, be installed."""
    too_large = Failure(
        f"The archive is over the limit of {MOST_BYTES >> 20} MiB, or it unpacks to more than "
        f"{MOST_UNPACKED >> 20} MiB or {MOST_MEMBERS} files.", is_unchecked=True)
    if os.path.getsize(path) > MOST_BYTES:
        raise too_large
    files, size, kept = {}, 0, 0
    try:
        for number, (name, length, content) in enumerate(_members(path)):
            if os.path.isabs(name) or os.path.normpath(name).split("/")[0] == "..":
                raise Failure("The archive holds a path that leaves its folder.", name[:80])
            size, kept = size + length, kept + len(content)
            if size > MOST_UNPACKED or number >= MOST_MEMBERS or kept > MOST_BYTES // 4:
                raise too_large
            files[os.path.normpath(name)] = content
    except Failure:
        raise
    except Exception as error:  # the two libraries have a dozen kinds for a damaged file
        raise Failure("The file is cut short, or it is no archive.", str(error)) from None
    return files
