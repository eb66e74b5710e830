"""Rules about what a tool declares for the day that something goes wrong."""

from __future__ import annotations

from collections.abc import Iterator

from ... import wire
from ...contract.declaration import nearest
from ...contract.tool import AnyTool
from ..catalogue import Catalogue, intent_fields
from ..forms import Forms
from .fields import is_free_text
from .findings import Fault


def faults(tool: AnyTool, catalogue: Catalogue) -> Iterator[Fault]:
    """What the tool lacks or gets wrong in its owner, intent, resource, hooks, approval and quota."""
    if not (tool.owner or "").strip():
        yield Fault("no-owner", "It has no owner.", "Name the team that answers for it, with owner=.")
    if tool.effect == "read":
        return
    yield from _compensation(tool, catalogue)
    if tool.idempotent is not True:
        yield from _intent(tool)
    if not tool.idempotent and tool._hooks.lookup is None:
        yield Fault(
            "no-lookup",
            "It can't be looked up, so after a timeout it stays unknown until a person settles it.",
            "Add a lookup hook and settle=, or idempotent=Keyed() if the downstream drops repeats of the key.",
        )
    if tool.approvals and not tool.resource:
        yield Fault(
            "no-resource",
            "It needs approval and has no resource, so a corrected call leaves the first request open: both may run.",
            'Name what it changes, as in resource="order:{order_id}".',
        )
    if tool.effect == "irreversible" and not tool.hidden:
        if tool.approval is None:
            yield Fault("no-approval", "It is irreversible, and nobody approves it.", "Give it approval=Approval(...).")
        if tool._hooks.preview is None:
            yield Fault("no-preview", "It is irreversible, and has no preview.", "Add a preview hook for the approver.")
        if tool.quota is None:
            yield Fault("no-quota", "It is irreversible, and has no quota.", "Cap the harm with quota=Quota(...).")


def _intent(tool: AnyTool) -> Iterator[Fault]:
    intent = intent_fields(tool) or ()
    for field in Forms(tool._schema.document).fields():
        if field.steps[0] in intent and is_free_text(field):
            yield Fault(
                "free-text-intent",
                "It is free text in the intent, so a model that rewords it repeats the write.",
                f"Leave {field.steps[0]} out of intent=, or make it an enum.",
                field.path,
            )


def _compensation(tool: AnyTool, catalogue: Catalogue) -> Iterator[Fault]:
    for name in tool._undone_by:
        targets = [other for other in catalogue if name in (other.name, wire.alias(other.name))]
        if not targets:
            hint = nearest(name, [other.name for other in catalogue if other.name != tool.name]) or "."
            problem = f"Its compensation names {name!r}, which is no tool of this gate."
            yield Fault("compensation", problem, f"Give the gate that tool, or correct the name{hint}")
        elif any(target.effect == "read" for target in targets):
            yield Fault("compensation", f"Its compensation names {name}, a read.", "Name the write that undoes it.")
