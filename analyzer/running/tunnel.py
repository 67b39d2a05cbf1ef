"""An HTTP proxy that reaches the user's package index, and refuses every other host."""

import http.client
import select
import socket
from contextlib import closing, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from threading import BoundedSemaphore, Thread
from typing import Any
from urllib.parse import urlsplit

from .index import ANSWER_SECONDS, Address, Index, address_of, is_failure

MOST_DOWNLOADED = 500 * 2**20  # bytes, for one project
_MOST_CONNECTIONS = 100
_CHUNK = 2**16
_PASSED_ON = ("Content-Type", "Content-Length", "Location")
_LONGEST_HOST = 100  # characters of a refused host's name that are kept


class Tunnel:
    """Serves the proxy for one project, and notes what was refused and what failed."""

    def __init__(self, index: Index) -> None:
        self.index = index
        self.refused = ""  # the last host that was refused
        self.failure = ""  # how the index last failed
        self.downloaded = 0  # bytes
        self._file_servers: set[Address] | None = None
        self._free = BoundedSemaphore(_MOST_CONNECTIONS)

    @property
    def is_full(self) -> bool:
        return self.downloaded > MOST_DOWNLOADED

    def accept(self, listener: socket.socket) -> None:
        """Serve the next client of a listening socket, in a thread of its own."""
        with suppress(OSError):
            client = listener.accept()[0]
            if self._free.acquire(blocking=False):
                Thread(target=self._serve, args=[client], daemon=True).start()
            else:
                client.close()

    def _serve(self, client: socket.socket) -> None:
        """Answer one client's request, and then make room for another connection."""
        with client, suppress(OSError, ValueError, http.client.HTTPException):
            _Request(client, self)
        self._free.release()

    def ask_index(self) -> None:
        """Learn where the index keeps its files, or else note how it fails."""
        try:
            self._file_servers = self.index.file_servers()
        except OSError as error:
            self.failure = str(error)

    def allows(self, address: Address) -> bool:
        """Return whether an address may be reached. Learn the index's file hosts if needed."""
        if address not in self.index.servers and self._file_servers is None:
            self.ask_index()
        return self.is_index_host(address)

    def is_index_host(self, address: Address) -> bool:
        """Return whether an address is the index, or is known to be a host of its files."""
        return address in self.index.servers or address in (self._file_servers or ())


class _Request(BaseHTTPRequestHandler):
    """Handles one request to the proxy, as soon as the object is made."""

    timeout = 4 * ANSWER_SECONDS

    def __init__(self, client: socket.socket, tunnel: Tunnel) -> None:
        self.tunnel = tunnel
        super().__init__(client, ("", 0), None)  # type: ignore[arg-type]

    def log_message(self, *_: Any) -> None:
        """Print nothing."""

    def do_CONNECT(self) -> None:
        """Pass bytes both ways, as HTTPS needs."""
        address = address_of(urlsplit(f"https://{self.path}"))
        if not self._is_allowed(address):
            return self._refuse(address)
        with closing(self.tunnel.index.connection(address)) as server:
            try:
                server.connect()
            except OSError as error:
                return self._give_up(error)
            self.send_response(HTTPStatus.OK)
            self.end_headers()
            other = {self.connection: server.sock, server.sock: self.connection}
            while ready := select.select(list(other), [], [], self.timeout)[0]:
                for side in ready:
                    if not self._pass_on(side.recv(_CHUNK), other[side]):
                        return

    def do_GET(self) -> None:
        """Fetch a page or a file for a client that speaks plain HTTP."""
        url = urlsplit(self.path)
        if not self._is_allowed(address_of(url)):
            return self._refuse(address_of(url))
        try:
            answer = self.tunnel.index.get(
                address_of(url), url._replace(scheme="", netloc="").geturl(),
                self.headers.get("Accept", "*/*"))
        except (OSError, http.client.HTTPException) as error:
            return self._give_up(error)
        with answer:
            if is_failure(answer.status):
                self.tunnel.failure = f"HTTP status {answer.status}"
            self.send_response(answer.status)
            for name in _PASSED_ON:
                if value := answer.getheader(name):
                    self.send_header(name, value)
            self.end_headers()
            while self.command == "GET" and self._pass_on(answer.read(_CHUNK), self.connection):
                pass

    do_HEAD = do_GET

    def _is_allowed(self, address: Address) -> bool:
        """Return whether the address belongs to the index, and more may still be downloaded."""
        return self.tunnel.allows(address) and not self.tunnel.is_full

    def _refuse(self, address: Address) -> None:
        """Tell the client that its request is forbidden, and note a host that is not the index."""
        if not self.tunnel.is_index_host(address):
            self.tunnel.refused = address[0][:_LONGEST_HOST] or "another host"
        self.send_error(HTTPStatus.FORBIDDEN)

    def _give_up(self, error: Exception) -> None:
        """Note why the index could not be reached, and send the client an error."""
        self.tunnel.failure = str(error) or type(error).__name__
        self.send_error(HTTPStatus.BAD_GATEWAY)

    def _pass_on(self, data: bytes, receiver: socket.socket) -> bool:
        """Send the data unless too much has been downloaded. Return whether more may follow."""
        self.tunnel.downloaded += len(data)
        if self.tunnel.is_full:
            return False
        receiver.sendall(data)
        return bool(data)
