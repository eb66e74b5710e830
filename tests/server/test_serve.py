"""`callgate serve` and `callgate keys`, as operators run them."""

import asyncio
import contextlib
import json
import os
import re
import signal
import socket

import apsw
import httpx
import pytest
from mcp.client.subscriptions import SubscriptionLost
from typer.testing import CliRunner

from callgate.cli import app
from tests.server import shop
from tests.server.replica import Replica
from tests.server.serving import bearer, problem, refund
from tests.server.test_mcp_route import connected
from tests.server.test_metrics import total
from tests.support.waiting import eventually

APP = "tests.server.shop:gate"


@pytest.fixture
def callgate(sqlite_url, payments, monkeypatch):
    monkeypatch.setenv("SHOP_STORE", sqlite_url)
    monkeypatch.setenv("SHOP_PAYMENTS", payments.url)
    return lambda *words: CliRunner().invoke(app, words)


@pytest.fixture
def key(callgate):
    who = ("--user", "alice", "--tenant", "acme", "--role", "agent", "--permission", "callgate:audit")
    return callgate("keys", "create", APP, *who).stdout.strip()


def client_of(replica, key):
    return httpx.AsyncClient(base_url=replica.url, headers=bearer(key), timeout=60, verify=False)


async def send(replica, key, task, body=b"", length=None):
    reader, writer = await asyncio.open_connection("127.0.0.1", replica.port)
    head = f"POST /v1/tasks/{task}/calls HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {key}\r\n"
    writer.write(f"{head}Content-Length: {length or len(body)}\r\n\r\n".encode() + body)
    return reader, writer


async def states(sqlite_url):
    async with shop.build(sqlite_url, "") as gate:
        return [execution.state for execution in await gate.executions()]


@pytest.mark.parametrize("workers", ["1", "2"])
async def test_a_listening_mcp_client_does_not_hold_up_a_stop(key, workers):
    with Replica(APP, "--workers", workers, "--allowed-origin", "https://chat.example") as replica:
        await eventually(replica.ready, 90)
        async with client_of(replica, key) as page:
            assert (await page.post("/mcp", json={}, headers={"Origin": "https://chat.example"})).status_code == 400
        async with connected(replica, key, "auto") as client, client.listen(tools_list_changed=True) as changes:
            replica.process.terminate()
            with pytest.raises(SubscriptionLost) as lost:
                await anext(changes)
        assert "stopping" in str(lost.value.__cause__)
        assert await asyncio.to_thread(replica.process.wait) == 0


async def test_one_process_bounds_its_load_and_finishes_every_write_it_began(key, payments, sqlite_url):
    with Replica(APP, "--max-requests", "2") as replica:
        await eventually(replica.ready, 90)
        assert f"http://127.0.0.1:{replica.port}" in replica.log.read_text()
        reader, writer = await send(replica, key, "t0", length=10_000_001)
        assert b" 413 " in await reader.readline()
        writer.close()

        abandoned, awaited = payments.hold_next_reply(), payments.hold_next_reply()
        _, writer = await send(replica, key, "t1", json.dumps(refund()).encode())
        await eventually(abandoned.landed.is_set)
        writer.transport.abort()
        async with client_of(replica, key) as agent:
            running = asyncio.create_task(agent.post("/v1/tasks/t2/calls", json=refund(7, "A1025")))
            await eventually(awaited.landed.is_set)
            crowd = [agent.post(f"/v1/tasks/c{n}/calls", json=refund(9, "B2048")) for n in range(20)]
            for refused in await asyncio.gather(*crowd):
                assert "limit" in problem(refused, 503) and refused.headers["retry-after"]

            replica.process.terminate()
            await eventually(lambda: not replica.listening())
            awaited.release()
            assert (await running).json()["status"] == "succeeded"
        assert replica.process.poll() is None
        abandoned.release()
        assert await asyncio.to_thread(replica.process.wait, 60) == 0
        assert "Traceback" not in replica.log.read_text() and key not in replica.log.read_text()
    assert await states(sqlite_url) == ["SUCCEEDED"] * 2 and payments.requests == 2


async def test_workers_share_one_ledger_replace_the_dead_and_drain(key, payments, sqlite_url):
    with Replica(APP, "--workers", "2") as replica:

        async def workers(count):
            await eventually(lambda: replica.log.read_text().count("startup complete") == count, 90)
            return list(map(int, re.findall(r"Started server process \[(\d+)]", replica.log.read_text())))

        async def refund_without(worker):
            """Whether the other worker replays it, and the successes that it then reports."""
            # Stopped inside a transaction, it would lock the other out.
            with contextlib.closing(apsw.Connection(sqlite_url.removeprefix("sqlite:///"))) as store:
                store.set_busy_timeout(30_000)
                store.execute("BEGIN IMMEDIATE")
                os.kill(worker, signal.SIGSTOP)
            async with client_of(replica, key) as agent:
                await eventually(replica.listening)
                result = (await agent.post("/v1/tasks/t1/calls", json=refund())).json()
                return result["replayed"], total((await agent.get("/metrics")).text, "calls_total", status="succeeded")

        first, second = await workers(2)
        assert await refund_without(second) == (False, 1)
        os.kill(second, signal.SIGCONT)
        assert await refund_without(first) == (True, 2)
        # By now the supervisor is waiting for the stopped worker's answer to a ping.
        await asyncio.sleep(0.6)
        os.kill(first, signal.SIGKILL)
        await eventually(lambda: f"[{first}] died" in replica.log.read_text(), 30)
        await workers(3)

        held = payments.hold_next_reply()
        async with client_of(replica, key) as agent:
            running = asyncio.create_task(agent.post("/v1/tasks/t2/calls", json=refund(7, "A1025")))
            await eventually(held.landed.is_set)
            replica.process.terminate()
            await eventually(lambda: not replica.listening())
            held.release()
            assert (await running).json()["status"] == "succeeded"
        assert await asyncio.to_thread(replica.process.wait, 60) == 0
    assert await states(sqlite_url) == ["SUCCEEDED"] * 2 and payments.requests == 2


async def test_workers_end_when_their_supervisor_is_killed(callgate):
    with Replica(APP, "--workers", "2") as replica:
        await eventually(replica.ready, 90)
        replica.process.kill()
        await eventually(lambda: not replica.listening(), 60)


def test_a_server_that_cannot_start_says_why_in_one_line(callgate, key, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        busy = callgate("serve", APP, "--port", port)
        assert busy.exit_code == 2 and f"port {port}" in busy.stderr
        half = callgate("serve", APP, "--port", port, "--issuer", "https://issuer.example")
        assert half.exit_code == 2 and "audience" in half.stderr
        monkeypatch.setenv("CALLGATE_SECRET", "another secret, which is the wrong one")
        wrong = callgate("serve", APP, "--port", port, "--workers", "2")
        assert wrong.exit_code == 5 and "secret" in wrong.stderr and wrong.stderr.count("\n") == 1


def test_a_key_is_printed_alone_then_listed_and_revoked(callgate):
    options = ("--permission", "a,b", "--permission", "c", "--expires-in", "90d", "--name", "[red]客服")
    made = callgate("keys", "create", APP, "--user", "张三", "--tenant", "acme", *options)
    assert re.fullmatch(r"cgk_\w+\n", made.stdout)
    callgate("keys", "create", APP, "--user", "bob")
    (key,) = json.loads(callgate("keys", "list", APP, "--tenant", "acme", "--json").stdout)
    assert (key["user"], key["state"], key["permissions"]) == ("张三", "active", ["a", "b", "c"])
    assert key["expires_at"] - key["created_at"] == pytest.approx(90 * 86400, abs=5) and "hash" not in key
    for named in (made.stdout, key["id"]):
        assert key["id"] in callgate("keys", "revoke", APP, named).stdout
    table = callgate("keys", "list", APP).stdout
    assert re.findall("active|revoked", table) == ["revoked", "active"]
    assert "[red]客服" in table and made.stdout.strip() not in table


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("create", APP), "--user"),
        (("create", APP, "--user", ""), "user"),
        (("create", APP, "--user", "bob", "--role", "agnet"), "agent, supervisor"),
        (("create", APP, "--user", "bob", "--expires-in", "0"), "more than 0"),
        (("create", APP, "--user", "bob", "--expires-in", "soon"), "duration"),
        (("revoke", APP, "key_absent"), "no such key"),
    ],
)
def test_a_mistake_makes_no_key(callgate, key, words, cause):
    done = callgate("keys", *words)
    assert done.exit_code and not done.stdout and cause in done.stderr
    assert callgate("keys", "list", APP, "--json").stdout.count("key_") == 1
