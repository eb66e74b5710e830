"""An open store: transactions that carry their audit events, and that survive a lost acknowledgement."""

from __future__ import annotations

import asyncio
import contextlib
import os
import time
from collections.abc import Callable, Sequence
from importlib import resources
from pathlib import Path
from typing import Any

from ..contract.errors import DeclarationError, StoreError
from .audit.chain import first_marks
from .audit.events import EventRow, insert_event
from .drivers.thread import apart
from .ids import Ids
from .sql import PATIENCE, Conflict, Driver, InDoubt, Interrupted, Row, Statement, insert, update
from .vault import Vault, key_file_secret

_DATA_KEY = "SELECT value FROM callgate_meta WHERE name = 'data_key'"


class Store:
    def __init__(self, driver: Driver, vault: Vault, key_file: Path | None = None) -> None:
        self.driver = driver
        self.vault = vault
        self.ids = Ids()
        self.on_stored: Callable[[Sequence[EventRow]], None] | None = None
        self._key_file = key_file

    async def read(self, sql: str, /, *, long: bool = False, **values: Any) -> list[Row]:
        """`long` is for anything that isn't a few rows found by an index."""
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                return await self.driver.read(sql, values, long=long)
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
    ) -> None:
        """All or nothing. Raises Conflict if a required statement found its row changed."""
        whole = [*statements, *map(insert_event, events)]
        deadline = time.monotonic() + PATIENCE
        try:
            await self.driver.write(whole, long=long, alone=alone)
        except Interrupted as fault:
            try:
                await self._commit_again(whole, events, long, deadline, fault)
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
                if events and await self.has_event(events[0].id):
                    return None
                raise

    async def has_event(self, event_id: str) -> bool:
        half = "SELECT 1 FROM audit_events WHERE id = :id AND"
        return bool(await self.read(f"{half} {{waiting}} UNION ALL {half} link IS NOT NULL", id=event_id))

    async def now(self) -> float:
        return float((await self.read("SELECT {now}"))[0][0])

    async def change_secret(self, secret: str, event: EventRow) -> None:
        wrapped = await apart(self.vault.wrap, secret)
        await self.commit([update("callgate_meta", {"value": wrapped}, {"name": "data_key"})], [event])
        if self._key_file:
            self._key_file.unlink(missing_ok=True)

    async def sibling(self) -> Store:
        """The same store, for the event loop that calls this."""
        sibling = Store(await self.driver.sibling(), self.vault)
        sibling.on_stored = self.on_stored
        return sibling

    async def close(self) -> None:
        await self.driver.close()


async def _pause(deadline: float, fault: StoreError) -> None:
    if time.monotonic() > deadline:
        raise fault
    await asyncio.sleep(0.02)


def migrations() -> list[str]:
    files = (resources.files(__package__) / "migrations").iterdir()
    return [file.read_text(encoding="utf-8") for file in sorted(files, key=lambda file: file.name)]


async def open_store(url: str, secret: str | None) -> Store:
    secret = secret or os.environ.get("CALLGATE_SECRET")
    driver, key_file = await _connect(url)
    try:
        scripts = migrations()
        if (found := await driver.migrate(scripts)) > len(scripts):
            raise StoreError(
                f"This store is newer than this Callgate (format {found}, where {len(scripts)} is known): upgrade."
            )
        store = Store(driver, Vault.new(), None if secret else key_file)
        wrapped = await store.read(_DATA_KEY)
        if not secret:
            if key_file is None:
                raise StoreError("A PostgreSQL store needs a secret. Give the gate one, or set CALLGATE_SECRET.")
            secret = key_file_secret(key_file, create=not wrapped)
        if not wrapped:
            with contextlib.suppress(Conflict):
                await _begin(store, secret)
                return store
            wrapped = await store.read(_DATA_KEY)
        store.vault = await apart(Vault.unwrap, wrapped[0][0], secret)
        return store
    except BaseException:
        await driver.close()
        raise


async def _begin(store: Store, secret: str) -> None:
    meta = {"data_key": await apart(store.vault.wrap, secret), **first_marks(store.vault)}
    await store.commit(
        [
            insert("callgate_meta", {"name": name, "value": value}, required=True, tail="ON CONFLICT DO NOTHING")
            for name, value in meta.items()
        ]
    )


def sqlite_file(url: str) -> Path | None:
    """None unless the URL is SQLite's, and names a file."""
    name = url.removeprefix("sqlite:///")
    return None if name in (url, "", ":memory:") else Path(name).expanduser()


async def _connect(url: str) -> tuple[Driver, Path | None]:
    if path := sqlite_file(url):
        from .drivers.sqlite import Sqlite

        path = path.resolve()
        return await apart(Sqlite, path), path.with_name(path.name + ".key")
    if url.startswith("sqlite:///"):
        raise StoreError("A ledger has to outlive a crash: name a file, as in sqlite:///gate.db.")
    if url.startswith(("postgresql://", "postgres://")):
        try:
            from .drivers.postgres import Postgres
        except ImportError as fault:
            raise DeclarationError("A PostgreSQL store needs its extra: pip install 'callgate[postgres]'") from fault
        return Postgres(url), None
    scheme = url.partition("://")[0] if "://" in url else ""
    found = f", not with {scheme}://" if scheme.replace("+", "").isalnum() else ""
    raise StoreError(f"The store's URL must start with sqlite:/// or postgresql://{found}.")
