"""An odd definition costs only its tool, and text in another encoding is never taken for an answer."""

import json
import subprocess
import sys

import pytest

from callgate.integrations.mcp import load_gate
from callgate.integrations.policy.starter import Starter
from tests.integrations.mcp.test_proxy import ALICE, READ, WRITE
from tests.integrations.mcp.upstream import FIELDS

DRAFT_4 = {
    "type": "object",
    "properties": {"n": {"type": "number", "minimum": 0, "exclusiveMinimum": True, "required": True}},
}
USABLE = [
    {"name": "rootless", "inputSchema": {"anyOf": [{"type": "object"}]}, "outputSchema": {"type": "array"}},
    {"name": "draft4", "inputSchema": DRAFT_4 | {"$schema": "http://json-schema.org/draft-04/schema#"}},
    {"name": "unnamed_draft4", "inputSchema": DRAFT_4},
]
UNUSABLE = [
    {"name": "array", "inputSchema": {"type": "array"}},
    {"name": "dangling", "inputSchema": {"type": "object", "properties": {"a": {"$ref": "#/$defs/gone"}}}},
    {"name": "mistyped", "inputSchema": {"type": "object", "properties": {"a": {"type": "str"}}}},
    *({"name": "twice", "description": words, "inputSchema": {"type": "object"}} for words in "ab"),
]


async def offered(task):
    return {tool["name"] for tool in await task.tools("openai-responses")}


async def test_an_odd_schema_costs_only_its_tool(notes, caplog):
    notes.set(extra=[*UNUSABLE, "nonsense", *USABLE])
    names = dict.fromkeys(tool["name"] for tool in USABLE + UNUSABLE)
    async with notes.gate("\n".join(f"{name}: {{{READ}}}" for name in names)) as gate:
        task = gate.task("t", ALICE)
        assert await offered(task) == {tool["name"] for tool in USABLE}
        for name in ("draft4", "unnamed_draft4"):
            assert [(await task.call(name, given)).ok for given in ({}, {"n": 0}, {"n": 1})] == [False, False, True]
    assert all(f"{tool['name']} of notes is withheld" in caplog.text for tool in UNUSABLE)


async def test_a_starting_policy_always_loads(notes, caplog):
    badly_named = [{"name": name, "inputSchema": {"type": "object"}} for name in ("${HOME}", " a", "")]
    notes.set(extra=UNUSABLE + badly_named + USABLE)
    starter = Starter(notes.folder)
    starter.add("notes", {"command": list(notes.command)})
    notes.file.write_text(starter.text(), encoding="utf-8")
    async with load_gate(notes.file) as gate:
        assert len(await offered(gate.task("t", ALICE))) == starter.tools == len(FIELDS) + len(USABLE)
    assert all(f"{tool['name']!r} of notes is left out" in caplog.text for tool in UNUSABLE + badly_named)


@pytest.mark.parametrize("transport", ["stdio", "json", "events"])
@pytest.mark.parametrize(("options", "status"), [(READ, "failed"), (WRITE, "unknown")], ids=["read", "write"])
async def test_an_answer_in_gbk_is_no_success(notes, caplog, transport, options, status):
    notes.set(gbk=True, events=transport == "events")
    with subprocess.Popen([*notes.command, "0"], cwd=notes.folder, stdout=subprocess.PIPE) as web:
        try:
            url = f"url: http://127.0.0.1:{int(web.stdout.readline())}/\n    headers: {{Authorization: Bearer sesame}}"
            async with notes.gate(f"answer: {{{options}}}", address=None if transport == "stdio" else url) as gate:
                answer = {"content": [{"type": "text", "text": "已发货"}]}
                result = await gate.task("t", ALICE).call("answer", {"result": answer})
        finally:
            web.kill()
    assert result.status == status and "isn't UTF-8" in caplog.text


def test_a_clients_arguments_in_gbk_are_refused(notes):
    hello = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "a", "version": "1"}}
    messages = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": {"name": "add_note", "arguments": {"text": "买牛奶"}}},
    ]
    lines = "".join(json.dumps({"jsonrpc": "2.0"} | message, ensure_ascii=False) + "\n" for message in messages)
    command = [sys.executable, "-m", "callgate", "mcp", notes.write(f"add_note: {{{WRITE}}}"), "--permission", "notes"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        server.stdin.write(lines.encode("gbk"))
        server.stdin.flush()
        answer = next(message for message in map(json.loads, server.stdout) if message.get("id") == 2)
    assert "isn't UTF-8" in answer["result"]["content"][0]["text"] and notes.seen() == []
