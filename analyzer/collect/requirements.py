"""What a project declares that it needs. Only plain names and versions are taken from it."""

import os
import re
import tempfile
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from ..evidence.folder import Folder
from ..model.toml import table_at, toml_or_nothing
from ..running.environments import is_plain
from .poetry import poetry_versions

# The only distributions that are installed for an import that nothing declares.
WELL_KNOWN = {
    "PIL": "pillow", "cv2": "opencv-python", "dotenv": "python-dotenv", "yaml": "pyyaml",
    "pydantic_core": "pydantic", "annotated_types": "pydantic",
    **{name: name.replace("_", "-") for name in (
        "colorama", "numpy", "pydantic", "pydantic_settings", "pygame", "readchar", "rich",
        "termcolor", "tqdm", "typing_extensions")},
}
# The school's mlx is not the one on PyPI, and neither is their own package.
_NEVER = ("mlx", "minilibx", "mazegen", "a-maze-ing")
_LONGEST_LINE, _MOST_LINES, _MOST_INCLUDED = 300, 2000, 20
_MOST_STUBS = 12  # a list with more is that of a whole system
_INSTALLS = re.compile(
    r"(?im)(?:pip\w*[)}]?[ \t]+install|(?:uv|poetry)[)}]?[ \t]+add)\b([^\n;&|#]*)")
_ASSIGNMENT = re.compile(r"(?m)^(\w+)[ \t]*[:?+]?=(.*)")

Declared = dict[str, str]  # a distribution's name, and the versions that are asked for


def is_never(distribution: str) -> bool:
    return distribution.startswith(_NEVER)


def parse(lines: Iterable[object]) -> Declared:
    """Options, addresses and paths are passed over; a line with a version outranks one without."""
    declared: Declared = {}
    for line in islice(filter(None, lines), _MOST_LINES):
        if isinstance(line, str) and len(line) < _LONGEST_LINE:
            with suppress(InvalidRequirement, RecursionError, ValueError, SyntaxError):
                wanted = Requirement(line.strip())
                name = canonicalize_name(wanted.name)
                if not wanted.url and is_plain(wanted.name) and not declared.get(name):
                    versions = str(wanted.specifier)
                    declared[name] = versions if is_plain(name + versions) else ""
    return declared


class Listed(NamedTuple):
    """What a requirements file asks for, with the files that it includes."""

    lines: list[str]
    paths: list[str]  # as written
    is_editable: bool = False  # one of them is


def read_list(name: str, text_of: Callable[[str], str]) -> Listed:
    """The files come from `text_of`, so that no include leads out of the project."""
    from pip_requirements_parser import RequirementsFile

    names, lines, paths, is_editable = [name], [], [], False
    for each in islice(names, _MOST_INCLUDED):
        with tempfile.NamedTemporaryFile("w", encoding="utf-8", errors="replace") as copy:
            copy.writelines(f"{line}\n" for line in text_of(each).split("\n")[:_MOST_LINES]
                            if len(line) < 4 * _LONGEST_LINE and "coding" not in line)
            copy.flush()
            try:
                parsed = RequirementsFile.from_file(copy.name)
            except Exception:  # it raises whatever the parsers below it do
                continue
        for found in parsed.requirements:
            if found.link is None:
                lines.append(f"{found.name}{found.specifier or ''}")
            elif "://" not in found.link.url or found.link.url.startswith("file:"):
                paths.append(found.link.url)
                is_editable = is_editable or found.is_editable
        names += [os.path.normpath(os.path.join(os.path.dirname(each), inner))
                  for option in parsed.options for inner in option.options.get("requirements", ())]
    return Listed(lines, paths, is_editable)


def lines_of_toml(
    text: str, extras: Container[str] | None = None, has_groups: bool = True
) -> Iterator[object]:
    """Without `extras`, all of them count."""
    data = toml_or_nothing(text)
    lists = [table_at(data, "project").get("dependencies"),
             *(lines for name, lines in table_at(data, "project", "optional-dependencies").items()
               if extras is None or name in extras)]
    if has_groups:
        lists += [*table_at(data, "dependency-groups").values(),
                  table_at(data, "tool", "uv").get("dev-dependencies")]
    yield from (line for lines in lists if isinstance(lines, list) for line in lines)
    poetry = table_at(data, "tool", "poetry")
    tables = [table_at(group, "dependencies")
              for group in (poetry, *table_at(poetry, "group").values())]
    for table in (*tables, table_at(poetry, "dev-dependencies")):
        for name, constraint in table.items():
            yield name + poetry_versions(constraint)


def lines_of_makefile(text: str) -> Iterator[str]:
    text = text.replace("\\\n", " ")
    values = dict(_ASSIGNMENT.findall(text))
    for arguments in _INSTALLS.findall(text):
        expanded = re.sub(r"\$[({](\w+)[)}]", lambda name: values.get(name[1], "")[:2000],
                          arguments[:2000])
        # What follows an option may be its value, such as a file or an index.
        words = re.sub(r"(?:-[rciefpt]|--\w[\w-]*(?:url|links|ment|target|host))\s+\S+", "",
                       expanded)
        yield from (word.strip("'\"") for word in words.split())


def _locked_linters(folder: Folder) -> Iterator[str]:
    for name in ("uv.lock", "poetry.lock"):
        for linter, version in re.findall(r'name = "(flake8|mypy)"\nversion = "([\w.]+)"',
                                          folder.text(name)):
            yield f"{linter}=={version}"


def declared_in(folder: Folder) -> Declared:
    lines: list[object] = list(_locked_linters(folder))
    for name in sorted(folder.files, key=lambda name: name.count("/")):
        base = name.rpartition("/")[2].lower()
        if re.search(r"requ\w*.*\.(?:txt|in)$", name.lower()):
            lines += read_list(name, folder.text).lines
        elif base == "pyproject.toml":
            lines += lines_of_toml(folder.text(name))
        elif base in ("setup.py", "setup.cfg"):
            for listed in re.findall(r"install_requires\s*=\s*\[?((?:.|\n[ \t]){0,2000})",
                                     folder.text(name)):
                lines += re.findall(r"[A-Za-z][\w.<>=!~-]*", listed.partition("]")[0])
    return parse([*lines, *lines_of_makefile(folder.text(folder.makefile))])


def distribution_of(module: str, declared: Mapping[str, str]) -> str | None:
    """The declared distribution that gives a module."""
    name = canonicalize_name(module)
    known = WELL_KNOWN.get(module, name)
    guesses = (known, f"{known}-ce", f"{known}-headless", f"python-{name}", f"py{name}")
    return next((guess for guess in guesses if guess in declared), None)


def requirements_for(modules: Iterable[str], declared: Mapping[str, str]) -> list[str]:
    wanted = set()
    for module in modules:
        name = distribution_of(module, declared) or WELL_KNOWN.get(module)
        if name and not is_never(name):
            # The same library, but it needs none of a desktop's system libraries.
            headless = "-headless" if name == "opencv-python" else ""
            wanted.add(name + headless + declared.get(name, ""))
    return sorted(wanted)


def stubs_among(declared: Mapping[str, str]) -> list[str]:
    """The packages of types, which only mypy reads."""
    return [name + versions for name, versions in declared.items()
            if name.startswith("types-") or name.endswith("-stubs")][:_MOST_STUBS]


def with_dependencies(names: Iterable[str], sites: Iterable[str]) -> Declared:
    """These distributions and all that they bring, as far as they are installed in `sites`."""
    from importlib.metadata import distributions

    needs = {canonicalize_name(each.metadata["Name"] or ""): each.requires or ()
             for each in distributions(path=list(sites))}
    found = list(names)
    for name in found:
        lines = (line for line in needs.get(canonicalize_name(name), ()) if "extra ==" not in line)
        found += [each for each in parse(lines) if each not in found]
    return dict.fromkeys(found, "")
