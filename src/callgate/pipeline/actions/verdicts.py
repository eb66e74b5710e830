"""A person's verdict on a write: whether it happened, and with what result."""

from __future__ import annotations

import contextlib
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from ...contract.errors import InvalidResult, StaleRevision
from ...contract.pacing import paced_if
from ...contract.principal import RESOLVE, Principal
from ...contract.refusals import error
from ...contract.returns import Answer, Returns
from ...contract.sentences import Sentence
from ...contract.sizes import LARGE_RESULT, is_large
from ...contract.values import field_at
from ...protocol import outcome
from ...protocol.execution import ExecutionRow, Moment
from ...protocol.outcome import Objection, Ruling
from ...protocol.policy import Policy
from ...protocol.reconcile import Action, next_step
from ...store.sql import Conflict
from ...store.tables import outcomes
from ...store.tables.outcomes import Recorded
from ..call import hooks
from ..call.call import Call
from ..call.stored import as_stored, restored_for_hooks
from ..execution import record
from ..runtime.engine import Engine
from .operators import require

PathsRead = Callable[[Engine, ExecutionRow], Awaitable[Sequence[str]]]
"""Gives the dotted paths in a write's result that plans have yet to read."""

_DID_NOT_HAPPEN = error("UNAVAILABLE", "An operator has checked, and it did not happen.")
# What a hook raises when it reaches for something that its `result` lacks.
_MISFITS = (LookupError, AttributeError, TypeError, ValueError)


@dataclass(frozen=True)
class Verdict:
    """What a person says of a write."""

    happened: bool
    note: str
    result: object = None
    revision: int | None = None
    """That of the write which they looked at, if they say."""


@dataclass(frozen=True)
class ResultWanted:
    """What a person who says that a write happened is asked to give as its result."""

    schema: dict[str, Any]
    """The JSON Schema of the tool's return type. It is empty if anything will do."""
    paths: Sequence[str]
    """The fields that a plan has yet to read."""
    for_compensation: bool
    """Whether the tool's `compensate` hook reads it."""
    business_id: str | None
    """The field that is its business id."""
    is_stored: bool
    """Whether the downstream gave a result already, when it accepted the write."""


async def resolve(
    engine: Engine, execution_id: str, by: Principal, verdict: Verdict, paths_read: PathsRead | None
) -> ExecutionRow:
    """Record the verdict. Without `paths_read` its result isn't checked, which suits only a throwaway store."""
    require(by, RESOLVE)
    if not isinstance(verdict.happened, bool):
        raise TypeError("happened must be True or False")
    while True:
        if (seen := await engine.ledger.load_watched(str(execution_id))) is None:
            raise LookupError("There is no such execution.")
        write, at = seen
        require(by, RESOLVE, write.tenant)
        if verdict.revision is not None and verdict.revision != write.revision:
            raise StaleRevision(Sentence("This write has changed since you looked at it, so nothing was done."))
        with contextlib.suppress(Conflict):
            # A verdict that is refused must leave the revision standing, so the lease is first expired on paper.
            expires = next_step(write, Policy(), at, caller_waits=False).action is Action.EXPIRE
            ruling = _ruling(engine, record.as_expired(write) if expires else write, verdict.happened, at)
            recorded = await _to_record(engine, write, verdict, paths_read) if ruling.cause else None
            if expires:
                ruling = _ruling(engine, write := await record.expire(engine, write), verdict.happened, at)
            call = await as_stored(engine, write)
            if call.named and recorded and recorded.answer:
                # The note may quote the result.
                answer, secrets_in = recorded.answer, call.named._returns.secrets
                call.conceal(await paced_if(is_large(answer), (write.id,), secrets_in, answer))
            facts: dict[str, Any] = {"by": by.user, "note": call.audit.clean(str(verdict.note))}
            facts |= {"happened": verdict.happened, "seen": verdict.revision}
            if recorded is None:
                await record.note(call, ruling, "acknowledged", **facts)
            else:
                await record.move(call, ruling, recorded, **facts)
            # Only the database knows the times that it has just set.
            return (await engine.ledger.load(write.id) or seen).write


async def result_wanted(engine: Engine, write: ExecutionRow, paths_read: PathsRead) -> ResultWanted:
    """What `resolve` will ask of this write's result."""
    tool = engine.catalogue.versions(write.tool).get(write.version)
    stored = (await outcomes.opened(engine.vault, write)).answer
    return ResultWanted(
        schema=(tool._returns.schema() or {}) if tool else {},
        paths=await paths_read(engine, write),
        for_compensation=bool(tool and tool._hooks.compensate and tool._hooks.compensate.takes_extra),
        business_id=tool.business_id if tool else None,
        is_stored=stored is not None and stored.readable and stored.data is not None,
    )


def _ruling(engine: Engine, write: ExecutionRow, happened: bool, at: Moment) -> Ruling:
    tool = engine.catalogue.versions(write.tool).get(write.version)
    ruling = outcome.of_verdict(write, happened, at, verifies=bool(tool and tool._hooks.verify))
    if ruling is Objection.NOT_IN_DOUBT:
        raise ValueError(
            Sentence("Only an unknown or accepted write can be resolved; this one is {state}.", state=write.state)
        )
    if ruling is Objection.MAY_STILL_LAND:
        left = f"{max(write.settles_at - at.now, 0):.1f}"
        raise ValueError(
            Sentence("Its request may still land: it has not ended and settled. Check again in {left} s.", left=left)
        )
    return ruling


async def _to_record(engine: Engine, write: ExecutionRow, verdict: Verdict, paths_read: PathsRead | None) -> Recorded:
    stored = (await outcomes.opened(engine.vault, write)).answer
    if not verdict.happened:
        return Recorded(stored and stored.only_its_id(), _DID_NOT_HAPPEN)
    call, result = await restored_for_hooks(engine, write), verdict.result
    if result is None:
        answer = stored or Answer()
    elif call:
        result = _as_return_type(call, result)
        answer = await call.compute_from(result, call.tool._returns.answer, result, list(call.secrets))
    else:
        answer = await paced_if(is_large(result, LARGE_RESULT), (write.id,), Returns(Any, None).answer, result, ())
    if paths_read:
        _require_paths(answer, await paths_read(engine, write))
        if call and (result is not None or answer.data is None):
            await _require_undoable(call, write, answer, result)
    return await record.success(call, write, answer, result) if call else Recorded(answer)


def _as_return_type(call: Call, result: object) -> object:
    try:
        return call.tool._returns.validated(result)
    except ValidationError as fault:
        # Without the values, which may be secrets.
        found = fault.errors(include_input=False, include_url=False)[:10]
        problems = {".".join(map(str, ("result", *item["loc"]))): item["msg"] for item in found}
        raise InvalidResult(
            Sentence(
                "The result isn't what {tool} returns. {problems}",
                tool=call.tool.name,
                problems=call.audit.clean("; ".join(f"{path}: {problem}" for path, problem in problems.items())),
                fields=call.audit.clean(", ".join(problems)),
            )
        ) from None


def _require_paths(answer: Answer, paths: Sequence[str]) -> None:
    if missing := [f"result.{path}".rstrip(".") for path in paths if not _has(answer.data, path)]:
        raise InvalidResult(
            Sentence("A plan has yet to read {fields}. Give a result that has that.", fields=", ".join(missing[:10]))
        )


def _has(data: Any, path: str) -> bool:
    if data is None:
        return False
    try:
        field_at(data, path.split(".") if path else ())
    except LookupError:
        return False
    return True


async def _require_undoable(call: Call, write: ExecutionRow, answer: Answer, result: object) -> None:
    """A verdict is final, so a result from which no compensation can be made would lose that for good."""
    hook, returns = call.tool._hooks.compensate, call.tool._returns
    if hook is None or not hook.takes_extra:
        return
    given = await call.revived(answer) if answer.readable else result
    _, fault = await hooks.ask(call, hook, given, write)
    if result is None and (isinstance(fault, _MISFITS) or not returns.may_be_none):
        raise InvalidResult(
            Sentence("Give the result that {tool} returned: its compensation is made from that.", tool=call.tool.name)
        )
    if isinstance(fault, _MISFITS):
        lacking = f"{type(fault).__name__}: {fault}" if isinstance(fault, KeyError) else type(fault).__name__
        raise InvalidResult(
            Sentence(
                "The compensation of {tool} can't be made from this result ({fault}).",
                tool=call.tool.name,
                fault=call.audit.clean(lacking),
            )
        )
