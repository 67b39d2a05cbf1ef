"""Reading the maze off the program's screen, and trying its menu."""
