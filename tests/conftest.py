from collections import namedtuple

import pytest
from hypothesis import HealthCheck, settings

from analyzer import cli

settings.register_profile("seeded", derandomize=True, database=None, deadline=None,
                          suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")

Ran = namedtuple("Ran", "code out err")


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch, tmp_path, tmp_path_factory):
    for name in ("NO_COLOR", "FORCE_COLOR", "COLUMNS", "LINES", "GITHUB_STEP_SUMMARY",
                 "LC_ALL", "LANG"):
        monkeypatch.delenv(name, raising=False)
    # Nothing is installed from anywhere but a folder that a test names.
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("UV_OFFLINE", "1")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def mazecheck(capsys):
    """Runs the command line in this process."""
    def run(*arguments):
        code = cli.run([str(argument) for argument in arguments])
        return Ran(code, *capsys.readouterr())
    return run
