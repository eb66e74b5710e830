"""Every route, tried as nobody, with the wrong role and from the wrong tenant."""

import re
from dataclasses import dataclass

from tests.server import shop
from tests.server.serving import problem, refund, serving

EVERYTHING = [f"callgate:{name}" for name in ("audit", "confirm", "resolve", "switch")] + ["refund:approve"]
OPEN = {"GET /healthz", "GET /readyz"}
REPLY = {"role": "assistant", "content": [{"type": "tool_use", "id": "c1", "name": "create_refund", "input": {}}]}
PLAN = {"id": "p", "steps": [{"id": "s", "tool": "create_refund", "arguments": refund()["arguments"]}]}
MCP_LIST = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
BOUND = refund(3)["arguments"] | {"callgate_task": "bound"}
MARK = "only-in-acme"


@dataclass(frozen=True)
class Row:
    """What each caller gets: a status, or words in a 200. `{id}` is the record of alice in acme that `on` names.

    `role` is her colleague, who holds nothing. `tenant` is her namesake in globex, who holds all but admin.
    `owner` is whoever has the right, and shows that the others are refused for who they are.
    """

    role: int | str
    tenant: int | str
    owner: str
    gets: int | str = 200
    on: str = ""
    body: object = None


TASK = "/v1/tasks/{task}"
NO_RIGHT, NONE = "PERMISSION_DENIED", '"items":[]'
ROUTES = {
    "GET /v1/tools": Row(200, 200, "alice", "create_refund"),
    "GET /v1/tools/openapi.json": Row(200, 200, "alice", "create_refund"),
    "POST /mcp": Row(200, 200, "alice", "create_refund", body=MCP_LIST),
    "POST /v1/tools/{name}": Row(NO_RIGHT, NO_RIGHT, "alice", "succeeded", body=refund()["arguments"]),
    "POST /v1/tools/{name}/in-task": Row(NO_RIGHT, NO_RIGHT, "alice", "succeeded", body=BOUND),
    "POST /v1/tools/{name}/for-user": Row(403, 403, "platform", "succeeded", body=BOUND | {"callgate_user": "wei"}),
    "GET /v1/events": Row(200, 200, "operator", MARK),
    f"POST {TASK}/calls": Row(NO_RIGHT, NO_RIGHT, "alice", "succeeded", body=refund()),
    f"POST {TASK}/heard": Row(204, 204, "alice", 204, body={"text": "A1024"}),
    f"POST {TASK}/replies": Row(NO_RIGHT, NO_RIGHT, "alice", "INVALID_ARGUMENTS", body=REPLY),
    f"POST {TASK}/plans": Row("refused", "refused", "alice", "succeeded", body=PLAN),
    f"POST {TASK}/prepare": Row(NO_RIGHT, NO_RIGHT, "alice", "needs_approval", body=refund(8)),
    f"GET {TASK}/receipts": Row("[]", "[]", "alice", MARK),
    f"GET {TASK}/executions/{{id}}": Row(404, 404, "alice", MARK, "held"),
    f"POST {TASK}/executions/{{id}}/allow-repeat": Row(403, 404, "herself", 204, "held"),
    f"POST {TASK}/executions/{{id}}/compensate": Row("refused", "refused", "alice", "succeeded", "held"),
    "GET /v1/approvals": Row(NONE, NONE, "operator", MARK),
    "GET /v1/approvals/{id}": Row(404, 404, "operator", MARK, "asked"),
    "POST /v1/approvals/{id}/reject": Row(403, 404, "operator", "rejected", "asked", {"reason": "no"}),
    "POST /v1/approvals/{id}/approve": Row(403, 404, "operator", "approved", "asked"),
    f"GET {TASK}/approvals/{{id}}": Row(404, 404, "alice", "needs_approval", "asked"),
    f"POST {TASK}/approvals/{{id}}/withdraw": Row(404, 404, "alice", 204, "asked"),
    f"POST {TASK}/approvals/{{id}}/commit": Row(
        "APPROVAL_INVALID", "APPROVAL_INVALID", "alice", "succeeded", "granted"
    ),
    "GET /v1/executions": Row(NONE, NONE, "operator", MARK),
    "GET /v1/executions/{id}": Row(404, 404, "operator", MARK, "lost"),
    "POST /v1/executions/{id}/resolve": Row(403, 404, "operator", 200, "lost", {"happened": True, "note": "seen"}),
    "GET /v1/plans": Row(NONE, NONE, "operator", MARK),
    "GET /v1/plans/{id}": Row(404, 404, "operator", MARK, "stuck"),
    "POST /v1/plans/{id}/retry": Row(403, 404, "operator", "needs_attention", "stuck"),
    "POST /v1/plans/{id}/abort": Row(403, 404, "operator", "aborted", "stuck"),
    "GET /v1/switches": Row(403, "[]", "operator", MARK),
    "POST /v1/switches/enable": Row(403, 403, "operator", MARK, body={"tenant": "acme", "tool": "echo"}),
    "POST /v1/switches/disable": Row(403, 403, "operator", body={"tenant": "acme", "reason": "incident"}),
    "GET /v1/audit": Row(200, 200, "operator", MARK),
    "GET /v1/audit/verify": Row(403, 403, "admin", '"ok":true'),
    "GET /v1/stats": Row(403, 200, "operator"),
    "GET /metrics": Row(403, 200, "operator"),
}


async def furnish(served, callers, payments):
    """One record of each kind."""

    async def post(who, path, body):
        return (await callers[who].post(path, json=body)).json()

    async def call(body):
        return await post("alice", "/v1/tasks/t1/calls", body)

    ids = {"held": (await call({"name": "hold", "arguments": {"order_id": MARK}}))["execution_id"]}
    ids["asked"] = (await post("alice", "/v1/tasks/t1/prepare", refund(600, "C1", reason=MARK)))["approval_id"]
    # Prepared, so that it waits for its commit.
    ids["granted"] = (await post("alice", "/v1/tasks/t1/prepare", refund(700, "B2048", reason=MARK)))["approval_id"]
    await post("operator", f"/v1/approvals/{ids['granted']}/approve", {})
    payments.lose_next_reply()
    ids["lost"] = (await call(refund(5, "A1025", reason=MARK)))["execution_id"]
    steps = [
        {"id": "a", "tool": "hold", "arguments": {"order_id": "stuck"}},
        {"id": "b", "tool": "release", "arguments": {"order_id": "stuck"}, "needs": ["a"]},
    ]
    ids["stuck"] = (await post("alice", "/v1/tasks/t2/plans", {"id": MARK, "steps": steps}))["plan_id"]
    await post("operator", "/v1/switches/disable", {"tool": "echo", "reason": MARK})
    return ids


async def callers_of(served):
    return {
        "alice": await served.caller("alice", roles=["agent"]),
        "herself": await served.caller("alice", "callgate:confirm"),
        "operator": await served.caller("olga", *EVERYTHING),
        "admin": await served.caller("root", "callgate:admin", tenant="ops"),
        "platform": await served.caller("dify", "callgate:delegate", roles=["agent"]),
        "role": await served.caller("carl"),
        "tenant": await served.caller("alice", *EVERYTHING, tenant="globex"),
    }


async def ask(client, route, ids):
    row, (method, path) = ROUTES[route], route.split()
    path = path.format(task="t1", name="create_refund", id=ids.get(row.on))
    return await client.request(method, path, json=row.body, headers={"Accept": "application/json, text/event-stream"})


def fits(response, expected):
    if isinstance(expected, int):
        return response.status_code == expected
    return response.status_code == 200 and expected in response.text


async def records(gate):
    found = [await listed() for listed in (gate.executions, gate.approvals, gate.plans)]
    return [[(item.id, item.state) for item in items] for items in found], await gate.switches()


async def test_the_table_has_every_route(served):
    paths = (await served.client().get("/openapi.json")).json()["paths"]
    routes = {f"{method.upper()} {path}" for path, methods in paths.items() for method in methods}
    assert routes | {"POST /mcp"} == set(ROUTES) | OPEN


async def test_each_route_refuses_nobody_the_wrong_role_and_the_wrong_tenant(store, payments):
    async with serving(shop.build(store, payments.url)) as served:
        callers = await callers_of(served)
        ids = await furnish(served, callers, payments)
        before, nobody, forger = (
            await records(served.gate),
            served.client(),
            served.client(f"cgk_{'0' * 26}_{'0' * 48}"),
        )
        for route, row in ROUTES.items():
            for stranger in (nobody, forger):
                problem(await ask(stranger, route, ids), 401)
            for who, expected in (("role", row.role), ("tenant", row.tenant)):
                response = await ask(callers[who], route, ids)
                assert fits(response, expected), (route, who, response.text)
                assert MARK not in response.text, (route, who)
                assert who == "role" or response.is_client_error or "acme" not in response.text, route
                if row.gets == "create_refund":
                    assert "create_refund" not in response.text, (route, who)
        assert await records(served.gate) == before and payments.requests == 1
        for route, row in ROUTES.items():
            response = await ask(callers[row.owner], route, ids)
            assert fits(response, row.gets), (route, response.text)


async def test_no_filter_reaches_another_tenant_or_user_but_an_admins(served, payments):
    callers = await callers_of(served)
    await furnish(served, callers, payments)
    for path in ("/v1/approvals", "/v1/executions", "/v1/plans", "/v1/audit", "/v1/stats"):
        problem(await callers["tenant"].get(path, params={"tenant": "acme"}), 403)
        assert (await callers["admin"].get(path, params={"tenant": "acme"})).is_success
    for path in ("/v1/approvals", "/v1/executions", "/v1/plans", "/v1/audit"):
        for filters in ({"user": "alice"}, {"task": "t1"}, {"state": "unknown"}, {"state": "needs_attention"}):
            for who in ("role", "tenant"):
                assert MARK not in (await callers[who].get(path, params=filters)).text
        assert MARK in (await callers["admin"].get(path)).text


async def test_metrics_count_only_the_callers_tenant(served, payments):
    callers = await callers_of(served) | {
        "scraper": await served.caller("prometheus", "callgate:metrics", tenant="ops")
    }
    await furnish(served, callers, payments)
    for who, unknown in (("operator", 1), ("tenant", 0), ("scraper", 1), ("admin", 1)):
        text = (await callers[who].get("/metrics")).text
        assert sum(map(float, re.findall(r"^callgate_unknown_writes\S* (\S+)", text, re.MULTILINE))) == unknown
        assert "acme" not in text and "alice" not in text
    # These name agents and plans.
    problem(await callers["scraper"].get("/v1/stats?tenant=acme"), 403)
    assert MARK not in (await callers["scraper"].get("/v1/stats")).text
    assert MARK in (await callers["admin"].get("/v1/stats")).text


async def test_an_operators_verdict_counts_only_for_what_they_read(served, payments):
    callers = await callers_of(served)
    ids, operator = await furnish(served, callers, payments), callers["operator"]
    for record, action, body in [
        (f"/v1/executions/{ids['lost']}", "resolve", {"happened": True, "note": "seen"}),
        (f"/v1/plans/{ids['stuck']}", "retry", {}),
        (f"/v1/plans/{ids['stuck']}", "abort", {}),
    ]:
        revision = (await operator.get(record)).json()["revision"]
        stale = await operator.post(f"{record}/{action}", json=body | {"revision": revision + 1})
        assert (stale.status_code, stale.json()["code"]) == (409, "STALE")
        assert (await operator.post(f"{record}/{action}", json=body | {"revision": revision})).status_code == 200
