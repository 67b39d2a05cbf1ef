"""The real make, on a copy, with a recorder in place of the tools that its rules call."""

import json
import os
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from ...evidence.folder import MOST_TEXT, Folder
from ...evidence.keys import ENTER
from ...evidence.project import maybe, need
from ...evidence.tools import Call, MakeRecord, MakeRun, Makefile, Provision
from ...model.errors import Unavailable
from ...running import timeouts
from ...running.hook import recorder
from ...running.runner import Files, Printed
from ...running.scratch import list_project, read_plain
from ...running.server import Server
from ...running.transcript import tail
from ..project import Project
from ..provision import provision_of
from .toolbox import Toolbox

RULES = ("install", "run", "debug", "clean", "lint")
LINTERS = ("flake8", "mypy")
_NO_GOAL = "mazecheck-no-goal"
_TARGET = re.compile(r"([^\s#:=][^:=]*)::?(?!=)(.*)")
_ERROR = re.compile(r"(?m)^(?:[^:\n]+:(\d{1,9})|make): \*\*\* (.*?)\.  Stop\.")
_NOT_ITS_FAULT = re.compile(f"No rule to make target .{_NO_GOAL}")
_NO_COMMAND = re.compile(r"(?m): ([\w+][\w.+-]*): (?:[Cc]ommand )?not found"
                         r"|^make: ([\w+][\w.+-]*): No such file")
_MAY_BUILD = re.compile(r"(?i)build|wheel|sdist")
_SYSTEM_TOOL = re.compile(
    rb"(?<![\w.)}~/])/(?:usr/(?:local/)?)?bin/(python3?|python3\.\d+|pip3?|flake8|mypy)\b")
# It ends once the jobs that a rule starts with & have closed 9 too, so that they are recorded.
_WITH_ITS_JOBS = 'exec 8>&1; exit $("$0" "$@" 9>&1 >&8; echo $?)'
_MOST_BUILD_RULES, _MOST_KEPT = 4, 2**22


def read_database(text: str) -> dict[str, list[str]]:
    """The targets that have a recipe or a prerequisite, from `make -p`."""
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


class _Make:
    """make, in one copy."""

    def __init__(self, toolbox: Toolbox, server: Server, program: str) -> None:
        self.server, self._toolbox, self._program = server, toolbox, program

    def start(self, *arguments: str, fails: str = "") -> Printed:
        server = self.server
        return self._toolbox.run(
            server, "/bin/sh", "-c", _WITH_ITS_JOBS, self._program, *arguments,
            share=timeouts.RECORDED_MAKE,
            answer=f"yes{ENTER}", LC_ALL="C",
            PATH=f"{server.temp}/.local/bin:/usr/local/bin:/usr/bin:/bin", VIRTUAL_ENV="",
            PIP_NO_INDEX="1", RECORDER_HOME=server.temp, RECORDER_ROOT=server.work,
            RECORDER_FAILS=fails)

    def run(self, rule: str, fails: str = "") -> MakeRun:
        home = self.server.workspace.temp
        with suppress(FileNotFoundError):
            os.remove(os.path.join(home, "record"))
        printed = self.start(rule, fails=fails)
        calls = []
        record = read_plain(home, "record", 2**20) or b""
        for line in record.decode(errors="replace").split("\n"):
            with suppress(ValueError, TypeError, RecursionError):
                calls.append(Call(*json.loads(line.replace(f"{self.server.work}/", ""))))
        return MakeRun(calls, printed.code == 0, tail(printed.text),
                       _why_unfollowed(calls, printed))


def _why_unfollowed(calls: Sequence[Call], printed: Printed) -> str:
    """Return why a run of a rule says nothing about it, or ''."""
    if far := next((call.tool for call in calls if call.tool in recorder.OUT_OF_REACH), None):
        return f"it calls {far}"
    if printed.trouble or printed.code == 0:
        return printed.trouble and f"it {printed.trouble}"
    # `source` is no program that this machine lacks: /bin/sh has no such command.
    if (absent := _NO_COMMAND.search(printed.text)) and (name := absent[1]
                                                         or absent[2]) != "source":
        return f"it calls {name}, which is not installed here"
    unsure = [call.arguments[0] for call in calls if call.tool == "unsure" and call.arguments]
    faked = ["it may need files of a build that was not really made" for call in calls
             if call.tool in ("build", "python")]
    return "".join([*unsure, *faked][:1])


def _new_files(work: str, folder: Folder) -> dict[str, bytes | None]:
    """Return the code and the lists that are not the project's, for the linters to meet."""
    listing, own = list_project(work), set(folder.files)
    names = [name for name in listing.names if name.endswith((".py", ".txt")) and name not in own]
    names += [environment + recorder.IN_A_VENV for environment in listing.environments]
    return {name: read_plain(work, name, MOST_TEXT) for name in names[:500]}


def _with_recorded_paths(folder: Folder) -> Files:
    """Return the Makefile with /usr/bin/python3 as python3, which the recorder stands in for."""
    name = folder.makefile
    if not name or folder.is_too_large(name):
        return {}
    return {name: _SYSTEM_TOOL.sub(rb"\1", folder.data(name))}


@contextmanager
def _make_in_a_copy(folder: Folder, toolbox: Toolbox) -> Iterator[_Make]:
    if not (program := shutil.which("make")):
        raise Unavailable("make is not installed", "install GNU make")
    with toolbox.copy(_with_recorded_paths(folder)) as server:
        tools = os.path.join(server.workspace.temp, ".local", "bin")
        os.makedirs(tools, exist_ok=True)
        for tool in (*recorder.TOOLS, *(() if server.host.sandbox else recorder.GUARDED)):
            with open(os.open(f"{tools}/{tool}", os.O_WRONLY | os.O_CREAT, 0o755), "w") as script:
                script.write(recorder.script_for(tool, server.host.python.base,
                                                 f"{server.hook}/recorder.py"))
        yield _Make(toolbox, server, os.path.realpath(program))


def read_makefile(project: Project) -> Makefile:
    if not (name := project.folder.makefile):
        return Makefile(None)
    folder, toolbox = project.folder, need(project.toolbox)
    with _make_in_a_copy(folder, toolbox) as make:
        database = make.start("-prRq", _NO_GOAL)
    if database.trouble:
        raise Unavailable(f"make, which was only reading {name}, {database.trouble}",
                          "look for a $(shell ...) that hangs")
    toolbox.versions |= {f"make {v}"
                         for v in re.findall(r"# GNU Make ([\d.]+)", database.text)[:1]}
    for line, message in _ERROR.findall(database.text):
        if not _NOT_ITS_FAULT.match(message):
            return Makefile(name, (message, int(line) if line else None))
    return Makefile(name, None, read_database(database.text))


def run_rules(project: Project) -> MakeRecord:
    folder, makefile = project.folder, need(project.evidence.makefile)
    if makefile.recipes.keys().isdisjoint(RULES):
        return MakeRecord()
    toolbox = need(project.toolbox)
    # What running and linting would have left for clean.
    imported = {os.path.dirname(source.name) for source in project.code.program[1:]
                if source.name in folder.files}
    caches = [".mypy_cache", *(os.path.join(each, "__pycache__") for each in sorted(imported))]
    with _make_in_a_copy(folder, toolbox) as make:
        work = make.server.workspace.work
        rules = {"install": make.run("install")} if "install" in makefile.recipes else {}
        installed = _new_files(work, folder)
        rules |= {rule: make.run(rule) for rule in ("lint", "run", "debug")
                  if rule in makefile.recipes}
        swallowed = [tool for tool in LINTERS if MakeRecord(rules).calls_of("lint", tool)
                     and make.run("lint", fails=tool).succeeded]
        if "clean" not in makefile.recipes:
            return MakeRecord(rules, swallowed, installed=installed)
        planted = [f"{cache}/planted.pyc" for cache in caches]
        for name in planted:
            make.server.workspace.plant(name)
        present = [name for name in folder.files if os.path.lexists(f"{work}/{name}")]
        rules["clean"] = make.run("clean")
        return MakeRecord(rules, swallowed,
                          [os.path.dirname(name)
                           for name in planted if os.path.exists(f"{work}/{name}")],
                          [name for name in present if not os.path.lexists(f"{work}/{name}")],
                          installed)


def provision(project: Project) -> Provision:
    record = maybe(project.evidence.make)
    return provision_of(record, project.folder) if record else Provision(is_known=False)


def sources_built(project: Project) -> tuple[str, Files] | None:
    """Return a rule that builds a package, and the files that it builds it from."""
    folder, toolbox = project.folder, need(project.toolbox)
    makefile = need(project.evidence.makefile)
    likely = [rule for rule, lines in makefile.recipes.items()
              if rule not in RULES and not rule.startswith((".", "%"))
              and any(_MAY_BUILD.search(line) and not re.match(r"@?-?(?:echo|rm|printf)\b", line)
                      for line in lines)]
    for rule in sorted(likely, key=lambda rule: not _MAY_BUILD.search(rule))[:_MOST_BUILD_RULES]:
        with _make_in_a_copy(folder, toolbox) as make:
            if "install" in makefile.recipes:
                make.run("install")
            for name in folder.archives:  # or make might find them up to date
                with suppress(OSError):
                    os.utime(f"{make.server.workspace.work}/{name}", (0, 0), follow_symlinks=False)
            for call in make.run(rule).calls:
                kept = os.path.join(make.server.workspace.temp, os.path.basename(call.note))
                if call.tool == "build" and call.note and not os.path.islink(kept):
                    return rule, {name: read_plain(kept, name, _MOST_KEPT)
                                  for name in list_project(kept).names if not name.endswith("/")}
    return None
