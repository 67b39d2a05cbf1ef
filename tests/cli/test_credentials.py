"""No credential reaches a terminal or a file, and each still serves to clone."""

import base64
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest

from tests.helpers import write
from tests.submitting import commit, git

pytestmark = pytest.mark.processes

FORMS = ["SECRET", "me:SECRET", "me:a@SECRET", "SECRET@mail.test:SECRET", "me:SECRET/#?x"]


class Guarded(SimpleHTTPRequestHandler):
    def do_GET(self):
        if b"SECRET" in base64.b64decode(self.headers.get("Authorization", "")[6:]):
            return super().do_GET()
        self.send_response(401)
        self.send_header("WWW-Authenticate", "Basic")
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def host(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    write("p/LICENSE.md", "MIT")
    commit("p")
    git("p", "update-server-info")
    with HTTPServer(("127.0.0.1", 0), partial(Guarded, directory=Path("p").resolve())) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize("credential", FORMS)
def test_a_credential_clones_and_is_never_shown(mazecheck, host, credential):
    url = f"http://{credential}@{host}/.git"
    git("p", "remote", "add", "origin", url)
    write("list.txt", f"{url}\neve {url}\n")
    grade = partial(mazecheck, "--evaluate", "--only", "license", "--reports", "out")
    cloned = grade(url, "--trace", "out.txt")
    write("roster.csv", f"login,url\na,{url}\nb,x {url}\n{url},c\n")
    others = [grade("roster.csv"), grade(url + "/absent"), grade("p"), grade("list.txt"),
              mazecheck(url), mazecheck(f"{credential}@git.example/a"), mazecheck("--mode", url)]
    assert cloned.code == 0
    stored = [path.read_text() for path in (Path("out.txt"), *Path("out").rglob("*.*"))]
    assert "SECRET" not in str([cloned, others, stored])
