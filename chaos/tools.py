"""The application under test: one tool for each way of making a write safe."""

import contextlib
import time
from dataclasses import dataclass

import aiohttp
import requests

from callgate import (
    Approval,
    Breaker,
    Context,
    Declined,
    Gate,
    Keyed,
    Limits,
    Quota,
    Retry,
    ToolCall,
    http_errors,
    tool,
)
from chaos import postings, timing
from chaos.leases import Renewals
from chaos.workload import APPROVERS, CAP, KEYED, SETS_A_STATE, STEPS, UNDOABLE

WITHOUT_LOOKUP = "notice"
MAY_STAY_UNKNOWN = (WITHOUT_LOOKUP, SETS_A_STATE)
"""Recovery has no way to settle the first, and mustn't set a state that nobody is waiting for."""

_COMMON = {
    "effect": "write",
    "permission": None,
    "intent": ("ref",),
    "business_id": "id",
    "timeout": timing.TIMEOUT,
    "settle": timing.SETTLE,
    "retry": Retry(attempts=4, delay=0.02, within=5),
    "breaker": Breaker(failures=20, cooldown=0.2),
}
# Callers here insist far longer than a model should be allowed to.
_LIMITS = Limits(lease=timing.LEASE, same_error=1000, calls_per_task=10_000, retries_per_task=1000)


@dataclass(frozen=True)
class Client:
    url: str
    session: aiohttp.ClientSession
    renewals: Renewals

    async def get(self, path):
        async with self.session.get(self.url + path) as response:
            return await response.json()


def _request(ctx, name, ref, account, amount, memo="", decline=False):
    facts = {"key": ctx.idempotency_key, "attempt": ctx.attempt, "trace": ctx.trace_id, "deadline": ctx.deadline}
    wanted = {"tool": name, "ref": ref, "account": account, "amount": amount, "memo": memo, "decline": decline}
    return facts | wanted | {"sent_at": time.time()}


async def _post(ctx, *wanted):
    with http_errors():
        async with ctx.deps.session.post(ctx.deps.url + "/effects", json=_request(ctx, *wanted)) as response:
            return await response.json()


async def _find(ctx: Context):
    found = await ctx.deps.get(f"/effects/{ctx.idempotency_key}")
    return {"id": found[0]["id"]} if found else None


async def _complete(ctx: Context):
    return any(effect["complete"] for effect in await ctx.deps.get(f"/effects/{ctx.idempotency_key}"))


async def _within_balance(ctx: Context, account: str, amount: int):
    if amount > await ctx.deps.get(f"/balances/{account}"):
        raise Declined("OVERDRAWN", "The account doesn't hold that much.")


def _payment(name, **options):
    async def pay(ctx: Context, ref: str, account: str, amount: int, memo: str) -> dict:
        """Take an amount from an account."""
        return await _post(ctx, name, ref.lower(), account, amount, memo)

    return tool(name=name, **_COMMON, **options)(pay)


@tool(**_COMMON)
def overstay(ctx: Context, ref: str, account: str, amount: int, memo: str) -> dict:
    """Take an amount from an account, long after the timeout."""
    began = time.time()
    time.sleep(timing.OVERSTAY)
    body = _request(ctx, "overstay", ref, account, amount, memo)
    body["deadline"] = ctx.deps.renewals.cover(began, ctx.deadline)
    with http_errors(), requests.Session() as session:
        session.trust_env = False
        response = session.post(ctx.deps.url + "/effects", json=body, timeout=60)
        response.raise_for_status()
    return response.json()


def _step(name, **options):
    async def step(ctx: Context, ref: str, declines: str, after: str) -> dict:
        """One step of an order. `after` is the id of the effect that it follows or undoes."""
        return await _post(ctx, name, f"{ref}/{name}", "", 0, after, name in declines.split())

    def undo(ref: str, declines: str, result):
        return ToolCall(f"undo-{name}", {"ref": ref, "declines": declines, "after": result["id"]})

    made = tool(name=name, **_COMMON, **options)(step)
    if name in UNDOABLE:
        made.compensate(undo)
    return made


def _tools():
    withdraw, transfer = _payment("withdraw", resource="account:{account}"), _payment("transfer")
    withdraw.rule(_within_balance)
    transfer.verify(_complete)
    cap = Quota(total=CAP, of="amount")
    found = [
        withdraw,
        transfer,
        overstay,
        _payment("payout", resource="account:{account}"),
        *(
            _payment(name, approval=[Approval(person, editable=("amount",)) for person in people])
            for name, people in APPROVERS.items()
        ),
        _payment("credit", approval=Approval("supervisor", when=lambda amount: amount > CAP, allowance=cap)),
        _payment("voucher", quota=cap),
        *map(_step, STEPS),
        *(_step(f"undo-{name}", hidden=True) for name in UNDOABLE),
    ]
    for each in found:
        each.lookup(_find)
    return [
        *found,
        _payment(WITHOUT_LOOKUP),
        _payment(KEYED, idempotent=Keyed()),
        _payment(SETS_A_STATE, idempotent=True, resource="address:{account}"),
    ]


TOOLS = _tools()


@contextlib.asynccontextmanager
async def gate_for(store, downstream, renewals=None):
    """A gate that is yet to be opened."""
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0), raise_for_status=True) as session:
        client = Client(downstream, session, renewals or Renewals())
        post = postings.tool_for(store, **_COMMON | {"settle": 0})
        yield Gate([*TOOLS, post], store, secret="only for the chaos run", limits=_LIMITS, deps=client)
