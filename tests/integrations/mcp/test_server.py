"""The server, in this process, with the official Python client on each protocol revision."""

import asyncio

import pytest
from mcp import Client, MCPError, types

from callgate import Principal
from callgate.integrations.mcp.server import build_server, task_id
from tests.integrations.mcp import shop

ALICE = Principal("alice", roles={"clerk"})
FIFTY = {"amount": 50}
CHAT = {"callgate/task": "chat"}


@pytest.fixture
async def gate(paid):
    async with shop.gate() as opened:
        yield opened


@pytest.fixture(params=["auto", "legacy"])
def mode(request):
    return request.param


class User:
    """Gives these answers to the questions that the client is asked."""

    def __init__(self, *answers):
        self.answers, self.asked = list(answers), []

    async def __call__(self, context, params):
        self.asked.append(params.message)
        return types.ElicitResult(action=self.answers.pop(0))


def connect(gate, mode="auto", user=None, who=ALICE):
    return Client(build_server(gate, lambda ctx: gate.task(task_id(ctx), who)), mode=mode, elicitation_callback=user)


def outcome(result):
    told = result.structured_content
    assert result.is_error == (told["status"] not in ("succeeded", "duplicate"))
    if told["status"] == "duplicate":
        return "duplicate"
    return told["error"]["code"] if "error" in told else "replayed" if told.get("replayed") else told["status"]


async def test_annotations_come_from_effect_and_idempotent(gate, mode):
    async with connect(gate, mode) as client:
        hints = {tool.name: tool.annotations for tool in (await client.list_tools()).tools}
    found = {name: (hint.read_only_hint, hint.destructive_hint, hint.idempotent_hint) for name, hint in hints.items()}
    assert "audit_books" not in found
    assert [found[name] for name in ("card", "credit", "set_limit", "charge", "refund")] == [
        (True, False, True),
        (False, True, False),
        (False, True, True),
        (False, True, True),
        (False, True, False),
    ]


async def test_a_refusal_is_a_result_and_an_unknown_tool_is_a_protocol_error(gate, mode, paid):
    async with connect(gate, mode) as client:
        assert outcome(await client.call_tool("credit", {"amount": True})) == "INVALID_ARGUMENTS"
        assert outcome(await client.call_tool("credit")) == "INVALID_ARGUMENTS"
        assert outcome(await client.call_tool("audit_books", FIFTY)) == "PERMISSION_DENIED"
        with pytest.raises(MCPError) as unknown:
            await client.call_tool("credits", FIFTY)
        card = await client.call_tool("card")
    assert (unknown.value.code, paid()) == (-32602, [])
    assert card.structured_content["data"]["holder"] == "张伟" and "open-sesame" not in card.model_dump_json()


async def test_the_task_comes_from_meta_and_never_from_an_argument(gate, mode, paid):
    async with connect(gate, mode) as client:
        for task in (None, "a", "对话"):
            meta = task and {"callgate/task": task}
            results = await asyncio.gather(*(client.call_tool("credit", FIFTY, meta=meta) for _ in range(2)))
            assert sorted(map(outcome, results)) == ["replayed" if task else "duplicate", "succeeded"]
        for smuggled in ({"callgate/task": "b"}, {"_meta": {"callgate/task": "b"}}):
            assert outcome(await client.call_tool("credit", FIFTY | smuggled)) == "INVALID_ARGUMENTS"
        for wrong in ("", ["a"], True):
            with pytest.raises(MCPError, match="callgate/task"):
                await client.call_tool("credit", FIFTY, meta={"callgate/task": wrong})
    assert paid() == ["50"] * 3


async def test_a_dismissed_question_is_asked_again_and_a_yes_or_a_no_is_not(gate, mode, paid):
    user = User("cancel", "accept", "decline")
    async with connect(gate, mode, user) as client:
        results = [outcome(await client.call_tool("refund", {"amount": n}, meta=CHAT)) for n in (50, 50, 50, 60, 60)]
    assert results == ["needs_approval", "succeeded", "replayed", "APPROVAL_REJECTED", "APPROVAL_REJECTED"]
    assert (["50" in question for question in user.asked], paid()) == ([True, True, False], ["50"])


@pytest.mark.parametrize(("name", "user"), [("refund", None), ("wire", User())])
async def test_a_decision_that_cant_be_made_in_the_client_is_waited_for(gate, mode, paid, name, user):
    async with connect(gate, mode, user) as client:
        waiting = await client.call_tool(name, FIFTY)
        assert (outcome(waiting), paid()) == ("needs_approval", [])
        decider = Principal("bob", permissions={"boss"}) if name == "wire" else ALICE
        await gate.approve(waiting.structured_content["approval_id"], by=decider)
        assert (outcome(await client.call_tool(name, FIFTY)), paid()) == ("succeeded", ["50"])


async def test_a_yes_holds_for_the_call_and_the_user_that_it_was_given_for_and_once(gate, paid):
    async def send(client, arguments, asked=None):
        yes = asked and dict.fromkeys(asked.input_requests, types.ElicitResult(action="accept"))
        state = asked and asked.request_state
        return await client.session.call_tool(
            "refund", arguments, input_responses=yes, request_state=state, allow_input_required=True
        )

    async with (
        connect(gate, user=User()) as alice,
        connect(gate, user=User(), who=Principal("eve", roles={"clerk"})) as eve,
    ):
        asked = await send(alice, FIFTY)
        assert isinstance(await send(eve, FIFTY, asked), types.InputRequiredResult)
        assert isinstance(await send(alice, {"amount": 5000}, asked), types.InputRequiredResult)
        assert paid() == []
        asked = await send(alice, FIFTY)
        results = await asyncio.gather(*(send(alice, FIFTY, asked) for _ in range(3)))
    assert (sorted(map(outcome, results)), paid()) == (["replayed", "replayed", "succeeded"], ["50"])


async def test_a_plan_is_confirmed_step_by_step_and_answered_whole(gate, mode, paid):
    steps = [
        {"id": "a", "tool": "refund", "arguments": {"amount": 1}},
        {"id": "b", "tool": "refund", "arguments": {"amount": 2}, "needs": ["a"]},
        {"id": "c", "tool": "credit", "arguments": {"amount": 3}, "needs": ["b"]},
    ]
    async with connect(gate, mode, User("accept", "accept")) as client:
        result = await client.call_tool("run_plan", {"steps": steps})
    assert (outcome(result), paid()) == ("succeeded", ["1", "2", "3"])


async def test_a_duplicate_is_offered_to_the_user_and_runs_only_on_a_yes(gate, mode, paid):
    user = User("cancel", "decline", "accept")
    async with connect(gate, mode, user) as client:
        results = [await client.call_tool("credit", FIFTY) for _ in range(4)]
    assert (list(map(outcome, results)), paid()) == (["succeeded", "duplicate", "duplicate", "succeeded"], ["50"] * 2)
    assert all("R50" in question and "credit" in question for question in user.asked)
    assert "doesn't want it" in results[2].structured_content["next_actions"][0]


async def test_a_repeat_of_what_needs_confirming_is_confirmed_again(gate, mode, paid):
    async with connect(gate, mode, user := User("accept", "accept", "accept")) as client:
        results = [outcome(await client.call_tool("refund", FIFTY)) for _ in range(2)]
    assert (results, paid(), user.answers) == (["succeeded"] * 2, ["50"] * 2, [])


async def test_a_plan_that_is_a_duplicate_runs_again_on_a_yes(gate, mode, paid):
    steps = [{"id": f"s{n}", "tool": "credit", "arguments": {"amount": n}} for n in (1, 2)]
    steps[1]["needs"] = ["s1"]
    async with connect(gate, mode, User("accept", "accept")) as client:
        results = [outcome(await client.call_tool("run_plan", {"steps": steps})) for _ in range(2)]
    assert (results, paid()) == (["succeeded"] * 2, ["1", "2"] * 2)


async def test_only_an_id_that_the_client_gives_makes_a_call_the_same_call(gate, mode, paid):
    async def send(name, amount, **meta):
        # Each connection numbers its requests from the start.
        async with connect(gate, mode) as client:
            return outcome(await client.call_tool(name, {"amount": amount}, meta=CHAT | meta))

    assert [await send("credit", amount) for amount in (1, 2, 1)] == ["succeeded", "succeeded", "duplicate"]
    assert [await send("set_limit", 3) for _ in range(2)] == ["succeeded"] * 2
    assert [await send("set_limit", 4, **{"callgate/call": "c1"}) for _ in range(2)] == ["succeeded", "replayed"]
    assert paid() == ["1", "2", "3", "3", "4"]


async def test_the_user_confirms_once_what_someone_else_must_approve_too(gate, mode, paid):
    async with connect(gate, mode, user := User("accept")) as client:
        results = [await client.call_tool("payout", FIFTY) for _ in range(2)]
        assert (list(map(outcome, results)), len(user.asked), paid()) == (["needs_approval"] * 2, 1, [])
        await gate.approve(results[0].structured_content["approval_id"], by=Principal("bob", permissions={"boss"}))
        await gate.recover()
        assert paid() == ["50"]
        assert (outcome(await client.call_tool("payout", FIFTY)), paid()) == ("replayed", ["50"])
