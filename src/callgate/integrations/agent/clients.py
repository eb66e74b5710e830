"""One request to a model. Clients are known by their shape, so that no SDK is imported."""

from __future__ import annotations

import asyncio
import contextlib
import inspect
import operator
from collections.abc import AsyncIterable, Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ...wire import CODECS, FORMATS, Codec, Format, codec_of
from ...wire.codec import with_tools


@dataclass(frozen=True)
class Model:
    """A way to ask one model, and the format in which it takes tools and messages."""

    format: Format
    send: Callable[[list[Any], list[Any]], Any]

    async def ask(self, messages: list[Any], tools: list[Any]) -> Any:
        """The model's reply. A stream is read to its end, and given as a list of chunks."""
        # On a thread, since a client that isn't async would stop the gate's event loop.
        reply = await asyncio.to_thread(self.send, list(messages), tools)
        if inspect.isawaitable(reply):
            reply = await reply
        if isinstance(reply, AsyncIterable):
            return [chunk async for chunk in reply]
        return await asyncio.to_thread(lambda: list(reply)) if isinstance(reply, Iterator) else reply


def connect(model: str | Callable[..., Any], client: Any, format: Format | None, request: Mapping[str, Any]) -> Model:
    """The model behind a client and a model's name, or behind a function. `request` is added to every request."""
    named = codec_of(format) if format is not None else None
    if callable(model) and client is None:
        function = model
        return Model(
            format or "openai", lambda messages, tools: function(**with_tools(request, tools), messages=messages)
        )
    if not isinstance(model, str) or client is None:
        raise TypeError(
            "model is a name, with client= a client of OpenAI, Anthropic, Gemini or Bedrock; "
            "or a function that takes messages= and tools=."
        )
    codec, name = named or _codec_for(client), model
    method = operator.attrgetter(codec.method)
    # The client is looked at on each request, and so kept: Gemini's closes its connections once it is collected.
    return Model(codec.name, lambda messages, tools: method(client)(**codec.request(name, messages, tools, request)))


def _codec_for(client: Any) -> Codec:
    """Of a client that has two APIs, the older one."""
    for format in FORMATS:
        with contextlib.suppress(AttributeError):
            operator.attrgetter(CODECS[format].method)(client)
            return CODECS[format]
    raise TypeError(f"client= is a client of OpenAI, Anthropic, Gemini or Bedrock, not a {type(client).__name__}.")
