"""How long a thread that outlives its timeout stays inside the limits of the promise.

It does while its process can reach the store. A freeze, an outage or a stalled machine can end that, so its
request carries the time until which it held, and the downstream drops it if that is too long ago.
"""

import time

from callgate.pipeline.runtime.keeper import Keeper
from chaos import timing


class Renewals:
    def __init__(self):
        self._rounds = []

    def watch(self):
        """Notes when the keeper had its chance to renew leases, not whether it did."""
        renew = Keeper._renew

        async def watched(keeper):
            began = time.time()
            await renew(keeper)
            self._rounds.append((began, time.time()))

        Keeper._renew = watched

    def cover(self, since, deadline):
        for began, ended in list(self._rounds):
            if began > since and ended < deadline + timing.SETTLE / 2:
                deadline = max(deadline, began + timing.LEASE)
        return deadline
