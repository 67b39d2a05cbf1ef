"""Two starts in one folder. The run is that of the second."""

import pytest

from tests.driving import EXAMPLE, PREPARES

pytestmark = pytest.mark.processes

TWICE = EXAMPLE.but(starts_twice=True)
SAVES = "import os\n" + PREPARES + "save(config, text)\n"


def test_what_the_first_start_leaves_is_still_there(programs):
    run = programs.run(SAVES + "os.mkdir('logs')", TWICE)
    assert run.words.traceback.error.startswith("FileExistsError")


def test_the_maze_is_that_of_the_second_start(programs):
    assert programs.run(SAVES, TWICE).content == programs.run(SAVES).content


def test_the_file_of_the_first_start_does_not_count(programs):
    source = "import os\n" + PREPARES + "os.path.exists('maze.txt') or save(config, text)"
    assert programs.run(source, TWICE).content is None


@pytest.mark.parametrize("menu", [
    "while input('1. New maze\\n2. Quit\\n') != '2':\n    pass\nos.rmdir('lock')",
    "try:\n    while True:\n        input()\nfinally:\n    os.rmdir('lock')",
], ids=["its own key", "Ctrl-C"])
def test_the_first_start_is_ended_so_that_it_can_tidy_up(programs, menu):
    run = programs.run(SAVES + "os.mkdir('lock')\n" + menu, TWICE)
    assert (run.ending, run.is_whole, run.words.traceback) == ("waiting", True, None)
