"""What holds in every framework, judged by the books."""

import asyncio
from decimal import Decimal

import pytest

from callgate import Approval, BlockingGate, Principal, Quota, tool
from tests.gate.shop import ADMIN, ALICE, BOB, BOSS
from tests.integrations.frameworks import LangChain, LangGraph, OpenAIAgents, PydanticAI

# So that what runs is the resume's doing. test_approvals.py has those that run by themselves.
LARGE = Approval("approve", when=lambda amount: amount > 500, run="on_commit")


def refund(amount, order="A1", reason="late"):
    return "refund", {"order_id": order, "amount": amount, "reason": reason}


@pytest.fixture(params=[PydanticAI, OpenAIAgents, LangChain, LangGraph], ids=lambda kind: kind.__name__)
def framework(request):
    return request.param


@pytest.fixture
async def gate(open_lite, books):
    return await open_lite(books.tool(approval=LARGE))


@pytest.fixture
def alice(gate):
    return gate.task("chat", ALICE)


async def approved(gate, agent, task):
    paused = await agent.start(task)
    (approval_id,) = paused.approvals
    await gate.approve(approval_id, by=BOSS)
    return paused


async def test_a_timeout_and_the_models_retry_refund_once(framework, open_lite):
    paid = []

    @tool(effect="write", permission="refund", intent=("order_id", "amount"), timeout=0.05, name="refund")
    async def slow(order_id: str, amount: int, reason: str):
        paid.append(amount)
        await asyncio.Event().wait()

    gate = await open_lite(slow)
    run = await framework(gate, [refund(50)], [refund(50.0, reason="again")]).start(gate.task("chat", ALICE))
    assert (paid, run.codes) == ([50], ["OUTCOME_UNKNOWN"] * 2)


async def test_a_lost_reply_and_the_models_retry_refund_once(framework, open_lite, books):
    gate = await open_lite(books.tool(lookup=True))
    books.faults = ["lose reply"]
    run = await framework(gate, [refund(50)], [refund("50.00", reason="again")]).start(gate.task("chat", ALICE))
    assert (books.amounts, run.codes, run.answers[1]["replayed"]) == ([50], ["succeeded"] * 2, True)


async def test_a_resume_submitted_twice_at_once_refunds_once(framework, gate, alice, books):
    agent = framework(gate, [refund(600)])
    paused = await approved(gate, agent, alice)
    assert books.amounts == []
    runs = await asyncio.gather(agent.resume(paused, alice), agent.resume(paused, alice))
    assert (books.amounts, [run.codes for run in runs]) == ([600], [["succeeded"]] * 2)


async def test_a_resume_as_another_user_refunds_nothing(framework, gate, alice, books):
    agent = framework(gate, [refund(600)])
    paused = await approved(gate, agent, alice)
    for other in (gate.task("chat", BOB), gate.task("another", ALICE)):
        assert "succeeded" not in (await agent.resume(paused, other)).codes
    assert (books.amounts, len(await gate.approvals())) == ([], 1)
    assert ((await agent.resume(paused, alice)).codes, books.amounts) == (["succeeded"], [600])


async def test_another_user_cant_resume_on_their_own_allowance(framework, open_lite, books):
    gate = await open_lite(books.tool(approval=Approval("approve", allowance=Quota(total=100, of="amount"))))
    paused = await (agent := framework(gate, [refund(70), refund(60, "A2")])).start(gate.task("chat", ALICE))
    assert (books.amounts, len(paused.approvals)) == ([70], 1)
    await agent.resume(paused, gate.task("chat", BOB))
    assert books.amounts == [70]


async def test_an_amount_changed_after_approval_is_not_paid(framework, gate, alice, books):
    agent = framework(gate, [refund(600)])
    paused = await approved(gate, agent, alice)
    await agent.resume(paused, alice, changed=refund(900)[1])
    assert books.amounts == []
    requests = [(request.arguments["amount"], request.state) for request in await gate.approvals(task="chat")]
    assert requests == [(600, "superseded"), (900, "pending")]


async def test_the_frameworks_own_yes_approves_nothing(framework, gate, alice, books):
    agent = framework(gate, [refund(600)])
    paused = await agent.start(alice)
    again = await agent.resume(paused, alice)
    assert books.amounts == []
    # The OpenAI SDK can't pause twice on one call, so there the model is told.
    assert again.codes == ["needs_approval"] if framework is OpenAIAgents else again.approvals == paused.approvals
    await gate.approve(paused.approvals[0], by=BOSS)
    assert ((await agent.resume(paused, alice)).codes, books.amounts) == (["succeeded"], [600])


async def test_the_model_hears_why_it_was_rejected(framework, gate, alice, books):
    agent = framework(gate, [refund(600)], [refund(600, reason="please")])
    paused = await agent.start(alice)
    await gate.reject(paused.approvals[0], by=BOSS, reason="too much")
    run = await agent.resume(paused, alice)
    assert (run.codes, run.approvals, books.amounts) == (["APPROVAL_REJECTED"] * 2, [], [])
    assert "too much" in run.answers[0]["error"]["message"]


async def test_a_finished_sibling_isnt_paid_again_on_resume(framework, gate, alice, books):
    agent = framework(gate, [refund(50), refund(600, "A2")])
    run = await agent.resume(await approved(gate, agent, alice), alice)
    assert (books.amounts, run.codes) == ([50, 600], ["succeeded"] * 2)


async def test_a_write_doesnt_overtake_one_that_waits(framework, gate, alice, books):
    agent = framework(gate, [refund(600), refund(50, "A2")], [refund(50, "A2")])
    paused = await approved(gate, agent, alice)
    assert books.amounts == []
    await agent.resume(paused, alice)
    assert books.amounts == [600, 50]


async def test_a_replys_calls_run_in_order(framework, open_lite):
    log, both = [], asyncio.Barrier(2)

    @tool(effect="write", permission=None, intent="all", resource="{n}", approval=Approval("x", when=lambda: False))
    async def guarded(n: int):
        await asyncio.sleep(0.03)
        log.append(n)

    @tool(effect="write", permission=None, intent="all", resource="{n}")
    async def free(n: int):
        log.append(n)

    @tool(effect="read", permission=None)
    async def look():
        await both.wait()
        return list(log)

    gate = await open_lite(guarded, free, look)
    calls = [("guarded", {"n": 1}), ("free", {"n": 2}), ("look", {}), ("look", {}), ("free", {"n": 3})]
    run = await framework(gate, calls).start(gate.task("chat", ALICE))
    assert (log, [answer["data"] for answer in run.answers[2:4]]) == ([1, 2, 3], [[1, 2]] * 2)


async def test_a_failed_write_stops_the_later_ones_of_its_reply_only(framework, gate, alice, books):
    run = await framework(gate, [refund(True), refund(50)], [refund(50)]).start(alice)
    assert (run.codes, books.amounts) == (["INVALID_ARGUMENTS", "DEPENDENCY_FAILED", "succeeded"], [50])


async def test_the_gate_gets_the_arguments_as_sent_and_audits_each_call_once(framework, gate, alice, books):
    sent = {
        '{"order_id":"A1","amount":1,"amount":90}': "MALFORMED_ARGUMENTS",
        '{"order_id":"A1","amount":"1_0"}': "INVALID_ARGUMENTS",
        '{"order_id":"A1","amount":5,"config":1,"self":2}': "INVALID_ARGUMENTS",
        '{"order_id":"A1","amount":12.000000000000000000001}': "succeeded",
    }
    run = await framework(gate, *([("refund", text)] for text in sent)).start(alice)
    assert (run.codes, books.amounts) == (list(sent.values()), [Decimal("12.000000000000000000001")])
    events = [event for event in await gate.audit() if event.status]
    assert [event.call_id for event in events if event.status != "pending"] == [f"c{n}-0" for n in range(4)]


async def test_a_call_that_was_cut_off_isnt_run(framework, gate, alice, books):
    run = await framework(gate, [refund(50), refund(9, "A2")], cut_off=True).start(alice)
    assert (run.codes, books.amounts) == (["succeeded", "MALFORMED_ARGUMENTS"], [50])


@pytest.mark.parametrize("framework", [PydanticAI, OpenAIAgents, LangChain])
async def test_the_model_sees_its_principals_tools_in_their_serving_version(framework, open_lite, books):
    @tool(effect="read", permission=None, name="shop.find")
    def old(title: str): ...

    @tool(effect="read", permission=None, name="shop.find", version=2)
    def new(title: str, config: int = 0):
        return config

    gate = await open_lite(old, new, books.tool(), books.tool(name="undo", hidden=True))
    nobody = gate.task("chat", Principal("nobody"))
    await (agent := framework(gate)).start(nobody)
    ((alias, schema),) = agent.offered.items()
    assert list(schema["properties"]) == ["title"]
    await gate.rollout("shop.find", version=2, percent=100, by=ADMIN)
    run = await (agent := framework(gate, [(alias, {"title": "x", "config": 7})])).start(gate.task("chat", ALICE))
    assert (set(agent.offered), list(agent.offered[alias]["properties"])) == ({alias, "refund"}, ["title", "config"])
    assert run.answers[0]["data"] == 7


async def test_the_task_comes_from_the_runs_own_context(framework, gate, books):
    def task(ctx):
        return gate.task("chat", {"alice": ALICE, "bob": BOB}[ctx.deps if framework is PydanticAI else ctx.context])

    agent = framework(gate, [refund(50)], task=task)
    await asyncio.gather(agent.start("alice"), agent.start("bob"))
    assert sorted(ctx.principal.user for ctx in books.requests) == ["alice", "bob"]


async def test_a_run_without_a_task_is_told_how_to_give_one(framework, gate, books):
    with pytest.raises(TypeError, match=r"=gate\.task\(\.\.\.\)"):
        await framework(gate, [refund(50)]).start({"user": "alice"})
    assert books.amounts == []


async def test_a_blocking_gate_serves_too(framework, sqlite_url, books):
    with BlockingGate([books.tool(approval=LARGE)], sqlite_url) as gate:
        agent, task = framework(gate, [refund(50), refund(600, "A2")]), gate.task("chat", ALICE)
        paused = await agent.start(task)
        gate.approve(paused.approvals[0], by=BOSS)
        await agent.resume(paused, task)
    assert books.amounts == [50, 600]
