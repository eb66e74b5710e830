"""An execution as the result that a principal may see."""

from __future__ import annotations

from typing import Any

from ...contract.refusals import error
from ...contract.result import Result, Status
from ...protocol.execution import FAILED, ExecutionRow, State
from ...store.tables import executions
from ...store.tables.executions import Recorded
from ..call import visibility
from ..call.call import Call

UNKNOWN = error("OUTCOME_UNKNOWN", "It isn't known whether this happened. It won't be done a second time.")

STATUS: dict[str, Status] = {
    State.PENDING: "pending",
    State.ACCEPTED: "pending",
    State.SUCCEEDED: "succeeded",
    State.FAILED_RETRYABLE: "failed",
    State.FAILED_FINAL: "failed",
    State.UNKNOWN: "unknown",
    State.COMPENSATED: "compensated",
}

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
    recorded = recorded or executions.recorded(call.engine.vault, write)
    if recorded.answer and call.tool._hooks.visible:
        recorded = recorded._replace(answer=await visibility.of_write(call, recorded.answer))
    return call.result(**describe(write, recorded, replayed=replayed))


def describe(write: ExecutionRow, recorded: Recorded, *, replayed: bool = False) -> dict[str, Any]:
    """The arguments of `Call.result` for an execution as it stands."""
    state = State.UNKNOWN if write.disputed else write.state
    answer = recorded.answer
    said = (_REPLAYED if replayed else None, _MESSAGES.get(state), answer.message if answer else None)
    return {
        "status": STATUS[state],
        "answer": answer,
        "message": " ".join(filter(None, said)) or None,
        "error": UNKNOWN if state == State.UNKNOWN else recorded.error if state in FAILED else None,
        "replayed": replayed,
        "execution_id": write.id,
        "approval_id": write.approval_id,
    }
