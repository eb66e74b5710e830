"""Each injected fault, by what the caller hears and what the downstream saw."""

import asyncio

import pytest

from callgate import BlockingGate, Context, DeclarationError, Gate, Principal, Retry, Tool, tool
from callgate.testing import Faults

ALICE = Principal("alice")
WRITE = {"effect": "write", "permission": None, "intent": "all", "timeout": 0.3, "settle": 0.2}


def payment(style, paid, **options):
    def pay(ctx: Context, amount: int) -> int:
        paid.append(ctx.idempotency_key)
        return amount

    async def pay_async(ctx: Context, amount: int) -> int:
        return pay(ctx, amount)

    if style == "schema":
        return Tool.from_schema("pay", "", {}, lambda ctx, arguments: pay(ctx, **arguments), **WRITE | options)
    return tool(name="pay", **WRITE | options)(pay if style == "sync" else pay_async)


@pytest.mark.parametrize("style", ["sync", "async", "schema"])
async def test_each_fault_does_what_it_says(sqlite_url, style):
    paid, faults = [], Faults()
    orders = [
        (lambda: faults.lose_request("pay"), "unknown", 0),
        (lambda: faults.lose_reply("pay"), "unknown", 1),
        (lambda: faults.time_out("pay"), "unknown", 1),
        (lambda: faults.land_late("pay", after=0.01), "unknown", 1),
        (lambda: faults.unavailable("pay"), "failed", 0),
        (lambda: None, "succeeded", 1),
    ]
    async with Gate(faults.wrap([payment(style, paid, retry=Retry(attempts=1), breaker=None)]), sqlite_url) as gate:
        for number, (order, status, effects) in enumerate(orders):
            paid.clear()
            order()
            result = await gate.task(f"t{number}", ALICE).call("pay", {"amount": number})
            while faults.pending():
                await asyncio.sleep(0.01)
            assert (number, result.status, len(paid)) == (number, status, effects)
    assert faults.runs("pay") == 4


def test_faults_meet_one_attempt_each_in_order_and_leave_hooks_and_the_tool_alone(sqlite_url):
    paid, faults = [], Faults()
    original = payment("sync", paid, retry=Retry(attempts=4, delay=0))
    original.lookup(lambda ctx: 5 if ctx.idempotency_key in paid else None)
    function = original.function
    with BlockingGate(faults.wrap([original]), sqlite_url) as gate:
        faults.unavailable("pay", times=2)
        faults.lose_request("pay")
        faults.lose_reply("pay")
        result = gate.task("t", ALICE).call("pay", {"amount": 5})
        assert (result.status, len(paid), faults.pending()) == ("succeeded", 1, 0)
        faults.lose_request("pay")
        faults.clear()
        assert faults.pending() == 0
    assert original.function is function


def test_a_fault_that_could_never_happen_is_refused():
    faults = Faults()
    with pytest.raises(LookupError, match=r"faults\.wrap"):
        faults.lose_reply("pay")
    faults.wrap([payment("sync", [])])
    with pytest.raises(LookupError, match="did you mean pay"):
        faults.lose_reply("pays")
    with pytest.raises(DeclarationError, match="times="):
        faults.lose_reply("pay", times=0)
