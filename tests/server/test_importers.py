"""What becomes of an argument in a platform that imports the tools' OpenAPI document."""

import json
from decimal import Decimal
from enum import StrEnum
from typing import Annotated, Any, Literal

import jsonschema_rs
import pytest
from pydantic import BaseModel, Field, create_model

from callgate.server.importers import importable


class Speed(StrEnum):
    SLOW = "慢"
    FAST = "fast"


class Card(BaseModel):
    kind: Literal["card"]
    last4: str = Field(description="The end of\nthe number.")


class Account(BaseModel):
    kind: Literal["account"]
    speed: Speed = Speed.SLOW


def imported(annotation, default=...):
    model = create_model("Arguments", value=(annotation, default))
    return importable(model.model_json_schema())["properties"]["value"]


def type_forced_by_dify(argument):
    """The type that Dify converts a value to. It is "null" for a value that it drops, and None for one left alone."""
    if "type" in argument or "anyOf" not in argument:
        return argument.get("type", "null")
    return next((member["type"] for member in argument["anyOf"] if "type" in member), None)


@pytest.mark.parametrize(
    ("annotation", "default", "value", "forced"),
    [
        (Annotated[Card | Account, Field(discriminator="kind")] | None, None, {"kind": "account"}, "object"),
        (Card | Account | None, None, {"kind": "account"}, "object"),
        (int | float, ..., 2.5, "number"),
        (int | str, ..., "007", None),
        (str | list[str], ..., ["a"], None),
        (str | None, ..., None, None),
        (Decimal, ..., "0.10000000000000000001", None),
        (Literal[1, "all"], ..., "all", None),
        (Any, ..., {"a": 1}, None),
        (Speed | None, None, "fast", "string"),
    ],
)
def test_a_value_is_not_dropped_or_forced_into_another_type(annotation, default, value, forced):
    argument = imported(annotation, default)
    assert type_forced_by_dify(argument) == forced
    assert jsonschema_rs.is_valid(argument, value) and "#/" not in json.dumps(argument)


def test_schemas_that_only_other_servers_write_do_not_break_the_import():
    odd = {"any": True, "list": {"type": ["string", "null"]}, "enum": {"enum": ["a"]}}
    odd |= {"items": {"type": "array", "items": True}, "bytes": {"type": "string", "format": "binary"}}
    arguments = importable({"type": "object", "properties": odd})["properties"]
    assert list(map(type_forced_by_dify, arguments.values())) == [None, None, "string", "array", "string"]
    assert arguments["items"]["items"] == {} and "format" not in arguments["bytes"]


def test_the_description_says_what_the_type_does_not():
    assert imported(Annotated[Speed, Field(description="How.")], "fast")["description"] == (
        'How.\nOne of: "慢", "fast".\nDefault: "fast".'
    )
    assert imported(list[Card | Account])["description"] == (
        'JSON of this shape: [{"kind": "card", "last4": string /* The end of the number. */}'
        ' | {"kind": "account", "speed" (optional): "慢" | "fast"}, ...]'
    )
    assert "description" not in imported(str)
