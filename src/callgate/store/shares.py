"""What has been used of a quota or an allowance."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import MAX_PREC, Context, Decimal

from .revisions import REVISION, advance
from .sql import Now, Statement, insert
from .store import Store

EXACT = Context(prec=MAX_PREC)

# A write without effect has given its share back, and takes it again if it turns out to have happened.
_USAGE = f"""
SELECT here.revision, used.amount, used.calls, used.expires_at - {{now}}
FROM (SELECT {REVISION.format("bucket")} AS revision) here LEFT JOIN (
    SELECT s.amount, count(*) AS calls, min(s.expires_at) AS expires_at
    FROM callgate_shares s LEFT JOIN callgate_executions e ON e.id = s.holder
    WHERE s.bucket = :bucket AND s.expires_at > {{now}} AND s.holder <> :holder
        AND (e.state IS NULL OR e.state NOT IN ('FAILED_RETRYABLE', 'FAILED_FINAL'))
    GROUP BY s.amount
) used ON TRUE
"""
_AGAIN = "ON CONFLICT (bucket, holder) DO UPDATE SET amount = excluded.amount, expires_at = excluded.expires_at"


@dataclass(frozen=True)
class Usage:
    bucket: str
    revision: str | None
    calls: int
    total: Decimal
    eases_in: float | None

    def take(self, holder: str, amount: Decimal, window: float, revision: str) -> list[Statement]:
        share = {"bucket": self.bucket, "holder": holder, "amount": str(amount), "expires_at": Now(window)}
        return [advance(self.bucket, self.revision, revision), insert("callgate_shares", share, tail=_AGAIN)]


async def usage(store: Store, bucket: str, holder: str) -> Usage:
    """Without the share of `holder` itself, which a new attempt replaces."""
    rows = await store.read(_USAGE, long=True, bucket=bucket, holder=holder)
    used = [row for row in rows if row[1] is not None]
    total = Decimal(0)
    for _, amount, calls, _ in used:
        total = EXACT.fma(Decimal(amount), calls, total)
    return Usage(bucket, rows[0][0], sum(row[2] for row in used), total, min((row[3] for row in used), default=None))
