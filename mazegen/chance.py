"""Seeded choices that are the same on every Python."""

from collections.abc import Iterable, Iterator, MutableSequence, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")
Seed = int | str


def fresh_seed() -> int:
    return Random().randrange(1, 10**9)


class Chance:
    """Python keeps only `random()` stable across versions, so all derives from it."""

    def __init__(self, seed: Seed | None, purpose: str) -> None:
        # Seeding with text keeps 5 and -5 apart and gives each purpose its own stream.
        text = f"{purpose}:{fresh_seed() if seed is None else seed}"
        source = Random()
        source.seed(text.encode("utf-8", "surrogatepass"), version=2)
        self.random = source.random

    def below(self, limit: int) -> int:
        return int(self.random() * limit)

    def pick(self, items: Sequence[T]) -> T:
        return items[int(self.random() * len(items))]

    def shuffled(self, items: Iterable[T]) -> Iterator[T]:
        return self.drained(list(items))

    def drained(self, pool: MutableSequence[T]) -> Iterator[T]:
        """The items in random order, drawn as they are needed. Spoils the pool."""
        random = self.random
        for left in range(len(pool), 0, -1):
            at = int(random() * left)
            yield pool[at]
            pool[at] = pool[left - 1]
