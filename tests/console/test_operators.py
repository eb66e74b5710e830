"""What approvers and people on call do in the console: clicks that are stale or doubled, and what each may then see."""

import asyncio
import html
import re
import time

import pytest

from callgate import Approval, Declined, Plan, Principal, Step, ToolCall, internal, tool
from callgate.store.audit import events
from tests.console.desk import ALICE, OPERATOR, refund, revision_of, sign_in, submit, text
from tests.server import shop
from tests.server.replica import Replica
from tests.server.serving import Served, serving
from tests.support.waiting import eventually

ROOT = Principal("root", "ops", {"callgate:admin"})
WRITE = {"effect": "write", "permission": None, "intent": "all", "settle": 0}


@pytest.fixture
async def bank(sqlite_url):
    """A served gate whose `sent` lists what its downstream saw."""
    sent = []
    two = [Approval("pay", editable=("amount",)), Approval("finance", when=lambda amount: amount > 500)]

    @tool(**WRITE, resource="payee:{payee}", approval=two)
    async def pay(payee: str, amount: int) -> None:
        """Pay a supplier."""
        if payee == "closed":
            raise Declined("ACCOUNT_CLOSED", "That account is closed.")
        sent.append(f"pay {amount}")

    @tool(**WRITE, resource="room:{room}")
    async def book(room: str) -> shop.Customer:
        """Book a room, and lose the reply."""
        sent.append(f"book {room}")
        raise ConnectionResetError

    @tool(**WRITE)
    async def tell(name: str) -> None:
        """Tell a guest."""
        sent.append(f"tell {name}")

    book.compensate(lambda result: ToolCall("tell", {"name": f"{result.name} that it is off"}))
    async with serving(shop.build(sqlite_url, "", [pay, book, tell])) as served:
        served.sent = sent
        yield served


def links(page, start="/console/"):
    return [html.unescape(found) for found in re.findall(rf'<a [^>]*href="({start}[^"]*)"', page.text)]


async def twice(client, path, **fields):
    """A double click. Both answers must tell the same truth."""
    answers = await asyncio.gather(*(submit(client, path, **fields) for _ in range(2)))
    assert [answer.status_code for answer in answers] == [200, 200]
    assert all(answer.history for answer in answers), "a reload would send the form again"
    return text(await submit(client, path, **fields))


async def test_two_approvers_see_who_is_needed_and_an_edit_is_what_runs(bank):
    asked = await bank.gate.task("t", ALICE, "the March invoice").call("pay", {"payee": "S1", "amount": 900})
    ann, fay, path = (
        await sign_in(bank, "ann", "pay"),
        await sign_in(bank, "fay", "finance"),
        f"/approvals/{asked.approval_id}",
    )
    form = {"verdict": "approve", "revision": await revision_of(ann, path)}
    wrong = await submit(ann, f"{path}?lang=zh", **form, **{"edit:amount": "eight"})
    assert wrong.status_code == 422 and "修改未被接受。amount 的类型须为 integer" in text(wrong)
    ann.cookies.delete("callgate_language")
    page = await twice(ann, path, **form, **{"edit:amount": "800"})
    assert "It still needs approval" in page and "Agreed ann Still needed finance" in page
    assert (await submit(fay, path, **form)).status_code == 409
    path = f"/approvals/{(await bank.gate.approvals())[-1].id}"
    assert "Approved." in await twice(
        fay, path, verdict="approve", revision=await revision_of(fay, path), **{"edit:amount": "800"}
    )

    async def has_run():
        return "approved succeeded" in text(await fay.get(f"/console{path}"))

    await eventually(has_run)
    [write] = links(await fay.get(f"/console{path}"), "/console/executions/")
    page = text(await fay.get(write))
    assert "Purpose the March invoice" in page and "Approved by ann, fay" in page and bank.sent == ["pay 800"]
    assert (await (await sign_in(bank, "mallory", "other")).get(write)).status_code == 404
    assert "approval approved" in text(await fay.get("/console/audit?q=fay"))
    assert "Nothing was found" in text(await fay.get("/console/audit?q=alice"))


async def test_an_approved_call_that_was_declined_does_not_look_paid(bank):
    task, ann = bank.gate.task("t", ALICE), await sign_in(bank, "ann", "pay")
    asked = await task.call("pay", {"payee": "closed", "amount": 5})
    await submit(ann, f"/approvals/{asked.approval_id}", verdict="approve", revision=0)
    await task.wait(asked.approval_id, 30)
    assert re.search("approved failed .* ACCOUNT_CLOSED", text(await ann.get("/console/approvals?all=1")))


@pytest.mark.slow
async def test_racing_decisions_on_two_replicas_leave_one(store, payments):
    environment = {"SHOP_STORE": store, "SHOP_PAYMENTS": payments.url, "CALLGATE_SECRET": "two replicas"}
    app = f"{shop.__file__}:gate"
    async with serving(shop.build(store, payments.url, secret="two replicas")) as here:
        with Replica(app, **environment) as one, Replica(app, **environment) as other:
            people = []
            for name, replica in (("ann", one), ("bob", other)):
                await eventually(replica.ready, 90)
                people.append(
                    await sign_in(Served(None, here.gate, replica.port, here.clients), name, "refund:approve")
                )
            paid = []
            for number, order in enumerate(("A1024", "A1025", "B2048")):
                task = here.gate.task(order, ALICE)
                asked = await task.call("create_refund", refund(501, order))
                path, verdicts = f"/approvals/{asked.approval_id}", ("approve", "reject")[:: 1 if number % 2 else -1]
                clicks = (
                    submit(person, path, verdict=verdict, revision=0, note="mine")
                    for person, verdict in zip(people, verdicts, strict=True)
                )
                answers = dict(zip(verdicts, await asyncio.gather(*clicks), strict=True))
                [lost] = [verdict for verdict, answer in answers.items() if answer.status_code != 200]
                assert answers[lost].status_code == 409 and "Your decision didn't count" in text(answers[lost])
                ended = await task.wait(asked.approval_id, 30)
                assert (ended.status == "refused") == (lost == "approve")
                paid.append(lost == "reject")
            assert payments.requests == sum(paid)


async def test_a_verdict_from_a_page_opened_before_the_write_was_sent_again_is_refused(bank):
    task = bank.gate.task("t", ALICE)
    path = f"/executions/{(await task.call('book', {'room': '1'})).execution_id}"
    li, ma = [await sign_in(bank, name, "callgate:resolve") for name in ("li", "ma")]
    form = {"revision": await revision_of(li, path), "happened": "no", "note": "not in the book"}
    assert re.search("The write is settled.* Settled by li", await twice(li, path, **form))
    await task.call("book", {"room": "1"})
    for person in (li, ma):
        stale = await submit(person, path, **form)
        assert stale.status_code == 409 and "has changed since" in text(stale)
    await task.call("book", {"room": "1"})
    assert bank.sent == ["book 1"] * 2


async def test_an_aborted_plan_is_undone_once_its_step_is_settled_with_a_fitting_result(bank):
    steps = [Step("book", "book", {"room": "7"}), Step("tell", "tell", {"name": {"$from": "book.name"}})]
    stopped = await bank.gate.task("t", ALICE).run(Plan("stay", steps))
    li, plan = await sign_in(bank, "li", "callgate:resolve"), f"/plans/{stopped.plan_id}"
    page = await li.get(f"/console{plan}")
    assert '{"room":"7"}' in text(page) and "waits until the outcome of these is known: book" in text(page)
    write = links(page, "/console/executions/")[0].removeprefix("/console")
    form = text(await li.get(f"/console{write}"))
    assert '{"name": string, "phone": string}' in form and "A plan will read name" in form
    assert "no further step will run" in await twice(li, plan, action="abort", revision=await revision_of(li, plan))
    verdict = {"revision": await revision_of(li, write), "happened": "yes", "note": "in the book"}
    for wrong in ("", '{"name": "Wu"}'):
        assert (await submit(li, write, **verdict, result=wrong)).status_code == 422
    await submit(li, write, **verdict, result='{"name": "Wu", "phone": "1"}')
    await bank.gate.recover()

    async def is_undone():
        return "计划的写操作已全部撤销" in text(await li.get(f"/console{plan}?lang=zh"))

    await eventually(is_undone)
    assert bank.sent == ["book 7", "tell Wu that it is off"]
    for address in links(await li.get(f"/console{plan}"), "/console/executions/"):
        assert (await li.get(address)).status_code == 200


async def test_a_double_click_retries_once_and_a_colleagues_abort_is_stale(desk, bob):
    path, li = f"/plans/{desk.plan}", await sign_in(desk.served, "li", "callgate:resolve")
    seen = await revision_of(bob, path)
    assert "stopped again" in await twice(bob, path, action="retry", revision=seen)
    assert (await submit(li, path, action="abort", revision=seen)).status_code == 409
    assert (len(await desk.gate.audit(kind="plan_retried")), (await desk.gate.plans())[0].state) == (
        1,
        "needs_attention",
    )


async def test_the_ticked_writes_are_settled_together(bank):
    made = [(await bank.gate.task(room, ALICE).call("book", {"room": room})).execution_id for room in "123"]
    li = await sign_in(bank, "li", "callgate:resolve")
    [address] = links(await li.get("/console/attention"), "/console/settle")
    boxes = dict(re.findall(r'type="checkbox" name="(\w+)" value="(\d+)"', (await li.get(address)).text))
    assert list(boxes) == made
    [tick_all] = [link for link in links(await li.get(address)) if "all=" in link]
    await asyncio.sleep(0.002)
    await bank.gate.task("4", ALICE).call("book", {"room": "4"})
    assert (await li.get(tick_all)).text.count("checked>") == 3
    path, ticked = address.removeprefix("/console"), {name: boxes[name] for name in made[:2]}
    assert "Settled: 0. Not settled: 2." in text(await submit(li, path, **ticked, happened="yes", note="seen"))
    assert "are settled" in await twice(li, path, **ticked, happened="no", note="not in the book")
    assert [write.state for write in await bank.gate.executions()] == ["FAILED_RETRYABLE"] * 2 + ["UNKNOWN"] * 2


async def test_a_repeat_is_allowed_by_its_user_or_an_operator_and_happens_once(bank):
    task = bank.gate.task(None, ALICE)
    told = [await task.call("tell", {"name": "Wu"}) for _ in range(2)][-1]
    page, bob = f"/console/executions/{told.execution_id}", await sign_in(bank, "bob", *OPERATOR)
    path = re.search(r'action="/console(/repeats/\w+)"', (await bob.get(page)).text)[1]
    assert "duplicate 1" in text(await bob.get("/console"))
    for name, permissions, status in (
        ("alice", (), 403),
        ("eve", ("callgate:audit",), 403),
        ("zoe", ("callgate:confirm",), 404),
    ):
        assert (await submit(await sign_in(bank, name, *permissions), path)).status_code == status
    assert "Allow the repeat" not in await twice(await sign_in(bank, "alice", "callgate:confirm"), path)
    assert [(await task.call("tell", {"name": "Wu"})).status for _ in range(2)] == ["succeeded", "duplicate"]
    assert (await submit(bob, path)).status_code == 409
    assert (bank.sent, [event.by for event in await bank.gate.audit(kind="repeat_allowed")]) == (
        ["tell Wu"] * 2,
        ["alice"],
    )


async def test_a_plans_duplicate_step_can_be_repeated(bank):
    task = bank.gate.task(None, ALICE)
    await task.call("tell", {"name": "Wu"})
    path = f"/plans/{(await task.run(Plan('p', [Step('tell', 'tell', {'name': 'Wu'})]))).plan_id}"
    li = await sign_in(bank, "li", "callgate:resolve")
    assert re.search("Take as done .* Allow the repeat", text(await li.get(f"/console{path}")))
    await submit(li, path, action="repeat", revision=await revision_of(li, path))
    assert bank.sent == ["tell Wu"] * 2


async def test_a_switch_shows_on_every_page_and_is_lifted_only_on_purpose(desk, bob):
    root = await sign_in(desk.served, "root", "callgate:admin", tenant="ops")
    off = {"what": "tool:create_refund", "reason": "incident"}
    assert "Did you mean 'acme'" in text(await submit(root, "/switches/disable", **off, tenant="Acme"))
    await submit(bob, "/switches/disable", **off)
    await submit(root, "/switches/disable", **off, tenant="acme")
    bobs, roots = await desk.gate.switches()
    await submit(root, "/switches/enable", at=str(roots.at))
    assert (await submit(root, "/switches/enable", at=str(bobs.at))).status_code == 403
    for page in desk.pages:
        assert "Switched off all calls · tool create_refund · tenant acme" in text(await bob.get(page))
    assert "create_refund" not in (await (await sign_in(desk.served, "mallory")).get("/console/attention")).text
    assert "全部调用 · 工具 create_refund · 租户 acme" in text(await root.get("/console/audit?q=bob&lang=zh"))
    await submit(root, "/switches/enable", at=str(bobs.at), set_by="bob")
    assert await desk.gate.switches() == []


async def test_one_box_finds_a_value_a_person_or_an_id(desk, bob):
    await submit(bob, f"/approvals/{desk.approval}", verdict="reject", revision=0, note="too much")
    for typed, found, absent in (
        (" A1025 ", "unknown", "B2048"),
        ("bob", "too much", "A1025"),
        (desk.unknown, "A1025", "B2048"),
        (desk.plan, "tidy-up", "A1025"),
    ):
        page = text(await bob.get("/console/audit", params={"q": typed}, follow_redirects=True))
        assert found in page and absent not in page, typed


async def test_each_count_on_the_dashboard_leads_to_as_many_events(desk, bob):
    await desk.task.call("create_refund", refund(5, "B2048", "=1+1"))
    await desk.task.call("create_refund", {"order_id": 7})
    page = await bob.get("/console")
    counts = re.findall(
        r'<a [^>]*href="(/console/audit[^"]*)">(?:(?!</a>)[^\d]|<svg.*?</svg>)*?(\d+)(?:</b>|</a>)', page.text
    )
    counts += re.findall(
        r'<a href="(/console/audit[^"]*)">[^<]*</a>\s*<svg.*?</svg>\s*<span class="nowrap">(\d+)<', page.text
    )
    assert len(counts) > 15
    for address, count in counts:
        assert (await bob.get(html.unescape(address))).text.count("<time>") == int(count), address
    calls = re.findall(r'figure=calls&amp;since=[^&"]*(?:&amp;tool=\w+)?&amp;version=\w+">(\d+)<', page.text)
    assert f"Calls {sum(map(int, calls))} " in text(page)


async def test_calls_per_task_counts_tasks_that_began_before_the_window(store):
    async with shop.build(store, "") as gate:
        opened = internal.store(gate)
        call = {"tool": "echo", "version": 1, "status": "succeeded", "answered": True}
        await opened.commit([], [events.event(opened, "call", "acme", "alice", task=name, **call) for name in "abc"])
        await internal.chain_audit(gate)
        await asyncio.sleep(0.01)
        since = time.time()
        await opened.commit(
            [], [events.event(opened, "call", "acme", "alice", task=name, **call) for name in "aabbccdd"]
        )
        for start in (since, since // 60 * 60 - 60):
            figures = await internal.stats(gate, "acme", start)
            expected = 2 if start == since else 11 / 4
            assert (figures.total.calls_per_task, figures.of("echo", 1).calls_per_task, figures.total.tasks) == (
                expected,
                expected,
                4,
            )


async def test_whoever_sees_only_figures_is_told_so(desk):
    page = text(await (await sign_in(desk.served, "mia", "callgate:metrics")).get("/console/attention"))
    assert "You may see only your own" in page and "needs a person" not in page


async def test_in_chinese_the_gates_own_explanations_are_chinese(desk, bob):
    await desk.gate.disable(by=ROOT, reason="x", tool="echo")
    await desk.task.call("echo", {})
    await desk.task.call("create_refund", {"order_id": 1024, "extra": 1})
    bob.headers["accept-language"] = "zh-CN"
    story = text(await bob.get("/console/task?id=chat/1"))
    said = (
        "该工具已被停用",
        "amount 为必填项",
        "extra 不是该工具的参数",
        "把 order_id 的数字转成",
        "权限: 通过",
        "依据 没有答复",
    )
    assert [words for words in said if words not in story] == []
    plan = text(await bob.get(f"/console/plans/{desk.plan}"))
    assert "撤销步骤 a 失败（STUCK）：It can't be released." in plan and "将按此顺序撤销：a。" in plan
    assert "该计划已有变化" in text(await submit(bob, f"/plans/{desk.plan}", action="retry", revision=1))
    assert "只有读操作" in text(await submit(bob, "/switches/disable", what="tool:echo", reason="x", writes_only="on"))
    assert "只能查看租户" in text(await bob.get("/console/audit?tenant=other"))
