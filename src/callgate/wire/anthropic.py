"""Anthropic Messages."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..contract.values import mend
from .arguments import Bounds
from .ids import Ids, own_id
from .leaks import RESEND, leaked
from .names import echoed
from .reply import Answer, Proposed, Reply
from .values import Json, drop, drop_nulls, objects, string

# A message has a null stop reason only while it streams, and the SDK completes its half-read arguments.
_STOPPED_SHORT = (
    "max_tokens",
    "model_context_window_exceeded",
    "refusal",
    "schema_enforcement_failed",
    "server_timeout",
    None,
)


@dataclass(frozen=True, kw_only=True)
class AnthropicReply(Reply):
    blocks: Sequence[Json]

    def _messages(self, answers: Sequence[Answer]) -> list[Json]:
        uses = [block for block in self.blocks if block.get("type") == "tool_use"]
        results = [_result(use, answer) for use, answer in zip(uses, answers, strict=True)]
        if self.resend:
            results.append({"type": "text", "text": RESEND})
        turns = {"assistant": self.blocks, "user": results}
        return [{"role": role, "content": content} for role, content in turns.items() if content]


def define(name: str, description: str, schema: Json, strict: bool) -> Json:
    tool: Json = {"name": name, "description": description, "input_schema": schema}
    return tool | {"strict": True} if strict else tool


def read(message: Json, bounds: Bounds) -> Reply:
    content = message.get("content")
    blocks = [{"type": "text", "text": content}] if isinstance(content, str) else objects(content)
    text = "".join(string(block.get("text")) for block in blocks if block.get("type") == "text")
    # The API sends blank text blocks, but refuses to take them back.
    blocks = [block for block in blocks if block.get("type") != "text" or string(block.get("text")).strip()]
    for block in blocks:
        drop(block, "parsed_output")
        drop_nulls(block, "citations", "caller", "toolset_name")
    uses = [block for block in blocks if block.get("type") == "tool_use"]
    reason = message.get("stop_reason", "")
    ids = Ids((block.get("id") for block in blocks), message.get("id"))
    calls = []
    for use in uses:
        name, arguments = string(use.get("name")), use.get("input")
        use["name"], use["input"] = echoed(name), bounds.as_object(arguments)
        calls.append(Proposed(own_id(use.get("id")), name, arguments, use is uses[-1] and reason in _STOPPED_SHORT))
        use["id"] = ids.give(use.get("id"), use["name"], use["input"])
    paused = reason in ("pause_turn", "compaction")
    reasoning = [block for block in blocks if block.get("type") == "thinking"]
    return AnthropicReply(
        format="anthropic",
        id=own_id(message.get("id")),
        calls=calls,
        text=mend(text),
        # A paused turn must go back as the last message.
        resend=not paused and leaked(text, reasoning, has_calls=bool(calls)),
        paused=paused,
        blocks=blocks,
    )


def _result(use: Json, answer: Answer) -> Json:
    result = {
        "type": "tool_result",
        "tool_use_id": use["id"],
        "content": answer.text,
        "is_error": answer.is_error,
    }
    return result | {"toolset_name": use["toolset_name"]} if "toolset_name" in use else result
