"""`callgate mcp APP` as a process of its own, with the official clients and with bare JSON-RPC."""

import asyncio
import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from mcp import Client, MCPError, StdioServerParameters, types

from callgate import Principal
from tests.integrations.mcp import shop
from tests.support.programs import require
from tests.support.waiting import eventually

COMMAND = [sys.executable, "-m", "callgate", "mcp", f"{shop.__file__}:gate"]
COMMAND += ["--user", "alice", "--tenant", "acme", "--role", "clerk", "--permission", "audit"]
STEPS = [
    {"name": "whoami"},
    {"name": "whoami", "_meta": {"callgate/task": "对话"}},
    {"name": "refund", "arguments": {"amount": 50}, "answer": "accept"},
    {"name": "refund", "arguments": {"amount": "50.00"}, "answer": "decline"},
    {"name": "refund", "arguments": {"amount": 60}, "answer": "decline"},
    {"name": "audit_books", "arguments": {"amount": "many"}},
    {"name": "missing"},
]


def as_json(model):
    return model.model_dump(mode="json", by_alias=True, exclude_none=True)


async def in_python(revision, request):
    asked, results = [], []

    async def answer(context, params):
        asked.append(params.message)
        return types.ElicitResult(action=STEPS[len(results)]["answer"])

    server = StdioServerParameters(command=COMMAND[0], args=COMMAND[1:], env=dict(os.environ))
    mode = "legacy" if revision == "2025-11-25" else "auto"
    async with Client(server, mode=mode, elicitation_callback=answer) as client:
        tools = list(map(as_json, (await client.list_tools()).tools))
        for step in STEPS:
            try:
                results.append(
                    as_json(await client.call_tool(step["name"], step.get("arguments"), meta=step.get("_meta")))
                )
            except MCPError as fault:
                results.append({"code": fault.code})
        return {"revision": client.protocol_version, "tools": tools, "results": results, "asked": asked}


async def in_typescript(revision, request):
    Path("node_modules").symlink_to(request.getfixturevalue("node_packages") / "node_modules")
    script = shutil.copy(Path(__file__).with_name("client.mjs"), ".")
    return json.loads(subprocess.check_output([require("node"), script, revision, json.dumps(STEPS), *COMMAND]))


@pytest.mark.parametrize("revision", ["2026-07-28", "2025-11-25"])
@pytest.mark.parametrize("client", [in_python, in_typescript])
async def test_an_official_client_lists_calls_and_confirms(client, revision, paid, request):
    got = await client(revision, request)
    *results, unknown = got["results"]
    standing, named, refunded, again, declined, invalid = told = [result["structuredContent"] for result in results]
    assert (got["revision"], unknown) == (revision, {"code": -32602})
    assert [tool["annotations"]["destructiveHint"] for tool in got["tools"] if tool["name"] == "refund"] == [True]
    assert [json.loads(result["content"][0]["text"]) for result in results] == told
    assert [result["isError"] for result in results] == [False] * 4 + [True] * 2
    assert (standing["data"], named["data"]) == (["alice", "acme", None, ""], ["alice", "acme", "对话", ""])
    assert (refunded["business_id"], again["status"]) == ("R50", "duplicate")
    assert (declined["error"]["code"], invalid["error"]["code"]) == ("APPROVAL_REJECTED", "INVALID_ARGUMENTS")
    assert (len(got["asked"]), paid()) == (3, ["50"])


@pytest.fixture
def server(paid):
    with subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as process:
        yield process
        process.kill()


def send(server, name, arguments):
    meta = {"io.modelcontextprotocol/protocolVersion": "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {}}
    params = f'{{"name": "{name}", "arguments": {arguments}, "_meta": {json.dumps(meta)}}}'
    print(f'{{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {params}}}', file=server.stdin, flush=True)


def ask(server, name, arguments):
    send(server, name, arguments)
    return json.loads(server.stdout.readline())["result"]["structuredContent"]


@pytest.mark.parametrize("ending", ["hanging up", "a signal"])
async def test_arguments_arrive_as_sent_and_a_running_write_outlasts_the_client(server, paid, ending):
    assert ask(server, "whoami", "{}")["status"] == "succeeded"
    assert ask(server, "credit", '{"amount": 1, "amount": 900}')["error"]["code"] == "MALFORMED_ARGUMENTS"
    Path("hold").touch()
    send(server, "credit", '{"amount": 0.12345678901234567890123}')
    assert await eventually(paid) == ["0.12345678901234567890123"]
    if ending == "a signal":
        server.terminate()
    else:
        server.stdin.close()
    with pytest.raises(subprocess.TimeoutExpired):
        server.wait(0.2)
    Path("hold").unlink()
    assert server.wait() == (-signal.SIGTERM if ending == "a signal" else 0)
    async with shop.gate() as gate:
        assert [execution.state for execution in await gate.executions()] == ["SUCCEEDED"]


async def test_a_client_with_a_handshake_is_told_when_its_tools_change(paid):
    told = asyncio.Queue()
    server = StdioServerParameters(command=COMMAND[0], args=COMMAND[1:], env=dict(os.environ))
    async with Client(server, mode="legacy", message_handler=told.put) as client, shop.gate() as other:
        assert client.server_capabilities.tools.list_changed
        assert "credit" in [tool.name for tool in (await client.list_tools()).tools]
        await other.disable(tool="credit", by=Principal("olga", "acme", {"callgate:switch"}), reason="incident")
        assert isinstance(await told.get(), types.ToolListChangedNotification)
        assert "credit" not in [tool.name for tool in (await client.list_tools()).tools]
