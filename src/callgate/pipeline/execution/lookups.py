"""Asking a tool's lookup whether a write took effect."""

from __future__ import annotations

from collections.abc import Iterator, Sized
from enum import Enum, auto
from numbers import Number

from ...store.tables.executions import ExecutionRow
from ..call import hooks
from ..call.call import Call


class Verdict(Enum):
    FOUND = auto()
    NOT_THERE = auto()
    CANT_TELL = auto()


async def look_up(call: Call, entry: ExecutionRow) -> tuple[Verdict, object]:
    hook = call.tool._hooks.lookup
    if hook is None:
        return Verdict.CANT_TELL, None
    found, error = await hooks.ask(call, hook, entry=entry)
    if error is None and found is None:
        return Verdict.NOT_THERE, None
    # A count of 0 or an empty list could be meant either way, and a wrong guess pays twice or never.
    if error or isinstance(found, Iterator | BaseException) or _is_empty(found):
        hooks.broken(call, hook, found, error)
        return Verdict.CANT_TELL, None
    return Verdict.FOUND, found


def _is_empty(found: object) -> bool:
    return not len(found) if isinstance(found, Sized) else isinstance(found, Number) and not found
