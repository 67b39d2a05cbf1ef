"""Prints docs/rules.md, with the output of each example: `make docs`."""

import contextlib
import io
import os
import re
import shlex
import subprocess
import sys
import tempfile
from textwrap import fill

from analyzer import cli
from analyzer.cli.explaining import chapters
from analyzer.reports import manual

from .helpers import write
from .submitting import copy_sample


def lay_out(entry):
    """Write its example and go there. Returns the arguments to check it with."""
    arguments = shlex.split(manual.command_of(entry))[1:]
    if arguments[0] == "maze.txt":
        for name, text in entry.failing.items():
            write(name, text)
        return arguments
    os.chdir(copy_sample("project", entry.failing))
    for command in getattr(entry, "commands", ()):
        subprocess.run(shlex.split(command), check=True)
    return [*arguments, "--python", sys.executable, "--no-install"]


def output_of(entry):
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        with contextlib.redirect_stdout(io.TextIOWrapper(io.BytesIO())) as printed:
            cli.run([*lay_out(entry), "--format", "concise"])
        os.chdir("/")
    lines = [re.sub(r" Hint: .*", "", line) for line in
             printed.buffer.getvalue().decode().splitlines() if ": note: " not in line]
    # Without a seed, these numbers are another each time.
    lines = [re.sub(r"\d+ cells with another(.*) \(at .*", r"N cells with another\1", line)
             for line in lines]
    return "".join(fill(line, 96, subsequent_indent="    ", break_on_hyphens=False) + "\n"
                   for line in lines[:2])


if __name__ == "__main__":
    print(manual.markdown(chapters(), output_of), end="")
