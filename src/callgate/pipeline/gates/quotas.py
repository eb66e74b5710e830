"""Quotas and allowances."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal

from ...contract.options import Quota
from ...contract.refusals import refusal
from ...store.sql import Statement
from ...store.tables import shares
from ..call.call import Call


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
        return self.usage.take(holder, self.amount, self.quota.per, revision)


def bucket(call: Call, quota: Quota, kind: str) -> str:
    who = call.origin.principal
    user = "" if quota.by == "tenant" else who.user
    task = call.origin.task if quota.by == "task" else ""
    return call.engine.vault.hash(kind, call.tool.name, quota.by, who.tenant, user, task)


async def share(call: Call, quota: Quota, kind: str, holder: str) -> Share:
    store, name = call.engine.store, bucket(call, quota, kind)
    amount = Decimal(0) if quota.of is None else _amount(call, quota.of)
    if (usage := await shares.at_most(store, name)) and (found := Share(quota, usage, amount)).fits:
        return found
    return Share(quota, await shares.counted(store, name, holder), amount)


async def require(call: Call, quota: Quota, holder: str) -> Share:
    with call.trail.gate("quota"):
        found = await share(call, quota, "quota", holder)
        if not found.fits:
            caps = [
                f"{quota.calls} calls" if quota.calls is not None else "",
                f"{quota.total} of {quota.of}" if quota.of else "",
            ]
            message = f"This would pass the limit of {' and '.join(filter(None, caps))} in {quota.per:g} seconds."
            wait = found.usage.eases_in
            raise refusal("QUOTA_EXCEEDED", message, retry_after=wait and round(wait + 0.001, 3))
        return found


def _amount(call: Call, name: str) -> Decimal:
    try:
        # A negative amount counts as nothing, so that it can't make room.
        return max(Decimal(str(call.arguments.values.get(name))), Decimal(0))
    except ArithmeticError:
        # "No amount" often means "all of it", which can't be counted.
        raise refusal("INVALID_ARGUMENTS", f"`{name}` counts against a limit, so it must be a number.") from None
