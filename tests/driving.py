"""Starting one small program through the driver, without grading a project."""

import ast
import os
import sys
import tempfile
from contextlib import ExitStack, closing

from analyzer.collect.program import plan
from analyzer.collect.program.driver import Launcher, RunOptions
from analyzer.collect.program.single import run_case
from analyzer.collect.program.constants import constants_in
from analyzer.evidence.configs import template_of
from analyzer.evidence.python import Pythons
from analyzer.running.cores import Cores
from analyzer.running.interpreter import find_interpreter
from analyzer.running.preload import Preload
from analyzer.running.runner import Runner
from analyzer.running.scratch import list_project
from analyzer.running.server import Host

from .submitting import submit

EXAMPLE, PAC_MAN = plan.example_cases("auto")
PREPARES = "from habits import prepare, save\nconfig, text = prepare()\n"


class Programs(ExitStack):
    """Makes launchers, and ends their servers when the test is over."""

    def launcher(self, source, sandbox=None, timeout=20, config="", **files):
        """Return a launcher for the sample with this a_maze_ing.py and more config lines."""
        scratch = os.path.realpath(tempfile.mkdtemp(dir="."))
        folder = submit(source, os.path.join(scratch, "student"), **files)
        python = find_interpreter(sys.executable)
        host = Host(python, sandbox, preload=Preload({"habits", "settings", "mazegen"},
                                                     "a_maze_ing.py"))
        runner = Runner(host, Cores(scratch, 2), scratch, str(folder), list_project(folder).names)
        template = template_of((folder / "config.txt").read_text() + config, "config.txt")
        return Launcher(self.enter_context(closing(runner)), Pythons(python, python, (3, 10)),
                        template, timeout, constants=constants_in([ast.parse(source)]))

    def run(self, source, case=EXAMPLE, keys="", **how):
        """Return one faithful run of the program."""
        launcher = self.launcher(source, **how)
        return run_case(launcher, case, keys, RunOptions(launcher.timeout))
