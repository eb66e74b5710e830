"""One request to a model. Clients are known by their shape, so that no SDK is imported."""

from __future__ import annotations

import asyncio
import functools
import inspect
from collections.abc import AsyncIterable, Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ...wire import FORMATS, Format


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
    if format not in (None, *FORMATS):
        raise ValueError(f"Unknown format {format!r}. Use one of: {', '.join(FORMATS)}.")
    if callable(model) and client is None:
        return Model(format or "openai", functools.partial(_send, model, "messages", request))
    if not isinstance(model, str) or client is None:
        raise TypeError(
            "model is a name, with client= a client of OpenAI, Anthropic or Gemini; "
            "or a function that takes messages= and tools=."
        )
    format, request = format or _format_of(client), {**request, "model": model}
    if format == "gemini":
        return Model(format, functools.partial(_send_gemini, client, request))
    if format == "anthropic":
        # The one API that requires a limit.
        return Model(
            format, functools.partial(_send, client.messages.create, "messages", {"max_tokens": 4096, **request})
        )
    if format == "openai-responses":
        return Model(format, functools.partial(_send, client.responses.create, "input", request))
    return Model(format, functools.partial(_send, client.chat.completions.create, "messages", request))


def _format_of(client: Any) -> Format:
    if hasattr(client, "chat"):
        return "openai"
    if hasattr(client, "messages"):
        return "anthropic"
    if hasattr(getattr(client, "models", None), "generate_content"):
        return "gemini"
    raise TypeError(f"client= is a client of OpenAI, Anthropic or Gemini, not a {type(client).__name__}.")


def _send(
    create: Callable[..., Any], history: str, request: Mapping[str, Any], messages: list[Any], tools: list[Any]
) -> Any:
    return create(**_with_tools(request, tools), **{history: messages})


def _send_gemini(client: Any, request: Mapping[str, Any], messages: list[Any], tools: list[Any]) -> Any:
    config = _with_tools(dict(request.get("config") or {}), tools)
    return client.models.generate_content(**{**request, "config": config, "contents": messages})


def _with_tools(request: Mapping[str, Any], tools: list[Any]) -> dict[str, Any]:
    """Beside any that the provider runs itself. An empty list is left out, since OpenAI refuses one."""
    tools = [*(request.get("tools") or ()), *tools]
    return {key: value for key, value in request.items() if key != "tools"} | ({"tools": tools} if tools else {})
