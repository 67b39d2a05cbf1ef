"""Exploring the menus of a program, and what its keys do."""
