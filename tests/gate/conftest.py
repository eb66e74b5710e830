import contextlib

import pytest

from callgate import Gate
from tests.gate.shop import Books


@pytest.fixture
def books():
    return Books()


async def opener(url):
    async with contextlib.AsyncExitStack() as stack:

        async def open_gate(*tools, **options):
            return await stack.enter_async_context(Gate(tools, store=url, **options))

        yield open_gate


@pytest.fixture
async def open_gate(store):
    """Opens gates on one store, of each kind in turn."""
    async for opened in opener(store):
        yield opened


@pytest.fixture
async def open_lite(sqlite_url):
    """The same on SQLite alone, for what doesn't depend on the store."""
    async for opened in opener(sqlite_url):
        yield opened
