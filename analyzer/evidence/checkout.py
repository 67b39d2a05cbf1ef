"""How the work in a folder differs from what git holds."""

import os
import shlex
from typing import NamedTuple

from ..maze.reading.config import settings
from ..model.words import counted, some
from .folder import Checkout, Folder
from .project import Evidence, need


class Absence(NamedTuple):
    """Why a clone lacks a file or a folder, and what to do about that."""

    reason: str
    help: str
    paste: str = ""


def _output_names(evidence: Evidence) -> set[str]:
    named = (each.value for each in settings(evidence.folder.text(need(evidence.config).name))
             if each.key == "OUTPUT_FILE")
    return {"maze.txt", *map(os.path.normpath, named)}


def never_added(evidence: Evidence) -> list[str]:
    """Return the files that git does not track. The program's own output does not count."""
    checkout, outputs = evidence.folder.checkout, _output_names(evidence)
    return [name for name in evidence.folder.files
            if checkout and name not in checkout.tracked and name not in outputs]


def not_committed(evidence: Evidence) -> list[str]:
    """Return the files that were changed or made since the last commit."""
    checkout, outputs = evidence.folder.checkout or Checkout(), _output_names(evidence)
    return [*(name for name in checkout.changed if name not in outputs), *never_added(evidence)]


def difference(evidence: Evidence) -> str:
    """Return in a few words how the work differs from what a clone holds, or ''."""
    checkout = evidence.folder.checkout
    if checkout is None or checkout.trouble or evidence.is_one_commit:
        return ""
    parts = []
    if names := not_committed(evidence):
        parts.append(f"not committed: {some(names, 4)}")
    if checkout.unpushed:
        parts.append(f"{counted(checkout.unpushed, 'commit')} not pushed to "
                     f"{checkout.remote_name}")
    elif checkout.other_branch:
        parts.append(f"the branch {checkout.other_branch} of {checkout.remote_name} holds other "
                     "files")
    return "; ".join(parts)


def kept_from_a_clone(folder: Folder) -> dict[str, Absence]:
    """Return the modules and folders that a clone lacks, even after git add -A."""
    checkout, found = folder.checkout or Checkout(), {}
    for name, pattern in checkout.ignored.items():
        if name.endswith((".py", "/")) and "cache" not in name:
            found[name] = Absence(f"git ignores {name}, because of the pattern {pattern}.",
                                  "Add it to git, then commit and push.",
                                  f"git add --force -- {shlex.quote(name)}")
    for name in checkout.empty:
        keep = shlex.quote(f"{name}.gitkeep")
        found[name] = Absence(f"The folder {name} is empty, and git keeps no empty folder.",
                              "Put a file into the folder, then commit and push.",
                              f"touch -- {keep} && git add -- {keep}")
    for name in checkout.nested:
        word = shlex.quote(name.rstrip("/"))
        history = shlex.quote(f"../{os.path.basename(name.rstrip('/'))}-history.git")
        found[name] = Absence(
            f"{name} is a git repository of its own, so a clone has an empty folder there.",
            "Move its .git out of the project and add its files, then commit and push.",
            f"git rm -q -f --cached --ignore-unmatch -- {word} && "
            f"mv -- {word}/.git {history} && git add -- {word}")
    for name, target in checkout.dead_links.items():
        found[name] = Absence(f"{name} is a link to {target}, and a clone does not have that.",
                              "Replace the link with a real file or folder, then commit and push.")
    return found
