"""What a check asks for, as short texts that can be compared: which commit, and which rules."""

import hashlib
import os
from datetime import datetime, timezone

USUAL_RUNS = 120
_OF_THE_MACHINE = ("timeout", "python", "as-is", "install", "no-install")


def asked_for(revision: str | None, before: datetime | None) -> str:
    """Return the text for a revision or a deadline, or '' for the newest work."""
    if revision:
        return asked_for_revision(revision)
    return f"before {before.timestamp():.0f}" if before else ""


def asked_for_revision(revision: str) -> str:
    """Return a digest of the name, since the name may be a token in the wrong cell."""
    return f"rev {hashlib.sha256(os.fsencode(revision)).hexdigest()[:16]}"


def deadline_in(asked: str) -> datetime | None:
    kind, _, seconds = asked.partition(" ")
    if kind != "before" or not seconds.isdecimal():
        return None
    return datetime.fromtimestamp(int(seconds), timezone.utc).astimezone()


def asked_now(typed: str, settings_then: str, settings_now: str) -> str:
    """Return what was typed on the command line, until the settings move the deadline."""
    return typed if typed and settings_now in ("", settings_then) else settings_now


def scope_of(options: str) -> str:
    """Return, in one spelling, those options that change what is asked of a project."""
    kept = []
    for name, _, value in (part.partition(" ") for part in f" {options}".split(" --")[1:]):
        is_usual = name == "runs" and value.isdecimal() and int(value) >= USUAL_RUNS or (
            (name, value) == ("assignment", "2.3"))
        if not (is_usual or name in _OF_THE_MACHINE):
            kept.append(f"--{name} {','.join(sorted(set(value.split(','))))}".strip())
    return " ".join(kept)
