"""From a program's runs to the outcome of each rule about them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ...model.errors import Unavailable
from ...model.rule import Outcome, skip
from ...model.words import counted
from ...project.folder import PROGRAM
from ...project.program.campaign import Campaign
from ...project.program.run import Run
from ...project.project import Project
from . import blame
from .confirm import DOUBT, Confirmed, confirm
from .faults import Fault, Kind, finding_of, runs_of
from .optional import doubts, without_keys
from .record import Record


def hearing_of(project: Project) -> "Hearing":
    return project.once(Hearing, lambda: hear(project))


def record_of(project: Project, campaign: Campaign, runs: list[Run]) -> Record:
    return Record(runs, campaign.template, project.setup.options,
                  frozenset(project.code().own_modules), campaign.takes_seed)


def require_runnable(campaign: Campaign, record: Record) -> None:
    if found := blame.obstacle(record, campaign.pythons, campaign.setup.as_is):
        raise found


def hear(project: Project) -> "Hearing":
    rules: Mapping[str, Any] = {rule.id: rule for rule in project.asking if hasattr(rule, "judge")}
    judges = {name: rule.judge for name, rule in rules.items()}
    parts = {rule.part for rule in rules.values()}

    def conduct(campaign: Campaign, runs: list[Run]) -> Confirmed:
        return confirm(record_of(project, campaign, runs), judges, campaign, project.setup.timeout)

    # The first runs often show that an optional key is to blame, which spares a whole plan.
    campaign, set_aside = project.campaign(), dict[Kind, Fault]()
    first = conduct(campaign, campaign.first)
    if plain := without_keys(first, judges, campaign):
        own = campaign.own_run() if "valid" in parts else []
        set_aside = doubts(conduct(campaign, campaign.first + own), campaign, plain)
        campaign = plain
    heard = conduct(campaign, campaign.runs(parts))
    if plain := without_keys(heard, judges, campaign):
        set_aside |= doubts(heard, campaign, plain)
        campaign, heard = plain, conduct(plain, plain.runs(parts))
    require_runnable(campaign, heard.record)
    # What it does without the keys counts, and the rest is a warning.
    faults = heard.faults | {kind: fault for kind, fault in set_aside.items()
                             if (kind[0], "error",
                                 kind[2].partition(DOUBT)[0]) not in heard.faults}
    return Hearing(heard._replace(faults=faults), campaign.given_up, project)


class Hearing:
    """A program's runs, with every fault confirmed."""

    def __init__(self, heard: Confirmed, given_up: str, project: Project) -> None:
        self.record, self.faults, self.applied = heard
        self.given_up, self.window = given_up, project.setup.window
        self._is_empty = not project.folder.text(PROGRAM).strip()

    def faults_of(self, rule: str, severity: str) -> list[Fault]:
        return [fault for kind, fault in self.faults.items() if kind[:2] == (rule, severity)]

    def outcome(self, rule: str) -> Outcome:
        errors, warnings = self.faults_of(rule, "error"), self.faults_of(rule, "warning")
        is_explained = any(kind[1] == "error" for kind in self.faults)
        if self.given_up and not is_explained:
            raise Unavailable(f"was given up on: {self.given_up}",
                              "include the rules output and crash to see why",
                              self.record.runs[0].words.tail)
        if not (errors or warnings):
            applied = self.applied[rule]
            return Outcome(counted(applied, "run")) if applied else skip("applied to no run")
        findings = [finding_of(fault, self.record, self.window) for fault in errors + warnings]
        if self._is_empty and rule == "output":
            findings = [replace(findings[0], message=f"{PROGRAM} is empty", example=None,
                                hint="commit the program, not an empty file in its place")]
        broken = len(runs_of(errors or warnings))
        return Outcome(f"{broken} of {counted(max(broken, self.applied[rule]), 'run')}", findings)
