"""What users stored with any release opens, whole, and its work is finished."""

import asyncio
from decimal import Decimal

import apsw
import pytest

from callgate import Gate, StoreError, tool
from callgate.protocol.execution import State
from callgate.store import upgrade
from callgate.store.opening import open_store
from callgate.store.schema import FORMAT
from callgate.store.sql import Statement
from callgate.store.tables import api_keys, executions, old_writes
from tests.gate import shop as refunds
from tests.release import shop, stores
from tests.release.shop import ALICE, BOSS, PLAN, payment
from tests.support.databases import sql
from tests.support.waiting import eventually

FORMATS = pytest.mark.parametrize("number", range(1, FORMAT + 1))
FORMAT_1 = pytest.mark.parametrize("number", [1])
POSTGRES_SCHEMA = """
SELECT concat_ws(' ', table_name, column_name, data_type, is_nullable, column_default, collation_name)
FROM information_schema.columns WHERE table_schema = 'public'
UNION ALL SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'
UNION ALL SELECT pg_get_constraintdef(oid) FROM pg_constraint WHERE connamespace = 'public'::regnamespace
ORDER BY 1"""


@pytest.fixture
def server(request, store):
    return None if store.startswith("sqlite") else request.getfixturevalue("postgres")


@pytest.fixture
def facts(store, server, number):
    return stores.restore(store, stores.FOLDER / str(number), server)


@FORMATS
async def test_a_saved_store_replays_its_keys_and_finishes_its_work(store, facts):
    async with Gate([], store, secret=shop.SECRET) as reader:
        saved = await reader.executions()
        claims = await reader.audit(kind="claimed")
        assert len(claims) == len(saved) and claims[0].arguments == payment("paid")
        [key] = await api_keys.listed(reader._engine.store)
        assert key.id == api_keys.id_of(facts["api_key"]) and api_keys.matches(
            reader._engine.store, key, facts["api_key"]
        )
    # Opening it expires the dead worker's lease, perhaps before the list is read.
    assert {execution.state for execution in saved} | {State.PENDING} == set(State)

    bank = shop.Bank(facts["books"], faulty=False)
    before = bank.orders()
    async with shop.gate(store, bank) as gate:
        task = gate.task("会话-1", ALICE)

        async def settled():
            return all(receipt.status not in ("unknown", "pending") for receipt in await task.receipts())

        await eventually(settled, within=30)
        repeats = [await task.call("pay", payment(order, "50.0")) for order in ("paid", "lost", "running")]
        repeats.append(await task.call("transfer", payment("accepted")))
        repeats.append(await gate.task("another", ALICE).call("pay", payment("keyed"), key="job-7"))
        assert all(result.ok and result.replayed and result.data in bank.books for result in repeats)
        refused = [("pay", payment("rejected", 700)), ("gift", payment("more")), ("retired", payment("any"))]
        codes = [(await task.call(*call)).error.code for call in refused]
        assert (codes, bank.orders()) == (["APPROVAL_REJECTED", "QUOTA_EXCEEDED", "TOOL_DISABLED"], before)

        asked, step = await gate.approvals(state="pending")
        assert [plan.state for plan in await gate.plans()] == ["waiting"]
        for request in (asked, step):
            await gate.approve(request.id, by=BOSS)
        assert (await task.commit(asked.id)).ok
        await eventually(lambda: gate.plans(state="succeeded"), within=30)
        assert (await task.run(PLAN)).replayed
        assert (await task.compensate(repeats[0].execution_id)).ok
        retried = await task.call("pay", payment("unavailable"))
        assert retried.data["key"] in {execution.idempotency_key for execution in saved}
        assert bank.orders() == sorted([*before, "asked", "plan-2", "reverse paid", "unavailable"])
        assert (await gate.verify_audit(facts["head"])).ok


@FORMATS
async def test_a_migrated_store_has_a_fresh_ones_schema(store, server, facts, tmp_path):
    """This also fails if a released migration is edited."""

    async def schema(url):
        await (await open_store(url, shop.SECRET)).close()
        if server:
            return server.execute(POSTGRES_SCHEMA, url=url)
        query = "SELECT sql FROM sqlite_schema ORDER BY name"
        return apsw.Connection(url.removeprefix("sqlite:///")).execute(query).fetchall()

    assert await schema(store) == await schema(server.new_database() if server else f"sqlite:///{tmp_path}/fresh.db")


async def open_and_close(url, secret=shop.SECRET):
    await (await open_store(url, secret)).close()


@FORMAT_1
async def test_a_wrong_secret_upgrades_nothing(store, facts):
    with pytest.raises(StoreError, match="Wrong secret"):
        await open_and_close(store, "another")
    assert sql(store, "SELECT max(version) FROM callgate_migrations") == [(1,)]


@FORMAT_1
async def test_an_upgrade_that_was_cut_short_is_finished_and_then_never_runs_again(store, facts, monkeypatch):
    runs = []

    async def last_step(opened):
        runs.append(opened)
        if len(runs) == 1:
            raise StoreError("cut short")

    monkeypatch.setattr(upgrade, "STEPS", (*upgrade.STEPS, last_step))
    with pytest.raises(StoreError, match="cut short"):
        await open_and_close(store)
    await open_and_close(store)
    await open_and_close(store)
    assert len(runs) == 2


@FORMAT_1
async def test_gates_upgrade_a_store_together(store, facts):
    await asyncio.gather(*(open_and_close(store) for _ in range(4)))
    async with Gate([], store, secret=shop.SECRET) as gate:
        assert (await gate.verify_audit(facts["head"])).ok


async def test_a_store_shares_a_schema_with_an_applications_audit_events(store, server):
    sql(store, "CREATE TABLE audit_events (id TEXT PRIMARY KEY); CREATE INDEX audit_events_kind ON audit_events (id)")
    sql(store, "INSERT INTO audit_events VALUES ('theirs')")
    postgres = "SELECT relname FROM pg_class WHERE relnamespace = 'public'::regnamespace"
    names = postgres if server else "SELECT name FROM sqlite_schema WHERE sql IS NOT NULL"
    theirs = set(sql(store, names))
    async with shop.gate(store, shop.Bank([], faulty=False)) as gate:
        assert (await gate.task("t", ALICE).call("pay", payment("paid"))).ok
        assert (await gate.verify_audit()).events == 2
    assert sql(store, "SELECT id FROM audit_events") == [("theirs",)]
    assert {name[:9] for (name,) in set(sql(store, names)) - theirs} == {"callgate_"}


@FORMAT_1
async def test_an_old_key_is_signed_by_the_upgrade_and_never_again(store, facts):
    async def stands():
        async with Gate([], store, secret=shop.SECRET) as gate:
            return (await api_keys.load(gate._engine.store, api_keys.id_of(facts["api_key"]))).state == "active"

    assert await stands()
    sql(store, "UPDATE callgate_api_keys SET user_id = 'root', mac = ''")
    assert not await stands()


@FORMAT_1
async def test_old_events_are_searched_and_fed(store, facts):
    async with Gate([], store, secret=shop.SECRET) as gate:
        fed = await gate.events()
        assert [event.kind for event in await gate.audit(by=BOSS.user)] == ["approval_rejected", "disabled"]
        paid = next(event for event in fed if event.business_id)
        assert paid in await gate.audit(value=paid.business_id)


async def test_an_old_open_write_holds_its_resource_in_every_spelling(store):
    books = refunds.Books()
    books.faults.append("lose reply")
    async with Gate([books.tool()], store) as gate:
        await gate.task("t", refunds.ALICE).call("refund", refunds.FIFTY)
        opened = gate._engine.store
        # As format 1 left it: the resource was hashed with nothing ignored.
        spelt = opened.vault.hash("resource", "acme", "order:A1")
        await opened.commit([Statement("UPDATE callgate_executions SET resource = {bytes[spelt]}", {"spelt": spelt})])
        opened.has_old_writes = True
        await opened.commit([Statement("UPDATE callgate_revisions SET id = {bytes[spelt]}", {"spelt": spelt})])
        await old_writes.widen_old_holds(opened)
        for order in ("a1", "A1"):
            held = await gate.task(order, refunds.BOB).call("refund", {"order_id": order, "amount": 7})
            assert (refunds.code(held), books.amounts) == ("EARLIER_CALL_UNSETTLED", [50])


@FORMAT_1
async def test_an_upgrade_that_comes_with_a_new_argument_repeats_nothing(store, facts):
    made = []

    async def book(order: str, amount: Decimal, memo: str = "", fee: int | None = None):
        made.append(order)

    tools = [tool(name=name, effect="write", permission="pay", intent="all")(book) for name in ("pay", "reverse")]
    async with Gate(tools, store, secret=shop.SECRET) as gate:
        task = gate.task("会话-1", ALICE)
        same = await task.call("pay", payment("paid"))
        # In strict mode a model sends null for what it leaves out.
        strict = await task.call("pay", payment("paid") | {"fee": None})
        assert (same.status, strict.status, made) == ("succeeded", "duplicate", [])
        assert (await task.call("reverse", {"order": "reverse paid", "amount": 50})).ok
        assert (await task.compensate(same.execution_id)).ok and made == ["reverse paid"]


async def test_an_old_write_is_known_without_what_its_factories_made(store):
    async with Gate([shop.tools()[0]], store, deps=shop.Bank([], faulty=False)) as gate:
        await gate.task("t", ALICE).call("pay", payment("paid"))
        opened = gate._engine.store
        [write] = await executions.select(opened, "TRUE")
        given, shown = ({"lines": [{"sku": "k"}], "password": password} for password in ("hunter2", "[redacted]"))
        stored = given | {"lines": [{"sku": "k", "id": "made"}], "reference": "made"}
        request = executions.requested(opened.vault, write)._replace(arguments=stored, shown=shown | {"memo": ""})
        as_left = {"request": request.seal(opened.vault, write.id)}
        await opened.commit([Statement("UPDATE callgate_executions SET likeness = '', request = :request", as_left)])
        await old_writes.name_old_writes(opened)
        [write] = await executions.select(opened, "TRUE")
        assert write.given == old_writes.verbatim(opened.vault, "pay", given)
