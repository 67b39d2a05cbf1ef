from collections import Counter, namedtuple
from subprocess import Popen

import pytest
from hypothesis import HealthCheck, settings

from analyzer import cli
from analyzer.collect.program import plan

from .driving import Programs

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
def mazecheck(capsys, request):
    """Runs the command line in this process."""
    cases = plan.steps if request.node.get_closest_marker("whole_plan") else short_plan

    def run(*arguments):
        code = cli.run([str(argument) for argument in arguments], cases)
        return Ran(code, *capsys.readouterr())
    return run


@pytest.fixture(autouse=True)
def only_marked_tests_start_programs(request, monkeypatch):
    if not request.node.get_closest_marker("processes"):
        monkeypatch.setattr(Popen, "_execute_child", lambda *_: pytest.fail("mark it: processes"))


def short_plan(*given):
    """A few cases of each kind. Most tests are about a habit, which any run shows."""
    counts = Counter()

    def is_kept(case):
        key = case.kind, case.argument, case.output, case.in_place, case.hash_seed
        if case.mutation == ("PERFECT", "{key}=abc"):
            return True
        counts[key] += 1
        return counts[key] <= {"ordinary": 6, "tiny": 4, "seed": 9, "invalid": 4}.get(case.kind, 2)

    return [list(filter(is_kept, step)) for step in plan.steps(*given)]


@pytest.fixture
def programs():
    """Starts small programs through the driver."""
    with Programs() as made:
        yield made
