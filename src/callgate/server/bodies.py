"""Request bodies, read as the library reads arguments: numbers stay exact, and a repeated key is refused."""

from __future__ import annotations

import json
import re
from typing import Any

from ..contract.parsing import decode
from .responses import Problem

_PUNCTUATION = re.compile(r"[ \t\r\n]*[{:,}][ \t\r\n]*")
_skip = json.JSONDecoder(parse_int=str, parse_float=str, strict=False).raw_decode


def text_of(body: bytes) -> str:
    try:
        return body.decode("utf-8-sig")
    except UnicodeDecodeError as fault:
        raise Problem(400, f"The body is not UTF-8, at byte {fault.start}.") from None


def json_of(body: bytes) -> Any:
    text = text_of(body)
    try:
        try:
            return decode(text)
        except ValueError:
            # A fault inside `arguments` is the model's. The gate answers it, audits it and counts it.
            return decode(_with_arguments_quoted(text))
    except RecursionError:
        raise Problem(400, "The body is nested too deeply.") from None
    except json.JSONDecodeError as fault:
        raise Problem(400, f"The body is not JSON: {fault}.") from None
    except ValueError as fault:
        raise Problem(400, f"The body is refused: {str(fault).partition(':')[0]}.") from None


def _with_arguments_quoted(text: str) -> str:
    """The same object with its member `arguments` as JSON text."""
    end, name = 0, None
    while (between := _PUNCTUATION.match(text, end)) and "}" not in between[0]:
        start = between.end()
        value, end = _skip(text, start)
        if ":" in between[0] and name == "arguments" and isinstance(value, dict):
            return text[:start] + json.dumps(text[start:end]) + text[end:]
        name = value
    return text
