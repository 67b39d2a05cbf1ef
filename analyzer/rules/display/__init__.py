"""The rules for the picture and the menu."""

from . import menu, picture, tracebacks

RULES = (
    picture.SameMaze(),
    picture.Marks(),
    menu.Regenerate(),
    menu.ShowPath(),
    menu.Recolour(),
    tracebacks.Input(),
)
