"""What each kind of answer proves, and what the model hears of it."""

import threading

import pytest

from callgate import Principal
from tests.integrations.http.service import HANG_UP, INTEGER, READ, WRITE, code, fields
from tests.support.daemon import free_port
from tests.support.waiting import eventually

RESOLVER = Principal("root", tenant="acme", permissions={"callgate:resolve"})
JSON = {"Content-Type": "application/json"}
SAYS_ID = {
    "responses": {"200": {"description": "", "content": {"application/json": {"schema": fields(["id"], id=INTEGER)}}}}
}


@pytest.mark.parametrize(
    ("answer", "data"),
    [
        ((204, b""), None),
        ((201, b"", JSON), None),
        ((200, b"OK", JSON), "OK"),
        ((200, b"<ok/>"), "<ok/>"),
        ((200, {"id": "not a number"}), {"id": "not a number"}),
        ((200, b'\xef\xbb\xbf{"id": 1}', {"Content-Type": "text/plain"}), {"id": 1}),
        ((200, "成功".encode("gbk"), {"Content-Type": "text/plain; charset=GBK"}), "成功"),
        ((200, "成功".encode("gbk")), None),
        ((200, b'{"id": ', JSON), None),
    ],
)
async def test_a_write_that_happened_succeeded_whatever_its_answer(shop, answer, data):
    shop.answer = lambda request: answer
    async with shop.operation("/a", SAYS_ID) as call:
        result = await call()
    assert (result.status, result.data, len(shop.seen)) == ("succeeded", data, 1)


@pytest.mark.parametrize("answer", [(200, b"\xff\xd8"), (200, b'{"id": ', JSON), (302, b"", {"Location": "/b"})])
async def test_a_read_that_cant_be_shown_fails_once(shop, answer):
    shop.answer = lambda request: answer
    async with shop.operation("/a", {}, "get", READ) as call:
        assert (await call()).status == "failed"
    assert len(shop.seen) == 1


@pytest.mark.parametrize("method", ["post", "put", "delete"])
async def test_a_write_in_doubt_is_neither_resent_nor_redirected(shop, method):
    answers = [HANG_UP, (500, {}), (307, b"", {"Location": "/b"}), (409, {})]
    shop.answer = lambda request: answers[len(shop.seen) - 1]
    async with shop.operation("/a/{n}", {}, method) as call:
        assert [(await call({"n": str(n)})).status for n in range(4)] == ["unknown"] * 4
    assert len(shop.seen) == 4


async def test_a_request_is_aborted_at_its_timeout(shop):
    release = threading.Event()
    shop.answer = lambda request: release.wait(60)
    async with shop.operation("/a", {}, tool=WRITE | {"timeout": 0.3, "settle": 0}) as call:
        result = await call()
        assert result.status == "unknown"

        async def settled():
            try:
                return await call.gate.resolve(result.execution_id, happened=False, by=RESOLVER, note="Not there.")
            except ValueError:
                return False

        try:
            await eventually(settled)
        finally:
            release.set()


async def test_what_proves_that_nothing_happened(shop):
    answers = [(409, {"message": "Taken."}), (429, {}), (200, {})]
    shop.answer = lambda request: answers.pop(0)
    async with shop.operation("/a", {}, server={"declined_statuses": 409}) as call:
        result = await call()
        assert (result.status, result.error.code, result.error.message) == ("failed", "HTTP_409", "Taken.")
        assert (await call()).ok
    async with shop.operation("/a", {}, server={"url": f"http://127.0.0.1:{free_port()}"}) as call:
        assert code(await call()) == "UNAVAILABLE"


async def test_the_model_hears_the_reason_bounded_and_redacted(shop):
    answers = [
        (422, {"message": "数量不足", "trace": "at com.shop.Orders", "path": "/a"}),
        (401, {"error": "bad token: open-sesame"}),
        (400, b"no " * 9000),
        (403, b"<html><body>nginx</body></html>"),
        (200, {"you_sent": "Bearer open-sesame", "by": "the-gate-user"}),
    ]
    shop.answer = lambda request: answers.pop(0)
    async with shop.operation(
        "/a", {}, server={"headers": {"Authorization": "Bearer open-sesame", "X-Auth-User": "the-gate-user"}}
    ) as call:
        *refused, echoed = [await call() for _ in range(5)]
    plain, secret, long, page = (result.error.message for result in refused)
    assert plain == "数量不足" and "bad token" in secret and len(long) <= 1000 and "nginx" not in page
    assert "open-sesame" not in secret + str(echoed.data) and echoed.data["by"] == "the-gate-user"


@pytest.mark.parametrize(
    ("given", "echo"),
    [
        ({"headers": {"Authorization": "Bearer open/sesame="}}, rb'{"a": "open\/sesame\u003d"}'),
        ({"headers": {"X-Shop": "open/sesame="}}, {"a": "open/sesame="}),
        ({"headers": {"Cookie": "session=open/sesame=; lang=en"}}, {"a": "open/sesame="}),
        ({"url": "{}?key=open%2Fsesame%3D"}, {"next": "/a?page=2&key=open%2Fsesame%3D"}),
    ],
)
async def test_no_spelling_of_the_gates_credentials_comes_back(shop, given, echo):
    shop.answer = lambda request: echo
    server = given | {"url": given.get("url", "{}").format(shop.url)}
    schemes = {"securitySchemes": {"shop": {"type": "apiKey", "in": "header", "name": "X-Shop"}}}
    async with shop.operation("/a", {}, server=server, components=schemes) as call:
        result = await call()
    assert result.ok and result.data and "sesame" not in str(result.data)


async def test_a_password_in_the_url_gives_way_to_the_users_own_header(shop):
    url = shop.url.replace("//", "//gate:open-sesame@")
    for headers in ({}, {"Authorization": "'User ' + ctx.principal.user"}):
        async with shop.operation("/a", {}, server={"url": url, "user_headers": headers}) as call:
            assert (await call()).ok
    assert [request.headers["Authorization"][:10] for request in shop.seen] == ["Basic Z2F0", "User alice"]


async def test_a_stack_trace_inside_an_error_is_left_out(shop):
    shop.answer = lambda request: (400, {"error": {"message": "No stock.", "stack": "at orders.js:7"}})
    async with shop.operation("/a", {}) as call:
        message = (await call()).error.message
    assert "No stock." in message and "orders.js" not in message


async def test_an_error_inside_a_200(shop):
    answers = [
        {"code": 7, "msg": "余额不足"},
        {"code": 0, "data": {"id": 5, "cost": 1}},
        {"odd": 1},
        (204, b""),
        {"code": 0},
    ]
    shop.answer = lambda request: answers.pop(0)
    server = {"declined": {"when": "result.code != 0", "code": "REFUSED"}, "returns": "{'id': result.data.id}"}
    async with shop.operation("/a/{n}", {}, tool=WRITE | {"business_id": "id"}, server=server) as call:
        refused, done, odd, empty, misshapen = [await call({"n": str(n)}) for n in range(5)]
    assert (refused.status, refused.error.code) == ("failed", "REFUSED") and "余额不足" in refused.error.message
    assert (done.data, done.business_id) == ({"id": 5}, "5")
    assert [odd.status, empty.status, misshapen.status, misshapen.data] == ["unknown", "succeeded", "succeeded", None]


async def test_the_model_hears_what_only_the_headers_say(shop):
    answers = [
        (200, [1], {"Link": '</a?page=2>; rel="next"'}),
        (200, [1], {"X-Total-Count": "57"}),
        (200, [1], {"X-Pagination": '{"TotalPages":57,"TotalCount":57}'}),
        (200, [1], {"Content-Range": "0-0/1"}),
        (201, b"", {"Location": "/a/7"}),
    ]
    shop.answer = lambda request: answers.pop(0)
    async with shop.operation("/a", {}, "get", READ) as call:
        told = [(await call()).for_model() for _ in range(4)]
    assert ["one page" in text for text in told] == [True, True, True, False] and "of 57" in told[2]
    async with shop.operation("/a", {}) as call:
        assert (await call()).data == {"location": "/a/7"}


async def test_a_web_page_in_place_of_the_promised_data_is_no_success(shop):
    shop.answer = lambda request: (200, b"<!DOCTYPE html><form>Sign in", {"Content-Type": "text/html"})
    for operation, tool, status in ((SAYS_ID, READ, "failed"), ({}, READ, "succeeded"), (SAYS_ID, WRITE, "unknown")):
        async with shop.operation("/a", operation, tool=tool) as call:
            assert (await call()).status == status
    assert len(shop.seen) == 3


async def test_lines_of_json_and_errors_by_field_are_shown(shop):
    answers = [
        (200, b'{"a": 1}\n{"a": 2}', {"Content-Type": "application/x-ndjson"}),
        (400, {"title": "Not valid", "fieldErrors": [{"field": "qty"}]}),
    ]
    shop.answer = lambda request: answers.pop(0)
    async with shop.operation("/a", {}, "get", READ) as call:
        assert (await call()).data == '{"a": 1}\n{"a": 2}'
        assert "qty" in (await call()).error.message
