"""Which notices are sent, and that none is lost."""

import asyncio
import dataclasses
import json

import pytest

from callgate import Approval, Limits, Plan, Principal, Retry, Step, Unavailable, internal, tool
from callgate.notify import DEFAULT_KINDS, relevance
from callgate.pipeline.runtime.clock import Tuning
from callgate.store.audit import events
from tests.notify import vendors
from tests.notify.shop import ADMIN, ALICE, WANG, ask
from tests.support.databases import sql
from tests.support.waiting import eventually

WRITE = {"effect": "write", "permission": None, "intent": "all"}


def titles(server):
    return [message.partition("\n")[0] for message in server.taken]


async def caught_up(gate):
    async def nothing_waits():
        return not any(status.waiting for status in await gate.receivers())

    await eventually(nothing_waits)


async def test_a_new_receiver_gets_no_history_and_misses_nothing_later(hook, new_gate, store):
    async with new_gate(store=store) as silent:
        await ask(silent, "old")
        async with new_gate(hook.receiver(), store=store):
            pass
        made = await ask(silent, "new")
        assert [(status.receiver, status.waiting) for status in await silent.receivers()] == [(None, 1)]
    async with new_gate(hook.receiver(), store=store):
        pass
    assert len(hook.taken) == 1 and made in hook.text


async def test_several_gates_send_each_notice_once_and_in_order(hook, new_gate, store):
    async with new_gate(hook.receiver(), store=store) as one, new_gate(hook.receiver(), store=store) as two:
        made = [await ask(gate, f"A{number}") for number, gate in enumerate([one, two] * 5)]
    assert [json.loads(body)["data"]["approval_id"] for _, _, body in hook.requests] == made


async def test_a_slow_request_keeps_its_turn_past_the_lease(hook, new_gate):
    hook.go.clear()
    timing = {"lease": 0.4, "closing": 0.01}
    async with new_gate(hook.receiver(), timing=timing) as gate, new_gate(hook.receiver(), timing=timing):
        await ask(gate, "A1")
        await eventually(lambda: hook.requests)
        await asyncio.sleep(0.6)
        assert len(hook.requests) == 1


async def test_a_request_that_gets_no_answer_is_made_again_with_the_same_id(hook, new_gate):
    hook.go.clear()
    async with new_gate(hook.receiver(), timing={"request": 0.3}) as gate:
        await ask(gate, "A1")
        await eventually(lambda: hook.requests)
        hook.go.set()
        await eventually(lambda: hook.taken)
    assert len(hook.requests) > 1 and len({headers["webhook-id"] for _, headers, _ in hook.requests}) == 1


async def test_kinds_and_tenant_choose_what_is_told(serve, new_gate):
    acme, switches = serve(vendors.Webhook), serve(vendors.Webhook)
    async with new_gate(acme.receiver(tenant="acme"), switches.receiver(kinds="disabled")) as gate:
        await ask(gate, "A1", who=Principal("bob", tenant="other"))
        await gate.reject(await ask(gate, "A2"), by=WANG, reason="No photo")
        await gate.disable(by=ADMIN, reason="An incident")
    assert titles(acme) == ["Approval needed", "Request rejected"] and "bob" not in acme.text
    assert titles(switches) == ["Kill switch on"] and "An incident" in switches.text


async def test_an_approved_calls_end_is_told_and_its_retries_and_other_writes_are_not(hook, new_gate):
    outages = [Unavailable("Try later.")]

    @tool(**WRITE, approval=Approval("approve", when=lambda amount: amount > 5), retry=Retry(attempts=3))
    async def pay(amount: int) -> None:
        """Pay."""
        if amount > 5 and outages:
            raise outages.pop()

    async with new_gate(hook.receiver(), tools=[pay]) as gate:
        task = gate.task("t", ALICE)
        assert (await task.call("pay", {"amount": 1})).ok
        made = (await task.call("pay", {"amount": 9})).approval_id
        await gate.approve(made, by=WANG)
        assert (await task.commit(made)).ok
    assert titles(hook) == ["Approval needed", "Request approved", "Approved call succeeded"]
    assert hook.taken[-1].endswith(f"/console/approvals/{made}")


async def test_an_unknown_write_is_told_only_if_it_stays_unknown(hook, new_gate, store):
    def losing(name, **options):
        @tool(**WRITE, name=name, retry=Retry(attempts=1, within=0.01), **options)
        async def send() -> str:
            """Send."""
            raise ConnectionResetError

        return send

    bare, found, lost = losing("bare"), losing("found", settle=0.1), losing("lost", settle=0.1)
    visible = []
    found.lookup(lambda: visible[0])
    lost.lookup(lambda: [][0])
    async with new_gate(hook.receiver(), tools=[bare, found, lost], store=store, limits=Limits(lease=1.5)) as gate:
        calls = [await gate.task(name, ALICE).call(name, {}) for name in ("found", "lost", "bare")]
        assert {call.status for call in calls} == {"unknown"}
        await eventually(lambda: hook.taken)
        visible.append("done")
        await gate.recover()
        await caught_up(gate)
    assert [message.rpartition("/console/")[2] for message in hook.taken] == [
        f"executions/{calls[2].execution_id}",
        f"executions/{calls[1].execution_id}",
    ]


async def test_resends_that_get_no_answer_are_one_notice(hook, new_gate):
    async with new_gate(hook.receiver(), timing={"poll": 60}) as gate:
        store = internal.store(gate)
        kinds = ["unknown", "claimed", "unknown", "claimed", "unknown", "failed", "claimed", "unknown"]
        await store.commit([], [events.event(store, kind, "acme", "alice", execution_id="ex_1") for kind in kinds])
        assert [status.waiting for status in await gate.receivers()] == [2]
        await internal.stop_recovery(gate)


async def test_a_stopped_plan_links_to_its_page(hook, new_gate):
    @tool(**WRITE)
    async def ship() -> None:
        """Ship."""
        raise ConnectionResetError

    async with new_gate(hook.receiver(kinds=DEFAULT_KINDS - {"unknown"}), tools=[ship]) as gate:
        run = await gate.task("t", ALICE).run(Plan("order", [Step("ship", "ship", {})]))
    assert titles(hook) == ["A plan has stopped, and needs a person"]
    assert hook.text.endswith(f"/console/plans/{run.plan_id}")


@pytest.mark.parametrize(
    ("kind", "facts", "english", "chinese"),
    [
        ("late_result", {"attention": "late", "execution_id": "ex_1"}, "second effect", "重复生效"),
        ("accepted", {"attention": "a_later_code", "execution_id": "ex_1"}, "a_later_code", "需人工处理"),
        ("approval_expired", {"was": "approved", "approval_id": "ap_1"}, "did not run", "未执行"),
        ("approval_expired", {"was": "pending", "note": "Its time ran out."}, "no decision", "无人审批"),
        ("approval_refused", {"code": "QUOTA_EXCEEDED", "message": "Its time is up."}, "QUOTA_EXCEEDED", "被拒绝"),
    ],
)
async def test_a_notice_says_what_happened_in_each_language(kind, facts, english, chinese, serve, new_gate):
    en, zh = serve(vendors.Webhook), serve(vendors.Webhook)
    async with new_gate(en.receiver(), zh.receiver(language="zh")) as gate:
        store = internal.store(gate)
        await store.commit([], [events.event(store, kind, "acme", "alice", **facts)])
    assert english in en.text and chinese in zh.text and "Its time" not in zh.text


@pytest.mark.usefixtures("unpaced")
async def test_a_notice_that_is_always_refused_lets_the_others_pass_and_is_given_up_aloud(serve, new_gate, store):
    chat = serve(vendors.WeCom)
    chat.answer = lambda body: "poison" in body and chat.refusal
    async with new_gate(chat.receiver(), store=store) as gate:
        made = [await ask(gate, order) for order in ("A1", "poison", "A2")]
        await eventually(lambda: made[0] in chat.text and made[2] in chat.text)
    async with new_gate(chat.receiver(), store=store, timing={"upkeep": 0.05, "give_up": 0}) as gate:
        await caught_up(gate)
        [dropped] = await gate.audit(kind="notices_dropped")
        [lost] = await gate.audit(id=dropped.detail["events"][0])
    assert (lost.approval_id, dropped.detail["fault"]) == (made[1], "errcode 93000")


async def test_a_receiver_that_cannot_be_reached_says_so(hook, new_gate):
    hook.close()
    async with new_gate(hook.receiver()) as gate:
        await ask(gate, "A1")
    async with new_gate() as gate:
        assert [(status.waiting, status.fault) for status in await gate.receivers()] == [(1, "ConnectError")]


async def test_410_turns_a_webhook_off_until_a_gate_opens(hook, new_gate):
    hook.answer = lambda _: (410, "")
    async with new_gate(hook.receiver()) as gate:
        await ask(gate, "A1")
        await eventually(lambda: hook.requests)
        await ask(gate, "A2")
    assert len(hook.requests) == 1
    hook.answer = None
    async with new_gate(hook.receiver()):
        await eventually(lambda: len(hook.taken) == 2)


async def test_a_purge_keeps_undelivered_notices_and_says_when_it_forgets_a_receiver(serve, new_gate, store, caplog):
    kept, unused = serve(vendors.Webhook), serve(vendors.Webhook)
    async with new_gate(kept.receiver(), unused.receiver(), store=store):
        pass
    async with new_gate(store=store) as gate:
        await gate.reject(await ask(gate, "A1"), by=WANG, reason="No photo")
        await asyncio.sleep(0.01)
        assert (await gate.purge(older_than=0, by=ADMIN)).events == 2
    sql(store, "UPDATE callgate_receivers SET seen_at = seen_at - 8 * 86400")
    async with new_gate(kept.receiver(), store=store) as gate:
        await gate.purge(older_than=86400, by=ADMIN)
        [dropped] = await gate.audit(kind="notices_dropped")
        assert len(await gate.receivers()) == 1 and (await gate.verify_audit()).ok
    assert titles(kept) == ["Approval needed", "Request rejected"]
    assert dropped.detail["notices"] == 2 and "purged undelivered" in caplog.text


async def test_a_notice_that_was_altered_in_the_store_is_not_sent(hook, new_gate, sqlite_url):
    async with new_gate(hook.receiver()):
        pass
    async with new_gate() as gate:
        await ask(gate, "A1")
        await gate.receivers()
    sql(sqlite_url, "UPDATE callgate_notices SET event = replace(event, 'A1', 'B2')")
    async with new_gate(hook.receiver()) as gate:
        await caught_up(gate)
        assert [event.detail["cause"] for event in await gate.audit(kind="notices_dropped")] == ["altered"]
    assert not hook.requests


async def test_copies_for_checks_and_commands_send_nothing(hook, new_gate, tmp_path):
    async with new_gate():
        pass
    gate = new_gate(hook.receiver())
    (folder := tmp_path / "scratch").mkdir()
    for number, copy in enumerate([internal.throwaway(gate, folder), internal.without_new_store(gate)]):
        async with copy:
            await ask(copy, f"A{number}")
    async with gate:
        await internal.stop_recovery(gate)
        await ask(gate, "A3")
    assert not hook.requests


async def test_an_approved_call_is_not_told_as_failed_while_a_retry_is_due(hook, new_gate, monkeypatch):
    monkeypatch.setattr(relevance, "_RETRY_HOLD", 0.05)
    outages = [Unavailable(retry_after=1.1)]

    @tool(**WRITE, approval=Approval("approve"), retry=Retry(attempts=1, within=0))
    async def pay() -> None:
        """Pay."""
        if outages:
            raise outages.pop()

    async with new_gate(hook.receiver(), tools=[pay]) as gate:
        task = gate.task("t", ALICE)
        made = (await task.call("pay")).approval_id
        await gate.approve(made, by=WANG)
        assert (await task.wait(made, 10)).ok
    assert titles(hook) == ["Approval needed", "Request approved", "Approved call succeeded"]


async def test_a_void_request_is_told_with_its_reason(hook, new_gate):
    fee = [1]

    @tool(**WRITE | {"intent": ("order",)}, approval=Approval("approve", when=lambda amount: amount > 5))
    async def pay(order: str, amount: int) -> None:
        """Pay."""

    pay.preview(lambda: f"The fee is {fee[0]}.")
    gate = new_gate(hook.receiver(kinds=["approval_void"]), tools=[pay])
    gate._settings = dataclasses.replace(gate._settings, tuning=Tuning(approvals_poll=600))
    async with gate:
        task = gate.task("t", ALICE)
        for order in ("done meanwhile", "changed"):
            made = (await task.call("pay", {"order": order, "amount": 9})).approval_id
            fee[0] += 1
            await gate.approve(made, by=WANG)
            if order == "done meanwhile":
                await task.call("pay", {"order": order, "amount": 1})
            await gate.recover()
    assert titles(hook)[0] == "Not run, since another call had done the same"
    assert "What it would do has changed" in hook.taken[1]
