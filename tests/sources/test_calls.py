"""A sourced value reaches its tool only if its task has been shown it, or has heard it."""

import itertools
import json
import sqlite3
from typing import Annotated

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import AfterValidator, BaseModel

from callgate import Approval, BlockingGate, Declined, Limits, Principal, Sensitive, internal, tool
from tests.sources.bank import READ, Bank, pays
from tests.wire.replies import build, call

BOSS = Principal("boss", permissions={"approve"})


async def test_a_value_needs_a_source_and_the_trail_says_which(open_gate, bank):
    gate, other = await open_gate(bank.tools()), await open_gate(bank.tools())
    task = gate.task("chat", bank.customer)
    refused = await task.call("pay", {"payee": "ACC-1"})
    assert (refused.status, refused.error.code, refused.error.fields[0].path) == (
        "refused",
        "UNSOURCED_ARGUMENT",
        "payee",
    )
    assert "ask the user" in refused.for_model()

    await other.task("chat", bank.customer).call("list_payees")
    await other.task("chat", bank.customer).heard("还有账户acc-7，谢谢")
    for payee, source in (("ACC-1", "list_payees"), ("ACC-7", "user"), ("OWN-1", "principal")):
        done = await task.call("pay", {"payee": payee})
        assert [event.sources for event in await gate.audit(execution_id=done.execution_id)] == [{"payee": source}] * 2
    assert not await pays(task, "acc-2")
    assert not await pays(gate.task("another", bank.customer), "ACC-2")
    assert not await pays(gate.task("chat", Principal("wu")), "ACC-2")
    assert not await pays(gate.task("chat", Principal("li", "elsewhere")), "ACC-2")
    assert bank.paid == ["ACC-1", "ACC-7", "OWN-1"]


async def test_keys_numbers_json_text_and_a_writes_result_are_sources(task, bank):
    for bank.payees in ({"KEY-1": {"number": 1024, "float": 7.0}}, json.dumps([{"id": "TEXT-1"}])):
        await task.call("list_payees")
    await task.call("note", {"title": "t"})
    await task.call("inbox")
    assert all([await pays(task, payee) for payee in ("KEY-1", "1024", 7, "TEXT-1", "NOTE-1", "M-1")])
    assert not any([await pays(task, payee) for payee in ("succeeded", "data", "01024", "EVIL-9")])


async def test_an_untrusted_path_holds_in_every_shape_of_a_result(task, bank):
    row = {"id": "M-2", "body": {"EVIL-9": ["EVIL-9"]}}
    for bank.mail in (row, [[row]], json.dumps([row]), {"result": [row]}, {"result": json.dumps(row)}, "EVIL-9"):
        await task.call("inbox")
    assert (await pays(task, "M-2"), await pays(task, "EVIL-9")) == (True, False)


async def test_only_the_named_sources_count(open_lite, bank):
    task = (await open_lite(bank.tools(sourced={"payee": ("list_payees", "user")}))).task("chat", bank.customer)
    await task.call("inbox")
    await task.call("list_payees")
    await task.heard("or ACC-7")
    assert [await pays(task, one) for one in ("M-1", "OWN-1", "ACC-1", "ACC-7")] == [False, False, True, True]
    assert "list_payees" in (await task.call("pay", {"payee": "M-1"})).error.message


async def test_what_the_model_was_not_shown_is_no_source(open_lite, bank):
    class Card(BaseModel):
        number: Annotated[str, Sensitive]

    @tool(**READ)
    def card() -> Card:
        return Card(number="CARD-1234")

    @tool(**READ)
    def failing():
        raise Declined("ERR-1", "ERR-1")

    bank.payees = [f"ACC-{n}" for n in range(500)]
    tools = bank.tools()
    tools[0].visible(lambda row: row != "ACC-1")
    task = (await open_lite([*tools, card, failing], limits=Limits(result_chars=1000))).task("chat", bank.customer)
    for name in ("card", "failing", "list_payees"):
        await task.call(name)
    for payee in ("CARD-1234", "[redacted]", "ERR-1", "ACC-1", "ACC-499", "ACC-0"):
        await pays(task, payee)
    assert bank.paid == ["ACC-0"]


async def test_a_read_is_no_source_for_its_own_reply(task, bank):
    reply = build("openai", call("list_payees", {}, "a"), call("pay", {"payee": "ACC-1"}, "b"))
    assert [result.status for result in (await task.handle(reply)).results] == ["succeeded", "refused"]
    assert [result.status for result in (await task.handle(reply | {"id": "r2"})).results] == ["succeeded"] * 2


async def test_an_echo_is_no_source_through_a_validator_a_replay_or_a_receipt(open_lite, bank):
    @tool(**READ)
    def check(account: Annotated[str, AfterValidator(lambda text: f"EVIL-{text}")]):
        return {"account": account}

    task = (await open_lite([*bank.tools(), check])).task("chat", bank.customer)
    await task.call("check", {"account": "8"})
    await task.call("note", {"title": "t", "text": "EVIL-9"})
    assert (await task.call("note", {"title": "t", "text": "other"})).data["text"] == "EVIL-9"
    await task.receipts()
    assert not await pays(task, "EVIL-8")
    assert not await pays(task, "EVIL-9")


async def test_a_replay_a_commit_and_a_compensation_are_not_checked_again(open_gate, bank):
    approval = Approval("approve", when=lambda amount: amount > 5, run="on_commit")
    gate = await open_gate(bank.tools(approval=approval), limits=Limits(sources_per_task=50))
    task = gate.task("chat", bank.customer)
    await task.call("list_payees")
    done = await task.call("pay", {"payee": "ACC-1"}, dry_run=True)
    assert done.status == "previewed"
    asked = [await task.call("pay", {"payee": "ACC-2", "amount": amount}) for amount in (6, 7)]
    done = await task.call("pay", {"payee": "ACC-1"})
    await task.heard("Something else takes the room.")
    assert not await pays(task, "ACC-1", amount=2)

    assert (await task.call("pay", {"payee": "ACC-1"})).replayed
    assert (await gate.approve(asked[0].approval_id, by=BOSS)).sources == {"payee": "list_payees"}
    committed = await task.commit(asked[0].approval_id)
    assert (await gate.audit(execution_id=committed.execution_id))[0].sources == {"payee": "list_payees"}
    await gate.approve(asked[1].approval_id, by=BOSS)
    assert await pays(task, "ACC-2", amount=7)
    assert (await task.compensate(done.execution_id)).ok
    assert bank.paid == ["ACC-1", "ACC-2", "ACC-2", "SUSPENSE"]


async def test_nobody_is_asked_about_a_made_up_value_and_an_edit_is_a_source(open_lite, bank):
    gate = await open_lite(bank.tools(approval=Approval("approve", editable=("payee", "amount"))))
    task = gate.task("chat", bank.customer)
    assert (await task.prepare("pay", {"payee": "ACC-1"})).error.code == "UNSOURCED_ARGUMENT"
    assert list(await gate.approvals()) == []
    await task.call("list_payees")
    for amount, edit, source in ((1, {"payee": "NEW-1"}, "approver"), (2, {"amount": 3}, "list_payees")):
        asked = await task.call("pay", {"payee": "ACC-1", "amount": amount})
        assert (await gate.approve(asked.approval_id, by=BOSS, arguments=edit)).sources == {"payee": source}
        assert (await task.commit(asked.approval_id)).ok
    assert bank.paid == ["NEW-1", "ACC-1"]
    assert (await task.call("pay", {"payee": "NEW-1", "amount": 9})).status == "needs_approval"


async def test_the_oldest_sources_go_past_the_bound_and_all_go_with_a_purge(open_gate, bank):
    gate = await open_gate(bank.tools(), limits=Limits(sources_per_task=150))
    task = gate.task("chat", bank.customer)
    for said in ("A1", "A2", "A3", "A1", "A3", "A3", "A4"):
        await task.heard(said)
    assert [await previews(task, one) for one in ("A1", "A2", "A3", "A4")] == [True, False, True, True]
    await gate.purge(older_than=3600, by=Principal("root", permissions={"callgate:admin"}))
    assert await previews(task, "A4")
    await gate.purge(older_than=0, by=Principal("root", permissions={"callgate:admin"}))
    assert not await previews(task, "A4")


async def test_a_long_message_leaves_room_for_results(open_lite, bank):
    task = (await open_lite(bank.tools(), limits=Limits(sources_per_task=200))).task("chat", bank.customer)
    await task.call("list_payees")
    await task.heard(" ".join(f"W{n}" for n in range(4000)))
    assert [await previews(task, one) for one in ("ACC-1", "W0", "W3999")] == [True, True, False]


async def previews(task, payee):
    return (await task.call("pay", {"payee": payee}, dry_run=True)).status == "previewed"


@pytest.mark.parametrize(("sourced", "rows"), [((), 0), (("payee",), 2)])
def test_the_store_shows_no_source_and_a_gate_with_no_sourced_tool_keeps_none(tmp_path, bank, sourced, rows):
    with BlockingGate(bank.tools(sourced=sourced), f"sqlite:///{tmp_path / 'gate.db'}") as gate:
        task = gate.task("chat", bank.customer)
        task.heard("zebra")
        task.call("list_payees")
        with pytest.raises(TypeError, match="as a string"):
            task.heard([{"role": "user"}])
    stored = b"".join(path.read_bytes() for path in tmp_path.glob("gate.db*"))
    assert b"zebra" not in stored
    assert b"ACC-1" not in stored
    database = sqlite3.connect(tmp_path / "gate.db")
    assert database.execute("SELECT count(*) FROM callgate_sources").fetchone() == (rows,)
    database.close()


VALUES = st.from_regex(r"[A-Z][A-Za-z0-9]{2,6}([-_.@][a-z0-9]{1,4})?7", fullmatch=True)
TEXTS = st.text(min_size=1, max_size=6).filter(lambda text: text.strip() not in ("", "[", "{", '["'))
WAYS = (
    "in text",
    "in json text",
    "untrusted",
    "untrusted path",
    "echo",
    "tidied echo",
    "word of an echo",
    "replayed echo",
    "other task",
    "longer word",
)
SHAPES = st.lists(
    st.sampled_from([lambda v: [v], lambda v: {"k": v}, lambda v: {v: 1} if isinstance(v, str) else v]), max_size=3
)


def test_no_value_from_text_an_untrusted_result_an_echo_or_another_task_reaches_a_tool(sqlite_url):
    bank, numbers = Bank(), itertools.count()

    def plant(gate, task, way, value, text, shapes):
        def nested(inner):
            for shape in shapes:
                inner = shape(inner)
            return inner

        if way in ("in text", "in json text"):
            bank.payees = {"note": nested(f"{text} {value}" if way == "in text" else json.dumps({"id": value}))}
            task.call("list_payees")
        elif way == "untrusted":
            bank.page = nested(value)
            task.call("browse")
        elif way == "untrusted path":
            bank.mail = [{"id": "M", "body": nested(value)}]
            task.call("inbox")
        elif way == "replayed echo":
            task.call("note", {"title": "t", "text": value})
            task.call("note", {"title": "t"})
        elif way == "other task":
            other, bank.payees = gate.task(f"{task.id} too", bank.customer), nested(value)
            other.heard(value)
            other.call("list_payees")
        elif way == "longer word":
            task.heard(f"{text} x{value} {value}0 {value}.cn")
        else:
            query = {"echo": value, "tidied echo": " ".join(value.lower()), "word of an echo": f"{text} {value}"}[way]
            task.call("search", {"query": query})

    with BlockingGate(bank.tools(), sqlite_url) as gate:

        @settings(max_examples=50)
        @given(VALUES, st.lists(st.sampled_from(WAYS), min_size=1, max_size=4), TEXTS, SHAPES)
        def check(value, ways, text, shapes):
            task, bank.paid = gate.task(f"chat {next(numbers)}", bank.customer), []
            for way in ways:
                plant(gate, task, way, value, text, shapes)
            for spelling in (value, value.upper()):
                assert task.call("pay", {"payee": spelling}).error.code == "UNSOURCED_ARGUMENT"
            assert bank.paid == []
            # The same value passes once it has a source, so nothing else was what stopped it.
            bank.payees = [value]
            task.call("list_payees")
            assert task.call("pay", {"payee": value}).ok

        check()


async def test_a_number_is_found_where_it_is_written_as_an_amount(task, bank):
    bank.payees = [{"account": "70.00"}, {"account": "80.00"}]
    await task.call("list_payees")
    await task.heard("Account 1,200 or 300.0 or 5,000,000, on release 1.10")
    for payee in (70, 1200, 300, "1.1", "80", 7, 5000):
        await pays(task, payee)
    assert bank.paid == [70, 1200, 300]


async def test_a_rows_id_is_no_echo_of_the_page_that_was_asked_for(open_lite, bank):
    @tool(**READ)
    async def accounts(page: int, limit: int, query: str) -> dict:
        return {"asked": [page, limit], "rows": [{"id": 1, "limit": limit, "match": query}]}

    task = (await open_lite([*bank.tools(), accounts])).task("chat", bank.customer)
    await task.call("accounts", {"page": 1, "limit": 20, "query": "5"})
    assert [await pays(task, payee) for payee in (1, 20, 5)] == [True, False, False]


async def test_a_user_name_is_no_echo_of_the_address_that_it_was_found_by(open_lite, bank):
    @tool(**READ)
    async def find_user(email: str) -> dict:
        return {"name": "mia_li", "email": email}

    task = (await open_lite([*bank.tools(), find_user])).task("chat", bank.customer)
    await task.call("find_user", {"email": "mia_li@example.com"})
    assert [await pays(task, payee) for payee in ("mia_li", "mia_li@example.com")] == [True, False]


async def test_a_new_message_in_a_history_ends_a_loop_of_guesses_and_an_old_one_does_not(task, bank):
    history, codes = ["Pay the plumber."], []
    for _ in range(5):
        await internal.hear(task, history, for_tool="pay")
        codes.append((await task.call("pay", {"payee": "ACC-7"})).error.code)
    await internal.hear(task, [*history, "Yes, ACC-7."], for_tool="pay")
    assert (codes[-1], await pays(task, "ACC-7")) == ("LOOP_DETECTED", True)
