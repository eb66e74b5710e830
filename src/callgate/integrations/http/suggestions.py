"""What `callgate init` writes for an operation, and what it only suggests in comments."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ...contract.subschemas import named, types
from .operation import PLACEHOLDER, Operation

_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_REFERENCE = re.compile(r"reference|(external|client|request|out_?trade|biz)_?(id|no)", re.IGNORECASE)
_SAFE = ("GET", "HEAD")
_WRITING = {"add", "create", "insert", "save", "update", "modify", "delete", "del", "remove", "cancel", "revoke"}
_WRITING |= {"approve", "reject", "submit", "send", "publish", "reset", "enable", "disable"}
_READING = {"get", "list", "find", "fetch", "retrieve", "query", "search", "show"}
_CALLER = re.compile(r"((?P<tenant>tenant|org(ani[sz]ation)?)|user|operator|uid)(.?(id|name|code))?$", re.IGNORECASE)


def starting_keys(operation: Operation) -> dict[str, Any]:
    """The keys that come after `effect` and `permission`."""
    keys: dict[str, Any] = {}
    if operation.name.startswith(f"{operation.method} /"):
        keys["name"] = re.sub(r"\W+", "_", operation.name.lower()).strip("_")[:200]
    if not is_read(operation):
        keys["intent"] = "all"
        keys |= {"key_header": operation.key_header} if operation.key_header else {}
    return keys


def is_read(operation: Operation) -> bool:
    """Whether HTTP itself promises that it changes nothing, and its name doesn't say otherwise."""
    return operation.method in _SAFE and not _is_named_as_a_write(operation)


def _is_named_as_a_write(operation: Operation) -> bool:
    """A Spring handler that names no method takes all of them, so `GET /orders/delete` is common."""
    steps = [step for step in operation.path.partition("?")[0].split("/") if step and "{" not in step]
    words = {_first_word(operation.name) if "/" not in operation.name else "", _first_word(steps[-1] if steps else "")}
    return bool(words & _WRITING) and not words & _READING


def _first_word(name: str) -> str:
    found = re.search("[A-Z]?[a-z]+", name)
    return found[0].lower() if found else ""


def suggestions(operation: Operation, operations: Mapping[str, Operation]) -> Iterator[str]:
    """Lines of YAML for a person to check, and then to take out of their comments."""
    if is_read(operation):
        return
    if operation.method in _SAFE:
        yield f"# It is a {operation.method} named as a write. If it changes nothing, make it a read, with no intent."
    if operation.key_header:
        yield "idempotent: {ttl: 86400}  # if the service drops repeats of a key for that many seconds"
    if refusal := _refusal(operation):
        yield f"declined: {{when: {_quoted(refusal)}}}  # if such an answer always means that nothing was done"
    names = PLACEHOLDER.findall(operation.path)
    if names and all(map(_NAME.fullmatch, names)):
        steps = operation.path[1:].partition("?")[0].split("/")
        last = max(at for at, step in enumerate(steps) if "{" in step)
        yield f"resource: {_quoted('/'.join(steps[: last + 1]))}"
    reads = (one for one in operations.values() if one.path == operation.path and one.method == "GET" and is_read(one))
    read = next((one for one in reads if not one.is_alias), None)
    can_be_called = read and set(read.arguments.get("required", ())) <= set(named(operation.arguments))
    if read and can_be_called and (found := _found(operation, read)):
        missing = ", missing: 404" if operation.method == "DELETE" else ""
        caution = "" if operation.method == "DELETE" else "  # if no other write could make that true"
        yield "settle: 30"
        yield f"lookup: {{tool: {_quoted(read.name)}{missing}, found: {_quoted(found)}}}{caution}"


def _refusal(operation: Operation) -> str | None:
    """What would show an error inside a 200, if the answer looks like a wrapper that is made to hold one."""
    fields = operation.answer_fields
    for name in ("success", "succeeded", "isSuccess", "ok"):
        if "boolean" in fields.get(name, ()):
            return f"result.{name} == false"
    code = next((name for name in ("errcode", "errCode", "errorCode", "code") if name in fields), None)
    if code and fields.keys() & {"msg", "message", "errmsg", "errMsg", "errorMsg"}:
        return f"!(result.{code} in {[0, 200] if 'string' not in fields[code] else ['0', '200']})"
    return None


def credential_header(schemes: Iterable[Mapping[str, Any]]) -> str | None:
    """A line of YAML with the first header in which the service says that it takes credentials."""
    for scheme in schemes:
        kind = str(scheme.get("scheme") or scheme.get("type")).lower()
        if kind == "apikey" and scheme.get("in") == "header":
            return f'headers: {{{_quoted(str(scheme.get("name")))}: "${{API_KEY}}"}}'
        if kind == "basic":
            return 'headers: {Authorization: "Basic ${API_LOGIN}"}  # USER:PASSWORD in base64'
        if kind in ("bearer", "oauth2", "openidconnect"):
            return 'headers: {Authorization: "Bearer ${API_TOKEN}"}'
    return None


def caller_headers(operations: Iterable[Operation]) -> dict[str, str]:
    """The headers that seem to say who is calling, each with the expression that would fill it."""
    headers = {}
    for parameter in (one for operation in operations for one in operation.parameters if one.place == "header"):
        if found := _CALLER.search(parameter.name):
            headers[parameter.name] = "ctx.principal.tenant" if found["tenant"] else "ctx.principal.user"
    return headers


def _found(operation: Operation, read: Operation) -> str | None:
    if operation.method == "DELETE":
        return "result == null"
    parameters = {parameter.argument for parameter in operation.parameters}
    texts = [
        name
        for name, field in named(operation.arguments).items()
        if name not in parameters and _NAME.fullmatch(name) and "string" in types(field)
    ]
    required = operation.arguments.get("required", ())
    name = min(texts, key=lambda name: (not _REFERENCE.search(name), name not in required), default=None)
    if name is None:
        return None
    if operation.method == "POST" and not operation.path.endswith("}"):
        rows = "".join(f".{step}" if _NAME.fullmatch(step) else f"[{_quoted(step)}]" for step in read.rows)
        return f"result{rows}.exists(one, one.{name} == arguments.{name})"
    return f"result.{name} == arguments.{name}"


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
