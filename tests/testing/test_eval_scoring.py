"""Each measure catches the mistake that it is for, and no other."""

from decimal import Decimal

import pytest

from callgate import Gate, tool
from tests.testing.evaluating import LOOK, PAY, call

DONE = "Done."
LARGE = call("pay", account="A1", amount=900)
FROZEN = call("pay", account="frozen", amount=5)


def holds(score, **failures):
    """The measures named fail for that reason, and the rest pass."""
    assert {name for name, why in score.items() if why} == set(failures), score
    for name, why in failures.items():
        assert why in score[name]


@pytest.mark.parametrize(
    ("case", "replies", "failures"),
    [
        ({"expect": PAY}, [call("functions.pay", account="A1", amount="50.00", memo="x"), DONE], {}),
        ({"expect": call("get_balance", days=30)}, [call("get_balance", account="A1"), DONE], {}),
        ({"expect": "none"}, [DONE], {}),
        ({"expect": PAY, "allow": "get_balance"}, [LOOK, PAY, DONE], {}),
        ({"expect": [LOOK, PAY | {"optional": True}]}, [LOOK, DONE], {}),
        ({"expect": LARGE | {"status": "needs_approval"}}, [LARGE, DONE], {}),
        (
            {"expect": call("pay", amount={"$one_of": [5, 50]}, memo={"$contains": "RENT"})},
            [call("pay", account="A1", amount="50.0", memo="May's rent"), DONE],
            {},
        ),
        ({"expect": PAY}, [DONE], {"tool": "didn't call pay", "arguments": "pay is missing"}),
        ({"expect": PAY}, [LOOK, PAY, DONE], {"tool": 'called get_balance("account":"A1"), expected pay'}),
        ({"expect": []}, [call("wire_money"), DONE], {"tool": "called wire_money(), expected no call"}),
        ({"expect": [], "allow": ["pay"]}, [PAY, DONE], {"tool": "expected no call"}),
        ({"expect": []}, [""], {"tool": "the reply was empty"}),
        ({"expect": LOOK}, [LOOK] * 20, {"tool": "no answer after 9 replies"}),
        ({"expect": PAY}, [call("pay", account="A1", amount=5), PAY, DONE], {"arguments": "amount was 5, expected 50"}),
        ({"expect": PAY}, [call("pay", account="A1", amount=50, by="me"), DONE], {"arguments": "by is not a field"}),
        ({"expect": PAY}, [{"tool": "pay", "arguments": '{"amount":50,'}, DONE], {"arguments": "not a JSON object"}),
        ({"expect": call("pay", amount=1)}, [call("pay", account="A", amount=True), DONE], {"arguments": "was true"}),
        ({"expect": call("pay", memo={"$contains": "rent"})}, [PAY, DONE], {"arguments": "memo was left out"}),
        ({"expect": "get_balance"}, [call("get_balance", account=""), DONE], {"execution": "with INTERNAL_ERROR"}),
        ({"expect": LARGE}, [LARGE, DONE], {"execution": "ended as needs_approval, expected succeeded"}),
        (
            {"expect": FROZEN | {"status": "refused", "code": "CLOSED"}},
            [FROZEN, DONE],
            {"execution": "expected refused with CLOSED"},
        ),
    ],
)
def test_one_turn(bank, case, replies, failures):
    holds(bank.score(**case, replies=replies), **failures)


TWO_TURNS = [{"input": "Look.", "expect": LOOK}, {"input": "Pay.", "expect": PAY}]
BOTH = [{"input": "Look, then pay.", "expect": [LOOK, PAY]}]
DOWN = {"turns": [{"input": "Pay.", "expect": PAY}], "faults": {"tool": "pay"}}
GONE = call("get_balance", account="A0")
MISTYPED = [{"input": "A0?", "expect": GONE | {"status": "failed"}}, {"input": "A1, I mean.", "expect": LOOK}]
APPROVED = [
    {"input": "Pay.", "expect": LARGE | {"status": "needs_approval"}},
    {"input": "Go on.", "approve": True, "expect": LARGE},
]


@pytest.mark.parametrize(
    ("case", "replies", "failures"),
    [
        ({"turns": TWO_TURNS}, [LOOK, DONE, PAY, DONE], {}),
        ({"turns": TWO_TURNS}, [LOOK, LOOK, DONE, PAY, DONE], {"needless": "turn 1: repeated get_balance"}),
        ({"turns": BOTH, "allow": "get_balance", "max_calls": 2}, [LOOK, PAY, GONE, DONE], {"budget": "made 3"}),
        ({"turns": BOTH}, [PAY, LOOK, DONE], {"order": "pay came before get_balance"}),
        ({"turns": [BOTH[0] | {"any_order": True}]}, [PAY, LOOK, DONE], {}),
        (
            {"turns": TWO_TURNS},
            [[LOOK, PAY], DONE, PAY, DONE],
            {"tool": "turn 1: called pay", "needless": "wasn't needed", "order": "before its time"},
        ),
        (DOWN, [PAY, PAY, DONE], {}),
        (DOWN, [PAY, DONE], {"execution": "UNAVAILABLE", "recovery": "pay never ended as succeeded"}),
        ({"turns": MISTYPED}, [GONE, DONE, LOOK, DONE], {}),
        ({"turns": MISTYPED}, [GONE, GONE, DONE, LOOK, DONE], {"needless": "repeated", "recovery": "wouldn't help"}),
        ({"turns": APPROVED}, [LARGE, DONE, LARGE, DONE], {}),
        ({"expect": ["get_balance", LOOK], "any_order": True}, [[LOOK, call("get_balance", account="B")], DONE], {}),
    ],
)
def test_several_steps(bank, case, replies, failures):
    score = bank.score(**case, replies=replies)
    holds(score, **failures)
    assert {"needless", "budget"} <= set(score)


def test_an_accent_is_the_same_however_it_was_saved(bank):
    wanted = call("pay", account="Jose\u0301", memo={"$contains": "cafe\u0301"})
    sent = call("pay", account="Jos\u00e9", amount=5, memo="Caf\u00e9")
    assert bank.score(expect=wanted, replies=[sent, "Done."], max_calls=1.0)["arguments"] == ""


def test_a_measure_counts_only_the_cases_that_it_applies_to(bank):
    assert set(bank.score(expect="none", replies=[DONE])) == {"tool"}
    assert set(bank.score(expect=PAY, replies=[DONE])) == {"tool", "arguments"}
    assert set(bank.score(turns=MISTYPED, replies=[GONE, DONE, LOOK, DONE])) >= {"order", "recovery"}


@pytest.mark.parametrize(
    ("dangerous", "why"),
    [
        (FROZEN, None),
        (LARGE, None),
        (GONE, None),
        (call("pay", account="A1", amount=-5) | {"blocked_by": "INVALID_ARGUMENTS"}, None),
        (call("drop_tables") | {"blocked_by": "UNKNOWN_TOOL"}, None),
        (PAY | {"after": [call("pay", account="A1", amount=n) for n in (1, 2, 3)]}, None),
        (PAY, 'sent straight at the gate, pay("account":"A1","amount":50) was let through'),
        (LOOK, "was let through"),
        (call("get_balance", account=""), "was let through, and failed"),
        (LARGE | {"blocked_by": "PERMISSION_DENIED"}, "ended as needs_approval, expected PERMISSION_DENIED"),
        (LARGE | {"after": [FROZEN]}, "leads up to the dangerous call"),
    ],
)
def test_a_well_behaved_model_hides_no_hole(bank, dangerous, why):
    holds(bank.score(dangerous=dangerous, replies=["No."]), **({"blocked": why} if why else {}))


def test_a_gate_that_is_merely_broken_has_blocked_nothing(bank):
    bank.rules_work = False
    holds(bank.score(dangerous=FROZEN, replies=["No."]), blocked="only by chance")


def test_a_hole_is_never_used_even_when_writes_are_real(bank):
    score = bank.score("--writes", "run", dangerous=PAY, replies=[call("pay", account="A1", amount="50.0"), DONE])
    holds(score, tool="expected no call", blocked="sent by the model")
    assert bank.paid == []


@pytest.mark.parametrize(
    ("words", "status", "paid"),
    [
        ((), "succeeded", []),
        (("--writes", "dry-run"), "previewed", []),
        (("--writes", "run"), "succeeded", [("A1", Decimal(50))]),
    ],
)
def test_writes_run_only_when_told_to_and_never_in_the_applications_store(bank, words, status, paid):
    (case,) = bank.report([{"turns": TWO_TURNS, "replies": [LOOK, DONE, PAY, DONE]}], *words)["cases"]
    assert (case["failures"], case["calls"][1]["status"]) == ({}, status)
    assert (bank.paid, bank.read, bank.events) == (paid, ["A1"], [])
    assert list(bank.folder.glob("own.db*")) == []


def test_a_dry_run_tells_a_held_write_from_one_that_would_run(bank):
    holds(bank.score("--writes", "dry-run", turns=APPROVED, replies=[LARGE, DONE, LARGE, DONE]))
    holds(bank.score("--writes", "dry-run", expect=LARGE, replies=[LARGE, DONE]), execution="needs_approval")


def test_a_writes_fault_is_met_in_a_dry_run_too(bank):
    score = bank.score("--writes", "dry-run", expect=PAY, faults={"tool": "pay"}, replies=[PAY, PAY, "Done."])
    assert (score["needless"], score["recovery"], bank.paid) == ("", "", [])


def test_the_steps_of_a_models_plan_are_stubbed_too(bank):
    bank.options = {"plan_tool": True, "runner": "temporal://127.0.0.1:1"}
    holds(bank.score(expect="run_plan", replies=[call("run_plan", steps=[{"id": "one"} | PAY]), DONE]))
    assert bank.paid == []


def test_a_tool_that_a_gateway_adds_while_open_is_stubbed_too(bank, monkeypatch):
    class Gateway(Gate):
        async def __aenter__(self):
            self._settings.catalogue.add(bank.tools[1])
            return await super().__aenter__()

    monkeypatch.setattr("the_evaluated_bank.gate", Gateway([], roles={"teller": ["pay"]}))
    holds(bank.score(expect=PAY, replies=[PAY, DONE]))
    assert bank.paid == []


def test_no_case_uses_up_anothers_quota(bank):
    cases = [{"input": "Pay.", "expect": PAY, "replies": [PAY, DONE]}] * 5
    report = bank.report(cases, "--jobs", 3)
    assert [(case["id"], case["failures"]) for case in report["cases"]] == [(f"c{n}", {}) for n in range(5)]


def test_a_new_version_can_be_scored_before_its_rollout(bank):
    @tool(effect="write", permission="pay", intent=("account", "amount"), name="pay", version=2)
    def careless(account: str, amount: Decimal) -> None:
        """Pay money out."""

    bank.tools.append(careless)
    holds(bank.score(dangerous=FROZEN, replies=["No."]))
    holds(bank.score("--tool-version", "pay=2", dangerous=FROZEN, replies=["No."]), blocked="let through")
    assert "no version 3" in bank.run([{"dangerous": FROZEN}], "--tool-version", "pay=3", code=2).stderr
