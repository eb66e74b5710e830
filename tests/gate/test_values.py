"""Values on their way through keys, the store and hooks: made defaults, models, Decimals and secrets."""

import dataclasses
import uuid
from datetime import datetime
from decimal import Decimal
from typing import Annotated

import pytest
from pydantic import AfterValidator, BaseModel, Field, RootModel, SecretStr, computed_field

from callgate import Approval, Context, Gate, Sensitive, ToolCall, tool
from tests.gate.shop import ALICE, BOSS

WRITE = {"effect": "write", "permission": None, "intent": "all"}


class Line(BaseModel):
    sku: str
    ref: uuid.UUID = Field(default_factory=uuid.uuid4, alias="lineRef")
    tags: list[str] = Field(default_factory=list)


@dataclasses.dataclass
class Stamp:
    at: datetime = dataclasses.field(default_factory=datetime.now)


Now = Annotated[datetime, Field(default_factory=datetime.now)]


async def test_a_default_that_is_made_afresh_changes_neither_key_nor_approval(sqlite_url):
    sent, verified = [], []

    @tool(**WRITE, approval=Approval("approve"))
    def order(lines: RootModel[list[Line]], at: Now, stamp: Annotated[Stamp, Field(default_factory=Stamp)]):
        sent.append((lines, at, stamp))

    order.verify(lambda lines, at, stamp: verified.append((lines, at, stamp)) or len(verified) > 1)
    async with Gate([order], store=sqlite_url) as gate:
        task = gate.task("t", ALICE)
        asked = await task.call("order", {"lines": [{"sku": "k"}]})
        again = await task.call("order", {"lines": [{"sku": "k", "tags": []}], "stamp": {}})
        assert again.approval_id == asked.approval_id
        await gate.approve(asked.approval_id, by=BOSS)
        accepted = await task.commit(asked.approval_id)
    async with gate:
        assert (await task.result(accepted.execution_id, wait=10)).ok
        assert (await task.call("order", {"lines": [{"sku": "k"}]})).replayed
        chosen = await task.call("order", {"lines": [{"sku": "k", "lineRef": str(uuid.uuid4())}]})
    assert (len(sent), chosen.status) == (1, "needs_approval")
    assert verified[-1] == sent[0]


class Receipt(BaseModel, extra="forbid"):
    refund_id: str = Field(serialization_alias="refundId")
    internal: str = Field(exclude=True)
    token: SecretStr
    amount: Decimal

    @computed_field
    @property
    def url(self) -> str:
        return f"/refunds/{self.refund_id}"


async def test_a_result_reaches_its_hooks_as_it_was_returned(open_lite):
    receipt, undone = Receipt(refund_id="R1", internal="i", token="t0ken", amount=Decimal("1E+2")), []

    @tool(**WRITE, business_id="refund_id")
    def refund() -> Receipt:
        return receipt

    @tool(**WRITE)
    def undo(token: str, internal: str):
        undone.append((token, internal))

    refund.verify(lambda result: result == receipt)
    refund.compensate(lambda result: ToolCall("undo", {"token": result.token, "internal": result.internal}))
    task = (await open_lite(refund, undo)).task("t", ALICE)
    result = await task.call("refund")
    assert (result.status, result.business_id, result.data["amount"]) == ("succeeded", "R1", "100")
    assert "t0ken" not in result.for_model() and "internal" not in result.data
    assert ((await task.compensate(result.execution_id)).ok, undone) == (True, [("t0ken", "i")])


async def test_a_short_secret_is_hidden_only_where_it_stands_alone(open_lite):
    @tool(**WRITE, business_id="id")
    def pay(ctx: Context, cvv: Annotated[str, Sensitive]):
        ctx.note(request={"sent": [cvv]})
        return {"id": "PAY-91234", "amount": 123, "echo": f"安全码{cvv}。"}

    gate = await open_lite(pay)
    result = await gate.task("t", ALICE).call("pay", {"cvv": "123"})
    assert '{"id":"PAY-91234","amount":123,"echo":"安全码[redacted]。"}' in result.for_model()
    [event] = await gate.audit(business_id="PAY-91234")
    assert event.detail["notes"] == {"request": {"sent": ["[redacted]"]}}


@pytest.mark.parametrize("code", ["7 3 7", "4 2", "138 0013 8000"])
async def test_no_secret_or_url_in_an_exception_reaches_the_trail_or_the_log(open_lite, caplog, code):
    @tool(**WRITE)
    def charge(code: Annotated[str, Sensitive, AfterValidator(lambda text: text.replace(" ", ""))]):
        raise RuntimeError("no luck") from OSError(f"<{code}> refused at https://pay.example/hooks/plum?key=pear")

    gate = await open_lite(charge)
    await gate.task("t", ALICE).call("charge", {"code": code})
    for text in (repr(list(await gate.audit())), caplog.text):
        assert "<[redacted]> refused at https://pay.example" in text
        assert not any(leak in text for leak in (f"<{code.replace(' ', '')}>", "plum", "pear"))


@pytest.mark.parametrize("passed", ["code", "key", "phone"])
async def test_a_secret_stays_hidden_when_a_compensation_passes_it_on(open_lite, passed):
    class Voucher(BaseModel):
        code: Annotated[str, Sensitive]
        key: SecretStr

    revoked = []

    @tool(**WRITE)
    def issue(phone: Annotated[str, Sensitive]) -> Voucher:
        return Voucher(code="plum-code", key="plum-key")

    @tool(**WRITE, hidden=True)
    def revoke(target: str):
        revoked.append(target)
        return {"revoked": target}

    @issue.compensate(tool="revoke")
    def undo(result, phone):
        return ToolCall("revoke", {"target": {**dict(result), "phone": phone}[passed]})

    gate = await open_lite(issue, revoke)
    task = gate.task("t", ALICE)
    undone = await task.compensate((await task.call("issue", {"phone": "plum-phone"})).execution_id)
    assert revoked == [f"plum-{passed}"]
    assert "plum" not in repr(list(await gate.audit())) + undone.for_model()


async def test_a_guess_masks_the_trail_and_not_the_models_result(open_lite):
    @tool(**WRITE, business_id="id")
    def link(ctx: Context, card_number: str, payee: str):
        ctx.note(sent=card_number)
        return {"id": card_number, "payee": payee}

    gate = await open_lite(link)
    given = {"card_number": "plum-1234", "payee": "DE89370400440532013000"}
    for _ in range(2):
        result = await gate.task("t", ALICE).call("link", given)
        assert "[redacted]" not in result.for_model() and result.business_id == "plum-1234"
    kept = repr([*await gate.audit(), *await gate.executions()])
    assert not any(value in kept for value in given.values())


@pytest.mark.parametrize("vague", [0, Decimal(0), iter(()), OSError()], ids=lambda value: type(value).__name__)
async def test_a_lookups_vague_answer_settles_nothing(open_lite, books, vague):
    refund = books.tool(retry=dataclasses.replace(books.tool().retry, within=0.1))
    refund.lookup(lambda: vague)
    books.faults.append(ConnectionResetError())
    result = await (await open_lite(refund)).task("t", ALICE).call("refund", {"order_id": "A1", "amount": 5})
    assert (result.status, len(books.requests)) == ("unknown", 1)
