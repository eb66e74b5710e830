"""Asking a tool's lookup whether a write took effect."""

from __future__ import annotations

from collections.abc import Iterator, Sized
from numbers import Number

from ...protocol.execution import ExecutionRow
from ...protocol.reconcile import Finding
from ..call import hooks
from ..call.call import Call


async def look_up(call: Call, write: ExecutionRow) -> tuple[Finding, object]:
    """With FOUND comes the write's result."""
    hook = call.tool._hooks.lookup
    if hook is None:
        return Finding.CANT_TELL, None
    found, fault = await hooks.ask(call, hook, write=write)
    if fault is None and found is None:
        return Finding.NOT_THERE, None
    # A count of 0 or an empty list could be meant either way, and a wrong guess pays twice or never.
    if fault or isinstance(found, Iterator | BaseException) or _is_empty(found):
        hooks.broken(call, hook, found, fault)
        return Finding.CANT_TELL, None
    return Finding.FOUND, found


def _is_empty(found: object) -> bool:
    return not len(found) if isinstance(found, Sized) else isinstance(found, Number) and not found
