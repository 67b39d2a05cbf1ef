import curses

from habits import prepare, save


def run(screen):
    for _ in range(300):
        curses.napms(200)
    screen.nodelay(True)
    screen.addstr(0, 0, "R: New maze | ESC: Exit")
    while (key := screen.getch()) != 27:
        assert key == -1, "a new maze would not be the seed's"


made = prepare()
curses.wrapper(run)
save(*made)
