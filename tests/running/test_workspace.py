"""Putting a copy back to where a parked run has left it."""

from pathlib import Path

import pytest

from analyzer.running.workspace import Workspace
from tests.helpers import write


@pytest.fixture
def workspace(tmp_path):
    write("project/src/maze.py", "pass")
    made = Workspace(str(tmp_path / "copy"), "project", ["src/", "src/maze.py"])
    made.prepare({"config.txt": b"WIDTH=5"})
    write("copy/work/maze.txt", "first")
    return made


def test_what_a_fork_has_written_is_undone_and_the_first_maze_still_counts(workspace):
    snapshot = workspace.snapshot()
    for _ in range(2):
        write("copy/work/maze.txt", "other")
        write("copy/work/history.txt", "1")
        assert workspace.rewind(snapshot)
        assert dict(workspace.changes()) == {"maze.txt": 5}
        assert workspace.written("maze.txt", 99) == b"first"


@pytest.mark.parametrize("name", ["work/config.txt", "work/src/maze.py", "work/out/a", "tmp/a"])
def test_any_other_change_cannot_be_undone(workspace, name):
    snapshot = workspace.snapshot()
    write(f"copy/{name}", "changed by a key")
    assert not workspace.rewind(snapshot)


def test_a_link_in_the_place_of_the_maze_is_not_followed(workspace):
    snapshot, maze, outside = workspace.snapshot(), Path("copy/work/maze.txt"), write("mine", "a")
    maze.unlink()
    maze.symlink_to(outside.resolve())
    assert workspace.rewind(snapshot)
    assert (outside.read_text(), maze.read_text()) == ("a", "first")
