import json
from decimal import Decimal

import pytest

from tests.cli.running import ALICE, facts, refund


def test_a_repeated_call_is_replayed_within_its_task(cli, store, payments):
    cli.store = store
    first = facts(cli("call", *refund(), *ALICE, "--task", "t1"))
    again = cli.json("call", *refund(reason="reworded"), *ALICE, "--task", "t1")
    assert (first["status"], first["business id"]) == ("succeeded", "R1")
    assert (again["replayed"], again["execution_id"]) == (True, first["execution"])
    cli("call", *refund(), *ALICE, "--task", "t2")
    assert payments.refunded("A1024") == [50, 50]


def test_without_a_task_a_repeat_is_a_duplicate_until_it_is_allowed(cli, payments):
    first = cli.json("call", *refund(), *ALICE)["execution_id"]
    again = facts(cli("call", *refund(), *ALICE, code=6))
    assert (again["status"], again["next"].endswith(f"--allow-repeat {first}")) == ("duplicate", True)
    assert payments.refunded("A1024") == [50]
    for code in (0, 6):
        cli("call", *refund(), *ALICE, "--allow-repeat", first, code=code)
    assert payments.refunded("A1024") == [50, 50]
    figures = cli.json("stats")["total"]
    assert (figures["statuses"]["duplicate"], figures["duplicates"], figures["success_rate"]) == (2, 2, 1)


def test_a_key_holds_across_tasks(cli, payments):
    for task in ("t1", "t2"):
        cli("call", *refund(), *ALICE, "--task", task, "--key", "退款-1")
    assert payments.refunded("A1024") == [50]


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (refund(-5), "INVALID_ARGUMENTS"),
        (refund(order_id="B2048"), "PERMISSION_DENIED"),
        (("create_refund", '{"amount":'), "MALFORMED_ARGUMENTS"),
        (("cancel_order", '{"order_id":"A1024"}'), "UNKNOWN_TOOL"),
    ],
)
def test_a_refusal_exits_with_1(cli, payments, call, error):
    assert cli.json("call", *call, *ALICE, code=1)["error"]["code"] == error
    assert payments.requests == 0


def test_each_wrong_field_is_named(cli):
    shown = cli("call", "create_refund", '{"order_id":"A1024","amount":-1}', *ALICE, code=1).stdout
    assert "reason is required" in shown
    assert "amount must be greater than 0" in shown


def test_failed_waiting_and_unknown_have_their_own_exit_codes(cli, payments):
    payments.answer_next(400)
    assert facts(cli("call", *refund(), *ALICE, code=1))["status"] == "failed"
    assert facts(cli("call", *refund(800), *ALICE, code=3))["status"] == "needs_approval"
    payments.lose_next_reply()
    assert facts(cli("call", "pay_blind", '{"order_id":"A1025","amount":7}', code=4))["status"] == "unknown"
    assert [paid.amount for paid in payments.books()] == [7]


def test_a_dry_run_previews_and_pays_nothing(cli, payments):
    shown = facts(cli("call", *refund(), *ALICE, "--dry-run"))
    assert shown["status"] == "previewed"
    assert shown["preview"].startswith("Refund 50.00")
    assert payments.requests == 0


def test_a_command_holds_only_what_it_is_given(cli, payments):
    assert "--permission and --role" in cli("call", *refund(), code=1).stderr
    assert "no role 'suport'" in cli("call", *refund(), "--role", "suport", code=1).stderr
    assert payments.requests == 0
    cli("call", *refund(order_id="B2048"), "--permission", "a，refund:create, b", "--attribute", "department=wholesale")
    assert payments.refunded("B2048") == [50]


def test_it_acts_as_the_login_in_the_default_tenant(cli, monkeypatch):
    monkeypatch.setenv("LOGNAME", "dana")
    data = cli.json("call", "echo")["data"]
    assert (data["user"], data["tenant"]) == ("dana", "default")


def test_what_a_tool_prints_stays_out_of_the_json(cli):
    done = cli("call", "echo", "--json")
    assert json.loads(done.stdout)["status"] == "succeeded"
    assert "a tool's own print" in done.stderr


def test_arguments_come_from_standard_input_as_windows_saves_them(cli, payments):
    saved = '\ufeff{\r\n"order_id": "A1024", "amount": 49.90,\r\n"reason": "迟到"}\r\n'.encode()
    cli("call", "create_refund", "-", *ALICE, input=saved)
    assert payments.refunded("A1024") == [Decimal("49.90")]


def test_empty_standard_input_calls_nothing(cli):
    assert "empty" in cli("call", "echo", "-", input="\n", code=2).stderr
    assert cli.json("audit") == []


def test_people_dont_see_a_sensitive_value_and_programs_do(cli):
    assert "8642097" not in cli("call", "echo", '{"pin":"8642097"}').output
    assert cli.json("call", "echo", '{"pin":"8642097"}')["data"]["pin"] == "8642097"


def test_endless_standard_input_is_refused(cli):
    result = cli.json("call", "echo", "-", input='{"words":"' + "x" * 3_000_000, code=1)
    assert result["error"]["code"] == "TOO_LARGE"


def test_arguments_in_another_encoding_never_arrive_garbled(cli, payments):
    name, arguments = refund(reason="迟到了")
    saved = arguments.encode("gbk")
    assert "UTF-8" in cli("call", name, "-", *ALICE, input=saved, code=2).stderr
    assert "UTF-8" in cli("call", name, saved.decode("utf-8", "surrogateescape"), *ALICE, code=2).stderr
    assert payments.requests == 0


@pytest.mark.parametrize("option", ["--task", "--key", "--user", "--tenant", "--attribute"])
def test_an_unset_shell_variable_is_no_default(cli, payments, option):
    cli("call", *refund(), *ALICE, option, "", code=2)
    assert payments.requests == 0
