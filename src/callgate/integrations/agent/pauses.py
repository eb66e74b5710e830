"""Going on from a history that ends in a pause: the answer `needs_approval` is replaced by what came of it."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

from ... import internal, wire
from ...contract.result import Result
from ...task import Task

_CALL_ITEMS = ("function_call", "custom_tool_call")
_OUTPUT_ITEMS = ("function_call_output", "custom_tool_call_output")


async def resume(task: Task, history: list[Any]) -> tuple[list[Any], list[Result]]:
    """The history as it now stands, and the result of each call that was waiting at its end."""
    start = len(history)
    while start and _answers_in(history[start - 1]):
        start -= 1
    answers = [answer for message in history[start:] for answer in _answers_in(message)]
    waiting = {index: found for index, answer in enumerate(answers) if (found := _awaited(answer))}
    if not waiting:
        return history, []
    reply = _last_turn(history[:start], len(answers))
    results = []
    for index, approval_id in waiting.items():
        call = reply.calls[index]
        results.append(result := await internal.resume(task, call.name, call.arguments, call.id, approval_id))
        answers[index] = wire.Answer(result.for_model(), result.error is not None)
    answered = [message for message in reply.messages(answers) if _answers_in(message)]
    return history[:start] + answered, results


def _awaited(answer: wire.Answer) -> str | None:
    """The id of the approval that this answer says is needed."""
    try:
        told = json.loads(answer.text)
        return str(told["approval_id"]) if told["status"] == "needs_approval" else None
    except (ValueError, TypeError, LookupError):
        return None


def _last_turn(history: list[Any], calls: int) -> wire.Reply:
    # Responses has an item for each call, where the others have one message.
    items = [item for item in history if isinstance(item, Mapping) and item.get("type") in _CALL_ITEMS]
    reply = wire.read({"output": items[-calls:]} if items else history[-1] if history else [])
    if len(reply.calls) != calls:
        raise ValueError(
            "This history's last answers don't match its last calls. Pass the run's messages as they were."
        )
    return reply


def _answers_in(message: object) -> list[wire.Answer]:
    if not isinstance(message, Mapping):
        return []
    if message.get("role") in ("tool", "function"):
        return [wire.Answer(message.get("content", ""), False)]
    if message.get("type") in _OUTPUT_ITEMS:
        return [wire.Answer(message.get("output", ""), False)]
    parts = message.get("parts") or message.get("content")
    found = [_answer_of(part) for part in parts] if isinstance(parts, list) else []
    # With the user's words beside the answers, the conversation has moved on.
    return [answer for answer in found if answer] if all(found) else []


def _answer_of(part: object) -> wire.Answer | None:
    if not isinstance(part, Mapping):
        return None
    if part.get("type") == "tool_result":
        return wire.Answer(part.get("content", ""), bool(part.get("is_error")))
    if given := part.get("functionResponse") or part.get("function_response"):
        return wire.Answer(json.dumps(given.get("response")), False)
    return None
