"""Stands in for the tools that a Makefile calls: it records each call, and fakes its files.

    python -I -S recorder.py TOOL ARGUMENT...

It starts for every call, so it loads next to nothing. RECORDER_HOME holds the record, and
RECORDER_FAILS names a tool that is to fail.
"""

import json
import os
import sys

VENV_TOOLS = ("python", "python3", "pip", "pip3", "flake8", "mypy", "pytest",
              *(f"python3.{minor}" for minor in range(9, 16)))
DEBUGGERS = ("pdb", "pdb3", "ipdb", "pudb", "debugpy")
# A rule that calls one of these needs the network or root.
OUT_OF_REACH = ("curl", "wget", "conda", "sudo", "apt", "apt-get", "brew", "git")
TOOLS = (*VENV_TOOLS, *DEBUGGERS, *OUT_OF_REACH, "uv", "uvx", "poetry", "pipx", "virtualenv",
         "pyproject-build", "py3clean", "pyclean")
IN_A_VENV = "lib/python3/site-packages/library.py"
GUARDED = ("rm", "find")  # where there is no sandbox
_WITH_VALUE = {"--with", "--python", "-p", "--group", "--extra", "--project", "--directory",
               "--from", "--outdir", "--out-dir", "-o", "--dist-dir", "-d", "-w", "--target", "-t",
               "--index-url", "-i", "--find-links", "-f", "--prompt", "-X", "-W", "--cache-dir"}
_ARCHIVES = (".whl", ".tar.gz", ".tgz", ".zip")


def script_for(tool: str, python: str, recorder: str) -> str:
    return f"#!/bin/sh\nexec '{python}' -I -S '{recorder}' '{tool}' \"$@\"\n"


def record(tool: str, arguments: list[str], named: list[str], note: str = "") -> None:
    """`named` are files that must be there for the real tool to work."""
    missing = [name for name in named if not os.path.exists(name)]
    folder = os.path.relpath(os.getcwd(), os.environ["RECORDER_ROOT"])
    with open(os.path.join(os.environ["RECORDER_HOME"], "record"), "a", encoding="ascii") as log:
        log.write(json.dumps((tool, arguments, folder, missing, note)) + "\n")


def operands(arguments: list[str]) -> list[str]:
    return [word for before, word in zip(["", *arguments], arguments)
            if not word.startswith("-") and before not in _WITH_VALUE]


def after_options(arguments: list[str]) -> list[str]:
    return arguments[arguments.index(first[0]):] if (first := operands(arguments)) else []


def _write(path: str, text: str) -> None:
    os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
    with open(path, "w") as file:
        file.write(text)
    os.chmod(path, 0o755)


def _is_inside(path: str) -> bool:
    real = os.path.realpath(path) + "/"
    return real.startswith((os.environ["RECORDER_ROOT"] + "/", os.environ["RECORDER_HOME"] + "/"))


def make_venv(folder: str) -> None:
    if _is_inside(folder) and not os.path.exists(f"{folder}/pyvenv.cfg"):
        place = os.path.abspath(folder)
        _write(f"{place}/pyvenv.cfg", "")
        _write(f"{place}/bin/activate", f"export VIRTUAL_ENV='{place}' PATH='{place}/bin':$PATH\n"
               "deactivate() { :; }\n")
        _write(f"{place}/{IN_A_VENV}", "import os\n")  # as real packages, it is not flake8's style
        for tool in (*VENV_TOOLS, "uv", "poetry"):
            _write(f"{place}/bin/{tool}", script_for(tool, sys.executable, __file__))


def install(arguments: list[str]) -> None:
    words = operands(arguments)
    lists = [word for before, word in zip(["", *arguments], arguments)
             if before in ("-r", "--requirement")]
    paths = [word.partition("[")[0] for word in words if "://" not in word
             and (word.startswith(".") or "/" in word or word.endswith(_ARCHIVES))]
    record("install", [word for word in arguments if word in words or word in ("-r", "-e")],
           lists + paths)
    _note_installed(words)
    if "." in map(os.path.normpath, paths) and not {"-e", "--editable"} & set(arguments):
        _leave_build_folder()


def _leave_build_folder() -> None:
    """As setuptools does, which is the backend unless another is named."""
    import shutil

    text = open("pyproject.toml",
                errors="replace").read() if os.path.isfile("pyproject.toml") else ""
    if "build-backend" not in text or "setuptools" in text:
        for package in filter(os.path.isdir, ("mazegen", "src/mazegen")):
            if _is_inside("build/lib/mazegen"):
                shutil.copytree(package, "build/lib/mazegen", symlinks=True, dirs_exist_ok=True)


def _installed_list() -> str:
    return os.path.join(os.environ["RECORDER_HOME"], "has-installed")


def _note_installed(words: list[str]) -> None:
    with open(_installed_list(), "a") as file:
        file.writelines(f"{os.path.basename(word)!a}\n" for word in words)


def _has_installed() -> bool:
    return os.path.exists(_installed_list())


def build(arguments: list[str], source: str) -> None:
    """Keeps the sources as they are now, to be built for real, and fakes the result."""
    import re
    import shutil

    kept = f"{os.environ['RECORDER_HOME']}/built-{os.getpid()}"
    if not _is_inside(source) or not os.path.isdir(source):
        return record("build", arguments, [source])
    shutil.copytree(source, kept, symlinks=True, ignore=lambda parent, names: [
        name for name in names if os.path.exists(f"{parent}/{name}/pyvenv.cfg")])
    record("build", arguments, [], os.path.basename(kept))
    text = "".join(open(path, errors="replace").read() for name in ("pyproject.toml", "setup.py")
                   if os.path.isfile(path := f"{source}/{name}"))
    name, version = ((re.findall(rf"\b{key}\s*=\s*[\"']([\w.-]+)", text) or [usual])[0]
                     for key, usual in (("name", "mazegen"), ("version", "1.0.0")))
    out = next((word for before, word in zip(["", *arguments], arguments) if before in (
        "--outdir", "--out-dir", "-o", "--dist-dir", "-d", "-w")), f"{source}/dist")
    kinds = [kind for kind in ("wheel", "sdist") if kind in " ".join(arguments)]
    for kind, ending in (("wheel", "-py3-none-any.whl"), ("sdist", ".tar.gz")):
        if (kind in kinds or not kinds) and _is_inside(out):
            _write(f"{out}/{name.replace('-', '_')}-{version}{ending}", "")


def inline(arguments: list[str]) -> int:
    """Runs python -c for real. It succeeds if all it lacks is what pip was told to install."""
    import re
    import subprocess

    ran = subprocess.run([sys.executable, *arguments], stderr=subprocess.PIPE, errors="replace")
    if ran.returncode and _has_installed():
        record("unsure", ["python -c may need what was not really installed"], [])
        names = open(_installed_list()).read()
        if any(f"No module named '{name}'" in ran.stderr
               for name in re.findall(r"(?m)^'(\w+)", names)):
            return 0
    sys.stderr.write(ran.stderr)
    return ran.returncode


def python(arguments: list[str], debugger: str = "") -> int:
    words = after_options(arguments)
    options = arguments[:len(arguments) - len(words)]
    if "-m" in options and words and words[0] != "a_maze_ing":
        return dispatch(words[0], words[1:])
    if debugger and "-c" in options:  # a command for the debugger
        return python(words[1:], debugger)
    if "-c" in options or {"-V", "--version"} & set(options):
        return inline(arguments)
    if words and os.path.basename(words[0]) == "setup.py":
        if {"install", "develop"} & set(words):
            install(["."])
        else:
            build(words[1:], os.path.dirname(words[0]) or ".")
        return 0
    if "-m" in options and words:
        words[0] += ".py"
    record("python", words, operands(words)[:2], debugger)
    return 0


def manager(tool: str, arguments: list[str]) -> int:
    """uv, poetry and pipx."""
    command, *rest = after_options(arguments) or [""]
    if command in ("pip", "tool"):
        return dispatch("pip" if command == "pip" else "pipx", rest)
    if tool != "pipx" and command in ("sync", "install", "run", "add"):
        make_venv(".venv")
        if command != "run" or tool == "uv":  # uv syncs before it runs
            record("sync", arguments, ["pyproject.toml"] if command != "run" else [], tool)
            _note_installed([])
    if command == "run" and (words := after_options(rest)):
        is_script = words[0].endswith(".py") or "-m" in rest[:len(rest) - len(words)]
        return python(rest) if is_script else dispatch(
            os.path.basename(words[0]).partition("@")[0].partition("==")[0], words[1:])
    if command == "add" or command == "install" and tool == "pipx":
        install(rest)
    elif command == "venv":
        make_venv((operands(rest) or [".venv"])[0])
    elif command == "build":
        build(rest, (operands(rest) or ["."])[0] if tool == "uv" else ".")
    elif command == "env" and rest[:1] == ["info"]:
        print(os.path.abspath(".venv"))
    return 0


def guarded(tool: str, arguments: list[str]) -> int:
    """rm and find, for paths inside the copy only."""
    paths = operands(arguments)
    if tool == "find":
        paths = arguments[:next((n for n, word in enumerate(arguments)
                                 if word.startswith(("-", "(", "!"))), len(arguments))]
    if outside := [path for path in paths if not _is_inside(path)]:
        record("refused", [tool, *outside], [])
        return 0
    os.execve(next(path for folder in ("/bin", "/usr/bin")
                   if os.path.exists(path := f"{folder}/{tool}")), [tool, *arguments], os.environ)


def dispatch(tool: str, arguments: list[str]) -> int:
    if tool.startswith("python") or tool in DEBUGGERS:
        return python(arguments, tool if tool in DEBUGGERS else "")
    if tool in GUARDED:
        return guarded(tool, arguments)
    if tool in ("sh", "bash", "make", "env"):
        os.execvp(tool, [tool, *arguments])
    if arguments[:1] in (["--version"], ["-V"]):
        print(tool, "99.0.0")
    elif tool in ("uv", "poetry", "pipx", "uvx"):
        return manager("pipx", ["run", *arguments]) if tool == "uvx" else manager(tool, arguments)
    elif tool in ("pip", "pip3") and (words := after_options(arguments)):
        if words[0] in ("install", "sync"):
            install(words[1:])
        elif words[0] in ("show", "list", "freeze"):
            if _has_installed():
                record("unsure", [f"pip {words[0]} would list what was not really installed"], [])
            return int(words[0] == "show" and not _has_installed())
        elif words[0] == "wheel":
            build([*words, "-w", "."], (operands(words[1:]) or ["."])[0])
    elif tool in ("venv", "virtualenv"):
        for folder in operands(arguments):
            make_venv(folder)
    elif tool in ("build", "pyproject-build"):
        build(arguments, (operands([word for word in arguments if word != "-w"]) or ["."])[0])
    else:
        record(tool, arguments, [])
        return int(tool in OUT_OF_REACH or tool == os.environ.get("RECORDER_FAILS"))
    return 0


if __name__ == "__main__":
    sys.exit(dispatch(sys.argv[1], sys.argv[2:]))
