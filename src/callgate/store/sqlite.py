"""SQLite, for any number of processes on one machine. One thread commits concurrent transactions together."""

from __future__ import annotations

import asyncio
import contextlib
import functools
import os
import queue
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import apsw

from ..contract.errors import StoreError
from .apart import apart
from .sql import LONG_PATIENCE, PATIENCE, Conflict, Driver, Row, Statement

_MARKS = {
    "now": "unixepoch('subsec')",
    "each": "json_each(:items)",
    "won": "TRUE",
    "name": "TEXT",
    "clustered": "WITHOUT ROWID",
}
_LARGEST_GROUP = 256
_RACES = (apsw.SQLITE_CONSTRAINT_UNIQUE, apsw.SQLITE_CONSTRAINT_PRIMARYKEY)


@functools.lru_cache(maxsize=1024)
def _spell(sql: str) -> str:
    return sql.format_map(_MARKS)


@dataclass(slots=True)
class _Job:
    statements: Sequence[Statement]
    done: asyncio.Future[None]
    deadline: float
    error: Exception | None = None


class Sqlite:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._deadline = time.monotonic() + PATIENCE
        try:
            # The ledger names users and tasks in the clear, so only its owner may read it.
            with contextlib.suppress(FileExistsError):
                os.close(os.open(path, os.O_CREAT | os.O_EXCL, 0o600))
            self._writer = apsw.Connection(str(path))
            self._writer.set_busy_handler(self._keep_waiting)
            while not self._enter_wal():
                time.sleep(0.005)
            self._writer.execute("PRAGMA synchronous = FULL; PRAGMA cache_size = -16000; PRAGMA temp_store = MEMORY")
        except (apsw.Error, OSError) as fault:
            raise StoreError(f"The SQLite store {path} can't be opened: {fault}") from None
        self._readers: list[apsw.Connection] = []
        self._jobs: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._users = 1
        self._thread = threading.Thread(target=self._serve, name="callgate-sqlite", daemon=True)
        self._thread.start()

    def _enter_wal(self) -> bool:
        # SQLite doesn't call the busy handler when two processes change the journal mode at once.
        try:
            self._writer.pragma("journal_mode", "wal")
        except apsw.BusyError:
            if time.monotonic() > self._deadline:
                raise
            return False
        return True

    def _keep_waiting(self, tries: int) -> bool:
        # SQLite's own handler backs off to 100 ms, which starves a process whose neighbours are busy.
        time.sleep(0.0003 if tries < 50 else 0.003)
        return time.monotonic() < self._deadline

    async def read(self, sql: str, values: Mapping[str, Any], *, long: bool = False) -> list[Row]:
        try:
            if not long:
                # A WAL reader waits for nobody, and an indexed read costs less than a trip to a thread.
                with contextlib.suppress(apsw.BusyError):
                    return self._read(sql, values, 0)
            return await apart(self._read, sql, values, PATIENCE)
        except apsw.Error as fault:
            raise StoreError(f"The SQLite store can't be read: {fault}") from None

    def _read(self, sql: str, values: Mapping[str, Any], patience: float) -> list[Row]:
        if not self._users:
            raise StoreError("The store is closed.")
        try:
            reader = self._readers.pop()
        except IndexError:
            reader = apsw.Connection(str(self._path), flags=apsw.SQLITE_OPEN_READWRITE)
        try:
            reader.set_busy_timeout(int(patience * 1000))
            return reader.execute(_spell(sql), values).fetchall()
        finally:
            self._readers.append(reader)

    async def write(self, statements: Sequence[Statement], *, long: bool = False) -> None:
        if not self._users:
            raise StoreError("The store is closed.")
        done = asyncio.get_running_loop().create_future()
        self._jobs.put(_Job(statements, done, time.monotonic() + (LONG_PATIENCE if long else PATIENCE)))
        await done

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
        self._deadline = min(job.deadline for job in group)
        waiting = []
        try:
            self._apply(group)
        except Exception as fault:
            with contextlib.suppress(apsw.Error):
                self._writer.execute("ROLLBACK")
            if isinstance(fault, apsw.BusyError):
                now = time.monotonic()
                waiting = [job for job in group if job.deadline > now]
                group = [job for job in group if job.deadline <= now]
            for job in group:
                job.error = StoreError(f"The SQLite store can't be written: {fault}")
        for loop in {job.done.get_loop() for job in group}:
            with contextlib.suppress(RuntimeError):
                loop.call_soon_threadsafe(_answer, [job for job in group if job.done.get_loop() is loop])
        return waiting

    def _apply(self, group: list[_Job]) -> None:
        # Nearly every group goes through whole, so savepoints are kept for the second try.
        if not self._transact(group, careful=False) and len(group) > 1:
            self._transact(group, careful=True)

    def _transact(self, group: list[_Job], *, careful: bool) -> bool:
        cursor = self._writer.cursor()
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
        cursor.execute("COMMIT")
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

    async def migrate(self, scripts: Sequence[str]) -> int:
        try:
            return await apart(self._migrate, scripts)
        except apsw.Error as fault:
            raise StoreError(f"The SQLite store {self._path} can't be prepared: {fault}") from None

    def _migrate(self, scripts: Sequence[str]) -> int:
        self._deadline = time.monotonic() + LONG_PATIENCE
        if (found := self._version()) >= len(scripts):
            return found
        self._writer.execute("BEGIN IMMEDIATE; CREATE TABLE IF NOT EXISTS callgate_migrations (version INTEGER)")
        found = self._version()
        for version, script in enumerate(scripts[found:], found + 1):
            self._writer.execute(_spell(script))
            self._writer.execute("INSERT INTO callgate_migrations VALUES (?)", (version,))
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
        self._users -= 1
        if not self._users:
            self._jobs.put(None)
            await apart(self._finish)

    def _finish(self) -> None:
        self._thread.join()
        while self._readers:
            self._readers.pop().close()
        self._writer.close()


def _answer(jobs: list[_Job]) -> None:
    for job in jobs:
        if job.done.done():
            continue
        if job.error:
            job.done.set_exception(job.error)
        else:
            job.done.set_result(None)
