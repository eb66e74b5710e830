"""A call that the model didn't finish never runs, and what isn't a final answer is never taken for one."""

import json

import pytest

from callgate.wire import FORMATS, read
from callgate.wire.history import is_users
from tests.wire.provider import STREAMS
from tests.wire.replies import answer, as_sdk_object, build, call, chunk, echo

TWO = (call(), call(arguments={"amount": 1250}, id="call_2"))
FALLBACK = {"type": "fallback", "from": {"model": "a"}, "to": {"model": "b"}}


def cases(**reasons):
    return [(format.replace("_", "-"), reason) for format, words in reasons.items() for reason in words.split()]


def arguments_of(proposed):
    return json.loads(proposed.arguments) if isinstance(proposed.arguments, str) else proposed.arguments


@pytest.mark.parametrize(
    ("format", "finish"),
    cases(
        openai="length model_length abort lengthlength",
        openai_responses="incomplete cancelled",
        anthropic="max_tokens model_context_window_exceeded server_timeout something_new",
        gemini="MAX_TOKENS CONTINUATION OTHER",
        gemini_interactions="incomplete budget_exceeded",
        bedrock="max_tokens something_new",
    ),
)
def test_the_last_call_of_a_reply_that_stopped_short_is_cut_off(format, finish):
    sent = build(format, *TWO, finish=finish)
    for form in (sent, as_sdk_object(format, sent)):
        assert [c.cut_off for c in echo(form)[0].calls] == [False, True]


@pytest.mark.parametrize(
    ("format", "finish", "refused"),
    [
        *((*case, True) for case in cases(openai="content_filter sensitive", anthropic="refusal", gemini="SAFETY")),
        *((*case, True) for case in cases(bedrock="guardrail_intervened content_filtered")),
        *((*case, False) for case in cases(anthropic="schema_enforcement_failed", bedrock="malformed_tool_use")),
    ],
)
def test_no_call_of_a_refused_or_malformed_reply_is_finished(format, finish, refused):
    reply = echo(build(format, *TWO, finish=finish))[0]
    assert ([c.cut_off for c in reply.calls], reply.refused, reply.resend) == ([True, True], refused, not refused)


def test_responses_gives_its_filter_as_the_reason_for_being_incomplete():
    sent = build("openai-responses", *TWO, finish="incomplete") | {"incomplete_details": {"reason": "content_filter"}}
    assert [c.cut_off for c in read(sent).calls] == [True, True]


@pytest.mark.parametrize("format", FORMATS)
def test_a_stream_gives_the_calls_and_the_turn_of_its_whole_reply(format):
    sent = build(format, *TWO, text="稍等", reasoning="先查")
    (whole, _, expected), (streamed, _, echoed) = echo(sent), echo(list(STREAMS[format](sent)))
    assert [(c["name"], c["arguments"]) for c in echoed] == [(c["name"], c["arguments"]) for c in expected]
    assert (streamed.format, streamed.text, streamed.resend) == (format, whole.text, False)
    assert not any(c.cut_off for c in streamed.calls)
    assert streamed.id == (None if format in ("bedrock", "gemini") else "r1")


@pytest.mark.parametrize("format", FORMATS)
def test_wherever_a_stream_breaks_off_no_part_of_a_call_runs_and_the_loop_goes_on(format):
    events = list(STREAMS[format](build(format, *TWO, text="稍等", reasoning="先查")))
    ended = len(events) - (format in ("anthropic", "bedrock"))
    for count in range(1, ended):
        reply, messages, _ = echo(events[:count])
        assert [arguments_of(c) for c in reply.calls if not c.cut_off] in ([], [{"amount": 5}])
        assert reply.calls or (reply.resend and is_users(messages[-1]))


def test_what_came_before_a_fallback_neither_runs_nor_goes_back():
    old = build("anthropic", call(arguments={"amount": 12}, id="old"), text="Refunding", reasoning="hm")["content"]
    search = {"type": "server_tool_use", "name": "web_search", "input": {}}
    searches = [search | {"id": "s1"}, {"type": "web_search_tool_result", "tool_use_id": "s1"}, search | {"id": "s2"}]
    sent = build("anthropic", TWO[1], finish="tool_use")
    new, sent["content"] = sent["content"], [*old, *searches, FALLBACK, *sent["content"]]
    for form in (sent, list(STREAMS["anthropic"](sent))):
        reply, messages, _ = echo(form)
        assert [(arguments_of(c), c.cut_off) for c in reply.calls] == [({"amount": 1250}, False)]
        assert messages[0]["content"] == [old[1], *searches[:2], FALLBACK, *new]


def test_a_call_that_anthropic_left_out_as_incomplete_is_asked_for_again():
    events = list(STREAMS["anthropic"](build("anthropic", call(), text="Refunding", finish="max_tokens")))
    events[-3]["incomplete"] = True
    whole = build("anthropic", text="Refunding", finish="max_tokens")
    for sent in (events, whole | {"incomplete_content": [{"type": "incomplete_tool_use"}]}):
        assert (list((reply := echo(sent)[0]).calls), reply.resend) == ([], True)


def test_a_member_of_a_built_in_toolset_is_answered_under_another_name():
    sent = build("anthropic", call())
    sent["content"][0]["toolset_name"] = "browser"
    reply, (turn, results), _ = echo(sent)
    assert reply.calls[0].name != "refund"
    assert (turn["content"], results["content"][0]["toolset_name"]) == (sent["content"], "browser")


def test_bedrocks_own_tools_and_its_bytes_go_back_as_they_came():
    use = {"toolUseId": "a", "name": "refund", "input": {}, "type": "server_tool_use"}
    message = {"role": "assistant", "content": [{"reasoningContent": {"redactedContent": b"\xff"}}, {"toolUse": use}]}
    assert answer(read(message)) == [message]


def test_the_earlier_calls_of_a_stored_interaction_do_not_run_again():
    old, new = build("gemini-interactions", *TWO)["steps"]
    steps = [{"type": "user_input"}, old, {"type": "function_result", "call_id": "call_1", "result": "{}"}, new]
    assert [c.id for c in echo({"status": "requires_action", "steps": steps})[0].calls] == ["call_2"]


@pytest.mark.parametrize(
    "sent",
    [
        {"role": "assistant", "content": [{"type": "text", "text": "a"}, {"type": "tool-call", "toolName": "refund"}]},
        {"role": "assistant", "parts": [{"type": "tool-refund", "input": {}}]},
        {"role": "assistant", "content": "", "toolCalls": [{"function": {"name": "refund"}}]},
        {"role": "assistant", "content": [{"callTool": {"name": "refund"}}]},
        {"choices": [{"message": {"role": "assistant", "content": "", "toolCalls": [{"id": "a"}]}}]},
        {"choices": [{"text": "refund(5)"}]},
        {"type": "ai", "content": "", "tool_calls": [{"name": "refund", "args": {}, "id": "a"}]},
        {"kind": "response", "parts": [{"part_kind": "tool-call", "tool_name": "refund"}]},
        {"role": "model", "status": "requires_action", "outputs": [{"type": "function_call", "name": "refund"}]},
        [{"type": "text", "text": "a"}, {"type": "tool_call", "name": "refund"}],
        [{"type": "reasoning", "text": "a"}, {"type": "tool-call", "toolName": "refund"}],
        [chunk(toolCalls=[{"id": "a"}], finish="stop")],
    ],
)
def test_a_call_in_an_unknown_format_is_not_a_final_answer(sent):
    with pytest.raises(ValueError, match="format that Callgate knows"):
        read(sent)


@pytest.mark.parametrize("bar", ["｜", "｜｜", "|", "||", "‖", " | "])
def test_deepseeks_markup_is_known_in_any_spelling(bar):
    for leak in (f'<{bar}DSML{bar}invoke name="refund">', f"<{bar}tool▁calls▁begin{bar}>"):
        assert read(build("openai", text=leak)).resend
    assert not read(build("openai", text=f"a {bar} DSML {bar} b < c")).resend
