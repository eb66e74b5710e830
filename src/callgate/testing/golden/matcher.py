"""Whether a call's arguments are the ones that a case asks for."""

from __future__ import annotations

import unicodedata
from collections.abc import Mapping
from typing import Any

from ... import internal
from ...contract.options import Limits
from ...contract.tool import AnyTool
from ...contract.values import canonical, dumps, plain

CONTAINS, ONE_OF = "$contains", "$one_of"


def matcher(wanted: object) -> tuple[str, Any] | None:
    """The name and operand of `{$name: operand}`; None for a plain value."""
    if isinstance(wanted, dict) and len(wanted) == 1:
        ((name, operand),) = wanted.items()
        if name.startswith("$"):
            return name, operand
    return None


def alternatives(wanted: object) -> list[Any]:
    """The plain values that would match."""
    match matcher(wanted):
        case None:
            return [wanted]
        case name, list(values) if name == ONE_OF:
            return values
    return []


def differences(tool: AnyTool, given: dict[str, Any] | None, wanted: Mapping[str, Any], limits: Limits) -> list[str]:
    """What is wrong, with sensitive values hidden. Arguments that `wanted` leaves out may be anything."""
    if given is None:
        return ["its arguments are not a JSON object"]
    values = _values(tool, given, limits)
    wrong = [name for name in wanted if not _matches(tool, given, values, name, wanted[name], limits)]
    if not wrong:
        return []
    got, asked = internal.schema_of(tool).redactor.redact(given), internal.schema_of(tool).redactor.redact(dict(wanted))
    return [
        f"{name} was {dumps(got.get(name)) if name in given else 'left out'}, expected {_spelt(asked.get(name))}"
        for name in wrong
    ]


def same(tool: AnyTool, one: dict[str, Any], other: dict[str, Any], limits: Limits) -> bool:
    """Whether two sets of arguments mean the same, once the tool's schema has read them."""
    return canonical(_values(tool, one, limits) or one) == canonical(_values(tool, other, limits) or other)


def _values(tool: AnyTool, given: dict[str, Any], limits: Limits) -> dict[str, Any] | None:
    """As the tool would get them, so that 50 and "50.00", or a default given or left out, are the same."""
    try:
        return internal.schema_of(tool).check(given, limits, []).values
    # A refusal, or whatever an application's own validator raises.
    except Exception:
        return None


def _matches(
    tool: AnyTool, given: dict[str, Any], values: dict[str, Any] | None, name: str, wanted: object, limits: Limits
) -> bool:
    value = (given if values is None else values).get(name)
    if (test := matcher(wanted)) and test[0] == CONTAINS:
        text = given.get(name) if name in given else plain(value)
        return isinstance(text, str) and _composed(test[1]).casefold() in _composed(text).casefold()
    for choice in alternatives(wanted):
        typed = None if values is None else _values(tool, given | {name: choice}, limits)
        if _composed(canonical(choice if typed is None else typed.get(name))) == _composed(canonical(value)):
            return True
    return False


def _composed(text: str) -> str:
    """Some editors save é as two characters, and no report could show the difference."""
    return unicodedata.normalize("NFC", text)


def _spelt(wanted: object) -> str:
    if test := matcher(wanted):
        return f"{'text that contains' if test[0] == CONTAINS else 'one of'} {dumps(test[1])}"
    return dumps(wanted)
