"""An open store: transactions that carry their audit events, and that survive a lost acknowledgement."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from ..contract.errors import StoreError
from .audit.events import INBOX, TABLE, EventRow, insert_event, insert_event_again
from .drivers.thread import apart
from .ids import Ids
from .sql import Conflict, Driver, InDoubt, Interrupted, Row, Statement, insert, update
from .vault import Vault

REPLACE_META = "ON CONFLICT (name) DO UPDATE SET value = excluded.value"
"""The tail of an insert into `callgate_meta` that replaces the value of that name."""


class Store:
    """A database and its data key, for use on one event loop. `opening.open_store` makes one."""

    def __init__(self, driver: Driver, vault: Vault, patience: float, key_file: Path | None = None) -> None:
        self.driver = driver
        self.vault = vault
        self.patience = patience
        """Seconds for which a read or a commit waits on a database that is locked or unreachable."""
        self.ids = Ids()
        self.has_old_writes = False
        """Whether it was upgraded from format 1 with writes or requests in it, which have other hashes."""
        self.on_stored: Callable[[Sequence[EventRow]], None] | None = None
        """Called with the events of each transaction that this store has committed."""
        self._key_file = key_file
        self._probe: asyncio.Task[StoreError | None] | None = None

    async def read(self, sql: str, /, *, long: bool = False, **values: Any) -> list[Row]:
        """The rows of a query. `long` is for anything that isn't a few rows found by an index."""
        return await self._read(sql, values, long=long, one_row=False)

    async def read_row(self, sql: str, values: Mapping[str, Any]) -> Row:
        """For a short query that always gives exactly one row, and that many calls make."""
        return (await self._read(sql, values, long=False, one_row=True))[0]

    async def _read(self, sql: str, values: Mapping[str, Any], *, long: bool, one_row: bool) -> list[Row]:
        deadline = time.monotonic() + self.patience
        while True:
            try:
                return await self.driver.read(sql, values, long=long, one_row=one_row)
            except Conflict:
                await _pause(deadline, StoreError("The store keeps refusing a read."))
            except Interrupted as fault:
                await _pause(deadline, fault)

    async def commit(
        self,
        statements: Sequence[Statement],
        events: Sequence[EventRow] = (),
        *,
        long: bool = False,
        alone: bool = False,
        durable: bool = True,
    ) -> None:
        """Run the statements and store the events, all or nothing.

        Raises Conflict if a required statement found its row changed, InDoubt if the transaction may have been
        committed, and any other StoreError if it certainly wasn't. The options are those of `Driver.write`.
        """
        whole = [*statements, *map(insert_event, events)]
        deadline = time.monotonic() + self.patience
        try:
            await self.driver.write(whole, long=long, alone=alone, durable=durable)
        except Interrupted as fault:
            try:
                again = [*statements, *map(insert_event_again, events)]
                await self._commit_again(again, events, long, deadline, fault)
            except StoreError as later:
                # Whatever became of the later tries, the first may stand.
                raise InDoubt(str(later)) from None
        if events and self.on_stored:
            self.on_stored(events)

    async def _commit_again(
        self, whole: Sequence[Statement], events: Sequence[EventRow], long: bool, deadline: float, fault: StoreError
    ) -> None:
        while True:
            await _pause(deadline, fault)
            try:
                return await self.driver.write(whole, long=long)
            except Interrupted as again:
                fault = again
            except Conflict:
                # It may be our own first try that we ran into; its event would have been stored with it.
                if events and await self.has_event(events[0].id) and await self._is_confirmed(events[0].id):
                    return None
                raise

    async def _is_confirmed(self, event_id: str) -> bool:
        """A commit that was cut off while it waited for a standby can be read, but a failover would still lose it.

        A standby confirms commits in order, so a later one vouches for it, if the server is still the same.
        """
        await self.driver.write([self._touch()])
        return await self.has_event(event_id)

    async def check_writable(self) -> None:
        """Raises StoreError unless a durable commit goes through. Callers that come together share one commit."""
        if self._probe is None or self._probe.done():
            self._probe = asyncio.create_task(self._try_commit())
        if fault := await asyncio.shield(self._probe):
            raise StoreError(str(fault))

    async def _try_commit(self) -> StoreError | None:
        try:
            await self.commit([self._touch()])
        except Conflict:
            pass  # It takes another commit to make one.
        except StoreError as fault:
            return fault
        return None

    def _touch(self) -> Statement:
        """A change that means nothing."""
        return insert("callgate_meta", {"name": "touched", "value": str(time.time())}, tail=REPLACE_META)

    async def has_event(self, event_id: str) -> bool:
        """Whether this event is stored, and so whether the transaction that carried it was committed."""
        sql = f"SELECT 1 FROM {INBOX} WHERE id = :id UNION ALL SELECT 1 FROM {TABLE} WHERE id = :id"
        return bool(await self.read(sql, id=event_id))

    async def now(self) -> float:
        """The database's clock, in seconds."""
        return float((await self.read("SELECT {now}"))[0][0])

    async def wrapped_key(self) -> str | None:
        """The data key as it is stored, encrypted with the secret. None in a store that has none yet."""
        rows = await self.read("SELECT value FROM callgate_meta WHERE name = 'data_key'")
        return str(rows[0][0]) if rows else None

    async def change_secret(self, secret: str, event: EventRow) -> None:
        """Wrap the data key with a new secret, and delete the key file if that held the old one."""
        wrapped = await apart(self.vault.wrap, secret)
        await self.commit([update("callgate_meta", {"value": wrapped}, {"name": "data_key"})], [event])
        if self._key_file:
            self._key_file.unlink(missing_ok=True)

    async def sibling(self) -> Store:
        """The same store, for the event loop that calls this."""
        sibling = Store(await self.driver.sibling(), self.vault, self.patience)
        sibling.on_stored, sibling.has_old_writes = self.on_stored, self.has_old_writes
        return sibling

    async def close(self) -> None:
        """Close its connections. A sibling is closed separately."""
        await self.driver.close()


async def _pause(deadline: float, fault: StoreError) -> None:
    if time.monotonic() > deadline:
        raise fault
    await asyncio.sleep(0.02)
