import asyncio
import logging
import time
from pathlib import Path
from typing import Annotated

import pytest
from pydantic import BaseModel

from callgate import Approval, Context, Declined, Gate, Sensitive, StoreError, tool
from callgate.store.audit import events
from callgate.store.audit.events import EventRow
from tests.gate.shop import ADMIN, ALICE, BOB, BOSS, FIFTY, reply
from tests.support.databases import sql
from tests.support.waiting import eventually


@tool(effect="read", permission=None)
def look(ctx: Context, n: int = 0):
    ctx.note(downstream_request_id="req-7")


async def test_a_call_can_be_reconstructed(open_gate, books):
    gate = await open_gate(books.tool(), look)
    task = gate.task("t", ALICE, purpose="退款", agent="support", prompt_version="p3")
    _, done = (await task.handle(reply(("look", {"n": "1"}), ("refund", FIFTY)))).results
    read, claimed, answer = await gate.audit(task="t")
    assert (read.downstream_request_id, read.repairs, read.status) == (
        "req-7",
        ["decoded the string at n"],
        "succeeded",
    )
    assert (claimed.kind, claimed.answered, answer.answered) == ("claimed", False, True)
    assert (answer.user, answer.tenant, answer.purpose, answer.agent) == ("alice", "acme", "退款", "support")
    assert (answer.prompt_version, answer.call_id, answer.arguments, answer.version) == ("p3", "c1", FIFTY, 1)
    assert (answer.business_id, answer.idempotency_key, answer.attempt) == ("R1", books.rows[0]["key"], 1)
    assert (answer.trace_id, answer.gates["permission"]) == (done.trace_id, "passed")
    assert answer.duration > 0


async def test_lists_filter_and_page(open_gate, books):
    gate = await open_gate(books.tool())
    for number in range(5):
        await gate.task(f"t{number}", [ALICE, BOB][number % 2]).call("refund", FIFTY)
        if number == 2:
            await gate.verify_audit()
            middle = time.time()
    for listing, each in ((gate.audit, 2), (gate.executions, 1)):
        for newest_first in (False, True):
            seen, after = [], None
            while not seen or after:
                page = await listing(limit=2, after=after, newest_first=newest_first)
                seen, after = seen + page, page.next
            assert [item.id for item in seen] == sorted({item.id for item in seen}, reverse=newest_first)
            assert len(seen) == 5 * each
        assert (
            len(await listing(user="bob", tenant="acme", tool="refund")) == len(await listing(since=middle)) == 2 * each
        )
        assert [item.task for item in await listing(business_id="R2", state="succeeded", until=middle)] == ["t1"]
        assert await listing(tenant="other") == await listing(task="' OR ''='\x00") == []


async def test_no_secret_is_stored_or_logged(store, caplog):
    secrets = ["PIN-556677", "hunter2-pass", "4111111111111111", "11010519491231002X", "RESULT-998877"]

    @tool(effect="write", permission=None, intent="all")
    def pay(pin: Annotated[str, Sensitive], password: str, memo: str, end: str):
        if end == "raise":
            raise RuntimeError("failed") from ValueError(f"bad {pin} {password} {memo}")
        if end == "decline":
            raise Declined("NO", f"bad {pin} {memo}")
        return secrets[4]

    sent = {"pin": secrets[0], "password": secrets[1], "memo": f"卡号{secrets[2]}，身份证{secrets[3]}"}
    caplog.set_level(logging.DEBUG)
    async with Gate([pay], store=store) as gate:
        for end in ("return", "decline", "raise", 7):
            await gate.task(str(end), ALICE).call("pay", sent | {"end": end})
        await gate.task("t", ALICE).call("pya", sent)
        await gate.task("t", ALICE).call("pay", str(sent))
        events = await gate.audit()
        listed = repr([events, await gate.executions()])
    assert events[-1].arguments.keys() == {"length", "hash"}
    tables = ("audit_inbox", "audit_events", "executions")
    stored = repr([sql(store, f"SELECT * FROM callgate_{table}") for table in tables])
    assert "卡号" in stored
    assert "ValueError" in caplog.text
    assert [secret for secret in secrets if secret in listed + stored + caplog.text] == []


@pytest.fixture
async def trail(store, books):
    """A closed gate whose chain has three links."""
    gate = Gate([books.tool(), look], store=store)
    async with gate:
        for number in range(3):
            await gate.task(f"t{number}", ALICE).call("refund", FIFTY)
            check = await gate.verify_audit()
    assert (check.ok, check.events) == (True, 6)
    return gate


def literal(store, value):
    if not isinstance(value, bytes):
        return f"'{value}'"
    return f"x'{value.hex()}'" if store.startswith("sqlite") else f"decode('{value.hex()}', 'hex')"


async def test_an_edit_to_any_column_is_found(store, trail):
    first = "id = (SELECT min(id) FROM callgate_audit_events)"
    async with trail as gate:
        for column in (*EventRow._fields, "link"):
            ((was,),) = sql(store, f"SELECT {column} FROM callgate_audit_events WHERE {first}")
            sql(store, f"UPDATE callgate_audit_events SET {column} = '7' WHERE {first}")
            assert not (await gate.verify_audit()).ok, column
            assert len(await gate.audit()) == 6
            back = "NULL" if was is None else literal(store, was)
            sql(store, f"UPDATE callgate_audit_events SET {column} = {back} WHERE {first}")
        assert (await gate.verify_audit()).ok


def copy_of_first_event(table, also=""):
    columns = events.STORED + also
    return f"INSERT INTO {table} ({columns}) SELECT {columns} FROM callgate_audit_events ORDER BY id LIMIT 1"


@pytest.mark.parametrize("also", ["", ", link"], ids=["outside the chain", "inside it"])
async def test_a_copy_that_only_sqlite_would_let_in_is_found(sqlite_url, books, also):
    async with Gate([books.tool()], sqlite_url) as gate:
        assert (await gate.task("t", ALICE).call("refund", FIFTY)).ok
        assert (await gate.verify_audit()).events == 2
        sql(sqlite_url, copy_of_first_event(events.TABLE, also))
        assert not (await gate.verify_audit()).ok


async def test_an_event_that_arrives_again_after_it_was_chained_is_kept_once(store, trail):
    sql(store, copy_of_first_event(events.INBOX))
    async with trail as gate:
        assert len(await gate.audit()) == 6
        check = await gate.verify_audit()
    assert (check.ok, check.events, sql(store, f"SELECT id FROM {events.INBOX}")) == (True, 6, [])


@pytest.mark.parametrize(
    "statements",
    [
        ["DELETE FROM callgate_audit_events WHERE id = (SELECT min(id) FROM callgate_audit_events)"],
        ["DELETE FROM callgate_audit_events WHERE id = (SELECT max(id) FROM callgate_audit_events)"],
        ["DELETE FROM callgate_audit_events WHERE link > 1", "DELETE FROM callgate_audit_links WHERE number > 1"],
        [
            "DELETE FROM callgate_audit_events",
            "DELETE FROM callgate_audit_links",
            "DELETE FROM callgate_meta WHERE name = 'head'",
        ],
    ],
)
async def test_a_removal_is_found_and_neither_stops_the_gate_nor_is_purged_away(store, trail, statements):
    for statement in statements:
        sql(store, statement)
    async with trail as gate:
        assert (await gate.task("new", ALICE).call("refund", FIFTY)).ok
        await gate.purge(older_than=0, by=ADMIN)
        assert not (await gate.verify_audit()).ok


async def test_a_purge_keeps_the_chain_sound_and_never_reuses_a_key(trail, books):
    async with trail as gate:
        head = (await gate.verify_audit()).head
        with pytest.raises(PermissionError):
            await gate.purge(older_than=0, by=ALICE)
        assert (await gate.purge(older_than=3600, by=ADMIN)).executions == 0
        assert (await gate.purge(older_than=0, by=ADMIN)).executions == 3
        assert not (await gate.task("t0", ALICE).call("refund", FIFTY)).replayed
        assert (await gate.verify_audit(head)).ok
        assert not (await gate.verify_audit("99:" + "0" * 32)).ok
    assert len({row["key"] for row in books.rows}) == 4


async def test_reads_are_stored_and_chained_while_the_event_loop_is_blocked(store, open_gate):
    await (await open_gate(look)).task("t", ALICE).call("look")
    give_up = time.monotonic() + 20
    while not sql(store, "SELECT 1 FROM callgate_audit_events"):
        assert time.monotonic() < give_up
        time.sleep(0.05)


async def test_on_event_hears_everything_and_cant_affect_a_call(open_gate, books):
    heard, release = [], asyncio.Event()

    async def listener(event):
        await release.wait()
        heard.append(event.id)
        raise RuntimeError

    gate = await open_gate(books.tool(), look, on_event=listener)
    assert all(
        result.ok for result in (await gate.task("t", ALICE).handle(reply(("refund", FIFTY), ("look", {})))).results
    )
    release.set()
    await eventually(lambda: len(heard) == 3)
    assert heard == [event.id for event in await gate.audit()]


async def test_keys_keep_their_meaning_when_the_secret_changes(store, books):
    async with Gate([books.tool()], store=store, secret="old") as gate:
        await gate.task("t", ALICE).call("refund", FIFTY)
        await gate.change_secret("新的", by=ADMIN)
    with pytest.raises(StoreError, match="secret"):
        await Gate([], store=store, secret="old").__aenter__()
    async with Gate([books.tool()], store=store, secret="新的") as gate:
        assert (await gate.task("t", ALICE).call("refund", FIFTY)).replayed
        assert (await gate.verify_audit()).ok


async def test_gates_that_start_together_share_one_private_key_file(sqlite_url, books, monkeypatch):
    monkeypatch.delenv("CALLGATE_SECRET")

    async def refund():
        async with Gate([books.tool()], store=sqlite_url) as gate:
            return (await gate.task("t", ALICE).call("refund", FIFTY)).status

    assert (await asyncio.gather(*(refund() for _ in range(4))), books.amounts) == (["succeeded"] * 4, [50])
    key_file = Path(sqlite_url.removeprefix("sqlite:///") + ".key")
    assert key_file.stat().st_mode & 0o077 == 0
    key_file.unlink()
    with pytest.raises(StoreError, match="key file"):
        await refund()
    assert not key_file.exists()


async def test_an_event_that_is_stored_again_is_there_once(open_gate):
    gate = await open_gate()
    store = gate._engine.store
    early, late = (events.event(store, "call", "acme", "alice") for _ in range(2))
    # The later one comes first, as a write's event does beside a read's.
    for batch in ([late], [late], [early, late], [early]):
        await store.commit([events.insert_events(batch)])
        assert await store.has_event(batch[0].id)
        if len(batch) > 1:
            await gate.verify_audit()
    check = await gate.verify_audit()
    assert (check.ok, check.events, [event.id for event in await gate.audit()]) == (True, 2, [early.id, late.id])


async def test_a_secret_stays_hidden_in_an_edit_a_verdicts_note_and_a_code(sqlite_url):
    old, new, issued = "hunter2-old", "hunter2-new", "hunter2-issued"

    class Login(BaseModel):
        session: Annotated[str, Sensitive]

    @tool(effect="write", permission=None, intent="all", approval=Approval("approve", editable=("word",)))
    async def log_in(word: Annotated[str, Sensitive], note: str) -> Login:
        raise Declined(f"WEAK:{word}", "No.") if note == "weak" else ConnectionResetError

    async with Gate([log_in], sqlite_url) as gate:
        task, told = gate.task("t", ALICE), []
        for note in ("weak", f"it is {old}"):
            asked = await task.call("log_in", {"word": old, "note": note})
            edited = await gate.approve(asked.approval_id, by=BOSS, arguments={"word": new}, note=f"{old} to {new}")
            told.append(await task.commit(edited.id))
        await gate.resolve(told[-1].execution_id, by=BOSS, happened=True, note=issued, result={"session": issued})
        assert [result.status for result in told] == ["failed", "unknown"]
        assert "hunter2" not in repr([*await gate.audit(), *await gate.executions(), *(r.for_model() for r in told)])
