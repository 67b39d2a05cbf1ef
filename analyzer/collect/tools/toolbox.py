"""Running real tools on a copy of the project, in a fresh account."""

import os
import re
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Lock

from ...evidence.folder import Folder
from ...evidence.python import Interpreter
from ...model.errors import Unavailable
from ...model.urls import is_url
from ...running import timeouts
from ...running.account import Account, Folders, Printed
from ...running.environments import Installer, cached_site, make_venv, our_pip, with_sites
from ...running.index import users_index
from ...running.sandbox import Landlock
from ...running.scratch import copy_entry, remove
from ...running.tunnel import Tunnel
from ..setup import Setup

Files = Mapping[str, str]  # names, each with the folder that it is copied from

# One shared folder serves them all. The backend that most projects use comes with it.
TOOLS = ("build", "flake8", "mypy", "pip", "setuptools", "wheel")
_INSTALLERS = re.compile(r"\b(uv|poetry|pipx|virtualenv)x?\b")  # there if a Makefile names them
_SCRIPTS = ("pip", "flake8", "mypy", "poetry", "pipx", "virtualenv")
# As a tool's own script runs it: `python -m` would put the project's modules before the tool's.
_LAUNCHER = ("import runpy, sys; del sys.path[0]; "
             "runpy.run_module({!r}, run_name='__main__', alter_sys=True)")
_LOADS_THE_HOOK = ('import os; "MAZECHECK_WATCHER" in os.environ and exec(open(os.environ['
                   '"MAZECHECK_WATCHER"], "rb").read(), {"__name__": "sitecustomize"})\n')


def add_hook_to(site: str) -> None:
    """Make the Python of this site-packages folder load running/hook/under_make.

    This works even if a make rule sets its own PYTHONPATH.
    """
    remove(path := os.path.join(site, "mazecheck-watcher.pth"))
    Path(path).write_text(_LOADS_THE_HOOK)


def copy_files(files: Files, target: str) -> None:
    """Copy each file from its source folder into `target`, and skip those that cannot be."""
    for name, source in files.items():
        # A link may stand where a folder was, or what make left may be gone.
        with suppress(FileExistsError, FileNotFoundError, NotADirectoryError):
            os.makedirs(os.path.join(target, os.path.dirname(name.rstrip("/"))), exist_ok=True)
            copy_entry(source, target, name)


class Toolbox:
    """Makes accounts and Pythons for one project, and runs tools in them."""

    def __init__(self, setup: Setup, folder: Folder, scratch: str, python: Interpreter,
                 versions: set[str]) -> None:
        self.setup, self.folder, self.scratch, self.python = setup, folder, scratch, python
        self.versions = versions  # of the tools that have run
        self.files: Files = dict.fromkeys(folder.names, folder.root)
        self._failed: dict[tuple[str, ...], Unavailable] = {}
        self._installing = Lock()

    @property
    def why_offline(self) -> str:
        """Return why nothing may be downloaded, as words after "because"; or '' if it may."""
        setup = self.setup
        if not setup.installs:
            return "installing is switched off"
        is_own = setup.only_project and not is_url(setup.only_project)
        if isinstance(setup.sandbox, Landlock) and not is_own:
            return "other people's projects are installed only in bubblewrap, which is missing"
        return ""

    def tunnel(self) -> Tunnel | None:
        """Return a new tunnel to the package index, or None if nothing may be downloaded."""
        return None if self.why_offline else Tunnel(users_index())

    def site_with(self, wanted: Sequence[str]) -> str:
        """Return a folder in the cache with these packages, or raise Unavailable.

        A failure is remembered, so that an index that is down is asked only once.
        """
        installer = Installer(self.setup.installs, self.setup.cores, self.setup.say)
        key = tuple(wanted)
        with self._installing:
            if key not in self._failed:
                try:
                    return cached_site(self.python, wanted, installer)
                except Unavailable as trouble:
                    self._failed[key] = trouble
        raise self._failed[key]

    @property
    def has_all_tools(self) -> bool:
        """Return False if installing is on, and one of our own tools could not be installed."""
        return not (self._failed and self.setup.installs)

    def with_sites(self, sites: Sequence[str]) -> Interpreter:
        return with_sites(self.python, sites, self.scratch)

    def python_with(self, module: str, wanted: Sequence[str] = TOOLS) -> Interpreter:
        """Return a Python that can run the tool `module`, or raise Unavailable.

        That is one with the `wanted` packages from the cache. If they cannot be installed, it is
        the chosen Python if that has the tool, or for pip, a Python with mazecheck's own pip.
        """
        try:
            return self.with_sites([self.site_with(wanted)])
        except Unavailable:
            if module != "pip" and self.python.has(module):
                return self.python
            if module != "pip":
                raise
        os.symlink(our_pip(), os.path.join(site := tempfile.mkdtemp(dir=self.scratch), "pip"))
        return self.with_sites([site])

    def account_in(self, folders: Folders) -> Account:
        """Create these folders, and return an account that uses them."""
        for folder in folders:
            os.makedirs(folder, exist_ok=True)
        return Account(folders, self.python, self.setup.tool_sandbox, self.setup.cores.stop)

    @contextmanager
    def copy(self, files: Files | None = None, home: str = "") -> Iterator[Account]:
        """Yield a temporary account with a copy of the project, or of the given `files`.

        All of it is removed afterwards, apart from a `home` folder that the caller has given.
        """
        top = tempfile.mkdtemp(dir=self.scratch)
        account = self.account_in(Folders(f"{top}/work", home or f"{top}/home", f"{top}/tmp"))
        copy_files(self.files if files is None else files, account.folders.work)
        yield account
        remove(top)

    def add_tools(self, account: Account) -> Interpreter:
        """Give an account an evaluator's tools, and return a Python that has only those.

        Its python3 is a virtual environment in ~/.local, so `pip install --user` works too.
        """
        sites = list(self.python_with("pip").sites)
        with suppress(Unavailable):
            sites += self.python_with("mypy").sites
        for name in sorted(set(_INSTALLERS.findall(self.folder.text(self.folder.makefile)))):
            with suppress(Unavailable):  # a rule that calls it is then not checked
                sites.insert(0, self.site_with([name]))
        if not self.setup.installs:
            sites += self.python.sites
        tools = self.with_sites(sites)
        local = Path(account.folders.home, ".local")
        add_hook_to(make_venv(self.python, str(local), tools.sites))
        for name in filter(tools.has, _SCRIPTS):
            script = f"#!{account.inside.home}/.local/bin/python3\n{_LAUNCHER.format(name)}\n"
            (local / "bin" / name).write_text(script, "utf-8")
            (local / "bin" / name).chmod(0o755)
        for name in ("pip3", "pip%d.%d" % self.python.version[:2]):
            (local / "bin" / name).symlink_to("pip")
        for program in (each for site in sites for each in Path(site).glob("bin/uv*")):
            (local / "bin" / program.name).symlink_to(program)
        # uv looks for a Python that is in no virtual environment.
        (local / "system").mkdir()
        (local / "system" / "python3").symlink_to(self.python.base)
        self.allow_tools(account, tools.sites)
        return tools

    def allow_tools(self, account: Account, sites: Sequence[str]) -> None:
        """Let an account read the folders of its tools, and add the system's Python to PATH."""
        account.readable += [*sites, our_pip()]
        account.path.insert(1, f"{account.inside.home}/.local/system")

    def run(self, account: Account, *command: str, share: float = timeouts.TOOL,
            variables: Mapping[str, str] = {}, tunnel: Tunnel | None = None, folder: str = "",
            readable: Sequence[str] = ()) -> Printed:
        """Run a command in the account for at most `share` times --timeout. Return its output."""
        seconds = share * self.setup.timeout
        if tunnel:  # it may wait for the index, and so must not keep the program from a core
            return account.run(command, seconds, variables, tunnel, folder, readable)
        with self.setup.cores.one():
            return account.run(command, seconds, variables, None, folder, readable)

    def run_module(self, account: Account, python: Interpreter, module: str, *arguments: str,
                   tunnel: Tunnel | None = None, folder: str = "") -> Printed:
        """Run a tool such as pip on this Python, note its version, and return its output."""
        if version := python.version_of(module):
            self.versions.add(f"{module} {version}")
        # A backend such as uv_build has its program beside its modules.
        path = [*(os.path.join(site, "bin") for site in python.sites),
                os.path.dirname(python.executable), *account.path]
        return self.run(account, python.executable, "-c", _LAUNCHER.format(module), *arguments,
                        variables={"PATH": ":".join(path)}, tunnel=tunnel, folder=folder,
                        readable=[*python.files, our_pip()])
