"""The events "denied" and "child", tried only on files and a server that are set up here."""

import socket

import pytest

from analyzer.running import landlock
from analyzer.running.sandbox import Landlock
from tests.helpers import write
from tests.running.sandboxes import BUBBLEWRAP, needs_landlock, needs_sandbox

pytestmark = pytest.mark.processes

CAUGHT = "import asyncio, multiprocessing, os, socket\ntry:\n    {}\nexcept OSError:\n    pass"
HARMLESS = ("asyncio.run(asyncio.sleep(0)); open(os.devnull, 'w'); os.mkdir('logs'); "
            "__import__('tempfile').TemporaryFile(); open('/no/such/folder/maze.txt', 'w')")


@needs_landlock
@pytest.mark.parametrize("statement, is_denied", [
    ("multiprocessing.Pool(1).close()", True),
    ("open({outside!r}).read()", True),
    ("os.mkdir({outside!r} + '.new')", True),
    ("socket.socket()", True),
    (HARMLESS, False),
])
def test_under_landlock_a_denial_that_the_program_catches_is_seen(programs, statement, is_denied):
    statement = statement.format(outside=str(write("mine.txt", "mine").resolve()))
    run = programs.run(CAUGHT.format(statement), sandbox=Landlock(landlock.abi_version(), []))
    assert ("denied" in run.events) == is_denied and not run.words.traceback


@needs_sandbox
@pytest.mark.parametrize("statement, is_denied", [
    ("open('../log.txt', 'w')", True),
    ("socket.socket().connect({address})", True),
    ("multiprocessing.Pool(1).close(); " + HARMLESS, False),
])
def test_under_bubblewrap_too(programs, statement, is_denied):
    with socket.create_server(("127.0.0.1", 0)) as server:
        source = CAUGHT.format(statement.format(address=server.getsockname()))
        run = programs.run(source, sandbox=BUBBLEWRAP)
    assert ("denied" in run.events) == is_denied and not run.words.traceback


@pytest.mark.parametrize("command, is_child", [("true", True), ("clear", False)])
def test_starting_another_program_is_seen(programs, command, is_child):
    assert ("child" in programs.run(f"import os\nos.system({command!r})").events) == is_child
