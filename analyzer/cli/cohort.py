"""Grading several projects at once, each in a process that ends with it."""

import multiprocessing
import os
import signal
import time
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from threading import Thread
from typing import Any

from ..gradebook.roster import Target
from ..model.result import Result
from .request import Refusal

_PATIENCE = 1.2  # seconds for the workers to end their programs and remove their copies


def _work(
    grade: Callable[[Target], Result], target: Target, answer: Connection,
    lifeline: tuple[int, int],
) -> None:
    os.close(lifeline[1])
    with suppress(KeyboardInterrupt, BrokenPipeError):
        Thread(target=_end_with_parent, args=[lifeline[0]], daemon=True).start()
        try:
            answer.send(grade(target))
        except Exception as error:
            answer.send(error if isinstance(error, Refusal) else RuntimeError(repr(error)))
    os._exit(0)  # the parent's buffers and temporary folder are not ours to finish


def _end_with_parent(lifeline: int) -> None:
    """End this process when the parent closes the pipe, or is killed. Nobody writes to it."""
    os.read(lifeline, 1)
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(_PATIENCE)
    os._exit(1)


def overlapped(
    grade: Callable[[Target], Result], targets: Sequence[Target], at_once: int,
    on_tick: Callable[[], None],
) -> Generator[tuple[int, Result | Exception], None, None]:
    """Yield each result with the number of its target, in the order in which they finish."""
    forks = multiprocessing.get_context("fork")
    waiting = list(enumerate(targets))[::-1]
    running: dict[Any, tuple[int, BaseProcess]] = {}
    lifeline = os.pipe()
    try:
        while waiting or running:
            while waiting and len(running) < at_once:
                (number, target), (ours, theirs) = waiting.pop(), forks.Pipe(duplex=False)
                running[ours] = number, forks.Process(
                    target=_work, args=(grade, target, theirs, lifeline))
                running[ours][1].start()
                theirs.close()
            for ready in wait(list(running), 1.0):
                yield _collect(ready, running)
            on_tick()
    finally:
        for descriptor in lifeline:
            os.close(descriptor)
        for answer in running:
            answer.close()
        for _, process in running.values():
            if process.pid:
                process.join()


def _collect(answer: Any, running: dict[Any, tuple[int, BaseProcess]]) -> tuple[int, Any]:
    try:
        result = answer.recv()
    except EOFError:
        result = RuntimeError("The process that graded the project has died.")
    number, process = running.pop(answer)
    answer.close()
    process.join()
    process.close()
    return number, result
