"""The checks that catch a mistake in a tool's options when it is declared."""

from __future__ import annotations

import difflib
import re
import string
from collections.abc import Collection, Mapping
from typing import Any

from .errors import DeclarationError
from .options import Breaker, Keyed, Quota, Retry, approvals_in, require_number

_TYPES: dict[str, tuple[type, ...]] = {
    "permission": (str,),
    "resource": (str,),
    "idempotent": (bool, Keyed),
    "retry": (Retry,),
    "quota": (Quota,),
    "rate": (str,),
    "breaker": (Breaker,),
    "business_id": (str,),
    "errors": (Mapping,),
    "hidden": (bool,),
    "owner": (str,),
    "system": (str,),
    "tags": (list, tuple, set, frozenset),
    "examples": (list, tuple),
    "waive": (Mapping,),
}
_NAME = re.compile(r"[^\x00-\x1f\ud800-\udfff]{1,256}")


def is_tool_name(name: object) -> bool:
    """Whether a tool may have this name."""
    return isinstance(name, str) and bool(_NAME.fullmatch(name)) and name == name.strip()


def check_options(
    name: object,
    options: Mapping[str, Any],
    known: Collection[str],
    arguments: Collection[str],
    schema: Mapping[str, Any],
) -> None:
    if not is_tool_name(name):
        raise DeclarationError("give it a name= of 1 to 256 printable characters")
    for option in options:
        if option not in known:
            raise DeclarationError(f"there is no option {option}={nearest(option, known)}")
    if options.get("effect") not in ("read", "write", "irreversible"):
        raise DeclarationError('say effect="read", "write" or "irreversible"')
    if options.get("permission", "") == "":
        raise DeclarationError("say which permission= a principal needs, or permission=None for anyone")
    _check_values(options)
    if options["effect"] == "read":
        for option in ("approval", "resource"):
            if options.get(option):
                raise DeclarationError(f'{option}= is for writes: remove it, or say effect="write"')
    else:
        _check_write(options, arguments)
    approvals = approvals_in(options.get("approval"))
    for editable in (one for approval in approvals for one in approval.editable):
        _require_argument("an Approval's editable=", editable, arguments)
    for quota in (options.get("quota"), *(approval.allowance for approval in approvals)):
        if quota and quota.of is not None:
            _require_argument("a Quota's of=", quota.of, arguments)
            field = schema.get("properties", {}).get(quota.of)
            if isinstance(field, dict) and field.get("type") in ("boolean", "array", "object"):
                raise DeclarationError(f"a Quota can't sum `{quota.of}`: name a numeric argument in of=")


def _check_values(options: Mapping[str, Any]) -> None:
    for option, kinds in _TYPES.items():
        value = options.get(option)
        if not (value is None or isinstance(value, kinds) or (option == "breaker" and value is False)):
            raise DeclarationError(f"{option}= takes a {' or '.join(k.__name__ for k in kinds[:2])}, not {value!r}")
    for option in ("timeout", "settle", "version", "concurrency", "cache", "sla"):
        optional = option in ("concurrency", "cache", "sla")
        if option == "settle" and options.get(option) == "never":
            continue
        if option in options and not (optional and options[option] is None):
            whole = option in ("version", "concurrency")
            require_number(f"{option}=", options[option], zero=option == "settle", whole=whole)
    for code, meaning in (options.get("errors") or {}).items():
        if not (isinstance(code, str) and code.strip() and isinstance(meaning, str)):
            raise DeclarationError('write errors= as in {"ORDER_CLOSED": "The order can no longer be changed."}')
    if options.get("version", 1) >= 2**31:
        raise DeclarationError("version= must be below 2**31, which is the most that a store holds")
    if options.get("rate") is not None:
        # Imported here, since it is slow to load and most tools have no rate.
        import limits

        try:
            limits.parse_many(options["rate"])
        except ValueError:
            raise DeclarationError(f'write rate= as in "50/second", not {options["rate"]!r}') from None


def _check_write(options: Mapping[str, Any], arguments: Collection[str]) -> None:
    intent: Any = options.get("intent")
    if intent != "all":
        if not isinstance(intent, list | tuple):
            raise DeclarationError(
                'a write needs intent=: a tuple of the arguments that make two calls the same write, or "all"'
            )
        if arguments and not intent:
            raise DeclarationError('an empty intent= makes every call the same write: name arguments, or say "all"')
        for argument in intent:
            _require_argument("intent=", argument, arguments)
    if options.get("cache"):
        raise DeclarationError("cache= is for reads: remove it")
    try:
        paths = placeholders(options.get("resource") or "")
    except ValueError:
        raise DeclarationError('write resource= as in "order:{order_id}"') from None
    for path in paths:
        _require_argument("resource=", path.partition(".")[0], arguments)


def placeholders(template: str) -> list[str]:
    return [path for _, path, _, _ in string.Formatter().parse(template) if path is not None]


def _require_argument(where: str, name: str, arguments: Collection[str]) -> None:
    if name not in arguments:
        raise DeclarationError(
            f"{where} names `{name}`, which isn't among its arguments ({', '.join(arguments) or 'it has none'})"
        )


def nearest(word: str, known: Collection[str]) -> str:
    near = difflib.get_close_matches(word, known, n=1)
    return f"; did you mean {near[0]}?" if near else ""
