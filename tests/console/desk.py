"""A served shop with something on every page, and people who sign in to it."""

import html
import re
from dataclasses import dataclass

from callgate import Plan, Principal, Step
from tests.server.serving import Served

ALICE = Principal("alice", tenant="acme", roles={"agent"})
OPERATOR = ("refund:approve", "callgate:audit", "callgate:resolve", "callgate:switch")
MARKUP = '"><img src=x onerror=alert(1)><script>alert(1)</script>{{7*7}}'


def refund(amount, order_id="A1024", reason=""):
    return {"order_id": order_id, "amount": amount, "reason": reason}


def text(response):
    """What a person reads on the page."""
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def hidden(response, name):
    return re.search(rf'name="{name}" value="([^"]*)"', response.text)[1]


async def sign_in(served, user, *permissions, key=None, **options):
    client = served.client()
    form = {"csrf": hidden(await client.get("/console/sign-in"), "csrf")}
    answer = await client.post(
        "/console/sign-in", data=form | {"key": key or await served.key(user, *permissions, **options)}
    )
    assert answer.status_code == 303, answer.text
    return client


async def revision_of(client, path):
    """What the form on that page would send."""
    return hidden(await client.get(f"/console{path}"), "revision")


async def submit(client, path, **fields):
    token = hidden(await client.get("/console/approvals"), "csrf")
    return await client.post(f"/console{path}", data={"csrf": token, **fields}, follow_redirects=True)


@dataclass
class Desk:
    served: Served
    task: object
    approval: str
    unknown: str
    plan: str

    @property
    def gate(self):
        return self.served.gate

    @property
    def pages(self):
        records = [f"/approvals/{self.approval}", f"/executions/{self.unknown}", f"/plans/{self.plan}"]
        lists = ["", "/approvals", "/approvals?all=1", "/attention", "/audit", "/task?id=chat/1", "/tools"]
        lists += ["/settle?tool=create_refund", "/audit?figure=calls&status=unknown&tool=create_refund"]
        return [f"/console{path}" for path in (*lists, *records, "/tools/create_refund")]


async def busy(served, payments):
    """Every text that a model or a caller chooses is markup."""
    task = served.gate.task("chat/1", ALICE, f"退款 {MARKUP}", MARKUP, MARKUP)
    await task.call(MARKUP, {MARKUP: MARKUP})
    await task.call("create_refund", refund(5, "B2048", "=1+1"))
    asked = await task.call("create_refund", refund(800, reason=f"{MARKUP}\u202e{'x' * 300}"))
    payments.lose_next_reply()
    lost = await task.call("create_refund", refund(20, "A1025", MARKUP))
    steps = [Step("a", "hold", {"order_id": "stuck"}), Step("b", "release", {"order_id": "stuck"}, needs=["a"])]
    stopped = await served.gate.task(MARKUP, ALICE).run(Plan("tidy-up", steps))
    assert (asked.status, lost.status, stopped.status) == ("needs_approval", "unknown", "needs_attention")
    return Desk(served, task, asked.approval_id, lost.execution_id, stopped.plan_id)
