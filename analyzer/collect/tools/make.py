"""Running the real make with the real tools, and noting each Python that it starts."""

import json
import os
import re
import shutil
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ...evidence.tools import Call, MakeRun, Makefile
from ...model.errors import Unavailable
from ...running import timeouts
from ...running.account import Account
from ...running.scratch import read_plain, remove
from ...running.transcript import tail
from .obstacles import index_trouble, lasting_obstacle
from .toolbox import Toolbox

RULES = ("install", "run", "debug", "clean", "lint")
LINTERS = ("flake8", "mypy")
_NO_GOAL = "mazecheck-no-goal"
_NOTES = "mazecheck-notes"
_BYTECODE = f"a.{sys.implementation.cache_tag}.pyc"  # a name as Python gives it, for py3clean
_TARGET = re.compile(r"([^\s#:=][^:=]*)::?(?!=)(.*)")
_ERROR = re.compile(r"(?m)^(?:[^:\n]+:(\d{1,9})|make): \*\*\* (.*?)\.  Stop\.")
_NOT_ITS_FAULT = re.compile(f"No rule to make target .{_NO_GOAL}")
_MOST_NOTE_BYTES = 2**20


def read_database(text: str) -> dict[str, list[str]]:
    """Return the recipe of each target in the output of `make -p`, as a list of lines.

    A target that has neither a recipe nor a prerequisite is left out.
    """
    recipes: dict[str, list[str]] = {}
    files = text.rpartition("\n# Files\n")[2].partition("\n# files hash-table stats")[0]
    for block in files.split("\n\n") if "\n# Files\n" in text else ():
        lines = block.strip("\n").split("\n")
        rules = [rule for line in lines if (rule := _TARGET.fullmatch(line))
                 and "=" not in rule[2]]
        if rules and "# Not a target:" not in lines:
            start = next((n for n, line in enumerate(lines) if "recipe to execute" in line
                          or "commands to execute" in line), None)
            if start is not None or rules[0][2].strip():
                recipes.setdefault(rules[0][1].strip(), []).extend(
                    [] if start is None else [line.strip() for line in lines[start + 1:]])
    return recipes


def _make_program() -> str:
    """Return the path of make, or raise Unavailable if it is not installed."""
    if not (program := shutil.which("make")):
        raise Unavailable("make is not installed.", "Install GNU make.")
    return os.path.realpath(program)


def read_makefile(toolbox: Toolbox) -> Makefile:
    """Let make read the Makefile without running a rule. Return its recipes, or its error."""
    if not (name := toolbox.folder.makefile):
        return Makefile(None)
    program = _make_program()
    with toolbox.copy() as account:
        toolbox.add_tools(account)
        database = toolbox.run(account, program, "-prRq", _NO_GOAL,
                               share=timeouts.READING_A_MAKEFILE)
    if database.limit:
        raise Unavailable(f"make {database.limit}, while it was only reading {name}.",
                          f"Look for a $(shell ...) in {name} that does not end.")
    for version in re.findall(r"# GNU Make ([\d.]+)", database.text)[:1]:
        toolbox.versions.add(f"make {version}")
    for line, message in _ERROR.findall(database.text):
        if not _NOT_ITS_FAULT.match(message):
            return Makefile(name, (message, int(line) if line else None))
    return Makefile(name, None, read_database(database.text))


class Make:
    """Runs the project's make rules in one account, which has an evaluator's tools."""

    def __init__(self, toolbox: Toolbox, account: Account) -> None:
        self.account, self._toolbox = account, toolbox
        self._tunnel = toolbox.tunnel()

    @property
    def has_downloaded(self) -> bool:
        return bool(self._tunnel and self._tunnel.downloaded)

    def run(self, rule: str, failing_linter: str = "") -> MakeRun:
        """Run one rule, and return which tools it called and whether it succeeded.

        A failure that is not the project's fault comes with an obstacle. `failing_linter` names a
        linter that is made to fail, to see whether the rule then fails too.
        """
        account, tunnel = self.account, self._tunnel
        remove(os.path.join(account.folders.temp, _NOTES))
        if tunnel:
            tunnel.refused = tunnel.failure = ""
        starts_program = rule in ("run", "debug")
        variables = {
            "MAZECHECK_WATCHER": f"{account.hook}/under_make/sitecustomize.py",
            "MAZECHECK_NOTES": f"{account.inside.temp}/{_NOTES}",
            "MAZECHECK_WORK": account.inside.work, "MAZECHECK_FAILS": failing_linter,
            "MAZECHECK_PROGRAM": "*" if starts_program else self._toolbox.folder.script or ""}
        once = [] if rule == "install" else ["--old-file=install"]  # many rules depend on it
        printed = self._toolbox.run(account, _make_program(), "--silent", *once, rule,
                                    variables=variables, tunnel=tunnel)
        run = MakeRun(calls=list(self._calls()), succeeded=printed.code == 0,
                      log=tail(printed.text), refused=tunnel.refused if tunnel else "")
        # An install that goes on after an error may succeed without what it could not get.
        is_spoilt = rule == "install" and tunnel and (tunnel.failure or tunnel.is_full)
        if failing_linter or (run.succeeded and not is_spoilt):
            return run
        run = run._replace(succeeded=False)
        has_asked = self.has_downloaded or (tunnel and tunnel.failure)
        if trouble := index_trouble(printed, tunnel if has_asked else None):
            return run._replace(obstacle=trouble, may_pass=True)
        if rule == "lint" and not self._toolbox.python_with("pip").has("flake8") and not run.calls:
            return run._replace(obstacle="flake8 and mypy could not be installed", may_pass=True)
        return run._replace(obstacle=lasting_obstacle(printed, tunnel, self._toolbox.why_offline))

    def _calls(self) -> Iterator[Call]:
        """Yield each start of a Python in the last rule, as running/hook/under_make noted it."""
        notes = read_plain(self.account.folders.temp, _NOTES, _MOST_NOTE_BYTES) or b""
        text = notes.decode(errors="replace").replace(f'"{self.account.inside.work}/', '"./')
        for line in text.split("\n"):
            with suppress(ValueError, TypeError, RecursionError):
                tool, arguments, folder, missing, is_debugged, prefix = json.loads(line)
                prefix = self.account.outside(
                    os.path.normpath(os.path.join(self.account.inside.work, prefix)))
                top = os.path.dirname(self.account.folders.work)
                yield Call(tool=str(tool), arguments=list(map(str, arguments)), folder=str(folder),
                           missing=list(map(str, missing)), is_debugged=bool(is_debugged),
                           environment=os.path.relpath(prefix, top))

    def lint(self) -> tuple[MakeRun, list[str]]:
        """Run make lint. Return that run, and each linter whose failure does not fail the rule."""
        run, swallowed = self.run("lint"), []
        for linter in LINTERS:
            planted = self.run("lint", failing_linter=linter)
            seen = {call.tool for call in run.calls}
            run = run._replace(calls=[*run.calls, *(call for call in planted.calls
                                                    if call.tool not in seen)])
            if planted.succeeded and any(call.tool == linter for call in planted.calls):
                swallowed.append(linter)
        return run, swallowed

    def clean(self, caches: Collection[str]) -> tuple[MakeRun, list[str], list[str]]:
        """Create these cache folders, and then run make clean.

        Return that run, the caches that are still there, and the project's files that are gone.
        """
        work = Path(self.account.folders.work)
        planted = [cache for cache in caches if self.account.holds(str(work / cache / _BYTECODE))]
        for cache in planted:
            with suppress(OSError):
                (work / cache).mkdir(exist_ok=True)
                (work / cache / _BYTECODE).touch()
        present = [name for name in self._toolbox.folder.files if os.path.lexists(work / name)]
        run = self.run("clean")
        return (run, [cache for cache in planted if (work / cache / _BYTECODE).exists()],
                [name for name in present if not os.path.lexists(work / name)])


@contextmanager
def make_in_a_copy(toolbox: Toolbox, account: Account) -> Iterator[Make]:
    """Yield make in a copy of an account, for a rule that may delete what was installed."""
    with toolbox.copy() as duplicate:
        own = set(toolbox.folder.files)
        for source, target in zip(account.folders[:2], duplicate.folders[:2]):  # work and home
            def names_to_skip(parent: str, names: list[str]) -> list[str]:
                """Return the names that are not copied: the project's own files, and bytecode."""
                paths = {name: os.path.relpath(f"{parent}/{name}", source) for name in names}
                return [name for name in names if paths[name] in own or name == "__pycache__"]

            with suppress(shutil.Error):
                shutil.copytree(source, target, symlinks=True, ignore=names_to_skip,
                                copy_function=_link_or_copy, dirs_exist_ok=True)
        duplicate.readable = [*account.readable, *account.folders]
        duplicate.path = [each.replace(account.inside.home, duplicate.inside.home)
                          for each in account.path]
        yield Make(toolbox, duplicate)


def _link_or_copy(source: str, target: str) -> None:
    """Make a hard link to the file, which is fast, or else copy it."""
    try:
        os.link(source, target)
    except OSError:
        shutil.copy2(source, target)
