"""What the rules about a project's required files share."""

import os
import shlex
from typing import Any

from ..evidence.folder import MOST_TEXT, Folder
from ..evidence.project import Evidence
from ..model.errors import Unavailable
from ..model.rule import Outcome, Rule
from ..model.words import nearest


class FileRule(Rule[Evidence]):
    family, block = "repository", "files"

    def missing(
        self, folder: Folder, headline: str, help: str = "", name: str = "", **fields: Any
    ) -> Outcome:
        """Return the failure for a file that is not there. `fields` are those of Finding.

        If the folder shows why the file `name` was not found, that replaces `help` and `paste`.
        """
        fields = {"help": help, **fields, **(why_missing(folder, name) if name else {})}
        return Outcome("missing", [self.error(headline, **fields)])


def why_missing(folder: Folder, name: str) -> dict[str, Any]:
    """Return the fields of a finding that say what lies in the place of a file, if anything."""
    if name in folder.ignored:
        return {"got": f"The file is in the folder, but git ignores it, because of the pattern "
                       f"{folder.ignored[name]}.",
                "help": "Add the file with this command. Then commit and push.",
                "paste": f"git add --force {shlex.quote(name)}"}
    if name in folder.outer_links:
        return {"got": f"{name} is a link to a place outside the project.",
                "help": "Replace the link with the file itself.", "paste": ""}
    if other := _similar_file(folder, name):
        return {"got": f"The project has a file named {other}.",
                "help": "If that is the right file, move it with this command.",
                "paste": folder.move_command(other, name)}
    return {}


def _similar_file(folder: Folder, name: str) -> str | None:
    """Return a file at the root with nearly that name, or else one with that name in a folder."""
    by_lower_case = {other.lower(): other for other in folder.top
                     if other != name and not other.endswith(".py")}
    stem = os.path.splitext(name.lower())[0]
    for lower_case, other in by_lower_case.items():
        if os.path.splitext(lower_case)[0] in (stem, name.lower()):
            return other
    if near := nearest(name.lower(), by_lower_case, 0.85):
        return by_lower_case[near]
    return next((other for other in folder.files if other.endswith(f"/{name}")), None)


def too_large(name: str) -> Unavailable:
    return Unavailable(f"{name} is larger than {MOST_TEXT >> 20} MiB, so it was not read.",
                       "Check that it is the right file.")
