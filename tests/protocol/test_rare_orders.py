"""Orders of events that are too rare to meet by chance, each through a real gate."""

import asyncio

import pytest

from callgate import Context, Keyed, Limits, Retry, ToolCall, Unavailable, tool
from callgate.store.sql import Statement
from tests.gate.shop import ALICE, BOSS, FIFTY, code
from tests.support.gates import Dial

HASTY = Retry(attempts=1, within=0)
SHORT_LEASE = Limits(lease=0.2)
TIMES = ("first_sent_at", "started_at", "lease_until", "deadline", "ended_at", "straggles_until")


async def age(gate, seconds, columns=TIMES):
    """Moves the ledger's times back, as if the database's clock had moved on."""
    changes = ", ".join(f"{column} = {column} - {seconds}" for column in columns)
    await gate._engine.store.commit([Statement(f"UPDATE callgate_executions SET {changes}", {})])


async def jump(gate, dial):
    """The database's clock gains an hour on the worker's steady clock."""
    dial.ahead -= 3600
    await age(gate, 3600)


async def stall(gate):
    """The gate's running attempts are no longer renewed."""
    gate._engine.keeper.attempts.clear()
    await asyncio.sleep(2 * gate._engine.keeper.renews_every)


@pytest.mark.parametrize(("seconds", "requests"), [(400, 2), (500, 1)])
async def test_a_keyed_write_is_resent_only_if_it_will_land_within_the_ttl(open_lite, books, seconds, requests):
    books.faults = ["lose reply"]
    refund = books.tool(idempotent=Keyed(ttl=600), dedupes=True, timeout=30, settle=100, retry=HASTY)
    gate = await open_lite(refund, limits=Limits(lease=600))
    await gate.task("t", ALICE).call("refund", FIFTY)
    await age(gate, seconds)
    await gate.recover()
    assert len(books.requests) == requests


@pytest.mark.parametrize("by", ["a person", "recovery"])
async def test_a_write_that_was_given_up_isnt_resent_when_its_worker_wakes(open_lite, by):
    entered, wakes, requests = asyncio.Event(), asyncio.Event(), []

    @tool(effect="write", permission=None, intent="all", idempotent=True, settle=60, retry=Retry(delay=0))
    async def ship(order_id: str):
        """Mark an order as shipped."""
        requests.append(order_id)
        entered.set()
        await wakes.wait()
        raise ConnectionResetError

    gate = await open_lite(ship, limits=SHORT_LEASE)
    calling = asyncio.create_task(gate.task("t", ALICE).call("ship", {"order_id": "A1"}))
    await entered.wait()
    await stall(gate)
    await age(gate, 3600)
    (execution,) = await gate.executions()
    if by == "a person":
        await gate.resolve(execution.id, by=BOSS, happened=False, note="Not there, so I have done it by hand.")
    else:
        await gate.recover()
    wakes.set()
    assert ((await calling).status, requests) == ("unknown", ["A1"])
    assert "given up" in (await gate.executions())[0].attention


async def test_finding_one_attempt_doesnt_let_the_next_overwrite_a_newer_state(open_gate):
    states, attempts = [], []

    @tool(effect="write", permission=None, intent="all", idempotent=True, settle=600, retry=Retry(delay=0))
    async def move(ctx: Context, place: str):
        """Set the address."""
        attempts.append(place)
        if ctx.attempt == 1:
            states.append(place)
        else:
            # The first request is long past. This one is still on its way.
            await age(gate, 3600, ["straggles_until"])
        raise ConnectionResetError

    move.lookup(lambda: {"place": states[0]} if len(attempts) > 1 else None)
    gate = await open_gate(move)
    task = gate.task("t", ALICE)
    assert (await task.call("move", {"place": "home"})).ok
    assert (code(await task.call("move", {"place": "office"})), attempts) == ("RESOURCE_BUSY", ["home", "home"])


async def test_a_jump_of_the_clock_doesnt_let_a_lost_request_overwrite_a_newer_state(open_gate, books):
    books.faults, dial = [TimeoutError()], Dial()
    gate = await open_gate(books.tool(idempotent=True, settle=600), clock=dial.clock)
    task = gate.task("t", ALICE)
    assert (await task.call("refund", FIFTY)).ok
    await jump(gate, dial)
    assert (code(await task.call("refund", FIFTY | {"amount": 1})), books.amounts) == ("RESOURCE_BUSY", [50])
    dial.ahead += 700
    assert (await task.call("refund", FIFTY | {"amount": 1})).ok


async def test_a_jump_of_the_clock_doesnt_cut_a_silent_workers_timeout_short(open_lite, books):
    slow, dial = asyncio.Event(), Dial()
    books.faults = [slow]
    gate = await open_lite(books.tool(lookup=True, settle=0, timeout=300), clock=dial.clock, limits=SHORT_LEASE)
    calling = asyncio.create_task(gate.task("t", ALICE).call("refund", FIFTY))
    await books.entered.wait()
    await stall(gate)
    await jump(gate, dial)
    await gate.recover()
    states = [execution.state for execution in await gate.executions()]
    slow.set()
    assert (states, (await calling).status, books.amounts) == (["UNKNOWN"], "succeeded", [50])


async def test_a_write_is_undone_once_even_if_a_repeat_of_its_compensation_is_allowed(open_lite, books):
    refund, charges = books.tool(), []

    @tool(effect="write", permission=None, intent="all")
    def charge(order_id: str):
        """Take a refund back."""
        charges.append(order_id)

    refund.compensate(lambda order_id: ToolCall("charge", {"order_id": order_id}))
    task = (await open_lite(refund, charge)).task("t", ALICE)
    made = (await task.call("refund", FIFTY)).execution_id
    await task.allow_repeat((await task.compensate(made)).execution_id)
    assert ((await task.compensate(made)).replayed, charges) == (True, ["A1"])


async def test_a_failed_key_isnt_told_duplicate_of_a_write_that_may_have_been_undone(open_lite, books):
    books.faults, refund = [Unavailable()], books.tool(retry=HASTY)

    @tool(effect="write", permission=None, intent="all")
    def charge(order_id: str):
        """Take a refund back."""
        raise ConnectionResetError

    refund.compensate(lambda order_id: ToolCall("charge", {"order_id": order_id}))
    task = (await open_lite(refund, charge)).task("t", ALICE)
    assert (await task.call("refund", FIFTY, key="job")).status == "failed"
    assert (await task.compensate((await task.call("refund", FIFTY)).execution_id)).status == "unknown"
    assert (code(await task.call("refund", FIFTY, key="job")), books.amounts) == ("EARLIER_CALL_UNSETTLED", [50])


async def test_what_was_undone_in_another_spelling_isnt_undone_again(open_lite):
    unlocked = []

    @tool(effect="write", permission=None, intent="all", resource="door:{door}")
    def lock(door: str):
        """Lock a door."""

    @tool(effect="write", permission=None, intent="all", resource="door:{door}")
    def unlock(door: str):
        """Unlock a door."""
        unlocked.append(door)

    lock.compensate(lambda door: ToolCall("unlock", {"door": door}))
    task = (await open_lite(lock, unlock)).task("t", ALICE)
    assert (await task.call("unlock", {"door": "a"})).ok
    assert (await task.call("lock", {"door": "a"})).ok
    assert (await task.call("unlock", {"door": "A"}, key="job")).ok
    assert ((await task.call("unlock", {"door": "a"})).status, unlocked) == ("duplicate", ["a", "A"])
