"""The part of a change of format that needs the data key, and so can't be written in SQL.

The steps run after the SQL migrations, and before the store is used. Several processes may run them at once and any
may be killed, so a step must be harmless to repeat, and must change a row only if it is still as the step read it.
A step that raises Conflict is run again.

Steps sign old rows as they find them, so they must never run a second time: that would sign a forged row too. What
says that they have run is therefore no flag, which whoever can write to the database could clear. It is the format
that the data key is wrapped for, and wrapping takes the secret.
"""

from __future__ import annotations

import contextlib
from collections.abc import Awaitable, Callable

from .audit import index
from .drivers.thread import apart
from .sql import Conflict, update
from .store import Store
from .tables import api_keys, approvals, old_writes

Step = Callable[[Store], Awaitable[None]]

STEPS: tuple[Step, ...] = (
    api_keys.sign_old_keys,
    approvals.sign_old_requests,
    old_writes.name_old_writes,
    old_writes.widen_old_holds,
    index.add_old_links,
)
"""From format 1 to format 2, in order."""


async def upgrade(store: Store, wrapped: str, secret: str) -> None:
    """Run the steps on a store whose data key, `wrapped`, is wrapped for an earlier format. Then wrap it anew."""
    for step in STEPS:
        while True:
            if await store.wrapped_key() != wrapped:
                # Another process has finished.
                return
            with contextlib.suppress(Conflict):
                await step(store)
                break
    anew = await apart(store.vault.wrap, secret)
    with contextlib.suppress(Conflict):
        await store.commit([update("callgate_meta", {"value": anew}, {"name": "data_key", "value": wrapped})])
