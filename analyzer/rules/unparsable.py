"""A file that Python cannot parse breaks many rules. The report says that once."""

import re
from dataclasses import replace

from ..evidence.project import Evidence, has, need
from ..model.result import Finding, Result

# How Python, flake8 and mypy call it.
_SYNTAX_ERROR = re.compile(r"\b(?:SyntaxError|IndentationError|TabError|E999)\b|\[syntax\]")
_CONFLICT = re.compile(r"(?m)^<<<<<<< ")


def with_one_entry_for_each_file(result: Result, evidence: Evidence) -> Result:
    """Return the result with all syntax errors of one file in one group."""
    if not has(evidence.code):
        return result
    files = {source.name for source in need(evidence.code).sources if not source.tree}

    def grouped(found: Finding) -> Finding:
        if found.file not in files or not _SYNTAX_ERROR.search(found.message):
            return found
        found = replace(found, group=f"syntax of {found.file}")
        if _CONFLICT.search(evidence.folder.text(found.file or "")):
            return replace(
                found, headline=f"{found.file} holds the markers of a git merge conflict.",
                configs=(), wanted="Every Python file must be valid Python.",
                help="Keep one version of the code, and delete the lines that start with "
                     "<<<<<<<, ======= and >>>>>>>.")
        return replace(found, headline=f"Python cannot parse {found.file}.", configs=(),
                       wanted="Every Python file must be valid Python.")

    return replace(result, findings=tuple(map(grouped, result.findings)),
                   remaining=tuple(map(grouped, result.remaining)))
