"""What the registry says of each tool, as JSON values. A snapshot is a saved list of these."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ..contract.options import Approval, Keyed, Quota
from ..contract.tool import AnyTool
from ..contract.values import number, plain
from .catalogue import intent_fields

Facts = dict[str, Any]


def registry(tools: Iterable[AnyTool]) -> list[Facts]:
    """The facts of every version of every tool, by name and then version."""
    return [facts_of(tool) for tool in ordered(tools)]


def ordered(tools: Iterable[AnyTool]) -> list[AnyTool]:
    """The tools by name, and then by version."""
    return sorted(tools, key=lambda tool: (tool.name, tool.version))


def is_built_in(tool: AnyTool) -> bool:
    """Callgate's own `run_plan` or `undo_write`, which users can't mend."""
    return str(getattr(tool.function, "__module__", "")).startswith(("callgate.plans.", "callgate.pipeline."))


def facts_of(tool: AnyTool) -> Facts:
    """One version of a tool. Its `compensation` is None without a hook, and empty if the hook declares no tool.

    Like the tool's own, its `approval` is the first of its `approvals`.
    """
    intent, approvals = intent_fields(tool), list(map(_approval, tool.approvals))
    return {
        "name": tool.name,
        "version": tool.version,
        "description": plain(tool.description),
        "owner": tool.owner,
        "system": tool.system,
        "effect": tool.effect,
        "permission": tool.permission,
        "hidden": bool(tool.hidden),
        "sla": tool.sla,
        "timeout": tool.timeout,
        "intent": None if intent is None else sorted(intent),
        "resource": tool.resource,
        "idempotency": idempotency(tool),
        "compensation": list(tool._undone_by) if tool._hooks.compensate else None,
        "approval": approvals[0] if approvals else None,
        "approvals": approvals,
        "quota": _quota(tool.quota),
        "rate": tool.rate,
        "business_id": tool.business_id,
        "errors": plain(tool.errors or {}),
        "sourced": {path: only and list(only) for path, only in tool.sourced.items()},
        "untrusted": tool.untrusted if isinstance(tool.untrusted, bool) else list(tool.untrusted),
        "hooks": sorted({hook.kind for hook in tool._hooks.attached()} - {"when"}),
        "tags": sorted(map(str, tool.tags)),
        "examples": len(tool.examples),
        "schema": tool.schema,
        "returns": tool._returns.schema(),
    }


def idempotency(tool: AnyTool) -> str:
    """What makes a second send harmless: it is a `read`, it sets a `state`, it is `keyed`, or `none`."""
    if tool.effect == "read":
        return "read"
    return "keyed" if isinstance(tool.idempotent, Keyed) else "state" if tool.idempotent else "none"


def _approval(approval: Approval) -> Facts:
    return {
        "approver": approval.approver,
        "conditional": approval.when is not None,
        "allowance": _quota(approval.allowance),
        "count": approval.count,
        "editable": sorted(approval.editable),
        "run": approval.run,
    }


def _quota(quota: Quota | None) -> dict[str, Any] | None:
    if quota is None:
        return None
    return vars(quota) | {"total": None if quota.total is None else number(str(quota.total))}
