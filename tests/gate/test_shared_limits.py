"""Limits between gates that have only their store in common. `tests/chaos/test_limits.py` kills real processes."""

import asyncio
import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from callgate import Breaker, Declined, Gate, Limits, Retry, Unavailable, tool
from callgate.pipeline.runtime import loops
from callgate.pipeline.runtime.clock import Tuning
from callgate.store.sql import Statement
from tests.gate.shop import ADMIN, ALICE, BOB, FIFTY, code, reply
from tests.gate.test_limits import ONCE, READ, order
from tests.support.gates import Dial
from tests.support.waiting import eventually

UP_TO_DATE = Tuning(counts_age=-1)


async def exchanged(*gates):
    """What the keepers do by themselves several times a second."""
    for gate in gates:
        keeper = gate._engine.keeper
        await keeper._do(keeper._exchange())


class Trips:
    """Counts the round trips of a gate's calls. Its keeper's are left out."""

    def __init__(self, gate):
        self.count, self._driver = 0, gate._engine.store.driver
        gate._engine.store.driver = self

    def __getattr__(self, name):
        self.count += name in ("read", "write")
        return getattr(self._driver, name)

    async def of(self, call):
        before = self.count
        assert (await call).ok
        await asyncio.sleep(0.02)
        return self.count - before


async def quiet(gate):
    """Stops all that a gate does unasked on its callers' connections."""
    for task in asyncio.all_tasks() - {asyncio.current_task()}:
        if "callgate/pipeline" in task.get_coro().cr_code.co_filename:
            task.cancel()
    await asyncio.sleep(0.02)
    return gate


async def test_a_rate_is_exact_between_gates_and_outlives_them(store, open_gate, books):
    refund = books.tool(rate="50/hour;7/minute;9/minute")
    async with Gate([refund], store) as one, Gate([refund], store) as two:
        calls = ((one, two)[n % 2].task(f"t{n}", ALICE).call("refund", order(n)) for n in range(30))
        assert sorted(map(code, await asyncio.gather(*calls))) == ["RATE_LIMITED"] * 23 + ["succeeded"] * 7
    later = await open_gate(refund)
    for dry_run in (True, False):
        refused = await later.task("u", BOB, dry_run=dry_run).call("refund", order(99))
        assert (code(refused), 30 < refused.error.retry_after < 61) == ("RATE_LIMITED", True)
    raised = (await open_gate(books.tool(rate="8/minute"))).task("v", ALICE)
    assert [code(await raised.call("refund", order(n))) for n in (100, 101)] == ["succeeded", "RATE_LIMITED"]
    assert len(books.rows) == 8


async def test_a_rates_window_runs_from_when_the_attempt_began(open_gate, books):
    dial, refund = Dial(), books.tool(rate="1/minute", timeout=600)

    @refund.before
    async def slow():
        dial.ahead += 30

    task = (await open_gate(refund, clock=dial.clock)).task("t", ALICE)
    assert (await task.call("refund", order(1))).ok
    assert 80 < (await task.call("refund", order(2))).error.retry_after < 95


async def test_concurrency_is_exact_between_gates_and_a_busy_one_starves_no_other(open_gate):
    running, peaks, served = set(), [], asyncio.Event()

    @tool(**READ, concurrency=2)
    async def fetch(n: int):
        running.add(n)
        await asyncio.sleep(0.02)
        peaks.append(len(running))
        running.remove(n)

    busy, other = await open_gate(fetch), await open_gate(fetch)

    async def keep_busy(first):
        for n in itertools.takewhile(lambda _: not served.is_set(), itertools.count(first, 10)):
            assert (await busy.task(f"t{n}", ALICE).call("fetch", {"n": n})).ok

    crowd = asyncio.gather(*map(keep_busy, range(10)))
    await eventually(lambda: len(peaks) > 4)
    results = await asyncio.gather(*(other.task("u", BOB).call("fetch", {"n": -n}) for n in (1, 2, 3)))
    served.set()
    await crowd
    assert (list(map(code, results)), max(peaks)) == (["succeeded"] * 3, 2)


async def test_a_seat_that_only_looks_expired_stays_its_holders(open_gate, books):
    refund = books.tool(concurrency=1, timeout=0.1, retry=Retry(within=0))
    here, there = [await open_gate(refund, limits=Limits(lease=2)) for _ in range(2)]
    books.faults = [release := asyncio.Event()]
    assert (await here.task("t", ALICE).call("refund", order(1))).status == "unknown"
    # As after a jump of the database's clock.
    await here._engine.store.commit([Statement("UPDATE callgate_places SET held_until = 1", {})])
    assert code(await there.task("u", ALICE).call("refund", order(2))) == "RATE_LIMITED"
    release.set()

    async def goes_through():
        return (await there.task("u", ALICE).call("refund", order(2))).ok

    await eventually(goes_through)


async def test_a_shared_limit_adds_one_round_trip_and_a_budget_none(open_lite, books):
    tools = {"plain": {}, "rated": {"rate": "9/hour"}, "both": {"rate": "9/hour;5/minute", "concurrency": 1}}
    made = [books.tool(name=name, **options) for name, options in tools.items()]
    for refund in made:
        refund.rule(lambda: None)
    gate = await quiet(await open_lite(*made, books.tool(name="bare"), tuning=Tuning(counts_age=0.5, switch_age=60)))
    trips = Trips(gate)
    counts = [
        await trips.of(gate.task(name, ALICE).call(name, {"order_id": name, "amount": 1})) for name in (*tools, "bare")
    ]
    assert counts == [3, 4, 4, 2]


async def test_failures_in_several_gates_open_one_breaker_with_one_probe(open_gate, books):
    dial, refund = Dial(), books.tool(retry=ONCE, breaker=Breaker(failures=3, cooldown=600))
    gates = here, there = [await open_gate(refund, clock=dial.clock) for _ in range(2)]
    books.faults = [Unavailable()] * 3 + [release := asyncio.Event()]
    for number, gate in enumerate((here, there, here)):
        assert code(await gate.task("t", ALICE).call("refund", order(number))) == "UNAVAILABLE"
    await exchanged(here, there, here)
    for gate in (*gates, await open_gate(refund)):
        assert code(await gate.task("t", ALICE).call("refund", order(3))) == "CIRCUIT_OPEN"
    dial.ahead = 601
    probe = asyncio.create_task(here.task("t", ALICE).call("refund", order(4)))
    await eventually(lambda: not books.faults)
    assert code(await there.task("t", ALICE).call("refund", order(5))) == "CIRCUIT_OPEN"
    release.set()
    assert (await probe).ok
    await exchanged(here)
    assert (await (await open_gate(refund)).task("t", ALICE).call("refund", order(5))).ok


def caused_by(cause):
    error = RuntimeError("an SDK's own error")
    error.__cause__ = cause
    return error


@pytest.mark.parametrize(
    ("fault", "opens"),
    [
        (KeyError("A1"), False),
        (Declined("NO_SUCH_ORDER", "No."), False),
        (ConnectionResetError(), True),
        (caused_by(TimeoutError()), True),
    ],
)
async def test_only_the_downstreams_faults_open_a_breaker(open_lite, fault, opens):
    @tool(**READ, retry=ONCE, breaker=Breaker(failures=2))
    async def look(n: int):
        if n:
            raise fault

    task = (await open_lite(look)).task("t", ALICE)
    codes = [code(await task.call("look", {"n": n})) for n in (1, 2, 0)]
    assert codes[-1] == ("CIRCUIT_OPEN" if opens else "succeeded")


async def test_a_tasks_budget_is_written_on_closing_and_read_before_its_first_call(store, open_gate, books):
    @tool(**READ)
    def look(): ...

    limits = Limits(calls_per_task=3)
    for number in range(3):
        async with Gate([look, books.tool()], store, limits=limits) as gate:
            assert (await gate.task("t", ALICE).call("refund", order(number))).ok
            for task in ("reads", "refused"):
                await gate.task(task, ALICE).call("look")
    gate = await open_gate(look, books.tool(), limits=limits)
    for task, name in (("t", "refund"), ("reads", "refund"), ("refused", "nothing")):
        assert code(await gate.task(task, ALICE).call(name, order(9))) == "BUDGET_EXCEEDED"
    assert code(await gate.task("reads", ALICE).call("look")) == "BUDGET_EXCEEDED"
    assert ((await gate.task("t", BOB).call("look")).ok, len(books.rows)) == (True, 3)


async def test_a_standing_tasks_budget_lapses_everywhere_and_a_purge_forgets_a_tasks(open_lite):
    @tool(**READ)
    def look(): ...

    dial = Dial()
    options = {"limits": Limits(calls_per_task=2), "clock": dial.clock, "tuning": UP_TO_DATE}
    here, there = await open_lite(look, **options), await open_lite(look, **options)

    async def told(gate):
        codes = [code(await gate.task(task, ALICE).call("look")) for task in (None, "t")]
        await exchanged(gate)
        return codes

    assert [await told(gate) for gate in (here, there, here)] == [["succeeded"] * 2] * 2 + [["BUDGET_EXCEEDED"] * 2]
    dial.ahead = 601
    assert await told(there) == ["succeeded", "BUDGET_EXCEEDED"]
    await here.purge(older_than=0, by=ADMIN)
    assert await told(await open_lite(look, **options)) == ["succeeded"] * 2


async def test_retries_are_counted_between_gates(open_lite, books):
    options = {"limits": Limits(retries_per_task=3), "tuning": UP_TO_DATE}
    gates = [await open_lite(books.tool(breaker=None), **options) for _ in range(2)]
    books.faults = [Unavailable()] * 9
    for number, gate in enumerate(gates):
        await gate.task("t", ALICE).call("refund", order(number))
        await exchanged(gate)
    assert len(books.requests) == 2 + 3


async def test_a_loop_is_seen_between_gates_until_a_write_succeeds_in_any(open_gate, books):
    gates = here, there = [await open_gate(books.tool(), tuning=UP_TO_DATE) for _ in range(2)]
    books.faults = [Declined("NO", "No.")] * 3
    for gate in (here, there, here):
        assert code(await gate.task("t", ALICE).call("refund", FIFTY)) == "NO"
    await exchanged(*gates)
    assert [code(await gate.task("t", ALICE).call("refund", FIFTY)) for gate in gates] == ["LOOP_DETECTED"] * 2
    await there.task("t", ALICE).call("refund", order(2))
    await exchanged(there)
    assert (await here.task("t", ALICE).call("refund", FIFTY)).ok


@given(st.lists(st.tuples(st.integers(0, 2), st.sampled_from(["A", "B", ""])), min_size=1))
def test_the_runs_of_several_processes_add_up_to_the_run_that_one_would_have_seen(met):
    runs = {}
    for process, error in met:
        present = loops.joined(list(runs.values()), 0)
        # Their clocks disagree.
        runs[process] = loops.extended(runs.get(process), present, error, 1000 - process, 600)
    last = met[-1][1]
    in_a_row = len(list(itertools.takewhile(lambda one: one[1] == last, reversed(met))))
    assert loops.joined(list(runs.values()), 0)[:2] == (last, in_a_row)


async def test_being_told_to_come_back_is_no_loop(open_lite, books):
    task = (await open_lite(books.tool(rate="1/hour"))).task("t", ALICE)
    await task.call("refund", order(2))
    assert {code(await task.call("refund", FIFTY)) for _ in range(6)} == {"RATE_LIMITED"}


@pytest.mark.parametrize("business_code", ["RATE_LIMITED", "BUDGET_EXCEEDED"])
async def test_a_business_code_isnt_taken_for_callgates_own(open_lite, books, business_code):
    task = (await open_lite(books.tool())).task("t", ALICE)
    books.faults = [Declined(business_code, "Said the shop.")] * 3
    turns = [await task.handle(reply(("refund", FIFTY))) for _ in range(4)]
    told = [(code(turn.results[0]), turn.stop) for turn in turns]
    assert told == [(business_code, False)] * 3 + [("LOOP_DETECTED", True)]


async def test_a_tool_that_meets_one_input_error_ten_times_running_is_stopped(open_lite):
    @tool(**READ)
    def look(n: int): ...

    @tool(**READ)
    def other(): ...

    task, wrong = (await open_lite(look, other)).task("t", ALICE), ({"n": f"x{n}"} for n in itertools.count())
    for times, then in ((9, "succeeded"), (10, "LOOP_DETECTED")):
        assert {code(await task.call("look", next(wrong))) for _ in range(times)} == {"INVALID_ARGUMENTS"}
        assert (await task.call("other")).ok
        assert code(await task.call("look", {"n": 1})) == then


async def test_the_duplicates_of_a_lost_write_share_one_lookup_at_a_time(open_gate, books):
    running, peaks = [], []
    refund = books.tool(settle=600, rate="1/hour", concurrency=1, breaker=Breaker(failures=1))

    @refund.lookup
    async def find(ctx):
        running.append(1)
        await asyncio.sleep(0.03)
        peaks.append(len(running))
        running.pop()
        return books.find(ctx) if len(peaks) >= 4 else None

    gates, books.faults = [await open_gate(refund), await open_gate(refund)], ["lose reply"]
    results = await asyncio.gather(*(gates[n % 2].task("t", ALICE).call("refund", FIFTY) for n in range(40)))
    assert ({result.business_id for result in results}, books.amounts, peaks) == ({"R1"}, [50], [1] * 4)
