"""A package index on loopback, and any other server that a test wants to watch."""

from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from samples.rebuild import wheel_of


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append((self.path, self.headers.get("Authorization")))
        body = self.server.pages.get(self.path)
        self.send_response(self.server.status or (404 if body is None else 200))
        self.send_header("Content-Type", "text/html")
        self.send_header("Content-Length", str(len(body or b"")))
        self.end_headers()
        self.wfile.write(body or b"")

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    def verify_request(self, *_):
        self.connections += 1
        return True

    def handle_error(self, *_):
        pass

    def offer(self, name, files, version="1.0"):
        file = f"{name}-{version}-py3-none-any.whl"
        self.pages[f"/{file}"] = wheel_of(name, version, files)
        page = self.pages.get(f"/simple/{name}/", b"")
        self.pages[f"/simple/{name}/"] = page + f'<a href="/{file}">{file}</a>'.encode()


@contextmanager
def serving():
    with _Server(("127.0.0.1", 0), _Handler) as server:
        server.pages, server.asked, server.status, server.connections = {}, [], None, 0
        server.host = "%s:%d" % server.server_address
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
