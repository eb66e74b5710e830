"""The way of a read: pass the gates, run with retries, answer."""

from __future__ import annotations

import asyncio
import copy
import dataclasses
from collections.abc import Iterator, Set

from ..contract.errors import Declined, Inconclusive, RolledBack, Unavailable
from ..contract.http import is_transient
from ..contract.refusals import Refusal, error
from ..contract.result import Error, Outcome, Result
from .call import hooks, visibility
from .call.call import Call
from .execution.ending import judged
from .gates import cache, credentials, table
from .runtime import tracing
from .runtime.health import is_healthy
from .runtime.sizes import at_most
from .runtime.threads import Ending
from .runtime.timeouts import Running

_BROKEN = error("INTERNAL_ERROR", "The tool failed.")


async def read(call: Call) -> Result:
    """For a call that has been admitted. Raises a Refusal if a gate says no."""
    engine, tool = call.engine, call.tool
    if isinstance(stop := await table.run(call, table.REPLAY, table.DECISION), Result):
        return stop
    era = engine.cache.era(tool)
    returned, why = await _with_retries(call)
    if why:
        return call.result("failed", error=why, business_id=hooks.declined_id(call, returned))
    rows = given = returned.data if isinstance(returned, Outcome) else returned
    if isinstance(rows, Iterator | Set):
        rows = at_most(rows, engine.limits.result_bytes)
    elif isinstance(rows, list) and tool._hooks.visible:
        # The hook's verdicts go by position, and the application may reorder its own list while they are gathered.
        rows = copy.copy(rows)
    if rows is not given:
        returned = dataclasses.replace(returned, data=rows) if isinstance(returned, Outcome) else rows
    answer = await call.answer(returned)
    if not answer.readable and call.is_too_large(returned):
        why = error("TOO_LARGE", f"Its result is over {engine.limits.result_bytes:,} bytes.")
        return call.result("failed", error=dataclasses.replace(why, suggested_action="Ask for less at a time."))
    if not answer.readable:
        call.audit.fault("the tool", TypeError(f"it returned a {type(rows).__name__}, which has no JSON form"))
        return call.result("failed", error=_BROKEN)
    if tool.cache:
        await cache.keep(call, era, rows, answer)
    return call.result("succeeded", await visibility.of_read(call, rows, answer))


async def _with_retries(call: Call) -> tuple[object, Error | None]:
    """What the tool returned; or what it last raised, and the error that this means."""
    retry, began, made = call.tool.retry, call.engine.clock.steady(), 0
    why: Error | None = None
    while True:
        made += 1
        try:
            returned, raised = await _attempt(call, made)
        except Refusal:
            if why is None:
                raise
            return None, why
        if raised is None:
            return returned, None
        why = _meaning(call, raised)
        pause = retry._pause(made, why.retry_after)
        in_time = call.engine.clock.steady() + pause <= began + retry.within
        if (
            not (why.retryable and made < retry.attempts and in_time and call.memory.may_retry())
            or call.engine.work.closing
        ):
            return raised, why
        await asyncio.sleep(pause)


async def _attempt(call: Call, number: int) -> Ending:
    engine, tool = call.engine, call.tool
    if number > 1:
        await credentials.check(call)
    try:
        await table.run(call, table.ATTEMPT)
        body = tool._bind(call.context(tool.timeout, attempt=number), call.arguments)
        slot, call.rate_taken = call.take_slot(), False
    finally:
        call.release_slot()
    call.audit.facts["attempt"] = number
    with tracing.attempt(number, traced=call.audit.traced) as span:
        running = Running(engine.threads, body, is_async=tool._is_async)
        try:
            slot.begin(engine.clock.steady())
            ending = judged(await running.within(tool.timeout) or (None, TimeoutError()))
            tracing.ended(span, ending)
            if ending[1] and not running.entered:
                call.audit.fault("starting the tool", ending[1])
                return None, Unavailable()
            slot.report(healthy=is_healthy(ending))
            return ending
        finally:
            if running.task.done():
                slot.release()
            else:
                running.task.add_done_callback(lambda _: slot.release())


def _meaning(call: Call, raised: BaseException) -> Error:
    if isinstance(raised, RolledBack):
        call.audit.fault("the tool", raised.__cause__ or raised)
    if isinstance(raised, Declined):
        return hooks.declined(call, raised)
    if not isinstance(raised, Unavailable):
        call.audit.fault("the tool", raised)
    cause = raised.__cause__ if isinstance(raised, Inconclusive) else raised
    transient = isinstance(raised, Unavailable | Inconclusive) or is_transient(raised)
    if transient and any("Timeout" in kind.__name__ for kind in type(cause).__mro__):
        return error("TIMEOUT", "The tool didn't answer in time.")
    if transient:
        wait = raised.retry_after if isinstance(raised, Unavailable | Inconclusive) else None
        if isinstance(raised, Unavailable) and raised.code == "RATE_LIMITED":
            return error(raised.code, "The system is getting too many requests.", retry_after=wait)
        return error("UNAVAILABLE", "The system is unavailable.", retry_after=wait)
    return _BROKEN
