"""A tool's readiness card: the questions that a reviewer asks before it goes live, answered from its declaration."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ..contract.options import REQUESTER, Approval, Keyed, Quota
from ..contract.tool import AnyTool
from .catalogue import intent_fields
from .forms import Forms
from .lint.fields import is_amount
from .stats import duration

_EFFECTS = {"read": "it only reads", "write": "a write", "irreversible": "an irreversible write"}


def card(tool: AnyTool, roles: Mapping[str, frozenset[str]]) -> dict[str, str]:
    """The answer to each question, by a short name for it. `roles` gives each role's permissions."""
    examples = len(tool.examples)
    return {
        "touches": _touches(tool, [role for role, granted in roles.items() if tool.permission in granted]),
        "worst_effect": _worst(tool),
        "repeat": _repeat(tool),
        "timeout": f"after {duration(tool.timeout)}, {_timeout(tool)}",
        "approval": _approval(tool),
        "undo": _undo(tool),
        "version": f"{tool.version}, owned by {tool.owner or 'nobody'}",
        "tests": f"{examples} example{'s' * (examples > 1)} for callgate check" if examples else "no examples",
    }


def _touches(tool: AnyTool, roles: Sequence[str]) -> str:
    what = " in ".join(filter(None, (tool.resource, tool.system))) or "no declared system or resource"
    who = f"for holders of {tool.permission}" if tool.permission else "for anyone"
    who = "only as a compensation" if tool.hidden else who + f" ({', '.join(roles)})" * bool(roles)
    checks = [hook for hook in ("authorize", "visible") if getattr(tool._hooks, hook)]
    return f"{what}; {who}; " + (f"objects checked by {' and '.join(checks)}" if checks else "no check on the object")


def _worst(tool: AnyTool) -> str:
    parts = [_EFFECTS[tool.effect]]
    for field in Forms(tool._schema.document).fields() if tool.effect != "read" else ():
        if is_amount(field):
            form = next(form for form in field.forms if form.numeric)
            most = max(form.enum) if form.enum else form.high and form.high.value
            parts.append(f"{field.path} without limit" if most is None else f"{field.path} up to {_number(most)}")
    if tool.quota or tool.effect != "read":
        parts.append(f"at most {_quota(tool.quota)}" if tool.quota else "no quota")
    return "; ".join(parts)


def _number(value: object) -> str:
    return str(value).removesuffix(".0")


def _quota(quota: Quota) -> str:
    caps = [f"{quota.calls} calls"] * (quota.calls is not None) + [f"{quota.total} of {quota.of}"] * bool(quota.of)
    return f"{' and '.join(caps)} in {duration(quota.per)} for each {quota.by}"


def _repeat(tool: AnyTool) -> str:
    if tool.effect == "read":
        return f"answered from the cache for {duration(tool.cache)}" if tool.cache else "reads again"
    if tool.idempotent is True:
        return "runs again, and sets the same state"
    same = ", ".join(sorted(intent_fields(tool) or ()))
    return f"a call{f' with the same {same}' if same else ''} in the same task gets the first result, and doesn't run"


def _timeout(tool: AnyTool) -> str:
    if tool.effect == "read":
        return f"it is tried up to {tool.retry.attempts} times in all" if tool.retry.attempts > 1 else "it fails"
    ways = []
    if tool._hooks.lookup is not None:
        absent = "left to a person if absent"
        if tool.settle != "never":
            absent = f"taken as not done if still absent after {duration(tool.settle)}"
        ways.append(f"it is looked up, and {absent}")
    if isinstance(tool.idempotent, Keyed):
        ways.append(f"it is sent again under the same key, for up to {duration(tool.idempotent.ttl)}")
    elif tool.idempotent:
        ways.append("it is sent again while the caller waits")
    return "; ".join(ways) or "it stays unknown until a person resolves it"


def _approval(tool: AnyTool) -> str:
    return "; and ".join(map(_approver, tool.approvals)) or "nobody"


def _approver(approval: Approval) -> str:
    others = "someone else" if approval.count == 1 else f"{approval.count} others"
    who = "the requester" if approval.approver == REQUESTER else f"{others} with {approval.approver}"
    cases = ["when its condition holds"] if approval.when else []
    cases += [f"beyond {_quota(approval.allowance)}"] if approval.allowance else []
    notes = [f"may change {', '.join(approval.editable)}"] if approval.editable else []
    notes += ["it then waits for a commit"] if approval.run == "on_commit" else []
    return f"{who}, {', and '.join(cases) or 'every time'}" + (f" ({'; '.join(notes)})" if notes else "")


def _undo(tool: AnyTool) -> str:
    if tool.effect == "read":
        return "nothing to undo"
    if tool._hooks.compensate is None:
        return "it can't be undone: it has no compensation"
    return f"by {' or '.join(tool._undone_by) or 'a tool that its compensate hook chooses as it runs'}"
