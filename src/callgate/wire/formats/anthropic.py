"""Anthropic Messages."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ...contract.values import mend
from ..arguments import Bounds
from ..codec import Codec, with_tools
from ..endings import Ending, ending_of
from ..fragments import join
from ..ids import Ids, own_id
from ..leaks import RESEND, follow_up
from ..names import built_in, echoed
from ..portability import suit_anthropic
from ..reply import Answer, Proposed, Reply, require_one_stream
from ..strict import ANTHROPIC
from ..values import Json, drop, drop_nulls, fields, objects, position, string

_USES = ("tool_use", "server_tool_use", "mcp_tool_use")
_THOUGHTS = ("thinking", "redacted_thinking", "connector_text")
_OWN_BLOCKS = (*_USES, *_THOUGHTS, "fallback", "compaction")
# Each kind of delta that is a piece of text: the field that holds the piece, and the block's field that it adds to.
_PIECES = {
    "text_delta": ("text", "text"),
    "thinking_delta": ("thinking", "thinking"),
    "input_json_delta": ("partial_json", "input"),
}


@dataclass(frozen=True, kw_only=True)
class AnthropicReply(Reply):
    blocks: Sequence[Json]

    @property
    def answer_ids(self) -> list[str | None]:
        return [block["id"] for block in self.blocks if block.get("type") == "tool_use"]

    def _messages(self, answers: Sequence[Answer | None]) -> list[Json]:
        uses = [block for block in self.blocks if block.get("type") == "tool_use"]
        results = [_result(use, answer) for use, answer in zip(uses, answers, strict=True) if answer]
        if self.follow_up:
            results.append({"type": "text", "text": self.follow_up})
        turns = {"assistant": self.blocks, "user": results}
        return [{"role": role, "content": content} for role, content in turns.items() if content]


def _result(use: Json, answer: Answer) -> Json:
    result = {"type": "tool_result", "tool_use_id": use["id"], "content": answer.text, "is_error": answer.is_error}
    return result | {"toolset_name": use["toolset_name"]} if "toolset_name" in use else result


def _define(name: str, description: str, schema: Json, strict: bool) -> Json:
    tool: Json = {"name": name, "description": description, "input_schema": schema}
    return tool | {"strict": True} if strict else tool


def _read_object(body: Json, bounds: Bounds) -> Reply | None:
    if body.get("tool_calls") or body.get("function_call"):
        return None
    enveloped = "content" in body and ("stop_reason" in body or body.get("type") == "message")
    kinds = [block.get("type") for block in objects(body.get("content"))]
    if enveloped or (body.get("role") == "assistant" and any(kind in _OWN_BLOCKS for kind in kinds)):
        return _read(body, bounds)
    return None


def _read_list(items: list[Json], bounds: Bounds) -> Reply | None:
    kinds = [string(item.get("type")) for item in items]
    if "message_start" in kinds or "content_block_start" in kinds:
        require_one_stream(kinds.count("message_start"))
        return _read_stream(items, bounds)
    if any(kind in _OWN_BLOCKS for kind in kinds) or set(kinds) == {"text"}:
        return _read({"content": items}, bounds)
    return None


def _read(message: Json, bounds: Bounds, unclosed: Sequence[object] = ()) -> Reply:
    """`unclosed` holds the ids of the blocks whose end never came."""
    ending = _ending(message)
    content = message.get("content")
    blocks = [{"type": "text", "text": content}] if isinstance(content, str) else _after_fallback(objects(content))
    text = "".join(string(block.get("text")) for block in blocks if block.get("type") == "text")
    reasoning = [block for block in blocks if block.get("type") == "thinking"]
    blocks = [block for block in blocks if _is_taken_back(block, ending)]
    for block in blocks:
        drop(block, "parsed_output")
        drop_nulls(block, "citations", "caller", "toolset_name")
    uses = [block for block in blocks if block.get("type") == "tool_use"]
    ids = Ids((block.get("id") for block in blocks), message.get("id"))
    calls = []
    for use in uses:
        name, arguments = string(use.get("name")), use.get("input")
        cut_off = ending.cuts_off(last=use is uses[-1]) or use.get("id") in unclosed
        called = built_in(string(use["toolset_name"]), name) if "toolset_name" in use else name
        calls.append(Proposed(own_id(use.get("id")), called, arguments, cut_off))
        use["name"], use["input"] = echoed(name), bounds.as_object(arguments)
        use["id"] = ids.give(use.get("id"), use["name"], use["input"])
    asked = follow_up(ending, text, reasoning, has_calls=bool(calls))
    # With resumption on, the API leaves a call that was cut off out of `content`.
    left_out = [block.get("type") for block in objects(message.get("incomplete_content"))]
    if ending is Ending.LIMITED and "incomplete_tool_use" in left_out:
        asked = RESEND
    return AnthropicReply(
        format="anthropic",
        id=own_id(message.get("id")),
        calls=calls,
        text=mend(text),
        ending=ending,
        follow_up=asked,
        blocks=blocks,
    )


def _ending(message: Json) -> Ending:
    # A message has a null stop reason only while it streams. Its content alone has none, and says nothing.
    if message.get("stop_reason", "") is None:
        return Ending.BROKEN
    return ending_of(message.get("stop_reason"), unknown=Ending.LIMITED) or Ending.FINISHED


def _after_fallback(blocks: list[Json]) -> list[Json]:
    """The blocks without what a model had begun when another took over. Its calls neither run nor go back."""
    handover = max((at for at, block in enumerate(blocks) if block.get("type") == "fallback"), default=0)
    answered = {string(block.get("tool_use_id")) for block in blocks} - {""}

    def stands(block: Json) -> bool:
        if block.get("type") in ("server_tool_use", "mcp_tool_use"):
            return string(block.get("id")) in answered
        return block.get("type") not in ("tool_use", *_THOUGHTS)

    return [*filter(stands, blocks[:handover]), *blocks[handover:]]


def _is_taken_back(block: Json, ending: Ending) -> bool:
    """The API sends blank text, and thinking that was stopped before its signature, but refuses them in a request."""
    if block.get("type") == "text":
        return bool(string(block.get("text")).strip())
    return block.get("type") != "thinking" or ending is Ending.FINISHED or bool(block.get("signature"))


@dataclass
class _Streamed:
    """A block whose deltas are still coming."""

    block: Json
    pieces: dict[str, list[str]] = field(default_factory=dict)
    closed: bool = False

    def add(self, delta: Json) -> None:
        kind = string(delta.pop("type", None))
        if kind in _PIECES:
            source, target = _PIECES[kind]
            self.pieces.setdefault(target, []).append(string(delta.get(source)))
        elif kind == "citations_delta":
            self.block["citations"] = [*objects(self.block.get("citations")), delta.get("citation")]
        else:
            # A signature and a compaction's summary come whole.
            self.block |= delta

    def whole(self, bounds: Bounds) -> Json:
        block = self.block
        # A call keeps its text, so that the gate sees every digit, and sees it if the JSON never ended.
        if arguments := join(self.pieces.pop("input", []), bounds.size):
            block["input"] = arguments if block.get("type") == "tool_use" else bounds.as_object(arguments)
        return block | {key: join([string(block.get(key)), *pieces]) for key, pieces in self.pieces.items()}


def _read_stream(events: list[Json], bounds: Bounds) -> Reply:
    """Raw events, or those of the SDK's helper, which adds some of its own between them."""
    message: Json = {"stop_reason": None}
    streamed: list[_Streamed] = []
    by_index: dict[int | None, _Streamed] = {}
    for event in events:
        kind, current = event.get("type"), by_index.get(position(event))
        if kind == "message_start":
            start = fields(event.get("message"))
            # A call from code execution comes whole in this event, with its stop reason.
            message |= {key: start.get(key) for key in ("id", "stop_reason")}
            streamed += [_Streamed(block, closed=True) for block in objects(start.get("content"))]
        elif kind == "content_block_start":
            streamed.append(_Streamed(fields(event.get("content_block"))))
            by_index[position(event)] = streamed[-1]
            drop(message, "incomplete_content")
        elif kind == "content_block_delta" and current:
            current.add(fields(event.get("delta")))
        elif kind == "content_block_stop" and current:
            current.closed = True
            if event.get("incomplete"):
                message["incomplete_content"] = [{"type": f"incomplete_{current.block.get('type')}"}]
                streamed = [other for other in streamed if other is not current]
        elif kind == "message_delta":
            message["stop_reason"] = fields(event.get("delta")).get("stop_reason") or message["stop_reason"]
    message["content"] = [one.whole(bounds) for one in streamed]
    stopped_short = _ending(message) is not Ending.FINISHED
    return _read(message, bounds, [one.block.get("id") for one in streamed if stopped_short and not one.closed])


def _answers_in(message: Json) -> list[Answer]:
    blocks = objects(message.get("content"))
    if any(block.get("type") != "tool_result" for block in blocks):
        return []
    return [Answer(block.get("content", ""), bool(block.get("is_error"))) for block in blocks]


def _request(model: str, history: list[Any], tools: list[Json], options: Mapping[str, Any]) -> Json:
    # The one API that requires a limit.
    return {"max_tokens": 4096} | with_tools(options, tools) | {"model": model, "messages": history}


CODEC = Codec(
    name="anthropic",
    define=_define,
    adapt=suit_anthropic,
    strict=ANTHROPIC,
    read_object=_read_object,
    read_list=_read_list,
    user_turn=lambda text: {"role": "user", "content": text},
    answers_in=_answers_in,
    method="messages.create",
    request=_request,
)
