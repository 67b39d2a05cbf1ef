"""Finding the keys of menus that are not the assignment's."""

import shutil

import pytest

from analyzer.collect.program.candidates import COMPARED, OFFERED, Candidate
from analyzer.collect.program.offers import offers_in
from analyzer.collect.program.search import Attempt, as_answer_to

from tests.helpers import CONFIG, write
from tests.submitting import copy_sample, evaluate, messages
from tests.collect.screen.test_display import IN_A_WINDOW

KEYS = "menu-regenerate,menu-path,menu-colour"


def menu_with(*changes):
    folder = copy_sample()
    text = (folder / "a_maze_ing.py").read_text()
    for before, after in changes:
        assert before in text
        text = text.replace(before, after)
    (folder / "a_maze_ing.py").write_text(text)
    return folder


def test_chords_and_arrows_are_offers():
    assert dict(offers_in("CTRL + \u2190  Change theme\n\u2191  Taller\nCtrl-S: save")) == {
        "<Ctrl-Left>": "Change theme", "<Up>": "Taller", "<Ctrl-S>": "save"}


def test_labels_order_the_guesses_and_the_screen_comes_before_the_source():
    guesses = [Candidate("wall", "source", COMPARED, "wall"), *(
        Candidate(label, "screen", OFFERED, label) for label in ("Path colour", "Wall colour"))]
    guesses.sort(key=lambda guess: Attempt((guess,), ()).rank_for(["colour"]))
    assert [guess.keys for guess in guesses] == ["Wall colour", "Path colour", "wall"]


@pytest.mark.parametrize("label, first", [("Colours", "cr"), ("Sizes", "x")])
def test_what_the_prompt_of_a_labelled_key_offers_comes_before_other_guesses(label, first):
    opened = Attempt((Candidate("c", "screen", OFFERED, label),), ())
    answer = as_answer_to(opened, Candidate("r", "screen", OFFERED + 1, "red"), ["colour"])
    guesses = [Attempt((Candidate("x", "usual", COMPARED - 1),), ()),
               Attempt((*opened.steps, answer), ())]
    assert min(guesses, key=lambda guess: guess.rank_for(["colour"])).keys == first


@pytest.mark.processes
def test_the_second_best_key_is_tried_beside_the_best_and_loses_no_effect(mazecheck):
    folder = menu_with(('choice == "3"', 'choice == "8"'), ('choice == "2"', 'choice == "7"'))
    assert evaluate(mazecheck, folder, KEYS)["figures"] == {
        "menu-regenerate": "key 1<Enter>", "menu-path": "key 7<Enter>",
        "menu-colour": "key 8<Enter>"}


@pytest.mark.processes
def test_a_menu_behind_a_screen_that_waits_for_any_key(mazecheck):
    folder = menu_with(('    while choice != "4":', """\
    input(CLEAR + draw(maze, config.entry, config.exit, True, WALL_COLOURS[0]) + MENU)
    while choice != "4":"""))
    result = evaluate(mazecheck, folder, KEYS)
    assert set(result["rules"].values()) == {"pass"}, messages(result)


@pytest.mark.processes
def test_a_path_key_that_makes_a_new_maze_does_not_end_the_search_for_that_key(mazecheck):
    folder = menu_with(("1. Generate a new maze", "1. Ziggurat"),
                       ('choice == "1"', 'choice in ("1", "2")'))
    assert evaluate(mazecheck, folder, "menu-regenerate")["figures"] == {
        "menu-regenerate": "key 1<Enter>"}


@pytest.mark.processes
def test_a_menu_that_names_a_changed_setting_is_not_searched_again(mazecheck):
    def attempts(word):
        folder = menu_with(("shows_path = not shows_path", "hidden = True"), (
            "input(MENU)", f"input(({word!r} if 'hidden' in locals() else 'one ') + MENU)"))
        said = messages(evaluate(mazecheck, folder, "menu-path"))
        shutil.rmtree(folder)
        return said

    assert "none of" in str(said := attempts("one ")) and attempts("other ") == said


@pytest.mark.processes
def test_a_command_that_takes_a_colour(mazecheck):
    folder = menu_with(('choice == "3"', 'choice.partition(" ")[0] == "walls" and '
                        'choice.partition(" ")[2] in ("red", "green")'))
    assert evaluate(mazecheck, folder, "menu-colour")["figures"] == {
        "menu-colour": "key walls red<Enter>"}


@pytest.mark.processes
def test_a_path_that_shows_only_while_its_key_is_held(mazecheck):
    folder = menu_with(("def main(", IN_A_WINDOW), (
        "    mlx.mlx_key_hook(window, press, None)", """\
    print("2: path")
    mlx.mlx_hook(window, 2, 1, lambda key, _: state.update({key: True}), None)
    mlx.mlx_hook(window, 3, 2, lambda key, _: state.update({key: False}), None)"""))
    result = evaluate(mazecheck, folder, "menu-path")
    assert (result["rules"], result["figures"]) == ({"menu-path": "pass"},
                                                    {"menu-path": "key <Hold 2>"})


PYNPUT = """\
Key = []

class KeyCode:
    from_char = str

class Listener:
    def __init__(self, on_press=None, on_release=None):
        pass
"""


@pytest.mark.processes
def test_keys_in_a_window_reach_a_listener_of_pynput(mazecheck):
    folder = menu_with(("def main(", IN_A_WINDOW), (
        "mlx.mlx_key_hook(window, press, None)",
        "from pynput import keyboard; keyboard.Listener(lambda key: press(ord(key), None))"))
    write(folder / "pynput/__init__.py", "")
    write(folder / "pynput/keyboard.py", PYNPUT)
    assert evaluate(mazecheck, folder, "menu-regenerate")["figures"] == {
        "menu-regenerate": "key 1"}


@pytest.mark.processes
def test_a_click_that_hits_no_button_confirms_no_key(mazecheck):
    folder = menu_with(("def main(", IN_A_WINDOW), (
        "mlx.mlx_key_hook(window, press, None)",
        "mlx.mlx_mouse_hook(window, lambda *_: press(49, None), None)"))
    result = evaluate(mazecheck, folder, "menu-regenerate")
    assert "at no button" in result["figures"]["menu-regenerate"]


@pytest.mark.processes
@pytest.mark.parametrize("caught", ["KeyboardInterrupt", "EOFError"])
def test_each_signal_is_tried(mazecheck, caught):
    folder = menu_with(("except (EOFError, KeyboardInterrupt)", f"except {caught}"))
    assert evaluate(mazecheck, folder, "menu-input")["rules"] == {"menu-input": "warn"}


@pytest.mark.processes
@pytest.mark.parametrize("colour_key", [
    'theme = int(input("Which theme? ")) % 3', 'theme += 1; WALL_COLOURS[theme // 3 * 99]'],
    ids=["junk at a second prompt", "the third press"])
def test_the_walk_finds_a_traceback_behind_the_menu(mazecheck, colour_key):
    folder = menu_with(("theme += 1", colour_key),
                       ("except (OSError, ValueError)", "except OSError"))
    result = evaluate(mazecheck, folder, "menu-input")
    assert result["rules"] == {"menu-input": "fail"} and "after 3<Enter>" in messages(result)


@pytest.mark.processes
def test_ctrl_c_goes_to_an_animation_too(mazecheck):
    folder = menu_with(("def main() -> None:", "for _ in range(99):\n    print('.')\n"
                        "    __import__('time').sleep(0.1)\n\n\ndef main() -> None:"))
    assert "<Ctrl-C> in its animation" in messages(evaluate(mazecheck, folder, "menu-input"))


@pytest.mark.processes
@pytest.mark.parametrize("seed, outcome", [("7", "warn"), ("None", "pass")])
def test_a_new_maze_is_asked_for_with_the_seed_line_of_their_own_config(mazecheck, seed, outcome):
    folder = menu_with(("new_maze(config, None)", "new_maze(config, config.seed)"),
                       ("        config = Config(", """\
        text = open(sys.argv[1]).read().replace("SEED=None", "")
        open(sys.argv[1], "w").write(text)
        config = Config("""))
    (folder / "config.txt").write_text(f"{CONFIG}SEED={seed}\n")
    assert evaluate(mazecheck, folder, "menu-regenerate")["rules"] == {"menu-regenerate": outcome}


def test_at_a_new_prompt_a_word_of_the_source_that_names_a_goal_is_tried_soon():
    opened = Attempt((Candidate("<Down><Enter>", "usual", COMPARED - 1),), ())
    costs = [opened._replace(steps=(*opened.steps, as_answer_to(
        opened, Candidate(word, "source", COMPARED + 1, word), ["colour"]))).cost_for(["colour"])
        for word in ("wall", "size")]
    assert costs == [COMPARED, 2 * COMPARED]
