"""What has been used of a quota or an allowance.

A bucket's revision carries a ceiling on its use, which each share raises. While that leaves room, nothing is counted.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import MAX_PREC, ROUND_CEILING, Context, Decimal
from typing import NamedTuple

from ...protocol.change import Now
from ..sql import Row, Statement, insert
from ..store import Store
from .revisions import REVISION, advance

_EXACT = Context(prec=MAX_PREC)
# So that one amount with very many digits doesn't weigh on every later call.
_UPWARDS = Context(prec=40, rounding=ROUND_CEILING)
_REVISION = f"SELECT {REVISION.format('bucket')} AS revision"
# A write without effect has given its share back, and takes it again if it turns out to have happened.
_COUNT = f"""
SELECT here.revision, used.amount, used.calls, used.stands, used.expires_at - {{now}}
FROM ({_REVISION}) here LEFT JOIN (
    SELECT s.amount, (e.state IS NULL OR e.state NOT IN ('FAILED_RETRYABLE', 'FAILED_FINAL')) AS stands,
        count(*) AS calls, min(s.expires_at) AS expires_at
    FROM callgate_shares s LEFT JOIN callgate_executions e ON e.id = s.holder
    WHERE s.bucket = :bucket AND s.expires_at > {{now}} AND s.holder <> :holder
    GROUP BY 1, 2
) used ON TRUE
"""
_AGAIN = "ON CONFLICT (bucket, holder) DO UPDATE SET amount = excluded.amount, expires_at = excluded.expires_at"


class Sum(NamedTuple):
    calls: int = 0
    total: Decimal = Decimal(0)

    def plus(self, amount: Decimal, calls: int = 1) -> Sum:
        return Sum(self.calls + calls, _EXACT.fma(amount, calls, self.total))


@dataclass(frozen=True)
class Usage:
    bucket: str
    revision: str | None
    used: Sum
    ceiling: Sum
    """It includes the shares that were given back, since they may be taken again."""
    eases_in: float | None = None

    def take(self, holder: str, amount: Decimal, window: float, revision: str) -> list[Statement]:
        share = {"bucket": self.bucket, "holder": holder, "amount": str(amount), "expires_at": Now(window)}
        calls, total = self.ceiling.plus(amount)
        return [
            advance(self.bucket, self.revision, f"{revision} {calls} {_UPWARDS.plus(total)}"),
            insert("callgate_shares", share, tail=_AGAIN),
        ]


async def at_most(store: Store, bucket: str) -> Usage | None:
    """With its ceiling for what is used, if it has one."""
    ((revision,),) = await store.read(_REVISION, bucket=bucket)
    if revision is None:
        return None
    _, calls, total = revision.split()
    ceiling = Sum(int(calls), Decimal(total))
    return Usage(bucket, revision, ceiling, ceiling)


async def counted(store: Store, bucket: str, holder: str) -> Usage:
    """Without the share of `holder` itself, which a new attempt replaces."""
    rows = await store.read(_COUNT, long=True, bucket=bucket, holder=holder)
    taken = [row for row in rows if row[1] is not None]
    standing = [row for row in taken if row[3]]
    return Usage(bucket, rows[0][0], _sum(standing), _sum(taken), min((row[4] for row in standing), default=None))


def _sum(rows: Iterable[Row]) -> Sum:
    found = Sum()
    for _, amount, calls, *_ in rows:
        found = found.plus(Decimal(amount), calls)
    return found
