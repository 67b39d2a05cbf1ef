"""The keys that a person would press to get the maze written."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...running.idleness import ASKS_FOR_KEY
from ...running.session import CLOSE, ENTER, ESCAPE, Session
from .menu import Offer, offers_in

_MOST_KEYS, _MOST_UNKNOWN = 16, 4
_YES_OR_NO = re.compile(r"(?i)\b([yos])(?:es)? ?/ ?no?\b")


class Key(NamedTuple):
    name: str
    purpose: str = ""  # as the program offered it; empty for a guess of ours
    label: str = ""


def offers_of(session: Session) -> list[Offer]:
    """What the program has offered since the last key, and in its windows."""
    return offers_in("\n".join([session.transcript.since_mark(), *session.texts]))


class Keyboard:
    """Chooses each next key while there is no maze yet."""

    def __init__(self, generates: bool, script: Sequence[Key] | None = None) -> None:
        # Where a maze is there already, Generate would swap it for one that no seed gives.
        self._purposes = ("generate", "save") if generates else ("save",)
        self._script = script  # the keys of a good run, if no others may be pressed
        self._main: list[Offer] = []
        self._menu: list[Offer] = []
        self.pressed: list[Key] = []

    def next(self, session: Session) -> Key | None:
        count = len(self.pressed)
        if count >= (_MOST_KEYS if self._script is None else len(self._script)):
            return None
        key = next((key for key, most in self._choices(session)
                    if self.pressed.count(key) < most), None)
        if key is None or self._script is not None and key != self._script[count]:
            return None
        self.pressed.append(key)
        return key

    def _choices(self, session: Session) -> Iterator[tuple[Key, int]]:
        """Keys in order, each with how often it is worth pressing."""
        text, offered = session.transcript.since_mark()[-2000:], offers_of(session)
        self._menu = offered or self._menu
        self._main = self._main or offered * (len(offered) > 1)
        is_window = session.reads == "window"
        if answer := _YES_OR_NO.search(text.rstrip().rpartition("\n")[2]):
            yield Key(answer[1].lower(), "answer"), 2
        asks = ASKS_FOR_KEY.search(text)
        if asks and len(offered) < 2:
            yield Key("Space" if "space" in asks.group().lower() else ENTER, "continue"), 3
        for purpose in self._purposes:
            yield from ((key, 1) for key in self._keys_for(purpose)[:2])
        if "generate" in self._purposes:  # a label that we do not know may be the one
            for key in self._keys_for("")[:_MOST_UNKNOWN]:
                yield key._replace(purpose="choice"), 1
            yield from ((key, 2) for key in self._keys_for("save")[:1])
        if not offered and not is_window:
            yield Key(ENTER), 2 + len(self._main) // 2
        elif self.pressed and offered and offered != self._main and self._main:
            yield Key(offered[0].key, "choice", offered[0].label), 1  # such as an algorithm
        yield from ((key, 2) for key in self._keys_for("quit"))
        if is_window:
            yield Key(CLOSE, "quit" * bool(self._menu)), 1
            return
        yield Key(ENTER), 1
        if not session.reads_lines:
            yield from ((Key(name), 1) for name in ("q", ESCAPE))
        yield Key("Ctrl-D"), 2

    def _keys_for(self, purpose: str) -> list[Key]:
        return [Key(offer.key, purpose, offer.label)
                for offer in self._menu if offer.purpose == purpose]
