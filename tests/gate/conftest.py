import pytest

from tests.gate.shop import Books
from tests.support.gates import opener


@pytest.fixture
def books():
    return Books()


@pytest.fixture
async def open_gate(store):
    """Opens gates on one store, of each kind in turn."""
    async with opener(store=store) as opened:
        yield lambda *tools, **options: opened(tools, **options)


@pytest.fixture
async def open_lite(sqlite_url):
    """The same on SQLite alone, for what doesn't depend on the store."""
    async with opener(store=sqlite_url) as opened:
        yield lambda *tools, **options: opened(tools, **options)
