"""A call's arguments as they were sent. The SDK's own reading rounds numbers, and takes the last of two keys."""

from __future__ import annotations

import json
import secrets
from typing import Any

from mcp import types
from mcp.server import ServerRequestContext

from ...contract.arguments.parser import decode
from ...contract.values import dumps, mend

# No client can guess it, so none can show its user one set of arguments and send another.
_AS_TEXT = secrets.token_hex(16)
_AS_BYTES = secrets.token_hex(16)


def arguments_of(ctx: ServerRequestContext[Any], params: types.CallToolRequestParams) -> Any:
    """The call's arguments as the client sent them, or the SDK's reading if the transport didn't keep them."""
    if undecodable := (params.arguments or {}).get(_AS_BYTES):
        return bytes.fromhex(undecodable)
    arguments = (params.arguments or {}).get(_AS_TEXT, params.arguments)
    # Over HTTP, the route has read them.
    return arguments if ctx.request is None else getattr(ctx.request.state, "arguments", arguments)


def preserved(line: str) -> str:
    """A message whose arguments, if it is a call, pass through the SDK as text.

    The line was read with `surrogateescape`, so that arguments which aren't UTF-8 are refused, not garbled.
    """
    sent, line = line, mend(line)
    try:
        message = json.loads(line)
        arguments = message["params"]["arguments"]
        if message["method"] != "tools/call" or not isinstance(arguments, dict):
            return line
    except (ValueError, LookupError, TypeError, RecursionError):
        return line
    try:
        text = dumps(decode(line)["params"]["arguments"])
    except (ValueError, RecursionError):
        # The gate meets the same fault in the whole line, and refuses the call for it.
        text = line
    as_bytes = sent != line and sent.encode(errors="surrogateescape").hex()
    message["params"]["arguments"] = {_AS_BYTES: as_bytes} if as_bytes else {_AS_TEXT: text}
    return json.dumps(message)
