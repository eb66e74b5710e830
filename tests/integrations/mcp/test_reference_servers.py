"""The protocol's reference servers, unchanged, behind a gate."""

import shlex
import subprocess
import sys

from ruamel.yaml import YAML

from callgate import Principal
from callgate.integrations.mcp import load_gate
from tests.cli.running import invoke
from tests.integrations.mcp.test_proxy import client_of, names
from tests.support.programs import require

ALICE = Principal("alice", permissions={"notes"})


async def test_the_filesystem_server_from_its_starting_policy(node_packages, tmp_path):
    data, file = tmp_path / "我的 文件", tmp_path / "gate.yaml"
    data.mkdir()
    (data / "dot.png").write_bytes(b"\x89PNG")
    program = node_packages / "node_modules/@modelcontextprotocol/server-filesystem/dist/index.js"
    invoke("init", "--mcp", shlex.join([require("node"), str(program), str(data)]), "--name", "notes", "-o", file)
    policy = YAML().load(file)
    tools = policy["servers"]["notes"]["tools"]
    tools["write_file"]["effect"] = "write"
    for name in ("read_text_file", "read_media_file"):
        tools[name]["effect"] = "read"
        del tools[name]["intent"]
    YAML().dump(policy, file)
    async with load_gate(file) as gate, client_of(gate) as client:
        assert await names(client) == list(tools)

        async def call(name, **arguments):
            return (await client.call_tool(name, arguments)).structured_content

        note = str(data / "note.txt")
        assert (await call("write_file", path=note, content="你好"))["status"] == "succeeded"
        assert (await call("read_text_file", path=note))["data"] == {"content": "你好"}
        assert (await call("read_text_file", path=str(data / "absent")))["status"] == "failed"
        image = (await client.call_tool("read_media_file", {"path": str(data / "dot.png")})).content[1]
        assert (image.mime_type, image.data) == ("image/png", "iVBORw==")
        edit = {"path": note, "edits": [{"oldText": "好", "newText": "好！"}]}
        waiting = await call("edit_file", **edit)
        await gate.approve(waiting["approval_id"], by=ALICE)
        assert [(await call("edit_file", **edit)).get("replayed") for _ in range(2)] == [None, True]
    assert (data / "note.txt").read_text(encoding="utf-8") == "你好！"


GIT = """
git_status: {effect: read, permission: notes}
git_add: {effect: write, permission: notes, intent: all, idempotent: true}
git_commit: {effect: write, permission: notes, intent: all, rules: size(message) > 3}
"""


async def test_the_git_server_commits_once(notes):
    def git(*words):
        return subprocess.check_output([require("git"), *words], cwd=notes.folder, text=True)

    git("init", "-q")
    git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-qm", "Start", "--allow-empty")
    address, repo = f"command: {[sys.executable, '-m', 'mcp_server_git']}", {"repo_path": str(notes.folder)}
    async with notes.gate(GIT, address=address) as gate:
        task = gate.task("t", ALICE)
        assert "upstream.py" in (await task.call("git_status", repo)).for_model()
        assert (await task.call("git_add", repo | {"files": ["upstream.py"]})).ok
        assert (await task.call("git_reset", repo)).error.code == "UNKNOWN_TOOL"
        assert (await task.call("git_commit", repo | {"message": "x"})).error.code == "RULE_BROKEN"
        results = [await task.call("git_commit", repo | {"message": "Add the server"}) for _ in range(2)]
    assert [(result.status, result.replayed) for result in results] == [("succeeded", False), ("succeeded", True)]
    assert git("log", "--format=%s").splitlines() == ["Add the server", "Start"]
