"""OpenAI Chat Completions, the providers compatible with it, and Ollama's native chat."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from ..contract.values import mend
from .arguments import Bounds
from .ids import Ids, own_id
from .leaks import RESEND, leaked
from .names import echoed
from .reply import Answer, Proposed, Reply
from .values import Json, drop, drop_nulls, fields, objects, string

_REASONING = ("reasoning_content", "reasoning", "reasoning_details", "thinking")
_STOPPED_SHORT = frozenset(
    {
        "length",
        "content_filter",
        "model_length",  # Mistral
        "insufficient_system_resource",  # DeepSeek
        "sensitive",  # GLM
        "network_error",
        "model_context_window_exceeded",
        "abort",  # vLLM
        "error",  # OpenRouter, and the reasons that it passes on
        "max_tokens",
        "max_output_tokens",
        "malformed_function_call",
    }
)


@dataclass(frozen=True, kw_only=True)
class ChatReply(Reply):
    turn: Json | None
    addresses: Sequence[Json]

    def _messages(self, answers: Sequence[Answer]) -> list[Json]:
        messages = [self.turn] if self.turn else []
        messages += [to | {"content": answer.text} for to, answer in zip(self.addresses, answers, strict=True)]
        if self.resend:
            messages.append({"role": "user", "content": RESEND})
        return messages


def define(name: str, description: str, schema: Json, strict: bool) -> Json:
    function: Json = {"name": name, "description": description, "parameters": schema}
    # Left out unless true, since some compatible providers don't know the field.
    return {"type": "function", "function": function | {"strict": True} if strict else function}


def finish_reasons(choice: Json) -> set[str]:
    """Why a choice ended, by every account that it gives."""
    keys = ("finish_reason", "native_finish_reason", "done_reason")
    return {string(choice.get(key)).lower() for key in keys} - {"", "null"}


def stopped_short(reasons: Collection[str]) -> bool:
    return not _STOPPED_SHORT.isdisjoint(reasons)


def read_choice(choice: Json, bounds: Bounds, reply_id: object = None, *, streamed: bool = False) -> Reply:
    """A choice, or Ollama's response, which has the same shape. `streamed` if an SDK assembled it."""
    reasons = finish_reasons(choice)
    message = fields(choice.get("message"))
    dropped = choice.get("done") is False or (not reasons and (streamed or "parsed" in message))
    return read_message(
        message,
        bounds,
        reply_id or choice.get("created_at"),
        cut_off={-1} if dropped or stopped_short(reasons) or choice.get("error") else (),
        malformed="malformed_function_call" in reasons,
        native="done" in choice,
    )


def read_message(
    turn: Json,
    bounds: Bounds,
    reply_id: object = None,
    *,
    cut_off: Collection[int] = (),
    malformed: bool = False,
    native: bool = False,
) -> Reply:
    """An assistant message. `cut_off` holds positions of calls, with -1 for the last."""
    sent = objects(turn.pop("tool_calls", None))
    legacy = fields(turn.pop("function_call", None))
    native = native or (bool(sent) and all(map(_is_native, sent)))
    ids = Ids((call.get("id") for call in sent), reply_id)
    calls, addresses = [], []
    for position, call in enumerate(sent):
        name, arguments, echo = _mend_call(call, bounds, native)
        cut = malformed or position in cut_off or position - len(sent) in cut_off
        calls.append(Proposed(own_id(call.get("id")), name, arguments, cut))
        call["id"] = ids.give(call.get("id"), echoed(name), echo)
        address = {"role": "tool", "tool_call_id": call["id"]}
        addresses.append(address | {"tool_name": echoed(name)} if native else address)
    if sent:
        turn["tool_calls"] = sent
    elif name := string(legacy.get("name")):
        calls.append(Proposed(None, name, legacy.get("arguments"), bool(cut_off)))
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
        resend=malformed or leaked(text, reasoning, has_calls=bool(calls)),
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
