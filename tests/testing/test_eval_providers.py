"""Runs against Anthropic's and Gemini's APIs, as a stand-in on loopback serves them."""

import json

import pytest

from callgate import tool
from tests.testing.evaluating import call
from tests.wire.provider import CLOSING, Provider

CASE = {
    "input": "到哪了？",
    "system": "Be brief.",
    "expect": [call("get_order", order_id=id) for id in ("A1024", "A2048")],
}


@pytest.mark.parametrize(
    ("api", "path", "header", "fields"),
    [
        ("anthropic", "/v1/messages", "x-api-key", {"system": "Be brief.", "temperature": 0, "model": "m"}),
        (
            "gemini",
            "/v1beta/models/m:generateContent",
            "x-goog-api-key",
            {"systemInstruction": {"parts": [{"text": "Be brief."}]}, "generationConfig": {"temperature": 0}},
        ),
    ],
)
def test_a_run_speaks_the_providers_api_and_its_recording_replays(bank, monkeypatch, api, path, header, fields):
    @tool(effect="read", permission=None)
    async def get_order(order_id: str) -> str:
        """Show an order."""
        return "shipped"

    bank.tools, recording = [get_order], bank.folder / "recorded.jsonl"
    monkeypatch.setenv(f"{api.upper()}_API_KEY", "its-own-key")
    monkeypatch.setenv("OPENAI_API_KEY", "another-providers-key")
    with Provider() as provider:
        at = "--api", api, "--base-url", provider.url, "--model", "m", "--param", "temperature=0"
        live = bank.report([CASE], *at, "--record", recording)
    (case,) = live["cases"]
    assert (case["failures"], case["answers"], live["subject"]["scripted"]) == ({}, [CLOSING], False)
    assert [format for format, _ in provider.turns] == [api]
    asked, headers, body = provider.requests[0]
    assert (asked, headers[header], headers["Authorization"]) == (path, "its-own-key", None)
    assert json.loads(body).items() >= fields.items()
    assert bank.report([CASE], "--replies", recording)["cases"] == [case]
