"""Did each `sourced` value come from somewhere, or has the model made it up or taken it from a stranger's text?"""

from __future__ import annotations

from ...contract.refusals import refusal
from ...contract.result import FieldProblem
from ...contract.sources.paths import APPROVER, PRINCIPAL, USER, Wanted
from ...store.tables import approvals
from ..call import sources
from ..call.call import Call
from .approval import request_for

CODE = "UNSOURCED_ARGUMENT"
_MOST_NAMED = 20
_IN_WORDS = {USER: "the user's own words", PRINCIPAL: "the user's profile", APPROVER: "an approver"}


def unchecked(call: Call) -> bool:
    return bool(call.tool.sourced) and call.sources is None


async def check(call: Call) -> None:
    proposal, is_write = call.proposal, call.tool.effect != "read"
    values = sources.wanted(call.tool, call.arguments.given)
    if proposal.edit and proposal.approved:
        # What the approver hasn't changed was checked when it was proposed.
        before = {(one.path, one.text) for one in sources.wanted(call.tool, proposal.approved.arguments)}
        kept = proposal.approved.sources or {}
        named = [(_label(call, one), (one.path, one.text) in before) for one in values]
        call.trace({at: kept[at] if is_same else APPROVER for at, is_same in named if at in kept or not is_same})
        return
    found = await sources.find(call.engine, call.origin, values, proposal.vouched, proposal.reply_mark)
    missing = [one for one, source in zip(values, found, strict=True) if source is None]
    if not missing or (is_write and call.draft.undoes):
        call.trace({_label(call, one): source for one, source in zip(values, found, strict=True) if source})
    elif is_write and (request := await request_for(call)):
        # The identical call is how a request is committed, and its sources may have gone since it was checked.
        call.trace(approvals.requested(call.engine.vault, request).sources or {})
    else:
        fields = [FieldProblem(_label(call, one), problem(one)) for one in missing[:_MOST_NAMED]]
        raise refusal(CODE, f"It was not run: `{fields[0].path}` {fields[0].problem}", fields=fields)


def problem(value: Wanted) -> str:
    """It doesn't repeat the value, which may be a secret, or a stranger's."""
    if value.only is None:
        return "is not a value that a tool has given, or that the user has said."
    allowed = " or ".join(_IN_WORDS.get(name, f"a result of {name}") for name in value.only)
    return f"must come from {allowed}, and this value doesn't."


def _label(call: Call, value: Wanted) -> str:
    # A path can hold a key that the model chose.
    return call.audit.clean(value.path) or ""
