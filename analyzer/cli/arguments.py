"""Parsing the command line: which options go together, and what to say when they do not."""

import io
import os
import re
from collections.abc import Sequence
from contextlib import redirect_stdout
from typing import Any

import click

from ..model.version import VERSION
from ..reports import FORMAT_OF_SUFFIX
from ..rules import FAMILIES, RUN_FAMILIES, family_of
from . import advice, console
from .inputs import STDIN, is_piped_in, is_watched_as_project
from .options import GROUPS, OPTIONS, PATHS
from .request import UNCHECKED, Request

_OTHER_IMAGES = (".avif", ".bmp", ".eps", ".gif", ".heic", ".ico", ".jpeg", ".jpg", ".pdf", ".png",
                 ".ppm", ".svgz", ".tif", ".tiff", ".webp")
_RANGE = re.compile(r" +\[[\d<=]*x[\d<=>]+\]$")  # such as [1<=x<=256], which click adds
_EPILOG = """\b
Exit codes:
  0    Everything passed, perhaps with warnings.
  1    A rule failed.
  2    Something could not be checked.
  3    mazecheck has a bug.
  130  You stopped it with Ctrl-C.

\b
To complete options with the Tab key, add this line to ~/.bashrc:
  eval "$(_MAZECHECK_COMPLETE=bash_source mazecheck)"
For zsh, write zsh_source, and add the line to ~/.zshrc.
"""

_REPORTING = {"max_dead_ends", "ignore", "only", "assignment", "strict", "format", "quiet",
              "draw", "color", "verbose", "settings", "annotate"}
_ANY_CHECK = {"mode", "min_loops", "output", *_REPORTING}
_GRADING = {"paths", "runs", "timeout", "jobs", "python", "install", "as_is", "sandbox",
            "artifacts", "reports", "trace", "rev", "before", "failed", "watch",
            *_ANY_CHECK}
# The options of each job, by the option that selects the job.
_JOBS: dict[str, set[str]] = {
    "explain": {"color"},
    "generate": {"config", "width", "height", "entry", "exit", "seed", "algorithm", "defect",
                 *_ANY_CHECK},
    "replay": {"paths", "evaluate", "submission", "timeout", "python", "install", "as_is",
               "sandbox", "rev", "before", "runs", "min_loops", "max_dead_ends", "assignment",
               "draw", "color", "settings"},
    "submission": _GRADING,
    "evaluate": _GRADING,
    "failed": _GRADING,
    "paths": {"config", "only_mazes", "watch", *_ANY_CHECK},
    "reports": {"settings"},
}
_TABLES = ("told", "levels", "decisions", "course")  # what only a settings file gives
_FAMILIES_OF = {"submission": RUN_FAMILIES, "evaluate": FAMILIES, "failed": FAMILIES}


class _Grouped(click.Command):
    def format_options(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write(f"\n{advice.EXAMPLES}")
        others = [each for each in self.get_params(context) if each not in (PATHS, *OPTIONS)]
        groups: dict[str, Sequence[click.Parameter]] = {**GROUPS, "Other options": others}
        for title, options in groups.items():
            with formatter.section(title):
                records = filter(None, (option.get_help_record(context) for option in options))
                formatter.write_dl([(flag, _RANGE.sub("", text)) for flag, text in records],
                                   col_max=24)


@click.command("mazecheck", cls=_Grouped, params=[PATHS, *OPTIONS], epilog=_EPILOG,
               context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, "-V", "--version", message="mazecheck %(version)s")
@click.pass_context
def _command(context: click.Context, /, **values: Any) -> Request:
    """Check A-Maze-ing mazes and projects against every rule of the assignment."""
    # Older releases of click count an empty list of file names as given.
    given = [name for name, value in values.items() if value != ()
             and context.get_parameter_source(name) is click.core.ParameterSource.COMMANDLINE]
    chosen = {name: values[name] for name in given}
    if values["settings"] is not None:
        chosen = _with_settings(chosen, context)
        given = [name for name in chosen if name not in _TABLES]
    implied = _implied(chosen)
    chosen, given = chosen | implied, [*given, *implied]
    if "rev" in chosen and "before" in chosen:
        raise click.UsageError("--rev and --before both choose the commit. Give only one of them.")
    request = Request(**chosen, given=tuple(given))
    if request.output and "format" not in given and not request.generate:
        suffix = os.path.splitext(request.output)[1].lower()
        request = request._replace(format=FORMAT_OF_SUFFIX.get(suffix, request.format))
    if problem := _misfit(request, given) or _clash(request, given) or _picture_problem(request):
        raise click.UsageError(problem)
    return request


def _implied(chosen: dict[str, Any]) -> dict[str, Any]:
    """Return what need not be typed: --evaluate with --watch, and - for a piped maze."""
    if any(job in chosen for job in _JOBS if job != "paths"):
        return {}
    if chosen.get("watch"):
        is_about_files = "config" in chosen or "only_mazes" in chosen
        if not is_about_files and all(map(is_watched_as_project, chosen.get("paths", ()))):
            return {"evaluate": True}
    elif "paths" not in chosen and "only_mazes" not in chosen and is_piped_in():
        return {"paths": (STDIN,)}
    return {}


def _with_settings(chosen: dict[str, Any], context: click.Context) -> dict[str, Any]:
    """Return the options, with those of the settings file that apply to the job and were not
    typed."""
    from .settings import read_settings

    settings = read_settings(chosen["settings"], context)
    job = next((job for job in _JOBS if job in chosen and job not in ("paths", "reports")), None)
    job = job or ("reports" if chosen.keys() == {"reports", "settings"} else None)
    job = job or next((job for job in _JOBS if settings.get(job) and job != "reports"), "paths")
    applying = {job, *_TABLES, *_JOBS[job] - {"evaluate", "submission"}}
    if not chosen.keys().isdisjoint({"rev", "before", "failed", "watch"}):
        applying -= {"rev", "before"}
    return {name: value for name, value in settings.items() if name in applying} | chosen | {
        "course": settings}


def _flag(name: str) -> str:
    return "a file name" if name == "paths" else "--" + name.replace("_", "-")


def _misfit(request: Request, given: list[str]) -> str | None:
    """Return the error for an option that belongs to another job, if there is one."""
    job = next((job for job in _JOBS if job in given), "paths")
    if job == "reports" and set(given) - {"reports", "settings"}:
        return ("--reports needs --submission or --evaluate. Without other options, it only "
                "rebuilds the index.")
    for name in given:
        if name == job or name in _JOBS[job]:
            continue
        if job != "paths":
            return f"You cannot use {_flag(name)} with {_flag(job)}."
        owners = [_flag(other) for other, names in _JOBS.items()
                  if name in names and other not in ("replay", "failed")]
        return f"{_flag(name)} needs {' or '.join(owners)}."
    for name in request.only:
        if (family := family_of(name)) not in _FAMILIES_OF.get(job, FAMILIES[:1]):
            owners = [_flag(other) for other in ("submission", "evaluate")
                      if family in _FAMILIES_OF[other]]
            return f"--only {name} needs {' or '.join(owners)}."
    if job == "paths" and not request.paths:
        return "Name a maze file to check, or add --evaluate to check a whole project."
    return None


def _clash(request: Request, given: list[str]) -> str | None:
    """Return the error for options of one job that contradict each other, if there are any."""
    prints_text = request.format == "text" or request.output and not request.generate
    reporting = [name for name in given if name in _REPORTING]
    if request.generate and request.output is None and reporting:
        return f"{_flag(reporting[0])} changes the report, and --generate needs -o to make one."
    if request.generate and request.config == "auto":
        return "--generate needs the name of a config file, not auto."
    if request.quiet and not prints_text:
        return f"You cannot use --quiet with --format {request.format}."
    can_draw = prints_text or request.format in ("html", "svg")
    if request.draw and (request.quiet or not can_draw):
        return "--draw needs the full text report, or the format html or svg."
    if (request.failed or request.watch) and (request.rev is not None or request.before):
        return "--failed and --watch check the current files, so you cannot add --rev or --before."
    if request.watch and os.name != "posix":
        return "--watch needs Linux or macOS."
    if request.watch and (request.reports or STDIN in request.paths):
        return "You cannot use --watch with --reports, or with a maze from standard input."
    if request.paths.count(STDIN) > 1:
        return "Standard input (-) can be read only once."
    if request.output in ("", "-"):
        return "--output needs a file name. Leave the option out to print the report."
    return "--reports needs the name of a folder." if request.reports == "" else None


def _message_of(error: click.UsageError, arguments: Sequence[str]) -> str:
    """Return click's message, or a better one for an option that other tools have."""
    if not isinstance(error, click.NoSuchOption):
        return error.format_message()
    # click reads -json as the four options -j -s -o -n, and names only the first.
    typed = next((each for each in arguments if each.startswith(error.option_name)),
                 error.option_name).partition("=")[0]
    word = typed.lstrip("-").lower()
    instead = advice.OPTIONS_OF_OTHER_TOOLS.get(word)
    for option in OPTIONS:  # such as --json, which is a value of --format
        if word != "auto" and word in getattr(option.type, "choices", ()):
            instead = instead or f"{option.opts[-1]} {word}"
    if not instead:
        return error.format_message()
    return f"mazecheck has no option {typed}. Use {instead} instead."


def complete() -> None:
    """Answer a shell that asks for completions, and exit."""
    _command.main([], "mazecheck")


def _picture_problem(request: Request) -> str | None:
    """Return why the picture that was asked for cannot be written, or None."""
    stem, ending = os.path.splitext(request.output or "")
    if ending.lower() in _OTHER_IMAGES:
        return f"mazecheck writes pictures only as SVG, not as {ending}. Use -o {stem}.svg."
    if request.format != "svg" and not (request.generate and ending.lower() == ".svg"):
        return None
    if request.evaluate or request.submission or request.failed or request.replay is not None:
        return ("An SVG picture shows one maze file. For a project, use -o report.html, which "
                "has pictures of the faults.")
    if request.generate and ending.lower() == ".svg" and request.format not in ("text", "svg"):
        return f"You cannot use --format {request.format} with a picture from --generate."
    return "You cannot use --no-draw with an SVG picture." if request.draw is False else None


def parse(arguments: Sequence[str]) -> Request | int:
    """Return the request, or the exit code after help or a usage error was printed."""
    # click would end a closed pipe with exit code 1, which here means "a rule failed".
    with redirect_stdout(io.StringIO()) as printed:
        try:
            outcome: Request | int = _command.main(
                list(arguments), "mazecheck", standalone_mode=False)
        except click.UsageError as error:
            console.say(f"error: {_message_of(error, arguments)}")
            console.say("To see all options, run: mazecheck --help")
            return UNCHECKED
        except click.Abort:
            raise KeyboardInterrupt from None
    console.write(printed.getvalue())
    return outcome
