"""An execution as the result that a principal may see."""

from __future__ import annotations

from typing import Any

from ...contract.refusals import Refusal
from ...contract.result import Result
from ...contract.returns import Answer
from ...protocol.execution import FAILED, State
from ...store.tables import executions
from ...store.tables.executions import ExecutionRow, Recorded
from ..call import hooks
from ..call.call import Call
from . import outcomes

_WITHHELD = Answer(message="Its result is not shown to this user.")
_REPLAYED = "Nothing new was done: this is the result of the same call, made earlier."
_MESSAGES: dict[str, str] = {
    State.PENDING: "It is still running. Don't say that it is done.",
    State.ACCEPTED: "It was accepted, but isn't confirmed yet. Don't say that it is done.",
    State.COMPENSATED: "It happened, and has since been undone.",
}


def disputed(entry: ExecutionRow) -> bool:
    """It was recorded as having had no effect, and then an attempt's late result said otherwise."""
    return entry.state in FAILED and entry.attention is not None


async def report(call: Call, entry: ExecutionRow, *, replayed: bool = False, record: Recorded | None = None) -> Result:
    record = record or executions.recorded(call.engine.vault, entry)
    if record.answer and call.tool._hooks.visible is not None:
        record = record._replace(answer=await seen(call, record.answer))
    return call.result(**describe(entry, record, replayed=replayed))


def describe(entry: ExecutionRow, record: Recorded, *, replayed: bool = False) -> dict[str, Any]:
    state = State.UNKNOWN if disputed(entry) else entry.state
    answer = record.answer
    said = (_REPLAYED if replayed else None, _MESSAGES.get(state), answer.message if answer else None)
    return {
        "status": outcomes.STATUS[state],
        "answer": answer,
        "message": " ".join(filter(None, said)) or None,
        "error": outcomes.UNKNOWN if state == State.UNKNOWN else record.error if state in FAILED else None,
        "replayed": replayed,
        "execution_id": entry.id,
        "approval_id": entry.approval_id,
    }


async def seen(call: Call, answer: Answer) -> Answer:
    """A write keeps its status whatever `visible` says, and loses only its data."""
    hook = call.tool._hooks.visible
    if hook is None or answer.data is None:
        return answer
    rows = call.tool._returns.revive(answer.for_hooks)
    listed = isinstance(answer.data, list) and isinstance(rows, list | tuple)
    try:
        with call.trail.gate("visible"):
            allowed = await hooks.visible(call, hook, rows if listed else [rows])
    except Refusal:
        return _WITHHELD
    if listed:
        return keep_rows(answer, allowed)
    return answer if allowed[0] else _WITHHELD


def keep_rows(answer: Answer, allowed: list[bool]) -> Answer:
    def kept(rows: object) -> object:
        return [row for row, keep in zip(rows, allowed, strict=True) if keep] if isinstance(rows, list) else rows

    return answer._replace(data=kept(answer.data), masked=kept(answer.masked))
