import json

from callgate import Declined, Limits, Tool, ToolCall
from tests.gate.shop import ALICE
from tests.support.data import rows

ANY = {"type": "object"}


async def test_airline_calls_reach_their_tool_and_give_the_recorded_outcome(open_lite):
    conversations = rows("airline-conversations")
    reached, recorded = [], []

    def body(ctx, arguments):
        reached.append(arguments)
        if recorded[-1].startswith("Error"):
            raise Declined("AIRLINE", recorded[-1])
        return recorded[-1]

    tools = {}
    for name in {t["reply"]["tool_calls"][0]["function"]["name"] for c in conversations for t in c["turns"]}:
        writes = name.startswith(("book", "cancel", "update", "send"))
        options = {"effect": "write", "intent": "all"} if writes else {"effect": "read"}
        tools[name] = Tool.from_schema(name, "", ANY, body, permission=None, **options)

    @tools["book_reservation"].compensate
    def cancel(result):
        return ToolCall("cancel_reservation", {"reservation_id": json.loads(result)["reservation_id"]})

    gate = await open_lite(*tools.values(), limits=Limits(same_error=10))
    for conversation in conversations:
        task = gate.task(str(conversation["id"]), ALICE)
        for turn in conversation["turns"]:
            recorded.append(turn["result"])
            (result,) = (await task.handle(turn["reply"])).results
            assert not result.replayed, conversation["id"]
            assert (result.data if result.ok else result.error.message) == turn["result"]
            assert reached[-1] == json.loads(turn["reply"]["tool_calls"][0]["function"]["arguments"])
    assert len(reached) == 843
    bookings = await gate.executions(task="150", tool="book_reservation")
    assert [e.state for e in bookings if e.state != "FAILED_FINAL"] == ["SUCCEEDED", "COMPENSATED", "SUCCEEDED"]


def same(one, other):
    """As JSON has it: true isn't 1, but 1.0 is."""
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(same(one[key], other[key]) for key in one)
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(same, one, other))
    return one == other and isinstance(one, bool) == isinstance(other, bool)


async def test_a_valid_value_arrives_untouched_and_an_invalid_one_never_as_it_is(open_lite):
    cases, seen = rows("json-schema-cases"), []

    async def body(ctx, arguments):
        seen.append(arguments["value"])

    def declare(number, case):
        schema = {"type": "object", "properties": {"value": case["schema"]}, "required": ["value"]}
        return Tool.from_schema(f"case{number}", "", schema, body, effect="read", permission=None)

    gate = await open_lite(*(declare(number, case) for number, case in enumerate(cases)))
    for number, case in enumerate(cases):
        seen.clear()
        await gate.task(str(number), ALICE).call(f"case{number}", json.dumps({"value": case["value"]}))
        assert same(seen, [case["value"]]) == case["valid"], case["id"]
    assert len(cases) == 923
