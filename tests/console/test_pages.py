import csv
import html
import io
import re
import threading
import time
from datetime import datetime
from pathlib import Path
from typing import get_args
from zoneinfo import ZoneInfo

import pytest

from callgate import Principal
from callgate.contract.refusals import CODES
from callgate.contract.result import Status
from callgate.internal import REASON_WORDS
from callgate.notify.kinds import TITLES
from callgate.pipeline.gates.table import GATES
from callgate.protocol.execution import Cause
from callgate.server import console
from callgate.server.console import renderer
from callgate.server.console.export import cell
from callgate.server.console.language import CHINESE, preferred
from callgate.store.audit import events
from callgate.store.tables import approvals, notices, plans
from callgate.store.tables.executions import ATTENTION, State
from tests.console.desk import ALICE, MARKUP, refund, revision_of, sign_in, submit, text
from tests.support.steps import no_step_longer_than


def rows(response):
    assert response.content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"), newline="")))


async def test_an_approver_sees_all_of_a_request_and_cannot_overrule_a_colleague_unawares(desk, bob, payments):
    approver, path = await sign_in(desk.served, "ann", "refund:approve"), f"/approvals/{desk.approval}"
    inbox = text(await approver.get("/console", follow_redirects=True))
    for fact in ("create_refund v1", "amount 800", f"{MARKUP}\\u202e{'x' * 300}", "User alice", "Purpose 退款"):
        assert fact in inbox
    assert "Resource order:A1024" in inbox and "can't be undone" in inbox and "Expires in 3 d" in inbox

    assert (await submit(bob, path, verdict="reject", revision=0, note=" ")).status_code == 422
    assert "Rejected." in text(await submit(bob, path, verdict="reject", revision=0, note="太多了"))
    stale = await submit(approver, path, verdict="approve", revision=0)
    assert stale.status_code == 409 and "Decided by bob" in text(stale) and "太多了" in text(stale)
    assert (await desk.task.commit(desk.approval)).status == "refused"

    await submit(approver, path, verdict="approve", revision=await revision_of(approver, path))
    assert (await desk.task.commit(desk.approval)).status == "succeeded"
    assert payments.refunded("A1024") == [800]


async def test_an_agents_key_cannot_confirm_for_its_user_or_approve_its_own_call(desk):
    asked = await desk.task.call("close_order", {"order_id": "B2048"})
    agent = await sign_in(desk.served, "alice", "refund:approve")
    assert 'name="verdict"' not in (await agent.get("/console/approvals")).text
    for approval in (asked.approval_id, desk.approval):
        assert (await submit(agent, f"/approvals/{approval}", verdict="approve", revision=0)).status_code == 403
    user = await sign_in(desk.served, "alice", "callgate:confirm")
    await submit(user, f"/approvals/{asked.approval_id}", verdict="approve", revision=0)
    assert [request.state for request in await desk.gate.approvals()] == ["pending", "approved"]


async def test_an_unknown_write_is_settled_from_its_evidence(desk, payments):
    on_call, path = await sign_in(desk.served, "olga", "callgate:resolve"), f"/executions/{desk.unknown}"
    assert desk.unknown in (await on_call.get("/console/attention")).text
    evidence = text(await on_call.get(f"/console{path}"))
    assert payments.books()[-1].reference in evidence and "RemoteDisconnected" in evidence

    form = {"revision": await revision_of(on_call, path), "happened": "yes", "note": "Seen in the books"}
    for wrong in ({"note": ""}, {"happened": ""}, {"result": "{id: R2}"}, {"happened": "no", "result": "1"}):
        assert (await submit(on_call, path, **form | wrong)).status_code == 422
    assert "Seen in the books" in text(await submit(on_call, path, **form, result="[" * 5000))
    assert (await submit(on_call, path, **form | {"revision": ""})).status_code == 409
    assert "The write is settled." in text(await submit(on_call, path, **form, result='{"id": "R2"}'))
    again = await desk.task.call("create_refund", refund(20, "A1025"))
    assert (again.replayed, again.business_id, payments.refunded("A1025")) == (True, "R2", [20])


async def test_a_write_that_did_not_happen_may_be_sent_again(served, bob, payments):
    task = served.gate.task("t", ALICE)
    payments.lose_next_request()
    lost = await task.call("create_refund", refund(20))
    await submit(
        bob,
        f"/executions/{lost.execution_id}",
        revision=await revision_of(bob, f"/executions/{lost.execution_id}"),
        happened="no",
        note="Not in the books",
    )
    assert (await task.call("create_refund", refund(20))).ok and payments.refunded("A1024") == [20]


async def test_a_stopped_plan_is_retried_and_aborted(desk, bob):
    path = f"/plans/{desk.plan}"
    assert "STUCK" in text(await bob.get(f"/console{path}"))
    assert (await submit(bob, path)).status_code == 422
    for action, report in (("retry", "stopped again"), ("abort", "have not been undone")):
        assert report in text(await submit(bob, path, action=action, revision=await revision_of(bob, path)))
    assert (await desk.gate.plans())[0].state == "aborted"
    assert (await submit(bob, path, action="retry")).status_code == 409


async def test_the_catalogue_has_each_fact_and_the_real_callers(desk, bob):
    assert re.search(
        r"hold v1 write refund:create ledger release tidy-up", text(await bob.get("/console/tools?q=HOLD"))
    )
    page = text(await bob.get("/console/tools/create_refund"))
    for fact in ("System payments", "Permission refund:create", "Intent amount, order_id", f"Agents {MARKUP} 3"):
        assert fact in page
    assert '"order_id": {' in page
    outsider = await sign_in(desk.served, "mallory")
    assert "create_refund" not in (await outsider.get("/console/tools")).text
    assert (await outsider.get("/console/tools/create_refund")).status_code == 404


async def test_switches_stop_calls_and_an_admins_stays(served, bob, payments):
    task, gate = served.gate.task("t", ALICE), served.gate
    for wrong in ({"what": "", "reason": "x"}, {"what": "all", "reason": ""}, {"what": "tool:", "reason": "x"}):
        assert (await submit(bob, "/switches/disable", **wrong)).status_code == 422
    await submit(bob, "/switches/disable", what="system:payments", reason="Outage", writes_only="on")
    assert (await task.call("create_refund", refund(5))).error.code == "TOOL_DISABLED"
    await gate.disable(by=Principal("root", permissions={"callgate:admin"}), reason="Audit", tool="echo")
    mine, admins = await gate.switches()
    assert (mine.tenant, mine.writes_only) == ("acme", True)
    assert (await submit(bob, "/switches/enable", at=str(admins.at))).status_code == 403
    await submit(bob, "/switches/enable", at=str(mine.at))
    assert (await task.call("create_refund", refund(5))).ok and payments.refunded("A1024") == [5]
    assert await gate.switches() == [admins]


async def test_search_and_export_go_by_user_tool_business_id_and_local_time(desk, bob):
    await desk.gate.task("other", Principal("zoe", tenant="acme")).call("echo", {})
    bob.cookies["callgate_zone"] = "Asia/Shanghai"

    async def found(**search):
        events = rows(await bob.get("/console/audit.csv", params=search))
        assert (await bob.get("/console/audit", params=search)).text.count("<time>") == len(events)
        return events

    def local(hours):
        return f"{datetime.fromtimestamp(time.time() + hours * 3600, ZoneInfo('Asia/Shanghai')):%Y-%m-%dT%H:%M}"

    assert [event["tool"] for event in await found(user=" zoe ", tool="", since="")] == ["echo"]
    assert [event["user"] for event in await found(tool="echo", since=local(-1), until=local(1))] == ["zoe"]
    (paid,) = await found(business_id="R1")
    assert paid["at"].endswith("+08:00") and paid["purpose"].startswith("退款") and "=1+1" in paid["arguments"]
    assert await found(since=local(1)) == await found(until=local(-1)) == await found(user="' OR 1=1 --") == []


async def test_a_cell_full_of_formulas_is_exported_beside_the_event_loop(served, bob):
    store = served.gate._engine.store
    await store.commit([], [events.event(store, "call", "acme", "alice", task="long", note=";=\tx" * 30_000)])
    with no_step_longer_than(20_000):
        exported = await bob.get("/console/audit.csv?task=long")
    assert exported.text.count(";'=\\tx") == 30_000


async def test_a_page_of_large_records_is_drawn_beside_the_event_loop(served, bob, monkeypatch):
    threads, encoded = [], renderer._encoded
    monkeypatch.setattr(renderer, "_encoded", lambda page: threads.append(threading.current_thread()) or encoded(page))
    store, arguments = served.gate._engine.store, {"rows": [f"row {number}" for number in range(5000)]}
    await store.commit(
        [], [events.event(store, "call", "acme", "alice", task="big", arguments=arguments) for _ in "abc"]
    )
    assert "row 0" in (await bob.get("/console/task?id=big")).text
    await bob.get("/console/task?id=small")
    assert [thread is threading.main_thread() for thread in threads] == [False, True]


async def test_long_lists_are_paged_and_exported_whole(served, bob):
    store = served.gate._engine.store
    made = [events.event(store, "call", "acme", "=cmd|x", task="long", tool=f"+t{n}") for n in range(520)]
    await store.commit([events.insert_events(made)])
    exported = rows(await bob.get("/console/audit.csv?task=long"))
    assert [(row["user"], row["tool"]) for row in exported] == [("'=cmd|x", f"'+t{n}") for n in reversed(range(520))]
    for address in ("/console/audit?task=long", "/console/task?id=long"):
        seen = []
        while address:
            page = (await bob.get(address)).text
            seen += re.findall(r"\+t(\d+)", page)
            address = (more := re.search(r'rel="next" href="([^"]+)"', page)) and html.unescape(more[1])
        assert sorted(map(int, seen)) == list(range(520))


@pytest.mark.parametrize("start", ["=", "+", "-", "@", "＝", " =", "\n=", "\t=", "\r=", '"=', "a;=", "a\n@", "\ufeff="])
def test_no_cell_is_a_formula_whatever_the_separator(start):
    for part in re.split(r"[;\t\r\n]", cell(f"{start}SUM(A1)")):
        assert not part.lstrip(' "').startswith(tuple("=+-@＝"))


def test_ordinary_cells_are_left_alone():
    assert list(map(cell, ["a-b; c", "", None, 2, {"a": -1}])) == ["a-b; c", "", "", "2", '{"a":-1}']


async def test_odd_addresses_and_cookies_never_break_a_page(desk):
    admin = await sign_in(desk.served, "root", "callgate:admin", tenant="ops")
    names = (
        "after",
        "since",
        "until",
        "tenant",
        "user",
        "id",
        "window",
        "q",
        "lang",
        "plans",
        "figure",
        "version",
        "system",
        "status",
        "kind",
        "tool",
        "self",
        "path",
    )
    for odd in ("%00", "%ff", "9" * 5000, "0001-01-01", "9999-12-31T23:59", "²", "{x}"):
        # A client refuses an address of more than 64 kB.
        query = "&".join(f"{name}={odd if name in ('after', 'since') else odd[:500]}" for name in names)
        for page in (
            "",
            "/approvals",
            "/attention",
            "/audit",
            "/audit.csv",
            "/task",
            "/tools",
            "/settle",
            f"/plans/{odd}",
            "/x",
        ):
            assert (await admin.get(f"/console{page}?{query}")).status_code in (200, 404, 422), (page, odd)
    for zone in ("Asia", "../zone", "zone.tab", "Mars/Olympus"):
        admin.cookies["callgate_zone"] = zone
        assert "Times are in UTC." in text(await admin.get("/console/audit"))
    assert (await admin.post("/console/sign-out", files={"csrf": b"x"})).status_code == 400


async def test_the_dashboard_puts_unknown_writes_first(desk, bob):
    for window in ("15m", "1h", "24h", "7d", "30d"):
        page = await bob.get("/console", params={"window": window})
        assert re.search(r"30 days Unknown writes 1 oldest \d+ s Stopped plans 1 .* Pending approvals 1", text(page))
        assert "unknown: 1</title>" in page.text and "Downstream errors by system payments 1" in text(page)


def test_every_text_has_its_chinese():
    def quoted(call, folder):
        sources = [path.read_text("utf-8") for path in folder.rglob("*") if path.suffix in (".py", ".html")]
        return {
            found[2] for source in sources for found in re.finditer(rf"""\b{call}\(\s*(["'])(.+?)\1\s*[,)]""", source)
        }

    folder = Path(console.__file__).parent
    texts = quoted("(?:_|say)", folder) | quoted("Sentence", folder.parent.parent)
    assert len(texts) > 250
    kinds = TITLES.keys() - {notices.APPROVAL_OUTCOME, notices.ATTENTION}
    words = (*State, *approvals.STATES, *plans.STATES, *get_args(Status), *kinds)
    texts |= {word.lower().replace("_", " ") for word in words}
    texts |= {*ATTENTION.values(), *CODES, *REASON_WORDS.values()} - {REASON_WORDS["as_stored"]}
    texts |= {*Cause, *(row.name for row in GATES if row.recorded)}
    assert texts - CHINESE.keys() == set()
    # These leave out a value that is in English.
    own_values = ("The result isn't JSON", "The result isn't what", "{path} must come from")
    for english, chinese in CHINESE.items():
        if not english.startswith(own_values):
            assert set(re.findall(r"{.*?}", english)) == set(re.findall(r"{.*?}", chinese))


@pytest.mark.parametrize(
    ("header", "language"), [("zh-TW,en;q=0.8", "zh"), ("fr, ZH;q=0.5", "zh"), ("en-US,zh;q=0.9", "en"), ("", "en")]
)
def test_the_browser_chooses_the_first_language(header, language):
    assert preferred(header) == language
