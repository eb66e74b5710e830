"""The rule that asks where a write's ids and recipients come from."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...contract.sources.paths import below
from ...contract.tool import AnyTool
from ..forms import Field, Forms
from .fields import name_of
from .findings import Fault

_ID = re.compile(
    r"(?:^|_)(?:ids?|uuids?|skus?)$|.+_no$|^(?:order|invoice|booking|tracking|ticket)_number$|(?:编号|单号)$"
)
_RECIPIENT = re.compile(
    r"(?:^|_)(?:payees?|recipients?|beneficiary|iban|account|account_number|emails?|email_address|phone|phone_number)$"
    r"|^(?:to|cc|bcc)$|(?:收款人|收件人|账号|账户|邮箱|手机号)$"
)
# The caller makes these up, as it should.
_OWN = re.compile(r"(?:^|_)(?:new|request|idempotency|correlation|trace|client|external)_")


def faults(tool: AnyTool) -> Iterator[Fault]:
    """One finding for all of a write's ids and recipients that aren't `sourced`."""
    if tool.effect == "read":
        return
    found = [field for field in Forms(tool._schema.document).fields() if _wants_source(tool, field)]
    if paths := list(dict.fromkeys(".".join(step for step in one.steps if step != "[]") for one in found)):
        listed = ", ".join(f'"{path}"' for path in paths)
        yield Fault(
            "unsourced",
            f"The model could make up {', '.join(paths)}, or take that from a stranger's text.",
            f"Declare sourced=[{listed}].",
        )


def _wants_source(tool: AnyTool, field: Field) -> bool:
    name, hook = name_of(field), tool._hooks.authorize
    is_chosen = any(form.type in ("string", "integer", "number") and form.enum is None for form in field.forms)
    if not is_chosen or _OWN.search(name) or _is_sourced(tool, field):
        return False
    # An id that `authorize` looks at has to be one of the principal's own.
    return bool(_RECIPIENT.search(name) or (_ID.search(name) and not (hook and hook.takes(field.steps[0]))))


def _is_sourced(tool: AnyTool, field: Field) -> bool:
    paths = list(tool.sourced)
    for step in field.steps:
        paths = paths if step == "[]" else below(paths, step)
        if "" in paths:
            return True
    return False
