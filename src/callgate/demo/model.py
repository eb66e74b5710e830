"""A stand-in for a model: it sends the Chat Completions replies that its script tells it to."""

import itertools
import json
from typing import Any

_numbers = itertools.count(1)


def scripted_reply(name: str, arguments: dict[str, Any]) -> dict[str, Any]:
    """As with a real model, every call has a new id, even when it repeats an earlier one."""
    number = next(_numbers)
    function = {"name": name, "arguments": json.dumps(arguments, ensure_ascii=False)}
    call = {"id": f"call_{number}", "type": "function", "function": function}
    message = {"role": "assistant", "content": None, "tool_calls": [call]}
    return {
        "id": f"chatcmpl-{number}",
        "object": "chat.completion",
        "model": "scripted",
        "choices": [{"index": 0, "finish_reason": "tool_calls", "message": message}],
    }
