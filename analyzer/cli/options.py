"""The options of the command line, with their help and their completion in a shell."""

import math
import re
from collections.abc import Sequence
from typing import Any

import click
from click.shell_completion import CompletionItem

from ..model.grid import Cell
from ..model.options import ASSIGNMENTS, MODES
from ..reports import FORMATS
from ..rules import FAMILIES, family_of, rules_of
from . import console
from .request import Request


def _cell(context: click.Context, option: click.Parameter, text: str | None) -> Cell | None:
    if text is None:
        return None
    if match := re.fullmatch(r"\(?(-?[0-9]{1,18}) ?, ?(-?[0-9]{1,18})\)?", text):
        return int(match[1]), int(match[2])
    raise click.BadParameter(f"{text!r} is not x,y. Write two numbers, such as 0,0.")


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
        raise click.BadParameter("Name a rule or a family. mazecheck --explain lists them.")
    return rules


def _seconds(context: click.Context, option: click.Parameter, seconds: float) -> float:
    if math.isnan(seconds):  # which no range refuses
        raise click.BadParameter("nan is not a number of seconds.")
    return seconds


def _instant(context: click.Context, option: click.Parameter, text: str | None) -> object:
    if text is None:
        return None
    from ..gradebook.dates import FORM, instant_of

    try:
        return instant_of(text.strip())
    except ValueError as error:
        raise click.BadParameter(f"{error} {FORM}") from None


def _last(context: click.Context, option: click.Parameter, names: Sequence[str]) -> str | None:
    for name in () if context.resilient_parsing else names[:-1]:
        console.say(f"warning: Only the last --output counts, so {name} is not written.")
    return names[-1] if names else None


def _complete_path(
    context: click.Context, option: click.Parameter, typed: str
) -> list[CompletionItem]:
    return [CompletionItem(typed, type="file")]


def _complete_rule(context: click.Context, option: click.Parameter, typed: str) -> list[str]:
    """Return the completions of the last name in a list such as borders,pa."""
    earlier, comma, start = typed.rpartition(",")
    names = [*FAMILIES, *(rule.id for rule in rules_of(*FAMILIES))]
    return [earlier + comma + name for name in names if name.startswith(start)]


def _option(*names: str, help: str, **settings: Any) -> click.Option:
    """Return an option whose default is that of its field in Request."""
    field = names[-1].split("/")[0].removeprefix("--").replace("-", "_")
    default = Request._field_defaults[field]
    if default not in (None, False, ()):
        help += f"  [default: {default}]"
    if settings.get("metavar", "").startswith(("FILE", "DIR", "PATH")):
        settings["shell_complete"] = _complete_path
    return click.Option(names, default=() if settings.get("multiple") else default, help=help,
                        **settings)


_COUNT, _POSITIVE = click.IntRange(min=0), click.IntRange(min=1)
GROUPS = {
    "What to do (without one of these, mazecheck checks maze files)": [
        _option("--evaluate", is_flag=True,
                help="Check a whole project, as an evaluator would. Name its folder, its git URL "
                "or a list of students. The default is the current folder."),
        _option("--watch", is_flag=True,
                help="Check again each time you save a file. It shows your progress and the "
                "first thing to fix, and it works in an empty folder too."),
        _option("--failed", is_flag=True,
                help="Check only the rules that failed or warned last time, and the rules that "
                "those failures kept from running."),
        _option("--replay", metavar="RUN",
                help="Run the program again in this terminal, with a config that failed. A "
                "report gives the command."),
        _option("--submission", is_flag=True,
                help="Run a_maze_ing.py and check its mazes, but not the rest of the project."),
        _option("--generate", is_flag=True, help="Print a new maze file."),
        _option("--explain", metavar="[RULE]", is_flag=False, flag_value="",
                shell_complete=_complete_rule,
                help="Explain a rule or a root cause. Without a name, list them all."),
    ],
    "What is checked": [
        _option("--mode", type=click.Choice(MODES), metavar="MODE",
                help="The kind of maze: perfect, pacman or auto. auto follows PERFECT in the "
                "config. Without a config, it takes a maze with no loop as perfect."),
        _option("--assignment", type=click.Choice(ASSIGNMENTS), metavar="VERSION",
                help="The version of the assignment: 2.1, 2.2 or 2.3. Use 2.1 for every version "
                "that has no Pac-Man rules."),
        _option("--only", metavar="RULE,...", multiple=True, callback=_rules,
                shell_complete=_complete_rule,
                help="Check only these rules, or families of rules."),
        _option("--ignore", metavar="RULE,...", multiple=True, callback=_rules,
                shell_complete=_complete_rule, help="Skip these rules, or families of rules."),
        _option("--min-loops", type=_COUNT, metavar="N",
                help="A Pac-Man maze needs at least this many loops."),
        _option("--max-dead-ends", type=_COUNT, metavar="N",
                help="A Pac-Man maze may have at most this many real dead ends."),
        _option("--strict", is_flag=True, help="Count a warning as a failure."),
        _option("--settings", metavar="FILE",
                help="Read options and the settings of a course from this TOML file."),
    ],
    "Checking maze files": [
        _option("--config", metavar="FILE|auto",
                help="Check that the maze matches this config. With auto, use the config whose "
                "OUTPUT_FILE names the maze."),
        _option("--only-mazes", is_flag=True,
                help="Skip the named files that are not mazes. This is meant for pre-commit."),
    ],
    "The report": [
        _option("--format", type=click.Choice(FORMATS), metavar="NAME",
                help=f"The format of the report: {', '.join(FORMATS)}."),
        _option("-o", "--output", metavar="FILE", multiple=True, callback=_last,
                help="Also write the report to this file. The ending chooses the format: .html, "
                ".json, .csv, .xml, or .svg for a picture. With --generate, write the maze."),
        _option("--annotate", is_flag=True,
                help="Print GitHub annotations in place of the text report."),
        _option("-q", "--quiet", is_flag=True, help="Print only one line for each input."),
        _option("-v", "--verbose", is_flag=True,
                help="For a project, show every rule and every detail."),
        _option("--draw/--no-draw",
                help="Always or never draw the maze. By default, a single maze is drawn if it "
                "fails."),
        _option("--color", type=click.Choice(("auto", "always", "never")), metavar="WHEN",
                help="When to use colours: always, never or auto. auto uses them in a terminal, "
                "and obeys NO_COLOR and FORCE_COLOR."),
    ],
    "Checking projects": [
        _option("--reports", metavar="DIR",
                help="Keep a page for each project in this folder, with an index. A project that "
                "has not changed is not checked again."),
        _option("--install/--no-install",
                help="Allow or forbid downloads of the libraries and tools that a project needs. "
                "By default, --evaluate downloads them and --submission does not."),
        _option("--runs", type=click.IntRange(1, 10_000), metavar="N",
                help="How many ordinary configs to try. If you give this option, a slow program "
                "gets all of its runs too."),
        _option("--timeout", type=click.FloatRange(0, 86_400, min_open=True), callback=_seconds,
                metavar="SECONDS", help="Stop a run of the program after this time."),
        _option("--jobs", type=click.IntRange(1, 256), metavar="N",
                help="How many runs to make at the same time. The default is one for each core."),
        _option("--python", metavar="PATH",
                help="Run the project with this Python. The default is python3, or a newer one "
                "if the project needs it."),
        _option("--as-is", is_flag=True,
                help="Do not skip the program's sleeps, and use the real mlx library."),
        _option("--sandbox", type=click.Choice(("auto", "require", "off")), metavar="CHOICE",
                help="How to isolate the project's code. auto uses bubblewrap, or else Landlock. "
                "require accepts only bubblewrap. off runs the program without a sandbox."),
        _option("--artifacts", metavar="DIR",
                help="Keep the config, the maze and the output of failing runs in this folder."),
        _option("--trace", metavar="FILE", help="Write a log of every run to this file."),
        _option("--rev", metavar="REV", help="Check this commit, and not the current files."),
        _option("--before", metavar="DATE", callback=_instant,
                help="Check the last commit before this deadline, such as 2026-12-21T23:42."),
    ],
    "Generating a maze": [
        _option("--width", type=_POSITIVE, metavar="N",
                help="The number of columns.  [default: 20]"),
        _option("--height", type=_POSITIVE, metavar="N",
                help="The number of rows.  [default: 15]"),
        _option("--entry", metavar="X,Y", callback=_cell,
                help="The cell of the entry.  [default: top left]"),
        _option("--exit", metavar="X,Y", callback=_cell,
                help="The cell of the exit.  [default: bottom right]"),
        _option("--seed", metavar="SEED",
                help="A number or a word. The same seed gives the same maze.  [default: random]"),
        _option("--algorithm", metavar="NAME",
                help="One of backtracker, prim, kruskal and wilson."),
        _option("--defect", metavar="NAME",
                help="Break the maze on purpose. Name a rule, a root cause, pattern-missing or "
                "pattern-stray."),
    ],
}
OPTIONS = [option for options in GROUPS.values() for option in options]
PATHS = click.Argument(["paths"], nargs=-1, metavar="[FILE|DIR|-]...",
                       shell_complete=_complete_path)
