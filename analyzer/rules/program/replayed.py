"""Judging the one run of a replay."""

from dataclasses import replace

from ...evidence.project import Evidence, need
from ...evidence.run import Run
from ...model.result import Finding
from .faults import find_faults
from .judgement import judgement_of, judges_of
from .places import with_place


def findings_about(run: Run, evidence: Evidence) -> list[Finding]:
    """Return what the rules find in this run. The evidence holds the runs to compare it with."""
    others = [other for other in need(evidence.runs) if other.case != run.case]
    runs = judgement_of(evidence).runs.replaced([*others, run])
    faults, _ = find_faults(runs, judges_of(evidence))
    return [with_place(replace(finding, group=""), None, evidence.folder)
            for fault in faults.values() for other, finding in fault.seen if other is run]
