"""Documents as generators really write them, and `callgate init --openapi`."""

import asyncio
import json
import re
import subprocess
import sys

import pytest
from mcp import Client
from ruamel.yaml import YAML

from callgate.contract.files.documents import DocumentError
from callgate.integrations.mcp import load_gate
from callgate.integrations.mcp.server import build_server
from tests.cli.running import invoke
from tests.integrations.http.service import (
    ALICE,
    INTEGER,
    READ,
    TEXT,
    WRITE,
    Recorder,
    body,
    code,
    fields,
    parameter,
    ref,
)

ORDERS = {
    "/orders": {
        "get": {"operationId": "listOrders"},
        "post": {
            "operationId": "addOrder",
            "parameters": [parameter("Idempotency-Key", "header")],
            **body(fields(["item"], item=TEXT, reference=TEXT)),
        },
    },
    "/orders/{id}": {"get": {}, "delete": {"operationId": "x" * 300}, "put": {"operationId": "twice"}},
    "/xml": {
        "post": {"operationId": "xml", **body(fields(a=TEXT), "application/xml")},
        "put": {"operationId": "twice"},
    },
}


@pytest.fixture(autouse=True)
def _in_the_shops_folder(shop, monkeypatch):
    monkeypatch.chdir(shop.folder)
    monkeypatch.setattr(sys, "path", list(sys.path))


def init(shop, *more, **options):
    return invoke("init", "--openapi", "api.json", "--url", shop.url, *more, **options)


def written(shop):
    return YAML().load(shop.folder / "gate.yaml")["servers"]


async def test_recursive_chained_and_path_level_references(shop):
    node = fields(
        name=TEXT, parent={"allOf": [ref("Node")], "nullable": True}, children={"type": "array", "items": ref("Link")}
    )
    components = {
        "parameters": {"a": {"$ref": "#/components/parameters/b"}, "b": parameter("id", "path", ref("Id"))},
        "requestBodies": {"tree": body(ref("Link"))["requestBody"]},
    }
    item = {"parameters": [{"$ref": "#/components/parameters/a"}]}
    item["post"] = {"requestBody": {"$ref": "#/components/requestBodies/tree"}}
    schemas = {"Node": node, "Link": ref("Node"), "Id": INTEGER, "Unused": fields(never=TEXT)}
    shop.document(
        {"/a/{id}": item, "/b/{id}": {"$ref": "#/paths/~1a~1%7Bid%7D"}}, schemas=schemas, components=components
    )
    tree = {"name": "a", "parent": None, "children": [{"children": [{"parent": {"name": "b"}}]}]}
    async with shop.gate({"POST /b/{id}": WRITE | {"name": "plant"}}) as gate:
        task = gate.task("t", ALICE)
        assert "never" not in str(await task.tools("anthropic"))
        assert (await task.call("plant", {"id": 1, **tree})).ok
        assert code(await task.call("plant", {"id": 1, "children": [{"name": []}]})) == "INVALID_ARGUMENTS"
    assert [(request.path, request.json) for request in shop.seen] == [("/b/1", tree)]


async def test_all_of_nullable_and_keywords_written_wrongly(shop):
    own = fields(
        ["state"],
        state={"type": "string", "enum": ["open", 1], "nullable": True},
        size={"type": "integer", "minimum": 0, "exclusiveMinimum": True, "default": "many"},
        java={
            "type": "string",
            "pattern": "^\\p{javaLowerCase}++$(",
            "maxLength": "3",
            "minLength": "few",
            "required": True,
        },
        odd={"type": "ref"},
    )
    schemas = {"Base": fields(["name"], name=TEXT) | {"additionalProperties": False}}
    given = {"name": "a", "state": None, "java": "b", "size": 1, "odd": [1]}
    async with shop.operation("/a", body({"allOf": [ref("Base"), own]}), schemas=schemas) as call:
        assert (await call(given)).ok and (await call(given | {"state": "1"})).ok
        assert code(await call(given | {"size": 0})) == "INVALID_ARGUMENTS"
        assert code(await call(given | {"java": "long"})) == "INVALID_ARGUMENTS"
        assert sorted(call.schema["required"]) == ["java", "name", "state"]
    assert shop.seen[0].json == given


async def test_the_unions_of_openapi_3_1(shop):
    null = {"type": "null"}
    optional = {"anyOf": [ref("Node"), null], "default": None}
    card, bank = fields(["card"], card=TEXT), fields(["iban"], iban={"const": "X"})
    schemas = {"Node": fields(left=optional, right=optional, pay=fields(sum=INTEGER) | {"oneOf": [card, bank]})}
    tags = parameter("tags", "query", {"anyOf": [{"type": "array", "items": TEXT}, null]})
    either = {"oneOf": [{"required": ["left"]}, {"required": ["right"]}]}
    operation = {"parameters": [tags], **body({"allOf": [ref("Node"), either]})}
    given = {"left": {"right": None, "pay": {"sum": 1, "iban": "X"}}}
    async with shop.operation("/a", operation, schemas=schemas, openapi="3.1.0") as call:
        assert (await call(given | {"tags": ["a"]})).ok
        for wrong in ({}, {"left": {"pay": {"sum": 1}}}, {"left": {"pay": {"card": "1", "iban": "X"}}}):
            assert code(await call(wrong)) == "INVALID_ARGUMENTS"
    assert [(request.target, request.json) for request in shop.seen] == [("/a?tags=a", given)]


async def test_a_yaml_document_with_a_url_inside_braces(shop):
    (shop.folder / "api.yaml").write_text(
        f"openapi: 3.0.0\nservers: [{{url: {shop.url}}}]\npaths: {{/a: {{get: {{}}}}}}"
    )
    async with shop.gate({"GET /a": READ}, openapi="api.yaml", url=None) as gate:
        assert (await gate.task("t", ALICE).call("GET /a")).ok


async def test_a_springfox_document(shop):
    names = ["Result«Page«订单»»", "订单/明细 100%"]
    encoded = "Result%C2%ABPage%C2%AB%E8%AE%A2%E5%8D%95%C2%BB%C2%BB"
    schemas = {
        "请求": fields(页={"$ref": f"#/definitions/{names[0]}"}, again={"$ref": f"#/definitions/{encoded}"}),
        names[0]: fields(明细={"$ref": f"#/definitions/{names[1]}", "originalRef": names[1]}),
        names[1]: fields(数量={"type": "integer", "format": "int32"}),
    }
    parameters = [{"in": "body", "name": "req", "schema": {"$ref": "#/definitions/请求"}}]
    operation = {
        "operationId": "创建订单UsingPOST",
        "consumes": ["application/json;charset=UTF-8"],
        "parameters": parameters,
    }
    shop.document(
        {"/orders{?page}": {"post": operation}},
        swagger=True,
        schemas=schemas,
        host=shop.url[7:],
        basePath="/v1",
        schemes=["http"],
    )
    async with shop.gate({"创建订单UsingPOST": WRITE}, url=None) as gate:
        assert (await gate.task("t", ALICE).call("创建订单UsingPOST", given := {"页": {"明细": {"数量": 2}}})).ok
    (sent,) = shop.seen
    assert (sent.target, sent.json, sent.headers["Content-Type"]) == ("/v1/orders", given, operation["consumes"][0])


async def test_the_documents_server_has_its_variables_filled_and_the_policys_url_overrides_all(shop):
    variables = {"port": {"default": shop.url.rpartition(":")[2]}, "version": {"default": "v2"}}
    servers = [{"url": "http://127.0.0.1:{port}/{version}", "variables": variables}]
    async with shop.operation("/a", {}, server={"url": None}, servers=servers) as call:
        assert (await call()).ok
    async with shop.operation("/b", {"servers": [{"url": f"{shop.url}/own"}]}, servers=servers) as call:
        assert (await call()).ok
    assert [request.path for request in shop.seen] == ["/v2/a", "/b"]
    shop.document(ORDERS)
    with pytest.raises(DocumentError, match=r"gate.json:\d+: .*give its url"):
        shop.gate({"listOrders": READ}, url=None)
    assert "--url" in invoke("init", "--openapi", "api.json", code=2).stderr


async def test_a_document_at_a_url_gets_credentials_only_from_its_own_service(shop):
    document = shop.document(ORDERS, servers=[{"url": "/api"}]).read_bytes()
    shop.answer = lambda request: document if request.headers["Authorization"] else (401, {})
    headers = {"Authorization": "Bearer open-sesame"}
    async with shop.gate({"listOrders": READ}, openapi=f"{shop.url}/docs", url=None, headers=headers) as gate:
        assert (await gate.task("t", ALICE).call("listOrders")).ok
    assert [request.path for request in shop.seen if request.headers["Authorization"]] == ["/docs", "/api/orders"]
    with Recorder() as elsewhere:
        elsewhere.answer = lambda request: document
        for url in (shop.url, None):
            shop.gate({"listOrders": READ}, openapi=elsewhere.url, url=url, headers=headers)
        elsewhere.answer = lambda request: b"<!DOCTYPE html>"
        assert "web page" in invoke("init", "--openapi", elsewhere.url, code=2).stderr
    assert not any(request.headers["Authorization"] for request in elsewhere.seen)


def test_references_fetch_nothing_and_cost_only_their_operation(shop, caplog):
    (shop.folder / "other.json").write_text(json.dumps(TEXT))
    references = [f"{shop.url}/a.json", "other.json", (shop.folder / "other.json").as_uri(), "#/nowhere"]
    paths = {f"/{n}": {"post": body(fields(a={"$ref": one}))} for n, one in enumerate(references)}
    paths["/loop"] = {"post": {"parameters": [{"$ref": "#/paths/~1loop/post/parameters/0"}]}}
    paths["/odd"] = {"post": {"parameters": 5}}
    paths["/fine"] = {"post": body(fields(a={"$id": shop.url, "$schema": shop.url, **TEXT}))}
    shop.document(paths)
    init(shop)
    assert list(written(shop)["shop"]["tools"]) == ["POST /fine"] and shop.seen == []
    assert caplog.text.count("is left out") == 6 and caplog.text.count("another file") == 3


async def test_a_starting_policy_works_as_it_is_and_so_do_its_suggestions(shop, caplog):
    shop.document(ORDERS)
    init(shop)
    tools, text = written(shop)["shop"]["tools"], (shop.folder / "gate.yaml").read_text()
    assert {tool.get("name", name): tool["effect"] for name, tool in tools.items()} == {
        **dict.fromkeys(["listOrders", "get_orders_id"], "read"),
        **dict.fromkeys(["addOrder", "delete_orders_id", "put_orders_id", "put_xml"], "irreversible"),
    }
    assert (
        tools["addOrder"]["key_header"] == "Idempotency-Key"
        and "application/xml" in caplog.text
        and "xml, since" in text
    )
    assert text.count("# lookup:") == 2 and '# resource: "orders/{id}"' in text
    for policy in (text, re.sub(r"(?m)^( {8})# ", r"\1", text)):
        (shop.folder / "gate.yaml").write_text(policy)
        async with load_gate("gate.yaml") as gate:
            task = gate.task("t", ALICE)
            assert (await task.call("get_orders_id", {"id": "1"})).ok
            assert (await task.call("addOrder", {"item": "a"})).status == "needs_approval"
    assert shop.writes == []


def test_only_chooses_by_id_or_path(shop):
    shop.document(ORDERS)
    assert "matches" in init(shop, "--only", "nothing", code=2).stderr
    init(shop, "--name", "店", "-o", "sub/gate.yaml", "--only", "list*", "DELETE /orders/*")
    offered = json.loads(invoke("tools", "sub/gate.yaml", "--json").stdout)
    assert sorted(tool["name"] for tool in offered) == ["delete_orders_id", "listOrders"]


def test_an_operation_that_the_document_has_changed_is_withheld_until_accepted(shop):
    shop.document({"/a": {"get": {"operationId": "look"}}})
    init(shop)
    shop.document({"/a": {"delete": {"operationId": "look"}}})
    assert json.loads(invoke("tools", "gate.yaml", "--json").stdout) == []
    assert "DELETE" in invoke("accept", "gate.yaml", code=1).stdout
    invoke("accept", "gate.yaml", "look")
    assert "matches" in invoke("accept", "gate.yaml").stdout


@pytest.mark.parametrize(
    ("content", "words"), [(None, "can't be read"), ("{}", "api.json:1: this isn't"), ("{,}", "not valid JSON")]
)
def test_what_isnt_a_document_is_named(shop, content, words):
    if content:
        (shop.folder / "api.json").write_text(content)
    assert words in init(shop, code=2).stderr
    with pytest.raises(DocumentError, match=words):
        shop.gate({"a": READ}, openapi="api.json")


@pytest.mark.slow
def test_services_need_no_mcp(shop):
    file = shop.policy({"a": READ | {"method": "GET", "path": "/a"}})
    program = "import sys; sys.modules['mcp'] = sys.modules['mcp_types'] = None\n"
    program += f"from callgate.integrations.mcp import load_gate; load_gate({str(file)!r})"
    subprocess.run([sys.executable, "-c", program], check=True)


async def test_a_service_is_served_over_mcp_and_called_from_the_command_line(shop):
    shop.document(ORDERS)
    file = shop.policy({"addOrder": WRITE})
    async with load_gate(file) as gate, Client(build_server(gate, lambda _: gate.task("t", ALICE))) as client:
        assert not (await client.call_tool("addOrder", {"item": "tea"})).is_error
    words = ("call", file, "addOrder", '{"item": "rice"}', "--user", "alice", "--permission", "shop")
    await asyncio.to_thread(invoke, *words)
    assert [request.json["item"] for request in shop.seen] == ["tea", "rice"]


async def test_init_says_how_to_name_the_caller_and_to_hear_an_error_inside_a_200(shop, caplog):
    answer = {"200": {"content": {"*/*": {"schema": fields(code=INTEGER, msg=TEXT)}}}}
    operation = {"operationId": "op", "parameters": [parameter("X-Tenant-Id", "header")], "responses": answer}
    schemes = {"securitySchemes": {"a": {"type": "apiKey", "in": "header", "name": "X-Shop"}}}
    shop.document({"/a": {"post": operation}}, components=schemes, servers=[{"url": "/api/v1"}])
    said = init(shop).stderr + caplog.text
    assert "X-Tenant-Id" in said and "under /api/v1" in said
    file = shop.folder / "gate.yaml"
    text = file.read_text().replace("    # ", "    ").replace("${API_KEY}", "k")
    file.write_text(text.replace("effect: irreversible", "effect: write"))
    shop.answer = lambda request: {"code": 601, "msg": "No stock."}
    async with load_gate(file) as gate:
        assert (await gate.task("t", ALICE).call("op")).status == "failed"
    assert [(request.headers["X-Shop"], request.headers["X-Tenant-Id"]) for request in shop.seen] == [("k", "acme")]


async def test_a_time_takes_the_form_of_the_documents_example(shop):
    local, time = "2024-01-02 10:00:00", {"type": "string", "format": "date-time"}
    schema = fields(local=time | {"example": local}, exact=time | {"example": "2024-01-02T10:00:00Z"})
    operation = {"parameters": [parameter("since", "query", time, example=local)], **body(schema)}
    async with shop.operation("/a", operation) as call:
        assert local in str(call.schema["properties"]["local"])
        assert (await call({"local": local, "since": local})).ok
        assert code(await call({"exact": local})) == "INVALID_ARGUMENTS"


def test_a_get_that_is_named_as_a_write_doesnt_start_as_a_read(shop):
    ids = {"/a/{id}/cancel": "Orders_cancel", "/b": "deleteUsingGET", "/c/update": "getUpdate", "/addresses": "all"}
    shop.document({path: {"get": {"operationId": id}} for path, id in ids.items()} | {"/d": {"query": {}}})
    init(shop)
    effects = [tool["effect"] for tool in written(shop)["shop"]["tools"].values()]
    assert effects == ["irreversible", "irreversible", "read", "read"]
    assert "Left out: QUERY /d" in (shop.folder / "gate.yaml").read_text()
    load_gate(shop.folder / "gate.yaml")
