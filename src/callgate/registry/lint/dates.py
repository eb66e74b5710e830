"""The rule about dates, which a model that doesn't know what day it is may put in any year."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from ...contract.tool import AnyTool
from ..forms import Field, Forms
from .fields import name_of
from .findings import Fault

_DATE = re.compile(r"(?:^|_)(?:date|datetime|deadline)$|^date_(?:from|to|time)$|日期$")


def faults(tool: AnyTool) -> Iterator[Fault]:
    """Each date that no bound, validator or rule looks at."""
    for field in Forms(tool._schema.document).fields():
        if _is_date(field) and not _is_checked(tool, field):
            mend = "Give it both bounds, as in Field(ge=date(2020, 1, 1), le=...), or check it in a rule."
            yield Fault("unbounded-date", "It is a date in any year, past or future.", mend, field.path)


def _is_date(field: Field) -> bool:
    texts = [form for form in field.forms if form.type == "string" and form.typed and form.enum is None]
    return any(form.format in ("date", "date-time") or _DATE.search(name_of(field)) for form in texts)


def _is_checked(tool: AnyTool, field: Field) -> bool:
    if any(pattern.startswith("^2") for form in field.forms for pattern in form.patterns):
        # Such as ^202[5-9]-, which fixes the years.
        return True
    # Every tool of a policy has a rule that takes all its arguments, so only one that names this argument counts.
    if any(field.steps[0] in rule._wanted for rule in tool._hooks.rules):
        return True
    if tool._signature is None or not field.names:
        return False
    # JSON Schema has no bounds for a date, so they are read from what pydantic validates with.
    holders = (node.get("fields") for node in _nodes(tool._signature.adapter.core_schema))
    own = [fields[field.names[-1]] for fields in holders if isinstance(fields, dict) and field.names[-1] in fields]
    return any(map(_bounds, _nodes(own)))


def _bounds(node: dict[str, Any]) -> bool:
    if node.get("type") in ("date", "datetime"):
        has_lower = "ge" in node or "gt" in node or node.get("now_op") == "future"
        return has_lower and ("le" in node or "lt" in node or node.get("now_op") == "past")
    return node.get("type") == "function-after"


def _nodes(value: object) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict):
        yield value
        value = [inner for key, inner in value.items() if key != "default"]
    for inner in value if isinstance(value, list) else ():
        yield from _nodes(inner)
