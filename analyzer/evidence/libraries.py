"""Which library gives a module, and whether a project names it anywhere."""

import re

from .folder import Folder

# The only libraries that mazecheck installs for an import that nothing declares.
WELL_KNOWN = {
    "PIL": "pillow", "cv2": "opencv-python-headless", "dotenv": "python-dotenv", "yaml": "pyyaml",
    "pydantic_core": "pydantic", "annotated_types": "pydantic",
    **{name: name.replace("_", "-") for name in (
        "colorama", "numpy", "pydantic", "pydantic_settings", "pygame", "readchar", "rich",
        "termcolor", "tqdm", "typing_extensions")},
}
_REQUIREMENTS = re.compile(r"(?i)(?:requ|dep)[\w/.-]*\.(?:txt|in)$")
_OTHER_LISTS = re.compile(
    r"(?i)(?:^|/)(?:pyproject\.toml|setup\.(?:py|cfg)|\w*makefile|Pipfile|environment\.ya?ml)$")


def requirements_files(folder: Folder) -> list[str]:
    """Return the first few, those nearest to the root first."""
    found = filter(_REQUIREMENTS.search, folder.files)
    return sorted(found, key=lambda name: (name.count("/"), len(name)))[:3]


def declarations(folder: Folder) -> str:
    """Return all text in which the project may ask for a library."""
    lists = [*requirements_files(folder), *filter(_OTHER_LISTS.search, folder.files)][:20]
    advice = [line for name in folder.top if name.lower() == "readme.md"
              for line in folder.text(name).split("\n") if "install" in line]
    return "\n".join([*map(folder.text, lists), *advice])


def is_named_in(text: str, module: str) -> bool:
    """Return whether a text has the module's name, or that of a library that is known for it."""
    known = WELL_KNOWN.get(module, module).removesuffix("-headless")
    names = "|".join(re.sub(r"\W|_", "[-_.]", name) for name in (module, known))
    return re.search(rf"(?i)(?<![a-z])(?:py)?(?:{names})(?![a-z])", text) is not None


def library_of(module: str, declared: str) -> str | None:
    """Return the name by which pip can install a module. It is never guessed from the import."""
    if module in WELL_KNOWN:
        return WELL_KNOWN[module]
    name = re.sub(r"\W|_", "[-_.]", module)
    found = re.search(rf"(?im)(?:^|[\"']|install )((?:py|python-)?{name})(?![\w.-])", declared)
    # The school's mlx is not the one on the index, and neither is the student's own package.
    return found[1] if found and not module.startswith(("mlx", "minilibx", "maze")) else None
