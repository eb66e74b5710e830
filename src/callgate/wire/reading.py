"""Finds the format of a reply by its shape. What is in no known format is refused, never taken for a final answer."""

from collections.abc import AsyncIterable, Awaitable, Iterable, Mapping, Sized

from .arguments import Bounds
from .formats import CODECS, chat
from .reply import Reply, require_no_error
from .values import fields, objects


def read(reply: object, *, argument_bytes: int = 1_000_000, argument_values: int = 10_000, depth: int = 64) -> Reply:
    """Read a response, an assistant message, its content or the list of a stream's events.

    Raises `ValueError` for what is not one reply, and never for what a model can put in one.
    Arguments past `argument_bytes`, `argument_values` or `depth` are echoed as `{}`.
    """
    bounds = Bounds(argument_bytes, argument_values, depth)
    if isinstance(reply, dict | Mapping) or hasattr(reply, "model_dump"):
        found = _read_object(reply, bounds)
    elif isinstance(reply, Iterable) and not isinstance(reply, str | bytes | bytearray):
        items = list(reply)
        # A message's content may be an empty list, but no stream is without events.
        if not items and not isinstance(reply, Sized):
            raise ValueError(
                "This stream has no events left. If you read it yourself, keep them in a list, and pass that."
            )
        found = _read_list(items, bounds)
    elif isinstance(reply, AsyncIterable):
        raise ValueError("This is an async stream. Collect it first: [chunk async for chunk in stream].")
    elif isinstance(reply, Awaitable):
        raise ValueError("This is not a reply yet: await it first.")
    else:
        found = None
    if found is None:
        raise ValueError(
            f"This {type(reply).__name__} is not a model's reply in a format that Callgate knows. Pass the response, "
            "the assistant message or the list of stream events, as SDK objects or dicts, of OpenAI Chat or "
            "Responses, Anthropic, Gemini's generateContent or Interactions, or Bedrock Converse."
        )
    return found


def _read_object(reply: object, bounds: Bounds) -> Reply | None:
    body = fields(reply)
    if not body.get("choices"):
        require_no_error(body)
    if _is_anothers(body.get("role")):
        return None
    if type(reply).__name__.startswith("Parsed"):
        body[chat.ASSEMBLED] = True
    return next(filter(None, (codec.read_object(body, bounds) for codec in CODECS.values())), None)


def _read_list(sent: list[object], bounds: Bounds) -> Reply | None:
    items = objects(sent)
    if not items:
        return None if sent else chat.read_message({}, bounds)
    if items[0].get("type", "error") == "error":
        require_no_error(items[0])
    # A history is not a reply: its old calls must not run again.
    if any(_is_anothers(item.get("role")) for item in items):
        return None
    return next(filter(None, (codec.read_list(items, bounds) for codec in CODECS.values())), None)


def _is_anothers(role: object) -> bool:
    return role not in (None, "assistant", "model")
