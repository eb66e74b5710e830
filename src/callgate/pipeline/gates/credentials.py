"""Has this user credentials for the tool's system? The gate's `credentials` function says."""

from __future__ import annotations

import dataclasses
import inspect

from ...contract.refusals import Refusal, error, refusal
from ...contract.secrets.credentials import secret_texts
from ..call.call import Call
from ..runtime.timeouts import finish

# A vault that is down for a moment mustn't fail a plan for good.
_UNFETCHED = dataclasses.replace(error("INTERNAL_ERROR", "The user's credentials couldn't be fetched."), retryable=True)


def declared(call: Call) -> bool:
    return call.engine.settings.credentials is not None


async def check(call: Call) -> None:
    """Asks afresh, and leaves the answer in `call.credentials`."""
    engine, who = call.engine, call.origin.principal
    if (function := engine.settings.credentials) is None:
        return
    is_async = inspect.iscoroutinefunction(function)
    found, fault = await finish(
        engine.threads, lambda: function(who, call.tool.system), engine.limits.hook_timeout, is_async=is_async
    )
    if fault:
        # Its text is left out, since it may quote credentials that were never given to us, and so can't be masked.
        only_its_type = RuntimeError(f"it failed with {type(fault).__name__}").with_traceback(fault.__traceback__)
        call.audit.fault("credentials", only_its_type)
        raise Refusal(_UNFETCHED)
    if found is None:
        raise refusal("NO_CREDENTIALS", "This user has no credentials for that system.")
    call.use_credentials(found, secret_texts(found, public=(who.user, who.tenant)))
