"""The console in Chromium."""

import asyncio
import os
import re
import signal
import sys
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.console.desk import MARKUP, OPERATOR, refund
from tests.support.waiting import eventually

expect.set_options(timeout=30_000)


async def watched(browser, url, **options):
    """A page, and the list of its errors, dialogs and requests to other hosts."""
    page, faults = await (await browser.new_context(**options)).new_page(), []
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: faults.append(dialog))
    page.on("request", lambda request: request.url.startswith(url) or faults.append(request.url))
    return page, faults


async def tab_to(page, target):
    for _ in range(40):
        await page.keyboard.press("Tab")
        if await target.evaluate("element => element === document.activeElement"):
            return
    pytest.fail("Tab never reaches it.")


async def test_a_shift_by_keyboard_and_then_on_a_phone_in_chinese(browser, desk, payments):
    url, key = desk.served.url, await desk.served.key("bob", *OPERATOR)
    page, faults = await watched(browser, url, locale="en-GB")
    await page.goto(f"{url}/console/approvals")
    await expect(page.get_by_label("API key")).to_be_focused()
    await page.keyboard.insert_text(key)
    await page.keyboard.press("Enter")
    await expect(page.locator(".arguments")).to_contain_text(MARKUP)
    await tab_to(page, page.get_by_label("Note"))
    await page.keyboard.type("Fine\nby me")
    await tab_to(page, page.get_by_role("button", name="Approve"))
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("status")).to_contain_text("Approved.")
    assert (await desk.gate.approvals())[0].note == "Fine\nby me"
    assert (await desk.task.commit(desk.approval)).ok and payments.refunded("A1024") == [800]
    assert "callgate_session" not in await page.evaluate("document.cookie") and faults == []

    await desk.task.call("create_refund", refund(900, "B2048", MARKUP))
    phone = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True}
    page, faults = await watched(browser, url, locale="zh-CN", timezone_id="Asia/Shanghai", **phone)
    await page.goto(url)
    await page.get_by_label("API 密钥").fill(key)
    await page.get_by_role("button", name="登录").tap()
    await expect(page.locator("footer")).to_contain_text("Asia/Shanghai")
    for path in desk.pages:
        assert (await page.goto(url + path)).ok
        facts = await page.evaluate(
            """() => ({
                width: document.documentElement.scrollWidth,
                injected: document.querySelectorAll("main img, main script").length,
                unnamed: [...document.querySelectorAll("input:not([type=hidden]), select, textarea")]
                    .filter(field => !field.labels.length && !field.ariaLabel).length,
                language: document.documentElement.lang,
            })"""
        )
        assert facts == {"width": 360, "injected": 0, "unnamed": 0, "language": "zh-Hans"}, path

    await page.get_by_text("紧急停用").tap()
    await page.get_by_label("原因").fill("支付故障")
    await page.get_by_role("button", name="停用").tap()
    await expect(page.get_by_role("status")).to_contain_text("已停用")
    assert (await desk.task.call("create_refund", refund(1))).error.code == "TOOL_DISABLED"
    await page.get_by_role("button", name="恢复").tap()
    await expect(page.get_by_role("status")).to_contain_text("已恢复")

    await page.get_by_role("link", name="待处理").tap()
    await page.get_by_role("link", name="查看证据").tap()
    await page.get_by_label("已生效", exact=True).check()
    await page.get_by_label("判断依据").fill("账上已有")
    await page.get_by_role("button", name="确认", exact=True).tap()
    await expect(page.get_by_role("status")).to_contain_text("已确认")
    assert (await desk.task.result(desk.unknown)).ok

    await page.get_by_role("link", name="English").tap()
    await page.get_by_role("link", name="Dashboard").tap()
    await expect(page.get_by_role("link", name="30 days")).to_be_in_viewport(ratio=1)
    assert await page.evaluate("document.documentElement.scrollWidth") == 360
    await page.get_by_role("link", name="Audit").tap()
    await page.get_by_label("An order number").fill("R1")
    async with page.expect_download() as download:
        await page.get_by_role("button", name="Export CSV").tap()
    assert len(Path(await (await download.value).path()).read_text("utf-8-sig").splitlines()) == 2
    assert faults == []


async def test_the_demo_prints_a_link_that_opens_a_busy_console(browser, tmp_path):
    command = [sys.executable, "-m", "callgate", "demo", "--serve", "--port", "0"]
    options = {"cwd": tmp_path, "env": os.environ | {"TMPDIR": str(tmp_path)}}
    demo = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE, **options)
    try:
        while not (link := re.search(r"(http://127\.0\.0\.1:\d+)/console\S+", (await demo.stdout.readline()).decode())):
            assert not demo.stdout.at_eof()
        page, faults = await watched(browser, link[1], locale="en-GB")
        await page.goto(link[0])
        await expect(page.locator(".tile.alarm")).to_contain_text("Unknown writes1")
        assert await page.locator(".chart rect").count() >= 4
        await page.get_by_role("link", name="Pending approvals").click()
        await page.get_by_role("button", name="Approve").first.click()
        await page.get_by_role("link", name="All", exact=True).click()

        async def has_run():
            await page.reload()
            return await page.locator(".badge.good + .badge.good").count()

        await eventually(has_run, within=60)
        assert faults == []
    finally:
        demo.send_signal(signal.SIGINT)
        await demo.wait()
    assert demo.returncode == 0 and list(tmp_path.iterdir()) == []
