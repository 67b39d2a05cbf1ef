import pytest

from tests.submitting import commit


@pytest.fixture
def commit_on(monkeypatch):
    """Commits all files at noon on a day of December 2020. Later git commands get that date."""
    def dated(folder, day):
        monkeypatch.setenv("GIT_COMMITTER_DATE", f"2020-12-{day}T12:00:00Z")
        return commit(folder)
    return dated


@pytest.fixture
def grade(mazecheck):
    """Grades the one rule that starts no program, into the folder `out`."""
    return lambda *more: mazecheck("--evaluate", "--only", "license", "--reports", "out", *more)
