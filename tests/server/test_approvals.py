"""Deciding over HTTP, and hearing what came of it."""

import asyncio
from decimal import Decimal

from callgate import Approval, Context, tool
from tests.server import shop
from tests.server.serving import problem, refund, serving

CALLS = "/v1/tasks/t1/calls"


@tool(
    effect="write",
    permission=None,
    intent="all",
    resource="order:{order_id}",
    approval=[
        Approval("refund:approve", editable=("amount",)),
        Approval("requester", when=lambda amount: amount > 900),
    ],
)
def credit(ctx: Context, order_id: str, amount: Decimal) -> None:
    """Credit an order."""
    ctx.deps.refund(order_id, amount, ctx.idempotency_key)


async def ask(agent, amount):
    call = {"name": "credit", "arguments": {"order_id": "A1024", "amount": amount}}
    return (await agent.post(CALLS, json=call)).json()["approval_id"]


async def test_a_long_poll_hears_of_the_edited_call_that_ran_by_itself(sqlite_url, payments):
    async with serving(shop.build(sqlite_url, payments.url, [*shop.TOOLS, credit])) as served:
        agent, boss = await served.caller("alice", roles=["agent"]), await served.caller("bob", roles=["supervisor"])
        await agent.post(CALLS, json=refund(5))
        asked = await ask(agent, 800)
        assert (await agent.get(f"/v1/tasks/t1/approvals/{asked}")).json()["status"] == "needs_approval"
        problem(await agent.get(f"/v1/tasks/t2/approvals/{asked}"), 404)
        poll = asyncio.create_task(agent.get(f"/v1/tasks/t1/approvals/{asked}?wait=30"))

        (listed,) = (await boss.get("/v1/approvals")).json()["items"]
        assert (listed["editable"], [one["status"] for one in listed["related"]]) == (["amount"], ["succeeded"])
        approve = f"/v1/approvals/{asked}/approve"
        stale = await boss.post(approve, json={"revision": listed["revision"] + 1})
        assert (stale.status_code, stale.json()["code"]) == (409, "STALE")
        assert "order_id" in problem(await boss.post(approve, json={"arguments": {"order_id": "A1025"}}), 422)
        edit = f'{{"arguments": {{"amount": 700.000000000000000001}}, "revision": {listed["revision"]}}}'
        edited = (await boss.post(approve, content=edit)).json()

        assert ((await poll).json()["status"], edited["replaces"]) == ("succeeded", asked)
        assert payments.refunded("A1024") == [5, Decimal("700.000000000000000001")]
        assert (await boss.get(f"/v1/approvals/{edited['id']}")).json()["outcome"] == "succeeded"


async def test_an_agent_cant_give_its_users_yes_while_someone_elses_is_next(sqlite_url, payments):
    async with serving(shop.build(sqlite_url, payments.url, [credit])) as served:
        agent, user = await served.caller("alice"), await served.caller("alice", "callgate:confirm")
        approve = f"/v1/approvals/{await ask(agent, 950)}/approve"
        assert "callgate:confirm" in problem(await agent.post(approve), 403)
        assert (await user.post(approve)).json()["approved_by"] == ["alice"]


async def test_an_agent_isnt_shown_what_other_users_have_done_to_its_resource(sqlite_url, payments):
    async with serving(shop.build(sqlite_url, payments.url, [credit])) as served:
        agent, other = await served.caller("alice"), await served.caller("carol")
        boss = await served.caller("bob", roles=["supervisor"])
        await ask(other, 700)
        path = f"/v1/approvals/{await ask(agent, 800)}"
        (listed,) = (await agent.get("/v1/approvals")).json()["items"]
        assert listed["related"] == (await agent.get(path)).json()["related"] == []
        assert [one["user"] for one in (await boss.get(path)).json()["related"]] == ["carol"]
