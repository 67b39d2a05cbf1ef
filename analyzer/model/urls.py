"""Git URLs, and the secrets that they can hold: a token, a password or a query.

The secrets come off where a URL enters mazecheck. Only git gets the URL as it was typed.
"""

import os
import re

# A password may hold a slash. So the second choice takes all up to the last @, unless a host with
# a dot comes first. The user of an ssh URL is no secret: it says whose repository is meant.
_CREDENTIAL = re.compile(r"(?<=://)(?!/|(?<=ssh://)[\w.-]+@[^@]*$)"
                         r"(?:[^/]*@|(?![\w-]+(?:\.[\w-]+)+(?::\d+)?/).*@)")
_CREDENTIAL_WITHOUT_SCHEME = re.compile(r"^[^/\s:]+(?::\S*@(?=[\w.-]+[:/])|@(?=[\w.-]+/))")
_URL = re.compile(r"[A-Za-z][\w+.-]*://|[\w.-]+@[\w.-]+:")

_typed: dict[str, str] = {}  # each URL of the command line, by its form without secrets


def public_url(url: str) -> str:
    """Return the URL without its credential and its query, so that it may be shown and stored."""
    if "://" in url:
        return re.sub(r"(?s)(://[^?#]*).*", r"\1", _CREDENTIAL.sub("", url))
    return re.sub(r"(?s)\?[\w.-]+=.*", "", _CREDENTIAL_WITHOUT_SCHEME.sub("", url))


def without_secrets(text: str) -> str:
    """Return any text with the secrets taken out of each URL in it."""
    return re.sub(r"\S+", lambda word: public_url(word.group()), text)


def private_url(url: str) -> str:
    """Return the URL with its secrets in a form that git reads, or '' if it has no secret."""
    from urllib.parse import quote

    if public_url(url) == url:
        return ""
    return _CREDENTIAL.sub(lambda found: quote(found.group()[:-1], safe=":%") + "@", url)


def entered(argument: str) -> str:
    """Return an argument of the command line without its secrets. A path stays as it is."""
    if "@" not in argument and "?" not in argument and "#" not in argument:
        return argument
    if os.path.exists(argument) or os.path.isdir(argument.partition("/")[0]):
        return argument
    public = public_url(argument)
    if public != argument:
        _typed[public] = private_url(argument)
    return public


def typed_url(url: str) -> str:
    """Return the URL with the secrets that it had on the command line, or '' if it had none."""
    return _typed.get(url, "")


def is_url(path: str) -> bool:
    return not os.path.exists(path) and _URL.match(path) is not None
