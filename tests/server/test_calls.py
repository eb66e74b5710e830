import asyncio
import json
from decimal import Decimal
from urllib.parse import quote

from tests.server.serving import problem, refund

CALLS = "/v1/tasks/t1/calls"


async def test_a_write_runs_once_and_is_on_the_receipts(agent, payments):
    first, again = [(await agent.post(CALLS, json=refund(reason=why))).json() for why in ("late", "太慢")]
    assert (first["status"], first["replayed"], again["replayed"]) == ("succeeded", False, True)
    assert payments.refunded("A1024") == [50]
    (receipt,) = (await agent.get("/v1/tasks/t1/receipts")).json()
    standing = (await agent.get(f"/v1/tasks/t1/executions/{first['execution_id']}?wait=1")).json()
    assert receipt["business_id"] == standing["business_id"] == "R1"
    problem(await agent.get(f"/v1/tasks/t2/executions/{first['execution_id']}"), 404)


async def test_refusals_and_dry_runs_are_results_and_change_nothing(served, agent, payments):
    stranger = await served.caller("mallory")
    for client, body, status, code in [
        (stranger, refund(), "refused", "PERMISSION_DENIED"),
        (agent, {"name": "no_such"}, "refused", "UNKNOWN_TOOL"),
        (agent, refund("five"), "refused", "INVALID_ARGUMENTS"),
        (agent, {"name": "echo", "arguments": [1]}, "refused", "MALFORMED_ARGUMENTS"),
        (agent, {"name": "echo", "arguments": '{"number":'}, "refused", "MALFORMED_ARGUMENTS"),
        (agent, refund(reason="x" * 2_000_000), "refused", "TOO_LARGE"),
        (agent, refund() | {"dry_run": True}, "previewed", None),
    ]:
        response = await client.post(CALLS, json=body)
        result = response.json()
        assert (response.status_code, result["status"], (result["error"] or {}).get("code")) == (200, status, code)
    assert payments.requests == 0


async def test_the_body_cannot_name_a_principal_or_misspell_dry_run(agent, payments):
    for extra in ({"user": "root"}, {"principal": {"tenant": "globex"}}, {"dryrun": True}, {"dry_run": "maybe"}):
        assert next(iter(extra)) in problem(await agent.post(CALLS, json=refund() | extra), 422)
    assert payments.requests == 0


async def test_numbers_stay_exact_and_chinese_readable(agent, payments):
    amount = "12.000000000000000000001"
    await agent.post(CALLS, content=f'{{"name":"create_refund","arguments":{{"order_id":"A1024","amount":{amount}}}}}')
    assert payments.refunded("A1024") == [Decimal(amount)]
    assert amount in (await agent.get("/v1/executions")).text
    echoed = await agent.post(CALLS, json={"name": "echo", "arguments": {"number": 2**70 + 1}})
    assert echoed.json()["data"]["number"] == 2**70 + 1
    assert "张三" in (await agent.post(CALLS, json={"name": "get_customer"})).text


async def test_ambiguous_json_is_refused_as_in_the_library(served, agent, payments):
    for fault in ('1,"amount":900', "NaN", "1e999", "9" * 5000):
        body = (
            f'{{ "name" : "create_refund",\n "arguments" : {{"order_id":"A1024","amount":{fault}}}, "dry_run":false}}'
        )
        assert (await agent.post(CALLS, content=body)).json()["error"]["code"] == "MALFORMED_ARGUMENTS"
    assert len(await served.gate.audit(code="MALFORMED_ARGUMENTS")) == 4
    for body, cause in [
        (b'{"name":"echo","name":"create_refund"}', "twice"),
        (b'{"name":"echo","arguments":{},"arguments":{}}', "twice"),
        (b'{"name":"echo","arguments":{}} {}', "not JSON"),
        (b'{"name":"echo","arguments":{"number":', "not JSON"),
        (b"[" * 100_000, "nested"),
        ('{"name":"查询"}'.encode("gbk"), "UTF-8"),
    ]:
        assert cause in problem(await agent.post(CALLS, content=body), 400)
    assert payments.requests == 0


async def test_json_is_read_as_curl_and_notepad_send_it(agent):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    response = await agent.post(CALLS, content='{"name":"echo"}\r\n'.encode("utf-8-sig"), headers=form)
    assert response.json()["status"] == "succeeded"


async def test_an_idempotency_key_holds_across_tasks_for_one_intent(agent, payments):
    async def send(task, body, key):
        return await agent.post(f"/v1/tasks/{task}/calls", json=body, headers={"Idempotency-Key": key})

    together = await asyncio.gather(send("t1", refund(), '"k-1"'), send("t2", refund(), "k-1"))
    assert sorted(response.json()["replayed"] for response in together) == [False, True]
    problem(await send("t1", refund(60), "k-1"), 422)
    for unusable in ("", '""', "k" * 600):
        assert "Idempotency-Key" in problem(await send("t3", refund(70), unusable), 400)
    assert payments.refunded("A1024") == [50]


async def test_a_task_id_may_hold_slashes_and_chinese(agent):
    for task in ("客服/2026/会话 1", "a/calls", "a/executions", "50%?#"):
        for safe in ("", "/"):
            answer = await agent.post(f"/v1/tasks/{quote(task, safe)}/calls", json={"name": "echo"})
            assert answer.json()["data"]["task"] == task
            assert (await agent.get(f"/v1/tasks/{quote(task, safe)}/receipts")).json() == []
    for unusable in ("", "%00", "x" * 513, quote("会话".encode("gbk"))):
        problem(await agent.post(f"/v1/tasks/{unusable}/calls", json={"name": "echo"}), 400)


async def test_tools_come_in_each_format_and_only_the_callers(served, agent):
    stranger = await served.caller("mallory")
    assert [t["name"] for t in (await stranger.get("/v1/tools?format=anthropic")).json()] == ["get_customer", "echo"]
    (found,) = (await agent.get("/v1/tools?query=refund+a+paid+order&limit=1")).json()
    assert found["function"]["name"] == "create_refund"
    assert "gemini" in problem(await agent.get("/v1/tools?format=claude"), 422)


async def test_a_providers_reply_is_run_and_answered(agent, payments):
    function = {"name": "create_refund", "arguments": json.dumps(refund()["arguments"])}
    reply = {"role": "assistant", "tool_calls": [{"id": "c1", "type": "function", "function": function}]}
    tried = (await agent.post("/v1/tasks/t1/replies?dry_run=true", json=reply)).json()
    assert tried["results"][0]["status"] == "previewed" and payments.requests == 0
    turn = (await agent.post("/v1/tasks/t1/replies", json=reply)).json()
    assert turn["messages"][1] == {"role": "tool", "tool_call_id": "c1", "content": turn["results"][0]["for_model"]}
    assert turn["stop"] is False and payments.refunded("A1024") == [50]
    for wrong in ({"hello": 1}, "text", 7):
        assert "not a model's reply" in problem(await agent.post("/v1/tasks/t1/replies", json=wrong), 422)


async def test_the_applications_own_calls_are_handed_back(agent):
    call = {"id": "c1", "type": "function", "function": {"name": "draw", "arguments": '{"n": 1.5}'}}
    reply = {"role": "assistant", "tool_calls": [call]}
    turn = (await agent.post("/v1/tasks/t1/replies?passthrough=sing&passthrough=draw", json=reply)).json()
    assert turn["unhandled"] == [{"id": "c1", "name": "draw", "arguments": {"n": 1.5}, "index": 0}]
    assert (turn["results"], turn["messages"], turn["stop"]) == ([], [reply], False)
    assert "echo" in problem(await agent.post("/v1/tasks/t1/replies?passthrough=echo", json=reply), 422)


async def test_a_misspelt_dry_run_does_not_run(agent, payments):
    problem(await agent.post(f"{CALLS}?dry_run=true", json=refund()), 422)
    problem(await agent.post("/v1/tools/create_refund?dry_run=true", json=refund()["arguments"]), 422)
    problem(await agent.post("/v1/tasks/t1/replies?dryrun=true", json={"role": "assistant", "content": ""}), 422)
    assert payments.requests == 0


async def test_a_plan_runs_once(agent, payments):
    steps = [
        {"id": "hold", "tool": "hold", "arguments": {"order_id": "A1024"}},
        {"id": "pay", "tool": "create_refund", "arguments": {"order_id": {"$from": "hold.order_id"}, "amount": 5}},
    ]
    for _ in range(2):
        result = (await agent.post("/v1/tasks/t1/plans", json={"id": "p", "steps": steps})).json()
        assert (result["status"], result["steps"]["pay"]["business_id"]) == ("succeeded", "R1")
    assert payments.refunded("A1024") == [5]


async def test_a_supervisor_approves_and_the_task_commits(served, agent, payments):
    boss = await served.caller("bob", roles=["supervisor"])
    asked = (await agent.post(CALLS, json=refund(600))).json()["approval_id"]
    assert [item["id"] for item in (await boss.get("/v1/approvals?state=pending")).json()["items"]] == [asked]
    assert (await boss.post(f"/v1/approvals/{asked}/approve", json={"note": "同意"})).json()["note"] == "同意"
    problem(await boss.post(f"/v1/approvals/{asked}/approve"), 409)
    for _ in range(2):
        assert (await agent.post(f"/v1/tasks/t1/approvals/{asked}/commit")).json()["status"] == "succeeded"
    assert payments.refunded("A1024") == [600]


async def test_an_agent_cannot_confirm_for_its_user(served, agent, payments):
    body = {"name": "close_order", "arguments": {"order_id": "A1024"}}
    asked = (await agent.post(CALLS, json=body)).json()["approval_id"]
    assert "callgate:confirm" in problem(await agent.post(f"/v1/approvals/{asked}/approve"), 403)
    assert (await agent.post(CALLS, json=body)).json()["status"] == "needs_approval" and payments.requests == 0
    herself = await served.caller("alice", "callgate:confirm")
    assert (await herself.post(f"/v1/approvals/{asked}/approve")).status_code == 200
    assert (await agent.post(CALLS, json=body)).json()["status"] == "succeeded" and payments.requests == 1


async def test_an_approvers_pages_skip_what_is_not_theirs(served, agent):
    boss, mine = await served.caller("bob", roles=["supervisor"]), []
    for task in range(5):
        await agent.post(f"/v1/tasks/own{task}/prepare", json=refund())
        mine.append((await agent.post(f"/v1/tasks/{task}/calls", json=refund(600))).json()["approval_id"])
    pages = [(await boss.get("/v1/approvals?limit=2")).json()]
    while pages[-1]["next"]:
        pages.append((await boss.get(f"/v1/approvals?limit=2&after={pages[-1]['next']}")).json())
    assert [[item["id"] for item in page["items"]] for page in pages] == [mine[:2], mine[2:4], mine[4:]]
    assert "after" in problem(await boss.get("/v1/approvals?after=2"), 422)
    assert (await boss.post(f"/v1/approvals/{mine[0]}/approve", json={"note": ""})).json()["state"] == "approved"


async def test_whoever_resolves_sees_only_the_unsettled_writes_of_others(served, agent, payments):
    await agent.post(CALLS, json=refund(10))
    payments.lose_next_reply()
    lost = (await agent.post(CALLS, json=refund())).json()["execution_id"]
    operator = await served.caller("olga", "callgate:resolve")
    assert (await operator.get("/v1/executions")).json()["items"] == []
    assert [item["id"] for item in (await operator.get("/v1/executions?state=unknown")).json()["items"]] == [lost]
    verdict = {"happened": True, "note": "in the books", "result": {"id": "R2"}}
    assert (await operator.post(f"/v1/executions/{lost}/resolve", json=verdict)).json()["state"] == "SUCCEEDED"
    problem(await operator.post(f"/v1/executions/{lost}/resolve", json=verdict), 409)
    assert (await agent.post(CALLS, json=refund())).json()["business_id"] == "R2" and payments.requests == 2


async def test_a_tenants_switch_stops_that_tenant_alone(served, agent):
    operator = await served.caller("olga", "callgate:switch")
    neighbour = await served.caller("alice", tenant="globex", roles=["agent"])
    problem(await operator.post("/v1/switches/disable", json={"tool": "refnud", "reason": "incident"}), 404)
    await operator.post("/v1/switches/disable", json={"system": "payments", "reason": "incident"})
    assert (await agent.post(CALLS, json=refund())).json()["error"]["code"] == "TOOL_DISABLED"
    assert (await neighbour.post(CALLS, json=refund())).json()["status"] == "succeeded"
    assert len((await operator.post("/v1/switches/enable", json={"system": "payments"})).json()) == 1
    assert (await agent.post(CALLS, json=refund())).json()["status"] == "succeeded"


async def test_the_audit_trail_has_the_callers_trace_agent_and_purpose(agent):
    trace_id = "4bf92f3577b34da6a3ce929d0e0e4736"
    headers = {"traceparent": f"00-{trace_id}-00f067aa0ba902b7-01", "Callgate-Agent": "support"}
    headers |= {"Callgate-Purpose": quote("退款"), "Callgate-Prompt-Version": "7"}
    assert (await agent.post(CALLS, json={"name": "echo"}, headers=headers)).json()["trace_id"] == trace_id
    assert (await agent.post("/v1/tasks/t2/calls", json={"name": "echo"})).json()["trace_id"] != trace_id
    (event,) = (await agent.get("/v1/audit?task=t1&since=2020-01-01T00:00:00Z")).json()["items"]
    told = [event[name] for name in ("trace_id", "agent", "purpose", "prompt_version")]
    assert told == [trace_id, "support", "退款", "7"]
    assert "tennant" in problem(await agent.get("/v1/audit?tennant=acme"), 422)


async def test_a_models_ids_tell_a_redelivered_call_from_a_duplicate(agent, payments):
    async def send(amount, reply_id):
        return (await agent.post(CALLS, json=refund(amount) | {"call_id": "c0", "reply_id": reply_id})).json()["status"]

    statuses = [await send(*call) for call in ((50, "r1"), (60, "r2"), (50, "r1"), (50, "r3"))]
    assert (statuses, payments.refunded("A1024")) == (["succeeded"] * 3 + ["duplicate"], [50, 60])
    assert "call_id" in problem(await agent.post(CALLS, json=refund() | {"reply_id": "r1"}), 422)


async def test_a_platforms_call_is_judged_as_a_models(agent):
    async def hold(order_id):
        answer = await agent.post("/v1/tools/hold", json={"order_id": order_id}, headers={"Callgate-Task": "t1"})
        return answer.status_code, answer.json()["status"]

    assert [await hold(order_id) for order_id in "ABA"] == [(200, "succeeded")] * 2 + [(200, "duplicate")]
