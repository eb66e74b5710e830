"""Going on from a history that ends in a pause: the answer that it waits is replaced by what came of it."""

from __future__ import annotations

import json
from typing import Any

from ... import internal, wire
from ...contract.result import Result
from ...task import Task
from ...wire.history import answers_in, last_turn


async def resume(task: Task, history: list[Any]) -> tuple[list[Any], list[Result]]:
    """The history as it now stands, and the result of each call that was waiting at its end."""
    start = len(history)
    while start and answers_in(history[start - 1]):
        start -= 1
    answers = [answer for message in history[start:] for answer in answers_in(message)]
    waiting = {index: found for index, answer in enumerate(answers) if (found := _awaited(answer))}
    if not waiting:
        return history, []
    reply = last_turn(history[:start], len(answers))
    if len(reply.calls) != len(answers):
        raise ValueError(
            "This history's last answers don't match its last calls. Pass the run's messages as they were."
        )
    results = []
    for index, approval_id in waiting.items():
        call = reply.calls[index]
        results.append(result := await internal.resume(task, call.name, call.arguments, call.id, approval_id))
        answers[index] = wire.Answer(result.for_model(), result.error is not None)
    answered = [message for message in reply.messages(answers) if answers_in(message)]
    return history[:start] + answered, results


def _awaited(answer: wire.Answer) -> str | None:
    """The id of the approval that this answer says is needed."""
    try:
        told = json.loads(answer.text)
        result = Result(told["status"], approval_id=str(told["approval_id"]), execution_id=told.get("execution_id"))
        return internal.awaited_approval(result)
    except (ValueError, TypeError, LookupError):
        return None
