"""Rules about the Makefile."""

import re
import shlex
from collections.abc import Iterator, Sequence
from typing import Any

from ...evidence.folder import PROGRAM
from ...evidence.habits import Clone
from ...evidence.lint_calls import MYPY_CONFIGS, MYPY_FLAGS, missing_flags, reaches
from ...evidence.project import Evidence, maybe, need
from ...evidence.tools import Call, MakeRecord
from ...model.errors import Unavailable
from ...model.result import Finding
from ...model.rule import Outcome
from ...model.words import joined, some
from .. import confirming
from ..required import FileRule

_MYPY = f"mypy . {' '.join(MYPY_FLAGS)}"
_RULES = ("install", "run", "debug", "clean", "lint")
_GENERATED = re.compile(r"\.pyc$|(?:^|/)(?:build|dist|[^/]*\.egg-info)/|\.DS_Store|\.log$")


def install_obstacle(record: MakeRecord) -> Unavailable | None:
    """Return why make install says nothing about the project, if that is so."""
    install = record.rules.get("install")
    if install is None or not install.obstacle:
        return None
    return Unavailable(f"make install was not checked, because {install.obstacle}.",
                       "Run make install yourself, in a fresh clone.", install.error)


def _rules_to_paste(targets: Sequence[str], evidence: Evidence) -> str:
    """Return rules that suit this project, and that lead to no other finding."""
    config = shlex.quote(need(evidence.config).name or "config.txt")
    install = "python3 -m pip install flake8 mypy"
    if "requirements.txt" in evidence.folder.top:
        install += " -r requirements.txt"
    recipes = {"install": [install], "run": [f"python3 {PROGRAM} {config}"],
               "debug": [f"python3 -m pdb {PROGRAM} {config}"], "lint": ["flake8 .", _MYPY],
               "clean": ["rm -rf .mypy_cache", "find . -name __pycache__ -prune -exec rm -r {} +"]}
    return "\n".join("\n\t".join([f"{target}:", *recipes[target]]) for target in targets)


class MakeRule(FileRule):
    block = "conventions"

    def place_of(self, evidence: Evidence, target: str) -> dict[str, Any]:
        name = evidence.folder.makefile
        start = re.search(rf"(?m)^{target}\s*:", text := evidence.folder.text(name))
        return {"file": name, "line": text.count("\n", 0, start.start()) + 1 if start else None}


class Targets(MakeRule):
    """There is a Makefile that make can read, with the rules install, run, debug, clean and
    lint."""

    id = "makefile"
    confirmed_by = staticmethod(confirming.make_rules)
    uses = ("makefile",)
    wanted = "A Makefile with the rules install, run, debug, clean and lint."
    why = "The assignment names these five rules, and evaluators use them."
    fix = "Add the missing rule. Start each of its commands with a tab."
    failing = {"Makefile": ("debug:", "debugger:")}

    def check(self, evidence: Evidence) -> Outcome:
        makefile = need(evidence.makefile)
        how = "You can start from these lines. Each command must start with a tab."
        if not makefile.name:
            return self.missing(evidence.folder, "The project has no Makefile.", how, "Makefile",
                                paste=_rules_to_paste(_RULES, evidence))
        if makefile.error:
            message, line = makefile.error
            lines = evidence.folder.text(makefile.name).split("\n")
            help = ""
            if b"\0" in evidence.folder.data(makefile.name)[:4]:
                message, help = f"{message}; the file is saved as UTF-16", "Save it as UTF-8."
            elif line and "".join(lines[line - 1:line]).startswith(" "):
                help = "Start each command with a tab, not with spaces."
            return Outcome("unreadable", [self.error(
                "make cannot read the Makefile.", help,
                got=message, file=makefile.name, line=line)])
        if missing := [target for target in _RULES if target not in makefile.recipes]:
            return Outcome(f"lacks {joined(missing)}", [self.error(
                f"make finds no rule for {joined(missing)} in the Makefile.", how,
                paste=_rules_to_paste(missing, evidence), file=makefile.name, count=len(missing))])
        return Outcome(makefile.name)


def _without_rules(reason: str, evidence: Evidence) -> Unavailable:
    """Return why make rules cannot be tried. A Makefile that make cannot read may have them."""
    makefile = maybe(evidence.makefile)
    if makefile and makefile.error:
        reason = "make cannot read the Makefile."
    return Unavailable(reason, "See the rule makefile.", is_harmless=evidence.applies(Targets))


class LintTarget(MakeRule):
    """make lint runs flake8, and mypy with the assignment's five flags. The flags may stand on the
    command line or in mypy's config. The rule warns if lint checks only some files, or if it
    succeeds although a linter fails."""

    id = "makefile-lint"
    confirmed_by = staticmethod(confirming.make_lint)
    uses = ("makefile", "make")
    wanted = f"make lint runs `flake8 .` and `{_MYPY}`."
    why = "The assignment spells out both commands."
    fix = f"Let lint run `flake8 .` and, on the next line, `{_MYPY}`."
    failing = {"Makefile": (" --check-untyped-defs", "")}

    def check(self, evidence: Evidence) -> Outcome:
        if "lint" not in need(evidence.makefile).recipes:
            raise _without_rules("make finds no lint rule.", evidence)
        record = need(evidence.make)
        run = record.rules["lint"]
        unseen = [tool for tool in ("flake8", "mypy") if not record.calls_of("lint", tool)]
        text = evidence.folder.text(evidence.folder.makefile).lower()
        if unseen and not run.succeeded and all(tool in text for tool in unseen):
            raise Unavailable(f"make lint stops before it starts {unseen[0]}.",
                              "Run make lint yourself to see why.", run.error, is_harmless=True)
        findings = [finding for tool in ("flake8", "mypy")
                    for finding in self._faults(evidence, record, tool)]
        return Outcome("incomplete" if findings else "flake8 and mypy", findings)

    def _faults(self, evidence: Evidence, record: MakeRecord, tool: str) -> Iterator[Finding]:
        place, calls = self.place_of(evidence, "lint"), record.calls_of("lint", tool)
        if not calls:
            yield self._not_run(evidence, record, tool)
            return
        if tool == "mypy" and (missing := missing_flags(_mypy_options(calls, evidence))):
            yield self.error(
                f"make lint runs mypy without {joined(missing)}.",
                _backslash_help(need(evidence.makefile).recipes["lint"], missing),
                got=shlex.join(["mypy", *calls[0].arguments])[:300], **place)
        if tool in record.swallowed:
            yield self.warning(f"make lint succeeds even when {tool} fails.",
                               "Give each linter a line of its own, with no -, ; or || around it.",
                               **place)
        code = need(evidence.code)
        wanted = {source.name for source in code.sources
                  if not (source.is_test or source.is_schools or source.name.endswith("setup.py"))}
        if tool == "mypy" and reaches(PROGRAM, calls):  # it follows the program's imports
            wanted -= {source.name for source in code.program}
        if left := sorted(name for name in wanted if not reaches(name, calls)):
            yield self.warning(f"make lint does not run {tool} on {some(left, 3)}.",
                               got=shlex.join([tool, *calls[0].arguments])[:300], **place)

    def _not_run(self, evidence: Evidence, record: MakeRecord, tool: str) -> Finding:
        run, place = record.rules["lint"], self.place_of(evidence, "lint")
        # It may run under a condition that a fresh account does not meet, or out of our sight.
        is_hidden = record.calls_of("lint", "python") or re.search(
            rf"(?m)(?:^|\s)/\S*/{tool}\b|\b(?:tox|nox|pre-commit)\b|\b(?:if|else)\b.*{tool}",
            run.log + " ".join(need(evidence.makefile).recipes["lint"])) or re.search(
            rf"(?ms)^if.*^lint\s*:.*{tool}.*^endif|^lint\s*:.*^if.*{tool}.*^endif",
            evidence.folder.text(evidence.folder.makefile)[:2**14])
        if is_hidden:
            return self.warning(f"make lint was not seen to run {tool}.", got=run.error, **place)
        return self.error(f"make lint does not run {tool}.", **place)


def _backslash_help(recipe: Sequence[str], missing: Sequence[str]) -> str:
    for before, line in zip(recipe, recipe[1:]):
        if line.startswith(tuple(missing)) and not before.endswith("\\"):
            return "These flags are a command of their own. End the line above with a backslash."
    return ""


def _mypy_options(calls: list[Call], evidence: Evidence) -> set[str]:
    given = {word for call in calls for word in call.arguments}
    named = [word.rpartition("=")[2] for word in given]
    config = "\n".join(evidence.folder.text(name) for name in (*MYPY_CONFIGS, *named))
    switched_on = re.findall(r"(?im)^\s*(\w+)\s*[=:]\s*(?:true|1|yes|on)\b", config)
    return given | {"--" + name.replace("_", "-") for name in switched_on}


class RulesWork(MakeRule):
    """The make rules work when they are run one after another in a fresh clone. No rule ends in
    an error. install installs something. run and debug start a_maze_ing.py with a config that
    exists, and debug uses a debugger. clean removes the caches, and no file of the project. The
    rule only warns."""

    id = "makefile-rules"
    uses = ("makefile", "make", "clone")
    wanted = "Each rule of the Makefile works in a fresh clone."
    why = "Evaluators use these rules, and many Makefiles have one that does not work."
    fix = "Clone your repository into a new folder, and run each rule there."
    failing = {"Makefile": ("pdb a_maze_ing.py config.txt", "pdb a_maze_ing.py")}

    def check(self, evidence: Evidence) -> Outcome:
        record = need(evidence.make)
        if not (rules := [rule for rule in record.rules if rule != "lint"]):
            raise _without_rules("make finds none of the rules install, run, debug and clean.",
                                 evidence)
        findings = list(self._errors(record, evidence))
        for rule in rules:
            if record.rules[rule].succeeded:
                findings += [self.warning(headline, kind=rule, **self.place_of(evidence, rule))
                             for headline in _faults_of(rule, record, evidence)]
        obstacle = install_obstacle(record)
        if findings:
            return Outcome(joined(rules), findings, obstacle=obstacle)
        if obstacle:
            raise obstacle
        for rule in rules:
            if (run := record.rules[rule]).obstacle:
                raise Unavailable(f"make {rule} was not checked, because {run.obstacle}.",
                                  f"Run make {rule} yourself.", run.error, is_harmless=True)
        return Outcome(joined(rules))

    def _errors(self, record: MakeRecord, evidence: Evidence) -> Iterator[Finding]:
        failed = {rule: run for rule, run in record.rules.items() if not run.succeeded}
        if "install" in failed:  # the other errors may all follow from that
            failed = {"install": failed["install"]}
        by_error: dict[str, list[str]] = {}
        for rule, run in failed.items():
            if not run.obstacle:
                by_error.setdefault(run.error.rpartition("\n")[2], []).append(rule)
        for rules in by_error.values():
            headline = f"make {rules[0]} ends in an error."
            if len(rules) > 1:
                headline = f"The make rules {joined(rules)} end in an error."
            yield self.warning(headline, got=failed[rules[0]].error,
                               **self.place_of(evidence, rules[0]))


def _faults_of(rule: str, record: MakeRecord, evidence: Evidence) -> Iterator[str]:
    """Yield a sentence for each fault of a rule that has succeeded."""
    if rule == "clean":
        if record.kept_caches:
            yield f"make clean does not remove {some(record.kept_caches, 3)}."
        config = evidence.folder.text(need(evidence.config).name)
        if deleted := [name for name in record.deleted if not _GENERATED.search(name)
                       and name not in config and name != "maze.txt"]:
            yield f"make clean deletes files of the project: {some(deleted, 3)}."
    elif rule != "install":
        yield from _start_faults(rule, record.calls_of(rule, "python"), evidence)
    elif not record.has_installed:
        yield "make install installs nothing."


def _start_faults(rule: str, calls: Sequence[Call], evidence: Evidence) -> Iterator[str]:
    program = evidence.folder.script or PROGRAM
    call = next((each for each in calls if each.arguments[0] == program), None)
    if call is None:
        if calls:
            yield f"make {rule} starts {calls[-1].arguments[0]}, not {program}."
        else:
            yield f"make {rule} was not seen to start {program}."
        return
    configs = [word for word in call.arguments[1:2] if not word.startswith("-")]
    # An earlier script of the project was ended at its start, and might have made the config.
    if configs and configs[0] in call.missing and call is calls[0]:
        yield f"make {rule} names {configs[0]}, which a clone does not have."
    elif len(call.arguments) < 2 and (maybe(evidence.clone) or Clone()).needs_argument:
        yield f"make {rule} gives the program no config, and without one it makes no maze."
    elif rule == "debug" and not call.is_debugged:
        yield "make debug uses no debugger, such as pdb."
