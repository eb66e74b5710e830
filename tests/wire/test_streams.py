"""Faults from the field in streams."""

import pytest
from openai.lib.streaming.chat import ChatCompletionStreamState

from callgate.wire import read
from tests.wire.replies import as_sdk_object, build, call, chunk, echo
from tests.wire.replies import fragment as f

END = chunk(finish="tool_calls")
ONE, TWO = '{"n":1}', '{"n":2}'
START, END_1, END_2 = '{"n":', "1}", "2}"

TWO_CALLS = {
    "as OpenAI sends": [f(0, "a", "x", ""), f(0, arguments=ONE), f(1, "b", "y", ""), f(1, arguments=TWO)],
    "all index 0": [
        f(0, "a", "x", START),
        f(0, arguments=END_1),
        f(0, "b", "y", START),
        f(0, arguments=END_2),
    ],
    "from index 1": [f(1, "a", "x", START), f(1, arguments=END_1), f(2, "b", "y", TWO)],
    "no index": [f(None, "a", "x", START), f(arguments=END_1), f(None, "b", "y"), f(arguments=TWO)],
    "index only at first": [f(0, "a", "x", START), f(arguments=END_1), f(1, "b", "y"), f(arguments=TWO)],
    "no index or id": [f(name="x", arguments=START), f(arguments=END_1), f(name="y", arguments=TWO)],
    "interleaved": [
        f(0, "a", "x", START),
        f(1, "b", "y", START),
        f(0, arguments=END_1),
        f(1, arguments=END_2),
    ],
    "interleaved by id": [
        f(0, "a", "x", START),
        f(0, "b", "y", START),
        f(0, "a", "", END_1),
        f(0, "b", "", END_2),
    ],
    "out of order": [f(1, "b", "y", TWO), f(0, "a", "x", ONE)],
    "id changes": [
        f(0, "a", "x", START),
        f(0, "a2", None, END_1),
        f(1, "b", "y", START),
        f(1, "b2", "", END_2),
    ],
    "id repeats": [f(0, "a", "x", ONE), f(1, "a", "y", START), f(1, "a", None, END_2)],
    "empty ids": [f(0, "a", "x", START), f(0, "", "", END_1), f(1, "", "y", START), f(1, "", "", END_2)],
    "name repeats": [f(0, "a", "x", START), f(0, "a", "x", END_1), f(1, "b", "y", TWO), f(1, "b", "y", "")],
    "name comes late": [f(0, "a"), f(0, None, "x", ONE), f(1, "b", None, START), f(1, None, "y", END_2)],
    "index counts fragments": [
        f(0, "a", "x", START),
        f(1, arguments=END_1),
        f(2, "b", "y"),
        f(3, arguments=TWO),
    ],
    "empty last fragment": [f(0, "a", "x", ONE), f(1, "b", "y", TWO), f(2, "", "", "")],
}


def merged(*fragments):
    return [(c.name, c.arguments) for c in echo([*map(chunk, fragments), END])[0].calls]


@pytest.mark.parametrize("case", TWO_CALLS)
def test_fragments_are_merged_into_their_calls(case):
    fragments = TWO_CALLS[case]
    apart, together = [*map(chunk, fragments), END], [chunk(*fragments, finish="stop")]
    for chunks in (apart, together, iter(as_sdk_object("openai", apart))):
        calls = echo(chunks)[0].calls
        assert [(c.name, c.arguments, c.cut_off) for c in calls] == [("x", ONE, False), ("y", TWO, False)]


@pytest.mark.parametrize("id", [None, "a", "functions.x:0"])
def test_two_calls_of_one_tool_with_nothing_to_tell_them_apart(id):
    assert merged(f(0, id, "x", ONE), f(0, id, "x", TWO)) == [("x", ONE), ("x", TWO)]
    assert merged(f(0, id, "x", ONE), f(0, id, "x", ""), f(0, arguments=TWO)) == [("x", ONE), ("x", TWO)]


def test_a_second_object_without_a_name_is_not_a_second_call():
    assert merged(f(0, "a", "x", ONE), f(0, "b", None, TWO)) == [("x", ONE + TWO)]


def test_arguments_that_come_before_their_name_do_not_go_to_the_call_before():
    assert merged(f(0, "a", "x", ""), f(1, arguments=TWO), f(1, "b", "y")) == [("x", ""), ("y", TWO)]


def test_a_nested_object_is_not_a_second_call():
    assert merged(f(0, "a", "x", START), f(0, "a", "x", ONE), f(0, "a", "x", "}")) == [("x", '{"n":{"n":1}}')]


def test_a_name_and_an_emoji_may_come_in_halves():
    fragments = (
        f(0, "a", "get_"),
        f(0, None, "order", ""),
        f(0, arguments='{"a":"\ud83d'),
        f(0, arguments='\ude00"}'),
    )
    assert merged(*fragments) == [("get_order", '{"a":"😀"}')]


@pytest.mark.parametrize(
    "ending",
    [
        [],
        [chunk(finish="")],
        [chunk(finish="null")],
        [chunk(finish="length"), END],
        [{"error": {"code": 502}}],
    ],
)
@pytest.mark.parametrize("arguments", ["", TWO])
def test_the_last_call_of_a_dropped_stream_is_cut_off(ending, arguments):
    chunks = [chunk(f(0, "a", "x", ONE)), chunk(f(1, "b", "y", arguments)), *ending]
    assert [c.cut_off for c in echo(chunks)[0].calls] == [False, True]


def test_a_finish_reason_does_not_cover_what_came_after_it():
    chunks = [chunk(f(0, "a", "x", ONE), finish="tool_calls"), chunk(f(1, "b", "y", ""))]
    assert [c.cut_off for c in read(chunks).calls] == [False, True]


def test_a_dropped_stream_never_turns_missing_arguments_into_none():
    assert [c.cut_off for c in read([chunk(f(0, "a", "x", ""), f(1, "b", "y", ""))]).calls] == [True, True]


def test_a_stream_dropped_inside_the_sdks_helper_is_cut_off():
    state = ChatCompletionStreamState()
    for one in as_sdk_object("openai", [chunk(f(0, "a", "x", "") | {"type": "function"}, role="assistant")]):
        state.handle_chunk(one)
    for sent in (state.current_completion_snapshot, state.get_final_completion()):
        assert echo(sent)[0].calls[0].cut_off


def test_chunks_without_choices_are_passed_over():
    chunks = [{"choices": [], "id": ""}, chunk(f(0, "a", "x", "")), END, {"choices": None, "usage": {}}]
    assert [(c.arguments, c.cut_off) for c in echo(chunks)[0].calls] == [("", False)]


def test_reasoning_and_signatures_are_put_together():
    detail = {"type": "reasoning.text", "index": 0}
    signed = {"extra_content": {"google": {"thought_signature": "c2ln"}}}
    chunks = [
        chunk(reasoning_content="哈", reasoning_details=[detail | {"text": "a", "signature": ""}], tier="x"),
        chunk(reasoning_content="哈", reasoning_details=[detail | {"text": "b"}], tier="x"),
        chunk(reasoning_details=[detail | {"signature": "s"}, {"type": "reasoning.encrypted", "data": "d"}]),
        chunk(f(0, "a", "x", ONE) | signed, content="好", finish="stop"),
    ]
    assert echo(chunks)[1][0] == {
        "role": "assistant",
        "content": "好",
        "tier": "x",
        "reasoning_content": "哈哈",
        "reasoning_details": [
            detail | {"text": "ab", "signature": "s"},
            {"type": "reasoning.encrypted", "data": "d"},
        ],
        "tool_calls": [{"id": "a", "type": "function", "function": {"name": "x", "arguments": ONE}} | signed],
    }


def test_a_leak_is_found_across_chunks():
    assert read([chunk(content="<tool"), chunk(content="_call>", finish="stop")]).resend


def test_oversized_arguments_are_not_put_together():
    chunks = [chunk(f(0, "a", "x", '{"a":"')), *[chunk(f(0, arguments="x" * 10**6))] * 100, END]
    reply, _, [echoed] = echo(chunks)
    assert 10**6 < len(reply.calls[0].arguments) < 3 * 10**6
    assert echoed["arguments"] == {}


def test_several_streamed_choices_are_refused():
    other = chunk(f(0, "b", "x", TWO))
    other["choices"][0]["index"] = 1
    with pytest.raises(ValueError, match="several choices"):
        read([chunk(f(0, "a", "x", ONE)), other, END])


def test_a_dropped_gemini_stream_is_cut_off():
    first = build("gemini", call())
    del first["candidates"][0]["finishReason"]
    assert read([first]).calls[0].cut_off
    assert not echo([first, build("gemini", text="")])[0].calls[0].cut_off


ONE_CALL = {
    "every chunk restates": [f(0, "a", "x", '{"'), f(0, arguments=START), f(0, arguments=ONE)],
    "and names it again": [f(0, "a", "x", START), f(0, "a", "x", ONE), f(0, "a", "x", ONE)],
    "restated at the end": [f(0, "a", "x", START), f(0, arguments=END_1), f(0, arguments=ONE)],
    "restated with spaces": [f(0, "a", "x", '{"n": 1}'), f(0, arguments=ONE)],
    "restated without its id": [f(0, "a", "x", START), f(0, arguments=END_1), f(0, None, "x", ONE)],
    "an empty object first": [f(0, "a", "x", "{}"), f(0, arguments=START), f(0, arguments=END_1)],
    "an empty object last": [f(0, "a", "x", ONE), f(0, "a", "x", "{}")],
    "copies at several indexes": [f(n, "a", "x", ONE) for n in range(3)],
    "its heading at another index": [f(0, "a", "x", ""), f(1, "a", "x", ONE)],
    "its pieces at several indexes": [f(0, "a", "x", START), f(1, "a", "x", END_1)],
    "a new id with each piece": [f(0, "a", "x", ""), f(0, "b", "x", START), f(0, "c", "x", END_1)],
}


@pytest.mark.parametrize("case", ONE_CALL)
def test_one_call_stays_one(case):
    assert merged(*ONE_CALL[case]) == [("x", ONE)]


def test_equal_calls_with_their_own_ids_stay_two():
    assert merged(f(0, "a", "x", ONE), f(1, "b", "x", ONE)) == [("x", ONE)] * 2
    assert merged(f(0, "a", "x", ""), f(1, "a", "x", ""), f(0, arguments=ONE), f(1, arguments=TWO)) == [
        ("x", ONE),
        ("x", TWO),
    ]


def gemini_chunks(*calls):
    parts = [{"candidates": [{"content": {"role": "model", "parts": [{"functionCall": one}]}}]} for one in calls]
    return [*parts, build("gemini")]


def test_a_gemini_call_that_is_streamed_in_parts_or_twice_is_one_call():
    values = [
        {"jsonPath": "$.note", "stringValue": "晚", "willContinue": True},
        {"jsonPath": "$.note", "stringValue": "了"},
        {"jsonPath": "$.items[0]['unit price']", "numberValue": 0},
        {"jsonPath": "$.items[1].gift", "boolValue": False},
    ]
    pieces = [{"name": "x", "willContinue": True}, *({"partialArgs": [v], "willContinue": True} for v in values), {}]
    meant = {"note": "晚了", "items": [{"unit price": 0}, {"gift": False}]}
    for calls in (pieces, [{"id": "a", "name": "x", "args": meant}] * 2):
        chunks = gemini_chunks(*calls)
        for sent in (chunks, [as_sdk_object("gemini", one) for one in chunks]):
            assert [(c.name, c.arguments, c.cut_off) for c in echo(sent)[0].calls] == [("x", meant, False)]
    astray = {"partialArgs": [{"jsonPath": "$.items[7]", "numberValue": 1}]}
    for calls in (pieces[:-1], [*pieces[:-1], astray]):
        assert [c.cut_off for c in echo(gemini_chunks(*calls))[0].calls] == [True]
