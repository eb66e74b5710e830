"""Real providers' replies, read without a gate."""

import copy
import json

import pytest

from tests.support.data import rows
from tests.wire.replies import as_sdk_object, echo, reasoning_in

ROWS = rows("provider-replies")


def dumped(row):
    made = as_sdk_object(row["format"], row["reply"])
    if isinstance(made, list):
        return [item.model_dump(warnings=False) for item in made]
    return made.model_dump(warnings=False)


FORMS = {
    "dict": lambda row: row["reply"],
    "object": lambda row: as_sdk_object(row["format"], row["reply"]),
    "dump": dumped,
}


@pytest.mark.parametrize("form", FORMS)
def test_exactly_the_listed_calls_are_read_and_answered(form):
    assert len(ROWS) == 359
    for row in ROWS:
        reply, _, echoed = echo(FORMS[form](row))
        read = [
            {
                "id": c.id,
                "name": c.name,
                "arguments": json.loads(a) if isinstance(a := c.arguments, str) else a,
            }
            for c in reply.calls
        ]
        assert read == row["calls"], row["id"]
        assert [{key: c[key] for key in ("id", "name", "arguments")} for c in echoed] == row["calls"]
        assert (reply.format, reply.resend, reply.paused) == (row["format"], False, False)
        assert not any(c.cut_off for c in reply.calls)


@pytest.mark.parametrize("form", ["dict", "object"])
def test_the_turn_is_echoed_untouched(form):
    for row in ROWS:
        sent = row["reply"]
        messages = echo(FORMS[form](row))[1]
        assert "".join(reasoning_in(messages)) == "".join(reasoning_in(sent)), row["id"]
        if row["format"] == "openai-responses":
            assert messages[: len(sent["output"])] == sent["output"]
        elif row["format"] == "anthropic":
            assert messages[0]["content"] == sent["content"]
        elif row["format"] == "gemini":
            assert messages[0] == sent["candidates"][0]["content"]


def test_the_message_alone_gives_the_same_calls():
    inner = {
        "openai": lambda reply: [reply.choices[0], reply.choices[0].message],
        "openai-responses": lambda reply: [reply.output],
        "anthropic": lambda reply: [reply.content, {"role": "assistant", "content": reply.content}],
        "gemini": lambda reply: [one := reply.candidates[0], one.content, one.content.parts],
    }
    for row in ROWS:
        if isinstance(row["reply"], dict):
            for part in inner[row["format"]](as_sdk_object(row["format"], row["reply"])):
                assert echo(part)[1] == echo(row["reply"])[1], row["id"]


def test_the_reply_is_neither_changed_nor_shared():
    def wreck(value):
        if isinstance(value, dict | list):
            for item in value.values() if isinstance(value, dict) else value:
                wreck(item)
            value.clear()

    for row in ROWS:
        sent = copy.deepcopy(row["reply"])
        wreck(echo(sent)[1])
        assert sent == row["reply"]
