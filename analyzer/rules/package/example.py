"""The rule that the documented use of the package works."""

import re

from ...evidence.build_file import build_file
from ...evidence.project import Evidence, need
from ...evidence.tools import HANGS
from ...model.errors import Unavailable
from ...model.rule import Outcome
from ...model.words import counted
from ..required import FileRule
from .archive import PackageImport, committed_packages
from .contents import has_generator, rebuild

# curses and termios raise a plain "error" where there is no terminal.
_PROVES_NOTHING = ("SyntaxError", "NameError", "EOFError", "error:", HANGS)
_README = "README.md"


class PackageExample(FileRule):
    """The README and the archive each show how to use the package, and each example runs against
    the installed archive, away from the repository. It only warns."""

    id, family, block = "package-example", "package", "package"
    uses = ("packages", "readme")
    why = "The evaluator installs the archive and tries the example that you give."
    fix = "Make the example match the class: run it in a new folder, with the archive installed."
    failing = {_README: ("MazeGenerator(20, 15, perfect=False", "MazeGenerator(columns=20")}

    def check(self, evidence: Evidence) -> Outcome:
        packages = [each for each in committed_packages(evidence) if each.modules]
        if not packages:
            raise Unavailable("no archive at the root could be installed",
                              "see the rule package-import",
                              is_harmless=evidence.applies(PackageImport))
        package = max(packages, key=has_generator)
        in_readme = [usage for usage in package.usages if usage.file == _README]
        findings, seen = [], set()
        for usage in package.usages:
            if usage.error and not usage.error.startswith(_PROVES_NOTHING) and (
                usage.error not in seen
            ):
                seen.add(usage.error)
                if usage in in_readme:
                    stale = f"the archive is older than the sources: {rebuild(evidence)}"
                    findings.append(self.warning(f"its example raises {usage.error}",
                                                 stale * bool(package.outdated),
                                                 file=need(evidence.readme).name, line=usage.line))
                else:
                    findings.append(self.warning(
                        f"the example in its {usage.file} raises {usage.error}",
                        f"mend it in the sources; {rebuild(evidence)}", file=package.name))
        if not in_readme:
            findings.append(self.warning(
                "the README has no block of code that imports the package",
                "add one that makes a maze, and reads its walls and its solution",
                file=need(evidence.readme).name))
        if len(in_readme) == len(package.usages) and not package.has_usage_text:
            built_from = build_file(evidence.folder, need(evidence.code))
            step = "put one into the package's docstring, and "
            if re.search(r"(?m)^readme *=", evidence.folder.text(built_from)):
                step = ""
            findings.append(self.warning("it holds no usage example", step + rebuild(evidence),
                                         file=package.name))
        ran = sum(not usage.error for usage in package.usages)
        if not (ran or findings):
            raise Unavailable("no example could be run as it stands", is_harmless=True)
        return Outcome(f"{ran} of {counted(len(package.usages), 'example')} ran", findings)
