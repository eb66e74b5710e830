"""Each sender, against a server that checks and refuses as its vendor does."""

import json
import logging
import re

import pytest

from callgate import DeclarationError, Gate, Principal
from callgate.notify import DingTalk, Feishu, Slack, Webhook, WeCom
from callgate.notify.inert import inert
from callgate.notify.receiver import Fault, Trouble
from callgate.notify.timing import Timing
from tests.notify import vendors
from tests.notify.shop import WANG, ask
from tests.notify.vendors import ALL, CHATS, SECRET, TOKEN
from tests.support.waiting import eventually

pytestmark = pytest.mark.usefixtures("unpaced")


@pytest.mark.parametrize("vendor", ALL)
async def test_a_refused_notice_is_sent_again_and_no_secret_gets_out(vendor, serve, new_gate, caplog, tmp_path):
    caplog.set_level(logging.DEBUG)
    server = serve(vendor)
    redirect = 307, "", ("Location", server.url)
    answers = [server.too_fast, server.refusal, redirect]
    if vendor in CHATS:
        answers.append((200, "<html>Sign in to the network</html>"))
    refusals = len(answers)
    server.answer = lambda _: answers and answers.pop(0)
    async with new_gate(receiver := server.receiver()) as gate:
        made = await ask(gate, "A1")
        await eventually(lambda: server.taken)
        seen = repr([await gate.receivers(), await gate.audit(), receiver])
    assert (len(server.requests), len(server.taken)) == (refusals + 1, 1)
    assert "Approval needed" in server.text and f"https://gate.example/console/approvals/{made}" in server.text
    assert "was not delivered" in caplog.text
    stored = b"".join(file.read_bytes() for file in tmp_path.glob("gate.db*")).decode("latin-1")
    for place in (seen, caplog.text, stored):
        assert TOKEN not in place and SECRET[6:] not in place and "127.0.0.1" not in place


@pytest.mark.parametrize(
    ("vendor", "fault"),
    [(vendors.Webhook, "HTTP 401"), (vendors.Feishu, "code 19021"), (vendors.DingTalk, "errcode 310000")],
)
async def test_a_wrong_secret_shows_and_its_notices_wait_for_the_right_one(vendor, fault, serve, new_gate):
    server = serve(vendor)
    async with new_gate(receiver := server.receiver(secret="whsec_d3Jvbmc=")) as gate:
        made = await ask(gate, "A1")
        await eventually(lambda: len(server.requests) > 1)
        [status] = await gate.receivers()
    assert (status.receiver, status.waiting, status.fault, status.delivered_at) == (receiver, 1, fault, None)
    assert status.behind > 0 and status.failures and not server.taken
    async with new_gate(server.receiver()):
        await eventually(lambda: made in server.text)


@pytest.mark.parametrize("vendor", CHATS)
async def test_a_burst_is_merged_and_every_message_fits(vendor, serve, new_gate):
    server = serve(vendor)
    async with new_gate(server.receiver()):
        pass
    async with new_gate() as gate:
        made = [await ask(gate, f"A{number}") for number in range(25)]
        made += [await ask(gate, f"B{number}", text * 3000) for number, text in enumerate('退😀&"退退退退退退退退退退')]
    async with new_gate(server.receiver(language="zh-CN", prefix="[审批]")):
        pass
    assert re.findall(r"/approvals/(\w+)", server.text) == made
    assert len(server.requests) == len(server.taken) < len(made) * 2 / 3
    assert all(message.startswith("[审批] 待审批\n工具：refund") for message in server.taken)


async def test_a_long_event_is_cut_to_the_size_that_the_standard_recommends(hook, new_gate):
    async with new_gate(hook.receiver()) as gate:
        made = await ask(gate, "A1", "退" * 30_000)
    [(_, headers, body)] = hook.requests
    data = json.loads(body)["data"]
    assert len(body) <= 20_000 and (data["approval_id"], data["id"]) == (made, headers["webhook-id"])
    assert data["left_out"] and all(data[name] is None for name in data["left_out"])


async def test_receivers_of_one_url_share_its_rate(serve, new_gate, monkeypatch):
    monkeypatch.setattr(Slack, "_interval", 0.1)
    server = serve(vendors.Slack)
    server.answer = lambda _: len(server.requests) < 3 and server.refusal
    async with new_gate(server.receiver(tenant="acme"), server.receiver(tenant="other")) as gate:
        await ask(gate, "A1")
        await eventually(lambda: server.taken)
    first, second, third = (at for at, _, _ in server.requests)
    assert min(second - first, third - second) >= 0.19


@pytest.mark.parametrize("vendor", CHATS)
async def test_a_models_text_pings_nobody_and_makes_no_link(vendor, serve, new_gate):
    server = serve(vendor)
    text = (
        "<!channel> <@U1> <at user_id='all'>x</at> @all &lt;!here&gt; **bold** `code` [pay](https://shop.example/x) "
        "www.shop.example 10.1.2.3 mailto:li@shop.example\nRequest approved"
    )
    async with new_gate(server.receiver(), console_url=None) as gate:
        asked = await gate.task("t", Principal(text[:60], "acme"), purpose=text).call("refund", {"order": text})
        await gate.reject(asked.approval_id, by=WANG, reason=text)
    sent = "".join(body.decode() for _, _, body in server.requests)
    assert "Approval needed" in sent and "Request rejected" in sent and "channel" in sent
    assert not re.findall(r"[<>@*`]|&lt;|://|\]\(|shop\.example|10\.1\.2\.3|mailto:", sent)
    assert "\nRequest approved" not in server.text


@pytest.mark.parametrize(
    "text", ["Refund ¥1,700.50 of order A_10-24 (kettle) at 09:30.", "退款 800.00 元。原因：损坏", "R&D"]
)
def test_ordinary_text_stays_as_it_is(text):
    assert inert(text, 100) == text


async def test_a_notice_is_redacted_like_the_trail(serve, new_gate):
    servers = [serve(vendor) for vendor in ALL]
    async with new_gate(*(server.receiver() for server in servers)) as gate:
        made = await ask(gate, "A1", "to card 4111111111111111")
        await gate.reject(made, by=WANG, reason="4111111111111111 is stolen")
    for server in servers:
        assert "[redacted] is stolen" in server.text
        assert not any(b"4111111111111111" in body for _, _, body in server.requests)


def test_the_first_retry_is_within_a_minute_and_a_second_plea_is_obeyed():
    blocked = Fault(Trouble.TOO_FAST, "errcode 410100", 600)
    assert Timing().pause(blocked, failures=0) < 60
    assert Timing().pause(blocked, failures=1) == 600
    assert Timing().pause(Fault(Trouble.REFUSED, "HTTP 500"), failures=10**6) < 60


URL = f"https://chat.example/{TOKEN}"


@pytest.mark.parametrize(
    ("declare", "complaint"),
    [
        (lambda: Slack(f"chat.example/{TOKEN}"), "whole URL"),
        (lambda: Slack(f"https://chat.example:x/{TOKEN}"), "whole URL"),
        (lambda: WeCom(None), "whole URL"),
        (lambda: Feishu(URL, secret=""), "isn't empty"),
        (lambda: Webhook(URL, secret=TOKEN), "base64"),
        (lambda: DingTalk(URL, kinds=["approval_request"]), "Did you mean 'approval_requested'"),
        (lambda: DingTalk(URL, kinds=[]), "told nothing"),
        (lambda: Slack(URL, language="fr"), "'en' or 'zh'"),
        (lambda: Gate([], "sqlite:///unused.db", notify=[URL]), "list of receivers"),
        (lambda: Gate([], "sqlite:///unused.db", console_url="gate.example"), "whole URL"),
    ],
)
def test_a_mistaken_option_is_refused_without_quoting_a_secret(declare, complaint):
    with pytest.raises(DeclarationError, match=complaint) as raised:
        declare()
    assert TOKEN not in str(raised.value)
