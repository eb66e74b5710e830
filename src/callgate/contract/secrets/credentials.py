"""The texts in a user's credentials that nothing may repeat. Credentials may be any object."""

import base64
import contextlib
import re
from collections.abc import Collection, Iterator, Mapping
from types import ModuleType
from urllib.parse import unquote

from pydantic import Secret, SecretBytes, SecretStr

from .names import Secrecy, secrecy_of

# A shorter value that isn't named as a secret, such as a region or a scope, would mask results by chance.
_SHORTEST = 6
# Credentials may be a whole client, from which most of the program can be reached.
_DEPTH, _MOST_OBJECTS = 4, 500
_SCHEMES = {"basic", "bearer", "digest", "token"}
_AFTER_SCHEME = re.compile(r"([A-Za-z][\w-]*) +(\S+)")
_PARAMETER = re.compile(r'=\s*"?([^\s;,&"=]+)')
_URL_PASSWORD = re.compile(r"://[^/:@]*:([^/]+)@")


def secret_texts(credentials: object, public: Collection[str] = ()) -> list[str]:
    """Each text in them, and each part of one that a service might echo alone. `public` texts are left out."""
    found = (part for text in _texts(credentials) for part in (text, *_parts(text)))
    return [text for text in dict.fromkeys(found) if text and text not in public and text.lower() not in _SCHEMES]


def _texts(credentials: object) -> Iterator[str]:
    """A value counts if it is long enough, or has no name, or is named or marked as a secret."""
    pending = [(credentials, True, 0)]
    seen: set[int] = set()
    for value, is_secret, depth in pending:
        if isinstance(value, SecretStr | SecretBytes | Secret):
            pending.append((value.get_secret_value(), True, depth))
        elif isinstance(value, str | bytes):
            text = value if isinstance(value, str) else value.decode("latin-1")
            if is_secret or len(text) >= _SHORTEST:
                yield text
        elif isinstance(value, int):
            if is_secret and not isinstance(value, bool):
                yield str(value)
        elif depth < _DEPTH and id(value) not in seen and len(seen) < _MOST_OBJECTS:
            seen.add(id(value))
            if isinstance(value, list | tuple | set | frozenset) and not hasattr(value, "_fields"):
                pending += [(item, is_secret, depth + 1) for item in value]
            else:
                pending += [(item, _names_a_secret(name), depth + 1) for name, item in _fields(value).items()]


def _names_a_secret(name: object) -> bool:
    return secrecy_of(str(name)) is Secrecy.SECRET


def _fields(value: object) -> Mapping[object, object]:
    if isinstance(value, Mapping):
        return value
    if isinstance(value, type | ModuleType):
        return {}
    names = [*getattr(value, "_fields", ()), *(n for c in type(value).__mro__ for n in vars(c).get("__slots__", ()))]
    declared = {name: getattr(value, name, None) for name in names if not name.startswith("__")}
    return {**declared, **getattr(value, "__dict__", {})}


def _parts(text: str) -> Iterator[str]:
    """The token of `Bearer token`, the password in `Basic` or in a URL, and the values of cookies or parameters."""
    if match := _AFTER_SCHEME.fullmatch(text.strip()):
        scheme, token = match[1].lower(), match[2]
        if scheme in _SCHEMES or len(token) >= _SHORTEST:
            yield token
        if scheme == "basic":
            with contextlib.suppress(ValueError):
                user, _, password = base64.b64decode(token).decode().partition(":")
                # Some services take their key as the user's name, with no password.
                yield password or user
    for password in _URL_PASSWORD.findall(text):
        yield from (password, unquote(password))
    yield from (value for value in _PARAMETER.findall(text) if len(value) >= _SHORTEST)
