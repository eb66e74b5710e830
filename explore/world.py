"""One state of everything: the ledger, the workers, the requests on their way, and the downstream's books.

Time is abstract. The database's clock always reads NOW, and a tick moves every stored time back instead, down to a
floor below which no decision can tell two times apart. So there are finitely many states.
"""

import functools
import math
from typing import NamedTuple

from callgate.protocol.change import Change
from callgate.protocol.execution import ExecutionRow, Moment

from .calls import Call
from .gates import Claim
from .store import Store, is_leased

NOW = 100
LEASE = 0.5
"""A live worker renews it at each tick, so it has run out at the first tick that the worker misses."""
TIMEOUT = 2
SETTLE = 1
REPEAT_WINDOW = 2
KEY_TTL = 6
JUMP = 50
LONG_STEADY = TIMEOUT + SETTLE
"""After so many ticks, a jump of the clock no longer matters."""

DONE, QUEUED, REJECTED = "done", "queued", "rejected"


class Request(NamedTuple):
    """What one attempt has sent."""

    execution: str
    attempt: int
    call: Call
    order: int
    """Of its claim, among all claims."""
    left: int
    """Ticks in which it can still land. They don't run out while a live worker is waiting for its reply."""


class Effect(NamedTuple):
    """A line of the downstream's books."""

    execution: str
    call: Call
    order: int
    status: str
    key_kept: int = 0
    """For how many more ticks a `Keyed` downstream remembers its key."""


class Attempt(NamedTuple):
    """A body that is running."""

    execution: str
    number: int
    in_doubt: int
    order: int
    left: int = TIMEOUT
    """Ticks until its timeout, on the worker's steady clock."""
    sent: bool = False
    landed: bool = False
    timed_out: bool = False
    abandoned: bool = False
    lapsed: bool = False
    """Its worker has stalled, and woke to find its lease gone."""


class Held(NamedTuple):
    """A Change that has been decided and not yet committed, in a form that can be hashed."""

    what: str
    seen: ExecutionRow
    columns: tuple
    same_end: bool

    @classmethod
    def of(cls, what, change):
        return cls(what, change.seen, tuple(change.columns.items()), change.same_end)

    @property
    def change(self):
        return Change(self.seen, dict(self.columns), self.same_end)


class Worker(NamedTuple):
    """A process. It has no identity, so callers that are alike are one."""

    role: str
    """A "caller", "recovery", the "body" of a caller who has been answered, or the "decider" of a held change."""
    call: Call | None = None
    held: Held | Claim | None = None
    attempt: Attempt | None = None
    follows: str | None = None
    claimed: str | None = None
    joined: str | None = None
    sent: int = 0
    stalled: bool = False
    """Frozen, or cut off from the store: it renews nothing and records nothing."""


class World(NamedTuple):
    store: Store
    workers: tuple
    waves: tuple
    """Groups of calls, each of which begins when all callers before it have gone."""
    faults: int
    """How many more may happen."""
    repeats: int
    """How many more the application may allow."""
    requests: frozenset = frozenset()
    effects: tuple = ()
    steady_for: float = math.inf
    # The rest is known only to the checker.
    told: frozenset = frozenset()
    """The executions of whose success some caller has been told."""
    denied: frozenset = frozenset()
    """Those that were recorded as having had no effect, and haven't been proposed again."""
    allowed: int = 0
    """How many repeats have been allowed."""

    @property
    def claims(self):
        return sum(row.attempt for row in self.store.rows)

    def sight(self, row):
        """The row as a worker reads it, and that moment. No worker's wall clock has any part in it."""
        renewed = any(
            worker.attempt
            and not worker.stalled
            and worker.attempt.execution == row.id
            and is_leased(row, worker.attempt.number)
            for worker in self.workers
        )
        return _timed(row), Moment(NOW, not renewed, self.steady_for)

    def swap(self, old, new, **changes):
        """With one worker replaced, or gone if `new` is None."""
        workers = list(self.workers)
        workers.remove(old)
        if new:
            workers.append(new)
        return self._replace(workers=tuple(sorted(workers, key=hash)), **changes)

    def with_store(self, store):
        """With the ledger changed.

        A held change whose fence no longer holds can only fail, so its worker goes back to reading at once. After that
        no revision is needed to tell old from new, and all are reset.
        """
        workers = []
        for worker in self.workers:
            if not worker.held or _can_commit(store, worker):
                workers.append(worker)
            elif worker.role != "decider":
                workers.append(worker._replace(held=None))
        rows = tuple([_plain(row, rank) for rank, row in enumerate(store.rows)])
        return self._replace(store=Store(rows, (), *store[2:]), workers=tuple(sorted(workers, key=hash)))

    def aged(self, ticks):
        """With the database's clock moved on."""
        store = self.store._replace(rows=tuple([_aged(row, ticks) for row in self.store.rows]))
        workers = tuple([_aged_worker(worker, ticks) if worker.held else worker for worker in self.workers])
        return self._replace(store=store, workers=workers)


def _can_commit(store, worker):
    held = worker.held
    if isinstance(held, Held):
        return store.admits(held.change)
    if store.lock(worker.call.resource, held.revision, "") is None:
        return False
    if held.again:
        return store.admits(Change(held.again, {}))
    return not any((row.key, row.generation) == (worker.call.key, held.generation) for row in store.rows)


@functools.cache
def _timed(row):
    """A stored row has only its rank for `started_at`. One that is being decided about gets the time back."""
    return row._replace(started_at=row.deadline - TIMEOUT)


def _floor(row):
    return NOW - (SETTLE if row.task else REPEAT_WINDOW)


@functools.cache
def _plain(row, rank):
    """The row with one value for all that no decision can depend on any more."""
    floor = _floor(row)
    row = row._replace(revision=0, created_at=0, due_at=0, started_at=rank)
    if row.task:
        row = row._replace(updated_at=floor)
    if not (row.holding and row.request.tool.policy.dedupes_for):
        row = row._replace(first_sent_at=NOW - KEY_TTL)
    if row.ended_at is not None or not row.holding:
        row = row._replace(lease_until=floor, deadline=floor)
    return row._replace(ended_at=floor) if row.ended_at is not None and not row.holding else row


@functools.cache
def _aged(row, ticks):
    floor = _floor(row)
    return row._replace(
        updated_at=max(row.updated_at - ticks, floor),
        lease_until=max(row.lease_until - ticks, floor),
        deadline=max(row.deadline - ticks, floor),
        ended_at=row.ended_at and max(row.ended_at - ticks, floor),
        first_sent_at=max(row.first_sent_at - ticks, NOW - KEY_TTL),
        straggles_until=row.straggles_until and max(row.straggles_until - ticks, NOW),
    )


def _aged_worker(worker, ticks):
    held = worker.held
    if not isinstance(held, Held):
        return worker
    if held.what == "RESEND":
        # The pipeline asks `may_resend` again just before it claims.
        return worker._replace(held=None)
    columns = tuple(
        (name, max(value - ticks, NOW) if name == "straggles_until" else value) for name, value in held.columns
    )
    return worker._replace(held=held._replace(seen=_aged(held.seen, ticks), columns=columns))
