"""Fixed entropy for each run, so that a program that sets no seed replays like any other."""

from __future__ import annotations

import _random
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Two streams, since importing a library may draw from the second, and a fork has imported it.
_seeds, _bytes = _random.Random(), _random.Random()
_run: list[int] = []  # holds the run's number once the run has begun
on_seed: list[Any] = []  # each is called with a generator and its new seed


def begin(number: int) -> None:
    """Make every random number of this run depend only on `number`."""
    _run[:] = [number]
    _seeds.seed(number)
    _bytes.seed(number + 1)
    os.urandom = urandom
    for name, change in (("random", fix_random), ("numpy.random", fix_numpy)):
        if name in sys.modules:
            change(sys.modules[name])


def urandom(size: int, /) -> bytes:
    """Take the place of os.urandom, and return bytes that depend on the run's number."""
    return _bytes.getrandbits(8 * size).to_bytes(size, "little")


def fix_random(module: Any) -> None:
    """Change `random`, so that a generator without a seed gets one from this run's number."""
    if not _run or not hasattr(module, "_inst"):  # a module of their own may have that name
        return
    real = getattr(module.Random.seed, "real", module.Random.seed)

    def seed(self: Any, a: Any = None, version: int = 2) -> None:
        for listener in on_seed:
            listener(self, a)
        real(self, _seeds.getrandbits(64) if a is None else a, version)

    vars(seed)["real"] = real
    module.Random.seed, module._urandom = seed, urandom
    module.seed = module._inst.seed
    real(module._inst, _run[0])


def fix_numpy(module: Any) -> None:
    """Seed numpy's shared generator with this run's number."""
    if _run:
        module.seed(_run[0])
        _bytes.seed(_run[0] + 1)
