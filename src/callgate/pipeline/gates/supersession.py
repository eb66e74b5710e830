"""What a call does to the task's other requests of the same tool. The approval gate asks this.

When 600 becomes 400, the 600 mustn't run too. But only a resource or an intent says that two calls are about one
thing, and a refund for another order mustn't cancel this one.
"""

from __future__ import annotations

from ...store.tables.approvals import ApprovalRow
from ..actions import decisions
from ..call.call import Call


async def make_way(call: Call, others: list[ApprovalRow], *, is_new: bool) -> None:
    """`is_new`: the call has no request of its own. The model is told what became of each of the others."""
    plan = call.proposal.plan_id
    for other in others:
        if other.closed or (plan is not None and other.plan_id == plan):
            continue
        if other.runs and other.due_at is not None:
            may_be_overtaken = call.policy.sets_state and call.tool.resource
            unless = ", unless it is held up until after this one" if may_be_overtaken else ""
            call.remark(other.id, f"The earlier request {other.id} has been approved, and runs as well{unless}.")
        elif call.tool.resource or other.intent == call.draft.keys.intent:
            await decisions.close(call.engine, other, "superseded", "A later, different call took its place.")
            if other.state != "rejected":
                call.remark(other.id, f"This replaces the earlier request {other.id}, which will not run.")
        elif other.state == "pending":
            call.remark(other.id, f"The earlier request {other.id} is still open, and may run as well.")
        elif is_new and other.state != "rejected" and not other.runs:
            # This call may have been meant in its place, and only whoever approved it can say.
            await decisions.reopen(call.engine, other)
            call.remark(other.id, f"The earlier request {other.id} has not run, and now has to be approved again.")
