from collections import namedtuple
from subprocess import Popen

import pytest
from hypothesis import HealthCheck, settings

from analyzer import cli
from analyzer.collect.program import plan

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


@pytest.fixture(autouse=True)
def only_marked_tests_start_programs(request, monkeypatch):
    if not request.node.get_closest_marker("processes"):
        monkeypatch.setattr(Popen, "_execute_child", lambda *_: pytest.fail("mark it: processes"))
    elif not request.node.get_closest_marker("whole_plan"):
        shorten_the_plan(monkeypatch)


def shorten_the_plan(monkeypatch):
    """It keeps each kind of config. Most tests are about a habit, which any run shows."""
    def keep(name, part):
        whole = getattr(plan, name)
        monkeypatch.setattr(plan, name, lambda *given: list(whole(*given))[part])

    keep("size_cases", slice(0, 1))
    keep("more_boards", slice(0, 2))
    keep("_corners", slice(0, 2))
    keep("_on_pattern", slice(0, 2))
    keep("invalid_cases", slice(-9, None))
    monkeypatch.setattr(plan, "_MUTATIONS", {"letters-for": plan._MUTATIONS["letters-for"]})
    monkeypatch.setattr("analyzer.rules.program.follow_ups._SEEDS_AT_THE_42", 1)
    monkeypatch.setattr("analyzer.rules.program.conditions._SEEDS", 2)
