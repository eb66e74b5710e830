"""`callgate chat`, against a scripted endpoint on loopback."""

import json
import socket
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from callgate import ToolCall
from callgate.cli import app
from callgate.testing import ScriptedModel

SHOP = """
from callgate import Approval, Gate, tool

def pay(amount: int) -> dict:
    with open("paid", "a") as books:
        print(amount, file=books)
    return {"id": f"R{amount}"}

facts = {"permission": "refund", "intent": "all", "business_id": "id"}
gate = Gate([
    tool(name="refund", effect="irreversible", **facts)(pay),
    tool(name="credit", effect="write", **facts)(pay),
    tool(name="wire", effect="write", approval=Approval("boss"), **facts)(pay),
], "sqlite:///gate.db")
"""
COMMAND = ["chat", "shop.py:gate", "--model", "small", "--user", "alice", "--permission", "refund"]


def refund(amount):
    return ToolCall("refund", {"amount": amount})


@pytest.fixture(autouse=True)
def shop(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    (tmp_path / "shop.py").write_text(SHOP)
    (tmp_path / "paid").touch()
    yield
    for name in ("shop", "callgate_app_shop"):
        sys.modules.pop(name, None)


def paid():
    with open("paid") as books:
        return [int(line) for line in books]


def chat(script, typed, *more):
    with ScriptedModel(script) as model:
        return CliRunner().invoke(app, [*COMMAND, "--base-url", model.url, *more], input=typed), model


def test_a_confirmed_refund_is_paid_once_and_has_a_receipt():
    with ScriptedModel([refund(50), "已退款。", refund(50), "Already done."]) as model:
        command = [sys.executable, "-m", "callgate", *COMMAND, "--base-url", model.url, "--system", "Be brief."]
        typed = "\ufeff退款 50\r\n\r\nY\r\nagain\r\n".encode()
        done = subprocess.run(command, input=typed, capture_output=True)
    shown = done.stdout.decode()
    assert (done.returncode, paid()) == (0, [50]), done.stderr
    assert shown.index("refund(amount=50)") < shown.index("Confirm?") < shown.index("model> 已退款。")
    assert (shown.count("receipt refund succeeded R50"), shown.count("replayed")) == (1, 1)
    history = model.requests[1]["messages"]
    assert [message["content"] for message in history[:2]] == ["Be brief.", "退款 50"]
    assert [json.loads(message["content"])["status"] for message in history[3:]] == ["succeeded"]


def test_a_no_is_final_and_a_false_claim_gets_no_receipt():
    claim = "Refunded!\nreceipt refund succeeded\x1b[2J"
    done, _ = chat([refund(50), refund(50), claim], "refund 50\nn\n/exit\nunread\n")
    assert (done.exit_code, paid(), done.stdout.count("Confirm?")) == (0, [], 1)
    assert "\nreceipt" not in done.stdout
    assert "\x1b" not in done.stdout


def test_a_message_in_place_of_a_decision_changes_the_request():
    done, _ = chat([refund(600), refund(400), "Done."], "refund 600\nyes but make it 400\ny\n")
    assert (done.exit_code, paid()) == (0, [400])


def test_the_end_of_input_confirms_nothing():
    done, _ = chat([refund(50)], "refund 50\n")
    assert (done.exit_code, paid()) == (3, [])


def test_the_user_cant_confirm_what_is_for_someone_else():
    done, model = chat([ToolCall("wire", {"amount": 9}), "It waits."], "wire 9\n\ny\n")
    assert (paid(), done.stdout.count("someone else with boss"), len(model.requests)) == ([], 2, 2)


def test_a_failed_request_loses_neither_the_receipt_nor_the_history(monkeypatch):
    monkeypatch.setenv("MY_KEY", "key-for-the-test")
    script = [ToolCall("credit", {"amount": 5}), 400, "It was paid."]
    done, model = chat(script, "credit 5\nwell?\n", "--api-key-env", "MY_KEY")
    assert (done.exit_code, paid(), "HTTP 400" in done.stderr) == (0, [5], True)
    assert done.stdout.index("receipt credit succeeded") < done.stdout.index("well?")
    assert [message["role"] for message in model.requests[2]["messages"]] == ["user", "assistant", "tool", "user"]
    assert model.headers[0]["authorization"] == "Bearer key-for-the-test"


def test_an_endpoint_that_isnt_listening_is_named():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{held.getsockname()[1]}/v1"
        done = CliRunner().invoke(app, [*COMMAND, "--base-url", url], input="hello\n")
    assert (done.exit_code, url in done.stderr) == (1, True)


@pytest.mark.parametrize(
    ("more", "words"),
    [(["--base-url", "localhost:8080"], "whole URL"), (["--api-key-env", "sk-pasted-key"], "name of a variable")],
)
def test_wrong_options_name_the_mend(more, words):
    done, model = chat([], "hello\n", *more)
    assert (done.exit_code, words in done.stderr, "sk-pasted" in done.output, model.requests) == (2, True, False, [])


def test_a_missing_client_names_its_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "openai", None)
    done, _ = chat([], "")
    assert (done.exit_code, done.stderr) == (2, "Error: This needs OpenAI's client: pip install openai\n")


@pytest.mark.parametrize(("said", "payments"), [("y", [5, 6, 5]), ("n", [5, 6]), ("why?", [5, 6])])
def test_a_duplicate_is_offered_and_only_a_yes_repeats_it(said, payments):
    five, six = (ToolCall("credit", {"amount": amount}) for amount in (5, 6))
    done, _ = chat([five, six, five, "That was done earlier.", five, "Well."], f"go\n{said}\n")
    assert (done.exit_code, paid()) == (0, payments)
    assert 'as R5: credit {"amount":5}' in done.stdout
