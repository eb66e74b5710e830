"""Rules about what a tool declares for the day that something goes wrong."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ... import wire
from ...contract.declaration import nearest
from ...contract.tool import AnyTool
from ..catalogue import Catalogue, intent_fields
from ..forms import Field, Forms
from .fields import is_amount, is_free_text, name_of, snake
from .findings import Fault

_MAKES_TEXT = re.compile(
    r"(?:^|_)(?:comment|note|message|reply|post|e?mail|sms|tweet|review|feedback|issue|ticket|memo|reminder|task|todo"
    r"|notify|notification|notice|announcement|answer|question)s?(?:_|$)|评论|留言|消息|回复|邮件|短信|工单|备注|通知"
)
_WHY = re.compile(r"reason|explanation|justification|rationale|purpose|why|原因|理由")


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
    fields = [field for field in Forms(tool._schema.document).fields() if field.steps[0] in intent]
    needed = _distinguishing_text(tool, fields)
    for field in fields:
        if is_free_text(field) and field.steps[0] != needed:
            yield Fault(
                "free-text-intent",
                "It is free text in the intent, so a model that rewords it repeats the write.",
                f"Leave {field.steps[0]} out of intent=, or make it an enum.",
                field.path,
            )


def _distinguishing_text(tool: AnyTool, intent: list[Field]) -> str | None:
    """The argument without which two wanted writes would be one, such as the text of a comment on a ticket."""
    texts = [field for field in intent if is_free_text(field)]
    if len({field.steps[0] for field in intent}) > 1:
        told_apart = any(map(is_amount, intent))
        if told_apart or not _MAKES_TEXT.search(snake(tool.name)):
            return None
        texts = [field for field in texts if not _WHY.search(name_of(field))]
    # A model rewords a title less often than a body.
    texts.sort(key=lambda field: name_of(field) not in ("title", "subject", "标题"))
    return texts[0].steps[0] if texts else None


def _compensation(tool: AnyTool, catalogue: Catalogue) -> Iterator[Fault]:
    for name in tool._undone_by:
        targets = [other for other in catalogue if name in (other.name, wire.alias(other.name))]
        if not targets:
            hint = nearest(name, [other.name for other in catalogue if other.name != tool.name]) or "."
            problem = f"Its compensation names {name!r}, which is no tool of this gate."
            yield Fault("compensation", problem, f"Give the gate that tool, or correct the name{hint}")
        elif any(target.effect == "read" for target in targets):
            yield Fault("compensation", f"Its compensation names {name}, a read.", "Name the write that undoes it.")
