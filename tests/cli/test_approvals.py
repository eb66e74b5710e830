import pytest

from tests.cli.running import ALICE, BOB, facts, refund

LARGE = (*refund(800, reason="茶具碎了"), *ALICE, "--task", "t1", "--purpose", "a broken tea set")


@pytest.fixture
def asked(cli):
    return cli.json("call", *LARGE, code=3)["approval_id"]


def test_an_approved_call_is_committed_once(cli, store, payments):
    cli.store = store
    asked = cli.json("call", *LARGE, code=3)["approval_id"]
    assert facts(cli("approve", asked, *BOB, "--note", "saw the photo"))["state"] == "approved"
    assert payments.requests == 0
    assert [cli.json("commit", asked, *ALICE)["replayed"] for _ in range(2)] == [False, True]
    assert payments.refunded("A1024") == [800]
    assert cli("approvals").stdout == "No requests are pending.\n"
    (spent,) = cli.json("approvals", "--state", "any")
    assert (spent["state"], spent["decided_by"], spent["note"]) == ("spent", "bob", "saw the photo")


def test_an_approver_sees_all_that_the_decision_rests_on(cli, asked):
    shown = facts(cli("approvals"))
    assert shown.pop("expires")
    assert shown == {
        "approval": asked,
        "state": "pending",
        "revision": "0",
        "editable": "amount",
        "runs": "by itself once approved, in any open gate",
        "tool": "create_refund v1",
        "resource": "order:A1024",
        "requester": "alice",
        "task": "t1",
        "purpose": "a broken tea set",
        "preview": "Refund 800.00 of the 1000.00 left on order A1024.",
        "arguments": '{"order_id":"A1024","amount":800,"reason":"茶具碎了"}',
        "can be undone": "no",
        "approver": "someone else with refund:approve",
    }
    assert cli.json("approvals", asked)["id"] == asked


def test_a_decision_that_isnt_theirs_to_make_changes_nothing(cli, asked, payments):
    assert "may not decide" in cli("approve", asked, *ALICE, "--permission", "refund:approve", code=1).stderr
    assert "may not decide" in cli("approve", asked, "--user", "bob", code=1).stderr
    assert "no such request" in cli("approve", asked, *BOB, "--tenant", "other", code=1).stderr
    assert cli.json("commit", asked, *ALICE, code=3)["status"] == "needs_approval"
    assert payments.requests == 0


def test_only_its_requester_commits_an_approval(cli, asked, payments):
    cli("approve", asked, *BOB)
    assert "already been approved" in cli("approve", asked, *BOB, code=1).stderr
    for other in (["--user", "erin", "--role", "support"], [*ALICE, "--task", "t2"]):
        assert cli.json("commit", asked, *other, code=1)["error"]["code"] == "APPROVAL_INVALID"
    assert payments.requests == 0


def test_the_model_hears_why_it_was_rejected(cli, asked, payments):
    cli("reject", asked, *BOB, code=2)
    assert cli.json("reject", asked, *BOB, "--reason", "金额太大")["state"] == "rejected"
    assert "金额太大" in facts(cli("call", *LARGE, code=1))["error"]
    assert payments.requests == 0


def test_a_wrong_id_or_state_is_said(cli):
    cli.make_store()
    assert "no such request" in cli("approvals", "ap_0", code=1).stderr
    assert "pending" in cli("approvals", "--state", "open", code=2).stderr


def test_an_edit_makes_a_new_request_which_the_next_open_gate_runs(cli, asked, payments):
    for wrong, code in (('{"order_id": "A1025"}', 1), ('{"amount": -1}', 1), ("amount=700", 2), ("", 2)):
        cli("approve", asked, *BOB, "--arguments", wrong, code=code)
    edited = facts(cli("approve", asked, *BOB, "--arguments", '{"amount": 700.10}'))
    assert (edited["state"], edited["edit of"], payments.requests) == ("approved", asked, 0)
    cli("recover")
    assert list(map(str, payments.refunded("A1024"))) in (["700.10"], ["700.1"])
    assert facts(cli("approvals", edited["approval"]))["outcome"] == "succeeded"


def test_someone_elses_decision_is_reversed_only_with_its_revision(cli, asked):
    rejected = cli.json("reject", asked, "--user", "dan", "--role", "supervisor", "--reason", "no", "--revision", 0)
    for stale in ([], ["--revision", 0]):
        cli("approve", asked, *BOB, *stale, code=1)
    assert facts(cli("approve", asked, *BOB, "--revision", rejected["revision"]))["state"] == "approved"


def test_a_listing_shows_who_must_still_agree_and_what_else_was_paid(cli):
    cli("call", *refund(), *ALICE)
    asked = cli.json("call", "pay_large", '{"order_id": "A1024", "amount": 9}', *ALICE, code=3)["approval_id"]
    cli("approve", asked, "--user", "fay", "--permission", "finance")
    shown = facts(cli("approvals"))
    assert shown["approver"] == "someone else with refund:approve, and 2 others with finance"
    assert shown["still needed"] == "someone else with refund:approve, and someone else with finance"
    assert (shown["approved by"], "succeeded write of alice create_refund" in shown["related"]) == ("fay", True)
    assert cli.json("approvals")[0]["still_needed"] == ["refund:approve", "finance"]
