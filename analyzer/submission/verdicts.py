"""The rules for a program, as against those for one maze."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..grid import CLOSED
from ..result import Finding, Severity
from ..words import shortened
from .campaign import Campaign
from .fairness import crash_of
from .runner import Run
from .transcript import CUT, sayings

_MODEL_RUNS = 8  # whose output shows what the program says when all is well


class Verdict(NamedTuple):
    """How one run did under the rules that apply to it."""

    run: Run
    applied: set[str]
    findings: list[Finding]
    remaining: list[Finding]  # with its root causes undone


def _fault(rule: str, message: str, hint: str, severity: Severity = "error") -> Finding:
    return Finding(rule=rule, severity=severity, message=message, hint=hint)


def _gist(line: str) -> str:
    """A line without the numbers that change from run to run."""
    return re.sub(r"\b(?!42\b)\d+", "", line)


def judge_runs(campaign: Campaign) -> list[Verdict]:
    models = [run for run in campaign.runs
              if run.has_maze and run.trial.kind == "ordinary"][:_MODEL_RUNS]
    usual = {_gist(line) for run in models for line in sayings(run.trace.log)}
    verdicts = []
    for run in campaign.runs:
        said = [line for line in sayings(run.trace.log) if _gist(line) not in usual]
        if run.trial.kind == "invalid":
            findings = list(_bad_config(run, said))
            verdicts.append(Verdict(run, {"bad-config"}, findings, list(findings)))
        else:
            verdicts.append(_valid_config(run, said, campaign))
    _judge_seeds(campaign, verdicts)
    return verdicts


def _valid_config(run: Run, said: Sequence[str], campaign: Campaign) -> Verdict:
    applied = {"output", "crash"}
    if not run.trace.is_whole and (error := crash_of(run)):
        findings = [_fault("crash", f"a traceback before the file is written: {error}",
                           "run it with the config shown, and mend the line named")]
    elif not run.has_maze or run.trace.ending == "timeout":
        findings = list(_no_output(run, said, campaign))
        if _is_outside_when_swapped(run, campaign):
            return Verdict(run, applied, findings, [])
    else:
        return _written_maze(run, said, applied)
    return Verdict(run, applied, findings, list(findings))


def _is_outside_when_swapped(run: Run, campaign: Campaign) -> bool:
    """A program that is proved to swap x and y refuses such a config for that reason."""
    trial = run.trial
    if all(y < trial.width and x < trial.height for x, y in (trial.entry, trial.exit)):
        return False
    return any(cause.id == "swapped-xy" for other in campaign.runs if other.result
               for cause in other.result.causes)


def _written_maze(run: Run, said: Sequence[str], applied: set[str]) -> Verdict:
    result = run.result
    assert result is not None
    applied |= {rule for rule, outcome in result.rules.items() if outcome != "skip"}
    findings = list(result.findings)
    remaining = list(result.remaining if result.causes else result.findings)
    if run.trial.kind in ("small", "on-42") and CLOSED not in run.grid().cells:
        # Leaving the 42 out is allowed here, if the program says so.
        applied = applied - {"pattern"} | {"pattern-notice"}
        findings, remaining = (
            [*(f for f in some if f.rule != "pattern"), *_notice(run, said)]
            for some in (findings, remaining)
        )
    return Verdict(run, applied, findings, remaining)


def _notice(run: Run, said: Sequence[str]) -> Iterator[Finding]:
    is_notice = r"\b42\b|[^\W\d_]{3,}\W+[^\W\d_]{3,}|(?i:pattern|small)"
    if CUT not in run.trace.log and not any(re.search(is_notice, line) for line in said):
        yield _fault("pattern-notice", "the 42 was left out without a word",
                     "print a message when the grid is too small for the 42", "warning")


def _no_output(run: Run, said: Sequence[str], campaign: Campaign) -> Iterator[Finding]:
    trace, kind = run.trace, run.trial.kind
    if trace.ending == "timeout":
        yield _fault(
            "output", f"no complete file after {trace.seconds:.0f} s",
            "look for a loop that cannot end; if it is only slow, raise --timeout",
            "warning" if kind == "large" else "error",
        )
    elif run.result and trace.content:
        yield _fault("output", f"the file is not a maze: {run.result.findings[0].message}",
                     run.result.findings[0].hint)
    elif not said or kind in ("ordinary", "seed") and not _is_on_their_42(said, campaign):
        what = "an empty file" if trace.content == b"" else "no file"
        words = f"; it said: {shortened(said[-1], 100)}" if said else ", and gave no reason"
        yield _fault("output", f"it wrote {what} for a valid config{words}",
                     "write the maze to the config's OUTPUT_FILE")


def _is_on_their_42(said: Sequence[str], campaign: Campaign) -> bool:
    """A 42 may be so large, or so placed, that some ordinary configs collide with it."""
    valid = [run for run in campaign.runs if run.trial.kind == "ordinary"]
    is_rare = 2 * sum(run.has_maze for run in valid) >= len(valid)
    return is_rare and any(re.search(r"(?i)\b42\b|pattern", line) for line in said[-5:])


def _bad_config(run: Run, said: Sequence[str]) -> Iterator[Finding]:
    if error := crash_of(run):
        yield _fault("bad-config", f"a traceback: {error}",
                     "catch the error, print what is wrong with the config, and exit")
    elif run.trace.content:
        yield _fault("bad-config", "it wrote a maze for an invalid config",
                     "refuse the config with a message instead of using a default",
                     "warning")
    elif run.trace.ending == "timeout":
        yield _fault("bad-config", f"still running after {run.trace.seconds:.0f} s",
                     "check the config's values before generating")
    elif not said:
        yield _fault("bad-config", "it ended without a message",
                     "print what is wrong with the config")


def _judge_seeds(campaign: Campaign, verdicts: list[Verdict]) -> None:
    def add(verdict: Verdict, finding: Finding | None) -> None:
        verdict.applied.add("seed")
        if finding:
            verdict.findings.append(finding)
            verdict.remaining.append(finding)

    template, hint = campaign.template, "seed every random choice from the config's SEED"
    if not campaign.takes_seed:
        add(verdicts[0], _fault("seed", "it writes a maze only when SEED is left out", hint,
                                "error" if template.has_seed else "warning"))
    seeded = [verdict for verdict in verdicts if verdict.run.trial.kind == "seed"]
    for triple in zip(seeded[::3], seeded[1::3], seeded[2::3]):
        if not all(verdict.run.has_maze for verdict in triple):
            continue
        first, again, other = (verdict.run.grid() for verdict in triple)
        finding = None
        if first != again and template.seed_key:
            finding = _fault("seed", f"the same {template.seed_key} gave two mazes", hint)
        elif first != again:
            finding = _fault("seed", "its config has no seed key, and adding SEED does "
                             "not reproduce the maze", hint, "warning")
        elif first == other:
            finding = _fault("seed", "two different seeds gave the same maze", hint,
                             "warning")
        add(triple[1], finding)
