"""Waiting within one process. It saves polling and wasted work; the store is what keeps writes single."""

from __future__ import annotations

import asyncio
import contextlib


class Queues:
    """First come, first served, by name."""

    def __init__(self) -> None:
        self._locks: dict[str, asyncio.Lock] = {}
        self._users: dict[str, int] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._locks

    async def join(self, name: str, timeout: float) -> bool:
        """True once it is our turn, after which we must `leave`."""
        lock = self._locks.setdefault(name, asyncio.Lock())
        self._users[name] = self._users.get(name, 0) + 1
        joined = False
        try:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(max(timeout, 0)):
                    joined = await lock.acquire()
            return joined
        finally:
            if not joined:
                self._forget(name)

    def leave(self, name: str) -> None:
        self._locks[name].release()
        self._forget(name)

    def _forget(self, name: str) -> None:
        self._users[name] -= 1
        if not self._users[name]:
            del self._users[name], self._locks[name]


class Turns:
    """The queues in which it is one call's turn, until it leaves them."""

    def __init__(self, queues: Queues) -> None:
        self._queues = queues
        self._held: list[str] = []

    def __contains__(self, name: str) -> bool:
        return name in self._held

    async def take(self, name: str, timeout: float) -> bool:
        """False if its turn didn't come in time."""
        if joined := await self._queues.join(name, timeout):
            self._held.append(name)
        return joined

    def leave(self, name: str | None) -> None:
        if name in self._held:
            self._held.remove(name)
            self._queues.leave(name)

    def leave_all(self) -> None:
        while self._held:
            self._queues.leave(self._held.pop())


class Changes:
    """Wakes those who are polling the store when this process has changed what they watch."""

    def __init__(self) -> None:
        self._watchers: dict[str, set[asyncio.Future[None]]] = {}

    async def wait(self, name: str, timeout: float) -> None:
        woken = asyncio.get_running_loop().create_future()
        watchers = self._watchers.setdefault(name, set())
        watchers.add(woken)
        try:
            await asyncio.wait((woken,), timeout=max(timeout, 0.001))
        finally:
            watchers.discard(woken)
            if not watchers and self._watchers.get(name) is watchers:
                del self._watchers[name]

    def announce(self, name: str) -> None:
        for woken in self._watchers.pop(name, ()):
            woken.set_result(None)

    def announce_all(self) -> None:
        for name in list(self._watchers):
            self.announce(name)


class Backoff:
    """Pauses that double from `first` up to `longest`."""

    def __init__(self, first: float, longest: float) -> None:
        self._next, self._longest = first, longest

    def __call__(self) -> float:
        pause, self._next = self._next, min(self._next * 2, self._longest)
        return pause
