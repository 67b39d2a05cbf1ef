"""Every limit in seconds, as a share of --timeout. None of them decides what is tried."""

QUICK_RUN = LARGE_GRID = 1 / 10
# For which a whole file must rest, if its program neither ends nor waits: in the first runs, in
# later faithful ones, and in quick ones.
FIRST_REST, LATER_REST, QUICK_REST = 1 / 4, 1 / 20, 1 / 100
CHANGING_SCREEN = 1 / 4  # for a screen that is never still to settle
ANSWER_TO_SIGNAL = 1 / 10  # for a program to end after Ctrl-C
TOOL, READING_A_MAKEFILE, IMPORT = 6, 1 / 2, 1 / 2
