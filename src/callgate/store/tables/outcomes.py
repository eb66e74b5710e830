"""An execution's `outcome` column: its result or error, and the call that would undo it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from ...contract.pacing import paced
from ...contract.result import Error, ToolCall, error_from
from ...contract.returns import Answer
from ...contract.sizes import LARGE_ENCODED, LARGE_RESULT, dumps_in_pieces, is_large, loads_in_pieces
from ...contract.values import dumps, loads
from ...protocol.execution import ExecutionRow, State
from ..vault import Vault
from .requests import trimmed

_WITH_RESULT = (State.SUCCEEDED, State.ACCEPTED, State.COMPENSATED)


class Recorded(NamedTuple):
    """What is kept of an execution's outcome."""

    answer: Answer | None = None
    error: Error | None = None
    undo: ToolCall | None = None
    refusal: Error | None = None
    """What the downstream said to an unknown write. It becomes the error if a lookup shows that there was no effect."""
    undo_failed: bool = False
    """The `compensate` hook failed, so `undo` is missing, and the hook is asked again when that is needed."""

    def seal(self, vault: Vault, owner: str, encode: Callable[[Any], str] = dumps) -> bytes:
        error, refusal = self.error and self.error.to_dict(), self.refusal and self.refusal.to_dict()
        answer = self.answer and trimmed(self.answer, _NO_ANSWER)
        fields = answer, error, self.undo and vars(self.undo), refusal, self.undo_failed
        return vault.seal(trimmed(fields, _NOTHING_RECORDED), owner, encode)


_NO_ANSWER, _NOTHING_RECORDED = Answer(), Recorded()


def recorded(vault: Vault, write: ExecutionRow, decode: Callable[[str], Any] = loads) -> Recorded:
    if write.outcome is None:
        return Recorded()
    stored: list[Any] = vault.unseal(write.outcome, write.id, decode)
    stored += _NOTHING_RECORDED[len(stored) :]
    answer, error, undo, refusal, undo_failed = stored
    return Recorded(
        None if answer is None else Answer(*answer),
        error and error_from(error),
        undo and ToolCall(**undo),
        refusal and error_from(refusal),
        undo_failed,
    )


def error_of(vault: Vault, write: ExecutionRow) -> Error | None:
    """Why it failed or is unknown. A result, which may be large, isn't opened to find that there is no error."""
    return None if write.state in _WITH_RESULT else recorded(vault, write).error


async def sealed(vault: Vault, outcome: Recorded, owner: str) -> bytes:
    """As `Recorded.seal`, but beside the event loop if the result is large."""
    if outcome.answer and is_large((outcome.answer.data, outcome.answer.whole), LARGE_RESULT):
        # In a turn of its own, since an outcome mustn't wait behind its tenant's other large work.
        return await paced((owner,), outcome.seal, vault, owner, dumps_in_pieces)
    return outcome.seal(vault, owner)


async def opened(vault: Vault, write: ExecutionRow) -> Recorded:
    """As `recorded`, but beside the event loop if the result is large."""
    if write.outcome and len(write.outcome) > LARGE_ENCODED:
        return await paced((write.tenant, write.user_id), recorded, vault, write, loads_in_pieces)
    return recorded(vault, write)
