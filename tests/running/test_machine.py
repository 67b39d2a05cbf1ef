"""A fault of the machine is never a verdict, and an ordinary machine simply works."""

import errno
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from samples.rebuild import wheel_of

from analyzer.model.errors import Unavailable
from analyzer.running import cache, environments, scratch
from analyzer.running.cores import Cores
from analyzer.running.interpreter import find_interpreter
from analyzer.running.sandbox import find_bubblewrap
from analyzer.running.trusted import Answer
from analyzer.running.workspace import Workspace

from tests.helpers import ROOT, write
from tests.submitting import SAVES, copy_sample, evaluate, first_result, grade, messages, submit


@pytest.mark.processes
def test_a_full_disk_leaves_a_program_unchecked_and_stores_nothing(mazecheck, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(scratch.tempfile, "TemporaryFile", full)
    folder = submit("print('Error: [Errno 28] No space left on device')")
    result = grade(mazecheck, folder, "--reports", "out")
    assert result["status"] == "unchecked" and "disk is full" in messages(result)
    assert not list(Path("out").rglob("student-*"))


@pytest.fixture
def install(monkeypatch, tmp_path):
    write("wheels/sparkly-1.0-py3-none-any.whl", wheel_of("sparkly", "1.0", {"sparkly.py": b"1"}))
    monkeypatch.setenv("PIP_FIND_LINKS", os.path.abspath("wheels"))
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    installer = environments.Installer(True, Cores(str(tmp_path), 1, 1), print)
    return lambda python=find_interpreter(sys.executable): environments.cached_site(
        python, ["sparkly"], installer)


def cached_folders():
    return [path.name for path in Path(cache.tools_folder()).iterdir() if path.is_dir()]


@pytest.mark.processes
def test_an_environment_of_empty_files_is_not_kept(install, monkeypatch):
    real = environments.run_trusted

    def cut_short(command, *more, **how):
        answer = real(command, *more, **how)
        write(Path(command[command.index("--target") + 1], "sparkly.py"), "")
        return answer

    monkeypatch.setattr(environments, "run_trusted", cut_short)
    with pytest.raises(Unavailable):
        install()
    assert cached_folders() == []


@pytest.mark.processes
def test_a_draft_that_a_killed_run_left_is_removed(install):
    write(Path(cache.tools_folder(), "python-0123-202001.draft/half.py"), "")
    assert Path(install(), "sparkly.py").exists() and len(cached_folders()) == 1


@pytest.mark.parametrize("printed, reason", [
    ("OSError: [Errno 28] No space left on device", "the disk is full"),
    ("NewConnectionError\nERROR: No matching distribution found", "cannot be reached"),
    ("ERROR: No matching distribution found", "offers no such wheel"),
    ("Segmentation fault", "pip failed"),
])
def test_a_failed_install_names_its_own_reason(install, monkeypatch, printed, reason):
    monkeypatch.setattr(environments, "run_trusted", lambda *_, **__: Answer(1, b"", printed))
    with pytest.raises(Unavailable) as raised:
        install()
    assert reason in raised.value.reason


@pytest.mark.processes
def test_pip_that_requires_a_virtual_environment(install, monkeypatch):
    monkeypatch.setenv("PIP_REQUIRE_VIRTUALENV", "true")
    assert Path(install(), "sparkly.py").exists()


@pytest.mark.processes
def test_make_works_where_python3_is_3_9(mazecheck, monkeypatch):
    answer = '["/bin/false", [3, 9, 6], ["/", "/"], "", "", [], "/bin/false"]'
    write("old/python3", f"#!/bin/sh\necho '{answer}'\n").chmod(0o755)
    monkeypatch.setenv("PATH", f"{os.path.abspath('old')}:{os.environ['PATH']}")
    ran = mazecheck("--evaluate", copy_sample(), "--only", "makefile-lint", "--no-install")
    assert ran.code == 0 and "PASS" in ran.out


@pytest.mark.processes
def test_a_relative_python_is_the_one_in_the_current_folder(monkeypatch, tmp_path):
    for minor in (10, 12):
        answer = f'["/bin/false", [3, {minor}, 0], ["/", "/"], "", "", [], "/bin/false"]'
        write(f"{minor}/env/python", f"#!/bin/sh\necho '{answer}'\n").chmod(0o755)
    for minor in (10, 12):
        monkeypatch.chdir(tmp_path / str(minor))
        assert find_interpreter("env/python").version == (3, minor, 0)


@pytest.mark.processes
def test_a_python_behind_a_linked_folder_starts_in_the_sandbox():
    if isinstance(reason := find_bubblewrap(find_interpreter(sys.executable), []), str):
        pytest.skip(reason)
    os.symlink(sys.base_prefix, "cpython-3")
    linked = find_interpreter(os.path.abspath("cpython-3/bin/python%d.%d" % sys.version_info[:2]))
    assert not isinstance(find_bubblewrap(linked, []), str)


@pytest.mark.parametrize("error, code, words", [
    (SystemError("odd"), 3, "a bug in mazecheck"),
    (OSError(errno.EMFILE, "Too many open files"), 2, "Too many open files")])
def test_an_error_of_ours_costs_only_the_rules_that_needed_it(mazecheck, monkeypatch, error, code,
                                                              words):
    def broken(*_):
        raise error

    monkeypatch.setattr("analyzer.evidence.readme.blocks_of", broken)
    ran = mazecheck("--evaluate", copy_sample(), "--only", "license,readme-sections", "--trace",
                    "trace.txt", "--format", "json")
    result = first_result(ran)
    assert result["rules"] == {"license": "pass", "readme-sections": "skip"}
    assert (ran.code, result["status"]) == (code, "unchecked")
    assert words in ran.out and "permissions" not in ran.out
    assert "in broken" in Path("trace.txt").read_text()


@pytest.mark.processes
def test_neither_mypy_nor_an_example_sees_our_mazegen(mazecheck, monkeypatch):
    monkeypatch.setattr("analyzer.running.landlock.abi_version", lambda: 0)  # for the links
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", "env"], check=True)
    site = next(Path("env").glob("lib/*/site-packages"))
    for path in Path(sysconfig.get_path("purelib")).iterdir():
        (site / path.name).symlink_to(path)
    (site / "mazegen").unlink(missing_ok=True)
    shutil.copytree(ROOT / "mazegen", site / "mazegen")
    write("p/a.py", "from mazegen import MazeGenerator\nMazeGenerator(columns=3)\n")
    write("p/README.md", "```python\nfrom mazegen import MazeGenerator\n```")
    write("p/mazegen-1-py3-none-any.whl", wheel_of("mazegen", "1", {"other.py": b'"""Usage"""'}))
    result = evaluate(mazecheck, "p", "mypy,package-example", "--python", "env/bin/python",
                      "--sandbox", "off")
    assert result["rules"] == {"mypy": "pass", "package-example": "warn"}, result["figures"]
    assert "No module named 'mazegen'" in messages(result)


def test_a_folder_of_data_is_watched_as_a_whole_and_still_put_back():
    names = ["data/", *(f"data/{n}" for n in range(300))]
    for name in names[1:]:
        write(f"p/{name}", "")
    workspace = Workspace(os.path.abspath("home"), "p", names)
    workspace.prepare({})
    assert list(workspace._clean) == ["data/"]
    os.remove("home/work/data/7")
    workspace.prepare({})
    assert len(os.listdir("home/work/data")) == 300


@pytest.mark.processes
@pytest.mark.parametrize("rule, files, outcome, words", [
    ("gitignore", {".gitignore": "__pycache__\n".encode("utf-16")}, "warn", "UTF-"),
    ("makefile", {"Makefile": "run:\n\ttrue\n".encode("utf-16")}, "fail", "UTF-"),
    ("makefile", {"MakeFile": ""}, "fail", "named MakeFile"),
    ("makefile", {"Makefile.txt": ""}, "fail", "named Makefile.txt"),
    ("readme-first-line", {"README.txt": ""}, "fail", "named README.txt"),
    ("license", {"LISENSE.md": ""}, "fail", "named LISENSE.md"),
    ("gitignore", {"gitignore": ""}, "warn", "named gitignore"),
    ("license", {"LICENSE.md": "x" * (2**20 + 1)}, "skip", "larger than"),
    ("default-config", {"config.txt": "#" * (2**20 + 1)}, "skip", "larger than"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_an_ordinary_file_gets_its_real_cause(mazecheck, rule, files, outcome, words):
    for name, content in files.items():
        write(f"p/{name}", content)
    result = evaluate(mazecheck, "p", rule)
    assert result["rules"] == {rule: outcome} and words in messages(result), messages(result)


@pytest.mark.processes
def test_a_link_that_leaves_the_project_is_named(mazecheck):
    os.mkdir("p")
    os.symlink(write("Makefile", "").resolve(), "p/Makefile")
    assert "outside the project" in messages(evaluate(mazecheck, "p", "makefile"))


@pytest.mark.processes
def test_runs_start_from_the_config_that_the_rule_accepts(mazecheck):
    folder = submit(SAVES)
    (folder / "config.txt").rename(folder / "config.txt.example")
    result = evaluate(mazecheck, folder, "default-config,seed")
    assert result["figures"]["default-config"] == "config.txt.example"
    assert "config.txt.example" in result["facts"]


def test_a_project_rule_may_need_another(mazecheck, monkeypatch):
    monkeypatch.setattr("analyzer.rules.repository.files.Gitignore.needs", ("license",))
    write("p/README.md", "")
    result = evaluate(mazecheck, "p", "license,gitignore")
    assert result["rules"]["gitignore"] == "skip" and "license" in result["figures"]["gitignore"]
