"""What is refused before any step runs."""

import json

import pytest

from callgate import Limits, Plan, Step, tool
from tests.plans.orders import ALICE, PLAN

X = {"item": "x"}
GOOD = Step("good", "create_order", X)


@pytest.mark.parametrize(
    ("steps", "code", "words"),
    [
        ([Step("bad", "charge", X, ["b"]), Step("b", "notify", X, ["bad"])], "INVALID_ARGUMENTS", "cycle"),
        ([Step("bad", "charge", {"item": {"$from": "bad.item"}})], "INVALID_ARGUMENTS", "cycle"),
        ([Step("bad", "teleport")], "UNKNOWN_TOOL", ""),
        ([Step("bad", "refund", X)], "UNKNOWN_TOOL", ""),
        ([Step("bad", "notify", X)], "PERMISSION_DENIED", ""),
        ([Step("bad", "charge", {"item": {"$from": "god.item"}})], "INVALID_ARGUMENTS", "good"),
        ([Step("bad", "charge", X, ["gone"])], "INVALID_ARGUMENTS", "no step gone"),
        ([Step("bad", "charge", {"item": {"$from": "good.item", "or": 1}})], "INVALID_ARGUMENTS", "reference"),
        ([Step("bad", "charge", X), Step("bad", "reserve_stock", X)], "INVALID_ARGUMENTS", "repeated"),
        ([Step("bad", "charge", {"item": ["x"]})], "INVALID_ARGUMENTS", "item"),
        ([Step("bad", "charge", {"item": {"$from": "good.item"}, "by": "boss"})], "INVALID_ARGUMENTS", "by"),
        ([Step("bad", "create_order", X)], "INVALID_ARGUMENTS", "same write as step good"),
        ([Step("a", "charge", X), Step("b", "reserve_stock", X), Step("bad", "charge", X)], "TOO_LARGE", ""),
    ],
)
async def test_an_unsound_plan_is_refused_whole_and_names_the_step(open_lite, orders, steps, code, words):
    gate = await open_lite(orders.tools(notify={"permission": "mail"}), limits=Limits(plan_steps=3))
    result = await gate.task("t", ALICE).run(Plan("p", [GOOD, *steps]))
    assert (result.status, result.error.code, orders.done()) == ("refused", code, [])
    assert "bad" in result.message and words in result.message
    assert (len(await gate.audit(kind="plan_refused")), len(await gate.plans())) == (1, 0)


async def test_a_thousand_steps_in_a_chain_count_as_one_call(open_lite):
    @tool(effect="read", permission=None)
    async def add_one(number: int):
        return {"sum": number + 1}

    steps = [Step(f"s{n}", "add_one", {"number": {"$from": f"s{n - 1}.sum"} if n else 0}) for n in range(1000)]
    gate = await open_lite([add_one], limits=Limits(calls_per_task=1))
    assert (await gate.task("t", ALICE).run(Plan("p", steps[::-1]))).steps["s999"].data == {"sum": 1000}


YAML = """\
id: order
steps:
  - id: order
    tool: create_order
    arguments: {item: 茶壶}
  - {id: stock, tool: reserve_stock, arguments: {item: {$from: order.item}}}
  - {id: charge, tool: charge, arguments: {item: {$from: order.item}}, needs: stock}
  - {id: notify, tool: notify, arguments: {item: {$from: order.item}}, needs: [charge]}
"""


@pytest.mark.parametrize(
    "text",
    [
        YAML,
        "\ufeff" + YAML.replace("\n", "\r\n"),
        json.dumps({"id": "order", "steps": [vars(step) for step in PLAN.steps]}, indent="\t"),
    ],
)
def test_a_plan_loads_however_it_was_saved(tmp_path, text):
    (tmp_path / "plan").write_bytes(text.encode())
    assert Plan.load(tmp_path / "plan") == PLAN


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("    arguments:", "    argumnets:", 5, "arguments"),
        ("needs: stock", "needs: stok", 7, "no step stok"),
        ("id: notify", "id: stock", 8, "repeated"),
        ("    tool: create_order\n", "", 3, "tool"),
        ("{item: 茶壶}", "{item: a, item: b}", 5, "item"),
    ],
)
def test_a_mistake_in_a_file_has_its_line_and_cause(tmp_path, old, new, line, cause):
    (tmp_path / "plan.yaml").write_text(YAML.replace(old, new), encoding="utf-8")
    with pytest.raises(ValueError, match=rf"plan\.yaml:{line}\b.*{cause}"):
        Plan.load(tmp_path / "plan.yaml")
