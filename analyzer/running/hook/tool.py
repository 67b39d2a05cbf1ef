"""Starts a tool inside the sandbox, with its limits and, if it may install, the tunnel's port.

    python -I -S tool.py SOCKET FOLDER LIMITS COMMAND...

SOCKET is the number of a socket to mazecheck, or -1. LIMITS are like RLIMIT_CORE=0,RLIMIT_AS=9.
"""

import os
import resource
import select
import signal
import sys

_SECONDS_FOR_JOBS = 2  # to wait for the jobs that the tool has started with &


def open_port(socket_number: int) -> object:
    """Listen on the sandbox's loopback, set that port as the proxy, and return the listener.

    The listener is also sent to mazecheck, through the socket with this number, to be served
    there.
    """
    import socket

    listener = socket.create_server(("127.0.0.1", 0), backlog=200)
    with socket.socket(fileno=socket_number) as mazecheck:
        socket.send_fds(mazecheck, [b"port"], [listener.fileno()])
    for name in ("http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY"):
        os.environ[name] = "http://%s:%d" % listener.getsockname()
    return listener


def become(folder: str, limits: str, command: list[str]) -> None:
    """Set the limits, and replace this process with the tool."""
    for name, _, limit in (pair.partition("=") for pair in limits.split(",")):
        try:
            resource.setrlimit(getattr(resource, name), (int(limit), int(limit)))
        except (OSError, ValueError):
            pass  # it is lower already, or macOS does not enforce it
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.chdir(folder)
    os.execvp(command[0], command)


def main(socket_number: str, folder: str, limits: str, *command: str) -> int:
    """Run the tool, and return its exit code."""
    # macOS can lose a socket that is closed before it is received, so this one stays open.
    _listener = open_port(int(socket_number)) if socket_number != "-1" else None  # noqa: F841
    ended, running = os.pipe()  # each job inherits one end, so the other shows when all are done
    os.set_inheritable(running, True)
    if not (child := os.fork()):
        become(folder, limits, list(command))
    os.close(running)
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    select.select([ended], [], [], _SECONDS_FOR_JOBS)
    return code if code >= 0 else 128 - code  # as a shell reports death by a signal


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
