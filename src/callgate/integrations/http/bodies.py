"""An operation's body: which of its media types is sent, and the arguments that it gives."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ...contract.subschemas import named, types
from .document import ApiDocument, Unusable
from .operation import Body, Format, Style
from .parameters import openapi_style, schema_of, swagger_style
from .schemas import Converter, Schema, never_empty, with_files, without_null

_FORM, _MULTIPART = "application/x-www-form-urlencoded", "multipart/form-data"
_JSON = re.compile(r"[\w.+-]+/([\w.*+-]+[+-])?json")
_PREFERRED: tuple[Format, ...] = ("json", "form", "multipart", "text")
_OF_THE_FIELDS = ("properties", "required", "additionalProperties", "patternProperties", "oneOf", "anyOf", "not")


@dataclass(frozen=True)
class WrittenBody:
    """A body as the document has it, whichever version that is in."""

    media_type: str
    schema: Any
    is_required: bool
    styles: Mapping[str, Style]


def written_body(
    document: ApiDocument, operation: Mapping[str, Any], parameters: Sequence[Mapping[str, Any]]
) -> WrittenBody | None:
    """Springfox keeps Swagger's body parameters even in an OpenAPI 3 document, so the version doesn't decide."""
    body = document.followed(operation.get("requestBody") or {})
    if not (content := named(body, "content")):
        consumes = operation.get("consumes") or document.root.get("consumes") or ["application/json"]
        return _from_parameters(parameters, [consumes] if isinstance(consumes, str) else consumes)
    media_type = min(content, key=_preference)
    media = content[media_type] or {}
    styles = {name: _field_style(one, _format(media_type)) for name, one in named(media, "encoding").items()}
    return WrittenBody(media_type, media.get("schema"), body.get("required") is True, styles)


def _field_style(encoding: Mapping[str, Any], format: Format) -> Style:
    # In a form, a field's style outranks its content type. A part has no styles to speak of.
    has_style = format == "form" and encoding.keys() & {"style", "explode"}
    if is_json(encoding.get("contentType")) and not has_style:
        return Style("json", False)
    return openapi_style(encoding, "query")


def _from_parameters(parameters: Sequence[Mapping[str, Any]], consumes: Sequence[str]) -> WrittenBody | None:
    bodies = [one for one in parameters if one.get("in") == "body"]
    fields = [one for one in parameters if one.get("in") == "formData"]
    if len(bodies) + bool(fields) > 1:
        raise Unusable("it has more than one body")
    if bodies:
        (body,) = bodies
        return WrittenBody(min(consumes, key=_preference), body.get("schema"), body.get("required") is True, {})
    if not fields:
        return None
    schemas = {one["name"]: schema_of(one) | {"description": one.get("description")} for one in fields}
    has_file = any("file" in (one.get("type"), named(one, "items").get("type")) for one in schemas.values())
    essences = set(map(essence, consumes))
    media_type = _MULTIPART if has_file or (_MULTIPART in essences and _FORM not in essences) else _FORM
    required = [one["name"] for one in fields if one.get("required") is True]
    schema = {"type": "object", "properties": schemas, "required": required}
    return WrittenBody(media_type, schema, False, {one["name"]: swagger_style(one) for one in fields})


def read_body(written: WrittenBody | None, converter: Converter, taken: Collection[str]) -> tuple[Body | None, Schema]:
    """How the body is sent, and the schema of the arguments that it gives. `taken` are the parameters' names."""
    closed: Schema = {"type": "object", "properties": {}, "additionalProperties": False}
    if written is None:
        return None, closed
    format, schema = _format(written.media_type), converter.whole(written.schema)
    files: tuple[str, ...] = ()
    if format == "text":
        schema = _as_text(schema, written.media_type)
    elif format != "json":
        schema, files = _as_form(schema, converter, has_files=format == "multipart")
    is_whole = "properties" not in schema or "object" not in types(schema) or any(n in taken for n in named(schema))
    body = Body(format, _sent_as(written.media_type, format), is_whole, written.styles, files)
    if not is_whole:
        return body, closed | {key: schema[key] for key in _OF_THE_FIELDS if key in schema}
    is_required = written.is_required or schema.get("required")
    return body, closed | {"properties": {"body": schema}} | ({"required": ["body"]} if is_required else {})


def _as_text(schema: Schema, media_type: str) -> Schema:
    schema = without_null(schema)
    if {"object", "array"} & set(types(schema)) or schema.keys() & {"anyOf", "oneOf", "$ref"}:
        raise Unusable(f"its body is {essence(media_type)}, and only JSON, forms and text can be sent")
    return {key: value for key, value in schema.items() if key != "format"} or {"type": "string"}


def _as_form(schema: Schema, converter: Converter, *, has_files: bool) -> tuple[Schema, tuple[str, ...]]:
    """A form's schema, and the fields that are files."""
    schema = {"type": "object"} | converter.inlined(without_null(schema))
    if "object" not in types(schema):
        raise Unusable("its body is a form, but not one with fields")
    fields = {name: never_empty(converter.inlined(without_null(one))) for name, one in named(schema).items()}
    files = {name: with_files(one) for name, one in fields.items() if has_files and with_files(one) != one}
    return schema | ({"properties": fields | files} if fields else {}), tuple(files)


def essence(media_type: object) -> str:
    """A media type without its parameters."""
    return str(media_type).partition(";")[0].strip().lower()


def is_json(media_type: object) -> bool:
    """Also for such as `application/merge-patch+json` and `text/json`."""
    return bool(_JSON.fullmatch(essence(media_type)))


def _format(media_type: str) -> Format:
    if is_json(media_type) or essence(media_type) in ("*/*", "application/*"):
        return "json"
    formats: dict[str, Format] = {_FORM: "form", _MULTIPART: "multipart"}
    return formats.get(essence(media_type), "text")


def _preference(media_type: str) -> tuple[int, bool]:
    return _PREFERRED.index(_format(media_type)), essence(media_type) != "application/json"


def _sent_as(media_type: str, format: Format) -> str:
    """The `Content-Type`. What is sent is always UTF-8, whatever charset the document names."""
    if "*" in media_type or not re.fullmatch("[ -~]+", media_type):
        return "application/json" if format == "json" else "application/octet-stream"
    return re.sub(r"(?i)charset=\"?(?!utf-8)[\w-]+\"?", "charset=UTF-8", media_type.strip())
