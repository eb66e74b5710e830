"""What an API key leaves for later has that key's rights, for as long as the key stands."""

import dataclasses

import pytest

from callgate import Approval, Context, Principal, tool
from callgate.store.tables import api_keys
from tests.server import shop
from tests.server.serving import refund, serving
from tests.support.waiting import eventually

BOSS = Principal("bob", "acme", {"refund:approve"})
STEPS = [
    {"id": "large", "tool": "create_refund", "arguments": refund(800)["arguments"]},
    {"id": "small", "tool": "create_refund", "arguments": refund(5, "B2048")["arguments"], "needs": ["large"]},
]
MCP_CALL = {"name": "run_plan", "arguments": {"steps": STEPS}, "_meta": {"callgate/task": "t"}}
WAYS_IN = {
    "plans": ("/v1/tasks/t/plans", {"id": "p", "steps": STEPS}),
    "mcp": ("/mcp", {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": MCP_CALL}),
    "for-user": ("/v1/tools/run_plan/for-user", {"steps": STEPS, "callgate_task": "t", "callgate_user": "wei"}),
}


async def waiting_plan(served, way):
    """The key that began a plan, and the approval that it waits for."""
    key, (path, body) = await served.key("dify", "callgate:delegate", roles=["agent"]), WAYS_IN[way]
    answer = await served.client(key).post(path, json=body, headers={"Accept": "application/json, text/event-stream"})
    requests = await served.gate.approvals()
    assert len(requests) == 1, answer.text
    return key, requests[0].id


async def ended(gate):
    async def state():
        await gate.recover()
        (plan,) = await gate.plans()
        return plan.state not in ("waiting", "running") and plan.state

    return await eventually(state)


@pytest.mark.parametrize(("way", "revoked"), [*((way, True) for way in WAYS_IN), ("for-user", False)])
async def test_a_waiting_plan_runs_no_further_step_once_its_key_is_revoked(sqlite_url, payments, way, revoked):
    async with serving(shop.build(sqlite_url, payments.url, plan_tool=True)) as served:
        key, approval = await waiting_plan(served, way)
        if revoked:
            await api_keys.revoke(served.gate._engine.store, api_keys.id_of(key), by="olga")
        await served.gate.approve(approval, by=BOSS)
        assert (await ended(served.gate) == "succeeded") != revoked
        assert bool(await served.gate.audit(code="PERMISSION_DENIED")) == revoked
    assert payments.refunded("A1024") + payments.refunded("B2048") == ([] if revoked else [800, 5])


async def test_deferred_work_for_a_named_user_gains_none_of_that_users_own_rights(sqlite_url, payments):
    seen = []

    def identity(who):
        return dataclasses.replace(who, permissions={"refund:create", "callgate:delegate", "payroll"})

    @tool(effect="write", permission="refund:create", intent="all", approval=Approval("refund:approve"))
    async def note(ctx: Context) -> None:
        """Note who is calling."""
        seen.append((ctx.principal.user, ctx.principal.permissions))

    async with serving(shop.build(sqlite_url, payments.url, [note], identity=identity)) as served:
        platform = await served.caller("dify", "callgate:delegate", "refund:create")
        plan = {"id": "p", "steps": [{"id": "a", "tool": "note"}]}
        await platform.post("/v1/tasks/t/plans", json=plan, headers={"Callgate-User": "wei"})
        await served.gate.approve((await served.gate.approvals())[0].id, by=BOSS)
        assert await ended(served.gate) == "succeeded"
    assert seen == [("wei", {"refund:create", "callgate:delegate"})]
