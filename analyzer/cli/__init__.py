"""The command line: dispatch and exit codes."""

import gc
import os
import sys
from collections.abc import Sequence

from ..model.errors import InputError, describe_bug
from ..model.urls import entered
from . import advice, console
from .inputs import STDIN, is_piped_in
from .request import BUG, INTERRUPTED, UNCHECKED, Refusal, Request


def main(arguments: Sequence[str] | None = None) -> None:
    gc.set_threshold(50_000)  # start-up makes many objects and no garbage
    code = run(sys.argv[1:] if arguments is None else arguments)
    gc.freeze()  # or Python would spend a tenth of a short run tidying up what it then drops
    sys.exit(code)


def run(arguments: Sequence[str], plan: object = None) -> int:
    """Return the exit code. `plan` takes the place of the usual plan of runs."""
    try:
        request = _parse(list(map(entered, arguments)))
        return request if isinstance(request, int) else _dispatch(request._replace(plan=plan))
    except (InputError, Refusal) as error:
        console.say_error(error)
        return UNCHECKED
    except KeyboardInterrupt:
        console.say("The check was interrupted.")
        return INTERRUPTED
    except Exception as error:
        console.say(describe_bug(error))
        return BUG


def _parse(arguments: Sequence[str]) -> Request | int:
    """Return the request, or the exit code if there is nothing more to do."""
    if os.environ.get("_MAZECHECK_COMPLETE"):
        from .arguments import complete

        complete()
    if not arguments:
        if is_piped_in():
            return Request(paths=(STDIN,))
        advice.show_examples()
        return UNCHECKED
    advice.refuse_a_subcommand(arguments)
    # Importing click takes longer than the check, and plain names need no parsing.
    if not any(argument.startswith("-") for argument in arguments):
        return Request(paths=tuple(arguments))
    from .arguments import parse

    return parse(arguments)


def _dispatch(request: Request) -> int:
    advice.warn_of_other_mazegen()
    if request.explain is not None:
        from .explaining import explain

        return explain(request.explain)
    if request.generate:
        from .generating import generate

        return generate(request)
    if _is_about_projects(request) or request.reports:
        return _grade(request)
    if request.watch:
        from .watching import watch_files

        watch_files(request)
    from .checking import check

    return check(request)


def _is_about_projects(request: Request) -> bool:
    return request.submission or request.evaluate or request.failed or request.replay is not None


def _grade(request: Request) -> int:
    if os.name != "posix":
        raise Refusal("Checking a project needs Linux. On Windows, use WSL.")
    if _is_about_projects(request):
        from .grading import grade_all

        return grade_all(request)
    if not os.path.isdir(folder := str(request.reports)):
        raise Refusal(f"--reports {folder} is not a folder. To grade projects into a new "
                      "folder, add --evaluate.")
    from .reports_folder import rebuild_index

    return rebuild_index(request)
