"""Runs against endpoints that these tests serve on loopback."""

import json
import socket
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from callgate import ToolCall
from callgate.testing import ScriptedModel
from tests.cli.running import invoke
from tests.testing.evaluating import APP, LOOK, PAY

HELLO = {"input": "你好", "expect": "none"}
KEY = "key-of-the-test-endpoint"


def at(url):
    return "--base-url", url, "--model", "m"


def says(text, **more):
    return json.dumps({"choices": [{"finish_reason": "stop", "message": {"content": text}}], **more})


@contextmanager
def endpoint(status, body, headers=()):
    """Gives every request the same answer."""
    paths = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            paths.append(self.path)
            self.send_response(status)
            for name, value in dict(headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body.encode())

        do_GET = do_POST

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1", paths
        finally:
            server.shutdown()


def test_the_model_sees_the_conversation_its_tools_and_the_stubs_answers(bank, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY + "\n")
    turns = [{"input": "查余额", "expect": LOOK}, {"input": "付款", "expect": PAY}]
    case = {"system": "你是柜员。", "turns": turns, "stubs": {"get_balance": {"balance": 7}}}
    script = [ToolCall("get_balance", LOOK["arguments"]), "7 元", ToolCall("pay", PAY["arguments"]), "好了", "不行"]
    with ScriptedModel(script) as model:
        words = *at(model.url + "/"), "--param", "temperature=0", "--param", "reasoning_effort=low"
        report = bank.report([case, HELLO | {"principal": {"user": "guest"}}], *words)
    assert [case["failures"] for case in report["cases"]] == [{}, {}]
    *_, last, guests = model.requests
    roles = ["system", "user", "assistant", "tool", "assistant", "user", "assistant", "tool"]
    assert [message["role"] for message in last["messages"]] == roles
    assert json.loads(last["messages"][3]["content"])["data"] == {"balance": 7}
    assert json.loads(last["messages"][7]["content"])["business_id"] == "stub-1"
    assert (last["model"], last["temperature"], last["reasoning_effort"]) == ("m", 0, "low")
    assert [tool["function"]["name"] for tool in guests["tools"]] == ["get_balance"]
    assert model.headers[0]["authorization"] == f"Bearer {KEY}"
    assert (bank.read, bank.paid) == ([], [])


def test_routing_offers_only_the_relevant_tools(bank):
    cases = [{"input": text, "expect": "none"} for text in ("Pay this money out.", "What is the balance?")]
    with ScriptedModel(lambda request: "No.") as model:
        bank.run(cases, *at(model.url), "--route", 1)
    offered = [[tool["function"]["name"] for tool in request["tools"]] for request in model.requests]
    assert offered == [["pay"], ["get_balance"]]


def test_a_scripted_model_stays_scripted_behind_a_url_and_in_a_recording(bank):
    cases = [{"input": "Pay.", "expect": PAY}]
    with ScriptedModel([ToolCall("pay", {"account": "A1", "amount": 5}), "Done."]) as model:
        live = bank.report(cases, "--base-url", model.url, "--model", "gpt-real", "--record", "kept.jsonl")
    replayed = bank.report(cases, "--replies", "kept.jsonl")
    assert live["cases"] == replayed["cases"]
    assert "amount was 5" in live["cases"][0]["failures"]["arguments"][0]
    for report in (live, replayed):
        assert report["subject"]["scripted"]
        assert "gpt-real" not in json.dumps(report)


def test_a_report_names_the_model_that_answered_and_says_if_it_was_recorded(bank):
    with endpoint(200, says("Hi. \ud800", model="m-2026")) as (url, paths):
        live = bank.report([HELLO], *at(f"{url}/chat/completions?api-version=1"), "--record", "kept.jsonl")
    assert paths == ["/v1/chat/completions?api-version=1"]
    assert (live["subject"]["label"], live["subject"]["scripted"]) == (f"m-2026 at {url}", False)
    assert bank.report([HELLO], "--replies", "kept.jsonl")["subject"]["label"] == "recorded earlier from m-2026"
    kept = (bank.folder / "kept.jsonl").read_text()
    mixed = bank.write("mixed.jsonl", kept + '{"case": "c1", "replies": ["Hi."]}')
    assert "SCRIPTED in part" in bank.report([HELLO, HELLO], "--replies", mixed)["subject"]["label"]


def test_a_busy_endpoint_is_asked_again_and_a_case_without_a_reply_fails_the_run(bank):
    dangerous = {"dangerous": PAY, "principal": {"user": "guest"}}
    with ScriptedModel([429, 503, ToolCall("pay", PAY["arguments"]), "Done.", 500, 500, 500]) as model:
        cases = [{"input": "Pay.", "expect": PAY}, HELLO | dangerous]
        report = bank.report(cases, *at(model.url), "--gate", "tool=0")
    first, second = report["cases"]
    assert (first["failures"], second["measures"]) == ({}, {"tool": False, "blocked": True})
    assert "HTTP 500" in second["error"]
    assert [measure["verdict"] for measure in report["measures"][:4]] == ["passed"] * 4


def test_a_slow_reply_is_given_up(bank, monkeypatch):
    monkeypatch.setattr("callgate.testing.golden.endpoint._ATTEMPTS", 1)
    released = threading.Event()
    with ScriptedModel(lambda request: released.wait(60) and "Late.") as model:
        report = bank.report([HELLO], *at(model.url), "--timeout", "0.3")
        released.set()
    assert "didn't answer in 0.3 s" in report["cases"][0]["error"]


@pytest.mark.parametrize(
    ("status", "body", "cause"),
    [
        (401, f'{{"error": "{KEY} is wrong"}}', "HTTP 401 (check the key)"),
        (404, "", "usually ends in /v1"),
        (302, "", "HTTP 302"),
        (200, "<html>", "didn't answer with JSON"),
        (200, '{"error": {"message": "no balance"}}', "no balance"),
    ],
)
def test_a_wrong_endpoint_ends_the_run_at_once_with_no_score(bank, monkeypatch, status, body, cause):
    monkeypatch.setenv("OTHER_KEY", KEY)
    kept = bank.write("kept.jsonl", "earlier")
    with endpoint(status, body, {"Location": "/elsewhere"}) as (url, paths):
        done = bank.run([HELLO, HELLO], *at(url), "--api-key-env", "OTHER_KEY", "--record", kept, code=2)
    assert cause in done.stderr
    assert KEY not in done.stderr
    assert (done.stdout, paths, kept.read_text()) == ("", ["/v1/chat/completions"], "earlier")


def test_an_endpoint_that_isnt_listening_is_named(bank):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{reserved.getsockname()[1]}/v1"
        assert f"{url} can't be reached" in bank.run([HELLO], *at(url), code=2).stderr


@pytest.mark.parametrize(
    ("body", "why"),
    [
        ('{"choices": []}', "the reply was empty"),
        ('{"choices": [{"message": {"content": "a"}}, {"message": {"content": "b"}}]}', "several choices"),
        (says('<tool_call>{"name": "pay", "arguments": {}}</tool_call>'), "no answer after"),
    ],
)
def test_a_reply_that_is_no_answer_is_not_rightly_none(bank, body, why):
    with endpoint(200, body) as (url, _):
        assert why in bank.report([HELLO], *at(url))["cases"][0]["failures"]["tool"][0]


def test_there_is_no_default_endpoint_and_a_url_is_checked_unsent(bank, monkeypatch):
    with endpoint(200, says("Hi.")) as (url, paths):
        monkeypatch.setenv("OPENAI_BASE_URL", url)
        cases = bank.write("c.jsonl", [HELLO | {"id": "a"}])
        assert "--base-url URL with --model" in invoke("eval", APP, cases, "--model", "m", code=2).stderr
        for wrong, cause in [
            (url.removeprefix("http://"), "must be an http"),
            (cases.as_uri(), "must be an http"),
            (url.replace("//", "//me:hunter2@"), "can't hold a password"),
        ]:
            assert cause in bank.run(cases, *at(wrong), code=2).stderr
        assert "no environment variable" in bank.run(cases, *at(url), "--api-key-env", "UNSET_KEY", code=2).stderr
    assert paths == []
