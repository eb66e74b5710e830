"""The operations of an OpenAPI or Swagger document. One that can't be a tool costs no other."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ...contract.declaration import is_tool_name
from ...contract.subschemas import named, types
from ..policy.fields import drop_unused_definitions
from ..policy.reasons import is_credential
from ..policy.sections import HEADER_NAME
from .document import ApiDocument, Unusable
from .operation import PLACEHOLDER, Body, Format, Operation, Parameter, Style
from .schemas import Converter, Hierarchy, Schema, shortened, with_files, without_null

_METHODS = ("get", "head", "post", "put", "patch", "delete", "options")
_FORM, _MULTIPART = "application/x-www-form-urlencoded", "multipart/form-data"
_JSON = re.compile(r"[\w.+-]+/([\w.*+-]+[+-])?json")
_PREFERRED: tuple[Format, ...] = ("json", "form", "multipart", "text")
_COLLECTIONS = {"ssv": "spaceDelimited", "pipes": "pipeDelimited", "tsv": "tabDelimited"}
_STYLES = {
    "path": ("simple", "label", "matrix"),
    "query": ("form", "spaceDelimited", "pipeDelimited", "deepObject"),
    "header": ("simple",),
    "cookie": ("form",),
}
# With these a value could choose another host, method or reading of the request.
_TRANSPORT = re.compile(
    r"host|accept(-encoding)?|content-(type|length|encoding)|transfer-encoding|connection|upgrade|te|expect|forwarded"
    r"|proxy-.*|x-forwarded-.*|x-real-ip|x-(original|rewrite)-ur[il]|x-(http-)?method(-override)?"
)
_KEY = re.compile(r"idempoten|paypal-request-id|repeatability-request-id|幂等", re.IGNORECASE)
_NOT_OF_THE_VALUE = ("name", "in", "required", "description")
_CONDITIONS = ("oneOf", "anyOf", "not")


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
        # Spring writes `/orders{?page}` and `{id:\d+}`, and a fragment only tells two operations of one path apart.
        path = re.sub(r"\{[?&][^{}]*\}|#.*", "", written.path)
        path = re.sub(r"\{[*+]?([^{}:]+)(?::(?:[^{}]|\{[^{}]*\})*)?\}", r"{\1}", path)
        self._path = path if path.startswith("/") else f"/{path}"
        listed = [*(written.item.get("parameters") or ()), *(written.own.get("parameters") or ())]
        by_name = {(one.get("in"), str(one.get("name"))): one for one in map(document.followed, listed)}
        for name in PLACEHOLDER.findall(self._path):
            by_name.setdefault(("path", name), {"in": "path", "name": name, "schema": {"type": "string"}})
        self._parameters = [one | {"name": name} for (_, name), one in by_name.items()]

    def operation(self, name: str) -> Operation:
        written = self._written
        offered = [self._argument(one) for one in self._parameters if self._is_offered(one)]
        body, schema = self._body({one.parameter["name"] for one in offered})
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
        key = next(filter(_is_key, self._parameters), {})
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
        )

    def _description(self) -> str:
        texts = (str(self._written.own.get(key) or "").strip() for key in ("summary", "description"))
        return shortened("\n\n".join(dict.fromkeys(filter(None, texts))) or f"{self._written.method} {self._path}")

    def _accept(self) -> str:
        """JSON, under the name that the operation gives it."""
        own = self._written.own
        offered = list(own.get("produces") or self._document.root.get("produces") or ())
        for status, response in named(own, "responses").items():
            if status.startswith("2") and isinstance(response, dict):
                offered += named(response, "content")
        names = [_essence(one) for one in offered if _JSON.fullmatch(_essence(one))]
        return f"{'application/json' if 'application/json' in names or not names else names[0]}, */*;q=0.5"

    # Parameters.

    def _is_offered(self, parameter: Mapping[str, Any]) -> bool:
        place, name = parameter.get("in"), parameter["name"]
        if place == "path":
            return f"{{{name}}}" in self._path
        if place not in _STYLES or (place, name.lower()) in self._document.api_keys:
            return False
        if place == "query":
            return True
        is_reserved = _is_key(parameter) or is_credential(name) or _TRANSPORT.fullmatch(name.lower())
        return bool(HEADER_NAME.fullmatch(name)) and not is_reserved

    def _argument(self, parameter: dict[str, Any]) -> _Argument:
        place, content = parameter["in"], named(parameter, "content")
        if content:
            media_type, media = next(iter(content.items()))
            written = (media or {}).get("schema")
            style = Style("json", False) if _JSON.fullmatch(_essence(media_type)) else Style(_STYLES[place][0], False)
        elif self._document.is_swagger:
            written, style = _swagger_schema(parameter), _swagger_style(parameter)
        else:
            written, style = parameter.get("schema"), _style(parameter, _STYLES[place])
        schema = without_null(self._converter.whole(written))
        if isinstance(about := parameter.get("description"), str) and about.strip():
            schema["description"] = shortened(about.strip())
        is_required = place == "path" or parameter.get("required") is True
        # An empty list can't be told from none, and a write with no filter at all may be one to everything.
        if style.name != "json" and (is_required or self._written.method not in ("GET", "HEAD")):
            schema = _never_empty(schema)
        return _Argument(parameter, style, schema, is_required)

    # The body.

    def _body(self, taken: set[str]) -> tuple[Body | None, Schema]:
        """How the body is written, and the schema of the arguments that it gives."""
        closed: Schema = {"type": "object", "properties": {}, "additionalProperties": False}
        described = self._swagger_body() if self._document.is_swagger else self._openapi_body()
        if described is None:
            return None, closed
        media_type, media, is_required = described
        format, schema = _format(media_type), self._converter.whole(media.get("schema"))
        styles = {name: _style(one, _STYLES["query"]) for name, one in named(media, "encoding").items()}
        styles |= media.get("x-styles", {})
        files: tuple[str, ...] = ()
        if format == "text":
            if {"object", "array"} & set(types(schema)) or schema.keys() & {"anyOf", "oneOf"}:
                raise Unusable(f"its body is {_essence(media_type)}, and only JSON, forms and text can be sent")
            schema = {key: value for key, value in schema.items() if key != "format"} or {"type": "string"}
        elif format != "json":
            schema = {"type": "object"} | schema
            if "object" not in types(schema):
                raise Unusable("its body is a form, but not one with fields")
            fields = {name: _never_empty(without_null(one)) for name, one in named(schema).items()}
            if format == "multipart":
                files = tuple(name for name, one in fields.items() if with_files(one) != one)
                fields = {name: with_files(one) for name, one in fields.items()}
                styles |= _json_parts(media)
            schema |= {"properties": fields} if fields else {}
        is_whole = "properties" not in schema or "object" not in types(schema) or bool(taken & named(schema).keys())
        body = Body(format, _sent_as(media_type, format), is_whole, styles, files)
        if is_whole:
            is_required |= bool(schema.get("required"))
            return body, closed | {"properties": {"body": schema}} | ({"required": ["body"]} if is_required else {})
        kept = ("properties", "required", "additionalProperties", "patternProperties", *_CONDITIONS)
        return body, closed | {key: schema[key] for key in kept if key in schema}

    def _openapi_body(self) -> tuple[str, Mapping[str, Any], bool] | None:
        written = self._written.own.get("requestBody")
        body = {} if written is None else self._document.followed(written)
        if not (content := named(body, "content")):
            return None
        media_type = min(content, key=_preference)
        return media_type, content[media_type] or {}, body.get("required") is True

    def _swagger_body(self) -> tuple[str, Mapping[str, Any], bool] | None:
        consumes = self._written.own.get("consumes") or self._document.root.get("consumes") or ["application/json"]
        bodies = [one for one in self._parameters if one.get("in") == "body"]
        fields = [one for one in self._parameters if one.get("in") == "formData"]
        if len(bodies) + bool(fields) > 1:
            raise Unusable("it has more than one body")
        if bodies:
            return min(consumes, key=_preference), bodies[0], bodies[0].get("required") is True
        if not fields:
            return None
        schemas = {one["name"]: _swagger_schema(one) | {"description": one.get("description")} for one in fields}
        has_file = any("file" in (one.get("type"), named(one, "items").get("type")) for one in schemas.values())
        essences = set(map(_essence, consumes))
        required = [one["name"] for one in fields if one.get("required") is True]
        media = {
            "schema": {"type": "object", "properties": schemas, "required": required},
            "x-styles": {one["name"]: _swagger_style(one) for one in fields},
        }
        return _MULTIPART if has_file or (_MULTIPART in essences and _FORM not in essences) else _FORM, media, False


def _is_key(parameter: Mapping[str, Any]) -> bool:
    if parameter.get("in") != "header" or not HEADER_NAME.fullmatch(name := parameter["name"]):
        return False
    may_be_key = re.search("request.?id|key|token", name, re.IGNORECASE)
    return bool(_KEY.search(name) or (may_be_key and _KEY.search(str(parameter.get("description")))))


def _swagger_schema(parameter: Mapping[str, Any]) -> Schema:
    own = {key: value for key, value in parameter.items() if key not in _NOT_OF_THE_VALUE}
    return dict(own["schema"]) if isinstance(own.get("schema"), dict) else own


def _swagger_style(parameter: Mapping[str, Any]) -> Style:
    collection, is_paired = parameter.get("collectionFormat"), parameter["in"] in ("query", "formData")
    return Style(_COLLECTIONS.get(str(collection), "form" if is_paired else "simple"), collection == "multi")


def _style(written: Mapping[str, Any], possible: tuple[str, ...]) -> Style:
    name = written["style"] if written.get("style") in possible else possible[0]
    return Style(name, bool(written.get("explode", name == "form")))


def _json_parts(media: Mapping[str, Any]) -> dict[str, Style]:
    encodings = named(media, "encoding").items()
    return {name: Style("json", False) for name, one in encodings if _JSON.fullmatch(_essence(one.get("contentType")))}


def _never_empty(schema: Schema) -> Schema:
    return schema | {"minItems": 1} if "array" in types(schema) and not schema.get("minItems") else schema


def _essence(media_type: object) -> str:
    return str(media_type).partition(";")[0].strip().lower()


def _format(media_type: str) -> Format:
    essence = _essence(media_type)
    if _JSON.fullmatch(essence) or essence in ("*/*", "application/*"):
        return "json"
    return "form" if essence == _FORM else "multipart" if essence == _MULTIPART else "text"


def _preference(media_type: str) -> tuple[int, bool]:
    return _PREFERRED.index(_format(media_type)), _essence(media_type) != "application/json"


def _sent_as(media_type: str, format: Format) -> str:
    """The `Content-Type`. What is sent is always UTF-8, whatever charset the document names."""
    if "*" in media_type or not re.fullmatch("[ -~]+", media_type):
        return "application/json" if format == "json" else "application/octet-stream"
    return re.sub(r"(?i)charset=\"?(?!utf-8)[\w-]+\"?", "charset=UTF-8", media_type.strip())
