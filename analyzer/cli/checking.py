"""Checking files: check each input, and report."""

import os
from dataclasses import replace

from ..check import check_content, unchecked
from ..maze.reading.beside import Folders, config_beside, config_to_compare, configs_naming
from ..maze.reading.config import read_config
from ..maze.reading.source import read_file, read_stdin
from ..model.errors import InputError
from ..model.options import Criteria, Window
from ..model.result import Result
from . import advice, console
from .inputs import STDIN, Input, gather, with_named_config
from .reporting import deliver, window
from .request import Refusal, Request


def check(request: Request) -> int:
    request, folders = with_named_config(request), Folders()
    options = request.options(
        read_config(request.config) if request.config and request.config != "auto" else None)
    inputs, report = gather(request, folders)
    if request.output is not None:
        _protect(request.output, request, inputs, folders)
    is_single = len(inputs) == 1 and report.passed_over is None
    if request.format == "svg" and len(inputs) != 1:
        raise Refusal(f"An SVG picture shows one maze, but there are {len(inputs)}. Name one "
                      "maze file, or use -o report.html for a page that shows them all.")
    has_pictures = is_single or request.draw or request.format in ("html", "svg")
    view = window(request) if has_pictures else None
    results = []
    with console.Progress() as progress:
        for done, item in enumerate(inputs):
            progress.show(done, len(inputs), "files checked")
            results.append(_check_one(item, options, view, folders))
    code = deliver(report._replace(results=results), request)
    if len(request.paths) == 1:
        _advise(request.paths[0], results)
    return code


def _advise(path: str, results: list[Result]) -> None:
    folder = path if os.path.isdir(path) else os.path.dirname(path) or os.curdir
    is_no_maze = folder == path or all(result.stats is None for result in results)
    if is_no_maze and advice.is_project(folder):
        console.say("To check the whole project, run: " + advice.command_for("--evaluate", folder))
    elif any(result.status == "fail" for result in results) and advice.is_project(folder):
        console.say("To check your program each time you save it, run: "
                    + advice.command_for("--watch", folder))


def _protect(output: str, request: Request, inputs: list[Input], folders: Folders) -> None:
    from .files import protect, refuse_to_overwrite

    paths = ["/dev/stdin" if item.path == STDIN else item.path for item in inputs]
    paths += [path for item in inputs for path in configs_naming(item.path, folders)]
    refuse_to_overwrite(output, [*paths, request.config])
    protect(output, request.paths)


def _check_one(item: Input, options: Criteria, view: Window | None, folders: Folders) -> Result:
    """Return the result of one input. It never raises, so that the others get theirs too."""
    path = item.path
    try:
        if item.error:
            raise item.error
        content = read_stdin() if path == STDIN else read_file(path)
        if not item.finds_config:
            beside = None if path == STDIN else config_to_compare(path, options, folders)
            return check_content(content, options, path, view, beside)
        config = config_beside(path, folders)
        if not isinstance(config, str):
            return check_content(content, replace(options, config=config), path, view)
        result = check_content(content, options, path, view)
        return replace(result, notes=(config, *result.notes))
    except InputError as error:
        return unchecked(path, error, options, "config" if error.path else "format")
    except Exception as error:
        return replace(unchecked(path, console.as_bug(error), options), is_bug=True)
