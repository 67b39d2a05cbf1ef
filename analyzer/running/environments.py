"""Virtual environments in the user's cache, built from wheels without running foreign code."""

import fcntl
import hashlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib.util import find_spec
from typing import NamedTuple

from ..model.errors import Unavailable
from .cores import Cores
from .interpreter import Interpreter
from .scratch import remove
from .transcript import tail

INSTALL_SECONDS = 300
# A name with versions, and nothing that an installer could take for a path or an option.
_PLAIN = re.compile(r"(?P<name>[A-Za-z0-9][\w.-]*)(?:\[[\w,-]+\])?(?:[<>=!~]=?[\w.*+!]+,?)*", re.A)
_ARCHIVES = (".whl", ".zip", ".gz", ".tar", ".tgz", ".bz2", ".xz", ".tbz", ".txz", ".lz", ".lzma")
_OFFLINE = r"(?i)connection|network|name resolution|timed out|proxy|dns error|SSL"


class Installer(NamedTuple):
    is_allowed: bool
    cores: Cores
    say: Callable[[str], None]


def cache_folder() -> str:
    usual = "~/Library/Caches" if sys.platform == "darwin" else "~/.cache"
    chosen = os.environ.get("XDG_CACHE_HOME", "")
    return os.path.join(chosen if os.path.isabs(chosen) else os.path.expanduser(usual),
                        "mazecheck")


def is_plain(requirement: str) -> bool:
    match = _PLAIN.fullmatch(requirement)
    return match is not None and not requirement.lower().endswith(_ARCHIVES)


def _name(requirement: str) -> str:
    return re.split(r"[^\w.-]", requirement)[0]


def _place(python: Interpreter, requirements: Sequence[str]) -> str:
    key = repr((python.base, python.version, sorted(requirements)))
    return os.path.join(cache_folder(), hashlib.sha256(key.encode()).hexdigest()[:16])


def _site(python: Interpreter, folder: str) -> str:
    return os.path.join(folder, "lib", "python%d.%d" % python.version[:2], "site-packages")


def _inside(python: Interpreter, folder: str) -> Interpreter:
    """Worked out rather than asked, since an environment starts only in the sandbox."""
    return python._replace(executable=os.path.join(folder, "bin", "python"), virtual=folder,
                           files=(*python.files, folder), sites=(_site(python, folder),))


def cached(python: Interpreter, requirements: Sequence[str]) -> Interpreter | None:
    folder = _place(python, requirements)
    return _inside(python, folder) if os.path.isdir(folder) else None


def environment(
    python: Interpreter, requirements: Sequence[str], installer: Installer
) -> Interpreter:
    """One with those of the requirements that can be had; Unavailable if none can."""
    requirements = sorted(filter(is_plain, set(requirements)))
    if found := cached(python, requirements):
        return found
    names = ", ".join(map(_name, requirements))
    if not installer.is_allowed:
        raise Unavailable(f"{names} would have to be installed", "leave out --no-install")
    try:
        os.makedirs(cache_folder(), exist_ok=True)
        with open(_place(python, requirements) + ".lock", "ab") as lock:
            _wait_for(lock.fileno(), installer.cores)
            return cached(python, requirements) or _build(python, requirements, installer)
    except OSError as error:
        raise Unavailable(f"{names} could not be installed in {cache_folder()}: {error.strerror}",
                          "set XDG_CACHE_HOME to a folder that can be written") from None


def _wait_for(lock: int, cores: Cores) -> None:
    while True:
        with suppress(BlockingIOError):
            return fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        cores.stop.wait(0.1)
        cores.check_stop()


def _build(python: Interpreter, requirements: list[str], installer: Installer) -> Interpreter:
    """It gets its name only when it is whole, so another grader never sees half of one."""
    installer.say(f"installing {' '.join(requirements)} for {python.name} in {cache_folder()}")
    draft = tempfile.mkdtemp(prefix="draft-", dir=cache_folder())
    try:
        _lay_out(python, draft)
        held = _install_each(python, _site(python, draft), requirements, installer.cores)
        with suppress(OSError):  # one that holds just these is there already
            os.rename(draft, _place(python, held))
        return _inside(python, _place(python, held))
    finally:
        remove(draft)


def _lay_out(python: Interpreter, folder: str) -> None:
    os.chmod(folder, 0o755)
    os.makedirs(_site(python, folder))
    os.mkdir(os.path.join(folder, "bin"))
    for name in ("python", "python3"):
        os.symlink(python.base, os.path.join(folder, "bin", name))
    with open(os.path.join(folder, "pyvenv.cfg"), "w") as settings:
        settings.write(f"home = {os.path.dirname(os.path.realpath(python.base))}\n"
                       "include-system-site-packages = false\n")


def _install_each(python: Interpreter, site: str, wanted: list[str], cores: Cores) -> list[str]:
    """All at once, or else one by one, at any version if the declared one has no wheel."""
    deadline = time.monotonic() + INSTALL_SECONDS

    def install(*requirements: str) -> str:
        return _run([*_installer(python), "--only-binary", ":all:", "--target", site,
                     *requirements], deadline, cores)

    if not (failure := install(*wanted)):
        return wanted
    held = []
    if not re.search(_OFFLINE, failure):
        held = [each for each in wanted
                if len(wanted) > 1 and not install(each)
                or each != _name(each) and not install(_name(each))]
    if not held:
        raise Unavailable(f"{', '.join(map(_name, wanted))} could not be installed",
                          "check the network and pip's index, then try again", tail(failure))
    return held


def _installer(python: Interpreter) -> list[str]:
    """It is given the base interpreter: the new environment is never started out here."""
    pip = ["install", "--quiet", "--disable-pip-version-check", "--no-input", "--retries", "1",
           "--timeout", "20"]
    if python.has("pip"):
        return [python.executable, "-E", "-m", "pip", *pip, "--no-user"]
    if uv := shutil.which("uv"):
        return [uv, "pip", "install", "--quiet", "--compile-bytecode", "--python", python.base]
    if find_spec("pip"):
        return [sys.executable, "-E", "-m", "pip", "--python", python.base, *pip, "--no-user"]
    raise Unavailable(f"{python.name} has no pip, and uv is not installed", "install pip or uv")


def _run(command: list[str], deadline: float, cores: Cores) -> str:
    """What it printed if it failed, or else nothing. From /, no project's settings are near."""
    with tempfile.TemporaryFile() as log, subprocess.Popen(
        command, cwd="/", stdin=subprocess.DEVNULL, stdout=log, stderr=log
    ) as process:
        try:
            while process.poll() is None:
                if time.monotonic() > deadline:
                    return f"timed out after {INSTALL_SECONDS} s"
                cores.stop.wait(0.05)
                cores.check_stop()
        finally:
            process.kill()
        log.seek(0)
        return (log.read().decode(errors="replace") or "it failed") if process.returncode else ""
