import json
import socket
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from decimal import Decimal
from urllib.parse import urlsplit

import openai
import pytest

from callgate import Gate, Principal, ToolCall, tool
from callgate.testing import ScriptedModel

ASKED = [{"role": "user", "content": "订单到了吗？"}]
LOOK = ToolCall("get_order", {"order_id": "A1024", "note": "快递 📦"})


def message(response):
    return response["choices"][0]["message"]


@pytest.fixture
async def shop(sqlite_url):
    seen = []

    @tool(effect="read", permission=None)
    def get_order(order_id: str, note: str = "") -> str:
        """Show an order."""
        seen.append((order_id, note))
        return "shipped"

    async with Gate([get_order], sqlite_url) as gate:
        yield gate.task("t", Principal("alice")), seen


async def test_a_script_drives_a_gate_and_keeps_each_request_as_it_was(shop):
    task, seen = shop
    model, messages = ScriptedModel([["稍等", LOOK, LOOK], "已发货。"]), list(ASKED)
    while not (turn := await task.handle(model.reply(messages, tools=await task.tools("openai")))).stop:
        messages += turn.messages
    assert turn.text == "已发货。"
    assert seen == [("A1024", "快递 📦")] * 2
    assert [len(request["messages"]) for request in model.requests] == [1, 4]
    assert model.requests[0]["tools"][0]["function"]["name"] == "get_order"


def test_a_repeated_call_has_a_new_id():
    model = ScriptedModel([[LOOK, LOOK], LOOK])
    assert len({call["id"] for _ in range(2) for call in message(model.reply())["tool_calls"]}) == 3


@pytest.mark.parametrize(
    ("arguments", "sent"),
    [
        ({"amount": Decimal("0.1000000000000000000001")}, '{"amount":0.1000000000000000000001}'),
        ({"day": date(2026, 3, 1)}, '{"day":"2026-03-01"}'),
        ('{"amount":900,', '{"amount":900,'),
    ],
)
def test_arguments_are_sent_as_written(arguments, sent):
    (call,) = message(ScriptedModel([ToolCall("refund", arguments)]).reply())["tool_calls"]
    assert call["function"]["arguments"] == sent


def test_a_line_may_be_a_function_a_message_or_a_response_and_is_always_labelled():
    cut_off = {"model": "gpt-real", "choices": [{"finish_reason": "length", "message": {"content": "半"}}]}
    model = ScriptedModel([lambda request: request["messages"][-1]["content"], {"reasoning_content": "想"}, cut_off])
    replies = [model.reply(ASKED, model="gpt-real") for _ in range(3)]
    assert message(replies[0])["content"] == "订单到了吗？"
    assert message(replies[1]) == {"role": "assistant", "reasoning_content": "想"}
    assert replies[2]["choices"] == cut_off["choices"]
    assert {reply["model"] for reply in replies} == {"scripted"}


def test_mistakes_are_named():
    with pytest.raises(TypeError, match="a list with a line"):
        ScriptedModel("hello")
    with pytest.raises(TypeError, match="text and ToolCall"):
        ScriptedModel([("get_order", {"order_id": "A1024"})]).reply()
    with pytest.raises(LookupError, match="no reply for request 1"):
        ScriptedModel([]).reply()
    with pytest.raises(OSError, match="HTTP 503"):
        ScriptedModel([503]).reply()
    with pytest.raises(RuntimeError, match="with model"):
        _ = ScriptedModel([]).url


async def test_the_openai_sdk_reads_it_whole_and_streamed(shop):
    task, seen = shop
    with ScriptedModel([LOOK, ["稍等", LOOK, LOOK], 429]) as model:
        async with openai.AsyncOpenAI(base_url=model.url, api_key="key", max_retries=0) as client:
            create = client.chat.completions.create
            await task.handle(await create(model="any", messages=ASKED))
            stream = await create(model="any", messages=ASKED, stream=True, stream_options={"include_usage": True})
            turn = await task.handle([chunk async for chunk in stream])
            with pytest.raises(openai.RateLimitError):
                await create(model="any", messages=ASKED)
            with pytest.raises(openai.BadRequestError, match="The script has ended"):
                await create(model="any", messages=ASKED)
            with pytest.raises(openai.NotFoundError, match="chat/completions only"):
                await client.responses.create(model="any", input="hello")
        address = urlsplit(model.url)
    assert (turn.text, seen) == ("稍等", [("A1024", "快递 📦")] * 3)
    assert model.requests[0] == {"model": "any", "messages": ASKED}
    assert model.headers[0]["authorization"] == "Bearer key"
    assert address.hostname == "127.0.0.1"
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection((address.hostname, address.port))


def test_each_line_is_sent_once_to_many_threads():
    model = ScriptedModel(json.dumps(number) for number in range(200))
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda _: model.reply(), range(200)))
    assert sorted(int(message(reply)["content"]) for reply in replies) == list(range(200))
