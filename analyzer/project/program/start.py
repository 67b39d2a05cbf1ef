"""Starting the program as it would start in a clone, and adding only what it cannot do without."""

import os
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from ...model.errors import InputError, Unavailable
from ...running.preload import Preload
from ...running.server import Host
from ..code import Code
from ..folder import PROGRAM
from ..pythons import Pythons, newest_pythons
from .campaign import Campaign, learn
from .configs import template_of
from .constants import constants_in
from .driver import Program, log
from .told import told_keys

if TYPE_CHECKING:
    from ..project import Project


class Addition(NamedTuple):
    """Something of the project's own that is put on the import path."""

    what: str = ""
    folder: str = ""
    is_provided: bool = True  # by make install


class Start(NamedTuple):
    campaign: Campaign
    addition: Addition = Addition()
    lacked: str = ""  # the error without the addition
    failed_on: tuple[int, int] | None = None  # an older Python that was tried first


def start_program(project: "Project") -> Start:
    pythons = project.pythons()
    start = _with_what_it_lacks(project, pythons)
    if start.campaign.model is None and start.campaign.first[0].words.traceback:
        # It may rest on something that only a newer Python does.
        if newest := newest_pythons(project.folder, project.code(), project.setup, pythons,
                                    project.scratch()):
            log.info("it crashes on %s, so %s is tried", pythons.base.name, newest.base.name)
            newer = _with_what_it_lacks(project, newest)
            if newer.campaign.model:
                return newer._replace(failed_on=pythons.base.version[:2])
    return start


def _with_what_it_lacks(project: "Project", pythons: Pythons) -> Start:
    bare = _learn(project, pythons, Addition())
    if not (lacked := _import_error(bare, project.code())):
        return Start(bare)
    for addition in _additions(project):
        log.info("%s, so it is tried with %s", lacked, addition.what)
        campaign = _learn(project, pythons, addition)
        if campaign.model or not _import_error(campaign, project.code()):
            return Start(campaign, addition, lacked)
        campaign.program.runner.close()
    return Start(bare)


def _import_error(campaign: Campaign, code: Code) -> str:
    """About a module of their own, even if the program caught it."""
    for run in campaign.first:
        crash = run.words.traceback
        if crash and crash.error.startswith(("ImportError", "ModuleNotFoundError")) and any(
            f"'{name}" in crash.error for name in (*code.own_modules, "mazegen")
        ):
            return crash.error
        own = [name for name in run.missing if name in code.own_modules]
        if own and not run.maze:
            return f"No module named {own[-1]!r}"
    return ""


def _additions(project: "Project") -> Iterator[Addition]:
    """First what make install provides."""
    from ..provision import Provision
    from ..tools.packages import unpacked

    folder = project.folder
    provision = project.provision() if project.setup.is_evaluation else Provision()
    has_src = "src/" in folder.names
    if has_src and provision.is_editable:
        yield Addition("src/, as make install does", "src")
    wheels = [name for name in folder.files if name.endswith(".whl") and "mlx" not in name
              and os.path.dirname(name) in ("", "dist")]
    provided = [*provision.archives, *provision.sources]
    for name in dict.fromkeys([*provided, "src/", *folder.archives[:2], *wheels[:2]]):
        is_provided = name in provided or not provision.is_known
        if name == "src/" and has_src:
            yield Addition(name, "src", is_provided)
        elif name != "src/":
            with suppress(Unavailable, InputError):
                what = name if name in folder.files else "its own package"
                yield Addition(f"{what}, as make install does" if name in provided else what,
                               unpacked(project, name), is_provided)


def _learn(project: "Project", pythons: Pythons, addition: Addition) -> Campaign:
    folder, code, setup, config = project.folder, project.code(), project.setup, project.config()
    # A program in a folder is started there, unless its config lies outside of that.
    script = folder.script or PROGRAM
    home = os.path.dirname(script)
    if config.name and not config.name.startswith(os.path.join(home, "")):
        home = ""
    template = template_of("", None)
    if config.name:
        template = template_of(folder.text(config.name), os.path.relpath(config.name, home or "."),
                               folder.data(config.name))
    added = [addition.folder] if addition.folder else []
    host = Host(pythons.program, setup.sandbox, setup.as_is, tuple(filter(os.path.isabs, added)),
                Preload(code.own_modules, script), added)
    return learn(Program(
        project.runner(host), pythons, template, setup.timeout, PROGRAM if home else script,
        home, {**setup.told, **told_keys(folder)},
        constants_in(source.tree for source in code.program if source.tree)), setup.options.mode)
