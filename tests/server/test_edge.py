import asyncio
import json

from callgate.contract import pacing
from callgate.server import edge
from tests.server import shop
from tests.server.serving import problem, refund, serving
from tests.support.gates import impatient
from tests.support.waiting import eventually


async def begin(served, key, *headers, path="/v1/tasks/t1/calls"):
    """A request whose body the test sends, or doesn't."""
    reader, writer = await asyncio.open_connection("127.0.0.1", served.port)
    served.clients.callback(writer.close)
    lines = [f"POST {path} HTTP/1.1", "Host: 127.0.0.1", f"Authorization: Bearer {key}", *headers, "", ""]
    writer.write("\r\n".join(lines).encode())
    return reader, writer


async def status(reader):
    return int((await asyncio.wait_for(reader.readline(), 30)).split()[1])


async def test_a_body_past_the_limit_is_refused_before_it_ends(served, agent):
    key = await served.key("alice")
    for path in ("/v1/tasks/t1/calls", "/v1/tools/echo", "/mcp"):
        reader, _ = await begin(served, key, "Content-Length: 10000001", path=path)
        assert await status(reader) == 413
        reader, writer = await begin(served, key, "Transfer-Encoding: chunked", path=path)
        writer.write((b"f4240\r\n" + b" " * 1_000_000 + b"\r\n") * 10 + b"1\r\n \r\n")
        assert await status(reader) == 413
    assert "10,000,000" in problem(await agent.post("/v1/tasks/t1/calls", content=b" " * 11_000_000), 413)
    largest = await agent.post("/v1/tasks/t1/calls", content=b'{"name":"echo"}'.ljust(10_000_000))
    assert largest.json()["status"] == "succeeded"


async def test_a_stranger_is_refused_without_sending_a_body_and_a_stalled_one_times_out(served, monkeypatch):
    reader, _ = await begin(served, "wrong", "Content-Length: 100")
    assert await status(reader) == 401
    monkeypatch.setattr(edge, "_BODY_SECONDS", 0.1)
    reader, _ = await begin(served, await served.key("alice"), "Content-Length: 100")
    assert await status(reader) == 408


async def test_a_client_that_hangs_up_does_not_cancel_its_write(served, agent, payments):
    held, body = payments.hold_next_reply(), json.dumps(refund()).encode()
    _, writer = await begin(served, await served.key("alice", roles=["agent"]), f"Content-Length: {len(body)}")
    writer.write(body)
    await eventually(held.landed.is_set)
    writer.transport.abort()
    await agent.get("/v1/tools")
    held.release()
    await eventually(lambda: served.gate.executions(state="SUCCEEDED"))
    assert (await agent.post("/v1/tasks/t1/calls", json=refund())).json()["replayed"]
    assert payments.refunded("A1024") == [50]


async def test_overload_is_refused_at_once_and_spares_operators(sqlite_url, payments):
    async with serving(shop.build(sqlite_url, payments.url), max_requests=1) as served:
        agent, operator = await served.caller("alice", roles=["agent"]), await served.caller("olga", "callgate:switch")
        held = payments.hold_next_reply()
        running = asyncio.create_task(agent.post("/v1/tasks/t1/calls", json=refund()))
        await eventually(held.landed.is_set)
        refused = await agent.post("/v1/tasks/t2/calls", json=refund(7, "A1025"))
        problem(refused, 503)
        assert refused.headers["retry-after"] == "1" and payments.requests == 1
        assert (await operator.post("/v1/switches/disable", json={"tool": "hold", "reason": "load"})).is_success
        assert (await agent.get("/readyz")).is_success and (await agent.head("/healthz")).is_success
        held.release()
        await running
        assert (await agent.post("/v1/tasks/t2/calls", json=refund(7, "A1025"))).json()["status"] == "succeeded"


async def test_one_tenants_large_requests_leave_places_for_the_others(sqlite_url, payments):
    async with serving(shop.build(sqlite_url, payments.url), max_requests=4) as served:
        agent = await served.caller("alice", roles=["agent"])
        other = await served.caller("bob", roles=["agent"], tenant="other")
        large = refund(reason="x" * 20_000)
        async with pacing.turn(("acme",)):
            waiting = [asyncio.create_task(agent.post(f"/v1/tasks/t{n}/calls", json=large)) for n in range(3)]
            await eventually(lambda: served.app.state.requests_by_tenant["acme"] == 3)
            problem(await agent.post("/v1/tasks/t3/calls", json=large), 429)
            assert (await other.post("/v1/tasks/t/calls", json=refund())).json()["status"] == "succeeded"
        assert all(response.is_success for response in await asyncio.gather(*waiting))


async def test_a_body_of_too_many_values_is_refused_before_it_is_decoded(agent):
    body = b'{"name": "create_refund", "arguments": {"order_id": [' + b"[]," * 300_000 + b"1]}}"
    sent = await agent.post("/v1/tasks/t1/calls", content=body, headers={"content-type": "application/json"})
    assert "250,000 values" in problem(sent, 413)


async def test_a_large_mcp_call_is_the_gates_to_refuse(agent):
    def message(**params):
        return {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": refund() | params}

    many, accept = {"order_id": [[]] * 50_000}, {"Accept": "application/json, text/event-stream"}
    assert "TOO_LARGE" in (await agent.post("/mcp", json=message(arguments=many), headers=accept)).text
    problem(await agent.post("/mcp", json=message(_meta=many), headers=accept), 413)


async def test_without_its_store_it_is_alive_but_not_ready(postgres, postgres_url, payments):
    async with serving(impatient(shop.build(postgres_url, payments.url))) as served:
        agent = await served.caller("alice", roles=["agent"])
        await asyncio.to_thread(postgres.stop)
        alive, ready, call = await asyncio.gather(
            agent.get("/healthz"), agent.get("/readyz"), agent.post("/v1/tasks/t1/calls", json=refund())
        )
        await asyncio.to_thread(postgres.start)
        assert alive.is_success and payments.requests == 0
        for response in (ready, call):
            assert "ledger" in problem(response, 503) and response.headers["retry-after"]

        async def back():
            return (await agent.get("/readyz")).is_success

        await eventually(back)


async def test_every_other_error_is_a_problem_that_tells_no_secret(served, agent, monkeypatch, caplog):
    problem(await agent.get("/v1/nothing"), 404)
    problem(await agent.delete("/v1/approvals"), 405)

    async def broken(**filters):
        raise RuntimeError("password=hunter2hunter2")

    monkeypatch.setattr(served.gate, "audit", broken)
    assert "RuntimeError" not in problem(await agent.get("/v1/audit"), 500)
    assert "RuntimeError" in caplog.text and "hunter2" not in caplog.text


async def test_a_body_of_many_faults_is_refused_at_the_first(agent):
    many = range(1000)
    for steps in (list(many), [{"id": "a", "tool": "echo", "needs": list(many)}], [dict.fromkeys(many)]):
        refused = await agent.post("/v1/tasks/t1/plans", json={"id": "p", "steps": steps})
        assert problem(refused, 422).startswith("body.steps.0") and len(refused.json()["fields"]) == 1


async def test_a_gate_that_was_open_already_stays_open(sqlite_url, payments):
    async with shop.build(sqlite_url, payments.url) as gate:
        async with serving(gate) as served:
            await served.key("alice")
        assert [event.kind for event in await gate.audit()] == ["key_created"]
