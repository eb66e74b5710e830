"""A platform that has one key for all its customers, and names the task and the user of each call."""

import dataclasses

import pytest
import schemathesis

from tests.server import shop
from tests.server.serving import problem, refund, serving

DELEGATE = "callgate:delegate"


def bound(task="c1", user="wei", amount=50):
    return refund(amount)["arguments"] | {"callgate_task": task, "callgate_user": user}


@pytest.fixture
async def platform(served):
    return await served.caller("dify", DELEGATE, roles=["agent"])


async def test_on_request_the_document_declares_what_a_workflow_binds(platform, agent):
    for bind, route, names in (
        ("task", "in-task", ["callgate_task"]),
        ("task,user", "for-user", ["callgate_task", "callgate_user"]),
    ):
        document = (await platform.get("/v1/tools/openapi.json", params={"bind": bind})).json()
        schemathesis.openapi.from_dict(document).validate()
        body = document["paths"][f"/v1/tools/create_refund/{route}"]["post"]["requestBody"]
        schema = body["content"]["application/json"]["schema"]
        assert schema["required"] == ["order_id", "amount", *names]
        assert list(schema["properties"]) == ["order_id", "amount", "reason", *names]
    assert DELEGATE in problem(await agent.get("/v1/tools/openapi.json?bind=task,user"), 403)
    problem(await platform.get("/v1/tools/openapi.json?bind=tenant"), 422)


async def test_each_customer_and_conversation_has_its_own_writes(served, platform, payments):
    calls = [bound(), bound(), bound(task="会话2"), bound(user=42)]
    answers = [(await platform.post("/v1/tools/create_refund/for-user", json=call)).json() for call in calls]
    assert [answer.get("replayed", False) for answer in answers] == [False, True, False, False]
    assert payments.refunded("A1024") == [50] * 3
    writes = [(write.tenant, write.user, write.task) for write in await served.gate.executions()]
    assert writes == [("acme", "wei", "c1"), ("acme", "wei", "会话2"), ("acme", "42", "c1")]
    assert {event.agent for event in await served.gate.audit(tool="create_refund")} == {"dify"}
    assert len((await platform.get("/v1/tasks/c1/receipts", headers={"Callgate-User": "wei"})).json()) == 1
    assert (await platform.get("/v1/tasks/c1/receipts")).json() == []


async def test_a_variable_that_was_not_filled_in_runs_nothing(platform, payments):
    for unusable in (None, "", " ", "None", "{{#sys.user_id#}}", ["wei"], True, "x" * 513):
        for name in ("task", "user"):
            answer = await platform.post("/v1/tools/create_refund/for-user", json=bound(**{name: unusable}))
            assert f"callgate_{name}" in problem(answer, 400)
    for header in ("Callgate-User", "Callgate-Task"):
        problem(await platform.post("/v1/tools/create_refund/for-user", json=bound(), headers={header: "li"}), 400)
    problem(await platform.post("/v1/tools/create_refund/for-user", json=[]), 400)
    assert payments.requests == 0


async def test_a_model_cannot_add_what_the_workflow_did_not_bind(platform, payments):
    for route in ("", "/in-task"):
        answer = await platform.post(f"/v1/tools/create_refund{route}", json=bound())
        assert answer.json()["error"]["code"] == "INVALID_ARGUMENTS"
    assert payments.requests == 0


async def test_naming_a_user_needs_the_permission_and_adds_no_right(served, agent, payments):
    for caller in (agent, await served.caller("root", "callgate:admin", roles=["agent"])):
        assert DELEGATE in problem(await caller.post("/v1/tools/create_refund/for-user", json=bound()), 403)
        problem(await caller.post("/v1/tasks/t/calls", json=refund(), headers={"Callgate-User": "wei"}), 403)
    operator = await served.caller("dify", DELEGATE, "callgate:switch")
    refused = await operator.post("/v1/tools/create_refund/for-user", json=bound())
    assert refused.json()["error"]["code"] == "PERMISSION_DENIED" and payments.requests == 0
    problem(await operator.post("/v1/switches/disable", json={"reason": "x"}, headers={"Callgate-User": "wei"}), 403)


async def test_a_named_user_has_only_what_both_the_key_and_identity_give(sqlite_url, payments):
    directory = {"dify": {DELEGATE, "refund:create"}, "reader": {DELEGATE}, "wei": {"refund:create"}, "li": set()}

    def identity(who):
        return dataclasses.replace(who, permissions=directory[who.user], roles=()) if who.user in directory else None

    async with serving(shop.build(sqlite_url, payments.url, identity=identity)) as served:
        platform, reader = (
            await served.caller("dify", DELEGATE, roles=["agent"]),
            await served.caller("reader", DELEGATE),
        )
        path = "/v1/tools/create_refund/for-user"
        for caller, user in ((platform, "li"), (reader, "wei")):
            assert (await caller.post(path, json=bound(user=user))).json()["error"]["code"] == "PERMISSION_DENIED"
        problem(await platform.post(path, json=bound(user="gone")), 403)
        assert (await platform.post(path, json=bound())).json()["status"] == "succeeded" and payments.requests == 1


async def test_one_key_cannot_be_both_requester_and_approver(served):
    platform = await served.caller("dify", DELEGATE, "callgate:confirm", roles=["agent", "supervisor"])
    as_wei = {"Callgate-User": "wei"}
    asked = (await platform.post("/v1/tasks/t/calls", json=refund(800), headers=as_wei)).json()["approval_id"]
    for headers in ({}, {"Callgate-User": "li"}):
        assert DELEGATE in problem(await platform.post(f"/v1/approvals/{asked}/approve", headers=headers), 403)
    own = (await platform.post("/v1/tasks/u/prepare", json=refund(5), headers=as_wei)).json()["approval_id"]
    assert (await platform.post(f"/v1/approvals/{own}/approve", headers=as_wei)).json()["state"] == "approved"
