"""Rules about files that must be there."""

import os
import re

from ...maze.reading.config import MANDATORY, settings
from ...model.rule import Outcome
from ...model.words import joined, nearest, some
from ...project.folder import PROGRAM
from ...project.project import Project
from ..required import FileRule

_NOT_CONFIGS = re.compile(
    r"(?i)\.(?:py|md|rst|toml|lock|json|html|whl|gz|png|jpe?g|gif|pdf|so|sh)$|makefile$")
_ALLOWS_REUSE = re.compile(
    r"(?i)permission is hereby granted|redistribution and use in source|apache licen[sc]e"
    r"|general public licen[sc]e|mozilla public|free and unencumbered|permission to use, copy"
    r"|creative commons|\bcc0\b|do what the f|public domain|boost software|european union public"
    r"|eclipse public|permission is granted to anyone|\bMIT\b|cecill|se concede permiso")


class EntryPoint(FileRule):
    """a_maze_ing.py lies at the root of the project."""

    id = "entry-point"
    why = "The evaluator runs python3 a_maze_ing.py config.txt in the clone, and nothing else."
    fix = f"Name the main program {PROGRAM}, and put it at the root of the repository."
    failing = {PROGRAM: None}

    def check(self, project: Project) -> Outcome:
        folder, message = project.folder, f"there is no {PROGRAM} at the root"
        if PROGRAM in folder.top:
            return self.found(project, PROGRAM)
        if lower := [os.path.dirname(name) for name in folder.files
                     if name.endswith(f"/{PROGRAM}")]:
            return self.missing(f"{message}, but there is one in {some(lower, 3)}",
                                "move the project up, to the root of the repository")
        names = {name.lower(): name for name in folder.top if name.lower().endswith(".py")}
        if near := nearest(PROGRAM, names, 0.7):
            return self.missing(f"{message}, but there is {names[near]}",
                                f"rename it to {PROGRAM}")
        return self.missing(message)


class DefaultConfig(FileRule):
    """Some file of the project has the six mandatory keys, whatever its name or folder."""

    id = "default-config"
    why = "The assignment asks for a default config, and the evaluator starts with it."
    fix = f"Commit a config.txt with {joined(list(MANDATORY))}."
    failing = {"config.txt": ("EXIT=19,14\n", "")}

    def check(self, project: Project) -> Outcome:
        folder = project.folder
        lacking = {}
        for name in folder.files:
            text = "" if _NOT_CONFIGS.search(name) else folder.text(name)
            if "=" in text:
                keys = {setting.key for setting in settings(text)}
                lacking[name] = [key for key in MANDATORY if key not in keys]
        best = min(lacking, default=None, key=lambda name: (
            len(lacking[name]), name != "config.txt", "default" not in name, name.count("/")))
        if best is None or len(lacking[best]) > 3:
            return self.missing("no file has the six keys of a config")
        if lacking[best]:
            return Outcome("incomplete", [self.error(
                f"no file has the six keys of a config: {best} lacks {joined(lacking[best])}",
                f"add {joined(lacking[best])} to {best}", file=best)])
        return self.found(project, best)


class License(FileRule):
    """A licence text lies at the root. It warns if the file is not named LICENSE.md, or if the
    text is not one that is known to allow reuse."""

    id, since = "license", "2.2"
    why = "The generator is to be reused in later projects, and the sheet looks for LICENSE.md."
    fix = "Add a LICENSE.md with the text of a licence that allows reuse, such as MIT."
    failing = {"LICENSE.md": None}

    def check(self, project: Project) -> Outcome:
        folder = project.folder
        names = [name for name in folder.top if re.match(r"(?i)(?:un)?licen[sc]e|copying", name)
                 and not name.endswith(".py")]
        if not (written := [name for name in names if folder.text(name).strip()]):
            return self.missing(f"{names[0]} holds no text" if names
                                else "there is no LICENSE.md at the root")
        name, findings = min(written, key="LICENSE.md".__ne__), []
        if name != "LICENSE.md":
            findings.append(self.warning(f"the licence is named {name}, and the sheet looks for "
                                         "LICENSE.md", f"git mv {name} LICENSE.md", file=name))
        if not _ALLOWS_REUSE.search(" ".join(folder.text(name).split())):
            findings.append(self.warning("its text is not one that is known to allow reuse",
                                         "use a standard licence, such as MIT", file=name))
        return self.found(project, name, *findings)


class Gitignore(FileRule):
    """There is a .gitignore with a pattern for what Python leaves behind. It only warns."""

    id, block = "gitignore", "conventions"
    why = "The assignment asks for one, so that caches and environments are not committed."
    fix = "Add a .gitignore with __pycache__/, .mypy_cache/ and your environment's folder."
    failing = {".gitignore": None}

    def check(self, project: Project) -> Outcome:
        name = ".gitignore"
        if name not in project.folder.top:
            return Outcome("missing", [self.warning("there is no .gitignore")])
        if not re.search(r"(?im)^[^#\n]*(?:pycache|\.py[\[c]|venv|mypy_cache|egg|cache_*\*)",
                         project.folder.text(name)):
            return Outcome("no Python pattern", [self.warning(
                "it has no pattern for Python's files", file=name)])
        return self.found(project, name)
