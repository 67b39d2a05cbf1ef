"""Git URLs. Credentials come off where a URL enters, and go back on only to clone it."""

import os
import re

# All before the host, whatever it holds. `git@` names no one, and ssh needs it.
_CREDENTIAL = re.compile(r"(?<=://)(?!/|git@[^@]*$).*@"
                         r"|^(?!git@[^@]*$|.*://)[^/\s]+(?::\S*)?@(?=[\w.-]+[:/])")
_URL = re.compile(r"[A-Za-z][\w+.-]*://|[\w.-]+@[\w.-]+:")

_credentials: dict[str, str] = {}  # by the URL without them


def without_credentials(text: str) -> str:
    return _CREDENTIAL.sub("", text) if "@" in text else text


def entered(text: str) -> str:
    """Return what a user has given, as it may be shown and stored. A path stays as it is."""
    found = _CREDENTIAL.search(text) if "@" in text else None
    if not found or os.path.exists(text) or os.path.isdir(text.partition("/")[0]):
        return text
    _credentials[without_credentials(text)] = found.group()[:-1]
    return without_credentials(text)


def is_url(path: str) -> bool:
    return path in _credentials or not os.path.exists(path) and _URL.match(path) is not None


def to_clone(url: str) -> str:
    """Return the URL with the credentials that it entered with, in a form that git reads."""
    from urllib.parse import quote

    if url not in _credentials:
        return url
    scheme, slashes, rest = url.rpartition("://")
    return f"{scheme}{slashes}{quote(_credentials[url], safe=':%')}@{rest}"
