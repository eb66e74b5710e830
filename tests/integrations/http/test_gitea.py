"""A real Gitea behind a lossy proxy, governed by `gitea.yaml` and its own Swagger 2.0 document."""

import asyncio
import itertools
import json
import subprocess
import sys
import threading
from pathlib import Path

import httpx2
import pytest

from callgate import Principal, internal, wire
from callgate.integrations.policy import load_gate
from callgate.registry.catalogue import definition
from callgate.wire.reply import FORMATS
from tests.cli.running import invoke
from tests.integrations.http.service import HANG_UP, Recorder
from tests.support.gitea import Gitea
from tests.support.waiting import eventually
from tests.wire import rules

pytestmark = pytest.mark.slow

POLICY = Path(__file__).with_name("gitea.yaml")
FAULTS = ("lost-reply", "lost-request", "late-request", "killed")
ALICE, BOSS = Principal("alice", permissions={"git"}), Principal("bob", permissions={"boss"})
WORKER = """
import asyncio, json, sys
from callgate import Principal, internal, wire
from callgate.registry.catalogue import definition
from callgate.integrations.policy import load_gate

async def main():
    async with load_gate(sys.argv[1]) as gate:
        async def call(name, arguments):
            task = gate.task("killed " + name, Principal("alice", permissions={"git"}))
            if (result := await task.call(name, arguments)).status == "needs_approval":
                await gate.approve(result.approval_id, by=Principal("bob", permissions={"boss"}))
                await task.call(name, arguments)
        await asyncio.gather(*(call(*pair) for pair in json.loads(sys.argv[2]).items()))
        await asyncio.Event().wait()

asyncio.run(main())
"""


@pytest.fixture(scope="module")
def gitea():
    with Gitea() as server:
        headers = {"Authorization": f"token {server.token}"}
        with httpx2.Client(base_url=f"{server.url}/api/v1", headers=headers, timeout=60) as server.api:
            yield server


class LossyProxy(Recorder):
    """The first write to each path meets the fault that its repository is named after."""

    def __init__(self, gitea):
        super().__init__()
        self.answer, self.applied, self.over = self._answer, [], threading.Event()
        self._client, self._met, self._late = httpx2.Client(base_url=gitea.url, timeout=60), set(), {}

    def _forward(self, request):
        headers = {name: value for name, value in request.headers.items() if name.lower() != "host"}
        response = self._client.request(request.method, request.target, content=request.body, headers=headers)
        if request.method != "GET":
            self.applied.append((request, response.status_code))
        return response.status_code, response.content, {"Content-Type": response.headers.get("Content-Type", "")}

    def _answer(self, request):
        if request.method == "GET":
            answer = self._forward(request)
            # The lookup has just missed it, and only now does it land.
            if late := self._late.pop(request.path, None):
                self._forward(late)
            return answer
        if request.path in self._met:
            return self._forward(request)
        self._met.add(request.path)
        fault = request.path.split("/")[5]
        if fault == "late-request":
            self._late[request.path] = request
        elif fault != "lost-request":
            self._forward(request)
        if fault == "killed":
            self.over.wait(100)
        return HANG_UP


def calls_on(repo):
    where = {"owner": "alice", "repo": repo}
    return {
        "issueCreateIssue": where | {"title": "打印机", "body": "It jams."},
        "issueCreateComment": where | {"index": 1, "body": "Again."},
        "issueAddTime": where | {"index": 1, "time": 600},
        "issueDelete": where | {"index": 2},
    }


def prepare(api):
    """Each repository gets two issues, and a twin of each write that a lookup mustn't take for it."""
    user = {
        "username": "alice",
        "email": "alice@example.com",
        "password": "only-for-a-test",
        "must_change_password": False,
    }
    api.post("/admin/users", json=user).raise_for_status()
    for repo in FAULTS:
        issues = f"/repos/alice/{repo}/issues"
        for path, body in [
            ("/user/repos", {"name": repo}),
            (issues, {"title": "打印机", "body": "It jams."}),
            (issues, {"title": "Spam"}),
            (f"{issues}/1/comments", {"body": "Again."}),
            (f"{issues}/1/times", {"time": 600}),
        ]:
            api.post(path, json=body, headers={"Sudo": "alice"}).raise_for_status()


async def settled(gate, repo, name, arguments):
    task = gate.task(f"{repo} {name}", ALICE)

    async def is_done():
        result = await task.call(name, arguments)
        if result.status == "needs_approval":
            await gate.approve(result.approval_id, by=BOSS)
        if result.status == "refused":
            pytest.fail(f"{repo} {name}: {result.error}")
        assert result.status == "succeeded", result.error
        return [result.data]

    return (await eventually(is_done, 60))[0]


async def test_each_write_has_one_effect_as_the_right_user_whatever_is_lost(gitea, tmp_path, monkeypatch):
    prepare(gitea.api)
    with LossyProxy(gitea) as proxy:
        variables = {"STORE": tmp_path / "gate.db", "GITEA": gitea.url, "PROXY": proxy.url, "GIT_TOKEN": gitea.token}
        for name, value in (variables | {"SECONDS": 3}).items():
            monkeypatch.setenv(name, str(value))
        worker = subprocess.Popen([sys.executable, "-c", WORKER, POLICY, json.dumps(calls_on("killed"))])
        try:
            gate = load_gate(POLICY)
            await eventually(lambda: len(proxy.applied) == 4, 60)
        finally:
            worker.kill()
            worker.wait()
            proxy.over.set()
        async with gate:
            calls = [(repo, *call) for repo in FAULTS for call in calls_on(repo).items()]
            data = await asyncio.gather(*(settled(gate, *call) for call in calls))
    results = {call[:2]: one for call, one in zip(calls, data, strict=True)}

    assert len(proxy.applied) == 16 and len(proxy.writes) == 20
    assert all(status < 300 and request.headers["Sudo"] == "alice" for request, status in proxy.applied)
    for repo in FAULTS:
        issues, comments, times = (
            gitea.api.get(f"/repos/alice/{repo}/issues{path}").json() for path in ("", "/1/comments", "/1/times")
        )
        assert sorted(issue["number"] for issue in issues) == [1, 3] and len(comments) == len(times) == 2
        assert {one["user"]["login"] for one in issues + comments} | {one["user_name"] for one in times} == {"alice"}
        assert results[repo, "issueCreateIssue"] == {"number": 3}
        assert results[repo, "issueCreateComment"] == {"id": max(one["id"] for one in comments)}
        assert results[repo, "issueAddTime"] == {"id": max(one["id"] for one in times)}


async def test_its_whole_document_becomes_tools(gitea, tmp_path):
    address, policy = f"{gitea.url}/swagger.v1.json", tmp_path / "gate.yaml"
    operations = sum(map(len, httpx2.get(address).json()["paths"].values()))
    invoke("init", "--openapi", address, "--url", f"{gitea.url}/api/v1", "--name", "git", "-o", policy)
    async with load_gate(policy) as gate:
        task = gate.task("t", ALICE)
        tools = list(map(definition, internal.setup(gate).catalogue))
        assert len(tools) == operations
        # No provider takes them all in one request.
        for format, start in itertools.product(FORMATS, range(0, operations, 100)):
            rules.definitions(format, wire.export(format, tools[start : start + 100]))
        assert (await task.call("getVersion")).data == gitea.api.get("/version").json()
