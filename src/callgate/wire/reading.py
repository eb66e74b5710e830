"""Tells by its shape which format a reply is in."""

from collections.abc import AsyncIterable, Awaitable, Iterable, Mapping

from . import anthropic, chat, gemini, responses, stream
from .arguments import Bounds
from .reply import Reply, only
from .values import Json, fields, objects, string

_GEMINI_RESPONSE = ("candidates", "promptFeedback", "prompt_feedback", "usageMetadata", "usage_metadata")
_GEMINI_PART = ("text", "functionCall", "function_call", "thoughtSignature", "thought_signature")
_ANTHROPIC_BLOCKS = ("tool_use", "server_tool_use", "mcp_tool_use", "thinking", "redacted_thinking")
_RESPONSES_ITEMS = ("message", "reasoning", "compaction")


def read(reply: object, *, argument_bytes: int = 1_000_000, depth: int = 64) -> Reply:
    """Read a response, an assistant message, its content or a list of stream chunks.

    Raises `ValueError` for what is not one reply, and never for what a model can put in one.
    Arguments past `argument_bytes` or `depth` are echoed as `{}`.
    """
    bounds = Bounds(argument_bytes, depth)
    if isinstance(reply, dict | Mapping) or hasattr(reply, "model_dump"):
        found = _read_object(fields(reply), bounds, type(reply).__name__)
    elif isinstance(reply, Iterable) and not isinstance(reply, str | bytes | bytearray):
        found = _read_list(list(reply), bounds)
    elif isinstance(reply, AsyncIterable):
        raise ValueError("This is an async stream. Collect it first: [chunk async for chunk in stream].")
    elif isinstance(reply, Awaitable):
        raise ValueError("This is not a reply yet: await it first.")
    else:
        found = None
    if found is None:
        raise ValueError(
            f"This {type(reply).__name__} is not a model's reply. Pass the response or the assistant message "
            "of OpenAI Chat or Responses, Anthropic or Gemini, as an SDK object or a dict, "
            "or a list of Chat stream chunks."
        )
    return found


def _read_object(body: Json, bounds: Bounds, class_name: str) -> Reply | None:
    if not body.get("choices"):
        _refuse_error(body)
    if isinstance(body.get("choices"), list | tuple):
        choice = only(objects(body["choices"]), "choices")
        if choice.get("delta") is not None and choice.get("message") is None:
            raise ValueError("This is one chunk of a stream. Pass the list of all its chunks.")
        # The SDK's stream helper makes a `Parsed…` completion of whatever has arrived.
        return chat.read_choice(choice, bounds, body.get("id"), streamed=class_name.startswith("Parsed"))
    if isinstance(body.get("output"), list | tuple):
        return responses.read(body, bounds)
    if any(key in body for key in _GEMINI_RESPONSE) and "type" not in body:
        return gemini.read_response(body, bounds)
    if body.get("role") not in (None, "assistant", "model"):
        return None
    if "parts" in body or body.get("role") == "model":
        return gemini.read_parts(objects(body.get("parts")), bounds)
    if body.get("role") == "assistant" or "tool_calls" in body:
        return _read_message(body, bounds)
    if body.get("type") == "function_call":
        return responses.read({"output": [body]}, bounds)
    if "stop_reason" in body and "content" in body:
        return anthropic.read(body, bounds)
    if "type" not in body and fields(body.get("message")):
        return chat.read_choice(body, bounds, streamed=class_name.startswith("Parsed"))
    if "finishReason" in body or "parts" in fields(body.get("content")):
        return gemini.read_candidate(body, bounds)
    return None


def _read_message(message: Json, bounds: Bounds) -> Reply:
    if message.get("tool_calls") or message.get("function_call"):
        return chat.read_message(message, bounds)
    kinds = [block.get("type") for block in objects(message.get("content"))]
    if "output_text" in kinds or (message.get("type") == "message" and "refusal" in kinds):
        return responses.read({"output": [message]}, bounds)
    if message.get("type") == "message" or "stop_reason" in message or any(k in _ANTHROPIC_BLOCKS for k in kinds):
        return anthropic.read(message, bounds)
    # Text alone is echoed, and asked for again, in a form that Chat and Anthropic both take.
    return chat.read_message(message, bounds)


def _read_list(sent: list[object], bounds: Bounds) -> Reply | None:
    items = objects(sent)
    if not items:
        return None if sent else chat.read_message({}, bounds)
    if "type" not in items[0] or items[0]["type"] == "error":
        _refuse_error(items[0])
    if "done" in items[0] or any("choices" in item for item in items):
        choices = [choice for item in items for choice in objects(item.get("choices"))]
        if any(choice.get("message") for choice in choices) and not any("delta" in c for c in choices):
            return None
        return stream.read(items, bounds)
    if any(key in items[0] for key in _GEMINI_RESPONSE):
        return gemini.read_stream(items, bounds)
    kinds = [string(item.get("type")) for item in items]
    if "message_start" in kinds or any(kind.startswith(("response.", "content_block_")) for kind in kinds):
        raise ValueError(
            "These are stream events. Pass the reply that they make up: the stream's "
            "get_final_response() for OpenAI Responses, or get_final_message() for Anthropic."
        )
    # A history is not a reply: its old calls must not run again.
    if any(item.get("role") not in (None, "assistant") for item in items):
        return None
    if any(kind == "text" or kind in _ANTHROPIC_BLOCKS for kind in kinds):
        return anthropic.read({"content": items}, bounds)
    if any(kind in _RESPONSES_ITEMS or kind.endswith("_call") for kind in kinds):
        return responses.read({"output": items}, bounds)
    if any(key in item and "role" not in item for item in items for key in _GEMINI_PART):
        return gemini.read_parts(items, bounds)
    return None


def _refuse_error(body: Json) -> None:
    if error := body.get("error") or (body.get("object") == "error" and body):
        detail = string(error) or string(fields(error).get("message"))
        raise ValueError(f"The provider sent an error, not a reply: {detail[:500]!r}")
