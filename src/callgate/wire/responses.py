"""OpenAI Responses."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..contract.values import mend
from .arguments import Bounds
from .ids import Ids, own_id
from .leaks import RESEND, leaked
from .names import echoed
from .reply import Answer, Proposed, Reply
from .values import Json, drop, drop_nulls, objects, string

_CALLS = ("function_call", "custom_tool_call")
_OUTPUTS = ("function_call_output", "custom_tool_call_output")
_UNFINISHED = ("incomplete", "in_progress", "cancelled", "failed")


@dataclass(frozen=True, kw_only=True)
class ResponsesReply(Reply):
    items: Sequence[Json]
    addresses: Sequence[Json]

    def _messages(self, answers: Sequence[Answer]) -> list[Json]:
        messages = list(self.items)
        messages += [to | {"output": answer.text} for to, answer in zip(self.addresses, answers, strict=True)]
        if self.resend:
            messages.append({"role": "user", "content": RESEND})
        return messages


def define(name: str, description: str, schema: Json, strict: bool) -> Json:
    # With `strict` left out, the API tries strict by itself.
    return {
        "type": "function",
        "name": name,
        "description": description,
        "parameters": schema,
        "strict": strict,
    }


def read(response: Json, bounds: Bounds) -> Reply:
    if response.get("status") == "queued":
        raise ValueError("The response is still queued. Retrieve it until it has finished, and pass that.")
    items = [_mend_item(item) for item in objects(response.get("output"))]
    unfinished = response.get("status") in _UNFINISHED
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
        cut_off = item.get("status") in _UNFINISHED or (unfinished and item is sent[-1])
        calls.append(Proposed(id, name, arguments, cut_off))
        address = {"type": f"{item['type']}_output", "call_id": item["call_id"]}
        addresses.append(address | {"caller": item["caller"]} if "caller" in item else address)

    text = "".join(_text(item) for item in items if item.get("type") == "message")
    reasoning = [item for item in items if item.get("type") == "reasoning"]
    # The API refuses a reasoning item without the item that it led to.
    while unfinished and items and items[-1].get("type") == "reasoning":
        items.pop()
    return ResponsesReply(
        format="openai-responses",
        id=own_id(response.get("id")),
        calls=calls,
        text=mend(text),
        resend=leaked(text, reasoning, has_calls=bool(calls)),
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
