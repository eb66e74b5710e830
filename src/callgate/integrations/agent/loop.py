"""The agent loop: ask the model, have the gate answer its calls, add both to the history, and go round again."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from ... import internal
from ...contract.result import Result, Turn
from ...task import Task
from ...wire import Format, codec_of, read
from ...wire.history import is_users, users_words
from ..tasks import AnyTask, on_gate
from .clients import connect
from .pauses import resume

Ending = Literal["answered", "needs_approval", "stopped", "step_limit"]


@dataclass(frozen=True, kw_only=True)
class AgentRun:
    """How a run ended. `answer` is only what the model says; `receipts` is what its task has really changed."""

    status: Ending
    answer: str | None
    receipts: list[Result]
    results: list[Result]
    """Of every call in this run, in order."""
    waiting: list[Result]
    """The calls that it paused for."""
    messages: list[Any]
    """The whole history, as it can be sent again."""


async def run_agent(
    task: AnyTask,
    model: str | Callable[..., Any],
    messages: Iterable[Any] | str,
    *,
    client: Any = None,
    format: Format | None = None,
    request: Mapping[str, Any] | None = None,
    max_steps: int = 20,
    query: str | None = None,
    strict: bool = False,
) -> AgentRun:
    """Ask the model and run its calls, until it answers, is stopped, needs approval or reaches `max_steps` requests.

    `model` is a name for `client`, or a function that takes `messages=` and `tools=`. `request` is added to
    each request. To go on after a pause, call this again with the run's `messages`.

    `format` is needed only for "openai-responses", "gemini-interactions", or a function that doesn't speak Chat
    Completions. Anthropic's `max_tokens` is 4096 unless given, and `{"stream": True}` works for Chat Completions. A
    client's error is raised as it is, and running again repeats no write.

    On resuming, what was approved runs even if the history's arguments were changed. If you append a new message, the
    model goes on from that, and the request stays open until it is withdrawn. A `duplicate` doesn't pause the run: if
    the user wants it again, call `task.allow_repeat` before you pass on their answer. The user's messages are always
    passed to `task.heard`, so give a run that a model prompts a task of its own.
    """
    if not isinstance(task, AnyTask):
        raise TypeError(f"The first argument is a task, from gate.task(...); not a {type(task).__name__}.")
    if max_steps < 1:
        raise ValueError(f"max_steps must be 1 or more, not {max_steps}.")
    asked = connect(model, client, format, request or {})
    given = _history(messages, asked.format)
    await on_gate(task, internal.hear, users_words(given))
    history, latest = await on_gate(task, resume, given)
    results, turn, reply, steps = list(latest), None, None, 0
    while not (status := _ending(latest, turn, reply, steps == max_steps)):
        tools = await on_gate(task, Task.tools, asked.format, query, None, strict)
        reply = await asked.ask(history, tools)
        turn = await on_gate(task, Task.handle, reply)
        latest, steps = turn.results, steps + 1
        history += turn.messages
        results += latest
    return AgentRun(
        status=status,
        answer=turn.text if turn and status == "answered" else None,
        receipts=await on_gate(task, Task.receipts),
        results=results,
        waiting=[result for result in latest if internal.awaited_approval(result)],
        messages=history,
    )


def _ending(latest: list[Result], turn: Turn | None, reply: object, out_of_steps: bool) -> Ending | None:
    if any(map(internal.awaited_approval, latest)):
        return "needs_approval"
    if turn and turn.stop:
        # The last word is ours if the model had calls, or was asked to send one again.
        ours = turn.results or any(map(is_users, turn.messages))
        # What a model had written when its provider withdrew the reply is no answer either.
        return "stopped" if ours or read(reply).refused else "answered"
    return "step_limit" if out_of_steps else None


def _history(messages: Iterable[Any] | str, format: Format) -> list[Any]:
    if isinstance(messages, Mapping):
        raise TypeError("messages is a list of messages, or the user's text.")
    return [codec_of(format).user_turn(messages)] if isinstance(messages, str) else list(messages)
