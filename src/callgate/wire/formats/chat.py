"""OpenAI Chat Completions, the providers compatible with it, and Ollama's native chat."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ...contract.values import mend
from ..arguments import Bounds
from ..codec import Codec, with_tools
from ..endings import Ending, ending_of
from ..fragments import Calls, merge_field
from ..ids import Ids, own_id
from ..leaks import follow_up
from ..names import built_in, echoed
from ..portability import suit_kimi, suit_openai
from ..reply import Answer, Proposed, Reply, only, several
from ..strict import OPENAI
from ..values import Json, drop, drop_nulls, fields, objects, position, present, string

ASSEMBLED = "(assembled)"
"""A key that marks a completion that the SDK's stream helper made of whatever had arrived."""

_REASONING = ("reasoning_content", "reasoning", "reasoning_details", "thinking")
_REASONS = ("finish_reason", "native_finish_reason", "done_reason")
# How other libraries name a call: `toolCalls`, `tool-call`, `tool_use`, `toolInvocations`, `function_calls`.
_FOREIGN_CALL = re.compile(r"(?:invalid_)?(?:tool|function)(?:[_-]?(?:call|use|invocation|request)s?|-.+)", re.I)
_OWN_CALLS = ("tool_calls", "function_call")


@dataclass(frozen=True, kw_only=True)
class ChatReply(Reply):
    turn: Json | None
    addresses: Sequence[Json]

    @property
    def answer_ids(self) -> list[str | None]:
        return [address.get("tool_call_id") for address in self.addresses]

    def _messages(self, answers: Sequence[Answer | None]) -> list[Json]:
        messages = [self.turn] if self.turn else []
        messages += [
            to | {"content": answer.text} for to, answer in zip(self.addresses, answers, strict=True) if answer
        ]
        if self.follow_up:
            messages.append({"role": "user", "content": self.follow_up})
        return messages


def _define(name: str, description: str, schema: Json, strict: bool) -> Json:
    function: Json = {"name": name, "description": description, "parameters": schema}
    # Left out unless true, since some compatible providers don't know the field.
    return {"type": "function", "function": function | {"strict": True} if strict else function}


def _read_object(body: Json, bounds: Bounds) -> Reply | None:
    if isinstance(body.get("choices"), list | tuple):
        choice = only(objects(body["choices"]), "choices")
        if choice.get("message") is None and choice.get("delta") is not None:
            raise ValueError("This is one chunk of a stream. Pass the list of all its chunks.")
        # The older Completions API, or a library's own name for the message.
        if choice.get("message") is None and (choice.get("text") or choice.get("messages")):
            return None
        return _read_choice(choice, bounds, body.get("id"), assembled=ASSEMBLED in body)
    if body.get("role") == "assistant" or "tool_calls" in body:
        drop(body, ASSEMBLED)
        # Text alone is echoed, and asked for again, in a form that Chat and Anthropic both take.
        return read_message(body, bounds) if _is_chats(body) and _has_typed_content(body) else None
    if "type" not in body and fields(body.get("message")):
        return _read_choice(body, bounds, assembled=ASSEMBLED in body)
    return None


def _read_list(items: list[Json], bounds: Bounds) -> Reply | None:
    if "done" not in items[0] and not any("choices" in item for item in items):
        return None
    choices = [choice for item in items for choice in objects(item.get("choices"))]
    if any(choice.get("message") or choice.get("text") for choice in choices) and not any(
        "delta" in c for c in choices
    ):
        return None
    return _read_stream(items, bounds)


def _is_chats(message: Json) -> bool:
    """False if it holds a call in some other library's shape, which would be lost."""
    for call in objects(message.get("tool_calls")):
        if "name" in call and not ("function" in call or "custom" in call):
            return False
    names = [key for key, value in message.items() if value and key not in _OWN_CALLS]
    for part in objects(message.get("content")) + objects(message.get("parts")):
        names += [string(part.get("type")), *(key for key, value in part.items() if value)]
    # A gateway may give the calls both ways.
    return bool(message.get("tool_calls")) or not any(_FOREIGN_CALL.fullmatch(string(name)) for name in names)


def _has_typed_content(message: Json) -> bool:
    """Without a response round it, only its content shows that a message is Chat's."""
    content = message.get("content")
    if isinstance(content, list | tuple):
        return all("type" in fields(part) for part in content)
    return not (fields(content) or message.get("parts"))


def _read_choice(choice: Json, bounds: Bounds, reply_id: object = None, *, assembled: bool) -> Reply | None:
    """A choice, or Ollama's response, which has the same shape."""
    message = fields(choice.get("message"))
    if not _is_chats(message):
        return None
    ending = ending_of(*map(choice.get, _REASONS), "error" if choice.get("error") else None)
    if choice.get("done") is False or (ending is None and (assembled or "parsed" in message)):
        ending = Ending.BROKEN
    seed = reply_id or choice.get("created_at")
    return read_message(message, bounds, seed, ending or Ending.FINISHED, native="done" in choice)


def _read_stream(chunks: list[Json], bounds: Bounds) -> Reply | None:
    fragments: list[Json] = []
    pieces: dict[str, list[Any]] = {}
    endings = [Ending.FINISHED]
    finished_after = -1
    native = "done" in chunks[0]
    choice_indexes = set()
    for chunk in chunks:
        if chunk.get("error"):
            endings.append(Ending.BROKEN)
        for choice in [chunk] if native else objects(chunk.get("choices")):
            choice_indexes.add(position(choice) or 0)
            delta = fields(choice.get("message" if native else "delta"))
            for fragment in objects(delta.pop("tool_calls", None)):
                # Ollama sends each call whole.
                fragments.append(fragment | {"index": len(fragments)} if native else fragment)
            # `channel` labels a delta, not the message.
            drop(delta, "role", "channel")
            for key, value in present(delta).items():
                pieces.setdefault(key, []).append(value)
            if (said := ending_of(*map(choice.get, _REASONS))) is not None or choice.get("done"):
                endings.append(said or Ending.FINISHED)
                finished_after = len(fragments)
    if len(choice_indexes) > 1:
        raise several("choices")

    message: Json = {"role": "assistant", "content": None}
    message |= {key: merge_field(key, values) for key, values in pieces.items()}
    calls = Calls(fragments, bounds)
    said_after = max((count for count, one in enumerate(fragments, 1) if calls.add(one)), default=0)
    if finished_after < said_after:
        endings.append(Ending.BROKEN)
    merged = calls.in_order()
    message["tool_calls"] = [call.as_sent(bounds) for call in merged]
    if not _is_chats(message):
        return None
    # Calls may be interleaved, so any that has no arguments yet may have been the one that was being written.
    also_last = {n for n, call in enumerate(merged) if call is calls.all[-1] or not call.pieces}
    reply_id = next((chunk["id"] for chunk in chunks if chunk.get("id")), chunks[0].get("created_at"))
    return read_message(message, bounds, reply_id, max(endings), also_last=also_last, native=native)


def read_message(
    turn: Json,
    bounds: Bounds,
    reply_id: object = None,
    ending: Ending = Ending.FINISHED,
    *,
    also_last: Collection[int] = (),
    native: bool = False,
) -> Reply:
    """An assistant message. `native` is Ollama's own form, whose only id is the time."""
    sent = objects(turn.pop("tool_calls", None))
    legacy = fields(turn.pop("function_call", None))
    native = native or (bool(sent) and all(map(_is_native, sent)))
    ids = Ids((call.get("id") for call in sent), reply_id)
    calls, addresses = [], []
    for number, call in enumerate(sent):
        name, arguments, echo = _mend_call(call, bounds, native)
        cut_off = ending.cuts_off(last=call is sent[-1] or number in also_last)
        called = built_in("Kimi", name) if call.get("type") == "builtin_function" else name
        calls.append(Proposed(own_id(call.get("id")), called, arguments, cut_off, call.get("type") == "custom"))
        call["id"] = ids.give(call.get("id"), echoed(name), echo)
        address = {"role": "tool", "tool_call_id": call["id"]}
        addresses.append(address | {"tool_name": echoed(name)} if native else address)
    if sent:
        turn["tool_calls"] = sent
    elif name := string(legacy.get("name")):
        calls.append(Proposed(None, name, legacy.get("arguments"), ending.cuts_off(last=True)))
        turn["function_call"] = {"name": echoed(name), "arguments": bounds.as_text(legacy.get("arguments"))}
        addresses.append({"role": "function", "name": echoed(name)})

    _mend_turn(turn, has_calls=bool(calls))
    content = turn.get("content")
    text = content if isinstance(content, str) else "".join(string(p.get("text")) for p in objects(content))
    reasoning = [content, *map(turn.get, _REASONING)]
    return ChatReply(
        format="openai",
        id=None if native else own_id(reply_id),
        calls=calls,
        text=mend(text or string(turn.get("refusal"))),
        ending=ending,
        follow_up=follow_up(ending, text, reasoning, has_calls=bool(calls)),
        turn=turn if any(value for key, value in turn.items() if key != "role") else None,
        addresses=addresses,
    )


def _is_native(call: Json) -> bool:
    """Whether a call without its envelope is Ollama's, which takes arguments back only as an object."""
    if "type" in call:
        return False
    function = fields(call.get("function"))
    return isinstance(function.get("arguments"), dict) and ("id" not in call or "index" in function)


def _mend_call(call: Json, bounds: Bounds, native: bool) -> tuple[str, object, object]:
    """Make a call acceptable in place. Returns its name and arguments as sent, and the echoed arguments."""
    drop(call, "index")
    if call.get("type") == "custom" and (custom := fields(call.get("custom"))):
        name, arguments = string(custom.get("name")), custom.get("input")
        call["custom"] = custom | {"name": echoed(name), "input": string(arguments)[: bounds.size]}
        return name, arguments, call["custom"]["input"]
    function = fields(call.get("function"))
    name, arguments = string(function.get("name")), function.get("arguments")
    drop(function, "parsed_arguments")
    echo = bounds.as_object(arguments) if native else bounds.as_text(arguments)
    call["function"] = function | {"name": echoed(name), "arguments": echo}
    # Kimi's built-in tools have a type of their own, and need it back.
    if not native and call.get("type") != "builtin_function":
        call["type"] = "function"
    return name, arguments, echo


def _mend_turn(turn: Json, *, has_calls: bool) -> None:
    turn["role"] = "assistant"
    drop(turn, "parsed")
    drop_nulls(turn, "annotations")
    # Audio is sent back by reference.
    if audio_id := fields(turn.pop("audio", None)).get("id"):
        turn["audio"] = {"id": audio_id}
    content = turn.get("content")
    if not isinstance(content, str | list | tuple) and (content is not None or not has_calls):
        turn["content"] = ""


def _answers_in(message: Json) -> list[Answer]:
    return [Answer(message.get("content", ""), False)] if message.get("role") in ("tool", "function") else []


def _request(model: str, history: list[Any], tools: list[Json], options: Mapping[str, Any]) -> Json:
    return with_tools(options, tools) | {"model": model, "messages": history}


CODEC = Codec(
    name="openai",
    define=_define,
    adapt=lambda schema: suit_kimi(suit_openai(schema)),
    strict=OPENAI,
    most_tools=128,
    read_object=_read_object,
    read_list=_read_list,
    user_turn=lambda text: {"role": "user", "content": text},
    answers_in=_answers_in,
    method="chat.completions.create",
    request=_request,
)
