"""Request bodies, read as the library reads arguments: numbers stay exact, and a repeated key is refused."""

from __future__ import annotations

import json
import re
from typing import Any

from fastapi import Request

from .. import internal
from ..contract.arguments.parser import decode, decode_pausably, made_pausable
from ..contract.pacing import paced
from ..contract.sizes import has_long_stretch, holds_more_than
from .responses import Problem

QUICK_BYTES = 10_000
MOST_VALUES = 250_000
_PUNCTUATION = re.compile(r"[ \t\r\n]*[{:,}][ \t\r\n]*")


def text_of(body: bytes) -> str:
    """A body as text. Raises a 400 Problem unless it is UTF-8."""
    try:
        return body.decode("utf-8-sig")
    except UnicodeDecodeError as fault:
        raise Problem(400, f"The body is not UTF-8, at byte {fault.start}.") from None


async def json_of(request: Request, *, inside: str | None = None) -> Any:
    """`inside` names the member that holds a call's `arguments`, if the body itself doesn't."""
    body = await request.body()
    if len(body) <= QUICK_BYTES:
        return _decoded(body, inside)
    # Megabytes of exact numbers take seconds, for which no other request should wait.
    caller = request.state.principal.tenant, request.state.principal.user
    await internal.fairness(request.app.state.gate).wait(caller)
    return await paced(caller, _decoded, body, inside)


def _decoded(body: bytes, inside: str | None) -> Any:
    text = text_of(body)
    if holds_more_than(MOST_VALUES, text):
        raise Problem(413, f"The body holds more than {MOST_VALUES:,} values, so nothing was run.")
    # Even in a thread, the quick decoder keeps the interpreter for as long as it ends no object and meets no fraction.
    read = decode_pausably if has_long_stretch(text) else decode
    try:
        try:
            return read(text)
        except ValueError:
            # A fault inside `arguments` is the model's. The gate answers it, audits it and counts it.
            return read(_with_arguments_quoted(text, inside))
    except RecursionError:
        raise Problem(400, "The body is nested too deeply.") from None
    except json.JSONDecodeError as fault:
        raise Problem(400, f"The body is not JSON: {fault}.") from None
    except ValueError as fault:
        raise Problem(400, f"The body is refused: {str(fault).partition(':')[0]}.") from None


def _with_arguments_quoted(text: str, inside: str | None) -> str:
    """The same object with its `arguments` as JSON text."""
    start = end = 0
    for member in filter(None, (inside, "arguments")):
        if (span := _object_named(member, text, start)) is None:
            return text
        start, end = span
    return text[:start] + json.dumps(text[start:end]) + text[end:]


def _object_named(member: str, text: str, end: int) -> tuple[int, int] | None:
    """Where that member lies, in the object that opens at `end`."""
    # Only where each value ends is wanted, so no number is converted and no object built.
    skip = made_pausable(json.JSONDecoder(parse_int=str, parse_float=str, object_pairs_hook=len, strict=False))
    name = None
    while (between := _PUNCTUATION.match(text, end)) and "}" not in between[0]:
        start = between.end()
        value, end = skip.raw_decode(text, start)
        if ":" in between[0] and name == member and text[start] == "{":
            return start, end
        name = value
    return None
