"""The same project gets the same report, whatever the machine's speed."""

import sys

import pytest

from analyzer.running.session import Session

from .submitting import copy_sample, first_result


@pytest.mark.processes
def test_with_one_job_or_four_and_with_every_duration_four_times_as_long(mazecheck, monkeypatch):
    def report(jobs):
        result = first_result(mazecheck(
            "--evaluate", folder, "--only", "maze,program,display", "--runs", 12, "--no-install",
            "--python", sys.executable, "--jobs", jobs, "--format", "json"))
        del result["graded"]["time"]
        return result

    # It sets no seed, and leaves some dead ends by chance.
    folder = copy_sample(changes={
        "a_maze_ing.py": ("config.perfect, seed)", "config.perfect, None)"),
        "mazegen/generator.py": ("bit_count() == 3)",
                                 "bit_count() == 3 and self._random.random() > 0.05)")})
    first, seconds = report(1), Session.seconds.fget
    assert first["rules"]["seed"] == first["rules"]["dead-ends"] == "fail"
    assert report(4) == first
    monkeypatch.setattr(Session, "seconds", property(lambda session: 4 * seconds(session)))
    assert report(2) == first
