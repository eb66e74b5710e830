"""The sending of one receiver's notices. Every open gate that has the receiver runs one, and they take turns."""

from __future__ import annotations

import asyncio
import contextlib
import logging
from collections.abc import Sequence

from ..contract.errors import StoreError
from ..pipeline.runtime.settings import Settings
from ..protocol.change import Now
from ..store.audit.events import AuditEvent
from ..store.sql import Conflict, Statement
from ..store.store import Store
from ..store.tables import approvals, executions, notices, receivers
from ..store.tables.notices import NoticeRow
from ..store.tables.receivers import ReceiverRow
from . import client
from .notice import Notice
from .receiver import Fault, Trouble
from .relevance import Standing, tell_at
from .route import Notifying, Route
from .timing import ALONE_AFTER

log = logging.getLogger("callgate")


class Courier:
    """Its methods raise Conflict when another process has come first, and StoreError."""

    def __init__(self, store: Store, route: Route, notifying: Notifying, settings: Settings) -> None:
        self._store, self._route, self._settings = store, route, settings
        self._console_url, self._timing = notifying.console_url, notifying.timing
        # If this process dies while sending, the end of its lease stands in for the pause between requests.
        self._lease = max(min(self._timing.lease, settings.limits.lease), 1.5 * route.interval)
        self._passed = 0
        self._sending = asyncio.Lock()

    async def collect(self) -> None:
        """Make notices of the audit trail's new events."""
        receiver, _ = await self._load()
        self._passed = await notices.collect(self._store, receiver, self._passed)

    async def send_due(self) -> None:
        """Send what is due, for as long as the receiver is free."""
        async with self._sending:
            await self._send_due()

    async def _send_due(self) -> None:
        while True:
            # The row is read before the notices, so a turn taken from it proves that nobody has sent them meanwhile.
            receiver, now = await self._load()
            if receiver.gone or receiver.free_at > now:
                return
            if not (due := await notices.due(self._store, receiver.id, self._route.receiver._most_notices)):
                return
            if ready := await self._still_wanted(receiver, due, now):
                await self._deliver(receiver, self._one_request(ready))

    async def is_busy(self) -> bool:
        """Whether notices are due to a receiver that is taking them, which a closing gate should wait for."""
        receiver, _ = await self._load()
        return not receiver.failures and bool(await notices.due(self._store, receiver.id, 1))

    async def upkeep(self) -> None:
        """Record that the receiver is in use, and give up the notices that have been failing for days."""
        receiver, _ = await self._load()
        await self._store.commit([receivers.seen(receiver.id)])
        while old := await notices.older(
            self._store, receiver.id, self._timing.give_up, refused_only=not receiver.failures
        ):
            await notices.give_up(self._store, receiver, old, "undeliverable")

    async def _load(self) -> tuple[ReceiverRow, float]:
        route = self._route
        while (found := await receivers.load(self._store, route.id)) is None:
            # A purge has taken it for unused, after this process had been frozen or cut off for a week.
            await receivers.register(self._store, route.id, route.name, route.receiver.tenant, route.receiver.kinds)
        return found

    async def _still_wanted(
        self, receiver: ReceiverRow, due: Sequence[NoticeRow], now: float
    ) -> list[tuple[NoticeRow, Notice]]:
        """Those to send now. The others are removed, or postponed until it is known whether they need anybody."""
        ready: list[tuple[NoticeRow, Notice]] = []
        for row in due:
            if (event := notices.event_of(self._store.vault, row)) is None:
                await notices.give_up(self._store, receiver, [row], "altered")
                continue
            standing = await self._standing(event)
            at = tell_at(event, notices.reasons(event, receiver.wanted), standing, row.created_at)
            if at is None:
                await self._store.commit([notices.remove(receiver.id, [row])])
            elif at > now:
                await self._store.commit([notices.postpone(receiver.id, [row], at - now)])
            else:
                ready.append((row, Notice(event, standing.is_raised(event), self._console_url)))
        return ready

    async def _standing(self, event: AuditEvent) -> Standing:
        found = await executions.load(self._store, event.execution_id) if event.execution_id else None
        write = found[0] if found else None
        # Another process may serve a tool that this gate doesn't have.
        may_settle = True
        if write and (tool := self._settings.catalogue.versions(write.tool).get(write.version)):
            policy = self._settings.policy(tool)
            may_settle = policy.has_lookup or policy.sets_state or policy.dedupes_for is not None
        retries_at = None
        approval = await approvals.load(self._store, event.approval_id) if write and event.approval_id else None
        if approval and approval.due_at is not None:
            # It may be overdue, while no gate that has the tool is open.
            retries_at = max(min(approval.due_at, approval.expires_at), approval.read_at)
        return Standing(write, may_settle, self._settings.limits.lease, retries_at)

    def _one_request(self, ready: list[tuple[NoticeRow, Notice]]) -> list[tuple[NoticeRow, Notice]]:
        suspect = next((index for index, (row, _) in enumerate(ready) if row.refusals >= ALONE_AFTER), len(ready))
        together = ready[: max(suspect, 1)]
        return together[: self._route.receiver._how_many([notice for _, notice in together])]

    async def _deliver(self, receiver: ReceiverRow, batch: list[tuple[NoticeRow, Notice]]) -> None:
        await self._store.commit([receivers.take_turn(receiver, self._lease)])
        try:
            fault = await self._send_under_lease(receiver, [notice for _, notice in batch])
        except asyncio.CancelledError:
            # The gate is closing. Another needn't wait for the lease to run out.
            with contextlib.suppress(Conflict, StoreError, TimeoutError):
                async with asyncio.timeout(1):
                    await self._store.commit([receivers.end_turn(receiver, self._route.interval)])
            raise
        rows = [row for row, _ in batch]
        await self._store.commit(self._failed(receiver, rows, fault) if fault else self._delivered(receiver, rows))

    async def _send_under_lease(self, receiver: ReceiverRow, batch: Sequence[Notice]) -> Fault | None:
        sending = asyncio.create_task(client.send(self._route.receiver, batch, self._timing.request))
        try:
            while not (await asyncio.wait((sending,), timeout=self._lease / 4))[0]:
                await self._store.commit([receivers.renew_turn(receiver, self._lease)])
            return sending.result()
        finally:
            sending.cancel()
            await asyncio.wait((sending,))

    def _delivered(self, receiver: ReceiverRow, rows: Sequence[NoticeRow]) -> list[Statement]:
        if receiver.failures:
            log.info("%s is taking notices again.", receiver.name)
        ended = receivers.end_turn(receiver, self._route.interval, failures=0, delivered_at=Now())
        return [ended, notices.remove(receiver.id, rows)]

    def _failed(self, receiver: ReceiverRow, rows: Sequence[NoticeRow], fault: Fault) -> list[Statement]:
        gone = fault.trouble is Trouble.GONE
        if gone:
            log.error("%s says that it is gone (%s). Its notices wait until a gate reopens.", receiver.name, fault.code)
        elif not receiver.failures or fault.code != receiver.fault:
            log.warning("A notice to %s was not delivered (%s), and will be tried again.", receiver.name, fault.code)
        aside = self._timing.steps_aside(fault, rows[0].refusals)
        # A notice that has stepped aside is the likely cause, so the others aren't made to wait long for it.
        failures = min(receiver.failures, 1) if aside else receiver.failures
        pause = max(self._timing.pause(fault, failures), self._route.interval)
        facts = {"failures": receiver.failures + 1, "fault": fault.code, "fault_at": Now(), "gone": int(gone)}
        statements = [receivers.end_turn(receiver, pause, **facts)]
        if fault.trouble is Trouble.REFUSED:
            statements.append(notices.postpone(receiver.id, rows, aside, refused=True))
        return statements
