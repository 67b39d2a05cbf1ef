"""How the work in a folder differs from what git holds."""

import os
import shlex
from collections.abc import Iterator

from ..maze.reading.config import settings
from ..model.words import counted, some
from .folder import Checkout, Folder
from .project import Evidence, need


def _output_names(evidence: Evidence) -> set[str]:
    named = (each.value for each in settings(evidence.folder.text(need(evidence.config).name))
             if each.key == "OUTPUT_FILE")
    return {"maze.txt", *map(os.path.normpath, named)}


def never_added(evidence: Evidence) -> list[str]:
    """The program's own output may lie about."""
    checkout, outputs = evidence.folder.checkout, _output_names(evidence)
    return [name for name in evidence.folder.files
            if checkout and name not in checkout.tracked and name not in outputs]


def differences(evidence: Evidence) -> Iterator[tuple[str, str]]:
    """How the work differs from what a clone holds, each with a hint."""
    checkout = evidence.folder.checkout
    if checkout is None or checkout.trouble or evidence.is_one_commit:
        return
    changed = [name for name in checkout.changed if name not in _output_names(evidence)]
    if names := [*changed, *never_added(evidence)]:
        yield f"not committed: {some(names, 4)}", "git add -A, git commit, and git push"
    if checkout.unpushed:
        yield (f"{counted(checkout.unpushed, 'commit')} not pushed to origin",
               "git push origin HEAD")
    elif checkout.other_branch:
        yield (f"a clone gets {checkout.other_branch}, which holds other files than this commit",
               "merge this branch into that one and push, or pull what it has")


def kept_from_a_clone(folder: Folder) -> dict[str, tuple[str, str]]:
    """Return the modules and folders that a clone lacks, with why and the fix."""
    checkout, found = folder.checkout or Checkout(), {}
    for name, pattern in checkout.ignored.items():
        if name.endswith((".py", "/")) and "cache" not in name:
            found[name] = (f"git ignores it, by the pattern {pattern}",
                           f"git add --force {shlex.quote(name)}")
    for name in checkout.empty:
        keep = shlex.quote(f"{name}.gitkeep")
        found[name] = "it is empty, so git does not carry it", f"touch {keep} && git add {keep}"
    for name in checkout.nested:
        word = shlex.quote(name.rstrip("/"))
        found[name] = ("it is a git repository of its own, so a clone has an empty folder there",
                       f"move {word}/.git out of the project; git rm -q --cached {word}; git add "
                       f"{word}")
    return found
