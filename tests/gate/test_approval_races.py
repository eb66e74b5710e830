"""Real processes, each with its own gate, against one payment service."""

import asyncio
import multiprocessing
from decimal import Decimal

import pytest

from callgate import Approval, ApprovalError, Context, Gate, Quota, tool
from callgate.demo.payments import PaymentsClient
from tests.gate.shop import ALICE, BOSS, code

LARGE = {"order_id": "A1024", "amount": 600}


def build(store, url):
    policy = Approval("approve", when=lambda amount: amount > 500, allowance=Quota(total="100.5", of="amount"))

    @tool(effect="irreversible", permission="refund", intent="all", approval=policy)
    def refund(ctx: Context, order_id: str, amount: Decimal):
        return PaymentsClient(url).refund(order_id, amount, ctx.idempotency_key)

    return Gate([refund], store=store)


async def commit(gate, number, approval):
    return [code(r) for r in await asyncio.gather(*(gate.task("t", ALICE).commit(approval) for _ in range(5)))]


async def nibble(gate, number, _):
    small = {"order_id": "A1024", "amount": "10.05"}
    calls = (gate.task(f"t{n}", ALICE).call("refund", small) for n in range(number, 50, 4))
    return [code(result) for result in await asyncio.gather(*calls)]


async def decide(gate, number, approvals):
    said = []
    for task, approval in approvals.items():
        try:
            if number == 0:
                await gate.approve(approval, by=BOSS)
                said.append(code(await gate.task(task, ALICE).commit(approval)))
            else:
                said.append((await gate.reject(approval, by=BOSS, reason="no")) and "rejected")
        except ApprovalError:
            said.append("too late")
    return said


def work(store, url, job, number, given, start, answers):
    async def main():
        async with build(store, url) as gate:
            await asyncio.to_thread(start.wait, 60)
            answers.put((number, await job(gate, number, given)))

    asyncio.run(main())


@pytest.fixture
def race(store, payments):
    def race(job, processes, given=None):
        spawn = multiprocessing.get_context("spawn")
        start, answers = spawn.Barrier(processes), spawn.Queue()
        shared = [(store, payments.url, job, number, given, start, answers) for number in range(processes)]
        workers = [spawn.Process(target=work, args=arguments, daemon=True) for arguments in shared]
        for worker in workers:
            worker.start()
        found = sorted(answers.get(timeout=90) for _ in workers)
        for worker in workers:
            worker.join()
        return [answer for _, answer in found]

    return race


async def test_twenty_commits_at_once_give_one_effect(store, payments, race):
    async with build(store, payments.url) as gate:
        approval = (await gate.task("t", ALICE).call("refund", LARGE)).approval_id
        await gate.approve(approval, by=BOSS)
    assert race(commit, 4, approval) == [["succeeded"] * 5] * 4
    assert payments.refunded("A1024") == [600]


def test_fifty_small_refunds_never_exceed_the_allowance(payments, race):
    codes = sorted(said for answers in race(nibble, 4) for said in answers)
    assert codes == ["needs_approval"] * 40 + ["succeeded"] * 10
    assert sum(payments.refunded("A1024")) == Decimal("100.5")


async def test_approve_racing_reject_is_consistent(store, payments, race):
    async with build(store, payments.url) as gate:
        asked = {f"t{n}": (await gate.task(f"t{n}", ALICE).call("refund", LARGE)).approval_id for n in range(20)}
        commits, rejections = race(decide, 2, asked)
        states = [request.state for request in await gate.approvals()]
    assert set(zip(commits, rejections, states, strict=True)) <= {
        ("succeeded", "too late", "spent"),
        ("succeeded", "rejected", "spent"),
        ("APPROVAL_REJECTED", "rejected", "rejected"),
    }
    assert len(payments.refunded("A1024")) == states.count("spent")
