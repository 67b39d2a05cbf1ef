"""The Python and the files that the program is started with, and what may be added to them."""

import os
import re
import tempfile
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ...evidence.habits import Addition
from ...evidence.python import Interpreter, Pythons
from ...evidence.tools import Failure
from ...model.errors import Unavailable
from ...model.words import joined
from ...running.environments import with_sites
from ..project import Project
from ..pythons import oldest_allowed

_MOST_ARCHIVES = 2  # that are tried from the root, and as many wheels


class Surroundings(NamedTuple):
    pythons: Pythons
    root: str  # from which each run's copy is made
    names: Sequence[str]
    import_path: Sequence[str] = ()  # a relative folder lies in the copy
    addition: Addition = Addition()

    def with_python(self, python: Interpreter, addition: Addition) -> "Surroundings":
        return self._replace(pythons=self.pythons._replace(program=python), addition=addition)


def before_install(project: Project) -> Surroundings:
    """Return the Python and the files of a fresh clone, before make install.

    The Python has this machine's libraries only if installing is switched off.
    """
    python, setup = project.python, project.setup
    files = {source.name for source in project.code.program}
    program = with_sites(python, [], project.scratch) if setup.installs else python
    newest_need = next((need for need in project.syntax.needs if need.file in files), None)
    pythons = Pythons(base=python, program=program, declared=oldest_allowed(project.folder),
                      need=newest_need)
    return Surroundings(pythons, project.folder.root, project.folder.names)


def has_left_files(project: Project) -> bool:
    """Wait for make install, and return whether it has made new files in the project."""
    try:
        return bool(project.installation().record.left)
    except Unavailable:
        return False


def after_install(project: Project) -> Surroundings:
    """Return the Python and the files that the program has after make install."""
    from ..tools.toolbox import copy_files

    clone = before_install(project)
    try:
        installation = project.installation()
    except Unavailable as trouble:
        return clone._replace(pythons=clone.pythons._replace(trouble=trouble))
    python = installation.program_python()
    own = python._replace(sites=tuple(set(python.sites) - set(project.python.sites)))
    borrows = any(python.has(name) and not own.has(name) for name in project.code.from_elsewhere)
    installed = clone._replace(
        pythons=clone.pythons._replace(program=python, has_machines_libraries=borrows),
        import_path=installation.editable_folders(python))
    if not installation.record.left:
        return installed
    copy_files(installation.files, root := tempfile.mkdtemp(dir=project.scratch))
    return installed._replace(root=root, names=[name for name in installation.files
                                                if os.path.lexists(os.path.join(root, name))])


def additions(project: Project, first: Surroundings,
              import_error: Callable[[], str]) -> Iterator[Surroundings]:
    """Yield surroundings with more and more of what the program lacks, so that it can be graded.

    `import_error` gives the error of the newest try.
    """
    code, now = project.code, first
    lacking = [name for name in code.foreign(code.program)
               if name != "mlx" and not first.pythons.program.has(name)]
    if first.pythons.trouble or not (lacking or import_error()):
        return
    installation = project.installation()
    whole = installation.whole_python()
    if import_error() and whole.sites != first.pythons.program.sites:
        now = now.with_python(whole, Addition("all that make install installs", is_installed=True))
        now = now._replace(import_path=installation.editable_folders(whole))
        yield now
    if lacking := [name for name in lacking if not now.pythons.program.has(name)]:
        python = installation.python_with_libraries(lacking)
        found = list(filter(python.has, lacking))
        if found or installation.trouble:
            now = now._replace(pythons=now.pythons._replace(trouble=installation.trouble))
            now = now.with_python(python, Addition(joined(found), libraries=found))
            yield now
    if not _is_about_their_own(import_error(), project):
        return
    tried = now
    for name, folder in _own_packages(project):
        what = joined([*now.addition.libraries, name])
        tried = now._replace(import_path=[folder], addition=now.addition._replace(
            what=what, own_package=name, is_installed=False))
        yield tried
        if not _is_about_their_own(import_error(), project):
            return
    if tried is not now:
        yield now  # none of them helps


def _is_about_their_own(error: str, project: Project) -> bool:
    """Return whether an import error names one of the project's own modules."""
    return any(re.search(f"'{re.escape(name)}[.']", error)
               for name in (*project.code.own_modules, "mazegen"))


def _own_packages(project: Project) -> Iterator[tuple[str, str]]:
    """Yield what may hold the project's package: its name, and a folder to import from."""
    from ..tools.packages import unpacked

    folder = project.folder
    if "src/" in folder.names:
        yield "src/", "src"
    wheels = [name for name in folder.files if name.endswith(".whl") and "mlx" not in name
              and os.path.dirname(name) in ("", "dist")]
    for name in dict.fromkeys([*folder.archives[:_MOST_ARCHIVES], *wheels[:_MOST_ARCHIVES]]):
        try:
            yield name, unpacked(project, name)
        except Failure as failure:
            if failure.is_unchecked:  # it may hold what the program lacks
                raise Unavailable(f"{name} could not be installed. {failure.headline}") from None
