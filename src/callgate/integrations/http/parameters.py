"""An operation's path and parameters, with the ways in which generators bend OpenAPI undone."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any

from ..policy.reasons import is_credential
from ..policy.sections import HEADER_NAME
from .document import ApiDocument, Unusable
from .operation import PLACEHOLDER, Style, without_query_arguments
from .schemas import Schema

STYLES = {
    "path": ("simple", "label", "matrix"),
    "query": ("form", "spaceDelimited", "pipeDelimited", "deepObject"),
    "header": ("simple",),
    "cookie": ("form",),
}
_COLLECTIONS = {"ssv": "spaceDelimited", "pipes": "pipeDelimited", "tsv": "tabDelimited"}
# With these a value could choose another host, method or reading of the request.
_TRANSPORT = re.compile(
    r"host|accept(-encoding)?|content-(type|length|encoding)|transfer-encoding|connection|upgrade|te|expect|forwarded"
    r"|proxy-.*|x-forwarded-.*|x-real-ip|x-(original|rewrite)-ur[il]|x-(http-)?method(-override)?"
)
_KEY = re.compile(r"idempoten|paypal-request-id|repeatability-request-id|幂等", re.IGNORECASE)
_NOT_OF_THE_VALUE = ("name", "in", "required", "description")


def path_and_parameters(path: str, listed: Iterable[dict[str, Any]]) -> tuple[str, list[dict[str, Any]]]:
    """The path with only plain `{name}`s before any `?`, and the parameters that have a place in the request."""
    by_name = {(one.get("in"), str(one.get("name"))): one for one in listed}
    # Spring writes `/orders{?page}` and `{id:\d+}`, and a fragment only tells two operations of one path apart.
    path = re.sub(r"\{[?&][^{}]*\}|#.*", "", path)
    path = re.sub(r"\{[*+]?([^{}:?]+)(?::(?:[^{}]|\{[^{}]*\})*)?\??\}", r"{\1}", path)
    # Gin's and Express's own `/orders/:id`.
    path = re.sub(
        r"(?<=/)[:*](\w+)", lambda found: f"{{{found[1]}}}" if ("path", found[1]) in by_name else found[0], path
    )

    path, in_query = without_query_arguments(path)
    for key, name in in_query.items():
        declared = by_name.get(("path", name)) or by_name.pop(("query", name), {"schema": {"type": "string"}})
        by_name.setdefault(("query", key), declared | {"in": "query"})
    path, _, query = path.partition("?")
    if PLACEHOLDER.search(query):
        raise Unusable("its path has a parameter in part of a query's value")
    fixed = []
    for pair in filter(None, query.split("&")):
        key, _, value = pair.partition("=")
        # `?action=cancel` is what makes it this operation, whereas `?page=` only shows where a parameter goes.
        if value or ("query", key) not in by_name:
            by_name.pop(("query", key), None)
            fixed.append(pair)

    in_path = PLACEHOLDER.findall(path)
    for name in in_path:
        by_name.setdefault(("path", name), {"in": "path", "schema": {"type": "string"}})
    parameters = [one | {"name": name} for (place, name), one in by_name.items() if place != "path" or name in in_path]
    return ("" if path.startswith("/") else "/") + path + (f"?{'&'.join(fixed)}" if fixed else ""), parameters


def is_offered(parameter: Mapping[str, Any], document: ApiDocument) -> bool:
    """Whether it is outside the body, and the model's to choose."""
    place, name = parameter.get("in"), parameter["name"]
    if place not in STYLES or (place, name.lower()) in document.api_keys:
        return False
    if place in ("path", "query"):
        return True
    is_reserved = is_key(parameter) or is_credential(name) or _TRANSPORT.fullmatch(name.lower())
    return bool(HEADER_NAME.fullmatch(name)) and not is_reserved


def is_key(parameter: Mapping[str, Any]) -> bool:
    """Whether it is a header for an idempotency key."""
    if parameter.get("in") != "header" or not HEADER_NAME.fullmatch(name := parameter["name"]):
        return False
    may_be_key = re.search("request.?id|key|token", name, re.IGNORECASE)
    return bool(_KEY.search(name) or (may_be_key and _KEY.search(str(parameter.get("description")))))


def schema_of(parameter: Mapping[str, Any]) -> Schema:
    """OpenAPI 3 has it under `schema`, and Swagger among the parameter's own keys."""
    own = {key: value for key, value in parameter.items() if key not in _NOT_OF_THE_VALUE}
    example = {"example": own["example"]} if "example" in own else {}
    return example | own["schema"] if isinstance(own.get("schema"), dict) else own


def swagger_style(parameter: Mapping[str, Any]) -> Style:
    """The style that a `collectionFormat` means."""
    collection, is_paired = parameter.get("collectionFormat"), parameter["in"] in ("query", "formData")
    # Swagger has no object in a query. Generators write one for a map of the query's own parameters.
    is_map = parameter["in"] == "query" and schema_of(parameter).get("type") == "object"
    return Style(_COLLECTIONS.get(str(collection), "form" if is_paired else "simple"), collection == "multi" or is_map)


def openapi_style(written: Mapping[str, Any], place: str) -> Style:
    """The style of a parameter, or of a form's field, which is written as if in a query."""
    name = written["style"] if written.get("style") in STYLES[place] else STYLES[place][0]
    return Style(name, bool(written.get("explode", name == "form")))
