"""The record that holds all that Callgate knows of one format."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from .arguments import Bounds
from .reply import Answer, Format, Reply
from .strict import Dialect
from .values import Json


@dataclass(frozen=True, kw_only=True)
class Codec:
    """One format, both ways. Each file in `formats` makes one, and `formats.CODECS` lists them."""

    name: Format

    # Tools, on the way out.
    define: Callable[[str, str, Json, bool], Json]
    """One tool, from its name, description and schema, and whether that is strict."""
    adapt: Callable[[Json], Json] = lambda schema: schema
    """The changes to a schema without which the provider refuses the request. It may change its argument."""
    strict: Dialect | None = None
    """The subset of JSON Schema that strict mode takes, if there is such a mode."""
    most_tools: int | None = None
    pack: Callable[[list[Json]], list[Json]] = lambda tools: tools
    """The tools of one request, as its list holds them."""

    # Replies, on the way in. Each function gives None for what isn't in this format, and leaves that unchanged.
    read_object: Callable[[Json, Bounds], Reply | None]
    """Reads a response, or the message in it."""
    read_list: Callable[[list[Json], Bounds], Reply | None]
    """Reads the events of a stream, or the content of a message."""

    # Histories.
    user_turn: Callable[[str], Json]
    answers_in: Callable[[Json], list[Answer]]
    """The answers in a message of the history, if it holds nothing else."""

    # The official client, which the agent loop knows by its shape.
    method: str
    """The dotted path from the client to the method that asks the model."""
    request: Callable[[str, list[Any], list[Json], Mapping[str, Any]], Json]
    """That method's arguments, from the model's name, the history, the tools and the application's options."""


def with_tools(options: Mapping[str, Any], tools: list[Json]) -> Json:
    """The options, with `tools` beside any that the provider runs itself. APIs refuse an empty list."""
    tools = [*(options.get("tools") or ()), *tools]
    return {key: value for key, value in options.items() if key != "tools"} | ({"tools": tools} if tools else {})
