"""Whatever is done with a large result, the event loop never does much of it in one go."""

import asyncio
import sys
import threading

import psycopg
import pytest
from pydantic import AliasPath, BaseModel, Field, field_validator, model_validator

from callgate import Approval, Context, Plan, Principal, Retry, Step, ToolCall, tool
from callgate.contract.returns import Returns
from callgate.contract.sizes import LARGE_RESULT, loads_in_pieces
from callgate.store.drivers.sqlite import Sqlite
from callgate.store.opening import open_store
from tests.support.steps import no_step_longer_than

ALICE, BOSS = Principal("alice"), Principal("boss", permissions={"approve", "callgate:resolve"})
PRICES = [number / 7 + 0.01 for number in range(LARGE_RESULT + 2000)]
NAMES = [f"item {number}" for number in range(1000)]
READ, WRITE = {"effect": "read", "permission": None}, {"effect": "write", "permission": None, "intent": "all"}


@pytest.fixture(autouse=True)
def _no_step_is_long():
    with no_step_longer_than(len(PRICES) // 2):
        yield


def pricing(name, kind, returns=PRICES, **options):
    async def prices(month: int) -> list[float]:
        """Give a month's prices."""
        return list(returns)

    return tool(name=name, **kind, **options)(prices)


def keeper(kept, **options):
    @tool(**WRITE, **options)
    async def keep(values: list[float]) -> None:
        """Keep some numbers."""
        kept.append(values)

    return keep


async def test_each_caller_has_its_own_copy_of_a_cached_result(open_lite):
    task = (await open_lite(pricing("prices", READ, cache=60))).task("t", ALICE)
    for is_cached in (False, True, True):
        result = await task.call("prices", {"month": 1})
        assert (result.replayed, result.data) == (is_cached, PRICES)
        result.data.clear()


@pytest.mark.parametrize("kind", [READ, WRITE], ids=["read", "write"])
async def test_visible_is_asked_about_every_row(open_lite, kind):
    prices = pricing("prices", kind)

    @prices.visible
    async def is_cheap(row) -> bool:
        return row < 1

    assert (await (await open_lite(prices)).task("t", ALICE).call("prices", {"month": 1})).data == PRICES[:7]


@pytest.mark.parametrize("cache", [None, 60])
async def test_a_list_that_is_reordered_while_visible_is_asked_shows_no_other_users_row(open_lite, cache):
    tickets = [{"owner": "alice"}, {"owner": "alice"}, {"owner": "bob"}, {"owner": "bob"}]

    @tool(**READ, cache=cache)
    async def list_tickets() -> list[dict]:
        """List the tickets."""
        return tickets

    @list_tickets.visible
    async def is_own(ctx: Context, row) -> bool:
        # As another request might, while this one waits.
        tickets.sort(key=lambda ticket: ticket["owner"], reverse=True)
        return row["owner"] == ctx.principal.user

    task = (await open_lite(list_tickets)).task("t", ALICE)
    for _ in range(2):
        assert (await task.call("list_tickets")).data == [{"owner": "alice"}] * 2


@pytest.mark.parametrize("by_hand", [False, True], ids=["compensated", "by hand"])
async def test_a_write_is_verified_and_undone(open_lite, by_hand):
    kept, export = [], pricing("export", WRITE)

    @export.verify
    async def is_whole(result) -> bool:
        return result == PRICES

    @export.compensate
    async def undo(result) -> ToolCall:
        return ToolCall("keep", {"values": result[-1:]})

    gate = await open_lite(export, keeper(kept))
    task = gate.task("t", ALICE)
    made = await task.call("export", {"month": 1})
    undone = await (task.call("keep", {"values": PRICES[-1:]}) if by_hand else task.compensate(made.execution_id))
    assert made.ok and undone.ok and kept == [PRICES[-1:]]
    assert [write.state for write in await gate.executions()] == ["COMPENSATED", "SUCCEEDED"]


async def test_a_lookup_is_told_apart_from_an_earlier_writes_result(open_lite):
    sent = []

    @tool(**WRITE, business_id="id", settle=0.01, retry=Retry(within=0.2))
    async def export(month: int) -> dict:
        """Export a month's prices."""
        sent.append(month)
        if len(sent) > 1:
            raise TimeoutError
        return {"id": "E1", "prices": PRICES}

    @export.lookup
    async def find(ctx: Context) -> dict:
        return {"id": "E1"}

    gate = await open_lite(export)
    first, second = [await gate.task(name, ALICE).call("export", {"month": 1}) for name in ("one", "two")]
    assert (first.status, second.status) == ("succeeded", "unknown")


async def test_a_lookup_is_given_all_that_before_noted(open_lite):
    given = []

    @tool(**WRITE, settle=0.01)
    async def export(month: int) -> None:
        """Export a month's prices."""
        raise TimeoutError

    @export.before
    async def note() -> list[float]:
        return PRICES

    @export.lookup
    async def find(before) -> str:
        given.append(before)
        return "found"

    assert (await (await open_lite(export)).task("t", ALICE).call("export", {"month": 1})).ok and given == [PRICES]


async def test_an_operator_gives_it_as_the_result_of_an_unknown_write(open_lite):
    @tool(**WRITE)
    async def export(names: list[str]) -> list[float]:
        """Export the prices of some goods."""
        raise TimeoutError

    gate = await open_lite(export)
    task = gate.task("t", ALICE)
    lost = await task.call("export", {"names": NAMES})
    await gate.resolve(lost.execution_id, by=BOSS, happened=True, result=PRICES, note="It is there.")
    await task.allow_repeat(lost.execution_id)
    assert (await task.result(lost.execution_id)).data == PRICES


async def test_a_large_call_is_edited_and_approved(open_lite):
    sent = []

    @tool(**WRITE, approval=Approval("approve", editable=["note"], run="on_commit"))
    async def drop(names: list[str], note: str) -> None:
        """Drop some goods."""
        sent.append((names, note))

    gate = await open_lite(drop)
    task = gate.task("t", ALICE)
    asked = await task.call("drop", {"names": NAMES, "note": "old"})
    edited = await gate.approve(asked.approval_id, by=BOSS, arguments={"names": NAMES, "note": "new"})
    assert (await task.commit(edited.id)).ok and sent == [(NAMES, "new")]


@pytest.mark.parametrize("kind", [READ, WRITE], ids=["read", "write"])
async def test_a_later_step_takes_a_value_from_it(open_lite, kind):
    kept = []
    gate = await open_lite(pricing("prices", kind), keeper(kept))
    steps = [Step("all", "prices", {"month": 1}), Step("one", "keep", {"values": [{"$from": "all.3"}]})]
    done = await gate.task("t", ALICE).run(Plan("p", steps))
    assert done.ok and done.steps["all"].data == PRICES and kept == [[PRICES[3]]]


async def test_many_middling_results_are_no_worse_in_a_plan(open_lite):
    gate = await open_lite(pricing("prices", READ, PRICES[:1000]))
    task = gate.task("t", ALICE)
    steps = [Step(f"s{month}", "prices", {"month": month}, [f"s{month - 1}"][:month]) for month in range(8)]
    assert (await task.run(Plan("p", steps))).ok
    assert [len(plan.steps) for plan in await gate.plans()] == [8]


async def test_nor_are_many_middling_arguments_in_a_list(open_lite):
    gate = await open_lite(keeper([], approval=Approval("approve")))
    task = gate.task("t", ALICE)
    for start in range(12):
        asked = await task.call("keep", {"values": PRICES[start : start + 400]})
        await gate.approve(asked.approval_id, by=BOSS)
        assert (await task.commit(asked.approval_id)).ok
    for records in (await gate.executions(), await gate.approvals(), await gate.audit(kind="claimed")):
        assert [record.arguments["values"][0] for record in records] == PRICES[:12]


async def test_a_long_list_is_given_to_hooks_as_its_type_and_validated_on_the_loop(open_lite):
    threads, given = set(), []

    class Row(BaseModel):
        prices: list[float]

        @field_validator("prices")
        @classmethod
        def note_thread(cls, prices):
            threads.add(threading.current_thread())
            return prices

    rows = [Row(prices=PRICES[start : start + 20]) for start in range(700)]

    @tool(**WRITE)
    async def export(month: int) -> list[Row]:
        """Export a month's rows."""
        return rows

    @export.compensate
    async def undo(result) -> None:
        given.append(result)

    assert (await (await open_lite(export)).task("t", ALICE).call("export", {"month": 1})).ok
    assert given == [rows] and threads == {threading.main_thread()}


class Price(BaseModel):
    cents: int

    @field_validator("cents")
    @classmethod
    def as_it_is(cls, cents):
        return cents


class Page(BaseModel):
    rows: list[Price]
    total: int


PAGE = Page(rows=[{"cents": cents} for cents in range(len(PRICES) * 2 // 3)], total=1)


async def test_so_are_the_rows_of_a_page(open_lite):
    given = []

    @tool(**WRITE)
    async def export(month: int) -> Page:
        """Export a month's rows."""
        return PAGE

    @export.compensate
    async def undo(result) -> None:
        given.append(result)

    assert (await (await open_lite(export)).task("t", ALICE).call("export", {"month": 1})).ok
    assert await asyncio.to_thread(lambda: given == [PAGE])


class Taxed(BaseModel):
    cents: int

    @model_validator(mode="after")
    def add_tax(self):
        self.cents += 1
        return self


class TaxedPage(BaseModel):
    rows: list[Taxed]


class ReadsItsRows(BaseModel):
    rows: list[Price]

    @field_validator("rows", mode="before")
    @classmethod
    def without_free_ones(cls, rows):
        return [row for row in rows if row["cents"]]


class ReadsThemTwice(BaseModel):
    rows: list[Price]
    first: int = Field(-1, validation_alias=AliasPath("rows", 0, "cents"))


def page_that_alone_resolves_its_rows():
    class Row(BaseModel):
        cents: int
        tag: "Tag | None" = None

    class Tag(BaseModel):
        name: str

    class Tagged(BaseModel):
        rows: list[Row]

    return Tagged


@pytest.mark.parametrize("page", [TaxedPage, ReadsItsRows, ReadsThemTwice, page_that_alone_resolves_its_rows()])
async def test_a_long_page_meets_its_validators_as_a_short_one_does(page, monkeypatch):
    monkeypatch.setattr("callgate.contract.batches._BATCH", 2)
    data = {"rows": [{"cents": cents} for cents in range(5)]}
    assert Returns(page, None).revive(data).model_dump() == page.model_validate(data).model_dump()


async def test_a_large_write_that_is_refused_is_looked_for_in_the_ledger(open_lite):
    kept, allowed = [], [True, False]
    keep = keeper(kept)

    @keep.authorize
    async def only_once() -> bool:
        return allowed.pop(0)

    task, values = (await open_lite(keep)).task("t", ALICE), PRICES[:4000]
    assert (await task.call("keep", {"values": [*values, "x"]})).error.code == "INVALID_ARGUMENTS"
    first, again = [await task.call("keep", {"values": values}) for _ in range(2)]
    assert first.ok and again.replayed and kept == [values]


async def test_a_large_write_is_told_apart_from_its_twin(open_lite):
    @tool(effect="write", permission=None, intent=("month",), resource="month:{month}")
    async def publish(month: int, values: list[float]) -> None:
        """Publish a month's prices."""

    @publish.compensate
    async def undo(month: int, values: list[float]) -> ToolCall:
        return ToolCall("keep", {"values": values})

    gate, values = await open_lite(publish, keeper([], resource="month:1")), PRICES[:4000]
    task = gate.task("t", ALICE)
    assert (await task.call("publish", {"month": 1, "values": values})).ok
    assert (await task.call("keep", {"values": values[1:]})).ok
    twin = await task.call("publish", {"month": 1, "values": values[1:]})
    assert twin.status == "duplicate" and "`values`" in twin.message
    assert (await task.call("keep", {"values": values})).ok
    assert (await task.result(twin.execution_id)).status == "compensated"


async def test_a_request_full_of_control_characters_is_shown_and_rejected(open_lite):
    @tool(**WRITE, approval=Approval("approve"))
    async def upload(table: str) -> None:
        """Upload a table."""

    gate, table = await open_lite(upload), "a\t" * len(PRICES)
    for task in ("first", "second"):
        asked = await gate.task(task, ALICE).call("upload", {"table": table})
    request = await gate.reject(asked.approval_id, by=BOSS, reason="no")
    assert request.arguments == request.related[0].arguments == {"table": table.replace("\t", "\\t")}
    (event,) = await gate.audit(task="first")
    assert (event.arguments, event.detail["preview"]) == ({"table": table}, request.preview[:1999] + "…")


async def test_decoding_whole_numbers_can_pause():
    calls, profiler = [], sys.getprofile()
    sys.setprofile(lambda frame, event, argument: calls.append(event))
    try:
        decoded = loads_in_pieces(str(list(range(1000))))
    finally:
        sys.setprofile(profiler)
    assert decoded == list(range(1000)) and calls.count("call") >= 1000


async def test_a_long_list_from_postgresql_is_decoded_a_few_rows_at_a_time(postgres_url, monkeypatch):
    steps, fetch = [], psycopg.AsyncCursor.fetchmany

    async def noted(cursor, size):
        rows = await fetch(cursor, size)
        steps.append(len(rows))
        asyncio.get_running_loop().call_soon(steps.append, "others")
        return rows

    monkeypatch.setattr(psycopg.AsyncCursor, "fetchmany", noted)
    store = await open_store(postgres_url, None)
    try:
        steps.clear()
        assert await store.read("SELECT generate_series(1, 10)", long=True) == [(n,) for n in range(1, 11)]
        assert steps[:5] == [4, "others", 4, "others", 2]
    finally:
        await store.close()


async def test_sqlite_writes_it_beside_the_event_loop(open_lite, monkeypatch):
    threads, run = [], Sqlite._run

    def note_thread(driver, cursor, job):
        if any(len(str(statement.values)) > 200_000 for statement in job.statements):
            threads.append(threading.current_thread())
        return run(driver, cursor, job)

    monkeypatch.setattr(Sqlite, "_run", note_thread)
    # So that it isn't a slow disk that sends the commit to the thread.
    monkeypatch.setattr("callgate.store.drivers.sqlite._QUICK", 60)
    assert (await (await open_lite(pricing("prices", WRITE))).task("t", ALICE).call("prices", {"month": 1})).ok
    assert threads and threading.main_thread() not in threads
