"""Is there room for this call in the tool's quota? An approval's allowance is counted in the same way."""

from __future__ import annotations

import contextlib
from dataclasses import dataclass
from decimal import Decimal

from ...contract.options import Quota
from ...contract.refusals import refusal
from ...store.sql import Conflict, Statement
from ...store.tables import shares
from ..call.call import Call
from .turn import busy


@dataclass(frozen=True)
class Share:
    """One call's part of a quota, as things stood when it was read."""

    quota: Quota
    usage: shares.Usage
    amount: Decimal

    @property
    def fits(self) -> bool:
        quota, (calls, total) = self.quota, self.usage.used.plus(self.amount)
        return (quota.calls is None or calls <= quota.calls) and (quota.total is None or total <= Decimal(quota.total))

    def take(self, holder: str, revision: str) -> list[Statement]:
        return self.usage.take(holder, self.amount, revision)


def declared(call: Call) -> bool:
    return call.tool.quota is not None


async def check(call: Call) -> None:
    """A read takes its share at once. A write's is taken by its claim."""
    quota = call.tool.quota
    if quota and call.tool.effect == "read":
        await _take_now(call, quota)
    elif quota:
        call.draft.spendings.append(_required(await share(call, quota, "quota")).take)


async def _take_now(call: Call, quota: Quota) -> None:
    """Reads line up, since of all that decided from one revision only one could take its share."""
    engine, queue = call.engine, _bucket(call, quota, "quota").name + " share"
    if not await engine.queues.join(queue, engine.tuning.racing):
        raise refusal("RATE_LIMITED", "Too many calls of this tool are waiting.", retry_after=1)
    try:
        while True:
            with contextlib.suppress(Conflict):
                found, holder = _required(await _share_of(call, quota, "quota", "")), engine.store.ids.new("rd")
                # Like the read's audit event, its share needn't wait for the disk.
                return await engine.store.commit(found.take(holder, holder), alone=engine.work.alone, durable=False)
    finally:
        engine.queues.leave(queue)


async def share(call: Call, quota: Quota, kind: str) -> Share:
    """A write's part of its tool's "quota" or "allowance"."""
    draft = call.draft
    if draft.races_lost and (draft.quota_queue is None or draft.quota_queue not in draft.turns):
        # Calls that keep losing it to each other line up for it.
        draft.quota_queue = _bucket(call, call.tool.quota or quota, "quota").name + " share"
        if not await draft.turns.take(draft.quota_queue, call.engine.tuning.racing):
            raise busy()
    return await _share_of(call, quota, kind, draft.reclaimed.id if draft.reclaimed else "")


def _bucket(call: Call, quota: Quota, kind: str) -> shares.Bucket:
    who = call.origin.principal
    user = "" if quota.by == "tenant" else who.user
    task = call.origin.task if quota.by == "task" else ""
    name = call.engine.vault.hash(kind, call.tool.name, quota.by, who.tenant, user, task)
    return shares.Bucket(name, call.tool.name, who.tenant, quota.per)


async def _share_of(call: Call, quota: Quota, kind: str, holder: str) -> Share:
    """`holder` is the execution of which this is another attempt, if any is."""
    engine, bucket = call.engine, _bucket(call, quota, kind)
    amount = Decimal(0) if quota.of is None else _amount(call, quota.of)
    usage = None if holder else await shares.at_most(engine.store, bucket)
    if usage and (found := Share(quota, usage, amount)).fits:
        return found
    # One at a time, so that the first removes what has expired and the others needn't try to.
    if not await engine.queues.join(queue := f"{bucket.name} count", engine.tuning.racing):
        raise busy()
    try:
        return Share(quota, await shares.counted(engine.store, bucket, holder), amount)
    finally:
        engine.queues.leave(queue)


def _required(found: Share) -> Share:
    if found.fits:
        return found
    quota, wait = found.quota, found.usage.eases_in
    caps = [
        f"{quota.calls} calls" if quota.calls is not None else "",
        f"{quota.total} of {quota.of}" if quota.of else "",
    ]
    message = f"This would pass the limit of {' and '.join(filter(None, caps))} in {quota.per:g} seconds."
    raise refusal("QUOTA_EXCEEDED", message, retry_after=wait and round(wait + 0.001, 3))


def _amount(call: Call, name: str) -> Decimal:
    try:
        # A negative amount counts as nothing, so that it can't make room.
        return max(Decimal(str(call.arguments.values.get(name))), Decimal(0))
    except ArithmeticError:
        # "No amount" often means "all of it", which can't be counted.
        raise refusal("INVALID_ARGUMENTS", f"`{name}` counts against a limit, so it must be a number.") from None
