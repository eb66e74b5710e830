"""Amazon Bedrock's Converse, as boto3 gives it or as its REST API does."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from ...contract.values import mend
from ..arguments import Bounds
from ..codec import Codec, with_tools
from ..endings import Ending, ending_of
from ..fragments import join
from ..ids import Ids, own_id
from ..leaks import follow_up
from ..names import echoed
from ..portability import suit_anthropic
from ..reply import Answer, Proposed, Reply, require_one_stream
from ..strict import ANTHROPIC
from ..values import Json, fields, objects, position, string

# A block has no `type`: its one key says what it is. Gemini's parts have `text` too, but none of the others.
_OWN_BLOCKS = frozenset({"toolUse", "toolResult", "reasoningContent", "citationsContent", "guardContent"})
_BLOCKS = _OWN_BLOCKS | {"text", "image"}
_EVENTS = ("messageStart", "contentBlockStart", "contentBlockDelta")


@dataclass(frozen=True, kw_only=True)
class BedrockReply(Reply):
    blocks: Sequence[Json]

    # boto3 decodes redacted reasoning, and would encode it a second time if it got it back as base64.
    _keeps_bytes: ClassVar[bool] = True

    @property
    def answer_ids(self) -> list[str | None]:
        return [use["toolUseId"] for use in _uses(self.blocks)]

    def _messages(self, answers: Sequence[Answer | None]) -> list[Json]:
        # Without `status`, which only some models take. The answer's text has it.
        results: list[Json] = [
            {"toolResult": {"toolUseId": use["toolUseId"], "content": [{"text": answer.text}]}}
            for use, answer in zip(_uses(self.blocks), answers, strict=True)
            if answer
        ]
        if self.follow_up:
            results.append({"text": self.follow_up})
        turns = {"assistant": self.blocks, "user": results}
        return [{"role": role, "content": content} for role, content in turns.items() if content]


def _define(name: str, description: str, schema: Json, strict: bool) -> Json:
    # A description may not be empty, and a model without a strict mode refuses the field.
    spec = {"name": name, "description": description, "inputSchema": {"json": schema}, "strict": strict}
    return {"toolSpec": {key: value for key, value in spec.items() if value}}


def _read_object(body: Json, bounds: Bounds) -> Reply | None:
    if "stopReason" in body and "output" in body:
        message = fields(fields(body["output"]).get("message"))
        ending = ending_of(body["stopReason"], unknown=Ending.LIMITED) or Ending.FINISHED
        request_id = fields(body.get("ResponseMetadata")).get("RequestId")
        return _read(objects(message.get("content")), bounds, ending, request_id)
    # A response's `output`, or the message in that.
    message = fields(body["message"]) if body.keys() == {"message"} else body
    blocks = objects(message.get("content"))
    if message.get("role") == "assistant" and blocks and all(block.keys() <= _BLOCKS for block in blocks):
        return None if message.get("tool_calls") else _read(blocks, bounds, Ending.FINISHED)
    return None


def _read_list(items: list[Json], bounds: Bounds) -> Reply | None:
    if any(key in items[0] for key in _EVENTS):
        return _read_stream(items, bounds)
    if any(item.keys() & _OWN_BLOCKS for item in items):
        return _read(items, bounds, Ending.FINISHED)
    return None


def _read(blocks: list[Json], bounds: Bounds, ending: Ending, reply_id: object = None) -> Reply:
    text = "".join(map(_text, blocks))
    # The API sends blank text, but refuses to take it back.
    blocks = [block for block in blocks if "text" not in block or string(block["text"]).strip()]
    for block in blocks:
        if "toolUse" in block:
            block["toolUse"] = fields(block["toolUse"])
    uses = _uses(blocks)
    ids = Ids((use.get("toolUseId") for use in uses), reply_id)
    calls = []
    for use in uses:
        name, arguments = string(use.get("name")), use.get("input")
        calls.append(Proposed(own_id(use.get("toolUseId")), name, arguments, ending.cuts_off(last=use is uses[-1])))
        use["name"], use["input"] = echoed(name), bounds.as_object(arguments)
        use["toolUseId"] = ids.give(use.get("toolUseId"), use["name"], use["input"])
    reasoning = [fields(block.get("reasoningContent")).get("reasoningText") for block in blocks]
    return BedrockReply(
        format="bedrock",
        id=own_id(reply_id),
        calls=calls,
        text=mend(text),
        ending=ending,
        follow_up=follow_up(ending, text, reasoning, has_calls=bool(calls)),
        blocks=blocks,
    )


def _uses(blocks: Sequence[Json]) -> list[Json]:
    """The calls, without those of tools that Bedrock ran itself."""
    uses = [block["toolUse"] for block in blocks if "toolUse" in block]
    return [use for use in uses if use.get("type") != "server_tool_use"]


def _text(block: Json) -> str:
    cited = objects(fields(block.get("citationsContent")).get("content"))
    return "".join(string(part.get("text")) for part in (block, *cited))


def _read_stream(events: list[Json], bounds: Bounds) -> Reply:
    require_one_stream(sum("messageStart" in event for event in events))
    starts: dict[int | None, Json] = {}
    deltas: dict[int | None, list[Json]] = {}
    reason = None
    for event in events:
        reason = fields(event.get("messageStop")).get("stopReason") or reason
        if content := fields(event.get("contentBlockStart") or event.get("contentBlockDelta")):
            index = position(content, "contentBlockIndex")
            starts[index] = starts.get(index) or fields(content.get("start"))
            deltas.setdefault(index, []).extend(objects(content.get("delta")))
    blocks = [block for index, start in starts.items() for block in _streamed_blocks(start, deltas[index], bounds)]
    ending = ending_of(reason, unknown=Ending.LIMITED)
    return _read(blocks, bounds, Ending.BROKEN if ending is None else ending)


def _streamed_blocks(start: Json, deltas: list[Json], bounds: Bounds) -> list[Json]:
    """What came under one index: one block as a rule, though some models put their text under a call's index."""

    def parts(kind: str) -> list[Json]:
        return [part for delta in deltas for part in objects(delta.get(kind))]

    blocks: list[Json] = []
    if thoughts := parts("reasoningContent"):
        blocks.append({"reasoningContent": _reasoning(thoughts)})
    if text := join([string(delta.get("text")) for delta in deltas]):
        blocks.append({"text": text})
    if use := fields(start.get("toolUse")):
        arguments = join([string(part.get("input")) for part in parts("toolUse")], bounds.size)
        is_bedrocks = use.get("type") == "server_tool_use"
        blocks.append({"toolUse": use | {"input": bounds.as_object(arguments) if is_bedrocks else arguments}})
    if result := fields(start.get("toolResult")):
        blocks.append({"toolResult": result | {"content": parts("toolResult")}})
    return blocks


def _reasoning(pieces: list[Json]) -> Json:
    if redacted := [piece["redactedContent"] for piece in pieces if piece.get("redactedContent")]:
        are_bytes = all(isinstance(piece, bytes) for piece in redacted)
        return {"redactedContent": b"".join(redacted) if are_bytes else join(list(map(string, redacted)))}
    text, signature = (join([string(piece.get(key)) for piece in pieces]) for key in ("text", "signature"))
    return {"reasoningText": {"text": text} | ({"signature": signature} if signature else {})}


def _answers_in(message: Json) -> list[Answer]:
    blocks = objects(message.get("content"))
    if message.get("role") != "user" or any("toolResult" not in block for block in blocks):
        return []
    contents = (objects(fields(block["toolResult"]).get("content")) for block in blocks)
    return [Answer("".join(map(_text, content)), False) for content in contents]


def _request(model: str, history: list[Any], tools: list[Json], options: Mapping[str, Any]) -> Json:
    config = with_tools(options.get("toolConfig") or {}, tools)
    request = {key: value for key, value in options.items() if key != "toolConfig"}
    return request | {"modelId": model, "messages": history} | ({"toolConfig": config} if "tools" in config else {})


CODEC = Codec(
    name="bedrock",
    define=_define,
    # Claude's rules, which are the tightest among Bedrock's models.
    adapt=suit_anthropic,
    strict=ANTHROPIC,
    read_object=_read_object,
    read_list=_read_list,
    user_turn=lambda text: {"role": "user", "content": [{"text": text}]},
    answers_in=_answers_in,
    method="converse",
    request=_request,
)
