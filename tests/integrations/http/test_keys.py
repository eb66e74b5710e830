"""The keys with which a policy governs a service: `set`, headers, the hooks and `oauth`."""

import base64
import contextlib
import sys
from urllib.parse import parse_qsl

import pytest

from callgate import Context, Principal
from callgate.contract.errors import Inconclusive
from callgate.contract.files.documents import DocumentError
from callgate.integrations.mcp import load_gate
from callgate.integrations.policy import pages
from tests.integrations.http.service import (
    ALICE,
    HANG_UP,
    INTEGER,
    READ,
    TEXT,
    WRITE,
    body,
    code,
    fields,
    parameter,
    ref,
)
from tests.support.steps import no_step_longer_than
from tests.support.waiting import eventually

ADD = WRITE | {"method": "POST", "path": "/notes", "schema": fields(text=TEXT, ctx={})}
LIST = READ | {"method": "GET", "path": "/notes", "hidden": True}
MARKED = {"set": {"text": 'text + " #" + ctx.idempotency_key'}, "settle": 0}
BY_MARK = {"tool": "list", "found": "result.exists(note, note.text.contains(ctx.idempotency_key))"}
AS_USER = {"Sudo": "ctx.principal.user"}


def keep_notes(shop, *faults):
    """Each write meets the next of `faults`."""
    notes, faults = [], list(faults)

    def answer(request):
        if request.method == "GET":
            return notes
        fault = faults.pop(0) if faults else None
        if fault != "request":
            notes.append({"id": len(notes) + 1, **request.json})
        return HANG_UP if fault else notes[-1]

    shop.answer = answer
    return notes


async def test_a_tool_needs_no_document(shop):
    tools = {
        "find": READ | {"method": "get", "path": "/a/{id}?v=1", "schema": fields(size=INTEGER)},
        "add": WRITE
        | {"method": "POST", "path": "/a/{id}?dry={test}", "schema": fields(text=TEXT), "set": {"by": "'me'"}},
    }
    async with shop.gate(tools) as gate:
        task = gate.task("t", ALICE)
        assert (await task.call("find", {"id": "a/b", "size": 2})).ok
        assert (await task.call("add", {"id": "1", "test": "no", "text": "hi"})).ok
    assert [request.target for request in shop.seen] == ["/a/a%2Fb?v=1&size=2", "/a/1?dry=no"]
    assert shop.seen[1].json == {"text": "hi", "by": "me"}


async def test_an_expression_that_yaml_reads_as_a_value(shop):
    shop.answer = lambda request: {"id": 5, "cost": 1}
    policy = """
        add:
          {effect: write, permission: shop, intent: all, method: POST, path: /a, schema: {properties: {admin: {}}},
           set: {admin: null, labels: [1, 2], by: {user: ctx.principal.user}}, returns: {id: result.id}}
    """
    async with load_gate(shop.yaml(policy)) as gate:
        task = gate.task("t", ALICE)
        assert code(await task.call("add", {"admin": True})) == "INVALID_ARGUMENTS"
        assert (await task.call("add")).data == {"id": 5}
    assert [request.json for request in shop.seen] == [{"labels": [1, 2], "by": {"user": "alice"}}]


async def test_what_set_overwrites_isnt_offered(shop):
    schema = fields(["by"], by=TEXT, text=TEXT, meta=ref("Meta"), other=ref("Meta"))
    filled = {"by": "ctx.principal.user", "text": "text + '!'", "meta.key": "ctx.task_id"}
    tool = WRITE | {"set": filled, "intent": ["shop", "text"]}
    server = {"set": {"shop": "ctx.principal.tenant", "of_other_tools": "1"}}
    schemas = {"Meta": fields(["key"], key=TEXT, tag=TEXT)}
    async with shop.operation("/{shop}/a", body(schema), tool=tool, server=server, schemas=schemas) as call:
        assert list(call.schema["properties"]) == ["text", "meta", "other"]
        assert code(await call({"text": "a", "by": "root"})) == "INVALID_ARGUMENTS"
        assert "text" in (await call()).error.message
        assert (await call({"text": "a", "meta": {"tag": "t"}, "other": {"key": "k"}})).ok
    (sent,) = shop.seen
    assert sent.path == "/acme/a"
    assert sent.json == {"text": "a!", "by": "alice", "meta": {"tag": "t", "key": "task-3"}, "other": {"key": "k"}}


async def test_a_user_who_cant_be_named_is_refused_and_no_argument_names_another(shop):
    async with shop.gate({"add": ADD}, user_headers={"Sudo": "ctx.principal.attributes.login"}) as gate:

        async def add(**attributes):
            task = gate.task(str(attributes), Principal("alice", permissions={"shop"}, attributes=attributes))
            return code(await task.call("add", {"ctx": {"principal": {"attributes": {"login": "root"}}}}))

        refused = [await add(), *[await add(login=login) for login in (None, "", " root", "a\r\nX: 1")]]
        assert set(refused) == {"NO_CREDENTIALS"}
        assert await add(login="张三") == "succeeded"
    assert [request.headers["Sudo"].encode("latin-1").decode() for request in shop.seen] == ["张三"]


async def test_each_user_calls_and_looks_up_with_their_own_credentials(shop, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    (shop.folder / "secrets.py").write_text(
        "def headers(principal, system):\n"
        "    if principal.user == 'alice':\n"
        "        return {'Authorization': f'Bearer {system}-sesame-of-{principal.user}'}"
    )
    keep_notes(shop, "reply")
    tools = {"add": ADD | MARKED | {"lookup": BY_MARK}, "list": LIST}
    async with shop.gate(tools, {"credentials": "secrets:headers"}, headers={"authorization": "Bearer gate"}) as gate:
        assert (await gate.task("t", ALICE).call("add", {"text": "a"})).ok
        stranger = gate.task("t", Principal("bob", permissions={"shop"}))
        assert code(await stranger.call("add", {"text": "a"})) == "NO_CREDENTIALS"
    assert [request.headers.get_all("Authorization") for request in shop.seen] == [["Bearer shop-sesame-of-alice"]] * 2
    for wrong in (None, "secrets", "secrets:heders", "no_such_module:headers"):
        with pytest.raises(DocumentError, match=r"gate.json:\d+"):
            shop.gate(tools, {"credentials": wrong})


async def test_a_list_of_approvals_with_an_edit(shop):
    approval = [
        {"approver": "boss", "editable": "text", "run": "on_commit"},
        {"approver": "board", "when": "size(text) > 3", "count": 2, "ttl": 60},
    ]
    boss, *board = (
        Principal(user, "acme", {permission})
        for user, permission in zip("xyz", ["boss", "board", "board"], strict=True)
    )
    async with shop.gate({"add": ADD | {"approval": approval}}) as gate:
        task = gate.task("t", ALICE)
        edited = await gate.approve(
            (await task.call("add", {"text": "a"})).approval_id, by=boss, arguments={"text": "b"}
        )
        assert (await task.commit(edited.id)).ok
        waiting = await task.call("add", {"text": "longer"})
        for person in (boss, *board):
            assert len(shop.seen) == 1
            await gate.approve(waiting.approval_id, by=person)
        assert (await task.commit(waiting.approval_id)).ok
    assert [request.json["text"] for request in shop.seen] == ["b", "longer"]


async def test_a_keyed_write_is_resent_under_its_key(shop):
    keep_notes(shop, "reply")
    async with shop.gate(
        {"add": ADD | {"idempotent": {"ttl": 600}, "settle": 0}}, key_header="Idempotency-Key"
    ) as gate:
        assert (await gate.task("t", ALICE).call("add", {"text": "a"})).ok
    first, second = (request.headers["Idempotency-Key"] for request in shop.seen)
    assert first == second and first


@pytest.mark.parametrize("lost", ["reply", "request"])
async def test_a_lookup_finds_its_own_write_as_the_same_user(shop, lost):
    notes = keep_notes(shop, lost)
    notes.append({"id": 1, "text": "a #another"})
    add = ADD | MARKED | {"lookup": BY_MARK, "returns": "{'id': result.id}", "user_headers": AS_USER}
    async with shop.gate({"add": add, "list": LIST}) as gate:
        result = await gate.task("t", ALICE).call("add", {"text": "a"})
    assert (result.status, result.data, len(notes)) == ("succeeded", {"id": 2}, 2)
    assert {request.headers["Sudo"] for request in shop.seen} == {"alice"}


@pytest.mark.parametrize("answer", [(404, []), (500, []), (200, b"<html>Sign in</html>"), {"code": 9}])
async def test_a_lookup_that_fails_cant_tell(shop, answer):
    shop.answer = lambda request: answer if request.method == "GET" else HANG_UP
    add = ADD | {"settle": 0, "retry": {"within": 0.1}, "lookup": {"tool": "list", "found": "size(result) > 1"}}
    async with shop.gate({"add": add, "list": LIST | {"declined": "type(result) == map"}}) as gate:
        assert (await gate.task("t", ALICE).call("add", {"text": "a"})).status == "unknown"
    assert len(shop.writes) == 1 < len(shop.seen)


@pytest.mark.parametrize(("last", "status"), [(3, "succeeded"), (30, "unknown")])
async def test_a_write_on_a_later_page_is_not_sent_again(shop, last, status):
    def answer(request):
        if request.method != "GET":
            return HANG_UP
        page = int(dict(request.query).get("page", 1))
        # The host is another, as behind a proxy, and must not be asked.
        more = {"Link": f'<http://127.0.0.1:1/notes?page={page + 1}>; rel="next"'}
        return (200, [], more) if page < last else [{"id": 1}]

    shop.answer = answer
    add = ADD | {"settle": 0, "retry": {"within": 0}, "lookup": {"tool": "list", "found": "size(result) > 0"}}
    async with shop.gate({"add": add, "list": LIST}) as gate:
        assert (await gate.task("t", ALICE).call("add", {"text": "a"})).status == status
        assert [write.state for write in await gate.executions()] == [status.upper()]
    assert len(shop.writes) == 1


def in_pages(shop, wrapped=False):
    """Makes the shop give its list two rows at a time."""
    whole = shop.answer

    def answer(request):
        rows = whole(request)
        if request.method != "GET":
            return rows
        start = int(dict(request.query).get("start", 0))
        page, more = rows[start : start + 2], {"Link": f'</notes?start={start + 2}>; rel="next"'}
        return 200, {"rows": page} if wrapped else page, more if rows[start + 2 :] else {}

    shop.answer = answer


@pytest.mark.parametrize("lost", ["reply", "request"])
@pytest.mark.parametrize(
    ("kept", "found"),
    [
        ("result.rows.map(note, note.id)", "result.rows.exists(note, !(note.id in before))"),
        ("size(result.rows)", "size(result.rows) > before"),
    ],
)
async def test_before_and_its_lookup_both_see_every_page(shop, lost, kept, found):
    notes = keep_notes(shop, lost)
    notes += [{"id": number, "text": "a"} for number in (1, 2, 3)]
    in_pages(shop, wrapped=True)
    add = ADD | {"settle": 0, "before": {"tool": "list", "result": kept}, "lookup": {"tool": "list", "found": found}}
    async with shop.gate({"add": add, "list": LIST}) as gate:
        assert (await gate.task("t", ALICE).call("add", {"text": "a"})).ok
    assert len(notes) == 4


@pytest.mark.parametrize(("rows", "status", "sends"), [(3, "succeeded", 2), (50, "unknown", 1)])
async def test_a_row_on_a_later_page_is_not_taken_for_deleted(shop, rows, status, sends):
    ids = list(range(1, rows + 1))
    shop.answer = lambda request: ids if request.method == "GET" else ids.pop() if shop.writes[1:] else HANG_UP
    in_pages(shop)
    remove = WRITE | {"method": "DELETE", "path": "/notes/{id}", "schema": fields(id=INTEGER), "settle": 0}
    remove |= {
        "lookup": {"tool": "list", "found": "!(id in result)"},
        "retry": {"delay": 0, "within": 0.3 if status == "unknown" else 30},
    }
    async with shop.gate({"remove": remove, "list": LIST}) as gate:
        assert (await gate.task("t", ALICE).call("remove", {"id": rows})).status == status
    assert len(shop.writes) == sends


@pytest.mark.parametrize(
    ("said", "found", "sends", "status"),
    [
        ({"has_more": True}, "2 in result.rows", 1, "unknown"),
        ({"last": False}, "!(2 in result.rows)", 1, "unknown"),
        ({"meta": {"total": 2, "pageSize": 1}}, "2 in result.rows", 1, "unknown"),
        ({"nextPageToken": "a"}, "2 in result.rows", 1, "unknown"),
        ({"has_more": True}, "1 in result.rows", 1, "succeeded"),
        ({"has_more": True, "paid": True}, "result.paid", 1, "succeeded"),
        ({"has_more": False, "next_cursor": "a"}, "2 in result.rows", 2, "succeeded"),
        ({"total": 2}, "2 in result.rows", 1, "unknown"),
    ],
)
async def test_a_page_that_says_there_is_more_proves_no_absence(shop, said, found, sends, status):
    shop.answer = lambda request: {"rows": [1], **said} if request.method == "GET" or shop.writes[1:] else HANG_UP
    add = ADD | {
        "settle": 0,
        "lookup": {"tool": "list", "found": found},
        "retry": {"delay": 0, "within": 0.3 if status == "unknown" else 30},
    }
    async with shop.gate({"add": add, "list": LIST}) as gate:
        assert (await gate.task("t", ALICE).call("add", {"text": "a"})).status == status
    assert len(shop.writes) == sends


async def test_long_answers_are_read_and_searched_beside_the_event_loop(shop):
    notes = keep_notes(shop, "reply")
    notes += [{"id": -number, "text": "old", "prices": [0.123456789012] * 50} for number in range(300)]
    add = ADD | MARKED | {"lookup": BY_MARK, "returns": "result.id"}
    listed = LIST | {"hidden": False, "declined": "size(result) == 0", "returns": "size(result)"}
    async with shop.gate({"add": add, "list": listed}) as gate:
        task = gate.task("t", ALICE)
        # The first request loads much of the client.
        await task.call("list")
        with no_step_longer_than(10_000):
            added, counted = await task.call("add", {"text": "a"}), await task.call("list")
    assert (added.data, counted.data, len(shop.writes)) == (301, 301, 1)


async def test_a_lookup_gets_what_was_sent_but_no_namesake_of_another_shape(shop):
    labels = {"type": "array", "items": INTEGER}
    find = {"operationId": "find", "parameters": [parameter(name, "query") for name in ("labels", "ref", "since")]}
    shop.document({"/{shop}/a": {"post": {"operationId": "add", **body(fields(labels=labels, ref=TEXT))}, "get": find}})
    shop.answer = lambda request: [1] if request.method == "GET" else HANG_UP
    add = WRITE | {"settle": 0, "set": {"ref": "ctx.idempotency_key"}, "lookup": {"tool": "find", "found": "true"}}
    since = {"tool": "find", "found": "true", "arguments": {"since": "timestamp(ctx.first_sent_at - 60)"}}
    async with shop.gate({"add": add, "POST /{shop}/a": add | {"lookup": since}}) as gate:
        for name in ("add", "POST /{shop}/a"):
            assert (await gate.task(name, ALICE).call(name, {"shop": "s", "labels": [1]})).ok
    assert shop.seen[1].target == f"/s/a?ref={shop.seen[0].json['ref']}"
    assert shop.seen[3].path == "/s/a" and dict(shop.seen[3].query)["since"].startswith("20")


@pytest.mark.parametrize("lost", ["reply", "request"])
async def test_before_tells_a_new_row_from_its_twin(shop, lost):
    notes = keep_notes(shop, lost)
    notes.append({"id": 1, "text": "a"})
    add = ADD | {
        "settle": 0,
        "before": {"tool": "list", "result": "result.map(note, note.id)"},
        "lookup": {"tool": "list", "found": "result.exists(note, !(note.id in before))"},
        "business_id": "id",
    }
    async with shop.gate({"add": add, "list": LIST}) as gate:
        assert (await gate.task("t", ALICE).call("add", {"text": "a"})).business_id == "2"
    assert len(notes) == 2


@pytest.mark.parametrize(("state", "status"), [("done", "succeeded"), ("bounced", "failed")])
async def test_only_the_policys_own_words_are_a_verdict_on_an_accepted_write(shop, state, status):
    polls = [(403, {}), {"code": 1}, {"state": state}]
    shop.answer = lambda request: (
        (202, {"id": 7}) if request.method == "POST" else polls.pop(0) if polls[1:] else polls[0]
    )
    verify = {"tool": "job", "arguments": {"id": "result.id"}, "done": "result.state == 'done'"}
    verify["declined"] = {"when": "result.state == 'bounced'", "code": "BOUNCED"}
    job = READ | {"method": "GET", "path": "/jobs/{id}", "declined": "has(result.code)"}
    async with shop.gate({"add": ADD | {"verify": verify}, "job": job}) as gate:

        async def over():
            result = await gate.task("t", ALICE).call("add", {"text": "a"})
            return result.status != "pending" and [result]

        (result,) = await eventually(over)
    assert (result.status, code(result), polls[1:]) == (status, "BOUNCED" if state == "bounced" else status, [])
    assert len(shop.writes) == 1 and shop.seen[-1].path == "/jobs/7"


async def test_an_unlisted_operation_undoes_a_write_as_the_same_user(shop):
    shop.document({"/a": {"post": {"operationId": "add"}}, "/a/{id}": {"delete": {}}})
    shop.answer = lambda request: {"id": "7"}
    undo = {"tool": "DELETE /a/{id}", "arguments": {"id": "result.id"}}
    async with shop.gate({"add": WRITE | {"compensate": undo, "user_headers": AS_USER}}) as gate:
        task = gate.task("t", ALICE)
        assert (await task.compensate((await task.call("add")).execution_id)).ok
    assert (shop.seen[1].method, shop.seen[1].path, shop.seen[1].headers["Sudo"]) == ("DELETE", "/a/7", "alice")


async def test_an_oauth_token_is_shared_and_renewed_when_it_is_refused(shop, caplog):
    valid = ["token-1"]

    def answer(request):
        if request.path == "/token":
            return (
                {"access_token": valid[0], "token_type": "Bearer", "expires_in": 3600}
                if valid
                else (400, {"error": "invalid_client"})
            )
        return {} if request.headers["Authorization"] in [f"Bearer {token}" for token in valid] else (401, {})

    shop.answer = answer
    oauth = {"token_url": f"{shop.url}/token", "client_id": "gate", "client_secret": "open-sesame", "scope": ["a", "b"]}
    async with shop.gate({"add": ADD}, oauth=oauth) as gate:

        async def add(text):
            return code(await gate.task(text, ALICE).call("add", {"text": text}))

        assert [await add("a"), await add("b")] == ["succeeded"] * 2
        valid[0] = "token-2"
        assert await add("c") == "succeeded"
        assert [request.path for request in shop.seen] == ["/token", "/notes", "/notes", "/notes", "/token", "/notes"]
        valid.clear()
        assert await add("d") == "UNAVAILABLE"
    assert dict(parse_qsl(shop.seen[0].body.decode())) == {"grant_type": "client_credentials", "scope": "a b"}
    assert base64.b64decode(shop.seen[0].headers["Authorization"][6:]) == b"gate:open-sesame"
    assert "invalid_client" in caplog.text and "open-sesame" not in caplog.text


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("method: POST", "both method: and path:"),
        ("method: POST, path: a", "must start with /"),
        ("method: POST, path: /a, set: {a: txet}", "txet"),
        ("method: POST, path: /a, user_headers: {Sudo: alice}", "text goes in quotes"),
        ("method: POST, path: /a, idempotent: {ttl: 5}", "key_header"),
        ("method: POST, path: /a, declined_statuses: [200]", "300"),
        ("method: POST, path: /a, returns: reslt.id", "did you mean result"),
        ("method: POST, path: /a, set: {a: }", "a has no value"),
        ("method: POST, path: /a, timeout: 30s", "seconds, with no unit"),
        ("method: POST, path: /a, approval: boss", "{approver: boss}"),
        ("method: POST, path: /a, authorize: [a, b]", "one expression"),
        ("method: POST, path: '/a?q=is:{state}'", "a whole value"),
        ("method: POST, path: /a, before: a", "lookup"),
        ("method: POST, path: /a, schema: {type: objet}", "schema"),
    ],
)
def test_a_mistake_names_its_line_and_its_mend(shop, keys, words):
    with pytest.raises(DocumentError) as fault:
        load_gate(shop.yaml(f"add: {{effect: write, permission: shop, intent: all, {keys}}}"))
    assert "gate.yaml:5: " in str(fault.value) and words in str(fault.value)


@pytest.mark.parametrize(
    ("page", "total", "is_whole"),
    [
        ({"data": {"list": [1], "total": "2"}}, None, False),
        ({"data": [1], "count": 2}, None, False),
        ({"values": [1], "total_pages": 2}, None, False),
        ({"orders": [1], "links": [{"rel": "self"}, {"rel": "next"}]}, None, False),
        ({"orders": [1], "total_items": 2, "links": [{"rel": "self"}, {"rel": "next"}]}, None, False),
        ({"records": [1], "nextRecordsUrl": "/b"}, None, False),
        ({"data": [1], "count": 1, "next": "/b"}, None, False),
        ([1], 2, False),
        ([1], 1, True),
        ({"data": [1], "count": 1, "total_pages": 1}, None, True),
        ({"items": [1], "total": 500}, None, True),
    ],
)
async def test_the_usual_ways_of_paging_are_told_from_a_whole_list(page, total, is_whole):
    async def ask(cursor):
        cursor.total = total
        return page

    def is_found(data):
        if "[" not in str(data):
            raise ValueError("no such key")
        return False

    with contextlib.nullcontext() if is_whole else pytest.raises(Inconclusive):
        await pages.read_for(Context(principal=Principal("alice")), is_found, ask)


async def test_set_reaches_into_unions_and_refuses_a_field_that_isnt_there(shop):
    schemas = {
        "Meta": fields(["tenantId"], tenantId=TEXT, tag=TEXT),
        "Card": fields(["by"], by=TEXT, meta={"anyOf": [ref("Meta"), {"type": "null"}]}),
        "Bank": fields(["by"], by=TEXT, iban=TEXT),
    }
    schema = fields(sum=INTEGER) | {"oneOf": [ref("Card"), ref("Bank")]}
    operation = body(fields(pay=schema, lines={"type": "array", "items": ref("Meta")}))
    tool = WRITE | {"set": {"pay.by": "ctx.principal.user", "pay.meta.tenantId": "ctx.principal.tenant"}}
    async with shop.operation("/a", operation, tool=tool, schemas=schemas) as call:
        for chosen in ({"by": "root"}, {"meta": {"tenantId": "other"}}):
            assert code(await call({"pay": chosen})) == "INVALID_ARGUMENTS"
        assert (await call({"pay": {"sum": 1}, "lines": [{"tenantId": "a"}]})).ok
    assert [request.json["pay"] for request in shop.seen] == [{"sum": 1, "by": "alice", "meta": {"tenantId": "acme"}}]
    for name, words in (("pay.meta.tenant_id", "tenantId"), ("lines.tenantId", "isn't a field")):
        with pytest.raises(DocumentError, match=words):
            shop.gate({"op": WRITE | {"set": {name: "'a'"}}})
