"""Prints docs/rules.md."""

from . import markdown

print(markdown(), end="")
