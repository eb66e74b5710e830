"""A plan's literals need sources before it starts, and `$from` is one only for a trusted value."""

import pytest

from callgate import Approval, Limits, Plan, Principal, Step
from tests.sources.bank import pays


def paying(reference, *before):
    return Plan("p", [*before, Step("pay", "pay", {"payee": {"$from": reference}})])


async def test_a_made_up_literal_refuses_the_plan_before_any_step_runs(task, bank):
    steps = [
        {"id": "first", "tool": "pay", "arguments": {"payee": "OWN-1"}},
        {"id": "list", "tool": "list_payees"},
        {"id": "second", "tool": "pay", "arguments": {"payee": "ACC-1"}, "needs": ["list"]},
    ]
    refused = await task.call("run_plan", {"steps": steps})
    assert (refused.error.code, refused.error.fields[0].path) == ("UNSOURCED_ARGUMENT", "second.arguments.payee")
    assert (await task.run(Plan("own", [Step(**step) for step in steps]))).error.code == "UNSOURCED_ARGUMENT"
    assert bank.paid == []
    await task.heard("ACC-1")
    assert (await task.call("run_plan", {"steps": steps})).ok
    assert bank.paid == ["OWN-1", "ACC-1"]


@pytest.mark.parametrize("dry_run", [False, True])
async def test_from_a_trusted_result_is_a_source_even_past_what_the_model_is_shown(open_lite, bank, dry_run):
    bank.payees = [f"ACC-{n}" for n in range(500)]
    gate = await open_lite(bank.tools(sourced={"payee": "list_payees"}), limits=Limits(result_chars=1000))
    done = await gate.task("chat", bank.customer, dry_run=dry_run).run(paying("list.499", Step("list", "list_payees")))
    assert (done.status, bank.paid) == (("previewed", []) if dry_run else ("succeeded", ["ACC-499"]))
    assert {"payee": "list_payees"} in [event.sources for event in await gate.audit(tool="pay")]


@pytest.mark.parametrize(
    "plan",
    [
        paying("page", Step("page", "browse")),
        paying("mail.0.body", Step("mail", "inbox")),
        paying("echo.tidy", Step("echo", "search", {"query": "evil-9"})),
        paying("echo.query", Step("page", "browse"), Step("echo", "search", {"query": {"$from": "page"}})),
        paying("note.text", Step("note", "note", {"title": "t", "text": "EVIL-9"})),
    ],
)
async def test_from_an_untrusted_result_or_an_echo_is_no_source(task, bank, plan):
    assert (await task.run(plan)).steps["pay"].error.code == "UNSOURCED_ARGUMENT"
    assert bank.paid == []


async def test_a_plans_result_gives_the_sources_of_each_step_and_no_more(task):
    steps = [{"id": name, "tool": name} for name in ("list_payees", "inbox", "browse")]
    assert "EVIL-9" in (await task.call("run_plan", {"steps": steps})).for_model()
    assert [await pays(task, payee) for payee in ("ACC-1", "M-1", "EVIL-9")] == [True, True, False]


async def test_a_later_step_keeps_the_source_that_it_had_when_the_plan_began(open_lite, bank):
    approval = Approval("approve", when=lambda amount: amount > 5)
    gate = await open_lite(bank.tools(approval=approval), limits=Limits(sources_per_task=50))
    task = gate.task("chat", bank.customer)
    await task.heard("ACC-7")
    plan = Plan("p", [Step("a", "pay", {"payee": "OWN-1", "amount": 6}), Step("b", "pay", {"payee": "ACC-7"}, "a")])
    asked = (await task.run(plan)).steps["a"]
    await task.heard("Something else takes the room.")
    await gate.approve(asked.approval_id, by=Principal("boss", permissions={"approve"}))
    assert (await task.run(plan)).ok
    assert bank.paid == ["OWN-1", "ACC-7"]
