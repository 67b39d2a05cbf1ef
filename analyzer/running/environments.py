"""Pythons that see just the packages that we choose, and our own tools in the user's cache."""

import csv
import glob
import os
import re
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib.util import find_spec
from typing import NamedTuple

from ..evidence.python import Interpreter
from ..model.errors import FULL, Unavailable
from ..model.words import joined
from .cache import newest_like, place_for, published, tools_folder
from .cores import Cores
from .scratch import read_plain, require_room
from .transcript import tail
from .trusted import run_trusted

INSTALL_SECONDS = 300
# A name with versions, and nothing that pip could take for a path or an option.
_PLAIN = re.compile(r"[A-Za-z0-9][\w-]*(?:\[[\w,-]+\])?(?:[<>=!~]=?[\d.*]+,?)*", re.A)
_CAUSES = {
    "No space left|quota exceeded": "the disk is full",
    "(?i)connection|network|name resolution|timed out|proxy|SSL":
        "the package index cannot be reached",
    "No matching distribution|ResolutionImpossible": "the package index offers no such wheel",
}
# Each of our packages, with words that stand near the top of its __init__.py.
_OUR_PACKAGES = {"mazegen": b"_BUNDLED_WITH", "analyzer": b"A-Maze-ing assignment against every"}


class Installer(NamedTuple):
    """Whether packages may be installed, the cores to use, and how to print progress."""

    is_allowed: bool
    cores: Cores
    say: Callable[[str], None]


def is_plain(requirement: str) -> bool:
    """Return whether a requirement is only a name with versions, and no path, URL or option."""
    return _PLAIN.fullmatch(requirement) is not None


def our_pip() -> str:
    """Return the folder of the pip that mazecheck was installed with."""
    spec = find_spec("pip")
    if not spec or not spec.origin:
        raise Unavailable("pip is not installed beside mazecheck.", "Install mazecheck again.")
    return os.path.dirname(spec.origin)


def make_venv(python: Interpreter, folder: str, sites: Sequence[str]) -> str:
    """Lay out a virtual environment that also sees `sites`, and return its own site-packages."""
    version = "python%d.%d" % python.version[:2]
    site = os.path.join(folder, "lib", version, "site-packages")
    os.makedirs(site)
    os.mkdir(os.path.join(folder, "bin"))
    for name in ("python", "python3", version):
        os.symlink(python.base, os.path.join(folder, "bin", name))
    with open(os.path.join(folder, "pyvenv.cfg"), "w", encoding="utf-8") as settings:
        # Python reads "no" as false, while pip allows --user unless it reads "false".
        settings.write(f"home = {os.path.dirname(os.path.realpath(python.base))}\n"
                       "include-system-site-packages = no\n")
    with open(os.path.join(site, "more.pth"), "w", encoding="ascii") as paths:
        paths.writelines(f"import site; site.addsitedir({each!a})\n" for each in sites)
    return site


def with_sites(python: Interpreter, sites: Sequence[str], scratch: str) -> Interpreter:
    """Return a new virtual environment of `python` that has only the packages in `sites`."""
    folder, sites = tempfile.mkdtemp(dir=scratch), tuple(dict.fromkeys(sites))
    make_venv(python, folder, sites)
    return python._replace(executable=os.path.join(folder, "bin", "python"), virtual=folder,
                           files=(*python.files, folder, *sites), sites=sites)


def without_mazecheck(python: Interpreter, scratch: str) -> Interpreter:
    """Return a Python with the same packages but ours, which no student's code or tool may see."""
    packages = [entry.path for site in python.sites if os.path.isdir(site)
                for entry in os.scandir(site)]
    if not any(map(_is_ours, packages)):
        return python
    os.mkdir(site := os.path.join(tempfile.mkdtemp(dir=scratch), "site-packages"))
    for path in packages:
        if not _is_ours(path):
            with suppress(FileExistsError):  # an earlier site has it too
                os.symlink(path, os.path.join(site, os.path.basename(path)))
    return with_sites(python, [site], scratch)


def _is_ours(path: str) -> bool:
    """Return whether an entry of site-packages belongs to mazecheck itself.

    A student's package may have the same name as one of ours, so its content decides.
    """
    name = os.path.basename(path)
    if name not in _OUR_PACKAGES:
        return "mazecheck" in name  # its metadata, or the hooks of an editable install
    start_of_file = read_plain(os.path.realpath(path), "__init__.py", limit=4096) or b""
    return _OUR_PACKAGES[name] in start_of_file


def cached_site(python: Interpreter, wanted: Sequence[str], installer: Installer) -> str:
    """Return a folder in the cache with the wanted packages, and install them if needed.

    Only wheels are installed, so no code of a package runs.
    """
    wanted = sorted(filter(is_plain, set(wanted)))
    place = place_for("packages", python.base, python.version, wanted)
    try:
        if not os.path.isdir(place):
            _publish(python, wanted, place, installer)
    except Unavailable:
        if not (earlier := newest_like(place)):  # last month's serves while offline
            raise
        place = earlier
    return os.path.join(place, "site-packages")


def _publish(python: Interpreter, wanted: list[str], place: str, installer: Installer) -> None:
    """Install the packages at a place in the cache, or raise Unavailable."""
    if not installer.is_allowed:
        raise _not_installed(wanted, "installing is switched off", "Add --install.")
    try:
        with published(place, installer.cores.stop) as draft:
            if not os.path.isdir(place):  # unless another grader has just made it
                installer.say(f"installing {' '.join(wanted)} for {python.name} in "
                              f"{tools_folder()}")
                _install(python, os.path.join(draft, "site-packages"), wanted, installer.cores)
    except OSError as error:
        hint = "Set XDG_CACHE_HOME to a folder that can be written."
        if error.errno in FULL:
            hint = f"Make room in {tools_folder()}."
        raise _not_installed(wanted, f"the cache cannot be written ({error.strerror})",
                             hint) from None


def _install(python: Interpreter, site: str, wanted: list[str], cores: Cores) -> None:
    """Let pip fill a folder with the packages, or raise Unavailable."""
    # pip's own __pip-runner__.py runs our pip on another Python, which need not have one.
    done = run_trusted(
        [python.base, "-E", os.path.join(our_pip(), "__pip-runner__.py"), "install", "--quiet",
         "--disable-pip-version-check", "--no-input", "--retries", "1", "--timeout", "20",
         "--no-user", "--only-binary", ":all:", "--target", site, *wanted],
        INSTALL_SECONDS, cores.stop, environment={**os.environ, "PIP_REQUIRE_VIRTUALENV": "0"})
    require_room(os.path.dirname(site))
    if done.code != 0 or not _is_whole(site):
        cause = next((cause for words, cause in _CAUSES.items() if re.search(words, done.errors)),
                     "pip failed")
        raise _not_installed(wanted, cause, "Check the network and the disk, then try again.",
                             tail(done.errors))


def _not_installed(wanted: Sequence[str], cause: str, hint: str, log: str = "") -> Unavailable:
    """Return the error that says why the wanted packages could not be installed."""
    return Unavailable(f"mazecheck could not install {joined(wanted)}, because {cause}.", hint,
                       log)


def _is_whole(site: str) -> bool:
    """Return whether no installed module is shorter than its RECORD file says."""
    for record in glob.glob(os.path.join(glob.escape(site), "*.dist-info", "RECORD")):
        with open(record, encoding="utf-8", newline="") as rows:
            for name, _, size in (row for row in csv.reader(rows) if len(row) == 3):
                with suppress(FileNotFoundError):
                    if size and name.endswith((".py", ".so")) and (
                        os.path.getsize(os.path.join(site, name)) < int(size)
                    ):
                        return False
    return True
