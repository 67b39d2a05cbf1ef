"""What the collectors of one project share: a scratch folder, its Python, and its installation."""

from contextlib import ExitStack
from functools import cached_property
from threading import Lock
from typing import TYPE_CHECKING

from ..evidence.code import Code
from ..evidence.project import Evidence, maybe, need
from ..evidence.python import OLDEST, Interpreter, Syntax, too_old
from ..evidence.tools import MakeRecord
from ..model.errors import Unavailable, problem_of
from ..running.environments import without_mazecheck
from ..running.scratch import scratch_folder
from .pythons import choose_python
from .setup import Setup

if TYPE_CHECKING:  # a program that needs no library starts without loading these
    from .installation import Installation
    from .tools.toolbox import Toolbox


class Project:
    """One project while its evidence is collected, with its Python and its installation."""

    def __init__(self, evidence: Evidence, setup: Setup, cleanup: ExitStack,
                 python: Interpreter | None = None) -> None:
        """Make a scratch folder, and choose a Python unless one is given."""
        self.evidence, self.folder, self.setup = evidence, evidence.folder, setup
        self.cleanup = cleanup
        self.scratch = cleanup.enter_context(scratch_folder())
        self._python: Interpreter | Unavailable
        self._installation: "Installation | Unavailable | None" = None
        self._installing = Lock()
        try:
            python = python or choose_python(self.folder, self.code, self.syntax, setup)
            if python.version < OLDEST:
                raise too_old(python, OLDEST)
            self._python = without_mazecheck(python, self.scratch)
        except Exception as error:  # it costs only the rules that need a Python
            self._python = problem_of(error)

    @property
    def code(self) -> Code:
        return need(self.evidence.code)

    @property
    def syntax(self) -> Syntax:
        return maybe(self.evidence.syntax) or Syntax()

    @property
    def python(self) -> Interpreter:
        """Return the chosen Python with this machine's libraries, or raise Unavailable."""
        return need(self._python)

    @cached_property
    def toolbox(self) -> "Toolbox":
        from .tools.toolbox import Toolbox

        return Toolbox(self.setup, self.folder, self.scratch, self.python, self.evidence.versions)

    def make_record(self) -> MakeRecord:
        """Return what the make rules did. They are run first, if that is still to do."""
        self.installation()
        return need(self.evidence.make)

    def installation(self) -> "Installation":
        """Return what make install leaves. The first caller runs it, and the others wait."""
        from .installation import install

        with self._installing:
            if self._installation is None:
                try:
                    self._installation = install(self.toolbox, self.code, self.cleanup)
                    self.evidence.make = (self._installation.why_not_made
                                          or self._installation.record)
                except Exception as error:
                    self.evidence.make = self._installation = problem_of(error)
        return need(self._installation)
