"""Checking files: gather the inputs, check each, report."""

import os
from dataclasses import replace
from typing import NamedTuple

from ..check import Window, check_content
from ..options import Options
from ..reading.errors import InputError
from ..reading.source import read_file, read_stdin, unreadable
from ..reports import Report
from ..result import Result, unchecked
from . import console
from .reporting import deliver, window
from .request import Request

STDIN = "-"


class Input(NamedTuple):
    path: str
    error: InputError | None = None


def check(request: Request) -> int:
    options = request.options()
    if request.config not in (None, "auto"):
        from ..reading.config import read_config

        options = request.options(read_config(str(request.config)))
    inputs, passed_over = _gather(request)
    if request.output is not None:
        _protect(request.output, request.config, inputs)
    is_single = len(inputs) == 1 and passed_over is None
    is_drawn = is_single or request.draw or request.format == "html"
    view = window(request) if is_drawn else None
    results = []
    with console.Progress() as progress:
        for done, item in enumerate(inputs):
            progress.show(done, len(inputs), "files checked")
            results.append(_check_one(item, request, options, view))
    return deliver(Report(results, passed_over), request)


def _gather(request: Request) -> tuple[list[Input], int | None]:
    """The inputs, and how many files were passed over if there was a search."""
    inputs: list[Input] = []
    passed_over = None
    for path in request.paths:
        if path != STDIN and (
            os.path.isdir(path) or request.only_mazes and os.path.isfile(path)
        ):
            found, others = _search(path)
            inputs += found
            passed_over = (passed_over or 0) + others
        else:
            inputs.append(Input(path))
    return inputs, passed_over


def _search(path: str) -> tuple[list[Input], int]:
    from ..reading.discover import files_under, is_maze_file

    is_folder = os.path.isdir(path)
    found, others = [], 0
    for file in files_under(path) if is_folder else [path]:
        if isinstance(file, OSError):
            found.append(Input(file.filename, unreadable(file)))
        elif is_maze_file(file):
            found.append(Input(os.path.join(".", file) if file == STDIN else file))
        else:
            others += 1
    if is_folder and not found:
        found.append(Input(path, InputError(
            "no maze file was found in this directory",
            "run the generator first, or use --submission to have it run",
        )))
    return found, others


def _protect(output: str, config: str | None, inputs: list[Input]) -> None:
    from ..reading.discover import configs_naming
    from .files import refuse_to_overwrite

    paths = ["/dev/stdin" if item.path == STDIN else item.path for item in inputs]
    if config == "auto":
        paths += [path for item in inputs for path in configs_naming(item.path)]
    refuse_to_overwrite(output, [*paths, config])


def _check_one(
    item: Input, request: Request, options: Options, view: Window | None
) -> Result:
    """Never raises for one input: the rest still get their results."""
    if item.error:
        return unchecked(item.path, item.error)
    try:
        content = read_stdin() if item.path == STDIN else read_file(item.path)
        if request.config == "auto":
            return _check_with_own_config(content, item.path, request, view)
        return check_content(content, options, item.path, view)
    except InputError as error:
        return unchecked(item.path, error, "config" if error.path else "format")
    except Exception as error:
        return bug_result(item.path, error)


def _check_with_own_config(
    content: bytes, path: str, request: Request, view: Window | None
) -> Result:
    from ..reading.discover import config_beside

    config = config_beside(path)
    if not isinstance(config, str):
        return check_content(content, request.options(config), path, view)
    return replace(check_content(content, request.options(), path, view), notes=(config,))


def bug_result(path: str, error: Exception) -> Result:
    problem = InputError(console.describe_bug(error), "please report it with this input")
    return replace(unchecked(path, problem), is_bug=True)
