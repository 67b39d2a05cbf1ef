"""Rules about files that must be there."""

import os
import re
import shlex

from ...evidence.folder import PROGRAM
from ...evidence.project import Evidence, need
from ...maze.reading.config import MANDATORY
from ...model.result import NOTHING_HANDED_IN
from ...model.rule import Outcome
from ...model.words import counted, joined, some
from ..required import FileRule, explained, is_utf_16, too_large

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

    def check(self, evidence: Evidence) -> Outcome:
        folder, message = evidence.folder, f"there is no {PROGRAM} at the root"
        if PROGRAM in folder.top:
            return Outcome(PROGRAM)
        if not folder.files and not folder.ignored:
            late = folder.checkout.later if folder.checkout else 0
            return self.missing(folder, NOTHING_HANDED_IN + (
                f" before the deadline; {counted(late, 'commit')} came later" if late else
                ": a clone is empty" if folder.checkout else ": the folder is empty"),
                "commit the project, and push it to the default branch")
        lower = [os.path.dirname(name) for name in folder.files if name.endswith(f"/{PROGRAM}")]
        if not lower:
            return self.missing(folder, message, "", PROGRAM)
        hint = (f"move {lower[0]}/{PROGRAM} to the root, with the modules that it imports from "
                "beside it, and mend its path in the Makefile")
        if any(f"{lower[0]}/{name}" in folder.files for name in ("README.md", "Makefile")):
            hint = ("move the project up, to the root of the repository: "
                    f"{'git ' * bool(folder.checkout)}mv "
                    f"{shlex.quote(lower[0])}/* .")
        return self.missing(folder, f"{message}, but there is one in {some(lower, 3)}", hint)


class DefaultConfig(FileRule):
    """Some file of the project has the six mandatory keys, whatever its name or folder."""

    id = "default-config"
    why = "The assignment asks for a default config, and the evaluator starts with it."
    fix = f"Commit a config.txt with {joined(list(MANDATORY))}."
    failing = {"config.txt": ("EXIT=19,14\n", "")}

    def check(self, evidence: Evidence) -> Outcome:
        name, lacking, unread = need(evidence.config)
        if name and not lacking:
            return Outcome(name)
        if unread:
            raise too_large(unread)
        message = "no file has the six keys of a config"
        if name is None:
            return self.missing(evidence.folder, message, "", "config.txt")
        return Outcome("incomplete", [self.error(f"{message}: {name} lacks {joined(lacking)}",
                                                 f"add {joined(lacking)} to {name}", file=name)])


class License(FileRule):
    """A licence text lies at the root. It warns if the file is not named LICENSE.md, or if the
    text is not one that is known to allow reuse."""

    id = "license"
    why = "The generator is to be reused in later projects, and the sheet looks for LICENSE.md."
    fix = "Add a LICENSE.md with a licence that allows reuse, such as MIT."
    failing = {"LICENSE.md": None}

    def check(self, evidence: Evidence) -> Outcome:
        folder = evidence.folder
        names = [name for name in folder.top if re.match(r"(?i)(?:un)?licen[sc]e|copying", name)
                 and not name.endswith(".py")]
        if not names:
            return self.missing(folder, "there is no LICENSE.md at the root", "", "LICENSE.md")
        if not (written := [name for name in names if folder.text(name).strip()]):
            if folder.is_too_large(names[0]):
                raise too_large(names[0])
            return self.missing(folder, f"{names[0]} holds no text")
        name, findings = min(written, key="LICENSE.md".__ne__), []
        if name != "LICENSE.md":
            findings.append(self.warning(f"the licence is named {name}, and the sheet looks for "
                                         "LICENSE.md", folder.move_command(name, "LICENSE.md"),
                                         file=name))
        if not _ALLOWS_REUSE.search(" ".join(folder.text(name).split())):
            findings.append(self.warning("its text is not one that is known to allow reuse",
                                         "use a standard licence, such as MIT", file=name))
        return Outcome(name, findings)


class Gitignore(FileRule):
    """There is a .gitignore with a pattern for what Python leaves behind. It only warns."""

    id, block = "gitignore", "conventions"
    why = "The assignment asks for one, so that caches and environments are not committed."
    fix = "Add a .gitignore that lists __pycache__/, .mypy_cache/ and .venv/."
    failing = {".gitignore": None}

    def check(self, evidence: Evidence) -> Outcome:
        name = ".gitignore"
        if name not in evidence.folder.top:
            return Outcome("missing", [self.warning(*explained(
                evidence.folder, "there is no .gitignore", self._usual_hint, name))])
        if is_utf_16(evidence.folder, name):
            return Outcome("UTF-16", [self.warning(
                "it is saved as UTF-16, so git ignores nothing", "save it as UTF-8", file=name)])
        if not re.search(r"(?im)^[^#\n]*(?:pycache|\.py[\[c]|venv|mypy_cache|egg|cache_*\*)",
                         evidence.folder.text(name)):
            return Outcome("no Python pattern", [self.warning(
                "it has no pattern for Python's files", file=name)])
        return Outcome(name)
