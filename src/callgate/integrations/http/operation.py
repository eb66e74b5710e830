"""One operation of an HTTP service: its arguments, and where in a request each of them goes."""

from __future__ import annotations

import copy
import dataclasses
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from ...contract.errors import DeclarationError
from ...contract.subschemas import Walker
from ..policy.sections import ToolSection
from ..policy.server import Definition

Place = Literal["path", "query", "header", "cookie"]
Format = Literal["json", "form", "multipart", "text"]

PLACEHOLDER = re.compile(r"\{([^{}]+)\}")
_WITHOUT_BODY = ("GET", "HEAD", "DELETE", "OPTIONS")
_OPENINGS = {"additionalProperties", "unevaluatedProperties", "patternProperties", "allOf", "anyOf", "oneOf", "$ref"}


@dataclass(frozen=True)
class Style:
    """How a value is written. `name` is one of OpenAPI's styles, `tabDelimited`, or `json`."""

    name: str = "form"
    explode: bool = True


@dataclass(frozen=True)
class Parameter:
    """An argument that goes outside the body. `name` is the service's name for it."""

    argument: str
    name: str
    place: Place
    style: Style = Style()


@dataclass(frozen=True)
class Body:
    """How a request's body is written."""

    format: Format
    media_type: str
    is_whole: bool
    """It is the argument `body`. Otherwise its fields are all the arguments that aren't parameters."""
    styles: Mapping[str, Style] = field(default_factory=dict)
    """For a form's fields."""
    files: tuple[str, ...] = ()
    """The multipart fields that are files."""


@dataclass(frozen=True)
class Operation(Definition):
    """A tool's definition, when the tool is one HTTP request."""

    name: str
    description: str
    method: str
    path: str
    parameters: tuple[Parameter, ...]
    body: Body | None
    arguments: Mapping[str, Any]
    """Their JSON Schema."""
    is_alias: bool = False
    base_url: str | None = None
    """Where its document says that the service is."""
    accept: str = "application/json, */*;q=0.5"
    key_header: str | None = None
    """The header that its document offers for an idempotency key."""
    needs_key: bool = False
    reserved: frozenset[str] = frozenset()
    """The names in a query that carry credentials, in lower case."""
    rows: tuple[str, ...] = ()
    """The fields that lead to the list in its answer, if the document shows that it is wrapped."""
    answers_with_data: bool = False
    """Its document promises an object, a list or nothing, so a web page comes from something else."""
    answer_fields: Mapping[str, list[str]] = field(default_factory=dict)
    """The types of the fields at the top of its answer, as far as the document shows them."""

    def schema(self) -> dict[str, Any]:
        return copy.deepcopy(dict(self.arguments))

    def content(self) -> dict[str, Any]:
        # Not the host: the policy's `url` decides that, and differs between a test system and the real one.
        return {
            "method": self.method,
            "path": self.path,
            "description": self.description,
            "parameters": {one.argument: f"{one.place} {one.name} {_spelt(one.style)}" for one in self.parameters},
            "body": self.body
            and {
                "media_type": self.body.media_type,
                "is_whole": self.body.is_whole,
                "styles": {name: _spelt(style) for name, style in self.body.styles.items()},
            },
            "arguments": self.arguments,
        }

    def spellings(self) -> list[str]:
        return [self.name, self.path, f"{self.method} {self.path}"]

    def renamed(self, name: str) -> Operation:
        """The same operation under a second name."""
        return dataclasses.replace(self, name=name, is_alias=True)


def _spelt(style: Style) -> str:
    return f"{style.name}, exploded" if style.explode else style.name


def without_query_arguments(path: str) -> tuple[str, dict[str, str]]:
    """`/find?kind=a&q={text}` as `/find?kind=a` and `{"q": "text"}`. A placeholder in part of a value stays."""
    path, _, query = path.partition("?")
    fixed, arguments = [], {}
    for pair in filter(None, query.split("&")):
        key, _, value = pair.partition("=")
        if found := PLACEHOLDER.fullmatch(value):
            arguments[key] = found[1]
        else:
            fixed.append(pair)
    return f"{path}?{'&'.join(fixed)}" if fixed else path, arguments


def described_in_policy(name: str, section: ToolSection) -> Operation:
    """The operation of a tool that gives `method`, `path` and `schema`.

    An argument that `path` names goes there. The others are a JSON body, or the query of a method that has no body.
    """
    assert section.method and section.path
    schema: dict[str, Any] = {"type": "object"} | copy.deepcopy(section.arguments_schema or {"properties": {}})
    if isinstance(schema.get("properties"), dict) and not _OPENINGS & schema.keys():
        schema["additionalProperties"] = False
    if not (isinstance(schema.get("properties", {}), dict) and isinstance(schema.get("required", []), list)):
        raise DeclarationError(f"the schema of {name} must have a mapping as properties: and a list as required:")
    path, in_query = without_query_arguments(section.path)
    parameters = [
        Parameter(one, one, "path", Style("simple", False)) for one in dict.fromkeys(PLACEHOLDER.findall(path))
    ]
    parameters += [Parameter(argument, key, "query") for key, argument in in_query.items()]

    names = Walker(schema).field_names()
    for parameter in parameters:
        if parameter.argument not in names:
            schema.setdefault("properties", {})[parameter.argument] = {"type": "string"}
        if parameter.place == "path" and parameter.argument not in schema.setdefault("required", []):
            schema["required"].append(parameter.argument)
    for filled in filter(None, [*section.set, section.key_argument]):
        if filled not in names and filled.partition(".")[0] not in names:
            schema.setdefault("properties", {}).setdefault(filled.partition(".")[0], {})

    placed = {parameter.argument for parameter in parameters}
    others = [one for one in Walker(schema).field_names() if one not in placed]
    body = None
    if section.method in _WITHOUT_BODY:
        parameters += [Parameter(one, one, "query") for one in others]
    else:
        body = Body("json", "application/json", is_whole=False)
    description = str(schema.get("description") or f"{section.method} {path}")
    return Operation(name, description, section.method, path, tuple(parameters), body, schema)
