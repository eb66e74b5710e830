"""What has been used of a quota or an allowance.

A bucket's revision carries the sum of all its shares, and every share is added or removed together with a new
revision. While that sum leaves room, nothing else is read. When it doesn't, the shares that have expired are removed,
each once, and those that were given back are left out. So no call counts the window.
"""

from __future__ import annotations

import contextlib
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import MAX_PREC, ROUND_CEILING, Context, Decimal
from typing import NamedTuple

from ...contract.values import dumps
from ...protocol.change import Now
from ..sql import Conflict, Statement, insert
from ..store import Store
from .revisions import REVISION, advance

_EXACT = Context(prec=MAX_PREC)
_FINEST = Decimal("1e-40")
_BATCH = 1000
_REVISION = f"SELECT {REVISION.format('bucket')} AS revision"
_OF_BUCKET = "FROM callgate_shares WHERE bucket = :bucket"
_ALL = f"""SELECT here.revision, held.amount, held.calls FROM ({_REVISION}) here
LEFT JOIN (SELECT amount, count(*) AS calls {_OF_BUCKET} GROUP BY amount) held ON TRUE"""
_EXPIRED = f"""SELECT here.revision, old.holder, old.amount FROM ({_REVISION}) here
LEFT JOIN (
    SELECT holder, amount {_OF_BUCKET} AND expires_at <= {{now}} ORDER BY expires_at LIMIT {_BATCH}
) old ON TRUE"""
_FAILED = "e.state IN ('FAILED_RETRYABLE', 'FAILED_FINAL')"
# A write without effect has given its share back, and takes it again if it turns out to have happened.
_STANDING = f"""
SELECT here.*, back.amount, back.calls FROM (
    {_REVISION}, (SELECT amount {_OF_BUCKET} AND holder = :holder) AS own, (
        SELECT expires_at - {{now}} {_OF_BUCKET} AND holder <> :holder
            AND NOT EXISTS (SELECT 1 FROM callgate_executions e WHERE e.id = holder AND {_FAILED})
        ORDER BY expires_at LIMIT 1) AS eases_in
) here LEFT JOIN (
    SELECT amount, count(*) AS calls FROM (
        SELECT (SELECT amount {_OF_BUCKET} AND holder = e.id) AS amount FROM callgate_executions e
        WHERE {_FAILED} AND tool = :tool AND tenant = :tenant AND updated_at > {{now}} - :window AND id <> :holder
    ) failed WHERE amount IS NOT NULL GROUP BY amount
) back ON TRUE
"""
_AGAIN = "ON CONFLICT (bucket, holder) DO UPDATE SET amount = excluded.amount, expires_at = excluded.expires_at"


class Sum(NamedTuple):
    calls: int = 0
    total: Decimal = Decimal(0)

    def plus(self, amount: Decimal, calls: int = 1) -> Sum:
        """With negative `calls`, it takes shares out."""
        return Sum(self.calls + calls, _EXACT.fma(amount, calls, self.total))


class Bucket(NamedTuple):
    """The shares that count against one quota together. All are of one tool and one tenant."""

    name: str
    tool: str
    tenant: str
    window: float


@dataclass(frozen=True)
class Usage:
    bucket: Bucket
    revision: str | None
    used: Sum
    ceiling: Sum
    """It includes the shares that were given back, since they may be taken again."""
    eases_in: float | None = None

    def take(self, holder: str, amount: Decimal, revision: str) -> list[Statement]:
        name, amount = self.bucket.name, _short(amount)
        share = {"bucket": name, "holder": holder, "amount": str(amount), "expires_at": Now(self.bucket.window)}
        return [
            advance(name, self.revision, _carrying(revision, self.ceiling.plus(amount))),
            insert("callgate_shares", share, tail=_AGAIN),
        ]


async def at_most(store: Store, bucket: Bucket) -> Usage | None:
    """With the sum of all its shares for what is used. None if it has no sum yet."""
    ((revision,),) = await store.read(_REVISION, bucket=bucket.name)
    return None if (ceiling := _carried(revision)) is None else Usage(bucket, revision, ceiling, ceiling)


async def counted(store: Store, bucket: Bucket, holder: str) -> Usage:
    """Without the share of `holder` itself, which a new attempt replaces."""
    values = {"tool": bucket.tool, "tenant": bucket.tenant, "window": float(bucket.window), "holder": holder}
    await remove_expired(store, bucket.name)
    rows = await store.read(_STANDING, long=False, bucket=bucket.name, **values)
    revision, own, eases_in, *_ = rows[0]
    if (ceiling := _carried(revision)) is None:
        raise Conflict
    if own is not None:
        ceiling = _less(ceiling, [(own, 1)])
    given_back = [(amount, calls) for *_, amount, calls in rows if amount is not None]
    return Usage(bucket, revision, _less(ceiling, given_back), ceiling, eases_in and max(eases_in, 0.001))


async def remove_expired(store: Store, bucket: str) -> None:
    """It changes the bucket's revision if it finds any, so a claim that was decided before then reads again."""
    while True:
        rows = await store.read(_EXPIRED, bucket=bucket)
        revision, expired = rows[0][0], [row[1:] for row in rows if row[1] is not None]
        with contextlib.suppress(Conflict):
            if (ceiling := _carried(revision)) is None:
                await _add_up(store, bucket)
            elif not expired:
                return
            else:
                left = _less(ceiling, ((amount, 1) for _, amount in expired))
                delete = f"DELETE {_OF_BUCKET} AND holder {{listed}} AND {{won}}"
                await store.commit(
                    [
                        advance(bucket, revision, _carrying(store.ids.new("rv"), left)),
                        Statement(delete, {"bucket": bucket, "items": dumps(expired)}),
                    ]
                )


async def with_expired(store: Store) -> list[str]:
    """The buckets that have shares to remove."""
    rows = await store.read("SELECT DISTINCT bucket FROM callgate_shares WHERE expires_at <= {now}", long=True)
    return [bucket for (bucket,) in rows]


async def _add_up(store: Store, bucket: str) -> None:
    """Once, for a bucket of format 1, whose revision carries only an estimate."""
    rows = await store.read(_ALL, long=True, bucket=bucket)
    found = Sum()
    for _, amount, calls in rows:
        if amount is not None:
            found = found.plus(_short(Decimal(amount)), calls)
    await store.commit([advance(bucket, rows[0][0], _carrying(store.ids.new("rv"), found))])


def _carrying(revision: str, ceiling: Sum) -> str:
    return f"{revision} sum {ceiling.calls} {ceiling.total}"


def _carried(revision: str | None) -> Sum | None:
    if revision is None:
        return Sum()
    _, mark, *figures = revision.split()
    return Sum(int(figures[0]), Decimal(figures[1])) if mark == "sum" else None


def _less(whole: Sum, shares: Iterable[tuple[str, int]]) -> Sum:
    for amount, calls in shares:
        whole = whole.plus(_short(Decimal(amount)), -calls)
    return whole


def _short(amount: Decimal) -> Decimal:
    """Rounded up, so that one amount with very many decimal places doesn't weigh on every later call."""
    rounded = amount.quantize(_FINEST, ROUND_CEILING, _EXACT)
    return amount if rounded == amount and len(str(amount)) <= len(str(rounded)) else rounded
