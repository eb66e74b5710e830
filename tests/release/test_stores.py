"""What users stored with any release opens, whole, and its work is finished."""

import apsw
import pytest

from callgate import Gate
from callgate.protocol.execution import State
from callgate.store.store import migrations, open_store
from callgate.store.tables import api_keys
from tests.release import shop, stores
from tests.release.shop import ALICE, BOSS, PLAN, payment
from tests.support.waiting import eventually

FORMATS = pytest.mark.parametrize("number", range(1, len(migrations()) + 1))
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
