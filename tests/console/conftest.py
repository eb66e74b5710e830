import pytest
from playwright.async_api import async_playwright

from tests.console.desk import OPERATOR, busy, sign_in
from tests.server import shop
from tests.server.serving import serving
from tests.support.programs import require


@pytest.fixture
async def served(sqlite_url, payments):
    async with serving(shop.build(sqlite_url, payments.url)) as server:
        yield server


@pytest.fixture
async def browser():
    program = require("chromium")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program, args=["--no-proxy-server"])
        yield browser
        await browser.close()


@pytest.fixture
async def desk(served, payments):
    return await busy(served, payments)


@pytest.fixture
async def bob(served):
    return await sign_in(served, "bob", *OPERATOR)
