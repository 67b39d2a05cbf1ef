"""From a program's runs to the outcome of each rule about them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ...model.errors import Unavailable
from ...model.rule import Outcome, skip
from ...model.words import counted, joined
from ...project.folder import PROGRAM
from ...project.program.campaign import Campaign
from ...project.program.run import Run
from ...project.project import Project
from . import blame
from .confirm import Confirmed, confirm, demoted
from .faults import Fault, Judge, Kind, finding_of, runs_of
from .record import Record

_MOST_KEYS_TRIED = 8


def hearing_of(project: Project) -> "Hearing":
    return project.once(Hearing, lambda: hear(project))


def record_of(project: Project, campaign: Campaign, runs: list[Run]) -> Record:
    return Record(runs, campaign.template, project.setup.options,
                  frozenset(project.code().own_modules), campaign.takes_seed)


def require_runnable(project: Project, record: Record) -> None:
    if found := blame.obstacle(record, project.pythons(), project.setup.as_is):
        raise found


def hear(project: Project) -> "Hearing":
    rules: Mapping[str, Any] = {rule.id: rule for rule in project.asking if hasattr(rule, "judge")}
    judges = {name: rule.judge for name, rule in rules.items()}
    parts = {rule.part for rule in rules.values()}

    def conduct(campaign: Campaign) -> Confirmed:
        record = record_of(project, campaign, campaign.runs(parts))
        return confirm(record, judges, campaign, project.setup.timeout)

    campaign = project.campaign()
    heard = conduct(campaign)
    if keys := _keys_to_blame(heard, judges, campaign):
        plain_campaign = project.campaign_with(campaign.template.without(keys))
        plain = conduct(plain_campaign)
        if not plain_campaign.given_up:
            campaign, heard = plain_campaign, _without(keys, heard, plain)
    require_runnable(project, heard.record)
    return Hearing(heard, campaign.given_up, project)


def _keys_to_blame(heard: Confirmed, judges: Mapping[str, Judge], campaign: Campaign) -> list[str]:
    """The optional keys of their config without which some fault goes away."""
    record, template, blamed = heard.record, campaign.template, set()
    optional = template.optional_keys
    tried: dict[tuple[str, ...], Run] = {}

    def is_cured(kind: Kind, run: Run, *keys: str) -> bool:
        if (run.trial.name, *keys) not in tried:
            tried[(run.trial.name, *keys)] = campaign.quick(run.trial, template.without(keys))
        again = tried[(run.trial.name, *keys)]
        return again.is_whole and not any(
            found.severity == "error" for found in judges[kind[0]](again, record) or ())

    for kind, fault in heard.faults.items() if optional else ():
        run = fault.shown[0]
        if kind[1] != "error" or not run.trial.is_valid or run.trial.repeats or (
            kind[2] == "own-refused"
        ):
            continue
        is_all_cured = is_cured(kind, run, *optional)
        if not is_all_cured and tried[(run.trial.name, *optional)].maze or is_cured(kind, run):
            continue  # it is there without them, or comes and goes by itself
        single = [key for key in optional[:_MOST_KEYS_TRIED] if is_cured(kind, run, key)]
        blamed |= set(single[:1] or optional * is_all_cured)
    return sorted(blamed)


def _without(keys: list[str], heard: Confirmed, plain: Confirmed) -> Confirmed:
    """What the program does without the keys counts, and the rest is a warning."""
    faults = dict(plain.faults)
    for kind, fault in heard.faults.items():
        if kind[2] == "own-refused":
            faults[kind] = fault
        elif kind[1] == "error" and kind not in faults:
            faults |= demoted(kind, fault, f"only with {joined(keys)} in its config")
    return plain._replace(faults=faults)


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
