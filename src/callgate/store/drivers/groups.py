"""Sending the statements of callers who come together as one statement.

Most of what a short statement costs PostgreSQL is setting it up: opening its tables and indexes, and preparing their
conditions. A group pays for that once, and for one round trip and one commit.
"""

from __future__ import annotations

import asyncio
import functools
from collections.abc import Sequence
from typing import Any, NamedTuple

from psycopg import errors
from pydantic_core import to_json

from ..sql import Row
from .lanes import Lanes

_LARGEST = 8
"""A full group goes at once, so that the server works on it while this process prepares the next."""
_WORTH_PARTING = (
    errors.SerializationFailure,
    errors.DeadlockDetected,
    errors.LockNotAvailable,
    errors.ProgramLimitExceeded,
    errors.IntegrityError,
    errors.DataError,
    errors.ProgrammingError,
    errors.ReadOnlySqlTransaction,
)
"""After these nothing has been written, and a member may fare better alone. Any other fault is every member's."""


class _Member(NamedTuple):
    values: Sequence[Any]
    answer: asyncio.Future[Row | None]


class Groups:
    """Gathers those who come in one turn of the event loop, so that nobody waits for a group to fill."""

    def __init__(self, lanes: Lanes, patience: float) -> None:
        self._lanes, self._patience, self._loop = lanes, patience, asyncio.get_running_loop()
        self._gathering: dict[bytes, list[_Member]] = {}

    def join(self, text: bytes, values: Sequence[Any]) -> asyncio.Future[Row | None]:
        """The future gives this member's row, or None if nothing was done for it and it must be sent alone."""
        if not self._gathering:
            self._loop.call_soon(self._send_all)
        member = _Member(values, self._loop.create_future())
        members = self._gathering.setdefault(text, [])
        members.append(member)
        if len(members) == _LARGEST:
            self._send(text, members.copy())
            members.clear()
        return member.answer

    def _send_all(self) -> None:
        gathered, self._gathering = self._gathering, {}
        for text, members in gathered.items():
            self._send(text, members)

    def _send(self, text: bytes, members: list[_Member]) -> None:
        members = [member for member in members if not member.answer.cancelled()]
        if len(members) > 1 and (listed := _as_json(members)):
            self._lanes.ask(text, [listed]).add_done_callback(
                functools.partial(self._answer, members, self._loop.time())
            )
        else:
            _part(members)

    def _answer(self, members: list[_Member], sent_at: float, sent: asyncio.Future[list[Row]]) -> None:
        fault = sent.exception()
        # A lock's timeout is sometimes reported as a cancellation. One of our own comes only when patience has run out.
        timed_out = isinstance(fault, errors.QueryCanceled) and self._loop.time() < sent_at + self._patience / 2
        if timed_out or isinstance(fault, _WORTH_PARTING):
            _part(members)
            return
        for place, member in enumerate(members):
            if member.answer.cancelled():
                continue
            if fault:
                member.answer.set_exception(fault)
            else:
                member.answer.set_result(sent.result()[place])


def _as_json(members: list[_Member]) -> str | None:
    try:
        return to_json([member.values for member in members], bytes_mode="hex").decode()
    except ValueError:
        # Half a surrogate pair, which is one member's fault.
        return None


def _part(members: list[_Member]) -> None:
    for member in members:
        if not member.answer.cancelled():
            member.answer.set_result(None)
