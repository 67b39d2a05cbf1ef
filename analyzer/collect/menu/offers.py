"""Reading the keys that a menu offers from its text."""

import re
from collections.abc import Container, Iterator
from functools import lru_cache
from typing import NamedTuple

from ...evidence.keys import ENTER, ESCAPE

_KEY = r"(?:esc(?:ape)?|enter|return|space(?:bar)?|tab|[0-9]{1,2}|[a-z])"
# A key before its label: in brackets ("[P]ath"), before a sign ("1. New"), or bare ("Q Quit").
_OFFER = re.compile(rf"""(?ix)
    (?P<before>[a-z]{{0,3}}) [\[(<{{'"] \ ? (?P<boxed>{_KEY}) (?:/\w+)? \ ? [\])>}}'"]
  | (?<![\w,=./'-]) (?<!\d,\ ) (?P<plain>{_KEY}) (?:\ ?/\ ?\w+)?
    (?: \ {{0,12}} [-.):=>\u2192\u2013\u2014]{{1,3}} (?![0-9]) | \ (?:to|for|pour|para)\b
      | (?=\ {{2,12}}[^\W\d_]{{3}}) )
  | (?:^\W{{0,8}} | (?<=[ |]\ )) (?P<bare>(?-i:[0-9A-Z])|esc) (?=[ |]{{1,3}}[^\W\d_]{{3}})
""")
# A key after its label, as in "Quit: q".
_KEY_LAST = re.compile(rf"(?i)([^\W\d_][\w /-]{{2,40}}?) ?[:=] ?({_KEY})(?=\s*$|\s*[|,]|\s\s)")
# A key on a line of its own, with its label on the next.
_LONE_KEY = re.compile(rf"(?im)^([^\w\n]{{0,6}}{_KEY}[^\w\n]{{0,6}})\n{{1,3}}(?=.{{0,4}}\w{{3}})")
# An arrow, or a key with Ctrl, before its label.
_CHORD = re.compile(r"(?i)(?P<ctrl>\bctrl ?[+-]? ?)?"
                    r"(?P<key>[\u2190\u2191\u2193]|(?(ctrl)(?:[a-y]|left|right)\b|(?!)))"
                    r"[^\w\n]{1,20}(?P<label>[^\W\d_]{3}[\w /-]{0,40})")
_ARROWS = {"\u2190": "Left", "\u2191": "Up", "\u2193": "Down", "left": "Left", "right": "Right"}
_NAMES = {"esc": ESCAPE, "escape": ESCAPE, "enter": ENTER, "return": ENTER, "space": "<Space>",
          "spacebar": "<Space>", "tab": "<Tab>"}
_MOST_TEXT, _LONGEST_LINE, _MOST_OFFERS = 6000, 260, 24

# Words that suggest an effect. They only decide which key is tried first.
_SIGNS = {
    "start": r"gener|génér|creat|build|start|\bplay",
    "save": r"sav[ei]|writ|export|output|guard|enregis|sauv|speicher",
    "picture": r"show|display|draw|print|view|render|affich|mostrar",
    "regenerate": r"gener|génér|regen|gerar|\bnew\b|nuev|nouve|random",
    "path": r"path|solution|solv|route|chemin|camin|soluci|l[oö]sung|\bhide|\bway\b",
    "colour": r"colou?r|couleur|theme|thème|tema|palette|\bcor(?:es)?\b|farb|wall|\bmurs?\b",
    "quit": r"quit|\bexit|leave|salir|sair|beenden|\bclose|\besci\b",
    "back": r"\bback\b|return|retour|volver|zurück|main menu|\bdone\b|quit|\bexit",
}
_LONGEST_GAP = 20  # spaces; a full-screen program pads each line to its width
_MOST_PADDED_TEXT = 10 * _MOST_TEXT
_LONGEST_LABEL = 60


class Offer(NamedTuple):
    key: str
    label: str


@lru_cache(maxsize=1024)
def signs_of(label: str, effect: str) -> int:
    """Return how many words of the label suggest the effect."""
    return len(re.findall(_SIGNS[effect], label, re.IGNORECASE)) if effect in _SIGNS else 0


def suggests(label: str, effect: str) -> bool:
    return signs_of(label, effect) > 0


def offers_in(text: str) -> list[Offer]:
    """Return the keys that a text offers. Of two labels for one key, the later counts."""
    gap = " " * _LONGEST_GAP
    text = re.sub(f"{gap} *", gap, text[-_MOST_PADDED_TEXT:])[-_MOST_TEXT:]
    text = re.sub("[\u21b5\u23ce\u21a9]", "Enter", text)
    lines = _LONE_KEY.sub(r"\1 ", re.sub(r"[^\w\n!-~\u2192\u2013\u2014]", " ", text))
    found = {offer.key: offer for line in lines.split("\n")
             for offer in _in_line(line.strip()[:_LONGEST_LINE])}
    for ctrl, key, label in _CHORD.findall(text):
        prefix = "Ctrl-" if ctrl else ""
        name = f"<{prefix}{_ARROWS.get(key.lower(), key.upper())}>"
        found[name] = Offer(name, label.strip())
    offers = [offer for key, offer in found.items() if not _is_stray_number(key, found)]
    return offers[-_MOST_OFFERS:]


def _is_stray_number(key: str, offered: Container[str]) -> bool:
    """Return whether a key is rather a coordinate: 10 or more, without the number before it."""
    return key.isdigit() and int(key) >= 10 and str(int(key) - 1) not in offered


def _in_line(line: str) -> Iterator[Offer]:
    """Yield the offers in one line, such as "1. New  [P]ath" or "Quit: q"."""
    if re.search(r"(?i)\b(?:entry|entrance|start)\b.*\b(?:exit|end)\b", line) and not re.search(
        r"(?i)quit|gener|press|[0-9][.)] ", line
    ):
        return  # a legend of the drawing
    marks = list(_OFFER.finditer(line))
    # In "Quit (q)  Save (s)" each label stands before its key.
    are_last = bool(marks) and not re.search(r"\w", line[marks[-1].end():])
    for n, mark in enumerate(marks):
        key = mark["boxed"] or mark["plain"] or mark["bare"]
        if are_last:
            label = line[marks[n - 1].end() if n else 0:mark.start()] + (mark["before"] or "")
        else:
            label = line[mark.end():marks[n + 1].start() if n + 1 < len(marks) else None]
            if mark["boxed"] and label[:1].islower() and len(key) == 1 and key.isalpha():
                label = mark["before"] + key + label
        yield from _offer(key, label)
    if not marks:
        for label, key in _KEY_LAST.findall(line):
            # "Width: 5" and "Exit: 3, 4" are no offers.
            names_an_effect = any(suggests(label, effect) for effect in _SIGNS)
            has_coordinates = re.search(r"\d ?, ?\d", line)
            if not key.isdigit() or (names_an_effect and not has_coordinates):
                yield from _offer(key, label)


def _offer(key: str, label: str) -> Iterator[Offer]:
    """Yield the offer with a clean label, unless the label is no words or is only the title."""
    label = " ".join(label.strip(" .:)|,=>-\u2192\u2013\u2014").split())[:_LONGEST_LABEL]
    if re.search(r"[^\W\d_]{3}", label) and not re.match("[0-9A-F ]+$|(?i:maze.?ing)", label):
        yield Offer(_NAMES.get(key.lower(), key.lower()), label)
