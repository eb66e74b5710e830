"""OpenAI Responses."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ...contract.values import mend
from ..arguments import Bounds
from ..codec import Codec, with_tools
from ..endings import Ending, ending_of
from ..fragments import join
from ..ids import Ids, own_id
from ..leaks import follow_up
from ..names import echoed
from ..portability import suit_openai
from ..reply import Answer, Proposed, Reply, require_ended, require_no_error, require_one_stream
from ..strict import OPENAI
from ..values import Json, drop, drop_nulls, fields, objects, position, string

_CALLS = ("function_call", "custom_tool_call")
_OUTPUTS = ("function_call_output", "custom_tool_call_output")
_OTHER_ITEMS = ("message", "reasoning")
# Blocks of Anthropic's and of other libraries' messages, which may stand beside a `reasoning` of their own.
_FOREIGN = ("text", "tool_call", "tool-call", "tool_use")
_LAST_EVENTS = ("response.completed", "response.incomplete", "response.failed")


@dataclass(frozen=True, kw_only=True)
class ResponsesReply(Reply):
    items: Sequence[Json]
    addresses: Sequence[Json]

    @property
    def answer_ids(self) -> list[str | None]:
        return [address["call_id"] for address in self.addresses]

    def _messages(self, answers: Sequence[Answer | None]) -> list[Json]:
        messages = list(self.items)
        messages += [to | {"output": answer.text} for to, answer in zip(self.addresses, answers, strict=True) if answer]
        if self.follow_up:
            messages.append({"role": "user", "content": self.follow_up})
        return messages


def _define(name: str, description: str, schema: Json, strict: bool) -> Json:
    # With `strict` left out, the API tries strict by itself.
    return {
        "type": "function",
        "name": name,
        "description": description,
        "parameters": schema,
        "strict": strict,
    }


def _read_object(body: Json, bounds: Bounds) -> Reply | None:
    if isinstance(body.get("output"), list | tuple):
        require_ended(body.get("status"))
        return _read(body, bounds)
    if body.get("type") in _CALLS:
        return _read({"output": [body]}, bounds)
    if body.get("role") == "assistant" and not body.get("tool_calls"):
        kinds = [part.get("type") for part in objects(body.get("content"))]
        if "output_text" in kinds or (body.get("type") == "message" and "refusal" in kinds):
            return _read({"output": [body]}, bounds)
    return None


def _read_list(items: list[Json], bounds: Bounds) -> Reply | None:
    kinds = [string(item.get("type")) for item in items]
    if any(kind.startswith("response.") for kind in kinds):
        require_one_stream(kinds.count("response.created"))
        return _read_stream(items, bounds)
    if any(kind in _OTHER_ITEMS or kind.endswith("_call") for kind in kinds):
        return None if any(kind in _FOREIGN for kind in kinds) else _read({"output": items}, bounds)
    return None


def _read_stream(events: list[Json], bounds: Bounds) -> Reply:
    """Raw events, or those of the SDK's helper."""
    response: Json = {}
    items: dict[int | None, Json] = {}
    pieces: dict[int | None, list[str]] = {}
    for event in events:
        kind, index = event.get("type"), position(event, "output_index")
        if kind == "response.created":
            response = {"id": fields(event.get("response")).get("id"), "status": "in_progress"}
        elif kind in _LAST_EVENTS:
            response |= {"status": kind.removeprefix("response.")} | fields(event.get("response"))
        elif kind == "response.output_item.added" and fields(event.get("item")).get("type") in _CALLS:
            # A call that is never done must still be answered. Any other item is of no use until it is done.
            items[index], pieces[index] = fields(event["item"]) | {"status": "incomplete"}, []
        elif kind == "response.function_call_arguments.delta" and index in pieces:
            pieces[index].append(string(event.get("delta")))
        elif kind == "response.output_item.done":
            items[index] = fields(event.get("item"))
            pieces.pop(index, None)
    require_no_error(response)
    for index, arguments in pieces.items():
        if arguments:
            items[index]["arguments"] = join(arguments, bounds.size)
    # Some servers leave the output out of the last event.
    output = response.get("output") or list(items.values())
    return _read({"status": "in_progress"} | response | {"output": output}, bounds)


def _ending(response: Json, items: list[Json]) -> Ending:
    reason = fields(response.get("incomplete_details")).get("reason")
    # Without the response round them, its items can still tell.
    status = response.get("status") or (
        items[-1].get("status") if items and items[-1].get("type") == "message" else None
    )
    return ending_of(status, reason) or Ending.FINISHED


def _read(response: Json, bounds: Bounds) -> Reply:
    items = [_mend_item(item) for item in objects(response.get("output"))]
    ending = _ending(response, items)
    # A call whose output is already here was run by the provider.
    answered = {string(item.get("call_id")) for item in items if item.get("type") in _OUTPUTS} - {""}
    sent = [item for item in items if item.get("type") in _CALLS and string(item.get("call_id")) not in answered]
    ids = Ids((item.get("call_id") for item in items), response.get("id"))
    item_ids = {""}
    calls, addresses = [], []
    for item in sent:
        name = string(item.get("name"))
        if item["type"] == "function_call":
            arguments = item.get("arguments")
            echo = item["arguments"] = bounds.as_text(arguments)
        else:
            arguments = item.get("input")
            echo = item["input"] = string(arguments)[: bounds.size]
        item["name"] = echoed(name)
        id = own_id(item.get("call_id"))
        item["call_id"] = ids.give(item.get("call_id"), item["name"], echo)
        # The item's own id is optional, but may be neither empty nor repeated.
        if string(item.get("id")) in item_ids:
            drop(item, "id")
        item_ids.add(string(item.get("id")))
        own_ending = ending_of(item.get("status")) or Ending.FINISHED
        cut_off = ending.cuts_off(last=item is sent[-1]) or own_ending.cuts_off(last=True)
        calls.append(Proposed(id, name, arguments, cut_off, item["type"] == "custom_tool_call"))
        address = {"type": f"{item['type']}_output", "call_id": item["call_id"]}
        addresses.append(address | {"caller": item["caller"]} if "caller" in item else address)

    text = "".join(_text(item) for item in items if item.get("type") == "message")
    reasoning = [item for item in items if item.get("type") == "reasoning"]
    # The API refuses a reasoning item without the item that it led to.
    while ending is not Ending.FINISHED and items and items[-1].get("type") == "reasoning":
        items.pop()
    return ResponsesReply(
        format="openai-responses",
        id=own_id(response.get("id")),
        calls=calls,
        text=mend(text),
        ending=ending,
        follow_up=follow_up(ending, text, reasoning, has_calls=bool(calls)),
        items=items,
        addresses=addresses,
    )


def _text(message: Json) -> str:
    content = message.get("content")
    return string(content) or "".join(string(p.get("text") or p.get("refusal")) for p in objects(content))


def _mend_item(item: Json) -> Json:
    """Take out what the SDK added, and what the API sends but doesn't take back."""
    if "async_" in item:
        item["async"] = item.pop("async_")
    drop(item, "parsed_arguments", "created_by")
    drop_nulls(item, "status", "caller", "namespace", "async")
    if item.get("type") == "message" and isinstance(item.get("content"), list):
        item["content"] = objects(item["content"])
        for part in item["content"]:
            drop(part, "parsed")
            drop_nulls(part, "logprobs")
    if item.get("type") == "shell_call_output":
        item["output"] = objects(item.get("output"))
        for part in item["output"]:
            drop(part, "created_by")
    return item


def _answers_in(item: Json) -> list[Answer]:
    return [Answer(item.get("output", ""), False)] if item.get("type") in _OUTPUTS else []


def _request(model: str, history: list[Any], tools: list[Json], options: Mapping[str, Any]) -> Json:
    return with_tools(options, tools) | {"model": model, "input": history}


CODEC = Codec(
    name="openai-responses",
    define=_define,
    adapt=suit_openai,
    strict=OPENAI,
    read_object=_read_object,
    read_list=_read_list,
    user_turn=lambda text: {"role": "user", "content": text},
    answers_in=_answers_in,
    method="responses.create",
    request=_request,
)
