"""Rules about the Makefile."""

import re
import shlex
from collections.abc import Iterator, Sequence
from typing import Any

from ...evidence.folder import PROGRAM
from ...evidence.habits import Clone
from ...evidence.lint_calls import MYPY_CONFIGS, MYPY_FLAGS, missing_flags, reaches
from ...evidence.project import Evidence, maybe, need
from ...evidence.tools import Call, MakeRecord, Provision
from ...model.errors import Unavailable
from ...model.graded import Example
from ...model.result import Finding
from ...model.rule import Outcome
from ...model.words import joined, some
from ..required import FileRule, is_utf_16

_MYPY = f"mypy . {' '.join(MYPY_FLAGS)}"
_CLEAN = "rm -rf .mypy_cache; find . -name __pycache__ -prune -exec rm -r {} +"
_RULES = ("install", "run", "debug", "clean", "lint")
_GENERATED = re.compile(r"\.pyc$|(?:^|/)(?:build|dist|[^/]*\.egg-info)/|\.DS_Store|\.log$")


def _recipe(rule: str, evidence: Evidence) -> str:
    """Return what a rule could be in this project, such that it leads to no other finding."""
    config = shlex.quote(need(evidence.config).name or "config.txt")
    listed = " -r requirements.txt" * ("requirements.txt" in evidence.folder.top)
    return {"install": f"python3 -m pip install flake8 mypy{listed}",
            "run": f"python3 {PROGRAM} {config}", "debug": f"python3 -m pdb {PROGRAM} {config}",
            "clean": _CLEAN, "lint": f"flake8 . && {_MYPY}"}[rule]


def _how_to_add(targets: Sequence[str], evidence: Evidence) -> str:
    rules = "; ".join(f"{target} runs `{_recipe(target, evidence)}`" for target in targets)
    return f"add it, with the command after a tab: {rules}"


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
    uses = ("makefile",)
    why = "The assignment names these five rules, and evaluators use them."
    fix = "Add the missing rule, with its commands indented by a tab."
    failing = {"Makefile": ("debug:", "debugger:")}

    def check(self, evidence: Evidence) -> Outcome:
        makefile = need(evidence.makefile)
        if not makefile.name:
            return self.missing(evidence.folder, "there is no Makefile",
                                _how_to_add(_RULES, evidence), "Makefile")
        if is_utf_16(evidence.folder, makefile.name):
            return Outcome("unreadable", [self.error(
                "make cannot read it: it is saved as UTF-16", "save it as UTF-8, without a BOM",
                file=makefile.name)])
        if makefile.error:
            message, line = makefile.error
            hint = "run make -n to see the error"
            if "separator" in message:
                hint = "indent each command with a tab, not with spaces"
            return Outcome("unreadable", [self.error(f"make cannot read it: {message}", hint,
                                                     file=makefile.name, line=line)])
        if missing := [target for target in _RULES if target not in makefile.recipes]:
            return Outcome(f"lacks {joined(missing)}", [self.error(
                f"it has no rule for {joined(missing)}", _how_to_add(missing, evidence),
                file=makefile.name,
                count=len(missing))])
        return Outcome(makefile.name)


class LintTarget(MakeRule):
    """make lint runs flake8, and mypy with the assignment's five flags, on the command line or in
    mypy's config. It warns if that checks only some files, or succeeds though a linter fails."""

    id = "makefile-lint"
    uses = ("makefile", "make")
    why = "The assignment spells out both commands."
    fix = f"Have lint run `flake8 .` and, on the next line, `{_MYPY}`."
    failing = {"Makefile": (" --check-untyped-defs", "")}

    def check(self, evidence: Evidence) -> Outcome:
        if "lint" not in need(evidence.makefile).recipes:
            raise Unavailable("there is no lint rule that make can read", "see the rule makefile",
                              is_harmless=evidence.applies(Targets))
        record = need(evidence.make)
        run = record.rules["lint"]
        unseen = [tool for tool in ("flake8", "mypy") if not record.calls_of("lint", tool)]
        text = evidence.folder.text(evidence.folder.makefile).lower()
        if unseen and not run.succeeded and all(tool in text for tool in unseen):
            raise Unavailable(f"make lint stopped early: {run.skipped or run.error}",
                              is_harmless=True)
        findings = [finding for tool in ("flake8", "mypy")
                    for finding in self._faults(evidence, record, tool)]
        return Outcome("incomplete" if findings else "flake8 and mypy", findings)

    def _faults(self, evidence: Evidence, record: MakeRecord, tool: str) -> Iterator[Finding]:
        place, calls = self.place_of(evidence, "lint"), record.calls_of("lint", tool)
        if not calls:
            yield self._not_run(evidence, record, tool)
            return
        if tool == "mypy" and (missing := missing_flags(_mypy_options(calls, evidence))):
            is_parted = any(line.startswith("--")
                            for line in need(evidence.makefile).recipes["lint"]
                            if line.split()[:1] == missing[:1])
            hint = "end the line before them with a backslash: they are a command of their own"
            yield self.error(f"lint's mypy lacks {joined(missing)}", hint * is_parted, **place)
        if tool in record.swallowed:
            yield self.warning(f"lint succeeds even if {tool} fails", "give each linter its own "
                               "line, with no leading -, no ; and no ||", **place)
        wanted = {source.name for source in need(evidence.code).sources
                  if not (source.is_test or source.is_schools or source.name.endswith("setup.py"))}
        if tool == "mypy" and reaches(PROGRAM, calls):  # it follows the program's imports
            wanted -= {source.name for source in need(evidence.code).program}
        if left := sorted(name for name in wanted if not reaches(name, calls)):
            yield self.warning(f"lint's {tool} does not check {some(left, 3)}",
                               f"run it on the whole project: {tool} .", **place)

    def _not_run(self, evidence: Evidence, record: MakeRecord, tool: str) -> Finding:
        run, place = record.rules["lint"], self.place_of(evidence, "lint")
        # A linter is not recorded if it is called by its full path, by another program, or only
        # under some condition.
        is_hidden = record.calls_of("lint", "python") or re.search(
            rf"(?m)(?:^|\s)/\S*/{tool}\b|\b(?:tox|nox|pre-commit)\b|\b(?:if|else)\b.*{tool}",
            run.log + " ".join(need(evidence.makefile).recipes["lint"])) or re.search(
            rf"(?ms)^if.*^lint\s*:.*{tool}.*^endif|^lint\s*:.*^if.*{tool}.*^endif",
            evidence.folder.text(evidence.folder.makefile)[:2**14])
        if not is_hidden:
            return self.error(f"lint does not run {tool}", **place)
        return self.warning(f"lint was not seen to run {tool}", example=Example(log=run.log),
                            **place)


def _mypy_options(calls: list[Call], evidence: Evidence) -> set[str]:
    given = {word for call in calls for word in call.arguments}
    named = [word.rpartition("=")[2] for word in given]
    config = "\n".join(evidence.folder.text(name) for name in (*MYPY_CONFIGS, *named))
    switched_on = re.findall(r"(?im)^\s*(\w+)\s*[=:]\s*(?:true|1|yes|on)\b", config)
    return given | {"--" + name.replace("_", "-") for name in switched_on}


class RulesWork(MakeRule):
    """Run one after another in a copy, with recorded tools, no rule ends in an error of its own;
    install installs something, from files that are there;
    run and debug start a_maze_ing.py with a config that exists, debug in a
    debugger; and clean removes the caches, but no file of the project. It only warns."""

    id = "makefile-rules"
    uses = ("make", "provision", "clone")
    why = "Evaluators use these rules, and many Makefiles have one that does not work."
    fix = "Run each rule in a fresh clone."
    failing = {"Makefile": ("pdb a_maze_ing.py config.txt", "pdb a_maze_ing.py")}

    def check(self, evidence: Evidence) -> Outcome:
        record = need(evidence.make)
        if not (rules := [rule for rule in record.rules if rule != "lint"]):
            raise Unavailable("there is no such rule that make can read", "see the rule makefile",
                              is_harmless=evidence.applies(Targets))
        # What needs the installation cannot be judged without it.
        is_installed = "install" not in rules or not record.rules["install"].skipped
        skipped = {rule: run.skipped or "it needs install" for rule, run in record.rules.items()
                   if run.skipped or not (is_installed or run.succeeded)}
        stopped: dict[str, list[str]] = {}
        for rule, run in record.rules.items():
            if run.error and rule not in skipped:
                stopped.setdefault(run.error, []).append(rule)
        findings = [self.warning(f"make {joined(names)} ends in an error: {error}",
                                 f"run make {names[0]} in a fresh clone, and mend that command",
                                 **self.place_of(evidence, names[0]))
                    for error, names in stopped.items()]
        findings += [self.warning(f"{rule} {fault}",
                                  hint or f"make it `{_recipe(rule, evidence)}`",
                                  kind=rule, **self.place_of(evidence, rule))
                     for rule in rules if rule not in skipped and record.rules[rule].succeeded
                     for fault, hint in _faults_of(rule, record, evidence)]
        if not findings and (rule := next(filter(skipped.__contains__, rules), "")):
            raise Unavailable(f"make {rule} could not be followed: {skipped[rule]}",
                              is_harmless=True)
        return Outcome(joined(rules), findings)


def _faults_of(rule: str, record: MakeRecord, evidence: Evidence) -> Iterator[tuple[str, str]]:
    """Each with a hint, where the usual recipe is none."""
    if refused := record.calls_of(rule, "refused"):
        yield f"would change {refused[0].arguments[-1]}, outside the project", "leave that out"
    if rule == "install":
        yield from _install_faults(record, need(evidence.provision))
    elif rule == "clean":
        yield from _clean_faults(record, evidence)
    else:
        yield from _start_faults(rule, record, maybe(evidence.clone) or Clone())


def _install_faults(record: MakeRecord, provision: Provision) -> Iterator[tuple[str, str]]:
    calls = record.calls_of("install", "install", "sync")
    if missing := sorted({name for call in calls for name in call.missing}):
        yield f"names {some(missing, 3)}, which a clone lacks", "commit it, or leave it out"
    elif provision.elsewhere:
        yield (f"installs {provision.elsewhere[0]}, a path that is only on your machine",
               "name it by its path within the project")
    elif not record.calls_of("install"):
        yield "installs nothing", ""


def _start_faults(rule: str, record: MakeRecord, clone: Clone) -> Iterator[tuple[str, str]]:
    calls = [call for call in record.calls_of(rule, "python") if call.arguments or call.note]
    call = next((each for each in calls if "".join(each.arguments[:1]).endswith(PROGRAM)), None)
    if call is None and calls and calls[-1].arguments:
        yield f"starts {calls[-1].arguments[0]}, not {PROGRAM}", ""
    elif call is None and calls:
        yield f"gives {calls[-1].note} no program", ""
    elif call is None:
        if not [each for each in record.calls_of(rule) if each.tool not in ("install", "sync")]:
            yield f"does not start {PROGRAM}", ""
    elif call.missing:
        yield (f"names {some(call.missing, 2)}, which a clone does not have",
               "commit it, or name a file that is there")
    elif len(call.arguments) < 2 and clone.needs_argument:
        yield "gives the program no config, without which it makes no maze", ""
    elif rule == "debug" and not call.note:
        yield "uses no debugger", ""


def _clean_faults(record: MakeRecord, evidence: Evidence) -> Iterator[tuple[str, str]]:
    kept = list(record.kept_caches)
    if record.calls_of("clean", "py3clean", "pyclean"):
        kept = [name for name in kept if not name.endswith("__pycache__")]
    if kept:
        yield f"leaves {some(kept, 3)}", ""
    config = evidence.folder.text(need(evidence.config).name)
    if deleted := [name for name in record.deleted if not _GENERATED.search(name)
                   and name not in config and name != "maze.txt"]:
        yield f"deletes {some(deleted, 3)}, of the project itself", "have clean remove only caches"
