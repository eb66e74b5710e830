"""Cuts the URLs in an exception's text down to their scheme and host.

HTTP clients quote the URL of a request that failed. A webhook's key or a signed link's token can be in any part of it,
under any name, so no search for secrets would find them all.
"""

import re

from .patterns import MASK

# A quoted URL may hold spaces, so it runs to its closing quote. Any other runs to the next space.
_REST = r"""(?(quote)(?:[^'"\n]{0,2048}(?=['"]))?)\S*"""
_ABSOLUTE = re.compile(
    r"""(?P<quote>['"])?(?P<scheme>[a-z][a-z0-9+.-]{0,30})(?:://|:\\/\\/|%3A%2F%2F)(?P<rest>""" + _REST + ")",
    re.IGNORECASE,
)
# `requests` and `urllib3` give the host apart, and then only the path.
_PATH = re.compile(
    r"""(?P<label>\b(?:(?i:ur[li])[:=]? ?|(?:GET|POST|PUT|PATCH|DELETE|HEAD) )(?P<quote>['"])?)"""
    r"(?P<host>[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}(?::[0-9]{1,5})?)?/(?P<rest>" + _REST + ")"
)
_WORD = re.compile(r"\S+")
_QUERY = re.compile(r"\?[\w.%\[\]-]{1,64}=")
_AUTHORITY = re.compile(r"(?:(?!%2F|%3F)[^/\\?#\s])*", re.IGNORECASE)
_HOST = re.compile(r"\[[0-9A-Fa-f:.]+\]|[\w.-]*")
_CLOSING = "'\")>,.;:"


def without_paths(text: str) -> str:
    """The text with no URL's user, port, path, query or fragment."""
    text = _ABSOLUTE.sub(_scheme_and_host, text)
    text = _PATH.sub(lambda found: found["label"] + (found["host"] or MASK) + _closing(found["rest"]), text)
    return _WORD.sub(_without_query, text) if "?" in text else text


def _scheme_and_host(found: re.Match[str]) -> str:
    address = _start(_AUTHORITY, found["rest"]).rpartition("@")[2]
    return f"{found['quote'] or ''}{found['scheme']}://{_start(_HOST, address).rstrip('.')}{_closing(found['rest'])}"


def _without_query(word: re.Match[str]) -> str:
    return MASK + _closing(word[0]) if _QUERY.search(word[0]) else word[0]


def _start(pattern: re.Pattern[str], text: str) -> str:
    found = pattern.match(text)
    return found[0] if found else ""


def _closing(text: str) -> str:
    """The punctuation that belongs to the sentence around a URL."""
    return text[len(text.rstrip(_CLOSING)) :]
