"""SQLite, for any number of processes on one machine.

Transactions that come together are committed together. While the disk is quick and the lock free, the event loop
commits them itself: waking a thread and sharing the GIL with it takes longer than the commit. Otherwise a thread does.
"""

from __future__ import annotations

import asyncio
import contextlib
import functools
import math
import operator
import os
import queue
import re
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import apsw

from ...contract.errors import StoreError
from .. import schema
from ..sql import LONG_PATIENCE, Conflict, Driver, Row, Spelling, Statement
from .forks import guard
from .thread import apart

_MARKS = {
    "now": "unixepoch('subsec')",
    "each": "json_each(:items)",
    "listed": "IN (SELECT value ->> 0 FROM json_each(:items))",
    "bytes": Spelling("unhex(:{})"),
    "unhex": Spelling("unhex({})"),
    "hex": Spelling("lower(hex({}))"),
    "hashes": "IN (SELECT unhex(value ->> 0) FROM json_each(:items))",
    "won": "TRUE",
    "group": "",
    "equals": Spelling("= :{}"),
    "unique": Spelling(":{}"),
    "unlocked": "",
    "name": "TEXT",
    "clustered": "WITHOUT ROWID",
    # With one writer at a time, rows are in the order of their commits, so a call's events enter no index.
    "inbox_key": "",
    "arrival": "rowid",
    "ids_can_repeat": "TRUE",
    "event_ids": "CREATE INDEX audit_events_id ON audit_events (id) WHERE link IS NOT NULL;",
}
_LARGEST_GROUP = 256
_QUICK = 0.001
"""The longest that an event loop is expected to wait for a commit; a tenth more for each transaction in it."""
_HEAVY = 200_000
"""Bytes in a transaction that would take longer than that, on any disk."""
_CHECKPOINT_PAGES = 4000
_INSIST = 0.03
"""How long a checkpoint may hold writers up while it waits for readers."""
_RACES = (apsw.SQLITE_CONSTRAINT_UNIQUE, apsw.SQLITE_CONSTRAINT_PRIMARYKEY)


@functools.lru_cache(maxsize=1024)
def _spell(sql: str) -> str:
    # A failed transaction is rolled back whole, so SQLite needn't copy pages to be able to undo one statement.
    return re.sub("^(INSERT|UPDATE) ", r"\1 OR FAIL ", sql.format_map(_MARKS))


@dataclass(slots=True)
class _Job:
    statements: Sequence[Statement]
    deadline: float
    durable: bool
    done: asyncio.Future[None] | None = None
    error: Exception | None = None


class Sqlite:
    """The `Driver` for a SQLite file, which is made if it isn't there. Any thread and event loop may use it."""

    def __init__(self, path: Path, patience: float) -> None:
        self._path, self._patience = path, patience
        self._deadline = time.monotonic() + patience
        try:
            # The ledger names users and tasks in the clear, so only its owner may read it.
            with contextlib.suppress(FileExistsError):
                os.close(os.open(path, os.O_CREAT | os.O_EXCL, 0o600))
            with guard:
                self._writer = guard.connect(path)
                self._configure()
        except (apsw.Error, OSError) as fault:
            raise StoreError(f"The SQLite store {path} can't be opened: {fault}") from None
        # In place of SQLite's own checkpoints, which would fall inside some caller's commit.
        self._writer.set_wal_hook(self._count_pages)
        self._wal_pages, self._slow, self._insisted = 0, False, 0.0
        self._syncs = True
        """Whether the writer is set to wait for the disk."""
        self._gathering: dict[asyncio.AbstractEventLoop, list[_Job]] = {}
        self._writing, self._cursor = threading.Lock(), self._writer.cursor()
        self._opened_on: int | None = None
        """The thread of the event loop that opened it, where calls are made."""
        self._readers: list[apsw.Connection] = []
        self._jobs: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._users = 1
        self._thread = threading.Thread(target=self._serve, name="callgate-sqlite", daemon=True)
        self._thread.start()

    def _configure(self) -> None:
        self._writer.set_busy_handler(self._keep_waiting)
        # On macOS a plain fsync leaves the data in the drive's cache.
        self._writer.execute("PRAGMA fullfsync = ON; PRAGMA checkpoint_fullfsync = ON")
        while not self._enter_wal():
            time.sleep(0.005)
        self._writer.execute("PRAGMA synchronous = FULL; PRAGMA cache_size = -16000; PRAGMA temp_store = MEMORY")
        self._writer.pragma("journal_size_limit", 32_000_000)

    def _enter_wal(self) -> bool:
        # SQLite doesn't call the busy handler when two processes change the journal mode at once.
        try:
            self._writer.pragma("journal_mode", "wal")
        except apsw.BusyError:
            if time.monotonic() > self._deadline:
                raise
            return False
        return True

    def _count_pages(self, connection: apsw.Connection, database: str, pages: int) -> int:
        self._wal_pages = pages
        return apsw.SQLITE_OK

    def _keep_waiting(self, tries: int) -> bool:
        if time.monotonic() >= self._deadline:
            return False
        # SQLite's own handler backs off to 100 ms, which starves a process whose neighbours are busy.
        time.sleep(0.0003 if tries < 50 else 0.003)
        return True

    async def read(
        self, sql: str, values: Mapping[str, Any], *, long: bool = False, one_row: bool = False
    ) -> list[Row]:
        try:
            if not long:
                # A WAL reader waits for nobody, and an indexed read costs less than a trip to a thread.
                with contextlib.suppress(apsw.BusyError):
                    return self._read_here(sql, values)
            return await apart(self._read, sql, values, self._patience)
        except apsw.Error as fault:
            raise StoreError(f"The SQLite store can't be read: {fault}") from None

    def _read_here(self, sql: str, values: Mapping[str, Any]) -> list[Row]:
        """On the writer if that is free, since each commit empties the page cache of every other connection."""
        # Another thread would keep calls from committing for as long as it waited for the GIL.
        if not (self._users and threading.get_ident() == self._opened_on and self._writing.acquire(blocking=False)):
            return self._read(sql, values, 0)
        try:
            with guard:
                self._deadline = 0
                return self._writer.execute(_spell(sql), values).fetchall()
        finally:
            self._writing.release()

    def _read(self, sql: str, values: Mapping[str, Any], patience: float) -> list[Row]:
        if not self._users:
            raise StoreError("The store is closed.")
        with guard:
            try:
                reader = self._readers.pop()
            except IndexError:
                reader = guard.connect(self._path)
            try:
                reader.set_busy_timeout(int(patience * 1000))
                return reader.execute(_spell(sql), values).fetchall()
            finally:
                self._readers.append(reader)

    async def write(
        self, statements: Sequence[Statement], *, long: bool = False, alone: bool = False, durable: bool = True
    ) -> None:
        if not self._users:
            raise StoreError("The store is closed.")
        job = _Job(statements, time.monotonic() + (LONG_PATIENCE if long else self._patience), durable)
        is_heavy = long or _bytes_in(statements) > _HEAVY
        if alone and not is_heavy and self._commit_here([job]):
            if job.error:
                raise job.error
            return
        loop = asyncio.get_running_loop()
        job.done = loop.create_future()
        if is_heavy or alone:
            self._jobs.put(job)
        elif loop in self._gathering:
            self._gathering[loop].append(job)
        else:
            self._gathering[loop] = [job]
            loop.call_soon(self._commit_gathered, loop)
        await job.done

    def _commit_gathered(self, loop: asyncio.AbstractEventLoop) -> None:
        group = self._gathering.pop(loop, [])
        if 0 < len(group) <= _LARGEST_GROUP and self._commit_here(group):
            _answer(group)
        else:
            for job in group:
                self._jobs.put(job)

    def _commit_here(self, group: list[_Job]) -> bool:
        """False if that would keep the event loop waiting, for a lock, a slow disk or a checkpoint."""
        slow = self._slow and any(job.durable for job in group)
        if slow or self._wal_pages >= _CHECKPOINT_PAGES or not self._writing.acquire(blocking=False):
            return False
        try:
            return not self._apply(group, deadline=0)
        finally:
            self._writing.release()

    def _serve(self) -> None:
        group: list[_Job] = []
        closing = False
        while group or not closing:
            with contextlib.suppress(queue.Empty):
                while len(group) < _LARGEST_GROUP and not closing:
                    if job := self._jobs.get(block=not group):
                        group.append(job)
                    else:
                        closing = True
            if group:
                group = self._commit(group)

    def _commit(self, group: list[_Job]) -> list[_Job]:
        """Answers the jobs of a group, and returns those that are still willing to wait for the lock."""
        with self._writing:
            locked = self._apply(group, min(job.deadline for job in group))
        now = time.monotonic() if locked else math.inf
        waiting = [job for job in group if job.deadline > now]
        answered: dict[asyncio.AbstractEventLoop, list[_Job]] = {}
        for job in group:
            if job.done and job.deadline <= now:
                answered.setdefault(job.done.get_loop(), []).append(job)
        for loop, jobs in answered.items():
            with contextlib.suppress(RuntimeError):
                loop.call_soon_threadsafe(_answer, jobs)
        if self._wal_pages >= _CHECKPOINT_PAGES:
            self._checkpoint()
        return waiting

    def _checkpoint(self) -> None:
        """If it fails, the next commit tries again."""
        with self._writing, guard, contextlib.suppress(apsw.Error):
            # A passive one never catches up with another process that keeps writing.
            behind, self._wal_pages = self._wal_pages >= 2 * _CHECKPOINT_PAGES, 0
            if behind := behind and time.monotonic() > self._insisted + 20 * _INSIST:
                self._insisted = self._deadline = time.monotonic() + _INSIST
            self._writer.wal_checkpoint(
                mode=apsw.SQLITE_CHECKPOINT_RESTART if behind else apsw.SQLITE_CHECKPOINT_PASSIVE
            )

    def _apply(self, group: list[_Job], deadline: float) -> bool:
        """Gives each job its error, if it has one. True if another process held the lock throughout."""
        self._deadline = deadline
        with guard:
            try:
                self._set_syncing(any(job.durable for job in group))
                # Nearly every group goes through whole, so savepoints are kept for the second try.
                if not self._transact(group, careful=False) and len(group) > 1:
                    self._transact(group, careful=True)
            except Exception as fault:
                for job in group:
                    job.error = StoreError(f"The SQLite store can't be written: {fault}")
                return isinstance(fault, apsw.BusyError)
            finally:
                if self._writer.in_transaction:
                    with contextlib.suppress(apsw.Error):
                        self._writer.execute("ROLLBACK")
        return False

    def _set_syncing(self, syncs: bool) -> None:
        """At NORMAL, a power cut can lose only the end of the log, and the next commit at FULL syncs all before it."""
        if syncs != self._syncs:
            # SQLite applies this pragma as it prepares it, so a cached statement mustn't stand in.
            self._cursor.execute(f"PRAGMA synchronous = {'FULL' if syncs else 'NORMAL'}", can_cache=False)
            self._syncs = syncs

    def _transact(self, group: list[_Job], *, careful: bool) -> bool:
        cursor = self._cursor
        cursor.execute("BEGIN IMMEDIATE")
        for job in group:
            if careful:
                cursor.execute("SAVEPOINT job")
            job.error = self._run(cursor, job)
            if careful:
                cursor.execute("ROLLBACK TO job; RELEASE job" if job.error else "RELEASE job")
            elif job.error:
                cursor.execute("ROLLBACK")
                return False
        began = time.monotonic()
        cursor.execute("COMMIT")
        if self._syncs:
            self._slow = time.monotonic() - began > _QUICK * (1 + len(group) / 10)
        return True

    def _run(self, cursor: apsw.Cursor, job: _Job) -> Exception | None:
        try:
            for sql, values, required in job.statements:
                cursor.execute(_spell(sql), values)
                if required and not self._writer.changes():
                    return Conflict()
        except (apsw.ConstraintError, ValueError, TypeError, OverflowError) as fault:
            raced = getattr(fault, "extendedresult", None) in _RACES
            return Conflict() if raced else StoreError(f"The SQLite store refused a write: {fault}")
        return None

    async def open(self) -> int:
        self._opened_on = threading.get_ident()
        return await self._prepare(self._version)

    async def migrate(self) -> int:
        return await self._prepare(self._migrate)

    async def _prepare(self, work: Callable[[], int]) -> int:
        def guarded() -> int:
            with self._writing, guard:
                # Another process may be migrating a large store.
                self._deadline = time.monotonic() + LONG_PATIENCE
                return work()

        try:
            return await apart(guarded)
        except apsw.Error as fault:
            raise StoreError(f"The SQLite store {self._path} can't be prepared: {fault}") from None

    def _migrate(self) -> int:
        self._writer.execute("BEGIN IMMEDIATE; CREATE TABLE IF NOT EXISTS callgate_migrations (version INTEGER)")
        found = self._version()
        self._writer.execute(schema.migration(found, "sqlite", _MARKS)).fetchall()
        self._writer.execute("COMMIT")
        return found

    def _version(self) -> int:
        if not self._writer.execute("SELECT 1 FROM sqlite_schema WHERE name = 'callgate_migrations'").get:
            return 0
        return int(self._writer.execute("SELECT max(version) FROM callgate_migrations").get or 0)

    async def sibling(self) -> Driver:
        self._users += 1
        return self

    async def close(self) -> None:
        self._commit_gathered(asyncio.get_running_loop())
        self._users -= 1
        if not self._users:
            self._jobs.put(None)
            await apart(self._finish)

    def _finish(self) -> None:
        self._thread.join()
        with guard:
            while self._readers:
                self._readers.pop().close()
            self._writer.close()


def _bytes_in(statements: Sequence[Statement]) -> int:
    size = 0
    for _, values, _ in statements:
        size += sum(map(operator.length_hint, values if isinstance(values, tuple) else values.values()))
    return size


def _answer(jobs: list[_Job]) -> None:
    for job in jobs:
        if job.done is None or job.done.done():
            continue
        if job.error:
            job.done.set_exception(job.error)
        else:
            job.done.set_result(None)
