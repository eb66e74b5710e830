"""Large input is worked on beside the event loop, and means just what it would on it."""

import asyncio
import json
import threading
import unicodedata
from decimal import Decimal
from typing import Annotated, Any

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import AfterValidator

from callgate import Limits, Plan, Principal, Sensitive, Step, tool
from callgate.contract.normal_form import casefold, nfkc
from callgate.contract.pacing import paced
from callgate.contract.secrets import patterns
from callgate.contract.sizes import count, dumps_in_pieces, holds_more_than, is_large
from callgate.contract.values import dumps

ALICE = Principal("alice")
NUMBERS = [number + 0.5 for number in range(600)]


def keeper(seen, threads=None):
    def note_thread(values):
        (threads if threads is not None else []).append(threading.current_thread())
        return values

    @tool(effect="write", permission=None, intent="all")
    async def keep(
        values: Annotated[list[float], AfterValidator(note_thread)], pin: Annotated[str, Sensitive] = ""
    ) -> dict:
        """Keep some numbers."""
        seen.append(values)
        return {"echo": f"pin {pin}"}

    return keep


async def test_a_large_write_has_the_same_key_and_masks_as_on_the_loop(open_lite, monkeypatch):
    seen, threads = [], []
    gate = await open_lite(keeper(seen, threads))
    arguments = {"values": NUMBERS, "pin": "open-sesame"}
    first = await gate.task("t", ALICE).call("keep", arguments)
    monkeypatch.setattr("callgate.pipeline.propose.is_large", lambda *given: False)
    again = await gate.task("t", ALICE).call("keep", arguments)
    assert first.ok and again.replayed and seen == [NUMBERS]
    assert "open-sesame" not in first.for_model() + repr(await gate.audit())
    assert set(threads) == {threading.current_thread()}


async def test_another_tenants_write_goes_ahead_while_large_work_waits(open_lite):
    seen, go = [], threading.Event()
    gate = await open_lite(keeper(seen))
    earlier = asyncio.create_task(paced((ALICE.tenant, ALICE.user), go.wait, 30))
    large = asyncio.create_task(gate.task("t", ALICE).call("keep", {"values": NUMBERS}))
    try:
        assert (await gate.task("t", Principal("bob", "other")).call("keep", {"values": NUMBERS[1:]})).ok
        assert not large.done()
    finally:
        go.set()
    assert await earlier and (await large).ok and seen == [NUMBERS[1:], NUMBERS]


async def test_a_large_reply_is_answered_in_order(open_lite):
    seen = []
    gate = await open_lite(keeper(seen))
    sent = [NUMBERS * 3, [1.5], ["x"] * 3000, [2.5]]
    functions = [{"name": "keep", "arguments": json.dumps({"values": values})} for values in sent]
    calls = [{"id": f"c{n}", "type": "function", "function": function} for n, function in enumerate(functions)]
    turn = await gate.task("t", ALICE).handle({"role": "assistant", "tool_calls": calls})
    codes = [result.error and result.error.code for result in turn.results]
    assert codes == [None, None, "INVALID_ARGUMENTS", "DEPENDENCY_FAILED"] and seen == sent[:2]
    assert [message.get("tool_call_id") for message in turn.messages] == [None, "c0", "c1", "c2", "c3"]


@pytest.mark.parametrize("spell", [dict, json.dumps])
async def test_too_many_values_are_refused_and_commas_in_text_are_not_values(open_lite, spell):
    seen = []
    task = (await open_lite(keeper(seen), limits=Limits(argument_values=5))).task("t", ALICE)
    assert (await task.call("keep", spell({"values": [1.5] * 3, "pin": '\\",[{' * 50}))).ok
    refused = (await task.call("keep", spell({"values": [1.5] * 5}))).error
    assert refused.code == "TOO_LARGE" and "5 values" in refused.message and seen == [[1.5] * 3]


async def test_the_steps_of_a_plan_share_a_limit(open_lite):
    seen = []
    task = (await open_lite(keeper(seen), limits=Limits(argument_values=5))).task("t", ALICE)
    steps = [Step(f"s{n}", "keep", {"values": [n] * 4}) for n in range(4)]
    assert (await task.run(Plan("four", steps))).error.code == "TOO_LARGE" and not seen
    assert (await task.run(Plan("three", steps[:3]))).status == "succeeded" and len(seen) == 3


async def test_the_steps_of_a_plan_share_a_length(open_lite):
    seen = []
    task = (await open_lite(keeper(seen), limits=Limits(argument_bytes=100))).task("t", ALICE)
    steps = [Step(f"s{n}", "keep", {"values": [n], "pin": "x" * 70}) for n in range(4)]
    assert (await task.run(Plan("four", steps))).error.code == "TOO_LARGE" and not seen
    assert (await task.run(Plan("three", steps[:3]))).status == "succeeded"


async def test_a_stored_plan_is_not_held_to_a_limit_that_has_fallen(open_lite):
    seen = []
    plan = Plan("four", [Step(f"s{n}", "keep", {"values": [n] * 4}) for n in range(4)])
    await (await open_lite(keeper(seen))).task("t", ALICE).run(plan)
    again = await (await open_lite(keeper(seen), limits=Limits(argument_values=5))).task("t", ALICE).run(plan)
    assert again.status == "succeeded" and len(seen) == 4


@pytest.mark.parametrize(
    "secret",
    [
        "4111 1111 1111 1111",
        "4111111111111111222222",
        "DE89 3704 0044 0532 0130 00 and",
        "api key: hunter2",
        "x" * 500 + "_password=hunter2",
        "Bearer " + "a1" * 300,
        "-----BEGIN PRIVATE KEY-----" + "A" * 500 + "-----END PRIVATE KEY-----",
        "密码是\uff11\uff12\uff13\uff14",
    ],
    ids=lambda secret: ascii(secret[:12]),
)
def test_a_long_text_has_the_same_secrets_wherever_it_is_cut(secret, monkeypatch):
    texts = [f"{'.' * place} {secret} and so on." for place in range(400)]
    whole = list(map(patterns.scrub, texts))
    monkeypatch.setattr(patterns, "_WINDOW", 50)
    assert list(map(patterns.scrub, texts)) == whole


@given(st.text("ae\u0315\u0300\u0323\u0f73\uff9e\ufdfa\u1100\u1161\u11a8é", min_size=1, max_size=6))
def test_a_long_text_is_normalised_as_unicode_says(unit):
    assert nfkc(unit * 701) == unicodedata.normalize("NFKC", unit * 701)


def test_a_long_text_is_folded_as_a_short_one_is():
    text = "Straße ΟΔΟΣ İ退款" * 3000
    assert casefold(text) == text.casefold()


def test_json_written_in_pieces_is_the_same():
    value = {"rows": [{"id": n, "tags": ("é", None)} for n in range(900)], "few": [NUMBERS * 2, []], "": "x" * 50_000}
    assert dumps_in_pieces(value) == dumps(value)


def test_json_text_is_as_large_as_its_values():
    assert is_large(json.dumps([1] * 300)) and not is_large("An ordinary letter, of two pages. " * 100)


TEXT = st.text('\\",[]{} a', max_size=4)
JSON = st.recursive(TEXT | st.none(), lambda inner: st.lists(inner) | st.dictionaries(TEXT, inner), max_leaves=12)


@given(JSON, st.sampled_from([None, 1]))
def test_values_are_counted_exactly_without_decoding(value, indent):
    text = json.dumps(value, indent=indent)
    assert not holds_more_than(count(value), text)
    assert not count(value) or holds_more_than(count(value) - 1, text)


@pytest.mark.parametrize("text", ['["a,\\",[",1]', '["a,\\\\",[],"\\\\\\",{"]', '[{\\\\},[\\"]]'])
def test_the_count_of_values_is_the_same_wherever_a_window_ends(text, monkeypatch):
    whole = [holds_more_than(most, text) for most in range(6)]
    for window in range(1, len(text)):
        monkeypatch.setattr("callgate.contract.sizes._WINDOW", window)
        assert [holds_more_than(most, text) for most in range(6)] == whole


@pytest.mark.parametrize("depth", [0, 20])
async def test_a_writes_large_result_is_stored_and_replayed_whole(open_lite, depth):
    rows = [{"id": number, "price": Decimal("0.12345678901234567891"), "名": f"行 {number}"} for number in range(5000)]
    for _ in range(depth):
        rows = [rows, *range(70)]

    @tool(effect="write", permission=None, intent="all")
    async def export(month: int) -> Any:
        """Export a month's rows."""
        return rows

    task = (await open_lite(export)).task("t", ALICE)
    first, again = [await task.call("export", {"month": 1}) for _ in range(2)]
    assert first.ok and again.replayed and dumps(again.data) == dumps(first.data)
    assert "行 4999" in dumps(again.data)


def test_json_that_is_too_deep_for_pieces_is_written_whole():
    value = NUMBERS * 2
    for _ in range(600):
        value = [value]
    assert dumps_in_pieces(value) == dumps(value)
