"""Finding the tracebacks that keys cause."""

import pytest

from analyzer.collect.menu.visit import crashes_at_error_prompts
from analyzer.collect.program.habits import run_examples

from .menus import in_a_window, source, visit

pytestmark = pytest.mark.processes
USES_A_DELAY = '''
    act(choice := input("5. Delay\\n" + MENU))
    delay = input("Seconds: ") if choice == "5" else delay
    assert (choice, delay) != ("1", "-1")
'''
CRASHES = {
    "the sixth press": (source("act(input(MENU))\n[0, 1, 2, 3, 4, 5][theme]"),
                        "3<Enter>" * 6, "IndexError"),
    "a key that is not announced": (source("act(key())\n[0, 1, 2, 3][theme]"),
                                    "3333", "IndexError"),
    "an announced key with no effect": (
        source('sizes.pop() if (c := input("5. Speed\\n" + MENU)) == "5" else act(c)',
               before="sizes = [1, 2]"), "5<Enter>" * 3, "IndexError"),
    "nonsense at a second prompt": (
        source('int(input("Which theme? ")) if (c := input(MENU)) == "3" else act(c)'),
        "3<Enter>", "ValueError"),
    "a number that does harm later": (source(USES_A_DELAY, before="delay = 0"),
                                      "5<Enter>-1<Enter>", "AssertionError"),
    "nonsense at a title": (source("act(input(MENU))", 'int(input("1. Play\\n2. Quit\\n"))'),
                            "zz<Enter>", "ValueError"),
    "a key in a window": (in_a_window(
        "mlx.mlx_key_hook(handle, lambda code, _: act(chr(code % 128)) or [0, 1][theme], 0)"),
        "33", "IndexError"),
}


@pytest.mark.parametrize("name", CRASHES)
def test_a_traceback_is_found_with_the_keys_that_cause_it(programs, name):
    text, keys, error = CRASHES[name]
    _, walk = visit(programs, text, ("walk",))
    assert [(each.keys[:len(keys)], each.crash.error[:len(error)])
            for each in walk.crashes] == [(keys, error)]


@pytest.mark.parametrize("caught, keys", [("KeyboardInterrupt", "<Ctrl-D>"),
                                          ("EOFError", "<Ctrl-C>")])
def test_each_signal_is_tried(programs, caught, keys):
    _, walk = visit(programs, source("act(input(MENU))", caught=caught), ("walk",))
    assert [(each.keys, each.is_signal) for each in walk.crashes] == [(keys, True)]


def test_ctrl_c_goes_to_an_animation_too(programs):
    animation = "import time\nfor _ in range(99):\n    print('.')\n    time.sleep(0.1)\n"
    _, walk = visit(programs, animation + source("act(input(MENU))"), ("walk",))
    assert [each.is_in_animation for each in walk.crashes] == [True]


def test_a_traceback_that_only_skipped_sleeps_cause_does_not_count(programs):
    text = source('''
        act(choice := input(MENU))
        if choice == "zz":
            began = os.times().elapsed
            time.sleep(0.2)
            assert time.time() and os.times().elapsed - began > 0.15''', "import os, time")
    _, walk = visit(programs, text, ("walk",))
    assert walk.unconfirmed and not walk.crashes


def test_nonsense_goes_to_the_prompt_behind_an_invalid_config(programs):
    program = run_examples(programs.launcher(source("act(input(MENU))").replace(
        "config, shows", 'if "abc" in open(sys.argv[1]).read():\n'
        '    sys.exit(int(input("1. Again\\n2. Give up\\n")))\nconfig, shows')), "perfect")
    crash = crashes_at_error_prompts(program, program.habits.first)[0]
    assert (crash.keys, crash.case.mutation[0]) == ("zz<Enter>", "WIDTH")
