"""What was approved is what is sent, and no value leaves its place."""

import base64
import email
import email.policy
import logging
from urllib.parse import parse_qsl

import pytest

from tests.integrations.http.service import INTEGER, READ, TEXT, WRITE, body, code, fields, parameter, ref
from tests.server.serving import serving

LIST = {"type": "array", "items": TEXT}
POINT = fields(x=INTEGER, y=INTEGER)
FORM = "application/x-www-form-urlencoded"


def parts_of(request):
    raw = f"Content-Type: {request.headers['Content-Type']}\r\n\r\n".encode() + request.body
    parts = email.message_from_bytes(raw, policy=email.policy.HTTP).iter_parts()
    return [
        (p.get_param("name", header="content-disposition"), p.get_filename(), p.get_payload(decode=True)) for p in parts
    ]


async def test_parameters_and_the_bodys_fields_are_arguments_side_by_side(shop):
    parameters = [
        parameter("id", "path"),
        parameter("dry", "query", {"type": "boolean"}),
        parameter("X-Shop", "header"),
    ]
    size = INTEGER | {"default": 3}
    async with shop.operation("/订单/{id}", {"parameters": parameters, **body(fields(note=TEXT, size=size))}) as call:
        assert (await call({"id": "甲 1", "dry": False, "X-Shop": "7", "note": "好"})).ok
        assert code(await call({"id": "1", "made_up": 1})) == "INVALID_ARGUMENTS"
    (sent,) = shop.seen
    assert (sent.target, sent.headers["X-Shop"]) == ("/%E8%AE%A2%E5%8D%95/%E7%94%B2%201?dry=false", "7")
    assert (sent.json, sent.headers["Content-Type"]) == ({"note": "好"}, "application/json")


async def test_a_name_in_two_places_keeps_both_values(shop):
    parameters = [parameter("id", "query"), parameter("id", "path"), parameter("body", "query")]
    async with shop.operation("/a/{id}", {"parameters": parameters, **body(fields(id=TEXT))}) as call:
        assert (await call({"id": "path", "id_query": "query", "body_query": "b", "body": {"id": "body"}})).ok
    assert (shop.seen[0].target, shop.seen[0].json) == ("/a/path?id=query&body=b", {"id": "body"})


@pytest.mark.parametrize(
    ("schema", "value"),
    [
        (LIST, ["a", "b"]),
        (LIST, []),
        (TEXT, "plain"),
        (INTEGER, 0),
        ({"type": "boolean"}, False),
        ({"type": "object", "additionalProperties": INTEGER}, {"a": 1}),
        ({"type": "object"}, {"any": {"thing": None}}),
        ({}, [1, "a"]),
    ],
)
async def test_a_body_without_fields_is_sent_as_it_is(shop, schema, value):
    async with shop.operation("/a", body(schema)) as call:
        assert (await call({"body": value})).ok
    assert shop.seen[0].json == value


PET = fields(["kind"], kind=TEXT, name=TEXT)
CAT, DOG = ({"allOf": [ref("Pet"), fields(**{name: INTEGER})]} for name in ("lives", "tricks"))
MAPPING = {"propertyName": "kind", "mapping": {"cat": "#/components/schemas/Cat", "dog": "Dog"}}


@pytest.mark.parametrize(
    ("pet", "cat", "dog"),
    [
        (PET | {"discriminator": {"propertyName": "kind"}}, "Cat", "Dog"),
        (PET | {"discriminator": "kind"}, "Cat", "Dog"),
        (PET | {"discriminator": MAPPING}, "cat", "dog"),
        (PET | {"discriminator": MAPPING, "oneOf": [ref("Cat"), ref("Dog")]}, "cat", "dog"),
    ],
)
async def test_the_fields_of_a_discriminators_subtypes_are_sent(shop, pet, cat, dog):
    async with shop.operation("/a", body(ref("Pet")), schemas={"Pet": pet, "Cat": CAT, "Dog": DOG}) as call:
        pets = [{"kind": cat, "name": "Tom", "lives": 9}, {"kind": dog, "tricks": 2}]
        assert [code(await call({"body": one})) for one in pets] == ["succeeded"] * 2
        assert code(await call({"body": {"kind": dog, "lives": 9}})) == "INVALID_ARGUMENTS"
    assert [request.json for request in shop.seen] == pets


QUERIES = [
    (LIST, {}, ["a b", "c&d"], "q=a%20b&q=c%26d"),
    (LIST, {"explode": False}, ["a", "b"], "q=a,b"),
    (LIST, {"style": "spaceDelimited"}, ["a", "b"], "q=a%20b"),
    (LIST, {"style": "pipeDelimited"}, ["a", "b"], "q=a%7Cb"),
    (POINT, {}, {"x": 1, "y": 2}, "x=1&y=2"),
    (POINT, {"explode": False}, {"x": 1, "y": 2}, "q=x,1,y,2"),
    (
        fields(at=POINT, ids=LIST),
        {"style": "deepObject"},
        {"at": {"x": 1}, "ids": ["a"]},
        "q%5Bat%5D%5Bx%5D=1&q%5Bids%5D%5B0%5D=a",
    ),
    (None, {"content": {"application/json": {"schema": POINT}}}, {"x": 1}, "q=%7B%22x%22%3A1%7D"),
    ({"type": "number"}, {}, 0.0000001, "q=0.0000001"),
    (TEXT, {}, "", "q="),
]


@pytest.mark.parametrize(("schema", "style", "value", "query"), QUERIES)
async def test_a_query_is_written_in_its_style(shop, schema, style, value, query):
    async with shop.operation("/a", {"parameters": [parameter("q", "query", schema, **style)]}) as call:
        assert (await call({"q": value})).ok
    assert shop.seen[0].target == f"/a?{query}"


@pytest.mark.parametrize(
    ("style", "written"),
    [({}, "a,b"), ({"style": "label", "explode": True}, ".a.b"), ({"style": "matrix", "explode": True}, ";p=a;p=b")],
)
async def test_a_path_is_written_in_its_style(shop, style, written):
    async with shop.operation("/a/{p}", {"parameters": [parameter("p", "path", LIST, **style)]}) as call:
        assert (await call({"p": ["a", "b"]})).ok
    assert shop.seen[0].target == f"/a/{written}"


async def test_swaggers_collection_formats(shop):
    formats = ["csv", "ssv", "tsv", "pipes", "multi"]
    parameters = [{"name": name, "in": "query", "collectionFormat": name, **LIST} for name in formats]
    parameters += [{"name": "plain", "in": "query", **LIST}, {"name": "form", "in": "formData", **LIST}]
    async with shop.operation("/a", {"parameters": parameters}, swagger=True) as call:
        assert (await call({name: ["a", "b"] for name in [*formats, "plain", "form"]})).ok
        assert code(await call({"csv": ["a,b"]})) == code(await call({"multi": []})) == "INVALID_ARGUMENTS"
    (sent,) = shop.seen
    assert [value for _, value in sent.query] == ["a,b", "a b", "a\tb", "a|b", "a", "b", "a,b"]
    assert (sent.body, sent.headers["Content-Type"]) == (b"form=a,b", FORM)


async def test_a_form(shop):
    schema = fields(to=TEXT, tags=LIST, on={"type": "boolean"}, at=POINT, meta=POINT)
    async with shop.operation("/a", body(schema, FORM, encoding={"meta": {"style": "deepObject"}})) as call:
        assert (await call({"to": "+86 张&=", "tags": ["a", "b"], "on": True, "at": {"x": 1}, "meta": {"y": 2}})).ok
    expected = [("to", "+86 张&="), ("tags", "a"), ("tags", "b"), ("on", "true"), ("at", '{"x":1}'), ("meta[y]", "2")]
    assert parse_qsl(shop.seen[0].body.decode()) == expected


async def test_a_multipart_body(shop):
    file = {"type": "string", "format": "binary"}
    schema = fields(note=TEXT, at=POINT, text=file, scans={"type": "array", "items": file})
    scan = {"filename": "a.png", "base64": base64.b64encode(b"\x89PNG\xff").decode()}
    async with shop.operation("/a", body(schema, "multipart/form-data")) as call:
        assert (await call({"note": "好", "at": {"x": 1}, "text": "hello", "scans": [scan]})).ok
        assert (await call({"note": "alone"})).ok
        assert code(await call({"scans": [scan | {"filename": "../a"}]})) == "INVALID_ARGUMENTS"
    assert list(map(parts_of, shop.seen)) == [
        [
            ("note", None, "好".encode()),
            ("at", None, b'{"x":1}'),
            ("text", "text", b"hello"),
            ("scans", "a.png", b"\x89PNG\xff"),
        ],
        [("note", None, b"alone")],
    ]


async def test_long_ids_and_decimals_keep_every_digit_both_ways(shop):
    number, long = {"type": "number"}, {"type": "integer", "format": "int64"}
    operation = {"parameters": [parameter("id", "path", long), parameter("rate", "query", number)]}
    shop.answer = lambda request: b'{"id": 9223372036854775807, "sum": 12345678901234567.89}'
    async with shop.operation("/a/{id}", operation | body(fields(user=long, amount=number))) as call:
        result = await call(
            '{"id": 9007199254740993, "rate": 0.12345678901234567891, "user": 9223372036854775807,'
            ' "amount": 12345678901234567.89}'
        )
    assert shop.seen[0].target == "/a/9007199254740993?rate=0.12345678901234567891"
    assert shop.seen[0].body == b'{"user":9223372036854775807,"amount":12345678901234567.89}'
    assert (result.data["id"], str(result.data["sum"])) == (2**63 - 1, "12345678901234567.89")


async def test_read_only_fields_are_neither_offered_nor_required_nor_taken(shop):
    schemas = {"Id": TEXT | {"readOnly": True}, "Line": fields(["id"], id=ref("Id"), sku=TEXT)}
    schema = fields(["id", "line"], id=TEXT | {"readOnly": True}, line=ref("Line"))
    async with shop.operation("/a", body(schema), schemas=schemas) as call:
        assert '"id"' not in str(call.schema).replace("'", '"')
        assert (await call({"line": {"sku": "a"}})).ok
        assert (
            code(await call({"line": {"id": "1"}})) == code(await call({"line": {}, "id": "1"})) == "INVALID_ARGUMENTS"
        )
    assert len(shop.seen) == 1


async def test_a_path_value_stays_one_step_of_the_path(shop):
    async with shop.operation("/{a}/x", {}, server={"url": f"{shop.url}/v1/"}) as call:
        for value in ("..", ".", "", "../admin", "a/../b", "..\\b", "..;"):
            assert code(await call({"a": value})) == "INVALID_ARGUMENTS"
        for value in ("a/b", "a?b=1#c", "%2e%2e", "//127.0.0.1:1", "@127.0.0.1:1", "a\r\nb", "..."):
            assert (await call({"a": value})).ok
    escaped = ["a%2Fb", "a%3Fb%3D1%23c", "%252e%252e", "%2F%2F127.0.0.1%3A1", "%40127.0.0.1%3A1", "a%0D%0Ab", "..."]
    assert [request.target for request in shop.seen] == [f"/v1/{step}/x" for step in escaped]


async def test_a_call_that_cant_be_sent_is_refused_before_anyone_approves_it(shop):
    parameters = [parameter("X-Note", "header"), parameter("theme", "cookie")]
    async with shop.operation("/a/{id}", {"parameters": parameters}, tool=WRITE | {"effect": "irreversible"}) as call:
        for given in ({"id": ".."}, {"X-Note": "a\r\nSudo: root"}, {"X-Note": "a\n"}, {"theme": "a; admin=1"}):
            assert code(await call({"id": "1"} | given)) == "INVALID_ARGUMENTS"
        assert (await call({"id": "1", "theme": "dark"})).status == "needs_approval"
    assert shop.seen == []


async def test_credentials_keys_and_the_host_are_never_the_models_to_choose(shop):
    headers = ["Authorization", "X-Api-Key", "X-Own", "Host", "Idempotency-Key", "X-Tenant", "X-User", "X-Author"]
    headers += ["X-HTTP-Method-Override", "Content-Length"]
    parameters = [parameter(name, "header") for name in headers] + [parameter("JSESSIONID", "cookie")]
    parameters += [parameter("k", "query"), parameter("v", "query"), parameter("filter", "query", {"type": "object"})]
    schemes = {
        name: {"type": "apiKey", "in": place, "name": name} for name, place in [("X-Own", "header"), ("k", "query")]
    }
    server = {"headers": {"x-tenant": "7"}, "user_headers": {"X-User": "ctx.principal.user"}, "url": f"{shop.url}?v=2"}
    operation, components = {"parameters": parameters}, {"securitySchemes": schemes}
    async with shop.operation("/a", operation, server=server, components=components) as call:
        assert list(call.schema["properties"]) == ["X-Author", "filter"]
        for given in ({"Authorization": "mine"}, {"filter": {"k": "mine"}}, {"filter": {"_method": "DELETE"}}):
            assert code(await call(given)) == "INVALID_ARGUMENTS"
        assert (await call({"filter": {"a": 1}})).ok
    (sent,) = shop.seen
    assert (sent.target, sent.headers["X-Tenant"], sent.headers["X-User"]) == ("/a?v=2&a=1", "7", "alice")
    assert "Authorization" not in sent.headers


async def test_a_cookie_from_one_answer_never_goes_out_again_and_no_url_is_logged(shop, caplog):
    caplog.set_level(logging.INFO)
    shop.answer = lambda request: (200, {}, {"Set-Cookie": "session=alices"})
    async with shop.operation("/a", {"parameters": [parameter("pin", "query")]}, "get", READ) as call:
        assert (await call({"pin": "open-sesame"})).ok and (await call()).ok
    assert "Cookie" not in shop.seen[1].headers and "open-sesame" not in caplog.text


async def test_the_callers_own_authorization_isnt_passed_on(shop):
    async with serving(shop.gate({"add": WRITE | {"method": "POST", "path": "/a"}})) as served:
        key = await served.key("alice", "shop")
        answer = await served.client(key).post("/v1/tools/add", json={}, headers={"Cookie": "a=callers"})
    assert answer.status_code == 200 and key not in str(shop.seen[0].headers)
    assert "callers" not in str(shop.seen[0].headers)
