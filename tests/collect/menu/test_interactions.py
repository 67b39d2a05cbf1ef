"""Finding the three keys in menus that are not the assignment's."""

import pytest

from analyzer.evidence.screen import GOALS

from .menus import in_a_window, source, visit

pytestmark = pytest.mark.processes
USUAL = "1<Enter> 2<Enter> 3<Enter>"
A_MENU_FOR_EACH_SETTING = '''
    choice = input(MENU)
    if choice == "1" and input("Are you sure? [y/N] ") == "y":
        generate()
    if choice == "2":
        shows_path = input("1. Hide\\n2. Show\\nChoice: ") == "2"
    while choice == "3":
        choice = input("1. Floor\\n3. Walls\\n9. Back\\nChoice: ")
        if choice == "3":
            theme = input("a) Grey\\nb) Blue\\nChoice: ") == "b"
'''
MENUS = {
    "on one line": (source('act(input("1 new maze  2 path  3 colour  4 quit > "))'), USUAL),
    "never printed": (source("act(input())"), USUAL),
    "never printed, with single keys": (source("act(key())"), "1 2 3"),
    "with wrong labels": (source('act({"1": "3", "3": "1"}.get(c := input(MENU), c))'),
                          "3<Enter> 2<Enter> 1<Enter>"),
    "with keys and lines": (source('''
        choice = key("[N]ew maze  [P]ath  [C]olour")
        act({"n": "1", "p": "2"}.get(choice))
        if choice == "c":
            theme = {"red": 1, "blue": 2}.get(input("\\nWhich one, red or blue? "), 0)
        '''), "n p cred<Enter>"),
    "behind a title": (source("act(input(MENU))", before='key("A-MAZE-ING\\nPress any key")'),
                       USUAL),
    "behind a screen that takes any key": (source("act(input(MENU))", before='''
        shows_path = True
        show()
        input(MENU)
        shows_path = False'''), USUAL),
    "with a pause after each key": (
        source('act(input(MENU))\nshow()\ninput("Press Enter to go on")'), USUAL),
    "with a menu for each setting": (source(A_MENU_FOR_EACH_SETTING),
                                     "1<Enter>y<Enter> 2<Enter>2<Enter> "
                                     "3<Enter>3<Enter>b<Enter>9<Enter>"),
    "with a command that takes a colour": (source('''
        choice, _, colour = input(MENU.replace("3. Wall colour", "")).partition(" ")
        act(choice.replace("3", ""))
        theme += choice == "walls" and colour in ("red", "green")
        '''), "1<Enter> 2<Enter> walls_red<Enter>"),
    "in a window": (in_a_window("mlx.mlx_key_hook(handle, lambda code, _: act(chr(code)), 0)"),
                    "1 2 3"),
}


@pytest.mark.parametrize("name", MENUS)
def test_the_three_keys_are_found(programs, name):
    text, expected = MENUS[name]
    menu, walk = visit(programs, text, ("menu", "walk"))
    assert " ".join(menu.keys.get(goal, "").replace(" ", "_") for goal in GOALS) == expected
    assert menu.undo and not (menu.second.lacks_path or menu.keeps_maze)
    assert walk.is_complete and not (walk.crashes or walk.unconfirmed)


def test_a_dead_key_is_known_only_after_a_finished_search(programs):
    menu, _ = visit(programs, source('act(input(MENU).replace("3", ""))'))
    assert "colour" not in menu.keys and menu.is_complete
    assert ("3<Enter>", "", "Wall colour", ("colour",), False) in menu.tried


def test_a_path_key_that_makes_a_new_maze_is_not_the_key_for_a_new_maze(programs):
    menu, _ = visit(programs, source(
        'act(input(MENU.replace("New maze", "Ziggurat")).replace("2", "1"))'))
    assert menu.keys["regenerate"] == "1<Enter>" and "path" not in menu.keys


def test_a_menu_that_is_printed_once_still_offers_the_key_that_hides_the_path(programs):
    menu, _ = visit(programs, source("", before='''
        print("\\033[2J\\033[40;1H1. New maze\\n2. Toggle\\n3. Find path")
        while not print("\\033[H" + picture()):
            choice = key()
            act(choice.replace("2", "2" * shows_path).replace("3", ""))
            shows_path |= choice == "3"'''))
    assert (menu.keys["path"], menu.undo) == ("3", "2")


def test_a_path_that_cannot_be_hidden(programs):
    menu, _ = visit(programs, source('shows_path |= input(MENU) == "2"'))
    assert (menu.keys["path"], menu.undo) == ("2<Enter>", "") and not menu.starts_with_path


def test_a_path_that_cannot_be_shown_again(programs):
    menu, _ = visit(programs, source('shows_path &= input(MENU) != "2"',
                                     before="shows_path = True"))
    assert (menu.keys["path"], menu.undo) == ("2<Enter>", "") and menu.starts_with_path


def test_a_broken_path_in_the_file_is_not_another_shortest_path(programs):
    text = source("act(input(MENU))").replace(
        "config.exit))", 'config.exit).translate(str.maketrans("NS", "SN")))', 1)
    menu, _ = visit(programs, text)
    assert "path" in menu.keys and not menu.other_path


def test_a_path_that_is_lost_after_a_new_maze(programs):
    menu, _ = visit(programs, source("act(input(MENU))\nshows_path &= maze is first",
                                     before="first = maze"))
    assert menu.second.lacks_path


@pytest.mark.parametrize("line, keeps_maze", [("SEED=7", True), ("SEED=None", False)])
def test_a_new_maze_is_asked_for_with_the_seed_line_of_the_project(programs, line, keeps_maze):
    text = source('generate(config.seed) if input(MENU) == "1" else 0').replace(
        "config, shows", 'text = open(sys.argv[1]).read().replace("SEED=None", "")\n'
        'open(sys.argv[1], "w").write(text)\nconfig, shows')
    config = f"WIDTH=20\nHEIGHT=15\nENTRY=0,0\nEXIT=19,14\nOUTPUT_FILE=a\nPERFECT=True\n{line}\n"
    menu, _ = visit(programs, text, **{"config.txt": config})
    assert (menu.keys["regenerate"], bool(menu.keeps_maze)) == ("1<Enter>", keeps_maze)


@pytest.mark.parametrize("without_the_line", ["sys.exit('no SEED')", "text += 'SEED=1'"])
def test_no_seed_is_spelt_as_the_project_spells_it(programs, without_the_line):
    text = source('generate(config.seed) if input(MENU) == "1" else 0').replace(
        "config, shows", f'text = open(sys.argv[1]).read()\nif "SEED" not in text:\n'
        f'    {without_the_line}\nopen(sys.argv[1], "w").write(text.replace("SEED=None", ""))\n'
        "config, shows")
    config = "WIDTH=20\nHEIGHT=15\nENTRY=0,0\nEXIT=19,14\nOUTPUT_FILE=a\nPERFECT=True\nSEED=None\n"
    menu, _ = visit(programs, text, **{"config.txt": config})
    assert menu.keys["regenerate"] == "1<Enter>" and not menu.keeps_maze


def test_a_new_maze_that_goes_to_a_fixed_file_name(programs):
    menu, _ = visit(programs, source("act(input(MENU))", 'config.output_file = "maze.txt"'))
    assert menu.second.stray_name == "maze.txt"


def test_a_path_that_shows_only_while_its_key_is_held(programs):
    menu, _ = visit(programs, in_a_window('''
        print("2: path")
        mlx.mlx_hook(handle, 2, 1, lambda code, _: act(chr(code)), None)
        mlx.mlx_hook(handle, 3, 2, lambda code, _: code == 50 and act("2"), None)'''))
    assert (menu.keys["path"], menu.undo) == ("<Hold 2>", "<Release>")


PYNPUT = """\
Key = []

class KeyCode:
    from_char = str

class Listener:
    def __init__(self, on_press=None, on_release=None):
        pass
"""


def test_keys_in_a_window_reach_a_listener_of_pynput(programs):
    menu, _ = visit(programs, in_a_window("from pynput import keyboard\nkeyboard.Listener(act)"),
                    **{"pynput/__init__.py": "", "pynput/keyboard.py": PYNPUT})
    assert menu.keys["regenerate"] == "1"


def test_a_click_that_hits_no_button_is_noted_as_such(programs):
    menu, _ = visit(programs, in_a_window("mlx.mlx_mouse_hook(handle, lambda *_: act('1'), 0)"))
    assert menu.has_mouse and all(each.is_blind_click for each in menu.tried
                                  if each.keys == menu.keys["regenerate"])
