import asyncio
import base64
import dataclasses

import httpx2
import pytest
from pydantic import SecretStr

from callgate import (
    Approval,
    BlockingGate,
    Context,
    DeclarationError,
    Declined,
    Gate,
    Keyed,
    Limits,
    Outcome,
    Principal,
    Retry,
    Unavailable,
    tool,
)
from callgate.contract.secrets.credentials import secret_texts
from callgate.store.tables import executions, outcomes
from tests.support.waiting import eventually

ALICE, BOSS = Principal("alice"), Principal("boss", permissions={"approve"})
# It has no shape by which it could be guessed to be a secret.
TOKEN = "plain-looking-words"
WRITE = {"effect": "write", "permission": None, "intent": "all", "system": "erp"}
HASTY = Retry(attempts=1, within=0)


class Keyring:
    """Gives new credentials each time that it is asked, until they are lost."""

    def __init__(self):
        self.asked, self.lost = [], False

    async def __call__(self, principal, system):
        self.asked.append((principal.user, system))
        return None if self.lost else f"{TOKEN}-{len(self.asked)}"


@pytest.fixture
def keyring():
    return Keyring()


@pytest.mark.parametrize("options", [WRITE, {"effect": "read", "permission": None, "system": "erp"}])
async def test_each_attempt_has_fresh_credentials(open_lite, keyring, options):
    used = []

    @tool(**options, retry=Retry(delay=0))
    def send(ctx: Context):
        used.append(ctx.credentials)
        if len(used) == 1:
            raise Unavailable

    assert (await (await open_lite(send, credentials=keyring)).task("t", ALICE).call("send", {})).ok
    assert (used, keyring.asked) == ([f"{TOKEN}-1", f"{TOKEN}-2"], [("alice", "erp")] * 2)


async def test_a_lookup_a_resend_and_a_verify_each_ask_again(open_lite, keyring):
    used = []

    @tool(**WRITE, idempotent=Keyed(), settle=600, retry=Retry(delay=0))
    def send(ctx: Context):
        used.append(("send", ctx.credentials))
        if ctx.attempt == 1:
            raise TimeoutError

    send.lookup(lambda ctx: used.append(("lookup", ctx.credentials)))
    send.verify(lambda ctx: not used.append(("verify", ctx.credentials)))
    assert (await (await open_lite(send, credentials=keyring)).task("t", ALICE).call("send", {})).ok
    assert used == [(step, f"{TOKEN}-{n}") for n, step in enumerate(["send", "lookup", "send", "verify"], 1)]


async def test_without_credentials_nothing_runs_and_nobody_is_asked_to_approve(open_lite, keyring):
    ran = []
    send = tool(name="send", **WRITE, approval=Approval("approve"))(lambda: ran.append(1))
    gate, keyring.lost = await open_lite(send, credentials=keyring), True
    result = await gate.task("t", ALICE).call("send", {})
    assert (result.status, result.error.code, result.error.kind) == ("refused", "NO_CREDENTIALS", "permission")
    assert (ran, list(await gate.approvals()), list(await gate.executions())) == ([], [], [])


async def test_credentials_lost_after_a_write_leave_its_result_true(open_lite, keyring):
    task = (await open_lite(tool(name="send", **WRITE)(lambda: 7), credentials=keyring)).task("t", ALICE)
    await task.call("send", {})
    keyring.lost = True
    again = await task.call("send", {})
    assert (again.status, again.replayed, again.data) == ("succeeded", True, 7)


async def test_without_credentials_a_lookup_cant_tell_and_nothing_is_resent(open_lite, keyring):
    sent, looked = [], []

    @tool(**WRITE, idempotent=Keyed(), settle=0, retry=HASTY)
    def send():
        sent.append(1)
        keyring.lost = True
        raise TimeoutError

    send.lookup(lambda: looked.append(1) or {"id": 1})
    gate = await open_lite(send, credentials=keyring)
    assert (await gate.task("t", ALICE).call("send", {})).status == "unknown"
    assert (await gate.recover(), sent, looked) == (0, [1], [])
    keyring.lost = False
    await gate.recover()
    await eventually(lambda: gate.executions(state="SUCCEEDED"))
    assert sent == [1]


async def test_a_cached_read_goes_with_the_credentials(open_lite, keyring):
    read = tool(name="read", effect="read", permission=None, cache=600)(lambda: "salary")
    task = (await open_lite(read, credentials=keyring)).task("t", ALICE)
    assert [(await task.call("read", {})).replayed for _ in range(2)] == [False, True]
    keyring.lost = True
    result = await task.call("read", {})
    assert (result.error.code, result.data) == ("NO_CREDENTIALS", None)


async def hangs(principal, system):
    await asyncio.Event().wait()


def fails(principal, system):
    raise ValueError(f"can't refresh {TOKEN}")


@pytest.mark.parametrize("credentials", [hangs, fails])
async def test_a_fault_refuses_and_its_text_goes_nowhere(open_lite, credentials, caplog):
    ran = []
    send = tool(name="send", **WRITE)(lambda: ran.append(1))
    gate = await open_lite(send, credentials=credentials, limits=Limits(hook_timeout=0.1))
    result = await gate.task("t", ALICE).call("send", {})
    assert (result.status, result.error.code, result.error.retryable, ran) == ("refused", "INTERNAL_ERROR", True, [])
    assert "credentials" in caplog.text
    assert TOKEN not in f"{caplog.text} {list(await gate.audit())} {result}"


@pytest.mark.parametrize("ending", ["returns", "declines", "raises"])
async def test_echoed_credentials_are_neither_shown_nor_stored(open_lite, caplog, ending):
    shown = []

    @tool(**WRITE, settle=0, retry=HASTY, business_id="id")
    def send(ctx: Context):
        echo = f"you sent {ctx.credentials['Authorization'].split()[1]}"
        shown.append(repr(ctx))
        ctx.note(sent=echo)
        if ending == "returns":
            return Outcome({"id": echo, "by": "alice", "in": "eu"}, message=echo)
        raise Declined(echo, echo, echo) if ending == "declines" else ValueError(echo)

    send.before(lambda ctx: ctx.credentials)
    send.lookup(lambda ctx: {"id": 1, "headers": ctx.credentials} if ending == "raises" else None)
    headers = {"Authorization": f"Bearer {TOKEN}", "Sudo": "alice", "Region": "eu"}
    gate = await open_lite(send, credentials=lambda principal, system: headers)
    result = await gate.task("t", ALICE).call("send", {})
    assert result.status == ("failed" if ending == "declines" else "succeeded")
    assert ending != "returns" or (result.data["by"], result.data["in"]) == ("alice", "eu")
    write, vault = (await gate._engine.ledger.load(result.execution_id)).write, gate._engine.vault
    shown += [executions.requested(vault, write), outcomes.recorded(vault, write), list(await gate.audit())]
    assert TOKEN not in f"{shown} {result} {result.for_model()} {caplog.text}"


@dataclasses.dataclass(slots=True)
class Grant:
    value: SecretStr
    expires_in: int = 3600


@pytest.mark.parametrize(
    "credentials",
    [
        TOKEN,
        TOKEN.encode(),
        ("alice", TOKEN),
        {"grants": [Grant(SecretStr(TOKEN))], "token_type": "Bearer"},
        {"Authorization": "Basic " + base64.b64encode(f"alice:{TOKEN}".encode()).decode()},
        {"Cookie": f"lang=en; sid={TOKEN}"},
        f"postgresql://alice:{TOKEN}@db.example/shop",
        httpx2.BasicAuth("alice", TOKEN),
        httpx2.Headers({"X-Key": TOKEN}),
    ],
    ids=range(9),
)
def test_the_secret_is_found_in_credentials_of_any_shape(credentials):
    found = secret_texts(credentials, public=["alice"])
    assert TOKEN in found
    assert not {"alice", "3600", "Bearer", "en"} & set(found)


def test_a_blocking_gate_takes_a_plain_function(sqlite_url):
    @tool(effect="read", permission=None)
    def read(ctx: Context):
        return ctx.credentials == {}

    with BlockingGate([read], sqlite_url, credentials=lambda principal, system: {}) as gate:
        assert gate.task("t", ALICE).call("read", {}).data is True


def test_the_credentials_themselves_are_refused_in_place_of_a_function(sqlite_url):
    with pytest.raises(DeclarationError, match="function"):
        Gate([], sqlite_url, credentials={"Authorization": TOKEN})
