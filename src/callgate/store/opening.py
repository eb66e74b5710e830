"""From a URL and a secret to an open store of today's format."""

from __future__ import annotations

import contextlib
import os
from pathlib import Path

from ..contract.errors import DeclarationError, StoreError
from .audit.chain import first_marks
from .drivers.thread import apart
from .location import DefaultUrl, key_file_of, sqlite_file
from .schema import FORMAT
from .sql import PATIENCE, Conflict, Driver, insert
from .store import Store
from .upgrade import upgrade
from .vault import Vault, key_file_secret

_OLDER = "This store is older than this Callgate. Back it up: the first gate to open it will upgrade it."


async def open_store(
    url: str, secret: str | None, *, patience: float = PATIENCE, create: bool = True, upgrades: bool = True
) -> Store:
    """Open a store, and upgrade it if it is of an earlier format. Raises StoreError if it can't be opened.

    Without a `secret`, CALLGATE_SECRET is used, and failing that SQLite's key file. `patience` is the seconds for
    which a call waits on a store that is locked or unreachable. With `create=False`, a store that isn't there is
    an error, and nothing is made. With `upgrades=False`, so is one that would have to be upgraded.
    """
    if isinstance(url, DefaultUrl):
        url.check()
    secret = secret or os.environ.get("CALLGATE_SECRET")
    path = sqlite_file(url)
    path = path and path.resolve()
    key_file = path and key_file_of(path)
    # A key file is made after the tables. Looking for it first means that a store which another process is making
    # at this moment is never taken for a lost one.
    was_used = key_file is not None and os.path.exists(key_file)
    must_exist = was_used or not create
    if path and must_exist and not (os.path.exists(path) and os.path.getsize(path)):
        raise _absent(path, was_used)
    driver = await _driver(url, path, patience)
    try:
        found = _known(await driver.open())
        if must_exist and not found:
            raise _absent(path, was_used)
        store = Store(driver, Vault.new(), patience, None if secret else key_file)
        await _unlock(store, found, secret, key_file, upgrades)
        store.has_old_writes = bool(await store.read("SELECT 1 FROM callgate_meta WHERE name = 'old_writes'"))
        return store
    except BaseException:
        await driver.close()
        raise


async def _unlock(store: Store, found: int, secret: str | None, key_file: Path | None, upgrades: bool) -> None:
    """Give the store its data key, and bring it from the format `found` to today's."""
    if not (secret or key_file):
        raise StoreError("A PostgreSQL store needs a secret. Give the gate one, or set CALLGATE_SECRET.")
    wrapped = await store.wrapped_key() if found else None
    if not upgrades and (wrapped is None or found < FORMAT):
        raise StoreError(_OLDER)
    if wrapped is None:
        _known(await store.driver.migrate())
    if not secret:
        assert key_file
        secret = key_file_secret(key_file, create=wrapped is None)
    if wrapped is None:
        with contextlib.suppress(Conflict):
            await _begin(store, secret)
            return
        if (wrapped := await store.wrapped_key()) is None:
            raise StoreError("This store's data key has been removed, so nothing in it can be read. Restore a backup.")
    # Before an existing store is migrated, so that a wrong secret leaves it as it was.
    store.vault, wrapped_for = await apart(Vault.unwrap, wrapped, secret)
    if found < FORMAT:
        _known(await store.driver.migrate())
    if wrapped_for < FORMAT:
        if not upgrades:
            raise StoreError(_OLDER)
        await upgrade(store, wrapped, secret)


async def _begin(store: Store, secret: str) -> None:
    """Store a new data key and the start of the audit chain. Raises Conflict if another process came first."""
    meta = {"data_key": await apart(store.vault.wrap, secret), **first_marks(store.vault)}
    await store.commit(
        [
            insert("callgate_meta", {"name": name, "value": value}, required=True, tail="ON CONFLICT DO NOTHING")
            for name, value in meta.items()
        ]
    )


def _known(found: int) -> int:
    if found > FORMAT:
        raise StoreError(f"This store is newer than this Callgate (format {found}, where {FORMAT} is known): upgrade.")
    return found


def _absent(path: Path | None, was_used: bool) -> StoreError:
    if path and was_used:
        return StoreError(
            f"The store {path} is missing or empty, but its key file is there, so it has been used. A new one would "
            f"run earlier writes again. Restore it from a backup or, to start afresh, delete {key_file_of(path)}."
        )
    where = f"at {path}" if path else "in this PostgreSQL database"
    return StoreError(f"There is no store {where}. One is made when the application first opens its gate.")


async def _driver(url: str, path: Path | None, patience: float) -> Driver:
    if path:
        from .drivers.sqlite import Sqlite

        return await apart(Sqlite, path, patience)
    if url.startswith("sqlite:///"):
        raise StoreError("A ledger has to outlive a crash: name a file, as in sqlite:///gate.db.")
    if url.startswith(("postgresql://", "postgres://")):
        try:
            from .drivers.postgres import Postgres
        except ImportError as fault:
            raise DeclarationError("A PostgreSQL store needs its extra: pip install 'callgate[postgres]'") from fault
        return Postgres(url, patience)
    scheme = url.partition("://")[0] if "://" in url else ""
    found = f", not with {scheme}://" if scheme.replace("+", "").isalnum() else ""
    raise StoreError(f"The store's URL must start with sqlite:/// or postgresql://{found}.")
