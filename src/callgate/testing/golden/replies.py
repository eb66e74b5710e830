"""Replies from a file: recorded from an endpoint, or written as a script."""

from __future__ import annotations

from collections.abc import Sequence
from difflib import get_close_matches
from typing import Any, Protocol

from pydantic import Field, RootModel

from ...contract.result import ToolCall
from ...contract.values import dumps
from ...wire import Format
from ..scripted_model import SCRIPTED, completion
from .apis import APIS, Prompt
from .cases import Id, Name, Place, Shape, documents

Json = dict[str, Any]


class NoReply(Exception):
    """This case can't go on, though others may."""


class Model(Protocol):
    """Where a run's replies come from: an endpoint or a recording."""

    url: str | None
    """None if the replies come from a file."""
    format: Format
    """The format in which it takes a history and tools."""

    async def reply(self, case: str, number: int, prompt: Prompt) -> Json:
        """A provider's response that names its model. `number` counts the case's earlier replies."""
        ...


class _Call(Shape):
    tool: Name
    arguments: Json | str = Field(default_factory=dict)


class _Recording(Shape):
    case: Id
    replies: list[Any]


class Recording:
    """The replies that a file holds, by case and in order."""

    url: str | None = None
    format: Format = "openai"

    def __init__(self, data: bytes, source: str) -> None:
        self._source = source
        self._replies: dict[str, list[Json]] = {}
        read = documents(data, source)
        if isinstance(read, list):
            recordings = [(line.validate(_Recording), Place(line)) for line in read]
        else:
            listed = read.validate(RootModel[list[_Recording]]).root
            recordings = [(recording, Place(read, (index,))) for index, recording in enumerate(listed)]
        for recording, place in recordings:
            if recording.case in self._replies:
                raise place.at("case").error(f"the replies of {recording.case!r} are given twice")
            self._replies[recording.case] = [
                _response(written, number, place.at("replies", number))
                for number, written in enumerate(recording.replies)
            ]

    async def reply(self, case: str, number: int, prompt: Prompt) -> Json:
        """The case's next reply, whatever the prompt. Raises NoReply if the file has none."""
        replies = self._replies.get(case, [])
        if case not in self._replies:
            folded = {name.casefold(): name for name in self._replies}
            near = "".join(f"; it has {folded[name]!r}" for name in get_close_matches(case.casefold(), folded, 1, 0.8))
            raise NoReply(f"{self._source} has no case {case!r}{near}")
        if number >= len(replies):
            hint = "; a turn ends with a reply that calls nothing" * bool(replies)
            raise NoReply(f"{self._source} has no reply {number + 1} for this case{hint}")
        return replies[number]


def _response(written: Any, number: int, place: Place) -> Json:
    if isinstance(written, dict) and "choices" in written:
        # Only a response that names its model can be a model's.
        model = written.get("model")
        return written if model and isinstance(model, str) else completion(written, number)
    if isinstance(written, dict) and any(api.is_response(written) for api in APIS.values()):
        model = written.get("model") or written.get("modelVersion")
        return written | {"model": model if model and isinstance(model, str) else SCRIPTED}
    if isinstance(written, dict) and written.get("role") == "assistant":
        return completion(written, number)
    parts: list[Any] = []
    for part in written if isinstance(written, list) else [written]:
        try:
            call = part if isinstance(part, str) else _Call.model_validate(part)
        except ValueError:
            raise place.error(
                "a reply is text, {tool: name, arguments: {...}}, a list of those, or a Chat response"
            ) from None
        arguments: Any = None if isinstance(call, str) else call.arguments
        parts.append(call if isinstance(call, str) else ToolCall(call.tool, arguments))
    return completion(parts, number)


def recorded_line(case: str, replies: Sequence[Json]) -> str:
    """One case's replies as a line that `Recording` can read."""
    return dumps({"case": case, "replies": list(replies)}) + "\n"
