"""Reading a menu, telling prompts apart, and the order of the guesses."""

import pytest

from analyzer.collect.menu.guesses import (COMPARED, HABIT, OFFERED, SCREEN, SOURCE, Guess,
                                           keys_of, offered)
from analyzer.collect.menu.offers import offers_in, suggests
from analyzer.collect.menu.prompt import Prompt, question_in
from analyzer.collect.menu.search import as_answer, cost_of, rank_of

MENU = "1. New maze\n2. Show path\n3. Colour: red\n4. Quit\nChoice: "


@pytest.mark.parametrize("text, expected", [
    ("=== A-Maze-ing ===\n1. Re-generate\n2) Show/Hide path\n3 - Colors\n[4] Quit\nChoice? (1-4):",
     {"1": "regenerate", "2": "path", "3": "colour", "4": "quit"}),
    ("[R]egenerate  (S)ave  e[X]it", {"r": "regenerate", "s": "save", "x": "quit"}),
    ("R: New | P: Path | ESC : Exit", {"r": "regenerate", "p": "path", "<Esc>": "quit"}),
    ("Press G to generate, SPACE to save", {"g": "regenerate", "<Space>": "save"}),
    ("Save (s)   Quit (q)", {"s": "save", "q": "quit"}), ("Quit: q", {"q": "quit"}),
    ("║ 1 ║ Generar ║\n║ 2 ║ Salir ║", {"1": "regenerate", "2": "quit"}),
    ("1 new maze  2 path | 3 colour > ", {"1": "regenerate", "2": "path", "3": "colour"}),
    ("Entry : (0, 2)\nExit : (9, 4)\nWidth: 5\nS = entry, X = exit\nD5395", {}),
])
def test_reading_a_menu(text, expected):
    labels = dict(offers_in(text))
    assert labels.keys() == expected.keys()
    assert all(suggests(labels[key], effect) for key, effect in expected.items())


def test_chords_and_arrows_are_offers():
    assert dict(offers_in("CTRL + \u2190  Change theme\n\u2191  Taller\nCtrl-S: save")) == {
        "<Ctrl-Left>": "Change theme", "<Up>": "Taller", "<Ctrl-S>": "save"}


@pytest.mark.parametrize("text, is_same", [
    (MENU.replace("Show", "Hide").replace("red", "blue"), True),
    ("That is no choice.\nChoice: ", True),
    ("1. Walls\n2. Back\nChoice: ", False),
    ("5. Save\n" + MENU, False),
    (MENU + "3\nWhich colour? ", False),
])
def test_when_the_program_is_back_at_its_menu(text, is_same):
    def prompt(printed):
        return Prompt(True, question_in(printed), offered(printed, True), frozenset())

    assert prompt(text).is_like(prompt(MENU)) == is_same


def test_labels_order_the_guesses_and_the_screen_comes_before_the_source():
    guesses = [Guess("wall", SOURCE, COMPARED, "wall"),
               *(Guess(label, SCREEN, OFFERED, label) for label in ("Path colour", "Wall colour"))]
    guesses.sort(key=lambda guess: rank_of((guess,), ["colour"]))
    assert [guess.keys for guess in guesses] == ["Wall colour", "Path colour", "wall"]


@pytest.mark.parametrize("label, first", [("Colours", "cr"), ("Sizes", "x")])
def test_what_the_prompt_of_a_labelled_key_offers_comes_before_other_guesses(label, first):
    opened = (Guess("c", SCREEN, OFFERED, label),)
    answer = as_answer(opened, Guess("r", SCREEN, OFFERED + 1, "red"), ["colour"])
    ways = [(Guess("x", HABIT, COMPARED - 1),), (*opened, answer)]
    assert keys_of(min(ways, key=lambda way: rank_of(way, ["colour"]))) == first


def test_at_a_new_prompt_a_word_of_the_source_that_names_a_goal_is_tried_soon():
    opened = (Guess("<Down><Enter>", HABIT, COMPARED - 1),)
    answers = [as_answer(opened, Guess(word, SOURCE, COMPARED + 1, word), ["colour"])
               for word in ("wall", "size")]
    assert [cost_of((*opened, each), ["colour"]) for each in answers] == [COMPARED, 2 * COMPARED]
