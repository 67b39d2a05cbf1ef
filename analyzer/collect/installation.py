"""Running a project's make rules in a fresh account, and keeping what they leave."""

import glob
import hashlib
import os
import pickle
import re
import tempfile
import time
from collections.abc import Collection, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from ..evidence.code import Code
from ..evidence.folder import Folder
from ..evidence.libraries import declarations, library_of, requirements_files
from ..evidence.python import Interpreter
from ..evidence.tools import MakeRecord
from ..model.errors import InputError, Unavailable, problem_of
from ..model.version import VERSION
from ..running.account import Account, Folders
from ..running.cache import digest, kept_account, renew_account
from ..running.environments import with_sites
from ..running.interpreter import installed_pythons
from ..running.locks import locked
from ..running.scratch import list_project, remove
from .tools.make import Make, make_in_a_copy, read_makefile
from .tools.obstacles import index_trouble
from .tools.toolbox import Files, Toolbox, copy_files, add_hook_to

_SUMMARY = "summary.pickle"  # beside the account's folders, so no sandbox can reach it
_NOT_COMPILED = r"/(?:tests?|mypyc?|pip|setuptools|_pytest|lexers|f2py)/"
_LONG_AGO = 1e9  # a time of change, in 2001; a zip file cannot hold one before 1980


class Made(NamedTuple):
    """What an account holds, and what it was made from."""

    record: MakeRecord = MakeRecord()
    tools: Sequence[str] = ()  # the shared folders of packages that its python3 sees
    read: dict[str, str] = {}  # the project's files that the rules read, with their digests
    names: Sequence[str] = ()  # all of the project's files
    stamp: str = ""  # mazecheck's version, and the month


def _version_and_month() -> str:
    """Return text that changes with mazecheck's version and each month, to renew installs."""
    return f"{VERSION} {time.strftime('%Y%m')}"


def _digest_of(folder: Folder, name: str) -> str:
    """Return the SHA-256 of one of the project's files, or '' if it cannot be read."""
    try:
        return hashlib.sha256(Path(folder.path(name)).read_bytes()).hexdigest()
    except OSError:
        return ""


def _sites_of(account: Account, environments: Sequence[str]) -> list[str]:
    """Return the site-packages folders of these environments, of poetry, and of ~/.local."""
    home = glob.escape(account.folders.home)
    patterns = [*map(glob.escape, environments), f"{home}/.cache/pypoetry/virtualenvs/*",
                f"{home}/.local"]
    found = (site for each in patterns for site in glob.glob(f"{each}/lib/python3*/site-packages"))
    return list(dict.fromkeys(filter(account.holds, map(os.path.normpath, found))))


class Installation:
    """What the evaluator has after make install."""

    def __init__(self, toolbox: Toolbox, code: Code, account: Account, made: Made,
                 why_not_made: Unavailable | None = None) -> None:
        self.why_not_made = why_not_made  # if make could not be run at all
        self.account, self.record, self._made = account, made.record, made
        self._toolbox, self._code, self._lock = toolbox, code, Lock()
        self.place = os.path.dirname(account.folders.work)  # for more that is kept with it
        self._in_project = [os.path.join(account.folders.work, name)
                            for name in self.record.environments]
        self.trouble: Unavailable | None = None  # in installing a library that it lacks

    @property
    def files(self) -> Files:
        """Return the project's files plus those that make has left, without environments."""
        left = [name for name in self.record.left if name not in self._toolbox.files]
        return {**self._toolbox.files, **dict.fromkeys(left, self.account.folders.work)}

    def _sites_used_by(self, rule: str, tool: str) -> tuple[list[str], list[str]]:
        """Return two lists of site-packages folders.

        The first has the one folder that `tool` used under the make rule `rule`, or is empty if
        that was not seen. The second has all the folders that make install has left.
        """
        used = [os.path.join(self.place, call.environment)
                for call in self.record.calls_of(rule, tool)][:1]
        sites = _sites_of(self.account, [*used, *self._in_project])
        return [site for site in sites if used and site.startswith(f"{used[0]}/")][:1], sites

    def _python_with(self, sites: Sequence[str], more: Sequence[str] = ()) -> Interpreter:
        """Return a Python that has the packages in the site-packages folders `sites`.

        Its version is that of the first folder, and folders of other versions are left out. `more`
        are folders for the chosen Python, and are added only if it is that one.
        """
        toolbox, python = self._toolbox, self._toolbox.python

        def belongs_to(site: str, each: Interpreter) -> bool:
            return site.endswith("/python%d.%d/site-packages" % each.version[:2])

        if sites and not belongs_to(sites[0], python):
            python = next((each for each in installed_pythons() if belongs_to(sites[0], each)),
                          python)
        sites = [site for site in sites if belongs_to(site, python)]
        if python is toolbox.python:
            if any(site.startswith(f"{self.account.folders.home}/.local/") for site in sites):
                sites += self._made.tools
            sites += more
            if not toolbox.setup.installs:
                sites += python.sites
        return with_sites(python, sites, toolbox.scratch)

    def program_python(self) -> Interpreter:
        """Return the Python that make run uses; or if that is unknown, one with all packages."""
        used, sites = self._sites_used_by("run", "python")
        return self._python_with(used or sites)

    def whole_python(self) -> Interpreter:
        """Return a Python with all that make install installed, wherever it put that."""
        return self._python_with(self._sites_used_by("run", "python")[1])

    def linter_python(self, linter: str) -> Interpreter:
        """Return a Python with the linter that make install leaves, or else with the newest."""
        for site in self._sites_used_by("lint", linter)[1]:
            if os.path.isdir(os.path.join(site, linter)):
                return self._python_with([site])
        return self._toolbox.python_with(linter)

    def editable_folders(self, python: Interpreter) -> list[str]:
        """Return the folders of the project that `pip install -e` has put on the import path."""
        work, folders = self.account.inside.work, []
        for path in (path for site in python.sites for path in Path(site).glob("*.pth")):
            if path.is_file() and self.account.holds(str(path)):
                folders += re.findall(f"(?m)^{re.escape(work)}/(.+)",
                                      path.read_text("utf-8", "replace"))
        return [name for name in folders if f"{name}/" in self._toolbox.files]

    def python_with_libraries(self, modules: Collection[str]) -> Interpreter:
        """Return a Python with what make install leaves, and with these modules too.

        A missing module is installed from the project's requirements files, or else in its newest
        version. If that fails, the Python lacks it.
        """
        sites, toolbox = self._sites_used_by("run", "python")[1], self._toolbox
        more = list(toolbox.python.sites) if toolbox.setup.python else []

        def lacking() -> list[str]:
            python = self._python_with(sites, more)
            return [name for name in modules if name != "mlx" and not python.has(name)]

        declared = declarations(toolbox.folder) if lacking() else ""
        names = sorted({name for module in lacking() if (name := library_of(module, declared))})
        # As constraints, a list gives the versions, without all else that it may hold.
        attempts = [(file, "-c", *names) for file in requirements_files(toolbox.folder) if names]
        attempts += [(file, "-r") for file in self.unused_requirements()]
        for attempt in attempts:
            if lacking():
                more += self.pip_install(*attempt)
        if names := sorted({name for each in lacking() if (name := library_of(each, declared))}):
            more += self._shared_sites(names)
        return self._python_with(sites, more)

    def _shared_sites(self, names: Sequence[str]) -> list[str]:
        """Return folders that hold the newest versions of these libraries.

        A library that cannot be installed is left out, and `self.trouble` then says why.
        """
        toolbox = self._toolbox
        if toolbox.setup.installs and toolbox.why_offline:
            self.trouble = Unavailable(f"{names[0]} was not installed, because "
                                       f"{toolbox.why_offline}.", "Install bubblewrap.")
            return []
        try:
            return [toolbox.site_with(names)]
        except Unavailable as trouble:
            self.trouble = trouble
        if len(names) == 1:
            return []
        return [site for name in names for site in self._shared_sites([name])]

    def unused_requirements(self) -> list[str]:
        """Return the requirements files that no make rule has read."""
        return [name for name in requirements_files(self._toolbox.folder)
                if name not in self._made.read]

    def pip_install(self, file: str, option: str, *names: str) -> list[str]:
        """Run `pip install OPTION FILE NAMES` on a file of the project, unless that was done.

        Return a list with the folder of installed packages, or an empty list if there is none.
        """
        toolbox = self._toolbox
        home = os.path.join(self.place, digest(toolbox.folder.text(file), option, names))
        site = os.path.join(home, "site-packages")
        with self._lock:
            if not os.path.exists(f"{home}.done") and (tunnel := toolbox.tunnel()):
                remove(home)
                with toolbox.copy(home=home) as account:
                    printed = toolbox.run_module(
                        account, toolbox.python_with("pip"), "pip", "install", "--compile",
                        "--target", f"{account.inside.home}/site-packages", option, f"./{file}",
                        *names, tunnel=tunnel)
                if printed.code == 0 or not index_trouble(printed, tunnel):
                    Path(f"{home}.done").touch()
        return [site] if os.path.isdir(site) and not os.path.islink(site) else []


def install(toolbox: Toolbox, code: Code, cleanup: ExitStack) -> Installation:
    """Return what make install leaves: from an earlier check if that is still valid, or new."""
    setup, made = toolbox.setup, None
    if place := _locked_place(toolbox, cleanup):
        made = _still_valid_in(place, toolbox, code)
    if not made and (not place or toolbox.why_offline):
        place = tempfile.mkdtemp(dir=toolbox.scratch)
    elif not made:
        renew_account(place, setup.only_project)
    account = toolbox.account_in(Folders(f"{place}/work", f"{place}/home", f"{place}/tmp"))
    os.utime(place)
    if made:
        toolbox.allow_tools(account, made.tools)
    elif setup.installs or setup.is_evaluation:
        try:
            made = _run_rules(toolbox, code, account)
        except (Unavailable, InputError) as error:  # the linters and the program can do without
            return Installation(toolbox, code, account, Made(), problem_of(error))
        remove(account.folders.temp)
        if toolbox.has_all_tools and not any(run.may_pass for run in made.record.rules.values()):
            Path(place, _SUMMARY).write_bytes(pickle.dumps(made))
    return Installation(toolbox, code, account, made or Made())


def _locked_place(toolbox: Toolbox, cleanup: ExitStack) -> str:
    """Lock the cache folder that keeps this project's installation, and return its path.

    Return '' if it is in use, or if a cohort is graded, for which nothing is kept.
    """
    setup, python = toolbox.setup, toolbox.python
    if setup.only_project:
        with suppress(OSError):
            place = kept_account(setup.only_project, python.base, python.version,
                                 type(setup.tool_sandbox).__name__)
            cleanup.enter_context(locked(f"{place}.lock", waits=False))
            return place
    return ""


def _still_valid_in(place: str, toolbox: Toolbox, code: Code) -> Made | None:
    """Return the record of the installation kept in `place`, or None if it is out of date."""
    setup, folder = toolbox.setup, toolbox.folder
    try:
        made = Made(*pickle.loads(Path(place, _SUMMARY).read_bytes()))
    except Exception:  # there is none, or another version of mazecheck has written it
        return None
    environments = [f"{place}/work/{name}" for name in made.record.environments]
    if not all(map(os.path.isdir, [*made.tools, *environments])):
        return None
    # An older one serves where none can be made, unless it may hold old code of the project's.
    is_enough = not setup.is_evaluation and (setup.only_example or not setup.installs)
    if is_enough and code.own_modules.isdisjoint(code.from_elsewhere):
        return made
    if made.stamp != _version_and_month() or (setup.is_evaluation and made.names != folder.names):
        return None
    is_same = all(_digest_of(folder, name) == made.read[name] for name in made.read)
    knows_makefile = not folder.makefile or folder.makefile in made.read
    return made if is_same and knows_makefile else None


def _mark_as_unread(account: Account, folder: Folder) -> None:
    """Set each copied file's time of access to 0, so that `_read_files` can see a read."""
    for name in folder.files:
        with suppress(OSError):
            os.utime(os.path.join(account.folders.work, name), (0, _LONG_AGO),
                     follow_symlinks=False)


def _read_files(account: Account, folder: Folder) -> set[str]:
    """Return the files that something has read or replaced, by their times of access."""
    def is_read(name: str) -> bool:
        """Return whether the file has been read since `_mark_as_unread`, or is gone."""
        try:
            return os.lstat(os.path.join(account.folders.work, name)).st_atime > 0
        except OSError:
            return True

    # make reads the Makefile, so if that does not show, this disk keeps no such times.
    return set(filter(is_read, folder.files) if is_read(folder.makefile or "") else folder.files)


def _run_rules(toolbox: Toolbox, code: Code, account: Account) -> Made:
    """Copy the project into the account, run its make rules, and return what they did."""
    folder, recipes = toolbox.folder, read_makefile(toolbox).recipes
    copy_files(toolbox.files, account.folders.work)
    _mark_as_unread(account, folder)
    made = Made(tools=toolbox.add_tools(account).sites, names=folder.names,
                stamp=_version_and_month())
    record, was_read = MakeRecord({}), set(filter(None, [folder.makefile]))
    if recipes:
        make = Make(toolbox, account)
        record = _run_install(make, toolbox) if "install" in recipes else record
        was_read = _read_files(account, folder)
        if "run" in recipes:  # which may install too, as `uv run` does
            record.rules["run"] = make.run("run")
        record = record._replace(environments=list_project(account.folders.work).environments)
        record, read_later = _run_in_a_copy(toolbox, code, account, record, recipes)
        # A Python that is ended at the program's start has read it, and made nothing from it.
        started = {name for rule in record.rules for call in record.calls_of(rule, "python")
                   for name in call.arguments[:1]}
        was_read |= (_read_files(account, folder) | read_later) - started
    made = made._replace(record=record, read={name: _digest_of(folder, name) for name in was_read})
    if code.from_elsewhere:
        _compile_libraries(toolbox, Installation(toolbox, code, account, made))
    return made


def _run_install(make: Make, toolbox: Toolbox) -> MakeRecord:
    """Run make install, and return a record of that rule alone."""
    account, work = make.account, make.account.folders.work
    if toolbox.setup.only_project and not toolbox.why_offline:
        toolbox.setup.say("running make install, on a copy of the project")
    run, listing = make.run("install"), list_project(work)
    for site in _sites_of(account, [os.path.join(work, name) for name in listing.environments]):
        add_hook_to(site)
    left = [name for name in listing.names if name not in toolbox.files]
    has_installer = any(call.tool.startswith(("pip", "poetry")) for call in run.calls)
    return MakeRecord({"install": run}, left, has_installed=bool(
        has_installer or left or listing.environments or make.has_downloaded))


def _run_in_a_copy(toolbox: Toolbox, code: Code, account: Account, record: MakeRecord,
                   recipes: Collection[str]) -> tuple[MakeRecord, set[str]]:
    """Run debug, lint and clean in a copy of the account, since they may delete packages.

    Return the record with those rules added, and the project's files that they have read.
    """
    if {"debug", "lint", "clean"}.isdisjoint(recipes):
        return record, set()
    with make_in_a_copy(toolbox, account) as make:
        _mark_as_unread(make.account, toolbox.folder)
        if "debug" in recipes:
            record.rules["debug"] = make.run("debug")
        if "lint" in recipes:
            record.rules["lint"], swallowed = make.lint()
            record = record._replace(swallowed=swallowed)
        if "clean" in recipes:
            record.rules["clean"], kept, deleted = make.clean(_caches(code, toolbox.folder))
            record = record._replace(kept_caches=kept, deleted=deleted)
        return record, {name for name in _read_files(make.account, toolbox.folder)
                        if os.path.exists(os.path.join(make.account.folders.work, name))}


def _caches(code: Code, folder: Folder) -> list[str]:
    """Return the folders that running and linting would have left for clean."""
    imported = {os.path.dirname(source.name) for source in code.program[1:]
                if source.name in folder.files}
    return [".mypy_cache", *(os.path.join(each, "__pycache__") for each in sorted(imported))]


def _compile_libraries(toolbox: Toolbox, installation: Installation) -> None:
    """Compile the libraries once, since the program's runs cannot write to them."""
    account, python = installation.account, installation.whole_python()
    inside = [inner + site.removeprefix(outer) for site in python.sites
              for outer, inner in zip(account.folders, account.inside) if site.startswith(outer)]
    toolbox.run(account, python.base, "-I", "-S", "-m", "compileall", "-qq", "-x", _NOT_COMPILED,
                *inside)
