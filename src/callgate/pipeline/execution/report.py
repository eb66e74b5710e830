"""An execution as the result that a principal may see."""

from __future__ import annotations

import dataclasses
from typing import Any

from ...contract.refusals import error
from ...contract.result import Error, Result
from ...protocol.execution import FAILED, ExecutionRow, State
from ...store.tables import outcomes
from ...store.tables.executions import STATUS
from ...store.tables.outcomes import Recorded
from ..call import visibility
from ..call.call import Call

UNKNOWN = error("OUTCOME_UNKNOWN", "It isn't known whether this happened. It won't be done a second time.")

_REPLAYED = "Nothing new was done: this is the result of the same call, made earlier."
_MESSAGES: dict[str, str] = {
    State.PENDING: "It is still running. Don't say that it is done.",
    State.ACCEPTED: "It was accepted, but isn't confirmed yet. Don't say that it is done.",
    State.COMPENSATED: "It happened, and has since been undone.",
}


async def report(
    call: Call, write: ExecutionRow, *, replayed: bool = False, recorded: Recorded | None = None
) -> Result:
    """`recorded` saves decrypting the outcome, for a caller who has just stored it."""
    recorded = recorded or await outcomes.opened(call.engine.vault, write)
    if not call.admitted:
        recorded = bare(recorded)
    if recorded.answer and call.tool._hooks.visible:
        recorded = recorded._replace(answer=await visibility.of_write(call, recorded.answer))
    return call.result(**describe(write, recorded, replayed=replayed))


def bare(recorded: Recorded) -> Recorded:
    """For a caller who may hear how a write stands, and nothing that the tool said."""
    why = recorded.error
    if why is None or why.code == UNKNOWN.code:
        return Recorded()
    return Recorded(error=dataclasses.replace(why, message="It had no effect.", suggested_action=None))


def unknown(status: int | None) -> Error:
    """For a write that may have happened. `status` is the HTTP status, if an answer did come."""
    if status is None:
        return UNKNOWN
    return dataclasses.replace(
        UNKNOWN, message=f"The answer was HTTP {status}, which proves nothing. {UNKNOWN.message}"
    )


def describe(write: ExecutionRow, recorded: Recorded, *, replayed: bool = False) -> dict[str, Any]:
    """The arguments of `Call.result` for an execution as it stands."""
    state = State.UNKNOWN if write.disputed else write.state
    answer, why = recorded.answer, recorded.error if state in FAILED else None
    if state == State.UNKNOWN:
        answer, why = None, recorded.error if recorded.error and recorded.error.code == UNKNOWN.code else UNKNOWN
    said = (_REPLAYED if replayed else None, _MESSAGES.get(state), answer.message if answer else None)
    return {
        "status": STATUS[state],
        "answer": answer,
        "message": " ".join(filter(None, said)) or None,
        "error": why,
        "replayed": replayed,
        "execution_id": write.id,
        "approval_id": write.approval_id,
    }
