"""Small programs with made-up menus, and a visit to them that grades nothing."""

from textwrap import dedent, indent

from analyzer.collect.menu.visit import visit_menu
from analyzer.collect.program.habits import run_examples
from analyzer.collect.screen.sighting import look_in_each_mode

# What each menu can use. `act` takes the assignment's keys 1 to 4.
_START = '''
import re, sys, termios, tty
from drawing import WALL_COLOURS, draw
from mazegen import MazeGenerator
from settings import Config

MENU = "1. New maze\\n2. Show or hide the path\\n3. Wall colour\\n4. Quit\\nChoice: "
config, shows_path, theme = Config(sys.argv[1]), False, 0

def generate(seed=None):
    global maze
    maze = MazeGenerator(config.width, config.height, config.perfect, seed)
    with open(config.output_file, "w") as file:
        file.write(maze.to_text(config.entry, config.exit))

def picture():
    return draw(maze, config.entry, config.exit, shows_path, WALL_COLOURS[theme % 3])

def show():
    print("\\033[H\\033[2J" + picture())

def key(text=""):
    before = termios.tcgetattr(0)
    tty.setcbreak(0, termios.TCSANOW)
    print(text, end="", flush=True)
    pressed = sys.stdin.read(1)
    termios.tcsetattr(0, termios.TCSANOW, before)
    return pressed

def act(choice):
    global shows_path, theme
    if choice == "1":
        generate()
    shows_path ^= choice == "2"
    theme += choice == "3"
    if choice == "4":
        sys.exit()

def window():
    from mlx import Mlx
    mlx = Mlx()
    handle, image = mlx.mlx_new_window(0, 400, 300, "maze"), mlx.mlx_new_image(0, 400, 300)
    pixels = mlx.mlx_get_data_addr(image)[0]

    def paint(_):
        for y, line in enumerate(picture().split("\\n")):
            row = b"".join(bytes([int(n) * 47 % 256, 0, 0, 255]) * 8
                           for n in re.findall(r"(\\d+)m ", line))
            for top in range(8 * y, 8 * y + 8):
                pixels[1600 * top:1600 * top + len(row)] = row
        mlx.mlx_put_image_to_window(0, handle, image, 5, 5)

    mlx.mlx_loop_hook(0, paint, None)
    return mlx, handle

generate(config.seed)
'''


def source(loop, before="", caught="(EOFError, KeyboardInterrupt)"):
    """Return a program that runs `before` once, and then draws and runs `loop` for ever."""
    body = f"{dedent(before)}\nwhile True:\n    show()\n{indent(dedent(loop), '    ')}"
    return f"{_START}try:\n{indent(body, '    ')}\nexcept {caught}:\n    pass\n"


def in_a_window(hooks):
    return f"{_START}mlx, handle = window()\n{dedent(hooks)}\nmlx.mlx_loop(0)\n"


def visit(programs, text, wanted=("menu",), mode="perfect", **files):
    """Return the program's Menu and its Walk."""
    program = run_examples(programs.launcher(text, **files), mode)
    views = look_in_each_mode(program)
    return visit_menu(program, views[0], views, wanted)
