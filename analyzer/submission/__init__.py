"""Grading a program by running it many times."""
