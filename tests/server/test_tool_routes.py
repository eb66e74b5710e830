import json
from urllib.parse import quote

import jsonschema_rs
import schemathesis
from pydantic import BaseModel

from callgate import tool
from tests.server import shop
from tests.server.serving import problem, refund, serving


async def test_the_document_has_just_the_callers_tools_and_no_task_for_a_model_to_fill(served, agent):
    stranger = await served.caller("mallory")
    narrow = await stranger.get("/v1/tools/openapi.json")
    assert list(narrow.json()["paths"]) == ["/v1/tools/get_customer", "/v1/tools/echo"] and "查询客户" in narrow.text
    document = (await agent.get("/v1/tools/openapi.json")).json()
    schemathesis.openapi.from_dict(document).validate()
    operation = document["paths"]["/v1/tools/create_refund"]["post"]
    assert operation["operationId"] == "create_refund" and "parameters" not in operation
    assert document["servers"] == [{"url": served.url}]
    assert "create_refund" not in (await served.client().get("/openapi.json")).text


async def test_the_task_comes_from_the_header(agent, payments):
    async def send(task):
        headers = {} if task is None else {"Callgate-Task": task}
        return await agent.post("/v1/tools/create_refund", json=refund()["arguments"], headers=headers)

    tasks = ["会话/1".encode(), quote("会话/1"), "other", None, None]
    assert [(await send(task)).json().get("replayed", False) for task in tasks] == [False, True, False, False, True]
    assert len((await agent.get("/v1/tasks/会话/1/receipts")).json()) == 1
    for unusable in ("", "会话".encode("gbk"), "{{chatId}}", "{{#sys.conversation_id#}}"):
        assert "Callgate-Task" in problem(await send(unusable), 400)
    smuggled = await agent.post("/v1/tools/create_refund", json=refund(task="new")["arguments"])
    assert smuggled.json()["error"]["code"] == "INVALID_ARGUMENTS"
    assert payments.refunded("A1024") == [50] * 3


async def test_the_answer_is_only_what_a_model_may_read(agent):
    answer = await agent.post("/v1/tools/get_customer")
    assert answer.json()["data"]["name"] == "张三" and "555-0142-77" not in answer.text
    twice = await agent.post("/v1/tools/echo", content='{"number":1,"number":2}')
    assert twice.json()["error"]["code"] == "MALFORMED_ARGUMENTS"


class Address(BaseModel):
    city: str
    forward_to: "Address | None" = None


@tool(effect="read", permission=None, name="物流.quote")
def shipping(origin: Address, stops: list[Address], weight: int | None = None) -> str:
    """Quote a delivery."""
    return origin.forward_to.city


async def test_nested_types_and_odd_names_survive_an_importer_that_follows_no_reference(sqlite_url, payments):
    async with serving(shop.build(sqlite_url, payments.url, [shipping])) as served:
        client = await served.caller("alice")
        ((path, item),) = (await client.get("/v1/tools/openapi.json")).json()["paths"].items()
        schema = item["post"]["requestBody"]["content"]["application/json"]["schema"]
        assert "$ref" not in json.dumps(schema)
        assert [argument["type"] for argument in schema["properties"].values()] == ["object", "array", "integer"]
        arguments = {"origin": {"city": "北京", "forward_to": {"city": "上海"}}, "stops": [{"city": "天津"}]}
        assert jsonschema_rs.is_valid(schema, arguments)
        assert not jsonschema_rs.is_valid(schema, arguments | {"stops": [{}]})
        assert (await client.post(path, json=arguments)).json()["data"] == "上海"
