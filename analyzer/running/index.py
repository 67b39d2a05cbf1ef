"""The package index that the user's own pip is set to."""

import base64
import http.client
import json
import os
import re
import ssl
import sys
import urllib.request
from functools import cache
from http import HTTPStatus
from typing import NamedTuple
from urllib.parse import SplitResult, unquote, urlsplit

from ..model.errors import Unavailable
from .trusted import run_trusted

Address = tuple[str, int]  # a host and a port

ANSWER_SECONDS = 15  # how long the index may take to answer
# `pip config` leaves out the defaults, so pip's own parser is asked.
_QUESTION = """
import json
from pip._internal.commands import create_command
options = create_command("install").parse_args([])[0]
urls = [] if options.no_index else [options.index_url, *options.extra_index_urls]
print(json.dumps([urls, options.find_links, options.trusted_hosts, options.cert, options.proxy]))
"""
_LINK = re.compile(r"""href=["'](https?://[^/"']+)""")
_MOST_PAGE_BYTES = 2**22


def address_of(url: SplitResult) -> Address:
    """Return the host and the port of a URL. The port defaults to that of HTTPS or HTTP."""
    return url.hostname or "", url.port or (443 if url.scheme == "https" else 80)


def is_failure(status: int) -> bool:
    """Return whether an HTTP status shows a broken index. "Not found" is a normal answer."""
    return status >= HTTPStatus.BAD_REQUEST and status != HTTPStatus.NOT_FOUND


def _login(url: SplitResult, header: str) -> dict[str, str]:
    """Return the HTTP header with the URL's user and password, or {} if the URL has none."""
    if url.username is None:
        return {}
    secret = unquote(f"{url.username}:{url.password or ''}")
    return {header: "Basic " + base64.b64encode(secret.encode()).decode()}


def _is_remote(url: str) -> bool:
    return url.startswith(("http://", "https://"))


def _as_seen_inside(url: str) -> str:
    """Return the URL without its credentials.

    The tunnel can add them only to a request that it can read, so such a URL becomes plain HTTP.
    """
    parts = urlsplit(url)
    if not _is_remote(url) or parts.username is None:
        return url
    return "http://%s:%d" % address_of(parts) + parts.path


class Index(NamedTuple):
    """The settings of pip that say where packages come from."""

    urls: tuple[str, ...]  # the main one first; they may hold credentials
    links: tuple[str, ...]  # pip's --find-links
    trusted_hosts: tuple[str, ...] = ()
    certificates: str = ""  # a file
    proxy: str = ""

    @property
    def servers(self) -> dict[Address, SplitResult]:
        """Return the URL of each remote index or page of links, by its host and port."""
        remote = [urlsplit(url) for url in (*self.links, *reversed(self.urls)) if _is_remote(url)]
        return {address_of(url): url for url in remote}

    @property
    def local_paths(self) -> list[str]:
        """Return the folders of wheels and the certificate file, which a sandbox must read."""
        local = [url for url in (*self.urls, *self.links) if not _is_remote(url)]
        paths = [unquote(urlsplit(url).path) if url.startswith("file:") else url for url in local]
        return [path for path in (*paths, self.certificates) if os.path.isabs(path)]

    def variables(self) -> dict[str, str]:
        """Return the environment variables that set pip, uv and poetry to this index."""
        urls = [_as_seen_inside(url) for url in self.urls]
        links = [_as_seen_inside(url) for url in self.links]
        plain = [urlsplit(url).netloc for url in (*urls, *links) if url.startswith("http:")]
        variables = {"PIP_FIND_LINKS": " ".join(links),
                     "PIP_TRUSTED_HOST": " ".join([*self.trusted_hosts, *plain])}
        for name in ("PIP_CERT", "SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"):
            variables[name] = self.certificates
        if urls:
            variables.update(PIP_INDEX_URL=urls[0], PIP_EXTRA_INDEX_URL=" ".join(urls[1:]),
                             UV_DEFAULT_INDEX=urls[0])
        else:
            variables.update(PIP_NO_INDEX="1", UV_OFFLINE="1", UV_FIND_LINKS=",".join(links))
        return variables

    def connection(self, address: Address, is_secure: bool = False) -> http.client.HTTPConnection:
        """Return a connection that is not open yet. It goes through the user's proxy, if any."""
        proxy = self.proxy
        if not proxy and not urllib.request.proxy_bypass(address[0]):
            proxy = urllib.request.getproxies().get("https", "")
        through = urlsplit(proxy if "://" in proxy else f"http://{proxy}")
        first_hop = address_of(through) if proxy else address
        connection = http.client.HTTPConnection(*first_hop, timeout=ANSWER_SECONDS)
        if is_secure:
            context = ssl.create_default_context(cafile=self.certificates or None)
            if {address[0], "%s:%d" % address} & set(self.trusted_hosts):
                context.check_hostname = False
                context.verify_mode = ssl.CERT_NONE
            connection = http.client.HTTPSConnection(
                *first_hop, timeout=ANSWER_SECONDS, context=context)
        if proxy:
            connection.set_tunnel(*address, headers=_login(through, "Proxy-Authorization"))
        return connection

    def get(self, address: Address, path: str, accept: str) -> http.client.HTTPResponse:
        """Return a server's answer, asked with the user's credentials if it is an index."""
        server = self.servers.get(address) or urlsplit("http://")
        connection = self.connection(address, server.scheme == "https")
        headers = {"Accept": accept, "Connection": "close", **_login(server, "Authorization")}
        connection.request("GET", path, headers=headers)
        return connection.getresponse()

    def file_servers(self) -> set[Address]:
        """Return the hosts that keep the indexes' files, or raise OSError if an index is down.

        They are found in the links on each index's page for the package pip.
        """
        found = set()
        for url in map(urlsplit, filter(_is_remote, self.urls)):
            try:
                with self.get(address_of(url), f"{url.path.rstrip('/')}/pip/",
                              "text/html") as answer:
                    page = answer.read(_MOST_PAGE_BYTES).decode(errors="replace")
            except http.client.HTTPException as error:
                raise OSError(repr(error)) from None
            if is_failure(answer.status):
                raise OSError(f"HTTP status {answer.status}")
            links = [*_LINK.findall(page), answer.getheader("Location", "")]
            found |= {address_of(urlsplit(link)) for link in links if _is_remote(link)}
        return found


def users_index() -> Index:
    """Return the index of the user who runs mazecheck."""
    return _ask_pip(frozenset(os.environ.items()))


@cache
def _ask_pip(environment: frozenset[tuple[str, str]]) -> Index:
    """Return the index that pip uses with these environment variables."""
    answer = run_trusted([sys.executable, "-c", _QUESTION], environment=dict(environment))
    if answer.code != 0:
        raise Unavailable("pip could not say which package index it uses.",
                          "Run `pip config list` to see what is wrong with pip's settings.")
    urls, links, trusted_hosts, certificates, proxy = json.loads(answer.out.splitlines()[-1])
    if any(map(_is_remote, urls[:1])):
        # The pages of a second index on disk may link to files anywhere, which are not mounted.
        urls = list(filter(_is_remote, urls))
    certificates = certificates or ssl.get_default_verify_paths().cafile
    return Index(urls=tuple(urls), links=tuple(links), trusted_hosts=tuple(trusted_hosts),
                 certificates=os.path.realpath(certificates) if certificates else "",
                 proxy=proxy or "")
