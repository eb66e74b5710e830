"""Whatever a model sends, reading raises nothing and the echo is acceptable."""

import copy
import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from callgate.wire import FORMATS, alias, read
from tests.wire.provider import STREAMS
from tests.wire.replies import answer, build, call, chunk, echo, fragment
from tests.wire.rules import NAME, as_json

texts = st.text(st.sampled_from('a1{}[]":,\\ \n\0退😀\ud83d\ude00.'), max_size=8) | st.sampled_from(
    ["{}", '{"a":1}', '{"a":NaN}', "functions.x:0", "<tool_call>", "```{}```"]
)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=5,
)
calls = st.lists(st.builds(call, texts | values, texts | values, texts | values), max_size=4)


@pytest.mark.parametrize("format", FORMATS)
@settings(max_examples=100)
@given(calls, st.none() | texts, st.none() | texts)
def test_every_call_is_answered(format, calls, text, reasoning):
    sent = build(format, *calls, text=text, reasoning=reasoning, encode=lambda arguments: arguments)
    assert len(echo(sent)[0].calls) == len(calls)


@settings(max_examples=150)
@given(st.lists(st.builds(fragment, st.none() | st.integers(-1, 2), texts | values, texts, texts | values)))
def test_any_fragments_give_an_acceptable_turn(fragments):
    reply, _, _ = echo([chunk(), *map(chunk, fragments)])
    assert not reply.calls or reply.calls[-1].cut_off


@settings(max_examples=100)
@given(st.lists(st.dictionaries(st.text(max_size=3), st.integers() | st.text(max_size=5)), max_size=4), st.data())
def test_however_a_stream_is_cut_up_the_calls_are_the_same(arguments, data):
    index = data.draw(st.sampled_from([lambda n: n, lambda n: n + 1, lambda n: 0, lambda n: None]))
    size, repeat = data.draw(st.integers(1, 9)), data.draw(st.booleans())
    chunks = []
    for n, text in enumerate(map(json.dumps, arguments)):
        chunks.append(chunk(fragment(index(n), f"id{n}", "x")))
        heading = (f"id{n}", "x") if repeat else (None, None)
        chunks += [chunk(fragment(index(n), *heading, text[at : at + size])) for at in range(0, len(text), size)]
    assert [c["arguments"] for c in echo([*chunks, chunk(finish="stop")])[2]] == arguments


def places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@pytest.mark.parametrize("streamed", [False, True])
@pytest.mark.parametrize("format", FORMATS)
def test_a_damaged_reply_is_read_or_refused_clearly(format, streamed):
    whole = build(format, call(arguments={}), call(arguments={}), text="a", reasoning="b")
    if streamed and format == "openai":
        details = [{"type": "reasoning.text", "text": "a", "index": 0}]
        first = chunk(fragment(0, "a", "x", "{"), content="a", reasoning_details=details)
        whole = [first, copy.deepcopy(first), chunk(fragment(0, arguments="}"), finish="stop")]
    elif streamed:
        whole = as_json(list(STREAMS[format](whole)))
    junk = [
        None,
        True,
        0,
        7,
        float("nan"),
        "",
        "\ud83d",
        [],
        [None],
        [[]],
        [{}],
        {},
        {"a": {}},
        [{"type": []}],
    ]
    chance = random.Random(1)
    read_count = 0
    for _ in range(600):
        sent = copy.deepcopy(whole)
        for holder, key in chance.sample(list(places(sent)), 2):
            holder[key] = copy.deepcopy(chance.choice(junk))
        try:
            reply = read(sent)
        except ValueError as error:
            assert "not a model's reply" in str(error) or "several" in str(error) or "sent an error" in str(error)
            continue
        messages = answer(reply)
        assert as_json(messages) == messages
        read_count += 1
    assert read_count > 350


@given(texts | st.text(max_size=100), texts)
def test_aliases_fit_and_differ(name, other):
    assert NAME.fullmatch(alias(name))
    assert (alias(name) == alias(other)) == (name == other)
