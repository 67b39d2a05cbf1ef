"""The rule that the documented use of the package works."""

from collections.abc import Iterator

from ...evidence.project import Evidence, need
from ...evidence.tools import HANGS, Package, Usage
from ...model.errors import Unavailable
from ...model.result import Finding
from ...model.rule import Outcome
from ...model.words import counted, some
from ..required import FileRule
from .archive import PackageImport, committed_packages
from .contents import has_generator

# curses and termios raise a plain "error" where there is no terminal.
_PROVES_NOTHING = ("SyntaxError", "NameError", "EOFError", "error:", HANGS)
_README = "README.md"


def _line_of_syntax_error(usage: Usage, readme: str) -> int | None:
    """Return the line of the README that the error quotes, or else the example's first line."""
    quoted = usage.error.partition("\n")[2]
    for number, line in enumerate(readme.split("\n"), 1):
        if quoted and quoted in line and number >= (usage.line or 0):
            return number
    return usage.line


def _why_none_ran(package: Package) -> str:
    """Return what stopped the first example, and what a person can do."""
    error = next((usage.error for usage in package.usages), "")
    if error.startswith(("EOFError", "error:")):
        seen = "The example needs a terminal or input, so mazecheck could not run it to its end."
    elif error.startswith(HANGS):
        seen = "The example did not end in time."
    else:
        seen = f"mazecheck ran the example by itself, and it stopped with {error.rstrip('.')}."
    return f"{seen} Install the archive in a new folder, and try the example by hand."


class PackageExample(FileRule):
    """The README and the archive each show how to use the package. Each example runs with the
    installed archive, away from the repository. The rule only warns."""

    id, family, block = "package-example", "package", "package"
    uses = ("packages", "readme")
    wanted = "The README and the package each have an example of how to use the generator."
    why = "The evaluator installs the archive and tries the example that you give."
    fix = "Install the archive in a new folder, and run your example there."
    failing = {_README: ("MazeGenerator(20, 15, perfect=False", "MazeGenerator(columns=20")}

    def check(self, evidence: Evidence) -> Outcome:
        packages = [each for each in committed_packages(evidence) if each.modules]
        if not packages:
            raise Unavailable("No archive at the root could be installed.",
                              "See the rule package-import.",
                              is_harmless=evidence.applies(PackageImport))
        package, readme = max(packages, key=has_generator), need(evidence.readme).name
        findings = list(self._errors(package, evidence))
        in_readme = [usage for usage in package.usages if usage.file == _README]
        if not in_readme:
            findings.append(self.warning(
                "mazecheck found no block of code that imports the package in the README.",
                file=readme))
        elif all(usage.error.startswith("SyntaxError") for usage in in_readme):
            line = _line_of_syntax_error(in_readme[0], evidence.folder.text(readme or _README))
            findings.append(self.warning("The README's example is not valid Python.",
                                         got=in_readme[0].error, file=readme, line=line))
        if len(in_readme) == len(package.usages) and not package.has_usage_text:
            findings.append(self.warning("mazecheck found no usage example in the archive.",
                                         file=package.name))
        ran = sum(not usage.error for usage in package.usages)
        if not (ran or findings):
            raise Unavailable(_why_none_ran(package), is_harmless=True)
        return Outcome(f"{ran} of {counted(len(package.usages), 'example')} ran", findings)

    def _errors(self, package: Package, evidence: Evidence) -> Iterator[Finding]:
        # An import that fails is said once, by package-import.
        seen = {module.error for module in package.modules if evidence.applies(PackageImport)}
        for usage in package.usages:
            if not usage.error or usage.error.startswith(_PROVES_NOTHING) or usage.error in seen:
                continue
            seen.add(usage.error)
            got = usage.error
            if got.strip() == "AssertionError:":
                got = "An assert statement fails (AssertionError)."
            if usage.file != _README:
                yield self.warning(f"The example in the archive's {usage.file} fails.",
                                   got=got, file=package.name)
                continue
            if package.outdated:
                got += f"\nThe archive is a build of other code than {some(package.outdated, 2)}."
            yield self.warning("The README's example fails with the installed archive.", got=got,
                               file=need(evidence.readme).name, line=usage.line)
