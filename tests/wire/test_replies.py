"""Faults from the field in whole replies."""

import json
import re

import pytest
from google.genai import types

from callgate.wire import FORMATS, Answer, read, spellings
from callgate.wire.history import is_users
from tests.wire.replies import answer, as_sdk_object, build, call, echo

each_format = pytest.mark.parametrize("format", FORMATS)


def nested(depth):
    value = {}
    for _ in range(depth - 1):
        value = {"a": value}
    return value


def as_sent(arguments):
    return arguments


@pytest.mark.parametrize("finish", ["stop", "", None, "something_new"])
def test_calls_run_whatever_the_finish_reason_and_without_a_type(finish):
    sent = build("openai", call())
    sent["choices"][0]["finish_reason"] = finish
    del sent["choices"][0]["message"]["tool_calls"][0]["type"]
    assert [(c.name, c.cut_off) for c in echo(sent)[0].calls] == [("refund", False)]


def test_a_limit_that_a_router_relabelled_still_cuts_off():
    sent = build("openai", call(), finish="tool_calls")
    sent["choices"][0]["native_finish_reason"] = "MAX_TOKENS"
    assert read(sent).calls[0].cut_off


def test_an_unfinished_call_is_cut_off_without_its_envelope():
    output = build("openai-responses", call())["output"]
    assert read([output[0] | {"status": "incomplete"}]).calls[0].cut_off
    assert read({"parts": [{"functionCall": {"name": "refund", "willContinue": True}}]}).calls[0].cut_off


def test_an_anthropic_message_that_never_stopped_is_cut_off():
    assert read(build("anthropic", call()) | {"stop_reason": None}).calls[0].cut_off


@pytest.mark.parametrize("format", ["openai", "openai-responses", "anthropic"])
def test_unusable_ids_get_distinct_repeatable_replacements(format):
    sent = build(format, *(call(id=id) for id in ("a", "", None, "a", " ", 7, "x\ud83d", "a", "b")))
    assert [c.id for c in read(sent).calls] == ["a", None, None, "a", None, None, None, "a", "b"]
    ids = [c["id"] for c in echo(sent)[2]]
    assert (ids[0], ids[-1]) == ("a", "b")
    assert all(re.fullmatch(r"[a-z0-9]{9}", id) for id in ids[1:-1])
    assert ids == [c["id"] for c in echo(sent)[2]]
    assert not set(ids[1:-1]) & {c["id"] for c in echo(sent | {"id": "r2"})[2]}


@each_format
def test_a_reply_has_its_providers_id(format):
    sent = build(format, call())
    assert [read(form).id for form in (sent, as_sdk_object(format, sent))] == ["r1", "r1"]
    assert read({key: value for key, value in sent.items() if "r1" not in str(value)}).id is None


def test_gemini_calls_without_ids_stay_without():
    reply, messages, _ = echo(build("gemini", call(id=None), call(id=""), call(id="a"), call(id="a")))
    assert [c.id for c in reply.calls][:3] == [None, None, "a"]
    assert messages[1]["parts"][1] == {"functionResponse": {"name": "refund", "response": {"n": 1}}}
    assert "id" not in messages[0]["parts"][1]["functionCall"]


def test_a_repeated_numbered_id_keeps_its_form():
    sent = build("openai", *(call(id=f"functions.refund:{n}") for n in (0, 0, 1, 0)))
    assert [c["id"] for c in echo(sent)[2]] == [f"functions.refund:{n}" for n in (0, 2, 1, 3)]


def test_a_repeated_item_id_is_left_out():
    output = [item | {"id": "fc_1"} for item in build("openai-responses", call(), call())["output"]]
    assert [item.get("id") for item in echo(output)[1][:2]] == ["fc_1", None]


def test_spellings_are_the_exact_name_and_then_fixed_clean_ups():
    assert spellings("refund") == ("refund",)
    assert spellings("refund ") == ("refund ", "refund")
    assert spellings(" functions.refund") == (" functions.refund", "functions.refund", "refund")
    assert spellings("default_api.math.gcd") == ("default_api.math.gcd", "math.gcd")
    assert spellings("Tools.Refund") == ("Tools.Refund",)


@each_format
@pytest.mark.parametrize("name", ["functions.refund", "refund ", "退款", "", None, 7, "a" * 500, "a\ud83d", "x\n"])
def test_a_bad_name_is_read_as_sent_and_echoed_acceptably(format, name):
    reply, _, [echoed] = echo(build(format, call(name)))
    assert reply.calls[0].name == (name if isinstance(name, str) else "")
    assert (echoed["name"] == "refund") == ("refund" in str(name))


@each_format
@pytest.mark.parametrize(
    ("arguments", "meant"),
    [
        *((text, {}) for text in ("", " ", None, "[1]", "7", '{"amount":900,', '{"a":1}{"a":2}', 7, [1])),
        *((text, {}) for text in ('{"a":NaN}', '{"a":1e999}', {"a": float("inf")}, '{"a":' + "9" * 5000 + "}")),
        ('"{\\"a\\": 1}"', {"a": 1}),
        ('```json\n{"a": 1}\n```', {"a": 1}),
        ('{"a": "x\ny"}', {"a": "x\ny"}),
        ({"a": "退款😀\0"}, {"a": "退款😀\0"}),
        ('{"a": "\\ud83d"}', {"a": "\ufffd"}),
        ({"a\ud83d": "\ud83d😀"}, {"a\ufffd": "\ufffd😀"}),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_arguments_are_passed_on_raw_and_echoed_as_an_object(format, arguments, meant):
    reply, _, [echoed] = echo(build(format, call(arguments=arguments), encode=as_sent))
    assert reply.calls[0].arguments is arguments
    assert echoed["arguments"] == meant


def test_good_argument_text_is_echoed_byte_for_byte():
    text = '{ "金额":  50.00, "id": 1234567890123456789 }'
    assert echo(build("openai", call(arguments=text)))[1][0]["tool_calls"][0]["function"]["arguments"] == text


@each_format
def test_arguments_past_the_limits_are_echoed_empty(format):
    loop = {}
    loop["a"] = loop["b"] = loop
    huge = "x" * 100_000_000
    for arguments in (
        nested(100_000),
        nested(65),
        '{"a":' * 100_000,
        huge,
        {"a": huge},
        {"a": [0] * 10**6},
        loop,
    ):
        sent = build(format, call(arguments=arguments, id=""), encode=as_sent)
        assert echo(sent, argument_bytes=600_000)[2][0]["arguments"] == {}
    assert echo(build(format, call(arguments=nested(64))))[2][0]["arguments"] == nested(64)


def test_sdk_objects_with_very_deep_arguments_are_read():
    message = as_sdk_object("anthropic", build("anthropic", call()))
    message.content[0].input = nested(100_000)
    content = types.Content(parts=[types.Part(function_call=types.FunctionCall(name="a", args=nested(5000)))])
    assert [echo(sent)[2][0]["arguments"] for sent in (message, content)] == [{}, {}]


def test_any_object_with_model_dump_is_read():
    class Wrapper:
        def model_dump(self):
            return build("openai", call())

    assert echo(Wrapper())[2][0]["name"] == "refund"


def test_fields_that_we_do_not_know_are_echoed():
    message = build("openai", call(), reasoning="想一想")["choices"][0]["message"] | {"new": {"a": None}}
    message["tool_calls"][0]["extra_content"] = {"google": {"thought_signature": "c2ln"}}
    assert echo(message)[1][0] == message


@pytest.mark.parametrize(
    ("format", "key", "items"),
    [
        ("anthropic", "content", [{"type": "server_tool_use", "id": "s", "name": "web_search", "input": {}}]),
        ("anthropic", "content", [{"type": "mcp_tool_use", "id": "s", "name": "refund", "input": {}}]),
        (
            "openai-responses",
            "output",
            [{"type": "mcp_call", "id": "s", "name": "refund", "arguments": "{}"}],
        ),
        (
            "openai-responses",
            "output",
            [
                {"type": "function_call", "call_id": "s", "name": "refund", "arguments": "{}"},
                {"type": "function_call_output", "call_id": "s", "output": "{}"},
            ],
        ),
    ],
)
def test_tools_that_the_provider_ran_are_echoed_and_not_answered(format, key, items):
    reply = read(build(format) | {key: items})
    assert not reply.calls
    assert answer(reply) == (items if key == "output" else [{"role": "assistant", "content": items}])


def test_a_paused_turn_goes_back_as_the_last_message():
    reply, messages, _ = echo(build("anthropic", text="Searching", finish="pause_turn"))
    assert reply.paused
    assert [message["role"] for message in messages] == ["assistant"]


@each_format
@pytest.mark.parametrize("where", ["text", "reasoning"])
@pytest.mark.parametrize(
    "leak", ['<tool_call>{"name": "refund"}', "<｜tool▁calls▁begin｜>", "<|tool_call_begin|>", "[TOOL_CALLS]"]
)
def test_a_call_written_as_text_is_asked_for_again(format, where, leak):
    reply, messages, calls = echo(build(format, **{where: f"好的。{leak}"}))
    assert reply.resend and not calls
    assert is_users(messages[-1]) and "send it again" in json.dumps(messages[-1])
    assert leak in str(messages[0]).replace("\\'", "'")


@each_format
def test_beside_real_calls_only_a_leak_in_the_text_is_asked_for_again(format):
    assert not echo(build(format, call(), reasoning="<tool_call>"))[0].resend
    assert echo(build(format, call(), text="<tool_call>"))[0].resend
    assert not echo(build(format, call(arguments={"text": "<tool_call>"})))[0].resend


def test_a_malformed_gemini_call_is_asked_for_again():
    reply, messages, _ = echo({"candidates": [{"finishReason": "MALFORMED_FUNCTION_CALL"}]})
    assert reply.resend and [message["role"] for message in messages] == ["user"]
    reply = read(build("gemini", call(), call(), finish="MALFORMED_FUNCTION_CALL"))
    assert [c.cut_off for c in reply.calls] == [True, True]


@each_format
def test_text_is_what_the_user_would_see(format):
    reply, _, _ = echo(build(format, text="你好\ud83d", reasoning="hidden"))
    assert (reply.text, reply.resend, list(reply.calls)) == ("你好\ufffd", False, [])


@pytest.mark.parametrize(
    "sent",
    [
        *(build(format) for format in FORMATS),
        build("anthropic", text="\n"),
        build("gemini", text=""),
        build("openai-responses", reasoning="Let me", finish="incomplete"),
        {"promptFeedback": {"blockReason": "SAFETY"}},
        {"choices": []},
        [],
    ],
)
def test_an_empty_turn_is_left_out(sent):
    assert echo(sent)[1] == []


@pytest.mark.parametrize(("format", "key"), [("openai", "choices"), ("gemini", "candidates")])
def test_several_alternatives_are_refused(format, key):
    with pytest.raises(ValueError, match=f"several {key}"):
        read({key: build(format, call())[key] * 2})


@pytest.mark.parametrize(
    ("sent", "complaint"),
    [
        *((value, "not a model's reply") for value in (None, "text", b"{}", 7, {}, {"a": 1}, [1], ["a"])),
        ({"role": "user", "content": "hi"}, "not a model's reply"),
        ([{"role": "user", "content": "hi"}, *build("openai-responses", call())["output"]], "not a model's"),
        ([build("openai", call())], "not a model's reply"),
        ({"error": {"message": "余额不足"}}, "余额不足"),
        ({"type": "error", "error": {"message": "Overloaded"}}, "Overloaded"),
        ({"object": "error", "message": "No such model"}, "No such model"),
        ([{"error": {"message": "Quota"}}], "Quota"),
        ({"choices": [{"delta": {}}]}, "list of all its chunks"),
        ([{"type": "message_start"}] * 2, "several streams"),
        ({"status": "in_progress", "output": []}, "still in_progress"),
        *((build(f, text="Let", finish="in_progress"), "still") for f in ("openai-responses", "gemini-interactions")),
        ([{"type": "user_input"}, *build("gemini-interactions", call())["steps"]], "a history"),
        ({"status": "queued", "output": []}, "queued"),
    ],
)
def test_what_is_not_a_reply_is_refused_with_its_cause(sent, complaint):
    with pytest.raises(ValueError, match=complaint):
        read(sent)


@pytest.mark.parametrize(
    ("text", "response"),
    [("[1]", {"output": [1]}), ('{"a":[1]}', {"a": [1]}), ('{"$ref":"x"}', {"output": '{"$ref":"x"}'})],
)
def test_gemini_is_answered_with_an_object(text, response):
    messages = read(build("gemini", call())).messages([Answer(text, False)])
    assert messages[1]["parts"][0]["functionResponse"]["response"] == response


def test_a_snake_case_gemini_dump_is_answered_in_snake_case():
    content = as_sdk_object("gemini", build("gemini", call(), reasoning="hm")).candidates[0].content
    for mode in ("python", "json"):
        turn, answers = echo(content.model_dump(mode=mode))[1]
        assert types.Content.model_validate(turn) == content
        assert list(answers["parts"][0]) == ["function_response"]


def test_anthropic_is_told_which_answers_are_errors():
    messages = read(build("anthropic", call(), call())).messages([Answer("{}", True), Answer("{}", False)])
    assert [block["is_error"] for block in messages[1]["content"]] == [True, False]


def test_ollama_gets_its_arguments_back_as_an_object():
    calls = [{"function": {"name": "refund", "arguments": {"amount": n}}} for n in (1, 2)]
    message = {"role": "assistant", "content": "", "thinking": "hm", "tool_calls": calls}
    ending = {"message": {"role": "assistant", "content": ""}, "done": True, "done_reason": "stop"}
    for sent in (message, ending | {"message": message}, [{"message": message, "done": False}, ending]):
        reply = read(sent)
        turn, *answers = answer(reply)
        assert [c["function"] for c in turn["tool_calls"]] == [c["function"] for c in calls]
        assert [a["tool_name"] for a in answers] == ["refund", "refund"] and turn["thinking"] == "hm"
        assert not any(c.cut_off for c in reply.calls)
    assert read(ending | {"message": message, "done_reason": "length"}).calls[1].cut_off


def test_the_older_function_call_is_answered_in_kind():
    message = {"role": "assistant", "content": None, "function_call": {"name": "refund", "arguments": "{}"}}
    assert answer(read(message)) == [message, {"role": "function", "name": "refund", "content": '{"n": 0}'}]


def test_custom_calls_are_answered_in_kind():
    custom = {"name": "sql", "input": "select 1"}
    message = {"role": "assistant", "tool_calls": [{"id": "a", "type": "custom", "custom": custom}]}
    item = {"type": "custom_tool_call", "call_id": "a"} | custom
    assert answer(read(message)) == [message, {"role": "tool", "tool_call_id": "a", "content": '{"n": 0}'}]
    assert answer(read([item])) == [
        item,
        {"type": "custom_tool_call_output", "call_id": "a", "output": '{"n": 0}'},
    ]


@pytest.mark.parametrize(
    ("text", "is_call"),
    [
        ('{"name": "refund", "parameters": {"amount": 5}}', True),
        ('I will.\n```json\n{\n  "name": "refund",\n  "arguments": {}\n}\n```', True),
        ('[{"type": "function", "name": "refund", "arguments": {}}]', True),
        ('{"name": "refund", "arguments": {}}\nThat is how a call looks.', False),
        ('{"name": "refund", "parameters": {"type": "object"}}', False),
        ('{"name": "Ada", "age": {"years": 36}}', False),
    ],
)
def test_a_call_written_as_bare_json_is_no_final_answer(text, is_call):
    assert read(build("openai", text=text)).resend == is_call


def test_a_stream_that_was_read_already_is_no_final_answer():
    with pytest.raises(ValueError, match="no events left"):
        read(iter([]))


def test_a_blocked_prompt_is_a_refusal():
    assert read({"promptFeedback": {"blockReason": "SAFETY"}}).refused
