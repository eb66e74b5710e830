import pytest

from tests.server import shop
from tests.server.serving import serving


@pytest.fixture
async def served(sqlite_url, payments):
    async with serving(shop.build(sqlite_url, payments.url)) as server:
        yield server


@pytest.fixture
async def agent(served):
    return await served.caller("alice", roles=["agent"])
