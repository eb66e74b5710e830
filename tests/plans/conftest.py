import os
import subprocess
import sys

import pytest

from tests.plans import orders as system
from tests.support.gates import opener


@pytest.fixture
def orders(tmp_path):
    (tmp_path / "orders").mkdir()
    return system.Orders(tmp_path / "orders")


@pytest.fixture(params=["embedded-sqlite", "embedded-postgres", "temporal-postgres"])
def setup(request):
    """The store and runner of a gate."""
    runner, store = request.param.split("-")
    return {
        "store": request.getfixturevalue(f"{store}_url"),
        "runner": request.getfixturevalue("temporal_url") if runner == "temporal" else None,
    }


@pytest.fixture
async def open_gate(setup):
    """Opens gates with each runner in turn. On Temporal, each has a worker."""
    async with opener(**setup) as opened:
        yield opened


@pytest.fixture
async def open_lite(sqlite_url):
    """The embedded runner on SQLite, for what depends on neither."""
    async with opener(store=sqlite_url) as opened:
        yield opened


@pytest.fixture
def spawn(orders):
    """Starts the order system in a process: as a Temporal worker if there is a runner, else to run these tasks."""
    started = []

    def spawn(setup, tasks=(), timeout=30):
        app = f"{system.__file__}:gate"
        command = ["-m", "callgate", "worker", app] if setup["runner"] else [system.__file__, *tasks]
        facts = {"ORDERS": orders.folder, "TIMEOUT": timeout, "STORE": setup["store"], "RUNNER": setup["runner"]}
        environment = os.environ | {name: str(value) for name, value in facts.items() if value}
        started.append(subprocess.Popen([sys.executable, *command], env=environment, stdout=subprocess.PIPE))
        return started[-1]

    yield spawn
    for process in started:
        process.kill()
        process.wait()
        process.stdout.close()
