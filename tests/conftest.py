import functools
import gc

import hypothesis
import pytest

from callgate.store import vault
from tests.support.data import ABSENT
from tests.support.postgres import Postgres
from tests.support.programs import in_ci
from tests.support.temporal import Temporal

hypothesis.settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
)
hypothesis.settings.load_profile("seeded")


# Modules and tests that start processes or servers of their own, or take seconds.
SLOW = (
    "tests/chaos/test_limits.py",
    "tests/chaos/test_histories.py",
    "tests/chaos/test_outages.py",
    "tests/chaos/test_processes.py",
    "tests/chaos/test_run.py",
    "tests/chaos/test_stalls.py",
    "tests/gate/test_approval_races.py",
    "tests/gate/test_fairness.py::test_only_the_large_inputs_of_a_tenant_in_debt_wait",
    "tests/gate/test_large_input.py",
    "tests/gate/test_large_results.py",
    "tests/gate/test_real_traffic.py",
    "tests/plans/test_check.py::test_a_thousand_steps_in_a_chain_count_as_one_call",
    "tests/protocol/test_explore.py",
    "tests/contract/test_redaction.py::test_half_a_megabyte",
    "tests/contract/test_redaction.py::test_many_secrets_and_many_texts_are_all_searched",
    "tests/gate/test_declarations.py::test_a_type_checker_sees_the_real_signatures",
    "tests/plans/test_crashes.py",
    "tests/plans/test_temporal.py",
    "tests/store/test_forks.py",
)
SLOW_FIXTURES = {"postgres", "temporal_url", "spawn"}
# The costliest tests, which `make long` runs. Each has a smaller relative that always runs.
LONG = (
    "tests/chaos/test_histories.py::test_every_answer_is_borne_out_by_the_books_and_no_wanted_write_is_dropped[sqlite]",
    "tests/chaos/test_run.py::test_the_checker_catches_each_broken_safeguard",
    "tests/chaos/test_run.py::test_the_command_passes_on_postgresql",
    "tests/console/test_operators.py::test_racing_decisions_on_two_replicas_leave_one[sqlite]",
    "tests/gate/test_declarations.py::test_a_type_checker_sees_the_real_signatures",
    "tests/plans/test_crashes.py::test_a_kill_anywhere_leaves_the_order_fully_done_or_fully_undone[embedded-sqlite]",
    "tests/plans/test_crashes.py::test_a_kill_anywhere_leaves_the_order_fully_done_or_fully_undone[temporal-postgres]",
    "tests/sources/test_real_dialogues.py::test_exactly_the_two_made_up_ids_are_stopped_across_processes[sqlite]",
    "tests/test_packaging.py::test_the_demo_runs_from_the_wheel_with_no_extra",
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Marks as slow whatever needs PostgreSQL, Temporal or another process. `make quick` leaves those out."""
    for item in items:
        # Fixtures such as `store` ask for their server by name, which only their parameter shows.
        parameters = item.callspec.params.values() if hasattr(item, "callspec") else ()
        on_postgres = any(isinstance(value, str) and "postgres" in value.split("-") for value in parameters)
        if on_postgres or SLOW_FIXTURES & set(item.fixturenames) or item.nodeid.startswith(SLOW):
            item.add_marker("slow")
        if item.nodeid in LONG:
            item.add_marker("long")


def pytest_sessionstart():
    # The tests import many large SDKs, and the collector would go through all their objects again and again.
    gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.freeze()


def fail_a_skip_in_ci(report):
    if in_ci() and report.skipped and not hasattr(report, "wasxfail"):
        reason = report.longrepr[2]
        if ABSENT not in reason:
            report.outcome = "failed"
            report.longrepr = f"Nothing may be skipped in CI. {reason}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return fail_a_skip_in_ci((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return fail_a_skip_in_ci((yield))


@pytest.fixture(scope="session", autouse=True)
def _environment():
    """For the whole session, so that fixtures of any scope and child processes have it too."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CALLGATE_SECRET", "a-secret-that-is-only-for-the-tests")
        for name in ("no_proxy", "NO_PROXY"):
            patch.setenv(name, "127.0.0.1,localhost")
        # Stretching the secret is half the cost of a new store. With one salt it is done once, and a child process
        # can still open every store.
        patch.setattr(vault, "_wrapping_salt", lambda: bytes(16))
        patch.setattr(vault, "_stretch", functools.lru_cache(vault._stretch))
        yield


@pytest.fixture(scope="session")
def postgres():
    """This worker's server. A test may stop or restart it."""
    with Postgres() as server:
        yield server


@pytest.fixture
def postgres_url(postgres):
    url = postgres.new_database()
    yield url
    # In case the test left it stopped.
    postgres.start()
    postgres.drop_database(url)


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'gate.db'}"


@pytest.fixture(params=["sqlite", "postgres"])
def store(request):
    """The URL of an empty store, of each kind in turn."""
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture(scope="session")
def temporal_url():
    with Temporal() as server:
        yield server.url


@pytest.fixture
def payments():
    from callgate.demo.payments import Payments

    with Payments() as service:
        yield service
