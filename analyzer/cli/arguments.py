"""The options, their help, and which of them go together."""

import io
import math
import os
import re
from collections.abc import Sequence
from contextlib import redirect_stdout
from typing import Any

import click

from ..model.grid import Cell
from ..model.options import ASSIGNMENTS, MODES
from ..model.version import VERSION
from ..reports import FORMAT_OF_SUFFIX, FORMATS
from ..rules import FAMILIES, RUN_FAMILIES, family_of
from . import console
from .request import UNCHECKED, Request

_EXAMPLES = """\b
Examples:
  mazecheck --evaluate                      will this project pass its defence?
  mazecheck --watch                         while you write it: what to mend next
  mazecheck --failed                        is what failed last time fixed?
  mazecheck out.txt                         check one maze
  mazecheck out.txt config.txt              hold it to its config too
  mazecheck cohort/ --config auto           a table of every maze in a folder
  mazecheck --submission my_project/        only run and grade the program
  mazecheck --generate --seed 1 > out.txt   make a maze
  mazecheck --explain dead-ends             what a rule means

\b
Exit codes: 0 passed, 1 a rule failed, 2 something could not be checked,
3 a bug in mazecheck, 130 interrupted.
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
        for rule in rules:
            family_of(rule)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None
    if lists and not rules and option.name == "only":
        raise click.BadParameter("name a rule or a family")
    return rules


def _seconds(context: click.Context, option: click.Parameter, seconds: float) -> float:
    if math.isnan(seconds):  # which no range refuses
        raise click.BadParameter("nan is not a number of seconds")
    return seconds


def _instant(context: click.Context, option: click.Parameter, text: str | None) -> object:
    if text is None:
        return None
    from ..gradebook.dates import FORM, instant_of

    try:
        return instant_of(text.strip())
    except ValueError as error:
        raise click.BadParameter(f"{error}; {FORM}") from None


def _last(context: click.Context, option: click.Parameter, names: Sequence[str]) -> str | None:
    for name in names[:-1]:
        console.say(f"warning: only the last --output counts, so {name} is not written")
    return names[-1] if names else None


def _option(*names: str, help: str, **settings: Any) -> click.Option:
    """An option whose default is that of its field in Request."""
    field = names[-1].split("/")[0].removeprefix("--").replace("-", "_")
    default = Request._field_defaults[field]
    if default not in (None, False, ()):
        help += f"  [default: {default}]"
    return click.Option(names, default=() if settings.get("multiple") else default, help=help,
                        **settings)


_COUNT, _POSITIVE = click.IntRange(min=0), click.IntRange(min=1)
_GROUPS = {
    "Jobs (without one, the files are checked)": [
        _option("--evaluate", is_flag=True,
                help="Fill in the evaluation sheet for the project here, or in each DIR, git URL "
                "or row of a roster."),
        _option("--submission", is_flag=True,
                help="Only run and grade the a_maze_ing.py in each DIR, or here."),
        _option("--failed", is_flag=True,
                help="Check only what failed or warned here last time."),
        _option("--watch", is_flag=True,
                help="Check again on each save, and show only what to mend first."),
        _option("--replay", metavar="RUN",
                help="Start the program on a run that a report names, in this terminal."),
        _option("--generate", is_flag=True, help="Print a new maze file."),
        _option("--explain", metavar="[ID]", is_flag=False, flag_value="",
                help="Explain a rule or a root cause; alone, list them."),
    ],
    "What is checked": [
        _option("--mode", type=click.Choice(MODES),
                help="The kind of maze. auto: the config's, or perfect if it has no loop."),
        _option("--assignment", type=click.Choice(ASSIGNMENTS),
                help="Its version; 2.1 stands for all before the Pac-Man rules, and 2.3 is "
                "taken as 2.2."),
        _option("--only", metavar="RULE|FAMILY,...", multiple=True, callback=_rules,
                help="Check just these."),
        _option("--ignore", metavar="RULE|FAMILY,...", multiple=True, callback=_rules,
                help="Skip these."),
        _option("--min-loops", type=_COUNT, metavar="N", help="Loops that a board needs."),
        _option("--max-dead-ends", type=_COUNT, metavar="N",
                help="Real dead ends that a board may have."),
        _option("--strict", is_flag=True, help="Warnings fail too."),
        _option("--settings", metavar="FILE",
                help="Read options, [keys], [levels] and decisions from this TOML file."),
    ],
    "Checking files": [
        _option("--config", metavar="FILE|auto",
                help="Hold mazes to this config; auto: each to the one beside it."),
        _option("--only-mazes", is_flag=True,
                help="Pass over named files that are not mazes, as in a directory."),
    ],
    "The report": [
        _option("--format", type=click.Choice(FORMATS), metavar="NAME",
                help=f"One of {', '.join(FORMATS)}; with -o, by its ending."),
        _option("-o", "--output", metavar="FILE", multiple=True, callback=_last,
                help="Write the report (or generated maze) here; print the text report."),
        _option("--annotate", is_flag=True,
                help="Print GitHub annotations in place of the text report."),
        _option("-q", "--quiet", is_flag=True, help="One verdict line per input."),
        _option("-v", "--verbose", is_flag=True,
                help="For a project: every rule, finding and drawing."),
        _option("--draw/--no-draw",
                help="Always or never draw the maze.  [default: if a single file fails]"),
        _option("--color", type=click.Choice(("auto", "always", "never")),
                help="auto: on a terminal; NO_COLOR and FORCE_COLOR apply."),
    ],
    "Grading projects": [
        _option("--reports", metavar="DIR",
                help="Keep a page for each project here, and an index; skip unchanged ones."),
        _option("--install/--no-install",
                help="Install what is needed into a cache.  [default: with --evaluate]"),
        _option("--runs", type=click.IntRange(1, 10_000), metavar="N",
                help="Ordinary configs to run; given, the plan is never cut short."),
        _option("--timeout", type=click.FloatRange(0, 86_400, min_open=True), callback=_seconds,
                metavar="SECONDS", help="The time that one run may take."),
        _option("--jobs", type=click.IntRange(1, 256), metavar="N",
                help="Runs at a time.  [default: the cores]"),
        _option("--python", metavar="PATH",
                help="The interpreter.  [default: python3, or one that the project needs]"),
        _option("--as-is", is_flag=True,
                help="Let sleeps take their time, and use the real mlx, not a stand-in."),
        _option("--sandbox", type=click.Choice(("auto", "require", "off")),
                help="auto: bubblewrap, or else Landlock; require: bubblewrap."),
        _option("--artifacts", metavar="DIR",
                help="Keep the config, maze, log and trace of failing runs here."),
        _option("--trace", metavar="FILE", help="Log each run, key and decision here."),
        _option("--rev", metavar="REV", help="Grade this commit, not the work tree."),
        _option("--before", metavar="DATE", callback=_instant,
                help="Grade the last commit before this deadline, such as 2026-12-21T23:42."),
    ],
    "Generating": [
        _option("--width", type=_POSITIVE, metavar="N", help="Columns.  [default: 20]"),
        _option("--height", type=_POSITIVE, metavar="N", help="Rows.  [default: 15]"),
        _option("--entry", metavar="X,Y", callback=_cell, help="[default: top left]"),
        _option("--exit", metavar="X,Y", callback=_cell, help="[default: bottom right]"),
        _option("--seed", metavar="SEED", help="A number or a word.  [default: random]"),
        _option("--algorithm", metavar="NAME", help="backtracker, prim, kruskal or wilson."),
        _option("--defect", metavar="NAME",
                help="Break the maze: a rule, a root cause, pattern-missing or pattern-stray."),
    ],
}
_PARAMETERS = [click.Argument(["paths"], nargs=-1, metavar="[FILE|DIR|-]..."),
               *(option for options in _GROUPS.values() for option in options)]


class _Grouped(click.Command):
    def format_options(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        others = [option for option in self.get_params(context) if option not in _PARAMETERS]
        groups: dict[str, Sequence[click.Parameter]] = {**_GROUPS, "Other": others}
        for title, options in groups.items():
            with formatter.section(title):
                records = (option.get_help_record(context) for option in options)
                formatter.write_dl([record for record in records if record], col_max=24)


@click.command("mazecheck", cls=_Grouped, params=list(_PARAMETERS), epilog=_EXAMPLES,
               context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, message="mazecheck %(version)s")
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
    if chosen.get("watch") and chosen.keys().isdisjoint({"evaluate", "submission", "failed"}) and (
        all(os.path.isfile(f"{path}/a_maze_ing.py") for path in chosen.get("paths", ()))
    ):
        chosen["evaluate"] = True
        given.append("evaluate")
    if "rev" in chosen and "before" in chosen:
        raise click.UsageError("--rev and --before each choose the commit; give one of them")
    request = Request(**chosen, given=tuple(given))
    if request.output and "format" not in given and not request.generate:
        suffix = os.path.splitext(request.output)[1].lower()
        request = request._replace(format=FORMAT_OF_SUFFIX.get(suffix, request.format))
    if problem := _misfit(request, given) or _clash(request, given):
        raise click.UsageError(problem)
    return request


def _with_settings(chosen: dict[str, Any], context: click.Context) -> dict[str, Any]:
    """The command line wins. A course's file serves every job, each with what applies to it."""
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
    """An option that belongs to another job."""
    job = next((job for job in _JOBS if job in given), "paths")
    if job == "reports" and set(given) - {"reports", "settings"}:
        return "--reports needs --submission or --evaluate; alone, it only rebuilds the index"
    for name in given:
        if name == job or name in _JOBS[job]:
            continue
        if job != "paths":
            return f"{_flag(name)} does not go with {_flag(job)}"
        owners = [_flag(other) for other, names in _JOBS.items()
                  if name in names and other not in ("replay", "failed")]
        return f"{_flag(name)} needs {' or '.join(owners)}"
    for name in request.only:
        if (family := family_of(name)) not in _FAMILIES_OF.get(job, FAMILIES[:1]):
            owners = [_flag(other) for other in ("submission", "evaluate")
                      if family in _FAMILIES_OF[other]]
            return f"--only {name} needs {' or '.join(owners)}"
    return "name a file to check" if job == "paths" and not request.paths else None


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
    if (request.failed or request.watch) and (request.rev is not None or request.before):
        return "--failed and --watch check the work tree, so they do not go with --rev or --before"
    if request.watch and (request.reports or "-" in request.paths or os.name != "posix"):
        return "--watch needs Linux or macOS, and does not go with --reports or -"
    if request.paths.count("-") > 1:
        return "standard input (-) can be read only once"
    if request.output in ("", "-"):
        return "--output needs a file name; leave it out for standard output"
    return "--reports needs the name of a folder" if request.reports == "" else None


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
