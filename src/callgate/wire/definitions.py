"""Tool definitions, as each provider's `tools=` takes them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..contract.subschemas import UNIONS, Walker, named, types, walk
from ..contract.values import mend
from .formats import codec_of
from .names import alias
from .schemas import as_object
from .strict import Subset
from .values import Json, plain


@dataclass(frozen=True)
class Definition:
    """A tool as the model is to see it, under its real name."""

    name: str
    description: str
    schema: Mapping[str, Any]


def export(format: str, definitions: Sequence[Definition], *, strict: bool = False) -> list[dict[str, Any]]:
    """What goes in the SDK's `tools=`. A tool that strict mode can't express is sent non-strict."""
    codec = codec_of(format)
    if codec.most_tools is not None and len(definitions) > codec.most_tools:
        raise ValueError(
            f"{len(definitions)} tools are more than the {codec.most_tools} that {format!r} takes in one request. "
            "Pass query= (and limit=) to send only those that fit the user's message."
        )
    dialect = codec.strict if strict else None
    subset = Subset(dialect) if dialect else None
    tools = []
    for name, definition in _by_alias(definitions).items():
        schema = as_object(plain(definition.schema))
        fits = not (dialect and dialect.all_required and _must_leave_out(schema))
        schema = codec.adapt(schema)
        narrowed = subset.narrow(schema) if subset and fits else None
        tools.append(codec.define(name, mend(definition.description), narrowed or schema, narrowed is not None))
    return codec.pack(tools)


def _must_leave_out(schema: Json) -> bool:
    """Whether a call would go wrong in a strict mode that makes the model send every field, with null for "none"."""
    if any(key in schema for key in UNIONS):
        # It would hold the arguments of every branch at once.
        return True
    walker = Walker(schema)
    for node in walk(schema):
        for name, field in named(node).items():
            if name in node.get("required", ()) or not any(map(_names_null, walker.applying([field]))):
                continue
            # Null is a value here, and may clear what the model meant to leave alone. That is harmless only for an
            # argument that defaults to null: inside one, a pydantic model still knows which of its fields were set.
            if node is not schema or field.get("default", ...) is not None:
                return True
    return False


def _names_null(schema: Json) -> bool:
    return "null" in types(schema) or None in schema.get("enum", ()) or schema.get("const", ...) is None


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
