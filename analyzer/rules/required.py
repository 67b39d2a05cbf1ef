"""What the rules about a project's required files share."""

import os
import shlex

from ..evidence.folder import MOST_TEXT, Folder
from ..evidence.project import Evidence
from ..model.errors import Unavailable
from ..model.rule import Outcome, Rule
from ..model.words import nearest


class FileRule(Rule[Evidence]):
    family, block = "repository", "files"

    def missing(self, folder: Folder, message: str, hint: str = "", *wanted: str) -> Outcome:
        """`wanted` is the file's name, if a near miss could be why it is not found."""
        hint = hint or self._usual_hint
        for name in wanted[:1]:
            message, hint = explained(folder, message, hint, name)
        return Outcome("missing", [self.error(message, hint)])


def explained(folder: Folder, message: str, hint: str, wanted: str) -> tuple[str, str]:
    """The message and the hint for a missing file, with what lies there in its place."""
    if wanted in folder.ignored:
        return (f"{message}: git ignores it, by the pattern {folder.ignored[wanted]}",
                f"git add --force {shlex.quote(wanted)}, then commit and push")
    if wanted in folder.outer_links:
        return (f"{message}: it is a link that leaves the project",
                "replace the link by the file itself")
    names = {name.lower(): name for name in folder.top if name != wanted}
    stem, is_code = os.path.splitext(wanted.lower())[0], wanted.endswith(".py")
    near = next((low for low in names if os.path.splitext(low)[0] in (stem, wanted.lower())), None)
    near = near or nearest(wanted.lower(), names, 0.7 if is_code else 0.85)
    if near and near.endswith(".py") == is_code:
        return f"{message}, but there is {names[near]}", folder.move_command(names[near], wanted)
    if lower := next((name for name in folder.files if name.endswith(f"/{wanted}")), None):
        move = folder.move_command(lower, ".")
        return f"{message}, but there is {lower}", f"{hint}; or if that is it, {move}"
    return message, hint


def too_large(name: str) -> Unavailable:
    return Unavailable(f"{name} is larger than the {MOST_TEXT >> 20} MiB that are read",
                       "check that it is the right file")


def is_utf_16(folder: Folder, name: str) -> bool:
    """Which we read, but git and make do not."""
    return not folder.is_too_large(name) and b"\0" in folder.data(name)[:4]
