import pytest

from tests.sources.bank import Bank
from tests.support.gates import opener


@pytest.fixture
def bank():
    return Bank()


@pytest.fixture
async def open_gate(store):
    """Opens gates on one store, of each kind in turn."""
    async with opener(store=store) as opened:
        yield opened


@pytest.fixture
async def open_lite(sqlite_url):
    """The same on SQLite alone, for what doesn't depend on the store."""
    async with opener(store=sqlite_url) as opened:
        yield opened


@pytest.fixture
async def task(open_lite, bank):
    return (await open_lite(bank.tools(), plan_tool=True)).task("chat", bank.customer)
