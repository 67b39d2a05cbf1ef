from collections import namedtuple

import pytest
from hypothesis import HealthCheck, settings

from analyzer import cli
from analyzer.reading import discover

settings.register_profile("seeded", derandomize=True, database=None, deadline=None,
                          suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")

Ran = namedtuple("Ran", "code out err")


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch, tmp_path):
    for name in ("NO_COLOR", "FORCE_COLOR", "COLUMNS", "LINES", "GITHUB_STEP_SUMMARY",
                 "LC_ALL", "LANG"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def mazecheck(capsys):
    """Runs the command line in this process."""
    def run(*arguments):
        discover._outputs_in.cache_clear()
        code = cli.run([str(argument) for argument in arguments])
        return Ran(code, *capsys.readouterr())
    return run
