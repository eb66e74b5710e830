"""A result, less the rows that the tool's `visible` hook keeps from this principal."""

from __future__ import annotations

from ...contract.refusals import Refusal, refusal
from ...contract.returns import Answer
from . import hooks
from .call import Call

_WITHHELD = Answer(message="Its result is not shown to this user.")


async def of_read(call: Call, rows: object, answer: Answer) -> Answer:
    """`rows` is what the tool returned. A single object that mayn't be seen refuses the read."""
    hook = call.tool._hooks.visible
    if hook is None or rows is None:
        return answer
    with call.audit.gate("visible"):
        if isinstance(rows, list | tuple) and not hasattr(rows, "_fields"):
            return _keep_rows(answer, await hooks.visible(call, hook, rows))
        if await hooks.visible(call, hook, [rows]) != [True]:
            raise refusal("PERMISSION_DENIED", "This user may not touch that.")
    return answer


async def of_write(call: Call, answer: Answer) -> Answer:
    """A write keeps its status whatever `visible` says, and loses only its data."""
    hook = call.tool._hooks.visible
    if hook is None or answer.data is None:
        return answer
    rows = await call.revived(answer)
    listed = isinstance(answer.data, list) and isinstance(rows, list | tuple)
    try:
        with call.audit.gate("visible"):
            allowed = await hooks.visible(call, hook, rows if listed else [rows])
    except Refusal:
        return _WITHHELD
    if listed:
        return _keep_rows(answer, allowed)
    return answer if allowed[0] else _WITHHELD


def _keep_rows(answer: Answer, allowed: list[bool]) -> Answer:
    def kept(rows: object) -> object:
        return [row for row, keep in zip(rows, allowed, strict=True) if keep] if isinstance(rows, list) else rows

    return answer._replace(data=kept(answer.data), masked=kept(answer.masked))
