"""The calls of one AI message, which LangGraph starts all at once."""

from __future__ import annotations

import contextlib
import dataclasses
import weakref
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, ToolMessage
from langchain_core.utils.json import parse_partial_json

from ...contract.result import Result
from ...task import Task
from ...wire import Ending, ending_of
from ...wire.history import text_of
from ...wire.names import built_in
from ..relay import Place, Relayed, place_of

# For an earlier call that a middleware answers itself, so that it never comes.
_PATIENCE = 10
_REASONS = ("finish_reason", "native_finish_reason", "stop_reason", "stopReason", "done_reason", "status")
# Their integrations give a reason for every reply that ends, so a reply without one is a stream that was dropped.
_ALWAYS_SAY_WHY = ("openai", "anthropic", "bedrock_converse", "google_genai", "deepseek", "groq", "mistralai", "ollama")


class Turns:
    """Its methods run on the gate's event loop."""

    def __init__(self, names: Mapping[str, str]) -> None:
        self._names = names
        # By the identity of the message: two resumes of one thread each load their own.
        self._places: dict[int, list[Place | None]] = {}

    async def relay(
        self, task: Task, call: Relayed, state: object, known: Collection[str], answers: Sequence[ToolMessage]
    ) -> Result:
        """Put the call to the gate in its turn.

        `known` are the names of the node's tools. `answers` are those that finished before a pause, and aren't in the
        state yet.
        """
        messages = _messages(state)
        at = next((at for at in reversed(range(len(messages))) if isinstance(messages[at], AIMessage)), None)
        reply = None if at is None else messages[at]
        if at is None or not isinstance(reply, AIMessage) or call.id not in [c["id"] for c in reply.tool_calls]:
            return await place_of(task, call.name).relay(task, call, None)
        if _is_abandoned(reply, call.id):
            return await place_of(task, call.name).relay(task, dataclasses.replace(call, cut_off=True), None)
        index, places = self._enter(task, reply, call)
        answered = {m.tool_call_id: m for m in (*messages[at:], *answers) if isinstance(m, ToolMessage)}
        earlier = []
        for sent, other in zip(reply.tool_calls[:index], places, strict=False):
            if other and not other.arrived.is_set() and (answer := answered.get(sent["id"] or "")):
                other.succeeded = answer.text.startswith(('{"status":"succeeded"', '{"status":"previewed"'))
                other.arrived.set()
                other.left.set()
            if other:
                earlier.append(other)
            elif sent["name"] not in known and not _is_abandoned(reply, sent["id"]):
                # An agent answers a call for its structured output itself, before the node runs.
                answer = answered.get(sent["id"] or "")
                earlier += [] if answer and answer.status == "success" else [_refused(task, sent["name"])]
        place = places[index]
        assert place
        try:
            blocked = await place.wait_for(earlier, _PATIENCE)
            return await place.relay(task, dataclasses.replace(_as_sent(call, reply, index), said=call.said), blocked)
        finally:
            place.left.set()

    def _enter(self, task: Task, reply: AIMessage, call: Relayed) -> tuple[int, list[Place | None]]:
        if id(reply) not in self._places:
            # A call that was abandoned has been replaced by those after it, and mustn't hold them up.
            names = (None if _is_abandoned(reply, c["id"]) else self._names.get(c["name"]) for c in reply.tool_calls)
            self._places[id(reply)] = [place_of(task, name) if name else None for name in names]
            weakref.finalize(reply, self._places.pop, id(reply), None)
        places = self._places[id(reply)]
        # Some models give several calls one id.
        namesakes = [index for index, sent in enumerate(reply.tool_calls) if sent["id"] == call.id]
        mine = [index for index in namesakes if reply.tool_calls[index]["args"] == call.arguments] or namesakes
        index = next((at for at in mine if (place := places[at]) and not place.arrived.is_set()), mine[0])
        place = places[index]
        if place is None or place.arrived.is_set():
            # A retry of the call, or of its node.
            place = places[index] = place_of(task, call.name)
        place.arrived.set()
        return index, places


def _refused(task: Task, name: str) -> Place:
    """The place of a call that the node answers with an error, having no such tool."""
    place = place_of(task, name)
    place.arrived.set()
    place.left.set()
    return place


def users_words(state: object) -> Iterator[str]:
    """The human's messages. One that a middleware made, such as a model's summary, names its `lc_source`."""
    for message in _messages(state):
        if isinstance(message, HumanMessage) and "lc_source" not in message.additional_kwargs:
            yield text_of(message.content)


def _messages(state: object) -> Sequence[BaseMessage]:
    found: Any = state.get("messages") if isinstance(state, Mapping) else getattr(state, "messages", state)
    return found if isinstance(found, Sequence) else ()


def _as_sent(call: Relayed, reply: AIMessage, index: int) -> Relayed:
    """LangChain has parsed the arguments already, and in a stream it completes those that were cut off."""
    own = [block for block in _blocks(reply) if call.id and block.get("id") == call.id]
    toolset = next(filter(None, (block.get("toolset_name") for block in own)), None)
    return Relayed(
        built_in(toolset, call.name) if toolset else call.name,
        _text(call, reply, own) or call.arguments,
        call.id,
        cut_off=_ending(reply).cuts_off(last=index == len(reply.tool_calls) - 1),
        # The provider's, or one that LangChain made. A checkpoint keeps either.
        reply_id=reply.id,
    )


def _is_abandoned(reply: AIMessage, call_id: str | None) -> bool:
    """Whether the call came before Anthropic's `fallback` block, where another model took over."""
    blocks = _blocks(reply)
    handover = max((at for at, block in enumerate(blocks) if block.get("type") == "fallback"), default=0)
    return call_id is not None and any(block.get("id") == call_id for block in blocks[:handover])


def _ending(reply: AIMessage) -> Ending:
    facts = reply.response_metadata
    details = facts.get("incomplete_details")
    ending = ending_of(*map(facts.get, _REASONS), details.get("reason") if isinstance(details, Mapping) else None)
    if ending is None and facts.get("model_provider") in _ALWAYS_SAY_WHY:
        # An empty reason is a server's way to say that all is well.
        return Ending.FINISHED if "finish_reason" in facts else Ending.BROKEN
    return ending or Ending.FINISHED


def _blocks(reply: AIMessage) -> list[dict[str, Any]]:
    """The content as the provider sent it, also where LangChain has put that into its standard form."""
    blocks = [block for block in reply.content if isinstance(block, dict)]
    return [
        block["value"] if block.get("type") == "non_standard" else block.get("extras", {}) | block for block in blocks
    ]


def _text(call: Relayed, reply: AIMessage, blocks: list[dict[str, Any]]) -> str | None:
    """The model's own text, where its integration kept that and the application hasn't changed the arguments."""
    texts = [block.get("partial_json") for block in blocks]
    texts += [chunk["args"] for chunk in getattr(reply, "tool_call_chunks", ()) if chunk["id"] == call.id]
    for kept in reply.additional_kwargs.get("tool_calls") or ():
        with contextlib.suppress(LookupError, TypeError):
            texts += [kept["function"]["arguments"]] if kept["id"] == call.id else []
    for text in texts:
        with contextlib.suppress(ValueError, RecursionError):
            if isinstance(text, str) and repr(parse_partial_json(text)) == repr(call.arguments):
                return text
    return None
