"""However a correct program comes to write its maze, each kind of run gets that maze."""

import importlib.util

import pytest

from analyzer.collect.program import plan
from analyzer.collect.program.habits import learn
from analyzer.evidence.configs import config_for
from analyzer.collect.program.weighing import weighed
from analyzer.running import limits
from tests.driving import EXAMPLE, PREPARES
from tests.helpers import SAMPLES
from tests.running.sandboxes import BUBBLEWRAP, needs_sandbox
from tests.submitting import EXAMPLES, SAVES

pytestmark = pytest.mark.processes

CASES = [*plan.ordinary_cases(3, "auto")[1:], EXAMPLE.but(kind="seed", hash_seed=2)]


def right_maze(case):
    """Return what the sample's own generator gives."""
    spec = importlib.util.spec_from_file_location("g", SAMPLES / "submission/mazegen/generator.py")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    maze = module.MazeGenerator(*case.size, case.perfect, case.seed)
    return maze.to_text(case.entry, case.exit).encode()


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("saves/*.py")), ids=lambda path: path.stem)
def test_a_way_of_saving(programs, path):
    program = weighed(learn(programs.launcher(path.read_text()), "board"))
    runs = [program.habits.working_run, *program.run_all(CASES)]
    assert len(runs) == 4
    for run in runs:
        assert run.content == right_maze(run.case) and not run.words.traceback


def test_a_program_that_rejects_a_seed_is_run_without(programs):
    source = "if 'SEED' in open('config.txt').read():\n    exit('unknown key')\n" + SAVES
    habits = learn(programs.launcher(source), "perfect").habits
    assert habits.working_run and not habits.template.takes_seed
    assert "SEED" not in config_for(habits.template, habits.working_run.case)


def test_a_timeout_on_a_busy_machine_is_tried_again_alone(programs, monkeypatch, tmp_path):
    usage = limits.usage_below
    monkeypatch.setattr(limits, "usage_below", lambda *given: usage(*given)._replace(queued=0.2))
    first = str(tmp_path / "first")
    source = (f"import os, signal\nif not os.path.exists({first!r}):\n"
              f"    os.mkdir({first!r})\n    signal.pause()\n" + SAVES)
    first_runs = learn(programs.launcher(source, timeout=0.7), "perfect").habits.first
    assert [run.is_whole for run in first_runs] == [True]


ANIMATES = PREPARES + """\
import itertools, time
from mlx import Mlx
mlx, frames = Mlx(), itertools.count()
window = mlx.mlx_new_window(0, 90, 90, "maze")

def frame(_):
    number = next(frames)
    if number == (200 if config.width == 30 else 0):
        save(config, text)
    elif config.width == 30:
        time.sleep(1)
        mlx.mlx_pixel_put(0, window, 0, 0, number)
mlx.mlx_loop_hook(0, frame, None)
mlx.mlx_loop(0)
"""


def test_a_window_that_is_still_digging_is_waited_for(programs):
    program = learn(programs.launcher(ANIMATES), "perfect")
    assert program.run(EXAMPLE.but(width=30, is_faithful=True)).is_whole


def test_a_copy_of_mlx_is_known_by_its_content(programs):
    copy = ("from ctypes import CDLL\nclass Gfx:\n    def __init__(self): CDLL('./absent.so')\n"
            "    def mlx_loop_hook(self): pass\n    def mlx_get_data_addr(self): pass\n")
    run = programs.run("from vendor.gfx import Gfx\nGfx().mlx_init()\n" + SAVES,
                       **{"vendor/gfx.py": copy})
    assert run.is_whole and "mlx" in run.events


def test_a_stale_file_is_no_output(programs):
    assert programs.run("pass", **{"maze.txt": right_maze(EXAMPLE).decode()}).content is None


TITLE = PREPARES + """\
import itertools, select, tty
tty.setcbreak(0)
for frame in itertools.count():
    print("press any key", frame)
    if select.select([0], [], [], 0.1)[0]:
        break
save(config, text if {} else text.replace("9", "B"))
"""


@pytest.mark.parametrize("same_maze, is_skipped", [("True", True), ("frame > 20", False)])
def test_a_quick_run_skips_a_title_unless_that_changes_the_maze(programs, same_maze, is_skipped):
    program = weighed(learn(programs.launcher(TITLE.format(same_maze), timeout=4), "perfect"))
    run = program.run(CASES[0])
    assert run.content == right_maze(CASES[0])
    assert (int(run.words.tail.split()[-1]) < 10) == is_skipped


@needs_sandbox
def test_our_own_calls_do_not_break_a_low_recursion_limit(programs):
    source = ("from habits import prepare\nimport sys\nconfig, text = prepare()\n"
              "sys.setrecursionlimit(5)\nopen(config.output_file, 'w').write(text)\n")
    run = programs.run(source, sandbox=BUBBLEWRAP)  # only there does the hook watch each open()
    assert run.is_whole and not run.words.traceback
