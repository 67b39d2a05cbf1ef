"""The files and the arguments with which a case starts."""

import os
from typing import NamedTuple

from ...evidence.configs import Template, config_for
from ...evidence.case import DECOY_SIZE, OLD_FILE, Case

_NOT_TEXT = bytes(range(255, -1, -1))  # every byte once


class Layout(NamedTuple):
    """The files and arguments of one run. Names are relative to where the program starts."""

    config: str | None
    files: dict[str, bytes | None]
    arguments: tuple[str, ...]
    output: str


def lay_out(template: Template, case: Case) -> Layout:
    """Return the config, the files and the arguments that the program gets for a case.

    In `files`, None means that the file is removed, and a name that ends in "/" is a folder.
    """
    template = template.without(case.without)
    name, output = template.name, case.output or template.output_name
    config = config_for(template, case)
    files: dict[str, bytes | None] = {name: template.data if case.is_own else config.encode()}
    if case.is_own and os.path.dirname(output):
        files[os.path.dirname(output) + "/"] = b""  # git keeps no empty folder
    if not output.endswith(".py") and output != name:
        files[output] = OLD_FILE if case.in_place == "old file" else None
    if case.in_place == "folder":
        files[f"{output}/"] = b""
    if case.argument == "other-name":
        # The usual name holds a config of another size, which shows if the program reads that one.
        corner = min(DECOY_SIZE) - 1
        decoy = case.but(width=DECOY_SIZE[0], height=DECOY_SIZE[1], entry=(0, 0),
                         exit=(corner, corner))
        files[name] = config_for(template, decoy).encode()
        name = os.path.join(os.path.dirname(name), "Another" + os.path.splitext(name)[1])
        files[name] = config.encode()
    if case.argument in ("absent", "folder", "binary"):
        files[name] = _NOT_TEXT if case.argument == "binary" else None
        if case.argument == "folder":
            files[f"{name}/"] = b""
        return Layout(None, files, (name,), output)
    return Layout(config, files, () if case.argument == "nothing" else (name,), output)
