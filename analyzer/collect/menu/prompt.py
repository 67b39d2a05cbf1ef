"""Where a program waits for input, and when two such places are the same."""

from collections.abc import Sequence
from dataclasses import dataclass

from .guesses import Guess, Way, words_in
from .offers import suggests


@dataclass(eq=False)
class Prompt:
    """A menu, a question or a screen at which the program waits, apart from the maze on it."""

    reads_lines: bool  # or else single keys
    question: Sequence[str]  # the last words in front of the cursor, if it reads lines
    offers: Sequence[Guess]  # the keys that it announces
    words: frozenset[str]  # all that it shows, or none if they may be only a message
    way: Way = ()  # the keys that first led here
    guesses: Sequence[Guess] = ()  # every key that is worth trying here

    def is_like(self, known: "Prompt") -> bool:
        """Return whether the program is back at the known prompt.

        A menu may be printed again in part or not at all, and a key may change some of its labels,
        as from "Show path" to "Hide path".
        """
        if (self.reads_lines, self.question) != (known.reads_lines, known.question):
            return False
        labels = {offer.keys: offer.label for offer in known.offers}
        if any(offer.keys not in labels for offer in self.offers):
            return False
        changed = sum(offer.label != labels[offer.keys] for offer in self.offers)
        return changed <= max(1, len(self.offers) // 2) and self.words <= known.words

    def keys_back_to(self, menu: "Prompt") -> list[Guess]:
        """Return the keys of this sub-menu whose labels seem to lead back to `menu`."""
        return [offer for offer in self.offers
                if suggests(offer.label, "back") and offer not in menu.offers]


def question_in(text: str) -> list[str]:
    """Return the last two words of the line on which the cursor stands."""
    return words_in(text.rpartition("\n")[2])[-2:]
