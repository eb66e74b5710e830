import pytest

from tests.console.desk import OPERATOR, busy, sign_in
from tests.server import shop
from tests.server.serving import serving


@pytest.fixture
async def served(sqlite_url, payments):
    async with serving(shop.build(sqlite_url, payments.url)) as server:
        yield server


@pytest.fixture
async def desk(served, payments):
    return await busy(served, payments)


@pytest.fixture
async def bob(served):
    return await sign_in(served, "bob", *OPERATOR)
