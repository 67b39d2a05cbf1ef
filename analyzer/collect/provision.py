"""What a clone has after make install, by the record of that rule."""

import os
from collections.abc import Container

from ..evidence.folder import Folder
from ..evidence.tools import Call, MakeRecord, Provision
from . import requirements


def provision_of(record: MakeRecord, folder: Folder) -> Provision:
    install = record.rules.get("install")
    # A script of their own is not run, and may install anything.
    if install and (install.skipped or record.calls_of("install", "python")):
        return Provision(is_known=False)
    lines: list[object] = []
    paths: dict[str, Container[str] | None] = {}  # each with its extras
    is_editable = False
    for call in record.calls_of("install", "install", "sync"):
        listed = _named_by(call, folder, record)
        lines += listed.lines
        is_editable = is_editable or listed.is_editable
        for path, _, extras in (word.removeprefix("file:").partition("[")
                                for word in listed.paths):
            paths[os.path.normpath(os.path.join(call.folder, path))] = extras.strip("]").split(",")
    sources = [path for path in paths if path == "." or f"{path}/" in folder.names]
    archives = [path for path in paths if path in folder.files and "mlx" not in path]
    if record.calls_of("install", "build") and not archives:  # it installs what it has built
        sources.append(".")
    for source in sources:
        pyproject = folder.text(os.path.normpath(f"{source}/pyproject.toml"))
        lines += requirements.lines_of_toml(pyproject, paths.get(source, ()), has_groups=False)
    if archives or any(os.path.normpath(f"{source}/setup.py") in folder.files
                       for source in sources):
        lines += requirements.declared_in(folder)  # what those require is not read here
    return Provision(requirements.parse(lines), tuple(archives), tuple(sources), is_editable,
                     is_complete=bool(install and install.succeeded),
                     elsewhere=tuple(path for path in paths if os.path.isabs(path)))


def _named_by(call: Call, folder: Folder, record: MakeRecord) -> requirements.Listed:
    def text_of(name: str) -> str:
        return (record.installed.get(name) or b"").decode(errors="replace") or folder.text(name)

    if call.tool == "sync":
        text = text_of(os.path.normpath(f"{call.folder}/pyproject.toml"))
        extras = None if any("extra" in word or word == "-E" for word in call.arguments) else ()
        # uv installs the project itself only if that says how it is built.
        is_package = call.note != "uv" or "[build-system]" in text or "package = true" in text
        return requirements.Listed(list(map(str, requirements.lines_of_toml(text, extras))),
                                   ["."] * is_package, is_package)
    lines, paths, is_editable = [], [], "-e" in call.arguments
    for before, word in zip(("", *call.arguments), call.arguments):
        if before == "-r":
            listed = requirements.read_list(os.path.normpath(f"{call.folder}/{word}"), text_of)
            lines += listed.lines
            paths += listed.paths
            is_editable = is_editable or listed.is_editable
        elif word.startswith(".") or "/" in word or word.endswith((".whl", ".gz")):
            paths += [word] * ("://" not in word)
        else:
            lines.append(word)
    return requirements.Listed(lines, paths, is_editable)
