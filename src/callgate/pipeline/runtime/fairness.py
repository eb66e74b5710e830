"""Keeping one tenant's large inputs from slowing the other tenants of a process.

Most work on a large value is cut into pieces too short to notice. What can't be cut, such as encrypting it or storing
it, holds up every call in the process. So a tenant is charged for each such hold, and its next large input waits until
it has paid: long enough that fewer than one in a hundred of the others' calls meet one.

A small call waits here only as part of a large reply or plan, and nothing does while only one tenant is calling.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Coroutine
from typing import Any, TypeVar

from ...contract import pacing
from .clock import Clock
from .work import Work

T = TypeVar("T")

_WAIT_PER_HOLD = 200
"""Seconds of waiting that pay for holding the process for one."""
_CREDIT = 10.0
"""Seconds that a tenant may owe and not wait, so that a large input now and then goes straight in."""
_SPACING = 0.01
"""The least time between two turns of one tenant, since many short holds in a row make a long one."""
_WARY = 60.0
"""Seconds after a tenant has paid for a hold, for which even its middling inputs are kept off the event loop."""
_LATELY = 10.0
"""Seconds for which the process counts as shared after two tenants' calls have followed each other."""


class Fairness:
    """Which tenants owe what, in this process."""

    def __init__(self, clock: Clock, work: Work, longest_wait: float) -> None:
        self._clock, self._work, self._longest_wait = clock, work, longest_wait
        self._latest_tenant: str | None = None
        self._shared_until = -math.inf
        self._paid_at: dict[str, float] = {}

    def note(self, tenant: str) -> None:
        """This tenant is making a call."""
        if tenant != self._latest_tenant:
            if self._latest_tenant is not None:
                self._shared_until = self._clock.steady() + _LATELY
            self._latest_tenant = tenant

    @property
    def is_shared(self) -> bool:
        """Whether more than one tenant has called lately."""
        return self._clock.steady() < self._shared_until

    def is_queueing(self, tenant: str) -> bool:
        """Whether a large input of this tenant would find another ahead of it."""
        return pacing.is_taken((tenant,)) or pacing.is_taken(((self, tenant),))

    async def take(self, caller: tuple[str, str], work: Coroutine[Any, Any, T]) -> T:
        """Do large work in its tenant's turn, and at its tenant's cost."""
        try:
            await self.wait(caller)
        except BaseException:
            work.close()
            raise
        return await self.charged(caller[0], work)

    async def wait(self, caller: tuple[str, str]) -> None:
        """Until this tenant and user may begin large work."""
        tenant, user = caller
        self.note(tenant)
        if not self.is_shared:
            return
        async with pacing.turn(((self, tenant), user)):
            await self._work.pause(_SPACING)
            # What is still being worked on hasn't been charged for yet.
            while (self.owed(tenant) or pacing.is_taken((tenant,))) and self.is_shared and not self._work.closing:
                await self._work.pause(max(self.owed(tenant), _SPACING))

    async def charged(self, tenant: str, work: Coroutine[Any, Any, T]) -> T:
        """Do large work now, at this tenant's cost."""
        return await pacing.watched(work, functools.partial(self.charge, tenant))

    def charge(self, tenant: str, held: float) -> None:
        """This tenant's work has kept all others waiting for so many seconds."""
        if self.is_shared:
            now = self._clock.steady()
            self._paid_at = {other: at for other, at in self._paid_at.items() if at + _WARY > now}
            paid_at = max(self._paid_at.get(tenant, now), now) + held * _WAIT_PER_HOLD
            self._paid_at[tenant] = min(paid_at, now + _CREDIT + self._longest_wait)

    def has_held_lately(self, tenant: str) -> bool:
        """Whether it has held the others up, though perhaps not so much that it has to wait."""
        return self._paid_at.get(tenant, -math.inf) + _WARY > self._clock.steady()

    def owed(self, tenant: str) -> float:
        """Seconds for which its next large input has to wait."""
        return max(self._paid_at.get(tenant, -math.inf) - _CREDIT - self._clock.steady(), 0)
