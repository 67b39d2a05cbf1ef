"""No credential reaches a terminal or a file, and each still serves to clone."""

import base64
import tempfile
import threading
from contextlib import suppress
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest

from analyzer.collect.git import stand_in_for
from analyzer.model.urls import public_url
from tests.gradebook.sheets import contents, statuses
from tests.helpers import write
from tests.submitting import commit, git

FORMS = ["SECRET", "me:SECRET", "me:a@SECRET", "SECRET@mail.test:SECRET", "me:SECRET/#?x"]


class Guarded(SimpleHTTPRequestHandler):
    on_disk = []  # what a SIGKILL at the moment of each request would leave behind

    def do_GET(self):
        with suppress(FileNotFoundError):  # another student's copy may vanish meanwhile
            self.on_disk += [path.read_bytes() for path in Path("tmp").rglob("config")]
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
    Path("tmp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(Path("tmp").resolve()))
    monkeypatch.setattr(Guarded, "on_disk", [])
    write("p/LICENSE.md", "MIT")
    commit("p")
    git("p", "update-server-info")
    with HTTPServer(("127.0.0.1", 0), partial(Guarded, directory=Path("p").resolve())) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize("url, public", [
    *((f"https://{form}@git.example/a", "https://git.example/a") for form in FORMS),
    ("https://git.example/a?mail=a@b.c&t=SECRET#SECRET", "https://git.example/a"),
    ("me:SECRET@git.example/a?t=SECRET", "git.example/a"), ("ssh://me:SECRET@h/a", "ssh://h/a"),
    ("SECRET@git.example/a", "git.example/a"), ("https://SEC/RET@h.x/a", "https://h.x/a"),
    *((url, url) for url in ("ada@git.example:a.git", "ssh://ada@git.example:22/a", "a@b.fr",
                             "https://git.example/@ada/a", "file:///a@b/c"))])
def test_what_is_shown_of_a_url(url, public):
    assert public_url(url) == public


@pytest.mark.processes
@pytest.mark.parametrize("credential", ["SECRET", "me:a@SECRET", "me:SECRET/#?x"])
def test_a_credential_clones_and_is_in_no_file(mazecheck, host, monkeypatch, credential):
    for name, value in (("COUNT", "1"), ("KEY_0", "credential.helper"),
                        ("VALUE_0", f"store --file {Path('saved').resolve()}")):
        monkeypatch.setenv(f"GIT_CONFIG_{name}", value)
    ran = mazecheck("--evaluate", f"http://{credential}@{host}/.git", "--only", "license",
                    "--reports", "out", "--trace", "out/trace.txt")
    assert ran.code == 0 and any(host.encode() in config for config in Guarded.on_disk)
    assert "SECRET" not in str([ran, contents("out"), Guarded.on_disk])
    assert not Path("saved").exists()


@pytest.mark.processes
def test_a_credential_in_the_wrong_place_is_never_shown(mazecheck, host):
    url = f"http://me:SECRET@{host}/.git"
    git("p", "remote", "add", "origin", f"{url}?t=SECRET")
    write("list.txt", f"{url}\neve {url}\n")
    write("roster.csv", f"login,url,rev,before,note\na,{url},,,{url}\nb,x {url}\n{url},c\n"
          f"d,p,{url}\ne,p,SECRET\nf,p,,{url}\ng,p,,SECRET\nh,http://{host}/x?t=SECRET\n"
          f"own,http://{host}/.git\n")
    write("course.toml", f'rev = "{url}"\n')
    grade = partial(mazecheck, "--evaluate", "--only", "license", "--reports", "out")
    said = [grade("roster.csv")]
    assert (statuses()["a"], statuses()["own"]) == ("pass", "unchecked"), said
    said += [grade("p"), grade("p", "--rev", url), grade("p", "--before", url), grade("list.txt"),
             grade("p", "--settings", "course.toml"), mazecheck(url), mazecheck("--mode", url)]
    assert "SECRET" not in str([said, contents("out")])


@pytest.mark.processes
def test_a_token_in_a_repository_s_remote_is_not_copied(host):
    git("p", "remote", "add", "origin", "https://me:SECRET@git.example/a")
    with stand_in_for(str(Path("p").resolve())) as repository:
        assert "SECRET" in repository.remote.url
        assert "SECRET" not in Path(repository.git_dir, "config").read_text()
