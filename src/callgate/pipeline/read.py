"""The way of a read, from the kill switch to its answer."""

from __future__ import annotations

import asyncio
import contextlib
import dataclasses
import time
from collections.abc import Iterator, Set

from ..contract.errors import Declined, Inconclusive, Unavailable
from ..contract.http import is_transient
from ..contract.refusals import Refusal, error
from ..contract.result import Error, Outcome, Result
from ..contract.returns import Answer
from ..contract.values import canonical, dumps
from ..store.sql import Conflict
from .call import hooks
from .call.call import Call
from .execution import reports
from .gates import admit, quotas
from .runtime import tracing
from .runtime.threads import Ending
from .runtime.timeouts import Running

_BROKEN = error("INTERNAL_ERROR", "The tool failed.")


async def read(call: Call) -> Result:
    engine, tool = call.engine, call.tool
    admit.require_enabled(call)
    admit.require_budget(call)
    await admit.require_rules(call)
    if engine.keeper.behind:
        # No read goes unaudited: this raises if the store is down.
        await engine.keeper.flush()
    await _take_quota(call)
    key = _cache_key(call) if tool.cache else ""
    if key and (kept := engine.cache.get(tool, key)):
        answer = await _seen(call, *kept)
        message = " ".join(filter(None, ("Nothing new was done: this answer was read a moment ago.", answer.message)))
        return call.result("succeeded", answer, replayed=True, message=message)
    era = engine.cache.era(tool)
    returned, why = await _with_retries(call)
    if why:
        return call.result("failed", error=why)
    rows = returned.data if isinstance(returned, Outcome) else returned
    if isinstance(rows, Iterator | Set):
        rows = list(rows)
        returned = dataclasses.replace(returned, data=rows) if isinstance(returned, Outcome) else rows
    answer = tool._returns.answer(returned, call.trail.secrets)
    if not answer.readable:
        call.trail.fault("the tool", TypeError(f"it returned a {type(rows).__name__}, which has no JSON form"))
        return call.result("failed", error=_BROKEN)
    if key:
        engine.cache.put(tool, key, era, list(rows) if isinstance(rows, list) else rows, answer)
    return call.result("succeeded", await _seen(call, rows, answer))


async def _with_retries(call: Call) -> tuple[object, Error | None]:
    retry, began, made = call.tool.retry, time.monotonic(), 0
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
        in_time = time.monotonic() + pause <= began + retry.within
        if not (why.retryable and made < retry.attempts and in_time and call.memory.may_retry()) or call.engine.closing:
            return None, why
        await asyncio.sleep(pause)


async def _attempt(call: Call, number: int) -> Ending:
    engine, tool = call.engine, call.tool
    if number > 1:
        admit.require_enabled(call)
    with call.trail.gate("limits"):
        engine.throttles.check(tool, take=True)
        slot = await engine.throttles.enter(tool)
    call.trail.facts["attempt"] = number
    with tracing.attempt(number, traced=call.trail.traced) as span:
        context = call.context(tool.timeout, attempt=number)
        running = Running(engine.threads, tool._bind(context, call.arguments), is_async=tool._is_async)
        try:
            ending = await running.within(tool.timeout) or (None, TimeoutError())
            tracing.ended(span, ending)
            slot.report(healthy=ending[1] is None or isinstance(ending[1], Declined))
            return ending
        finally:
            if running.task.done():
                slot.release()
            else:
                running.task.add_done_callback(lambda _: slot.release())


def _meaning(call: Call, raised: BaseException) -> Error:
    if isinstance(raised, Declined):
        return hooks.declined(call, raised)
    if not isinstance(raised, Unavailable):
        call.trail.fault("the tool", raised)
    cause = raised.__cause__ if isinstance(raised, Inconclusive) else raised
    transient = isinstance(raised, Unavailable | Inconclusive) or is_transient(raised)
    if transient and any("Timeout" in kind.__name__ for kind in type(cause).__mro__):
        return error("TIMEOUT", "The tool didn't answer in time.")
    if transient:
        wait = raised.retry_after if isinstance(raised, Unavailable | Inconclusive) else None
        return error("UNAVAILABLE", "The system is unavailable.", retry_after=wait)
    return _BROKEN


async def _seen(call: Call, rows: object, answer: Answer) -> Answer:
    hook = call.tool._hooks.visible
    if hook is None or rows is None:
        return answer
    with call.trail.gate("visible"):
        if isinstance(rows, list | tuple) and not hasattr(rows, "_fields"):
            return reports.keep_rows(answer, await hooks.visible(call, hook, rows))
        if await hooks.visible(call, hook, [rows]) != [True]:
            raise admit.denied()
    return answer


async def _take_quota(call: Call) -> None:
    store = call.engine.store
    while call.tool.quota:
        holder = store.ids.new("rd")
        share = await quotas.require(call, call.tool.quota, holder)
        with contextlib.suppress(Conflict):
            await store.commit(share.take(holder, holder))
            return


def _cache_key(call: Call) -> str:
    user, tenant, permissions, roles, attributes = call.origin.to_json()[0]
    who = dumps([user, tenant, sorted(permissions), sorted(roles), attributes])
    return call.engine.vault.hash(
        "cache", call.tool.name, str(call.tool.version), who, canonical(call.arguments.steady)
    )
