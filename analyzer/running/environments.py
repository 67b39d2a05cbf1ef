"""Virtual environments in the user's cache, built from wheels without running foreign code."""

import csv
import glob
import os
import re
import shutil
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib.util import find_spec
from typing import NamedTuple

from ..evidence.python import Interpreter
from ..model.errors import FULL, Unavailable
from .cache import newest_like, place_for, published, tools_folder
from .cores import Cores
from .scratch import read_plain, remove, require_room
from .transcript import tail
from .trusted import run_trusted

INSTALL_SECONDS = 300
# A name with versions, and nothing that an installer could take for a path or an option.
_PLAIN = re.compile(r"(?P<name>[A-Za-z0-9][\w.-]*)(?:\[[\w,-]+\])?(?:[<>=!~]=?[\w.*+!]+,?)*", re.A)
_ARCHIVES = (".whl", ".zip", ".gz", ".tar", ".tgz", ".bz2", ".xz", ".tbz", ".txz", ".lz", ".lzma")
_OFFLINE = re.compile(r"(?i)connection|network|name resolution|timed out|proxy|dns error|SSL")
_NOT_OFFERED = re.compile(r"No matching distribution|No solution found|ResolutionImpossible")
_NO_ROOM = re.compile(r"No space left|quota exceeded")
_OUR_PACKAGES = {"mazegen": b"_BUNDLED_WITH", "analyzer": b"A-Maze-ing assignment against every"}


class Installer(NamedTuple):
    is_allowed: bool
    cores: Cores
    say: Callable[[str], None]


def is_plain(requirement: str) -> bool:
    match = _PLAIN.fullmatch(requirement)
    return match is not None and not requirement.lower().endswith(_ARCHIVES)


def _name(requirement: str) -> str:
    return re.split(r"[^\w.-]", requirement)[0]


def _place(python: Interpreter, requirements: Sequence[str]) -> str:
    return place_for("python", python.base, python.version, sorted(set(requirements)))


def _site(python: Interpreter, folder: str) -> str:
    return os.path.join(folder, "lib", "python%d.%d" % python.version[:2], "site-packages")


def _inside(python: Interpreter, folder: str) -> Interpreter:
    """Worked out rather than asked, since an environment starts only in the sandbox."""
    return python._replace(executable=os.path.join(folder, "bin", "python"), virtual=folder,
                           files=(*python.files, folder), sites=(_site(python, folder),))


def cached(python: Interpreter, requirements: Sequence[str]) -> Interpreter | None:
    """Of whatever age."""
    folder = newest_like(_place(python, requirements))
    return _inside(python, folder) if folder else None


def environment(
    python: Interpreter, requirements: Sequence[str], installer: Installer
) -> Interpreter:
    """One with those of the requirements that can be had; Unavailable if none can."""
    requirements = sorted(filter(is_plain, set(requirements)))
    place = _place(python, requirements)
    try:
        if not os.path.isdir(place):
            _build(python, requirements, place, installer)
    except Unavailable:
        if earlier := cached(python, requirements):  # last month's serves while offline
            return earlier
        raise
    return _inside(python, place)


def without_mazecheck(python: Interpreter, scratch: str) -> Interpreter:
    """Return a Python with the same packages but ours, which no student's code or tool may see."""
    packages = [entry.path for site in python.sites if os.path.isdir(site)
                for entry in os.scandir(site)]
    if not any(map(_is_ours, packages)):
        return python
    folder = tempfile.mkdtemp(dir=scratch)
    _lay_out(python, folder)
    for path in packages:
        if not _is_ours(path):
            with suppress(FileExistsError):  # an earlier site has it too
                os.symlink(path, os.path.join(_site(python, folder), os.path.basename(path)))
    return _inside(python, folder)


def _is_ours(path: str) -> bool:
    """A student's package may have taken the place of ours, so those are known by content."""
    name = os.path.basename(path)
    if name not in _OUR_PACKAGES:
        return "mazecheck" in name  # its metadata, or the hooks of an editable install
    return _OUR_PACKAGES[name] in (read_plain(os.path.realpath(path), "__init__.py", 4096) or b"")


def _build(python: Interpreter, wanted: list[str], place: str, installer: Installer) -> None:
    names = ", ".join(map(_name, wanted))
    if not installer.is_allowed:
        raise Unavailable(f"{names} would have to be installed", "leave out --no-install")
    try:
        with published(place, installer.cores.stop) as draft:
            if not os.path.isdir(place):  # unless another grader has just made it
                installer.say(f"installing {' '.join(wanted)} for {python.name} in "
                              f"{tools_folder()}")
                _lay_out(python, draft)
                _install(python, _site(python, draft), wanted, installer.cores)
    except OSError as error:
        hint = "make room there, or set" if error.errno in FULL else "set"
        raise Unavailable(f"{names} could not be installed in {tools_folder()}: {error.strerror}",
                          f"{hint} XDG_CACHE_HOME to a folder that can be written") from None


def _lay_out(python: Interpreter, folder: str) -> None:
    os.makedirs(_site(python, folder))
    os.mkdir(os.path.join(folder, "bin"))
    for name in ("python", "python3"):
        os.symlink(python.base, os.path.join(folder, "bin", name))
    with open(os.path.join(folder, "pyvenv.cfg"), "w") as settings:
        settings.write(f"home = {os.path.dirname(os.path.realpath(python.base))}\n"
                       "include-system-site-packages = false\n")


def _install(python: Interpreter, site: str, wanted: list[str], cores: Cores) -> None:
    """All as declared; or else each at any version, or not at all, if the index lacks it."""
    def fails(*requirements: str) -> str:
        """What the installer printed, if the index does not offer them."""
        remove(site)  # a second install would keep what the first has half written
        done = run_trusted([*_installer(python), "--only-binary", ":all:", "--target", site,
                            *requirements], INSTALL_SECONDS, cores.stop,
                           environment={**os.environ, "PIP_REQUIRE_VIRTUALENV": "0"})
        require_room(os.path.dirname(site))
        if done.code == 0 and _is_whole(site):
            return ""
        if _NOT_OFFERED.search(done.errors) and not _OFFLINE.search(done.errors):
            return done.errors
        raise _failure(wanted, done.errors or "some of its files are cut short")

    if not (failure := fails(*wanted)):
        return
    held = [found for each in wanted if (found := next(
        (form for form in dict.fromkeys([each, _name(each)])
         if [form] != wanted and not fails(form)), None))]
    if not held or len(wanted) > 1 and fails(*held) and fails(*map(_name, held)):
        raise _failure(wanted, failure)


def _failure(wanted: Sequence[str], printed: str) -> Unavailable:
    reason, hint = "the installer failed", "see what it printed"
    if _NO_ROOM.search(printed):
        reason, hint = "the disk is full", f"make room in {tools_folder()} and in TMPDIR"
    elif _OFFLINE.search(printed):
        reason, hint = "the index cannot be reached", "check the network, then try again"
    elif _NOT_OFFERED.search(printed):
        reason, hint = "the index offers no wheel of it", "check the name, and pip's index"
    return Unavailable(f"{', '.join(map(_name, wanted))} could not be installed: {reason}", hint,
                       tail(printed))


def _is_whole(site: str) -> bool:
    """Each module has the size that its distribution records."""
    for record in glob.glob(os.path.join(glob.escape(site), "*.dist-info", "RECORD")):
        with open(record, encoding="utf-8", newline="") as rows:
            for name, _, size in (row for row in csv.reader(rows) if len(row) == 3):
                with suppress(FileNotFoundError):
                    if size and name.endswith((".py", ".so")) and (
                        os.path.getsize(os.path.join(site, name)) < int(size)
                    ):
                        return False
    return True


def _installer(python: Interpreter) -> list[str]:
    """It is given the base interpreter: the new environment is never started out here."""
    pip = ["install", "--quiet", "--disable-pip-version-check", "--no-input", "--retries", "1",
           "--timeout", "20", "--no-user"]
    if python.has("pip"):
        return [python.executable, "-E", "-m", "pip", *pip]
    if uv := shutil.which("uv"):
        return [uv, "pip", "install", "--quiet", "--compile-bytecode", "--python", python.base]
    if (ours := find_spec("pip")) and ours.origin:
        # Our own pip, on their Python. Its option --python is too new for Ubuntu 22.04's.
        return [python.base, "-E", "-c", "import runpy, sys; sys.path[0] = sys.argv.pop(1); "
                "runpy.run_module('pip', run_name='__main__')",
                os.path.dirname(os.path.dirname(ours.origin)), *pip]
    raise Unavailable(f"{python.name} has no pip, and uv is not installed", "install pip or uv")
