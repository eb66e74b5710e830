"""Which execution, if any, answers a call."""

from __future__ import annotations

from .execution import FAILED, ExecutionRow, State
from .policy import Policy


def holds_intent(write: ExecutionRow, tool: Policy, now: float) -> bool:
    """Whether a call without a key, and with this write's intent, is answered from it."""
    if write.holding:
        return True
    if write.state != State.SUCCEEDED or write.freed or tool.sets_state:
        return False
    return bool(write.task) or now - write.updated_at < tool.repeat_window


def uses_repeat(later: ExecutionRow | None, write: ExecutionRow) -> bool:
    """Whether `later` is the repeat that was allowed of `write`."""
    return later is not None and later.state not in (*FAILED, State.COMPENSATED) and later.began_after(write)
