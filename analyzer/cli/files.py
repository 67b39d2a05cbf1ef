"""Writing files without losing anything."""

import os
import stat
from collections.abc import Iterable
from contextlib import suppress

from .request import Refusal


def is_same_file(first: str, second: str) -> bool:
    try:
        return os.path.samefile(first, second)
    except OSError:
        return os.path.realpath(first) == os.path.realpath(second)


def refuse_to_overwrite(output: str, inputs: Iterable[str | None]) -> None:
    for path in filter(None, inputs):
        if is_same_file(output, path):
            raise Refusal(f"--output {output} would overwrite the input {path}")


def write_file(path: str, text: str) -> None:
    """Afterwards the file is either whole or as it was."""
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            with open(path, "wb") as device:  # such as /dev/stdout, which must stay
                device.write(text.encode())
        else:
            _replace(os.path.realpath(path), text.encode())
    except OSError as error:
        raise Refusal(f"cannot write {path}: {error.strerror}") from None


def _replace(path: str, data: bytes) -> None:
    draft = os.path.join(os.path.dirname(path), f".mazecheck-{os.urandom(6).hex()}")
    try:
        with open(draft, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if os.path.exists(path):
            os.chmod(draft, stat.S_IMODE(os.stat(path).st_mode))
        os.replace(draft, path)
    finally:
        with suppress(OSError):
            os.unlink(draft)
