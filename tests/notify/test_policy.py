"""`notify:` and `console_url:` in a policy file."""

import pytest

from callgate import internal
from callgate.contract.options import Limits
from callgate.integrations.policy.proxy import Proxy
from callgate.integrations.policy.reader import read_policy
from tests.notify import vendors
from tests.notify.shop import ask, refund

SERVERS = "servers: {unused: {command: [unused], tools: {one: {effect: read, permission: x}}}}"


def gate_of(folder, text):
    """The policy's gate, without the server that a policy must name."""
    (path := folder / "policy.yaml").write_text(f"{text}\n{SERVERS}\n")
    return Proxy(read_policy(path), Limits(), [])


async def test_a_policys_receiver_is_told(serve, tmp_path, monkeypatch):
    chat = serve(vendors.DingTalk)
    monkeypatch.setenv("CHAT_URL", chat.url)
    monkeypatch.setenv("CHAT_SECRET", vendors.SECRET)
    text = """
console_url: https://gate.example/console
notify:
  - {type: dingtalk, url: "${CHAT_URL}", secret: "${CHAT_SECRET}", language: zh, kinds: approval_requested}"""
    gate = gate_of(tmp_path, text)
    internal.add_tool(gate, refund)
    async with gate:
        made = await ask(gate, "A1")
    assert chat.text.startswith("待审批") and chat.text.endswith(f"https://gate.example/console/approvals/{made}")


@pytest.mark.parametrize(
    ("receiver", "complaint"),
    [
        ("{type: slack, url: 'https://chat.example/hush', secret: hush}", "takes no secret"),
        ("{type: wecom, url: chat.example/hush}", "whole URL"),
        ("{type: teams, url: 'https://chat.example/hush'}", "feishu"),
    ],
)
def test_a_mistake_names_its_line_and_quotes_no_secret(receiver, complaint, tmp_path):
    with pytest.raises(ValueError, match=rf"policy.yaml\D+2\b.*{complaint}") as raised:
        gate_of(tmp_path, f"notify:\n  - {receiver}")
    assert "hush" not in str(raised.value)
