"""The command line: dispatch and exit codes."""

import os
import sys
from collections.abc import Sequence

from ..reading.errors import InputError
from . import console
from .request import BUG, INTERRUPTED, UNCHECKED, Refusal, Request


def main(arguments: Sequence[str] | None = None) -> None:
    sys.exit(run(sys.argv[1:] if arguments is None else arguments))


def run(arguments: Sequence[str]) -> int:
    try:
        return _dispatch(_parse(arguments))
    except InputError as error:
        console.say(f"error: {error}")
        console.say(f"hint: {error.hint}")
        return UNCHECKED
    except Refusal as refusal:
        console.say(f"error: {refusal}")
        return UNCHECKED
    except KeyboardInterrupt:
        console.say("interrupted")
        return INTERRUPTED
    except Exception as error:
        console.say(console.describe_bug(error))
        return BUG


def _parse(arguments: Sequence[str]) -> Request | int:
    # Importing click takes longer than the check, and plain names need no parsing.
    if arguments and not any(argument.startswith("-") for argument in arguments):
        return Request(paths=tuple(arguments))
    from .arguments import parse

    return parse(arguments)


def _dispatch(request: Request | int) -> int:
    if isinstance(request, int):
        return request
    if request.explain is not None:
        from ..manual import explain

        console.write(explain(request.explain))
        return 0
    if request.generate:
        from .generating import generate

        return generate(request)
    if request.submission:
        if os.name != "posix":
            raise Refusal("--submission needs Linux or macOS; on Windows, use WSL")
        from .grading import grade

        return grade(request)
    from .checking import check

    return check(request)
