"""Rules about files that must be there."""

import re

from ...evidence.folder import PROGRAM, Folder
from ...evidence.project import Evidence, need
from ...maze.reading.config import MANDATORY
from ...model.deadline import lateness
from ...model.result import NOTHING_HANDED_IN
from ...model.rule import Outcome
from ...model.words import joined, some
from .. import confirming
from ..required import FileRule, too_large, why_missing

_ALLOWS_REUSE = re.compile(
    r"(?i)permission is hereby granted|redistribution and use in source|apache licen[sc]e"
    r"|general public licen[sc]e|mozilla public|free and unencumbered|permission to use, copy"
    r"|creative commons|\bcc0\b|do what the f|public domain|boost software|european union public"
    r"|eclipse public|permission is granted to anyone|\bMIT\b|cecill|se concede permiso")
_PYTHON_PATTERN = re.compile(r"(?im)^[^#\n]*(?:pycache|\.py[\[c]|venv|mypy_cache|egg|cache_*\*)")
_USUAL_PATTERNS = "__pycache__/\n.mypy_cache/\n.venv/"


class EntryPoint(FileRule):
    """The main program is named a_maze_ing.py, and is at the root of the project. If one
    program has a similar name or is in a folder, this rule fails, and the other rules check
    that program where it is."""

    id = "entry-point"
    confirmed_by = staticmethod(confirming.list_files)
    wanted = f"The main program is named {PROGRAM}, and is at the root of the repository."
    why = ("The evaluator clones the repository, and runs python3 a_maze_ing.py config.txt at "
           "its root.")
    fix = f"Name the main program {PROGRAM}, and put it at the root of the repository."
    failing = {PROGRAM: None}

    def check(self, evidence: Evidence) -> Outcome:
        folder, headline = evidence.folder, f"The project has no {PROGRAM} at its root."
        if PROGRAM in folder.top:
            return Outcome(PROGRAM)
        if not folder.files and not folder.ignored and not folder.outer_links:
            return self._empty(folder)
        if PROGRAM in folder.ignored or not folder.scripts:
            return self.missing(folder, headline, name=PROGRAM)
        if not folder.script:
            return self.missing(folder, headline, got="These files could be the main program: "
                                f"{some(folder.scripts, 3)}.")
        got = f"The main program is {folder.script}."
        if folder.script in folder.top:
            return self.missing(folder, headline, "Rename the file with this command.", got=got,
                                paste=folder.move_command(folder.script, PROGRAM))
        return self.missing(folder, headline, "Move the program to the root, together with the "
                            "files that it needs.", got=got)

    def _empty(self, folder: Folder) -> Outcome:
        if folder.checkout and folder.checkout.later:
            return self.missing(
                folder, "All of the work was committed after the deadline.",
                got=lateness(folder.checkout.later, folder.checkout.late_by),
                wanted="The project is committed before the deadline.", kind=NOTHING_HANDED_IN)
        what = "A clone of the repository" if folder.checkout else "The folder"
        return self.missing(folder, f"{what} is empty, so {NOTHING_HANDED_IN}.",
                            kind=NOTHING_HANDED_IN)


class DefaultConfig(FileRule):
    """The project has a config file with the six mandatory keys. The file can have any name,
    and can be in any folder."""

    id = "default-config"
    confirmed_by = staticmethod(confirming.show_config)
    wanted = f"The project has a config file with the keys {joined(list(MANDATORY))}."
    why = "The assignment asks for a default config, and the evaluator starts the program with it."
    fix = f"Commit a config.txt with the keys {joined(list(MANDATORY))}."
    failing = {"config.txt": ("EXIT=19,14\n", "")}

    def check(self, evidence: Evidence) -> Outcome:
        name, lacking, unread = need(evidence.config)
        if name and not lacking:
            return Outcome(name)
        if unread:
            raise too_large(unread)
        if name is None:
            return self.missing(evidence.folder, "The project has no config file with the six "
                                "mandatory keys.", name="config.txt")
        return Outcome("incomplete", [self.error(
            "The config file does not have all six mandatory keys.",
            got=f"The file has no line for {joined(lacking)}.", file=name)])


class License(FileRule):
    """The project has a licence at its root. The rule warns if the file is not named LICENSE.md,
    or if mazecheck does not recognise the text as a licence that allows reuse."""

    id = "license"
    confirmed_by = staticmethod(confirming.first_lines)
    wanted = ("The root of the repository has a LICENSE.md with a licence that allows reuse, "
              "such as the MIT licence.")
    why = ("You will reuse the generator in later projects, and the evaluation sheet asks for "
           "LICENSE.md.")
    fix = "Add a LICENSE.md with a licence that allows reuse, such as the MIT licence."
    failing = {"LICENSE.md": None}

    def check(self, evidence: Evidence) -> Outcome:
        folder = evidence.folder
        names = [name for name in folder.top if re.match(r"(?i)(?:un)?licen[sc]e|copying", name)
                 and not name.endswith(".py")]
        if not names:
            return self.missing(folder, "The project has no LICENSE.md at its root.",
                                name="LICENSE.md")
        written = [name for name in names if folder.text(name).strip()] or names
        name = "LICENSE.md" if "LICENSE.md" in written else written[0]
        if folder.is_too_large(name):
            raise too_large(name)
        if not (text := folder.read(name).strip()):
            return Outcome("empty", [self.error("The licence file is empty.", file=name)])
        findings = []
        if name != "LICENSE.md":
            # The command must not replace another file, even an empty one.
            paste = "" if "LICENSE.md" in names else folder.move_command(name, "LICENSE.md")
            findings.append(self.warning(
                f"The licence is in {name}, but the evaluation sheet asks for LICENSE.md.",
                paste=paste, file=name))
        if not _ALLOWS_REUSE.search(" ".join(text.split())):
            findings.append(self.warning(
                "This check did not recognise the text as a licence that allows reuse.",
                "A standard licence, such as the MIT licence, allows reuse.", file=name))
        return Outcome(name, findings)


class Gitignore(FileRule):
    """The project has a .gitignore with a pattern for the files that Python creates. This rule
    never fails; it only warns."""

    id, block = "gitignore", "conventions"
    wanted = "A .gitignore keeps the files that Python creates out of the repository."
    why = "The assignment asks for a .gitignore, so that caches and environments stay out of git."
    fix = "Add a .gitignore with the lines __pycache__/, .mypy_cache/ and .venv/."
    failing = {".gitignore": None}

    def check(self, evidence: Evidence) -> Outcome:
        folder, name = evidence.folder, ".gitignore"
        if name not in folder.top:
            fields = {"help": "Create .gitignore with these lines.", "paste": _USUAL_PATTERNS,
                      **why_missing(folder, name)}
            return Outcome("missing", [self.warning("The project has no .gitignore.", **fields)])
        if not _PYTHON_PATTERN.search(folder.text(name)):
            return Outcome("no Python pattern", [self.warning(
                "This check found no pattern for Python's files in .gitignore.",
                "Add these lines.", paste=_USUAL_PATTERNS, file=name)])
        # git reads the bytes as they are, so it finds no pattern in a UTF-16 file.
        if not _PYTHON_PATTERN.search(folder.data(name).decode("latin-1")):
            return Outcome("not UTF-8", [self.warning(
                "The .gitignore is not saved as UTF-8, so git cannot read its patterns.",
                "Save the file as UTF-8.", file=name)])
        return Outcome(name)
