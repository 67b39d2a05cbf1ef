"""The options, their help, and which of them go together."""

import io
import re
from collections.abc import Sequence
from contextlib import redirect_stdout
from typing import Any

import click

from .. import __version__
from ..grid import Cell
from ..options import MODES, Options
from ..reports import FORMATS
from . import console
from .request import UNCHECKED, Request

_EXAMPLES = """\b
Examples:
  mazecheck out.txt                         check one maze
  mazecheck out.txt --config config.txt     hold it to its config too
  mazecheck cohort/ --config auto           a table of every maze in a folder
  mazecheck --submission my_project/        run a_maze_ing.py 120 times
  mazecheck --generate --seed 1 > out.txt   make a maze
  mazecheck --explain dead-ends             what a rule means

\b
Exit codes: 0 passed, 1 a rule failed, 2 something could not be checked,
3 a bug in mazecheck, 130 interrupted.
"""

_REPORTING = {"min_loops", "max_dead_ends", "ignore", "strict", "format", "quiet", "draw",
              "color"}
# The options of each job, by the option that selects the job.
_JOBS = {
    "explain": {"color"},
    "generate": {"mode", "config", "output", "width", "height", "entry", "exit", "seed",
                 "algorithm", "defect", *_REPORTING},
    "submission": {"paths", "mode", "output", "runs", "timeout", "jobs", "python", "as_is",
                   "sandbox", "artifacts", *_REPORTING},
    "paths": {"mode", "config", "output", "only_mazes", *_REPORTING},
}


def _cell(context: click.Context, option: click.Parameter, text: str | None) -> Cell | None:
    if text is None:
        return None
    if match := re.fullmatch(r"\(?(-?[0-9]{1,18}) ?, ?(-?[0-9]{1,18})\)?", text):
        return int(match[1]), int(match[2])
    raise click.BadParameter(f"{text!r} is not x,y, like 0,0")


def _rules(
    context: click.Context, option: click.Parameter, lists: Sequence[str]
) -> tuple[str, ...]:
    rules = tuple(",".join(lists).replace(",", " ").split())
    try:
        Options(ignore=rules)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None
    return rules


def _topic(context: click.Context, option: click.Parameter, name: str | None) -> str | None:
    if name is not None:
        from ..manual import TOPICS

        if name not in TOPICS:
            raise click.BadParameter(f"{name!r} is not one of {', '.join(TOPICS)}")
    return name


def _option(*names: str, help: str, **settings: Any) -> click.Option:
    """An option whose default is that of its field in Request."""
    field = names[-1].split("/")[0].removeprefix("--").replace("-", "_")
    default = Request._field_defaults[field]
    if default not in (None, False, ()):
        help += f"  [default: {default}]"
    return click.Option(names, default=default, help=help, **settings)


_COUNT, _POSITIVE = click.IntRange(min=0), click.IntRange(min=1)
_PARAMETERS = [
    click.Argument(["paths"], nargs=-1, metavar="[FILE|DIR|-]..."),
    _option("--mode", type=click.Choice(MODES),
            help="The kind of maze. auto: the config's, or perfect if it has no loop."),
    _option("--config", metavar="FILE|auto",
            help="Hold mazes to this config; auto: each to the one beside it."),
    _option("--min-loops", type=_COUNT, metavar="N", help="Loops that a board needs."),
    _option("--max-dead-ends", type=_COUNT, metavar="N",
            help="Real dead ends that a board may have."),
    _option("--ignore", metavar="RULE,...", multiple=True, callback=_rules,
            help="Skip these rules."),
    _option("--strict", is_flag=True, help="Warnings fail too."),
    _option("--only-mazes", is_flag=True,
            help="Pass over named files that are not mazes, as in a directory."),
    _option("--format", type=click.Choice(FORMATS), help="The report's format."),
    _option("-o", "--output", metavar="FILE",
            help="Write the report (or generated maze) here; print the text report."),
    _option("-q", "--quiet", is_flag=True, help="One verdict line per input."),
    _option("--draw/--no-draw",
            help="Always or never draw the maze.  [default: if a single file fails]"),
    _option("--color", type=click.Choice(("auto", "always", "never")),
            help="auto: on a terminal; NO_COLOR and FORCE_COLOR apply."),
    _option("--explain", metavar="RULE", callback=_topic,
            help="Explain a rule or a root cause."),
    _option("--generate", is_flag=True, help="Print a new maze file. Its options:"),
    _option("--width", type=_POSITIVE, metavar="N", help="Columns.  [default: 20]"),
    _option("--height", type=_POSITIVE, metavar="N", help="Rows.  [default: 15]"),
    _option("--entry", metavar="X,Y", callback=_cell, help="[default: top left]"),
    _option("--exit", metavar="X,Y", callback=_cell, help="[default: bottom right]"),
    _option("--seed", metavar="SEED", help="A number or a word.  [default: random]"),
    _option("--algorithm", metavar="NAME", help="backtracker, prim, kruskal or wilson."),
    _option("--defect", metavar="NAME",
            help="Break the maze: a rule, a root cause, pattern-missing or pattern-stray."),
    _option("--submission", is_flag=True,
            help="Run and grade the a_maze_ing.py in each DIR. Its options:"),
    _option("--runs", type=click.IntRange(1, 10_000), metavar="N",
            help="Valid configs to run, before the edge cases."),
    _option("--timeout", type=click.FloatRange(0, 86_400, min_open=True),
            metavar="SECONDS", help="The time that one run may take."),
    _option("--jobs", type=click.IntRange(1, 256), metavar="N",
            help="Runs at a time.  [default: the cores]"),
    _option("--python", metavar="PATH", help="The interpreter.  [default: python3]"),
    _option("--as-is", is_flag=True, help="Keep sleeps, and stand in for no mlx."),
    _option("--sandbox", type=click.Choice(("auto", "require", "off")),
            help="Contain the program with bubblewrap."),
    _option("--artifacts", metavar="DIR",
            help="Keep the config, maze and log of failing runs here."),
]


@click.command("mazecheck", params=_PARAMETERS, epilog=_EXAMPLES,
               context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="mazecheck %(version)s")
@click.pass_context
def _command(context: click.Context, /, **values: Any) -> Request:
    """Check A-Maze-ing maze files against every rule of the assignment."""
    # Older releases of click count an empty list of file names as given.
    given = [name for name, value in values.items() if value != ()
             and context.get_parameter_source(name) is click.core.ParameterSource.COMMANDLINE]
    request = Request(**{name: values[name] for name in given})
    if problem := _misfit(request, given) or _clash(request, given):
        raise click.UsageError(problem)
    return request


def _flag(name: str) -> str:
    return "a file name" if name == "paths" else "--" + name.replace("_", "-")


def _misfit(request: Request, given: list[str]) -> str | None:
    """An option that belongs to another job."""
    job = next((job for job in _JOBS if job in given), "paths")
    for name in given:
        if name == job or name in _JOBS[job]:
            continue
        if job != "paths":
            return f"{_flag(name)} does not go with {_flag(job)}"
        owner = next(other for other, names in _JOBS.items() if name in names)
        return f"{_flag(name)} needs {_flag(owner)}"
    if job in ("paths", "submission") and not request.paths:
        return "name a folder to grade" if request.submission else "name a file to check"
    return None


def _clash(request: Request, given: list[str]) -> str | None:
    """Options of one job that contradict each other."""
    prints_text = request.format == "text" or request.output and not request.generate
    reporting = [name for name in given if name in _REPORTING]
    if request.generate and request.output is None and reporting:
        return f"{_flag(reporting[0])} shapes the report, so --generate needs -o with it"
    if request.generate and request.config == "auto":
        return "--generate needs the name of a config, not auto"
    if request.quiet and not prints_text:
        return f"--quiet does not go with --format {request.format}"
    if request.draw and (request.quiet or not prints_text and request.format != "html"):
        return "--draw needs the full text report or --format html"
    if request.paths.count("-") > 1:
        return "standard input (-) can be read only once"
    if request.output in ("", "-"):
        return "--output needs a file name; leave it out for standard output"
    return None


def parse(arguments: Sequence[str]) -> Request | int:
    """The request, or the exit code if help or a usage error was all there is."""
    if not arguments:
        context = _command.make_context("mazecheck", [], resilient_parsing=True)
        console.to_stderr(context.get_help() + "\n")
        return UNCHECKED
    # click would end a closed pipe with exit code 1, which here means "a rule failed".
    with redirect_stdout(io.StringIO()) as printed:
        try:
            outcome: Request | int = _command.main(
                list(arguments), "mazecheck", standalone_mode=False)
        except click.UsageError as error:
            console.say(f"error: {error.format_message()}")
            console.say("see mazecheck --help")
            return UNCHECKED
        except click.Abort:
            raise KeyboardInterrupt from None
    console.write(printed.getvalue())
    return outcome
