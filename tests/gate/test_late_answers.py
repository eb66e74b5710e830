"""Writes whose answer comes long after their call: once approved, once rejected downstream, or past their date."""

from typing import Annotated

import pytest
from pydantic import AfterValidator

from callgate import Approval, Context, Declined, Gate, Keyed, Retry, tool
from tests.gate.shop import ADMIN, ALICE, BOSS, FIFTY, Books, code, reply

ONCE = Retry(attempts=1, within=0)


def response(id, *calls):
    return {"id": id, "choices": [{"message": reply(*calls), "finish_reason": "tool_calls"}]}


@pytest.mark.parametrize(
    ("task_id", "idempotent", "edit"), [("t", True, None), (None, False, None), ("t", True, {"amount": 40})]
)
async def test_a_call_that_waited_is_answered_by_its_approved_write_whenever_it_is_redelivered(
    store, task_id, idempotent, edit
):
    books = Books()
    refund = books.tool(idempotent=idempotent, approval=Approval("approve", editable=("amount",)))
    async with Gate([refund], store) as gate:
        task, replies = gate.task(task_id, ALICE), [response(id, ("refund", FIFTY)) for id in ("r1", "r2")]
        (asked,) = {(await task.handle(one)).results[0].approval_id for one in replies}
        await gate.purge(older_than=0, by=ADMIN)
        approved = await gate.approve(asked, by=BOSS, arguments=edit)
        done = await task.commit(approved.id)
        for one in replies:
            (again,) = (await task.handle(one)).results
            assert (again.status, again.replayed, again.execution_id) == ("succeeded", True, done.execution_id)
        assert len(books.rows) == 1 and not await gate.approvals(state="pending")


class Bank:
    """It queues each transfer, and keeps showing those that it has rejected."""

    def __init__(self, found_by):
        self.transfers, self.rejected, self.loses_reply, self.is_down = [], {"X1"}, False, False

        @tool(effect="write", permission=None, intent="all", business_id="id", settle=0, retry=ONCE)
        async def pay(ctx: Context, invoice: str):
            self.transfers.append({"id": f"X{len(self.transfers) + 1}", "key": ctx.idempotency_key, "invoice": invoice})
            if self.loses_reply:
                raise ConnectionResetError
            return self.transfers[-1]

        @pay.lookup
        async def first_match(ctx: Context, invoice: str):
            wanted = {"key": ctx.idempotency_key, "invoice": invoice}[found_by]
            return False if self.is_down else next((one for one in self.transfers if one[found_by] == wanted), None)

        @pay.verify
        async def has_arrived(result):
            if result["id"] in self.rejected:
                raise Declined("REJECTED", "The bank has rejected it.")
            return True

        self.pay = pay


async def test_a_retry_is_not_taken_for_work_that_a_person_has_seen_rejected(sqlite_url):
    bank = Bank(found_by="key")
    async with Gate([bank.pay], sqlite_url) as gate:
        task, bank.loses_reply, bank.is_down = gate.task("t", ALICE), True, True
        lost = await task.call("pay", {"invoice": "I1"})
        await gate.resolve(lost.execution_id, by=BOSS, happened=False, note="The bank shows it as rejected.")
        bank.is_down = False
        again = await task.call("pay", {"invoice": "I1"})
        assert (again.status, again.business_id) == ("succeeded", "X2")


async def test_a_lookup_that_finds_earlier_rejected_work_has_not_found_the_retry(sqlite_url):
    bank = Bank(found_by="invoice")
    async with Gate([bank.pay], sqlite_url) as gate:
        task = gate.task("t", ALICE)
        assert code(await task.call("pay", {"invoice": "I1"})) == "REJECTED"
        bank.loses_reply = True
        assert [(await task.call("pay", {"invoice": "I1"})).status for _ in range(2)] == ["unknown", "unknown"]
        assert len(bank.transfers) == 2


class Calendar:
    """Its booking loses its reply, and its day then passes."""

    def __init__(self, **options):
        self.today, self.booked = 1, []

        def not_past(day):
            if day < self.today:
                raise ValueError("that day has passed")
            return day

        @tool(effect="write", permission=None, intent="all", settle=0, retry=ONCE, **options)
        async def book(ctx: Context, day: Annotated[int, AfterValidator(not_past)]):
            self.booked.append(ctx.idempotency_key)
            raise ConnectionResetError

        self.book = book


async def test_a_lookup_by_key_is_still_asked_when_a_validator_refuses_the_stored_arguments(sqlite_url):
    calendar = Calendar()
    calendar.book.lookup(lambda ctx: calendar.today > 1 and {"booked": ctx.idempotency_key in calendar.booked})
    async with Gate([calendar.book], sqlite_url) as gate:
        task = gate.task("t", ALICE)
        assert (await task.call("book", {"day": 1})).status == "unknown"
        calendar.today = 2
        assert await gate.recover() == 1
        assert (await task.call("book", {"day": 1})).ok
        assert len(calendar.booked) == 1 and not await gate.executions(attention=True)


@pytest.mark.parametrize("has_lookup", [True, False])
async def test_an_open_write_that_needs_its_refused_arguments_is_raised_to_an_operator(sqlite_url, has_lookup):
    calendar = Calendar(idempotent=Keyed(600))
    if has_lookup:
        # Asked without its day, it would say "not there".
        calendar.book.lookup(lambda day=None: False if day else None)
    async with Gate([calendar.book], sqlite_url) as gate:
        lost = await gate.task("t", ALICE).call("book", {"day": 1})
        calendar.today = 2
        assert await gate.recover() == await gate.recover() == 0
        (raised,) = await gate.executions(attention=True)
        assert (raised.id, raised.state) == (lost.execution_id, "UNKNOWN") and "refuses" in raised.attention
        assert len(await gate.audit(kind="unreadable")) == len(calendar.booked) == 1
        assert (await gate.resolve(raised.id, by=BOSS, happened=True, note="It is there.")).attention is None
