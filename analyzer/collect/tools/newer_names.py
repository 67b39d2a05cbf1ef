"""What mypy says of the names that a program takes from a newer standard library."""

import re
import sys
from pathlib import Path

from ...evidence.newer import version_wanted
from ...evidence.python import NEWEST, OLDEST, Need
from ...evidence.tools import Complaint
from ..project import Project
from .linters import complaints_in, mypy_in


def newer_names(project: Project) -> list[Need]:
    """Return the lines with an error that mypy gives for Python 3.10, and not for a newer one."""
    toolbox, code = project.toolbox, project.code
    files = [source.name for source in code.program if source.name in code.files]
    if not files:
        return []
    python, needs = toolbox.python_with("mypy"), []
    with toolbox.copy({}) as account:
        # The files lie side by side under new names, so that no layout can stop mypy.
        originals = {f"file{number}.py": name for number, name in enumerate(files)}
        for name, original in originals.items():
            text = re.sub(r"(?m)^([ \t]*from )\.+", r"\1own", project.folder.text(original))
            Path(account.folders.work, name).write_text(text, "utf-8", "replace")

        def errors_on(minor: int) -> dict[tuple[str, int], str]:
            """Return the errors that a newer Python may cure, by file and line, on 3.`minor`."""
            flags = [f"--python-version=3.{minor}", "--check-untyped-defs"]
            printed = mypy_in(project, account, python, flags, "--no-site-packages", ".")
            return {(originals[each.file], each.line or 1): each.text
                    for each in complaints_in(printed.text, list(originals))
                    if _may_be_newer(each)}

        errors = errors_on(OLDEST[1])
        left = errors.keys() - errors_on(NEWEST[1]) if errors else set()
        for minor in range(OLDEST[1] + 1, NEWEST[1] + 1):
            gone = left - errors_on(minor).keys() if left else set()
            needs += [Need((3, minor), *place, errors[place]) for place in sorted(gone)]
            left -= gone
    return needs


def _may_be_newer(complaint: Complaint) -> bool:
    """Return whether an error of mypy could be about a module or a name of a newer Python."""
    if complaint.code.startswith("import"):
        module = "".join(re.findall(r'"([\w.]+)"', complaint.text)[:1])
        return module in sys.stdlib_module_names or bool(
            version_wanted(f"No module named '{module}'"))
    return complaint.code in ("attr-defined", "call-arg")
