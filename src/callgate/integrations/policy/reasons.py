"""A server's reason for a refusal, as a model may read it."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any
from urllib.parse import quote

from ...contract.secrets.names import Secrecy, fold, secrecy_of
from ...contract.secrets.patterns import scrub
from ...contract.values import dumps

_LONGEST = 1000
# More than is shown is searched for secrets, so that none is cut in two and then missed.
_SEARCHED = 20_000
_SHORTEST_SECRET = 6
_TELLING = {"message", "msg", "errmsg", "errormsg", "errormessage", "errordescription", "reason", "title", "detail"}
_TELLING |= {"details", "error", "errors", "code", "errcode", "errorcode", "violations", "problem", "invalidfields"}
_INTERNALS = {"trace", "stack", "stacktrace", "traceback", "exception"}
_PAGE = re.compile(r"\s*(<\?xml[^>]*>\s*)?<(!doctype html|html|head|body)", re.IGNORECASE)
_NAMES_SOMEONE = re.compile(r"(user|name|email|tenant|sudo|behalf.?of)(.?id)?$")
_CREDENTIAL = re.compile(
    r"(?<![a-z])(auth|oauth|authn|authenticate|sid|sign|signature|sudo|csrf|xsrf)(?![a-z])"
    r"|sess(ion|id)|impersonat|on.?behalf|subscription.?key"
)


def is_credential(name: str) -> bool:
    """Whether a header or a cookie of this name says who is calling."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", "-", name).lower()
    return secrecy_of(name) is not Secrecy.NONE or bool(_CREDENTIAL.search(spaced))


def holds_secret(name: str, api_keys: Collection[str] = ()) -> bool:
    """Whether a header of this name proves who is calling. One that only names them is no secret.

    `api_keys` are more names of credentials, in lower case.
    """
    return (is_credential(name) or name.lower() in api_keys) and not _NAMES_SOMEONE.search(name.lower())


def secrets_in(values: Iterable[str]) -> list[str]:
    """The ways in which a server may repeat these headers' values: whole, without a scheme, or inside a URL."""
    bare = (text for value in values for text in (value, value.rpartition(" ")[2]))
    spellings = (spelling for text in bare for spelling in (text, quote(text, safe="")))
    return [text for text in dict.fromkeys(spellings) if len(text) >= _SHORTEST_SECRET]


def is_page(data: Any) -> bool:
    """Whether an answer is a web page, as from a proxy or a sign-in form."""
    return isinstance(data, str) and bool(_PAGE.match(data))


def reason_in(data: Any, secrets: Iterable[str] = ()) -> str | None:
    """What an error's body says, less stack traces and secrets, in at most 1,000 characters. None if nothing."""
    if isinstance(data := _without_internals(data), Mapping):
        said = {key: value for key, value in data.items() if value not in (None, "", [], {})}
        telling = {key: value for key, value in said.items() if _is_telling(key, value)}
        has_words = any("code" not in fold(key) for key in telling)
        data = telling if has_words else said
        if len(data) == 1 and has_words:
            (data,) = data.values()
    if not data or is_page(data):
        return None
    text = data if isinstance(data, str) else dumps(data)
    return scrub(text[:_SEARCHED], list(secrets)).strip()[:_LONGEST] or None


def _is_telling(key: str, value: Any) -> bool:
    return fold(key) in _TELLING or (fold(key).endswith(("errors", "invalidparams")) and isinstance(value, list | dict))


def _without_internals(data: Any) -> Any:
    if isinstance(data, Mapping):
        return {key: _without_internals(value) for key, value in data.items() if fold(key) not in _INTERNALS}
    return list(map(_without_internals, data)) if isinstance(data, list) else data
