"""The application's own tools beside the gate's, in one reply."""

import pytest

from callgate import Gate, Limits, Principal, Unhandled, tool
from callgate.wire import FORMATS
from tests.wire.replies import build, call
from tests.wire.rules import check_turn

each_format = pytest.mark.parametrize("format", FORMATS)
MIXED = [call("draw", {"n": 1}, "a"), call("refund", {"amount": 5}, "b"), call("draw", {"n": 2}, "c")]
AT_THE_LIMIT = {"openai": "length", "openai-responses": "incomplete", "gemini-interactions": "incomplete"}


@pytest.fixture
def ran():
    return []


@pytest.fixture
async def task(sqlite_url, ran):
    @tool(effect="write", permission=None, intent="all")
    async def refund(amount: int) -> None:
        ran.append(amount)

    hidden = tool(name="undo", effect="read", permission=None, hidden=True)(lambda: None)
    async with Gate([refund, hidden], store=sqlite_url, limits=Limits(calls_per_reply=3)) as gate:
        yield gate.task("t", Principal("alice"))


@each_format
async def test_own_calls_are_handed_on_and_hold_up_nothing(task, ran, format):
    turn = await task.handle(build(format, *MIXED), passthrough=["draw"])
    assert turn.unhandled == [Unhandled("a", "draw", {"n": 1}, 0), Unhandled("c", "draw", {"n": 2}, 2)]
    assert (ran, [result.status for result in turn.results], turn.stop) == ([5], ["succeeded"], False)
    answered = check_turn(format, turn.with_answers([{"status": "one"}, '{"status": "two"}']))
    assert [each["answer"]["status"] for each in answered] == ["one", "succeeded", "two"]


@each_format
@pytest.mark.parametrize("calls", [MIXED[1:], MIXED[2:]], ids=["mixed", "alone"])
async def test_the_application_can_append_its_own_answer(task, format, calls):
    # This text would otherwise end the messages with a request to the model, which no answer may follow.
    turn = await task.handle(build(format, *calls, text="<tool_call>"), passthrough=["draw"])
    messages, id = turn.messages, turn.unhandled[0].id
    holder, answer = {
        "openai": (None, {"role": "tool", "tool_call_id": id, "content": "{}"}),
        "openai-responses": (None, {"type": "function_call_output", "call_id": id, "output": "{}"}),
        "gemini-interactions": (None, {"type": "function_result", "call_id": id, "name": "draw", "result": "{}"}),
        "anthropic": ("content", {"type": "tool_result", "tool_use_id": id, "content": "{}"}),
        "bedrock": ("content", {"toolResult": {"toolUseId": id, "content": [{"text": "{}"}]}}),
        "gemini": ("parts", {"functionResponse": {"id": id, "name": "draw", "response": {}}}),
    }[format]
    if holder and not turn.results:
        messages.append({"role": "user", holder: []})
    (messages[-1][holder] if holder else messages).append(answer)
    assert (len(check_turn(format, messages)), turn.stop) == (len(calls), False)


@each_format
async def test_a_call_that_was_cut_off_is_not_handed_on(task, format):
    reply = build(format, MIXED[0], MIXED[2], finish=AT_THE_LIMIT.get(format, "max_tokens"))
    turn = await task.handle(reply, passthrough=["draw"])
    assert [each.id for each in turn.unhandled] == ["a"]
    assert check_turn(format, turn.with_answers([{}]))[1]["answer"]["error"]["code"] == "MALFORMED_ARGUMENTS"


@each_format
async def test_the_id_is_the_one_that_the_history_has(task, format):
    turn = await task.handle(build(format, MIXED[0], MIXED[0]), passthrough="draw")
    answered = check_turn(format, turn.with_answers([{}, {}]))
    assert [each.id for each in turn.unhandled] == [each["id"] for each in answered]


async def test_arguments_that_dont_parse_are_refused_and_hold_up_nothing(task, ran):
    turn = await task.handle(build("openai", call("draw", '{"n": 1'), MIXED[1]), passthrough=["draw"])
    assert (turn.unhandled, turn.results[0].error.code, ran) == ([], "MALFORMED_ARGUMENTS", [5])
    assert turn.with_answers([]) == turn.messages


async def test_a_custom_tool_keeps_its_text_and_a_misspelt_name_is_cleaned_up(task):
    custom = {"type": "custom_tool_call", "call_id": "a", "name": "functions.draw", "input": "a cat"}
    assert (await task.handle([custom], passthrough=["draw"])).unhandled == [Unhandled("a", "draw", "a cat", 0)]


async def test_the_limit_of_a_reply_counts_every_call(task):
    turn = await task.handle(build("openai", *MIXED, call("draw", {}, "d")), passthrough=["draw"])
    assert check_turn("openai", turn.with_answers([{}, {}]))[3]["answer"]["error"]["code"] == "TOO_LARGE"
    with pytest.raises(ValueError, match="2 unhandled calls"):
        turn.with_answers([{}])


@pytest.mark.parametrize("name", ["refund", "undo"])
async def test_a_name_of_the_gates_own_is_an_error(task, ran, name):
    with pytest.raises(ValueError, match=name):
        await task.handle(build("openai", *MIXED), passthrough=["draw", name])
    assert ran == []
