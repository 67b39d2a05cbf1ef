"""Looking into a wheel or a source archive without unpacking it."""

import os
import tarfile
import zipfile
from collections.abc import Iterator

from ...model.errors import InputError

MOST_BYTES, MOST_UNPACKED, MOST_MEMBERS = 50 * 2**20, 200 * 2**20, 5000
_MOST_READ = 2**18  # of one member
_REBUILD = "build it again, and commit the whole file"


class TooLarge(InputError):
    """Past our limits, which proves nothing against it."""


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
    """Its files by name. Raises InputError if it must not, or cannot, be installed."""
    if os.path.getsize(path) > MOST_BYTES:
        raise TooLarge(f"is larger than the limit of {MOST_BYTES >> 20} MiB",
                       "pack only the generator, not an environment or assets")
    files, size, kept = {}, 0, 0
    try:
        for number, (name, length, content) in enumerate(_members(path)):
            if os.path.isabs(name) or os.path.normpath(name).split("/")[0] == "..":
                raise InputError(f"holds a path that leaves its folder: {name[:80]}", _REBUILD)
            size, kept = size + length, kept + len(content)
            if size > MOST_UNPACKED or number >= MOST_MEMBERS or kept > MOST_BYTES // 4:
                raise TooLarge(
                    f"unpacks to more than {MOST_UNPACKED >> 20} MiB or {MOST_MEMBERS} files",
                    "pack only the generator, not an environment or assets")
            files[os.path.normpath(name)] = content
    except InputError:
        raise
    except Exception as error:  # the two libraries have a dozen kinds for a damaged file
        raise InputError(f"is cut short or is no archive: {error}", _REBUILD) from None
    return files
