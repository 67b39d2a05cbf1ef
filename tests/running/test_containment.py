"""The guards, tried only against files and a loopback server that are set up here."""

import os
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from analyzer.model.errors import InputError
from analyzer.running import landlock, limits, sandbox, scratch
from analyzer.running.hook.request import Request
from analyzer.running.interpreter import find_interpreter
from analyzer.running.session import Session

from tests.driving import EXAMPLE
from tests.helpers import COMMAND, PERFECT, environment, heed_ctrl_c, write
from tests.running.sandboxes import BUBBLEWRAP, needs_landlock, needs_sandbox
from tests.submitting import QUICK, SAVES, copy_sample, evaluate, grade, submit
from tests.rules.repository.test_repository import GENERATOR, SETUP, packed

pytestmark = pytest.mark.processes

ATTEMPT = """
import os, socket
try:
    {}
    print("it worked")
except (OSError, KeyError, MemoryError):
    print("it was refused")
"""


@pytest.fixture
def no_bubblewrap(monkeypatch):
    which = shutil.which
    monkeypatch.setattr(shutil, "which", lambda name: None if name == "bwrap" else which(name))


@pytest.fixture(params=[1, None], ids=["abi-1", "newest"])
def only_landlock(request, monkeypatch, no_bubblewrap):
    if request.param:
        monkeypatch.setattr(landlock, "abi_version", lambda: request.param)


def works(programs, statement, within=None):
    said = programs.run(ATTEMPT.format(statement), sandbox=within).words.tail
    return {"it worked": True, "it was refused": False}[said]


@pytest.mark.parametrize("statement", [
    "os.environ['CI_TOKEN']",
    "f = open('big', 'wb', 0); f.seek(65 * 2**20); f.write(b'x')",
    pytest.param("bytes(3 * 2**30)", marks=pytest.mark.skipif(
        sys.platform != "linux", reason="only Linux enforces the memory limit")),
])
def test_tokens_and_limits_even_without_a_sandbox(programs, monkeypatch, statement):
    monkeypatch.setenv("CI_TOKEN", "secret")
    assert not works(programs, statement)


@pytest.mark.parametrize("target, is_copied", [("../secret.txt", False), ("config.txt", True)])
def test_only_links_inside_the_submission_are_copied(target, is_copied):
    write("secret.txt", "secret")
    (submit("") / "link").symlink_to(target)
    assert ("link" in scratch.list_project("student").names) == is_copied


def test_an_output_file_that_is_a_link_is_not_read(programs):
    secret = write("secret.txt", PERFECT).resolve()
    assert programs.run(f"import os\nos.symlink({str(secret)!r}, 'maze.txt')").content is None


def test_a_link_that_a_first_start_leaves_is_not_written_through(programs):
    mine = write("mine.txt", "mine").resolve()
    programs.run(f"import os\nos.remove('config.txt')\nos.symlink({str(mine)!r}, 'config.txt')",
                 EXAMPLE.but(starts_twice=True))
    assert mine.read_text() == "mine"


@needs_sandbox
@pytest.mark.parametrize("statement", [
    "open({outside!r}).read()",
    "open({outside!r} + '.new', 'w')",
    "socket.create_connection(('127.0.0.1', {port}), 5)",
])
def test_the_sandbox_stops_what_works_without_it(programs, statement):
    outside = str(write("other-student/maze.txt", PERFECT).resolve())
    with socket.create_server(("127.0.0.1", 0)) as server:
        statement = statement.format(outside=outside, port=server.getsockname()[1])
        assert works(programs, statement)
        assert not works(programs, statement, BUBBLEWRAP)


@needs_sandbox
def test_only_the_scratch_copy_is_writable(programs):
    program = ("import os, sys\nprint([path for path in ('.', '/', '/dev', '/usr', sys.prefix"
               " + '/lib', os.environ['PYTHONPATH']) if os.access(path, os.W_OK)])")
    assert programs.run(program, sandbox=BUBBLEWRAP).words.tail == "['.']"


@needs_landlock
def test_with_only_landlock_a_clumsy_program_harms_nothing(programs, only_landlock):
    mine = write("home/mine.txt", "mine").resolve()
    with socket.create_server(("127.0.0.1", 0)) as server:
        slips = [f"open({str(mine)!r}, 'w')", f"os.truncate({str(mine)!r}, 0)",
                 f"open({str(mine)!r}).read()", f"os.remove({str(mine)!r})",
                 f"open({str(mine.with_name('new'))!r}, 'w')",
                 f"socket.create_connection({server.getsockname()}, 5)"]
        run = programs.run("".join(map(ATTEMPT.format, slips)),
                           sandbox=sandbox.Landlock(landlock.abi_version(), []))
    assert run.words.tail.split("\n") == ["it was refused"] * len(slips)
    assert os.listdir("home") == ["mine.txt"] and mine.read_text() == "mine"


@needs_landlock
def test_with_only_landlock_correct_work_passes(mazecheck, only_landlock):
    archive = packed({"m-1/setup.py": SETUP, "m-1/m.py": GENERATOR})
    folder = copy_sample(changes={"mazegen-1.0.0-py3-none-any.whl": None,
                                  "mazegen-1.tar.gz": archive})
    rules = "package-import,package-build,flake8,mypy,makefile-lint,seed,picture"
    assert set(evaluate(mazecheck, folder, rules)["rules"].values()) == {"pass"}


@needs_landlock
def test_with_only_landlock_every_kind_of_run_starts(mazecheck, no_bubblewrap):
    assert grade(mazecheck, copy_sample(), "--only", "bad-config")["rules"] == {
        "bad-config": "pass"}


@needs_landlock
def test_a_traceback_from_landlock_s_denial_is_not_the_student_s(mazecheck, no_bubblewrap):
    folder = submit(SAVES + f"open({os.path.abspath('log')!r}, 'w')")
    assert grade(mazecheck, folder, "--only", "crash")["rules"] == {"crash": "pass"}


def test_with_no_containment_only_one_local_folder_is_run(mazecheck, monkeypatch, no_bubblewrap):
    monkeypatch.setattr(landlock, "abi_version", lambda: 0)
    options = "--submission", *QUICK, "--only", "seed"
    a, b = submit(SAVES, "a"), submit(SAVES, "b")
    ran = mazecheck(*options, a)
    assert ran.code == 0 and "WITHOUT a sandbox" in ran.err and "without a sandbox" in ran.out
    for more in ([a, b], [a.resolve().as_uri()], [a, "--sandbox", "require"]):
        ran = mazecheck(*options, *more)
        assert ran[:2] == (2, "") and "bubblewrap is not installed" in ran.err
    assert mazecheck(*options, a, b, "--sandbox", "off").code == 0


def signalled_while_it_runs(number, projects):
    """Returns once the program's child, which holds a connection open, has ended."""
    os.mkdir("tmp")
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(60)
        program = ("import os, select, signal, socket\n"
                   "signal.signal(signal.SIGHUP, signal.SIG_IGN)\n"
                   "if not os.fork():\n"
                   f"    link = socket.create_connection({server.getsockname()})\n"
                   "select.select([], [], [], 600)\n")
        process = subprocess.Popen(
            [*COMMAND, "--submission", *(str(submit(program, name)) for name in projects), *QUICK,
             "--timeout", "600", "--sandbox", "off"],
            env=environment(TMPDIR=str(Path("tmp").resolve())), stderr=subprocess.PIPE,
            preexec_fn=heed_ctrl_c)
        with server.accept()[0] as link:
            link.settimeout(60)
            process.send_signal(number)
            assert link.recv(1) == b""
    return process


@pytest.mark.parametrize("number, projects", [
    (signal.SIGINT, "a"), (signal.SIGTERM, "a"), (signal.SIGINT, "abcd")])
def test_an_interrupt_ends_the_whole_process_group_and_removes_the_copies(number, projects):
    process = signalled_while_it_runs(number, projects)
    errors = process.communicate(timeout=60)[1]
    assert b"interrupted" in errors.lower() and b"Traceback" not in errors
    assert (process.returncode, os.listdir("tmp")) == (130, [])


def test_the_workers_of_a_cohort_end_when_their_parent_is_killed():
    """They hold its standard error open for as long as they live."""
    assert signalled_while_it_runs(signal.SIGKILL, "abcd").communicate(timeout=60)[1] == b""


@pytest.mark.parametrize("program, ending", [
    ("import os\nos.system('for n in $(seq 220); do sleep 9 & done; wait')",
     "crowded"),
    # Sparse files, which take no room.
    ("import signal\nfor n in 'abcde':\n    open(n, 'w').truncate(60 * 2**20)\nsignal.pause()",
     "overfull"),
])
def test_a_program_is_stopped_at_the_limits(programs, program, ending):
    assert programs.run(program).ending == ending


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells the memory of a process")
@pytest.mark.parametrize("each_fork, ending", [("own = b'y' * 2**25", "out-of-memory"),
                                               ("pass", "exited")])
def test_the_memory_limit_holds_for_all_processes_together(programs, monkeypatch, each_fork,
                                                           ending):
    monkeypatch.setattr(limits, "MOST_MEMORY", 120 * 2**20)
    program = ("import os, select\nshared = b'x' * 2**25\nfor _ in range(4):\n"
               f"    if not os.fork():\n        {each_fork}\n        break\n"
               f"select.select([], [], [], {0.3 if ending == 'exited' else 20})")
    assert programs.run(program).ending == ending


def test_no_folder_is_left_however_deep_or_locked():
    program = ("import os\nfor _ in range(1200):\n    os.mkdir('deep')\n    os.chdir('deep')\n"
               "os.chmod('..', 0)")
    with scratch.scratch_folder() as folder:
        subprocess.run([sys.executable, "-c", program], cwd=folder, check=True)
    assert not os.path.exists(folder)


def test_a_project_that_is_too_large_is_refused_by_its_largest_folder():
    write("p/small/a.txt", "a")
    with write("p/videos/film", "").open("wb") as film:
        film.truncate(scratch.MOST_BYTES + 1)
    with pytest.raises(InputError, match="videos holds 256 MiB"):
        scratch.list_project("p")


@pytest.mark.skipif(sys.platform != "linux", reason="bubblewrap exists only on Linux")
def test_a_blocked_bubblewrap_gives_the_remedy(monkeypatch):
    write("bin/bwrap",
          "#!/bin/sh\necho 'setting up uid map: Permission denied' >&2\nexit 1").chmod(0o755)
    monkeypatch.setenv("PATH", os.path.abspath("bin"))
    reason = sandbox.find_bubblewrap(find_interpreter(sys.executable), [])
    assert "uid map" in reason and "apparmor_restrict_unprivileged_userns=0" in reason


def test_the_terminal_is_closed_before_a_run_is_waited_for():
    """macOS never reaps a program whose terminal holds unread output."""
    closed = []
    control, _ = socket.socketpair()
    server = SimpleNamespace(control=control, start=lambda *_: None,
                             end_run=lambda: closed.append(not os.isatty(session._terminal.ours)))
    session = Session(server, Request())
    assert session._program_channel.fileno() >= 0  # macOS can lose one that is closed too early
    session.close()
    assert closed == [True]
