"""Asking the application's `identity` function who a stored principal is now."""

from __future__ import annotations

import inspect

from ...contract.principal import Principal
from .settings import Settings
from .threads import Threads
from .timeouts import finish


class WrongAnswer(TypeError):
    """`identity` has a bug, so asking again won't help."""


async def identify(
    settings: Settings, threads: Threads, was: Principal
) -> tuple[Principal | None, BaseException | None]:
    """What it says of the principal, or why it couldn't say."""
    if (identity := settings.identity) is None:
        return was, None
    is_async = inspect.iscoroutinefunction(identity)
    now, fault = await finish(threads, lambda: identity(was), settings.limits.hook_timeout, is_async=is_async)
    if now is None or (isinstance(now, Principal) and (now.tenant, now.user) == (was.tenant, was.user)):
        return now, fault
    return None, WrongAnswer("it must return the same user as a Principal, or None")
