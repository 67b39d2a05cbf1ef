"""The sandboxes of this machine, and marks for the tests that need one."""

import sys

import pytest

from analyzer.running import landlock, sandbox
from analyzer.running.interpreter import find_interpreter

BUBBLEWRAP = sandbox.find_bubblewrap(find_interpreter(sys.executable), [])
needs_sandbox = pytest.mark.skipif(isinstance(BUBBLEWRAP, str), reason=str(BUBBLEWRAP))
needs_landlock = pytest.mark.skipif(not landlock.abi_version(), reason="needs Landlock")
