"""The tunnel reaches the user's index, and nothing else."""

import http.client
import os
import socket
from contextlib import suppress

import pytest

from analyzer.running import tunnel as tunnels
from analyzer.running.index import Index, users_index
from analyzer.running.tunnel import Tunnel

from tests.package_index import serving


@pytest.fixture
def index():
    with serving() as server:
        server.pages["/file"] = b"x" * 1000
        yield server


@pytest.fixture
def other():
    with serving() as server:
        server.pages["/file"] = b"other"
        yield server


def tunnel_to(index, login=""):
    return Tunnel(Index((f"http://{login}{index.host}/simple",), ()))


def fetch(tunnel, host, method):
    """Return the file as a client of the tunnel gets it, or None."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        client = http.client.HTTPConnection(*listener.getsockname(), timeout=10)
        client.connect()
        tunnel.accept(listener)
    with suppress(OSError, http.client.HTTPException), client.sock:
        if method == "CONNECT":
            client.sock.sendall(f"CONNECT {host} HTTP/1.0\r\n\r\n".encode())
            if b" 200 " not in client.sock.recv(1000):
                return None
        client.request("GET", "/file" if method == "CONNECT" else f"http://{host}/file")
        answer = client.getresponse()
        return answer.read() if answer.status == 200 else None


@pytest.mark.parametrize("method", ["GET", "CONNECT"])
def test_another_server_is_refused_and_never_contacted(index, other, method):
    tunnel = tunnel_to(index)
    assert fetch(tunnel, index.host, method) == b"x" * 1000 and not tunnel.refused
    assert fetch(tunnel, other.host, method) is None
    assert (tunnel.refused, other.connections) == ("127.0.0.1", 0)


@pytest.mark.parametrize("method", ["GET", "CONNECT"])
def test_the_host_that_the_index_links_to_is_reached_without_its_password(index, other, method):
    index.pages["/simple/pip/"] = f'<a href="http://{other.host}/pip.whl">pip</a>'.encode()
    assert fetch(tunnel_to(index, "ada:secret@"), other.host, method) == b"other"
    assert other.asked == [("/file", None)]


@pytest.mark.parametrize("method", ["GET", "CONNECT"])
def test_downloads_have_a_cap(index, method, monkeypatch):
    monkeypatch.setattr(tunnels, "MOST_DOWNLOADED", 1500)
    tunnel = tunnel_to(index)
    assert fetch(tunnel, index.host, method) and not tunnel.is_full
    assert not fetch(tunnel, index.host, method) and tunnel.is_full


def test_the_tunnel_adds_the_credentials_that_the_sandbox_never_gets(index):
    tunnel = tunnel_to(index, "ada:s%40cret@")
    assert "cret" not in str(tunnel.index.variables())
    assert fetch(tunnel, index.host, "GET")
    assert index.asked == [("/file", "Basic YWRhOnNAY3JldA==")]


def test_an_index_that_refuses_or_is_absent_is_noted(index):
    index.status = 403
    tunnel = tunnel_to(index)
    tunnel.ask_index()
    assert tunnel.failure == "HTTP status 403"
    index.shutdown()
    index.server_close()
    assert fetch(tunnel, index.host, "CONNECT") is None and "refused" in tunnel.failure


@pytest.mark.processes
def test_pip_is_asked_for_the_index(monkeypatch, tmp_path):
    (tmp_path / "pip.conf").write_text("[install]\nindex-url = http://127.0.0.1:9/simple\n")
    monkeypatch.setenv("PIP_CONFIG_FILE", os.path.abspath("pip.conf"))
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    assert users_index().urls == () and str(tmp_path) in users_index().local_paths
    monkeypatch.delenv("PIP_NO_INDEX")
    assert users_index().urls[0] == "http://127.0.0.1:9/simple"
