"""make install, really run, against an index on loopback."""

import os
import sys
import sysconfig
from pathlib import Path

import pytest
from samples.rebuild import wheel_of

from analyzer.cli import grading
from analyzer.collect.tools import toolbox
from analyzer.model.errors import Unavailable
from analyzer.running import landlock, tunnel
from analyzer.running.interpreter import find_interpreter
from analyzer.running.sandbox import find_bubblewrap, find_landlock

from tests.helpers import write
from tests.package_index import serving
from tests.submitting import SAVES, first_result, messages, submit

pytestmark = pytest.mark.processes

RUN = "run:\n\tpython3 a_maze_ing.py config.txt\n"


@pytest.fixture(autouse=True)
def index(plain_environment, monkeypatch, tmp_path_factory):
    tools = tmp_path_factory.mktemp("tools") / "site-packages"
    tools.mkdir()
    (tools / "pip").symlink_to(Path(sysconfig.get_path("purelib"), "pip"))

    def cached_site(python, wanted, installer):
        if "pip" not in wanted:
            raise Unavailable(f"The cache lacks {wanted[0]}.")
        return str(tools)

    monkeypatch.setattr(toolbox, "cached_site", cached_site)
    with serving() as server:
        server.offer("sparkly", {"sparkly.py": b""})
        monkeypatch.delenv("PIP_NO_INDEX")
        monkeypatch.delenv("PIP_FIND_LINKS", raising=False)
        monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
        monkeypatch.setenv("PIP_INDEX_URL", f"http://ada:secret@{server.host}/simple")
        yield server


def project(install, program="import sparkly\n", folder="student", **files):
    return submit(program + SAVES, folder, Makefile=f"install:\n\t{install}\n{RUN}", **files)


def evaluated(mazecheck, *arguments, only="starts,makefile-rules"):
    return first_result(mazecheck("--evaluate", *arguments, "--only", only, "--format", "json",
                                  "--python", sys.executable))


def test_an_installation_is_kept_until_a_file_that_it_read_changes(mazecheck, index):
    folder = project("pip install --user -r requirements.txt", **{"requirements.txt": "sparkly"})
    passed = {"starts": "pass", "makefile-rules": "pass"}
    assert evaluated(mazecheck, folder)["rules"] == passed
    index.asked.clear()
    write(folder / "a_maze_ing.py", "import sparkly  # edited\n" + SAVES)
    assert evaluated(mazecheck, folder)["rules"] == passed
    assert mazecheck("--submission", folder, "--only", "seed", "--python",
                     sys.executable).code == 0
    assert index.asked == []
    write(folder / "requirements.txt", "sparkly==2")
    result = evaluated(mazecheck, folder, only="makefile-rules")
    assert result["rules"] == {"makefile-rules": "warn"} and "sparkly==2" in messages(result)


def test_no_credential_enters_and_the_program_has_no_tunnel(mazecheck, index):
    program = ("import os\nif 'http_proxy' in os.environ:\n    import urllib.request\n"
               f"    urllib.request.urlopen('http://{index.host}/from-the-program')\n"
               "import sparkly\n")
    folder = project("pip install sparkly && ! env | grep -q 'secre[t]'", program)
    write(folder / "Makefile", (folder / "Makefile").read_text().replace(
        "\tpython3", "\tPYTHONPATH=. python3"))
    assert set(evaluated(mazecheck, folder)["rules"].values()) == {"pass"}
    assert index.asked and all(login and "program" not in path for path, login in index.asked)


def test_another_server_is_out_of_reach_with_the_tunnel_and_without(mazecheck):
    if isinstance(reason := find_bubblewrap(find_interpreter(sys.executable), []), str):
        pytest.skip(reason)
    with serving() as other:
        fetch = f"python3 -c 'import urllib.request as u; u.urlopen(\"http://{other.host}\")'"
        result = evaluated(mazecheck, project(f"http_proxy= {fetch} || {fetch}", ""))
    assert other.connections == 0
    assert result["status"] == "unchecked" and "it needs 127.0.0.1" in messages(result)


@pytest.mark.parametrize("status, most, cause", [
    (403, 2**20, "HTTP status 403"), (None, 300, "it downloads more than")])
def test_trouble_with_the_index_is_never_a_failure(mazecheck, index, monkeypatch, status, most,
                                                   cause):
    index.status = status
    monkeypatch.setattr(tunnel, "MOST_DOWNLOADED", most)
    result = evaluated(mazecheck, project("pip install sparkly"))
    assert result["rules"] == {"starts": "skip", "makefile-rules": "skip"}
    assert result["status"] == "unchecked" and cause in messages(result)


def test_an_install_that_does_not_end_is_not_checked(mazecheck):
    result = evaluated(mazecheck, project("sleep 60", ""), "--timeout", "0.3",
                       only="makefile-rules")
    assert result["status"] == "unchecked" and "did not end within" in messages(result)


def test_a_program_without_libraries_does_not_wait_for_the_install(mazecheck, index):
    result = evaluated(mazecheck, project("pip install sparkly", ""), only="seed")
    assert result["rules"] == {"seed": "pass"} and index.asked == []


@pytest.mark.parametrize("library, files, outcome", [
    ("click", {}, "fail"),  # this machine has it, and the fresh account does not
    ("sparkly", {"requirements.txt": "sparkly==1.0\ncurses\n"}, "warn")])
def test_a_library_that_install_leaves_out_is_reported_and_hides_nothing(mazecheck, library, files,
                                                                         outcome):
    result = evaluated(mazecheck, project("true", f"import {library}\n", **files),
                       only="starts,seed")
    assert result["rules"] == {"starts": outcome, "seed": "pass"}


def test_the_program_gets_the_files_that_install_leaves(mazecheck):
    folder = project("mkdir logs", "open('logs/last', 'w')\n")
    assert evaluated(mazecheck, folder, only="starts")["rules"] == {"starts": "pass"}


def test_a_later_rule_that_deletes_the_environment_costs_the_program_nothing(mazecheck):
    folder = project("pip install sparkly\nlint:\n\trm -r ~/.local/lib")
    assert evaluated(mazecheck, folder, only="starts")["rules"] == {"starts": "pass"}


def test_a_local_folder_of_wheels_serves_as_the_index(mazecheck, monkeypatch, index):
    write("wheels/sparkly-1.0-py3-none-any.whl", wheel_of("sparkly", "1.0", {"sparkly.py": b""}))
    monkeypatch.setenv("PIP_FIND_LINKS", os.path.abspath("wheels"))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    assert evaluated(mazecheck, project("pip install sparkly"))["status"] == "pass"
    assert index.asked == []


def test_no_install_uses_no_network(mazecheck, index):
    result = evaluated(mazecheck, project("pip install sparkly"), "--no-install")
    assert result["status"] == "unchecked" and "switched off" in messages(result)
    assert index.connections == 0


@pytest.mark.skipif(not landlock.abi_version(), reason="this system has no Landlock")
def test_with_only_landlock_just_one_s_own_folder_is_installed(mazecheck, monkeypatch, index):
    only = find_landlock(find_interpreter(sys.executable), [])
    monkeypatch.setattr(grading, "_sandboxes", lambda request: (only, only))
    folders = [project("pip install sparkly", folder=name) for name in ("a", "b")]
    result = evaluated(mazecheck, *folders)
    assert result["status"] == "unchecked" and "bubblewrap" in messages(result)
    assert index.connections == 0
    assert evaluated(mazecheck, folders[0])["status"] == "pass"
