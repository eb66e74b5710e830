import re

import pytest

from callgate import Plan, Step
from callgate.demo.shop import AGENT, order_plan
from tests.cli.running import ALICE, BOB


def start(cli, plan):
    return cli.prepare(lambda gate: gate.task("t", AGENT).run(plan)).plan_id


def tree(done):
    return re.sub(r" (ex|ap)_\w+", "", done.stdout).partition("\n\n")[2].splitlines()


def test_plans_are_listed_and_drawn(cli, store):
    cli.store = store
    good, undone = start(cli, order_plan(id="茶壶")), start(cli, order_plan("samovar", id="samovar"))
    rows = [row.split()[:3] for row in cli("plans").stdout.splitlines()[1:]]
    assert rows == [[good, "succeeded", "茶壶"], [undone, "compensated", "samovar"]]
    assert [plan["id"] for plan in cli.json("plans", "--state", "compensated")] == [undone]
    assert tree(cli("plans", undone)) == [
        "samovar compensated",
        "└─ order: create_order compensated",
        "   └─ stock: reserve_stock compensated",
        "      └─ charge: charge_card failed CARD_DECLINED",
        "         └─ notify: notify_customer not run",
    ]
    assert "no such plan" in cli("plans", "samovar", code=1).stderr


def test_a_step_with_several_needs_is_drawn_once(cli):
    needs = {"a": [], "b": ["a"], "c": ["a"], "d": ["a", "b", "c"], "e": []}
    plan = Plan("p", [Step(name, "echo", {}, needs=after, optional=name == "e") for name, after in needs.items()])
    assert tree(cli("plans", start(cli, plan)))[1:] == [
        "├─ a: echo succeeded",
        "│  ├─ b: echo succeeded",
        "│  │  └─ d: echo succeeded (also needs c)",
        "│  └─ c: echo succeeded",
        "└─ e: echo succeeded (optional)",
    ]


def test_a_long_chain_stays_on_the_screen(cli):
    plan = Plan("p", [Step(f"s{n}", "echo", {}, needs=[f"s{n - 1}"] * (n > 0)) for n in range(40)])
    assert tree(cli("plans", start(cli, plan)))[-1] == " " * 48 + "└─ s39: echo succeeded (after s38)"


@pytest.fixture
def stuck(cli, payments):
    """Its first refund can't be undone, and its second has failed."""
    first = Step("first", "create_refund", {"order_id": "A1024", "amount": 1, "reason": "x"})
    cli.prepare(lambda gate: gate.task("other", AGENT).call("pay_blind", {"order_id": "A1025", "amount": 300}))
    second = Step("second", "create_refund", {"order_id": "A1025", "amount": 2, "reason": "x"}, needs=["first"])
    return start(cli, Plan("p", [first, second]))


def test_a_stuck_plan_is_retried_from_where_it_stopped(cli, stuck, payments):
    assert "callgate:resolve" in cli("plans", stuck, "--retry", *ALICE, code=1).stderr
    assert cli.json("plans", stuck, "--retry", *BOB, code=4)["state"] == "needs_attention"
    payments.orders["A1025"] += 2
    assert tree(cli("plans", stuck, "--retry", *BOB))[0] == "p succeeded"
    assert [paid.amount for paid in payments.books()] == [300, 1, 2]


def test_a_stuck_plan_is_aborted(cli, stuck, payments):
    cli("plans", stuck, "--abort", "--retry", *BOB, code=2)
    cli("plans", "--abort", *BOB, code=2)
    assert cli.json("plans", stuck, "--abort", *BOB)["state"] == "aborted"
    assert [paid.amount for paid in payments.books()] == [300, 1]
