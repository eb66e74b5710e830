"""The operations of an OpenAPI or Swagger document. One that can't be a tool costs no other."""

from __future__ import annotations

import contextlib
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ...contract.declaration import is_tool_name
from ...contract.subschemas import named, types
from ..policy.fields import drop_unused_definitions
from .bodies import essence, is_json, read_body, written_body
from .document import ApiDocument, Unusable
from .operation import Operation, Parameter, Style
from .parameters import STYLES, is_key, is_offered, openapi_style, path_and_parameters, schema_of, swagger_style
from .schemas import Converter, Hierarchy, Schema, never_empty, shortened, without_null

_METHODS = ("get", "head", "post", "put", "patch", "delete", "options")
_DEEPEST_WRAPPER = 3
_NOT_ROWS = ("errors", "warnings", "messages", "links", "sort")


def operations(document: ApiDocument) -> tuple[dict[str, Operation], dict[str, str]]:
    """Each operation by its id and as "POST /path", and why each of the others can't be a tool."""
    found: dict[str, Operation] = {}
    unusable: dict[str, str] = {}
    written = list(_written(document, unusable))
    hierarchy, uses = Hierarchy(document), Counter(one.id for one in written)
    for one in written:
        address = f"{one.method} {one.path}"
        is_named = uses[one.id] == 1 and is_tool_name(one.id) and "${" not in one.id
        name = one.id if is_named else address
        try:
            found[name] = _Reading(document, hierarchy, one).operation(name)
        except Unusable as why:
            unusable[name] = str(why)
        except RecursionError:
            unusable[name] = "its schema is nested too deeply"
        except (TypeError, ValueError, AttributeError, KeyError):
            unusable[name] = "it isn't written as OpenAPI says"
        if is_named and name in found:
            found.setdefault(address, found[name].renamed(address))
    return found, unusable


@dataclass(frozen=True)
class _Written:
    """An operation as the document has it."""

    method: str
    path: str
    item: Mapping[str, Any]
    """What its path says for all methods."""
    own: Mapping[str, Any]

    @property
    def id(self) -> str:
        given = self.own.get("operationId")
        return "" if given is None else str(given).strip()


def _written(document: ApiDocument, unusable: dict[str, str]) -> Iterator[_Written]:
    for path, item in document.root["paths"].items():
        if path.startswith("x-") or item is None:
            continue
        try:
            item = document.followed(item)
        except Unusable as why:
            unusable[path] = str(why)
            continue
        for method, own in item.items():
            if method.lower() in _METHODS and isinstance(own, dict):
                yield _Written(method.upper(), path, item, own)
            elif method.lower() in ("query", "trace"):
                unusable[f"{method.upper()} {path}"] = "its method isn't one that Callgate sends"


@dataclass
class _Argument:
    parameter: dict[str, Any]
    style: Style
    schema: Schema
    is_required: bool


class _Reading:
    """Reads one operation."""

    def __init__(self, document: ApiDocument, hierarchy: Hierarchy, written: _Written) -> None:
        self._document, self._written, self._converter = document, written, Converter(hierarchy)
        self._hierarchy = hierarchy
        listed = [*(written.item.get("parameters") or ()), *(written.own.get("parameters") or ())]
        self._path, self._parameters = path_and_parameters(written.path, map(document.followed, listed))

    def operation(self, name: str) -> Operation:
        written = self._written
        offered = [self._argument(one) for one in self._parameters if is_offered(one, self._document)]
        described = written_body(self._document, written.own, self._parameters)
        body, schema = read_body(described, self._converter, {one.parameter["name"] for one in offered})
        parameters, properties, required = [], {}, []
        # A path's parameter keeps its name, and one that comes later gives way.
        for one in sorted(offered, key=lambda one: one.parameter["in"] != "path"):
            argument, place = one.parameter["name"], one.parameter["in"]
            while argument in properties or argument in schema["properties"]:
                argument = f"{argument}_{place}"
            parameters.append(Parameter(argument, one.parameter["name"], place, one.style))
            properties[argument] = one.schema
            required += [argument] if one.is_required else []
        schema["properties"] = properties | schema["properties"]
        if required := [*required, *schema.pop("required", ())]:
            schema["required"] = required
        schema["$defs"] = self._converter.definitions()
        drop_unused_definitions(schema)
        key = next(filter(is_key, self._parameters), {})
        return Operation(
            name,
            self._description(),
            written.method,
            self._path,
            tuple(parameters),
            body,
            schema,
            base_url=self._document.base_url(written.own, written.item),
            accept=self._accept(),
            key_header=key.get("name"),
            needs_key=key.get("required") is True,
            reserved=frozenset(name for place, name in self._document.api_keys if place == "query"),
            rows=self._rows() if written.method == "GET" else (),
            answers_with_data=self._answers_with_data(),
            answer_fields={
                name: types(one)
                for part in self._answer_parts()
                for name, one in named(part).items()
                if isinstance(one, dict)
            },
        )

    def _description(self) -> str:
        texts = (str(self._written.own.get(key) or "").strip() for key in ("summary", "description"))
        return shortened("\n\n".join(dict.fromkeys(filter(None, texts))) or f"{self._written.method} {self._path}")

    def _successes(self) -> list[dict[str, Any]]:
        responses = named(self._written.own, "responses").items()
        return [response for status, response in responses if status.startswith("2") and isinstance(response, dict)]

    def _accept(self) -> str:
        """JSON, under the name that the operation gives it, since that may choose the API's version."""
        offered = list(self._written.own.get("produces") or self._document.root.get("produces") or ())
        offered += [name for response in self._successes() for name in named(response, "content")]
        names = [str(one).strip() for one in offered if is_json(one) and re.fullmatch("[ -~]+", str(one))]
        chosen = min(names, key=lambda name: essence(name) != "application/json", default="application/json")
        return f"{re.sub(r'(?i); *charset=[^;]*', '', chosen)}, */*;q=0.5"

    def _answer_schemas(self) -> list[Any]:
        holders = [one for response in self._successes() for one in (response, *named(response, "content").values())]
        return [one.get("schema") for one in holders if isinstance(one, dict)]

    def _answer_parts(self) -> list[Schema]:
        try:
            return self._hierarchy.parts(self._answer_schemas())
        except Unusable:
            return []

    def _answers_with_data(self) -> bool:
        own = self._written.own
        offered = [*(own.get("produces") or ()), *(name for one in self._successes() for name in named(one, "content"))]
        if any("html" in str(name) for name in offered):
            return False
        if [status for status in named(own, "responses") if status.startswith("2")] == ["204"]:
            return True
        return any(named(part) or "array" in types(part) for part in self._answer_parts())

    def _rows(self) -> tuple[str, ...]:
        """The way to the nearest list in its answer. It only serves a suggestion, so a faulty schema costs nothing."""
        level: dict[tuple[str, ...], list[Any]] = {(): self._answer_schemas()}
        with contextlib.suppress(Unusable):
            for _ in range(_DEEPEST_WRAPPER):
                deeper: dict[tuple[str, ...], list[Any]] = {}
                for way, schemas in level.items():
                    for part in self._hierarchy.parts(schemas):
                        if "array" in types(part) and not (way and way[-1].lower() in _NOT_ROWS):
                            return way
                        for name, field in named(part).items():
                            deeper.setdefault((*way, name), []).append(field)
                level = deeper
        return ()

    def _argument(self, parameter: dict[str, Any]) -> _Argument:
        place, content = parameter["in"], named(parameter, "content")
        if content:
            media_type, media = next(iter(content.items()))
            written = (media or {}).get("schema")
            style = Style("json" if is_json(media_type) else STYLES[place][0], False)
        else:
            written = schema_of(parameter)
            style = swagger_style(parameter) if self._document.is_swagger else openapi_style(parameter, place)
        schema = self._converter.inlined(without_null(self._converter.whole(written)))
        if isinstance(about := parameter.get("description"), str) and about.strip():
            schema["description"] = shortened(about.strip())
        is_required = place == "path" or parameter.get("required") is True
        # An empty list can't be told from none, and a write with no filter at all may be one to everything.
        if style.name != "json" and (is_required or self._written.method not in ("GET", "HEAD")):
            schema = never_empty(schema)
        return _Argument(parameter, style, schema, is_required)
