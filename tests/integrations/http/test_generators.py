"""Where Springfox, Springdoc, swag, NestJS, FastAPI and .NET bend OpenAPI, the service still gets what it expects."""

from urllib.parse import parse_qsl

import pytest

from tests.cli.running import invoke
from tests.integrations.http.service import ALICE, INTEGER, READ, TEXT, WRITE, body, code, fields, parameter, ref

FORM, MULTIPART = "application/x-www-form-urlencoded", "multipart/form-data"
NULL = {"type": "null"}


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("api.json", '"maximum": 1.79769313486232E+308'),
        ("api.json", '"maximum": Infinity, "example": NaN'),
        ("api.json", '"title": "a", "title": "b"'),
        ("api.json", r'"pattern": "^[\ud800-\udbff]+$"'),
        ("api.yaml", "example: !!binary aGk=, default: !!timestamp 2031-02-03"),
        ("api.yaml", "maximum: .inf, example: 12e34567"),
        ("api.yaml", 'description: "itâ\x80\x99s"'),
    ],
)
async def test_a_value_that_json_cant_hold_doesnt_cost_the_document(shop, name, written):
    text = shop.document({"/a": {"get": {"parameters": [parameter("q", "query", "HERE")]}}}).read_text()
    (shop.folder / name).write_text(text.replace('"HERE"', f"{{{written}}}"), encoding="utf-8")
    async with shop.gate({"GET /a": READ}, openapi=name) as gate:
        assert (await gate.task("t", ALICE).call("GET /a", {"q": "a"})).ok
    assert shop.seen[0].target == "/a?q=a"


@pytest.mark.parametrize(
    ("path", "place", "arguments", "target"),
    [
        ("/a?id={id}", "path", {"id": "1&2"}, "/a?id=1%262"),
        ("/a?v=2&key={id}", "query", {"key": "1"}, "/a?v=2&key=1"),
        ("/a?id=", "query", {"id": "1"}, "/a?id=1"),
        ("/a?id=cancel", "query", {}, "/a?id=cancel"),
        ("/a/:id/b:run", "path", {"id": "1"}, "/a/1/b:run"),
        ("/a/{id?}", "path", {"id": "1"}, "/a/1"),
    ],
)
async def test_whatever_the_path_offers_is_sent(shop, path, place, arguments, target):
    async with shop.operation(path, {"parameters": [parameter("id", place)]}) as call:
        assert call.schema["properties"].keys() == arguments.keys() and (await call(arguments)).ok
    assert shop.seen[0].target == target


@pytest.mark.parametrize(
    ("schema", "value"),
    [
        ({"type": "boolean", "enum": ["true", "false"]}, False),
        ({"type": "integer", "enum": ["1:男", "2:女"]}, 2),
        ({"type": "string", "pattern": "/^[a-z]+$/i"}, "Ab"),
        ({"oneOf": [{"nullable": True}, ref("Line")]}, {"count": 1}),
        ({"oneOf": [{"nullable": True}, ref("Line")]}, None),
        (ref("Map«string,object»"), {"a": 1}),
        ({"$ref": "Line"}, {"count": 1}),
    ],
)
async def test_a_field_whose_schema_no_value_would_fit(shop, schema, value):
    async with shop.operation("/a", body(fields(a=schema)), schemas={"Line": fields(count=INTEGER)}) as call:
        assert (await call({"a": value})).ok
    assert shop.seen[0].json == {"a": value}


@pytest.mark.parametrize("mapping", [{}, {"cat": "Cat", "dog": "Dog"}])
async def test_a_union_whose_discriminator_is_in_its_members_base(shop, mapping):
    schemas = {name: {"allOf": [ref("Pet"), fields(**{name.lower(): INTEGER})]} for name in ("Cat", "Dog")}
    schemas["Pet"] = fields(kind=TEXT) | {"discriminator": {"propertyName": "kind", "mapping": mapping}}
    async with shop.operation("/a", body({"oneOf": [ref("Cat"), ref("Dog")]}), schemas=schemas) as call:
        assert (await call({"body": {"kind": "cat"}})).ok and (await call({"body": {"kind": "dog", "dog": 1}})).ok
        if mapping:
            assert code(await call({"body": {"kind": "cat", "dog": 1}})) == "INVALID_ARGUMENTS"
    assert [request.json for request in shop.seen] == [{"kind": "cat"}, {"kind": "dog", "dog": 1}]


async def test_a_body_that_is_a_union_of_one_gives_its_fields(shop):
    written = body({"nullable": True, "oneOf": [ref("Line")]}, "application/json; v=2")
    written["responses"] = {"200": {"content": {"text/json; v=2": {}, "application/json; v=2": {}}}}
    async with shop.operation("/a", written, schemas={"Line": fields(count=INTEGER)}) as call:
        assert (await call({"count": 1})).ok
    assert shop.seen[0].json == {"count": 1} and shop.seen[0].headers["Accept"].startswith("application/json; v=2,")


async def test_files_are_files_behind_references_and_json_text_is_not(shop):
    schemas = {"File": {"type": "string", "format": "binary"}, "Files": {"type": "array", "items": ref("File")}}
    as_json = TEXT | {"contentMediaType": "application/json", "contentSchema": {}}
    form = fields(one={"oneOf": [NULL, ref("File")]}, many=ref("Files"), meta=as_json)
    async with shop.operation("/a", body(form, MULTIPART), schemas=schemas) as call:
        assert (await call({"one": "1", "many": [{"filename": "b.txt", "base64": "Mg=="}], "meta": "{}"})).ok
    sent = shop.seen[0].body.decode()
    assert 'name="one"; filename=' in sent and 'name="many"; filename="b.txt"' in sent and 'name="meta"\r\n' in sent


async def test_a_forms_object_stays_in_its_field(shop):
    form = fields(amount=INTEGER, meta={"type": "object"}, more={"type": "object"})
    encoding = {"meta": {"contentType": "application/json"}, "more": {"style": "form"}}
    async with shop.operation("/a", body(form, FORM, encoding=encoding)) as call:
        assert (await call({"meta": {"amount": 9}, "more": {"b": 1}})).ok
        assert code(await call({"more": {"amount": 9}})) == "INVALID_ARGUMENTS"
    assert [parse_qsl(request.body.decode()) for request in shop.seen] == [[("meta", '{"amount":9}'), ("b", "1")]]


@pytest.mark.parametrize("swagger", [True, False])
async def test_an_object_in_the_query_may_have_a_field_named_as_a_step_of_the_path(shop, swagger):
    async with shop.operation(
        "/a/{id}", {"parameters": [parameter("by", "query", fields(id=TEXT))]}, swagger=swagger
    ) as call:
        assert (await call({"id": "1", "by": {"id": "2"}})).ok
    assert shop.seen[0].target == "/a/1?id=2"


async def test_swaggers_body_parameters_in_an_openapi_3_document(shop):
    async with shop.operation("/a", {"parameters": [parameter("note", "formData")]}) as call:
        assert (await call({"note": "a"})).ok
    assert shop.seen[0].body == b"note=a"


@pytest.mark.parametrize("start", [0, len("http://")])
async def test_a_local_host_with_no_schemes_or_with_one_in_it(shop, start):
    document = {"swagger": True, "host": shop.url[start:], "basePath": "/v1"}
    async with shop.operation("/a", {}, server={"url": None}, tool=WRITE, **document) as call:
        assert (await call()).ok
    assert shop.seen[0].target == "/v1/a"


def test_a_suggested_lookup_reaches_into_a_wrapped_list(shop):
    rows = {"type": "array", "items": fields(reference=TEXT)}
    page = {"responses": {"200": {"content": {"*/*": {"schema": ref("Result")}}}}}
    schemas = {"Result": fields(errors=rows, data=ref("Page")), "Page": fields(records=rows)}
    document = shop.document({"/a": {"get": page, "post": body(rows["items"])}}, schemas=schemas)
    invoke("init", "--openapi", document, "--url", shop.url, "-o", shop.folder / "gate.yaml")
    assert "result.data.records.exists(one, one.reference ==" in (shop.folder / "gate.yaml").read_text()
