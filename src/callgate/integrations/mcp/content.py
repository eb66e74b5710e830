"""MCP content as a result's data, and back. It is kept in the data so that a replay has its images too."""

from __future__ import annotations

import json
from typing import Any

from mcp import types
from pydantic import TypeAdapter, ValidationError

from ... import internal
from ...contract.result import Result
from ...contract.sizes import loads_in_pieces
from ...contract.values import canonical

BLOCKS = "callgate/content"
_blocks: TypeAdapter[list[types.ContentBlock]] = TypeAdapter(list[types.ContentBlock])


def data_of(result: types.CallToolResult) -> Any:
    """The structured content, or else a lone text. Blocks that say anything more go under `BLOCKS`."""
    blocks = [block.model_dump(mode="json", by_alias=True, exclude_none=True) for block in result.content]
    value = result.structured_content
    parts = list(value.values()) if isinstance(value, dict) else [value]
    if value is None or (blocks and parts == [blocks]):
        if len(blocks) == 1 and blocks[0]["type"] == "text":
            return blocks[0]["text"]
        return {BLOCKS: blocks} if blocks else None
    # Servers repeat structured content as text: whole, without its wrapper, or a block for each item.
    said = [value, *parts, *(item for part in parts if isinstance(part, list) for item in part)]
    spelt = set(map(canonical, said)) if blocks else set()
    more = [block for block in blocks if block["type"] != "text" or not _is_among(block["text"], spelt)]
    if not more:
        return value
    return (value if isinstance(value, dict) else {"result": value}) | {BLOCKS: more}


def _is_among(text: str, spelt: set[str]) -> bool:
    """Whether a text is one of these canonical values, or the JSON of one."""
    try:
        return canonical(text) in spelt or canonical(_json(text)) in spelt
    except RecursionError:
        return False


def decoded(data: Any) -> Any:
    """What the server's function returned. Left in a wrapper or as text, "nothing found" would look like something."""
    if isinstance(data, dict) and data.keys() - {BLOCKS} == {"result"}:
        data = data["result"]
    value = _json(data) if isinstance(data, str) else data
    return value if isinstance(value, dict | list | None) else data


def with_fields(data: Any) -> Any:
    """The data as an object, if it holds one, so that `business_id` can name a field."""
    if not isinstance(value := decoded(data), dict):
        return data
    return value | {BLOCKS: data[BLOCKS]} if isinstance(data, dict) and BLOCKS in data else value


def _json(text: str) -> Any:
    try:
        return loads_in_pieces(text)
    except (ValueError, RecursionError):
        return text


def text_of(result: types.CallToolResult) -> str:
    """The text blocks of a server's result, joined."""
    return "\n".join(block.text for block in result.content if isinstance(block, types.TextContent))


def tool_result(result: Result) -> types.CallToolResult:
    """What the model may read, as text and as structured content, and then any other blocks."""
    result, blocks = _split(result)
    text = result.for_model()
    return types.CallToolResult(
        content=[types.TextContent(text=text), *blocks],
        structured_content=json.loads(text),
        # A client that looks no further mustn't take a call that is waiting for one that is done.
        # A duplicate has been done, and as an error it would only be tried again.
        is_error=result.status not in ("succeeded", "duplicate"),
    )


def _split(result: Result) -> tuple[Result, list[types.ContentBlock]]:
    data = internal.shown_data(result)
    if not (isinstance(data, dict) and BLOCKS in data):
        return result, []
    try:
        blocks = _blocks.validate_python(data[BLOCKS])
    except ValidationError:
        return result, []
    for block in blocks:
        if isinstance(block, types.TextContent):
            block.text = internal.shown_text(result, block.text)
    rest = {name: value for name, value in data.items() if name != BLOCKS}
    return internal.with_data(result, rest or None), blocks
