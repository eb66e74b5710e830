"""Tool definitions, as each provider's `tools=` takes them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..contract.values import mend
from . import anthropic, chat, gemini, responses
from .names import alias
from .reply import FORMATS
from .schemas import as_object, flatten_root, give_arrays_items
from .strict import ANTHROPIC, OPENAI, Subset
from .values import plain

_DEFINE = {
    "openai": chat.define,
    "openai-responses": responses.define,
    "anthropic": anthropic.define,
    "gemini": gemini.define,
}
_MOST_TOOLS = {"openai": 128, "gemini": 512}


@dataclass(frozen=True)
class Definition:
    """A tool as the model is to see it, under its real name."""

    name: str
    description: str
    schema: Mapping[str, Any]


def export(format: str, definitions: Sequence[Definition], *, strict: bool = False) -> list[dict[str, Any]]:
    """What goes in the SDK's `tools=`. A tool that strict mode can't express is sent non-strict."""
    if format not in FORMATS:
        raise ValueError(f"Unknown format {format!r}. Use one of: {', '.join(FORMATS)}.")
    most = _MOST_TOOLS.get(format)
    if most is not None and len(definitions) > most:
        raise ValueError(
            f"{len(definitions)} tools are more than the {most} that {format!r} takes in one request. "
            "Pass query= (and limit=) to send only those that fit the user's message."
        )
    subset = Subset(ANTHROPIC if format == "anthropic" else OPENAI)
    tools = []
    for name, definition in _by_alias(definitions).items():
        schema = as_object(plain(definition.schema))
        narrowed = None
        if format != "gemini":
            # OpenAI's strict mode would make the model send the arguments of every branch at once.
            fits = format == "anthropic" or not ("anyOf" in schema or "oneOf" in schema)
            schema = flatten_root(schema)
            narrowed = subset.narrow(schema) if strict and fits else None
        if format in ("openai", "openai-responses"):
            schema.setdefault("properties", {})
            give_arrays_items(schema)
        description = mend(definition.description)
        tools.append(_DEFINE[format](name, description, narrowed or schema, narrowed is not None))
    return [{"functionDeclarations": tools}] if format == "gemini" and tools else tools


def _by_alias(definitions: Sequence[Definition]) -> dict[str, Definition]:
    found: dict[str, Definition] = {}
    for definition in definitions:
        name = alias(definition.name)
        if name in found:
            raise ValueError(
                f"The tools {found[name].name!r} and {definition.name!r} would both be sent as {name!r}. Rename one."
            )
        found[name] = definition
    return found
