"""Keeping SQLite safe in a process that was forked while it had a store open.

SQLite remembers, for the whole process, which locks it holds on each file. A child inherits that memory but not the
locks. If it opened the same store it would take none, and the parent, on closing, would delete the log that the child
was still committing to. So a child closes the connections that it inherited before it makes one of its own. That is
safe only if none was in use when it forked, and so a fork waits for a moment at which none is.
"""

from __future__ import annotations

import contextlib
import os
import threading
import time
import weakref
from pathlib import Path

import apsw

from ...contract.errors import StoreError

_LONGEST_WAIT = 2.0


class ForkGuard:
    """The process's connections to stores. Each use of one is inside `with guard:`, and those don't nest."""

    def __init__(self) -> None:
        self._door = threading.Lock()
        self._inside: list[None] = []
        """An item for each thread that is using a connection. Adding and removing one are atomic."""
        self._connections: weakref.WeakSet[apsw.Connection] = weakref.WeakSet()
        self._inherited: list[apsw.Connection] = []
        self._forked_in_use = False

    def __enter__(self) -> None:
        with self._door:
            self._inside.append(None)

    def __exit__(self, *error: object) -> None:
        self._inside.pop()

    def connect(self, path: Path) -> apsw.Connection:
        """A connection to a file that exists."""
        if self._forked_in_use:
            raise StoreError(
                "This process was forked while a SQLite store was busy, so it can't open one safely. "
                "Fork before any gate is open, or start the process with multiprocessing's 'spawn'."
            )
        for inherited in self._inherited:
            inherited.close()
        connection = apsw.Connection(str(path), flags=apsw.SQLITE_OPEN_READWRITE)
        self._connections.add(connection)
        return connection

    def _before_fork(self) -> None:
        self._door.acquire()
        give_up = time.monotonic() + _LONGEST_WAIT
        while self._inside and time.monotonic() < give_up:
            time.sleep(0.001)

    def _in_child(self) -> None:
        self._forked_in_use |= bool(self._inside)
        self._inherited += self._connections
        self._connections.clear()
        self._inside.clear()
        self._door.release()
        for connection in () if self._forked_in_use else self._inherited:
            # Closing must touch no file: they are still the parent's.
            with contextlib.suppress(apsw.ConnectionClosedError):
                connection.config(apsw.SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1)


guard = ForkGuard()
"""The one for this process."""

# Windows has no fork.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=guard._before_fork, after_in_parent=guard._door.release, after_in_child=guard._in_child)
