"""What a clone has after make install, by the record of that rule."""

import os

from ..evidence.folder import Folder
from ..evidence.tools import Call, MakeRecord, Provision
from . import requirements


def provision_of(record: MakeRecord, folder: Folder) -> Provision:
    if "install" in record.rules and record.rules["install"].skipped:
        return Provision(is_known=False)
    lines: list[object] = []
    paths, is_editable = [], False
    for call in record.calls_of("install", "install", "sync"):
        words = _named_by(call, folder)
        lines += words
        paths += [os.path.normpath(os.path.join(call.folder, word.partition("[")[0]))
                  for word in words if word.startswith(".") or "/" in word
                  or word.endswith((".whl", ".gz"))]
        is_editable = is_editable or "-e" in words
    sources = [path for path in paths if path == "." or f"{path}/" in folder.names]
    archives = [path for path in paths if path in folder.files and "mlx" not in path]
    if record.calls_of("install", "build") and not archives:  # it installs what it has built
        sources.append(".")
    for source in sources:
        pyproject = folder.text(os.path.normpath(f"{source}/pyproject.toml"))
        lines += requirements.lines_of_toml(pyproject)
    if archives or any(os.path.normpath(f"{source}/setup.py") in folder.files
                       for source in sources):
        lines += requirements.declared_in(folder)  # what those require is not read here
    return Provision(frozenset(requirements.parse(lines)), tuple(archives), tuple(sources),
                     is_editable)


def _named_by(call: Call, folder: Folder) -> list[str]:
    """Its arguments, with the lines of each list of requirements in place of that."""
    if call.tool == "sync":
        return ["-e", "."]
    words = []
    for before, word in zip(("", *call.arguments), call.arguments):
        if before != "-r":
            words.append(word)
            continue
        for line in folder.text(os.path.normpath(os.path.join(call.folder, word))).split("\n"):
            words += line.split() if line.startswith("-e") else [line.strip()]
    return words
