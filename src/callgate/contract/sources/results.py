"""Which values of a result are sources: its whole values and keys, less what is untrusted and what is an echo."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ..result import Result
from ..secrets.redaction import MASK
from ..values import loads
from .paths import below, spelt
from .words import folded, words_in

Untrusted = bool | Sequence[str]
_PAGING = re.compile(
    r"\$?(?:page(?:_?(?:size|no|num|number|index))?|per_?page|limit|offset|skip|top(?:_?[kn])?|max_?results)", re.I
)


def gives_sources(result: Result, untrusted: Untrusted) -> bool:
    """Whether anything in this result could be a source. An error is none, and a preview only repeats the call."""
    has_content = result.data is not None or result.business_id is not None
    return has_content and untrusted is not True and result.error is None and result.status != "previewed"


def shown_in(result: Result, untrusted: Untrusted, arguments: Iterable[Any]) -> list[str]:
    """The sources in what the model reads of a result. `arguments` are those of its call, in each form they had."""
    if not gives_sources(result, untrusted):
        return []
    shown = result._shown()
    trusted = trusted_part(shown.get("data"), untrusted)
    found = texts_in([trusted])
    # Nothing here says which field the business id was taken from.
    if "business_id" in shown and not untrusted:
        found.append(shown["business_id"])
    is_cut = "truncated" in shown
    whole = [text for text in found if MASK not in text and not (is_cut and text.endswith("…"))]
    return without_echoes(whole, arguments, trusted)


def trusted_part(data: Any, untrusted: Untrusted) -> Any:
    """Some data, less all that lies under an untrusted path."""
    if untrusted is True:
        return None
    paths, data = list(untrusted or ()), _decoded(data)
    if isinstance(data, dict) and "result" in data:
        # An MCP server wraps whatever isn't an object, and a path may be written with the wrapper or without.
        data = {"result": _decoded(data["result"])} if len(data) == 1 else data
        if len(data) == 1 or isinstance(data["result"], dict | list):
            paths += [f"result.{path}" for path in paths]
    return _without(data, paths) if paths else data


def without_echoes(texts: list[str], arguments: Iterable[Any], trusted: Any) -> list[str]:
    """Otherwise a model could make any value a source, by giving it to a tool that repeats what it is given.

    A tool may tidy what it repeats, or take a word out of it. So case, width and spaces are ignored, and each word of
    an argument counts as given. `trusted` is the data that the texts are from.
    """
    given = texts_in(_less_paging(form, trusted) for form in arguments)
    echoes = {_tight(text) for text in given}.union(*map(words_in, given))
    return [text for text in texts if _tight(text) not in echoes] if echoes else texts


def _less_paging(arguments: Any, trusted: Any) -> Any:
    """That the first row of `page=1` has the id 1 is no echo, and no other call would show it any differently."""
    if not isinstance(arguments, dict):
        return arguments
    paging = {name: text for name, value in arguments.items() if (text := spelt(value)) and _PAGING.fullmatch(name)}
    if not paging:
        return arguments
    in_rows = {spelt(value) for row in _rows(trusted) for name, value in row.items() if not _PAGING.fullmatch(name)}
    by_chance = [name for name, text in paging.items() if text.isdecimal() and text in in_rows]
    return {name: value for name, value in arguments.items() if name not in by_chance}


def _rows(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, list):
        yield from (item for item in value if isinstance(item, dict))
    elif isinstance(value, dict):
        for item in value.values():
            yield from _rows(item)


def texts_in(values: Iterable[Any]) -> list[str]:
    """The strings, numbers and keys inside JSON values, outer ones first."""
    pending = list(values)
    found: dict[Any, Any] = {}
    for value in pending:
        kind = type(value)
        if kind is dict:
            found |= value
            pending += value.values()
        elif kind is list:
            pending += value
        elif kind is not bool:
            found[value] = None
    texts = [value if type(value) is str else spelt(value) for value in found]
    return [text for text in texts if text]


def _tight(text: str) -> str:
    return "".join((text.lower() if text.isascii() else folded(text)).split())


def _decoded(data: Any) -> Any:
    """Many tools give their whole result as JSON text. Whoever writes all of that text could name any value anyway."""
    if isinstance(data, str) and data.lstrip().startswith(("{", "[")):
        with contextlib.suppress(ValueError, RecursionError):
            return loads(data)
    return data


def _without(value: Any, paths: Sequence[str]) -> Any:
    if isinstance(value, list):
        return [_without(item, paths) for item in value]
    if not isinstance(value, dict):
        # The path goes on, so this stands where the untrusted part was expected.
        return None
    kept = {}
    for key, item in value.items():
        if "" not in (rest := below(paths, key)):
            kept[key] = _without(item, rest) if rest else item
    return kept
