"""Versions side by side: who gets which, and what a change of version must not do."""

import asyncio
import re
from decimal import Decimal

import pytest

from callgate import Declined, Gate, Principal, Retry, tool
from callgate.testing import Faults
from tests.cli.running import ADMIN

ALICE, CAROL = Principal("alice"), Principal("carol", permissions={"callgate:admin"})
WRITE = {"name": "pay_order", "effect": "write", "permission": None, "intent": ("order_id", "amount")}
PAY = "pay_order", {"order_id": "A1", "amount": 50}


def versions(paid):
    @tool(**WRITE, retry=Retry(within=0))
    async def first(order_id: str, amount: int) -> int:
        """v1"""
        paid.append(1)
        return 1

    @tool(**WRITE, version=2)
    async def second(amount: Decimal, order_id: str, note: str = "") -> int:
        """v2"""
        if order_id == "bad":
            raise Declined("BROKEN", "The new version can't.")
        paid.append(2)
        return 2

    return [second, first]


async def on_v2(gate):
    offered = [await gate.task(f"t{number}", ALICE).tools("anthropic") for number in range(400)]
    assert {len(tools) for tools in offered} == {1}
    return {number for number, (shown,) in enumerate(offered) if shown["description"] == "v2"}


async def test_a_share_of_tasks_is_sticky_only_grows_and_is_the_same_in_every_gate(store):
    async with Gate(versions([]), store) as gate:
        assert await on_v2(gate) == set()
        await gate.rollout("pay_order", version=2, percent=10, by=CAROL)
        tenth = await on_v2(gate)
        await gate.rollout("pay_order", version=2, percent=50, by=CAROL)
        half = await on_v2(gate)
        assert (20 < len(tenth) < 60, 160 < len(half) < 240, tenth < half) == (True, True, True)
        for number in range(8):
            assert (await gate.task(f"t{number}", ALICE).call(*PAY)).data == 1 + (number in half)
    async with Gate(versions([]), store) as gate:
        assert await on_v2(gate) == half
        await gate.rollout("pay_order", version=2, percent=0, by=CAROL)
        assert await on_v2(gate) == set()


async def test_no_write_is_repeated_because_its_version_changed(sqlite_url):
    paid, faults = [], Faults()
    async with Gate(faults.wrap(versions(paid)), sqlite_url) as gate:
        done, lost, later = (gate.task(name, ALICE) for name in ("done", "lost", "later"))
        await done.call(*PAY)
        faults.lose_reply("pay_order")
        assert (await lost.call(*PAY)).status == "unknown"
        await gate.rollout("pay_order", version=2, percent=100, by=CAROL)
        again = await done.call("pay_order", {"order_id": "A1", "amount": "50.00", "note": "new in v2"})
        assert (again.replayed, again.data) == (True, 1)
        assert (await lost.call(*PAY)).status == "unknown"
        another = "pay_order", {"order_id": "A2", "amount": 50}
        await later.call(*another)
        await gate.rollout("pay_order", version=2, percent=0, by=CAROL)
        again = await later.call(*another)
        assert (again.replayed, again.data) == (True, 2)
    assert paid == [1, 1, 2]


def test_the_command_rolls_out_compares_and_rolls_back(app):
    paid = []
    app.tools = versions(paid)

    def pay(*orders):
        async def calls():
            async with app.gate() as gate:
                for order in orders:
                    await gate.task(order, ALICE).call("pay_order", {"order_id": order, "amount": 5})

        asyncio.run(calls())

    pay("A1")
    assert "no rollout" in app("rollout", "pay_order", "--rollback", *ADMIN, code=1).stderr
    assert "callgate:admin" in app("rollout", "pay_order", "--version", 2, "--percent", 100, code=1).stderr
    app("rollout", "pay_order", "--version", 2, "--percent", 100, *ADMIN)
    pay("A2", "bad")
    table = app("rollout", "pay_order").stdout
    for row in ("serving +0% +100%", "calls +1 +2", r"success +100(\.0)?% +50(\.0)?%"):
        assert re.search(row, table), table
    assert [side["serving"] for side in app.json("rollout", "pay_order", "--rollback", *ADMIN)] == [100, 0]
    pay("A2", "A3")
    assert paid == [1, 2, 1]


@pytest.mark.parametrize(
    ("words", "code", "cause"),
    [
        (("pay_order", "--version", 2), 2, "with --percent"),
        (("pay_order", "--version", 2, "--percent", 101), 2, "--percent"),
        (("pay_order", "--version", 3, "--percent", 5), 1, "no version 3"),
        (("pay_ordr",), 1, "did you mean pay_order?"),
    ],
)
def test_a_wrong_rollout_is_refused(app, words, code, cause):
    app.tools = versions([])
    assert cause in app("rollout", *words, *ADMIN, code=code).stderr
