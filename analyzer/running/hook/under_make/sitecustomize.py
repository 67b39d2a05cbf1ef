"""Notes each Python that a make rule starts, in the file that MAZECHECK_NOTES names.

Two kinds are ended early, because mazecheck runs them itself afterwards: the student's program as
soon as it starts, and a linter once it has accepted its arguments. So the program never has the
tunnel, and one linter's errors do not keep the other from being seen.
"""

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LINTERS = ("flake8", "mypy")
_DEBUGGERS = ("bdb", "debugpy")  # pdb, ipdb and pudb all load bdb


def note(tool: str, arguments: "list[str]", is_debugged: bool = False) -> None:
    """Add a line to the notes that says which tool has started, where, and with what arguments."""
    import json

    missing = [word for word in arguments if not os.path.exists(word)]
    folder = os.path.relpath(os.getcwd(), os.environ["MAZECHECK_WORK"])
    with open(os.environ["MAZECHECK_NOTES"], "a", encoding="ascii") as notes:
        notes.write(json.dumps([tool, arguments, folder, missing, is_debugged, sys.prefix]) + "\n")


def started_tool() -> "tuple[str, list[str]]":
    """Return the name of the script or the module that this Python runs, and its arguments."""
    words = getattr(sys, "orig_argv", sys.argv)
    name = words[-len(sys.argv)].removeprefix("-m") if sys.argv[0] == "-m" else sys.argv[0]
    return os.path.basename(name), sys.argv[1:]


def end_when_it_reads_code(event: str, details: "tuple[Any, ...]") -> None:
    """Exit as soon as a linter starts to read the project. This is an audit hook."""
    if event not in ("open", "os.mkdir"):
        return
    path = os.path.abspath(str(details[0]))
    # mypy 2 reads the code out of our sight, but it makes its cache first.
    is_starting = event == "os.mkdir" or path.endswith(".py")
    if is_starting and path.startswith(os.environ["MAZECHECK_WORK"]):
        caller = sys._getframe().f_back
        if caller and "importlib" not in caller.f_code.co_filename:
            os._exit(0)


def end_when_the_program_starts(event: str, details: "tuple[Any, ...]") -> None:
    """Note the student's program and exit, just before it runs. This is an audit hook."""
    if event not in ("exec", "compile") or "setuptools" in sys.modules:
        return
    file = str(getattr(details[0], "co_filename", "") if event == "exec" else details[1])
    if not file.endswith(".py") or "-packages/" in file or file.endswith("setup.py"):
        return
    name = os.path.relpath(file, os.environ["MAZECHECK_WORK"])
    is_wanted = os.environ["MAZECHECK_PROGRAM"] in ("*", name) and not name.startswith("../")
    # A script is caught before it is compiled, so that its syntax errors are not the rule's.
    is_script = os.path.abspath(file) == os.path.abspath(sys.argv[0])
    if is_wanted and (event == "exec" or is_script):
        note("python", [name, *sys.argv[1:]], any(each in sys.modules for each in _DEBUGGERS))
        os._exit(0)


def note_and_end_early() -> None:
    """Note which tool this Python runs, and arrange for a linter or the program to end early.

    If MAZECHECK_FAILS names a linter, that one fails at once and the other passes at once.
    """
    tool, arguments = started_tool()
    note(tool or "-", arguments)
    if tool in LINTERS and "--version" not in arguments:
        if failing := os.environ.get("MAZECHECK_FAILS"):
            os._exit(1 if failing == tool else 0)
        os.cpu_count = lambda: 1  # or flake8's workers would be ended in its place
        sys.addaudithook(end_when_it_reads_code)
    elif not tool.startswith("pip"):
        sys.addaudithook(end_when_the_program_starts)


def prepare() -> None:
    """Set up a Python that make has started: allow `pip install --user`, and note the tool."""
    if os.path.realpath(sys.prefix) == os.path.realpath(os.path.expanduser("~/.local")):
        import site

        site.ENABLE_USER_SITE = True  # pip asks this before `pip install --user`
    if "MAZECHECK_MOVES" in os.environ:
        with open(os.environ["MAZECHECK_MOVES"], encoding="utf-8") as moves:
            exec(moves.read(), {"__name__": "sitecustomize"})
    # This file is loaded through PYTHONPATH and through a .pth file, since a rule may undo either.
    if "MAZECHECK_NOTES" in os.environ and not hasattr(sys, "is_watched"):
        setattr(sys, "is_watched", True)
        note_and_end_early()


if __name__ == "sitecustomize":
    prepare()
