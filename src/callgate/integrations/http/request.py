"""A call's arguments as an HTTP request. Each value stays in its place, or the call is refused."""

from __future__ import annotations

import base64
import mimetypes
import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any
from urllib.parse import parse_qsl, quote

import httpx2

from ...contract.errors import Declined
from ...contract.subschemas import named
from ...contract.values import dumps
from .operation import PLACEHOLDER, Body, Operation, Parameter, Style

_DELIMITERS = {"spaceDelimited": " ", "pipeDelimited": "|", "tabDelimited": "\t"}
_HEADER_VALUE = re.compile(r"(?! )[ -~]*(?<! )")
_COOKIE_VALUE = re.compile(r"[!#-+\--:<-\[\]-~]*")
_IN_A_URL = "/:@!$&'()*+,;=%~"
# Frameworks read these from a query, and then run another method or act as another user.
_STEERING = {"_method", "sudo", "access_token"}


class _Misfit(Exception):
    """A value can't be written in its place. The message completes "It can't be sent, since"."""


def build(
    operation: Operation, base: httpx2.URL, arguments: Mapping[str, Any], headers: Mapping[str, str]
) -> httpx2.Request:
    """The request for a call. `headers` are the gate's own, and no argument replaces one. Raises `Declined`."""
    places: dict[str, list[tuple[str, str]]] = {"path": [], "query": [], "header": [], "cookie": []}
    fixed = "&".join(filter(None, [base.query.decode(), quote(operation.path.partition("?")[2], _IN_A_URL)]))
    preset = {name.lower() for name, _ in parse_qsl(fixed, keep_blank_values=True)}
    in_query = (one.name.lower() for one in operation.parameters if one.place == "query")
    taken = {*preset, *operation.reserved, *_STEERING, *in_query}
    for parameter in operation.parameters:
        value = arguments.get(parameter.argument)
        is_preset = parameter.place == "query" and parameter.name.lower() in preset
        try:
            if parameter.place == "path" or not (value is None or is_preset):
                places[parameter.place] += _placed(parameter, value, taken)
        except _Misfit as why:
            raise _refusal(parameter.argument, why) from None

    values = dict(places["path"])
    pieces = PLACEHOLDER.split(operation.path.partition("?")[0])
    path = "".join(values[piece] if at % 2 else quote(piece, _IN_A_URL) for at, piece in enumerate(pieces))
    query = "&".join(filter(None, [fixed, _encoded(places["query"])]))
    target = base.raw_path.decode().partition("?")[0].rstrip("/") + path + (f"?{query}" if query else "")

    sent = {"accept": operation.accept, "user-agent": "callgate"}
    sent |= {name.lower(): value for name, value in places["header"]}
    own = {name.lower(): value for name, value in headers.items()}
    given = {pair.partition("=")[0].strip() for pair in own.get("cookie", "").split(";")}
    if cookies := [f"{name}={value}" for name, value in places["cookie"] if name not in given]:
        own["cookie"] = "; ".join(filter(None, [own.get("cookie"), *cookies]))
    try:
        content = _content(operation, arguments)
    except _Misfit as why:
        raise _refusal("The body", why) from None
    if "content" in content and operation.body:
        sent["content-type"] = operation.body.media_type
    try:
        # Only the path and the query are replaced, so nothing in them can name another host.
        url = base.copy_with(raw_path=target.encode("ascii"))
    except httpx2.InvalidURL:
        raise Declined("INVALID_ARGUMENTS", "The arguments are too long for a URL.") from None
    encoded = [(name.encode(), value.encode()) for name, value in (sent | own).items()]
    return httpx2.Request(operation.method, url, headers=encoded, **content)


def _refusal(what: str, why: _Misfit) -> Declined:
    return Declined("INVALID_ARGUMENTS", f"{what} can't be sent, since {why}.", "Correct it, and call again.")


def _placed(parameter: Parameter, value: Any, taken: set[str]) -> list[tuple[str, str]]:
    name, style = parameter.name, parameter.style
    if parameter.place == "path":
        return [(name, _segment(name, style, value))]
    if parameter.place == "header":
        text = _joined(style, value)
        if not _HEADER_VALUE.fullmatch(text):
            raise _Misfit("a header holds one line of ASCII, with no space at its ends")
        return [(name, text)]
    if parameter.place == "cookie":
        text = _joined(Style(style.name, False), value)
        if not _COOKIE_VALUE.fullmatch(text.replace(",", "") if isinstance(value, list | Mapping) else text):
            raise _Misfit("a cookie holds only ASCII, with no space, quote, comma, semicolon or backslash")
        return [(name, text)]
    return _own_pairs(name, style, value, taken)


def _own_pairs(name: str, style: Style, value: Any, taken: set[str]) -> list[tuple[str, str]]:
    """An object's fields may stand beside the other parameters, but never for one."""
    pairs = list(_pairs(name, style, value))
    if isinstance(value, Mapping) and any(key != name and key.lower() in taken for key, _ in pairs):
        raise _Misfit("one of its fields has the name of another parameter")
    return pairs


def _segment(name: str, style: Style, value: Any) -> str:
    """A path's value, escaped."""
    if value is None or value in ("", [], {}):
        raise _Misfit("it is empty")
    delimiter = {"label": ".", "matrix": ";"}.get(style.name) if style.explode else None
    items = [dumps(value)] if style.name == "json" else _items(value, style.explode)
    _joined(style, value, delimiter)
    # A proxy may undo the escaping of a slash, and then resolve the dots.
    if any(step in (".", "..") for item in items for step in re.split(r"[/\\]", item.partition(";")[0])):
        raise _Misfit("a path may not hold . or .. as a step")
    escaped = [quote(item, safe="=" if isinstance(value, Mapping) else "") for item in items]
    if style.name == "matrix" and not (style.explode and isinstance(value, Mapping)):
        key = quote(name, safe="")
        return f";{key}=" + (f";{key}=" if style.explode else ",").join(escaped)
    prefix = {"label": ".", "matrix": ";"}.get(style.name, "")
    return prefix + (delimiter or quote(_DELIMITERS.get(style.name, ","), safe=",")).join(escaped)


def _pairs(name: str, style: Style, value: Any) -> Iterator[tuple[str, str]]:
    """A value in a query or a form."""
    if style.name == "deepObject":
        yield from _bracketed(name, value)
    elif style.name == "json" or not isinstance(value, list | Mapping):
        yield name, _joined(style, value)
    elif not style.explode:
        yield from [(name, _joined(style, value))] if value else []
    elif isinstance(value, Mapping):
        for key, item in value.items():
            yield from ((key, _text(one)) for one in (item if isinstance(item, list) else [item]) if one is not None)
    else:
        yield from ((name, _text(item)) for item in value)


def _bracketed(name: str, value: Any) -> Iterator[tuple[str, str]]:
    if isinstance(value, Mapping | list):
        for key, item in value.items() if isinstance(value, Mapping) else enumerate(value):
            if re.search(r"[\[\]]", str(key)):
                raise _Misfit("a field's name holds a bracket")
            yield from _bracketed(f"{name}[{key}]", item)
    elif value is not None:
        yield name, _text(value)


def _joined(style: Style, value: Any, delimiter: str | None = None) -> str:
    """A value as one text."""
    if style.name == "json":
        return dumps(value)
    if not isinstance(value, list | Mapping):
        return _text(value)
    items, delimiter = _items(value, style.explode), delimiter or _DELIMITERS.get(style.name, ",")
    # Services undo the escaping before they split, so one item would arrive as two.
    if any(delimiter in item for item in items):
        raise _Misfit(f"its items are parted by {delimiter!r}, and one of them holds that")
    return delimiter.join(items)


def _items(value: Any, explode: bool) -> list[str]:
    if not isinstance(value, Mapping):
        return list(map(_text, value if isinstance(value, list) else [value]))
    pairs = [(key, _text(item)) for key, item in value.items() if item is not None]
    return ["=".join(pair) for pair in pairs] if explode else [text for pair in pairs for text in pair]


def _text(value: Any) -> str:
    if value is None:
        raise _Misfit("there is no way to write a null in this list")
    if isinstance(value, float | Decimal):
        return f"{Decimal(str(value)):f}"
    return value if isinstance(value, str) else dumps(value)


def _encoded(pairs: list[tuple[str, str]]) -> str:
    return "&".join(f"{quote(name, safe='')}={quote(value, safe=',')}" for name, value in pairs)


def _content(operation: Operation, arguments: Mapping[str, Any]) -> dict[str, Any]:
    """The body, as arguments of `httpx2.Request`."""
    body, parameters = operation.body, {parameter.argument for parameter in operation.parameters}
    others = {name: value for name, value in arguments.items() if name not in parameters}
    if body is None and others:
        raise _Misfit(f"this request has none, and no other place for {', '.join(others)}")
    if body is None or (body.is_whole and "body" not in arguments):
        return {}
    value = arguments["body"] if body.is_whole else others
    if body.format == "json":
        return {"content": dumps(value).encode()}
    if body.format == "text":
        return {"content": _text(value).encode()}
    if not isinstance(value, Mapping):
        raise _Misfit("a form is an object")
    fields = {name: item for name, item in value.items() if item is not None}
    if body.format == "form":
        described = named(operation.arguments)["body"] if body.is_whole else operation.arguments
        taken = {*_STEERING, *(name.lower() for name in (*fields, *named(described)) if name not in parameters)}
        pairs = [pair for name, item in fields.items() for pair in _form_pairs(body, name, item, taken)]
        return {"content": _encoded(pairs).encode()}
    return {"files": [part for name, item in fields.items() for part in _parts(body, name, item)]}


def _form_pairs(body: Body, name: str, value: Any, taken: set[str]) -> list[tuple[str, str]]:
    # With no style given, OpenAPI has an object sent as JSON.
    style = body.styles.get(name, Style("json" if isinstance(value, Mapping) else "form"))
    return _own_pairs(name, style, value, taken)


def _parts(body: Body, name: str, value: Any) -> Iterator[tuple[str, tuple[str | None, bytes, str | None]]]:
    style = body.styles.get(name, Style())
    items = value if isinstance(value, list) and (style.explode or name in body.files) else [value]
    for item in items:
        if name in body.files:
            yield name, _file(name, item)
        elif style.name == "json" or isinstance(item, Mapping):
            yield name, (None, dumps(item).encode(), "application/json")
        else:
            yield name, (None, _joined(style, item).encode(), None)


def _file(name: str, value: Any) -> tuple[str, bytes, str]:
    if not isinstance(value, Mapping):
        return name, _text(value).encode(), "application/octet-stream"
    try:
        content = base64.b64decode("".join(value["base64"].split()), validate=True)
    except ValueError:
        raise _Misfit(f"{name}.base64 isn't base64") from None
    if re.search(r"[/\\\x00-\x1f]", value["filename"]):
        raise _Misfit(f"{name}.filename may not hold a folder or a line break")
    return value["filename"], content, mimetypes.guess_type(value["filename"])[0] or "application/octet-stream"
