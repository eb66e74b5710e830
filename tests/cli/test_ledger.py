import pytest

from tests.cli.running import ADMIN, ALICE, BOB, facts, refund

PAYMENT = '{"order_id":"A1025","amount":7}'


def leave_unknown(cli, tool="pay_blind"):
    return cli.json("call", tool, PAYMENT, code=4)["execution_id"]


def test_a_write_resolved_as_happened_is_replayed(cli, store, payments):
    cli.store = store
    payments.lose_next_reply()
    lost = leave_unknown(cli)
    shown = facts(cli("executions", lost))
    assert (shown["state"], shown["downstream key"]) == ("UNKNOWN", payments.books()[0].reference)
    settled = cli.json("resolve", lost, "--happened", "--note", "on the statement", "--result", '{"id":"R1"}', *BOB)
    assert (settled["state"], settled["business_id"]) == ("SUCCEEDED", "R1")
    assert cli.json("call", "pay_blind", PAYMENT)["replayed"]
    assert payments.refunded("A1025") == [7]


def test_a_write_resolved_as_not_happened_may_be_sent_again(cli, payments):
    payments.lose_next_request()
    lost = leave_unknown(cli)
    assert "callgate:resolve" in cli("resolve", lost, "--not-happened", "--note", "x", *ALICE, code=1).stderr
    cli("resolve", lost, "--not-happened", "--note", "not on the statement", *BOB)
    assert "Only an unknown" in cli("resolve", lost, "--happened", "--note", "x", *BOB, code=1).stderr
    cli("call", "pay_blind", PAYMENT)
    assert payments.refunded("A1025") == [7]


def test_a_tools_unknown_writes_are_settled_together_once_confirmed(cli, payments):
    for order in ("A1024", "A1025"):
        payments.lose_next_request()
        cli("call", "pay_blind", f'{{"order_id":"{order}","amount":7}}', "--task", order, code=4)
    together = ("resolve", "--tool", "pay_blind", "--not-happened", "--note", "none on the statement", *BOB)
    assert len(cli.json(*together, code=1)) == 2
    assert "No unknown write matches" in cli(*together, "--until", "2020-01-01", "--yes", code=1).stderr
    assert cli(*together, "--yes").stdout == "Settled 2 writes.\n"
    assert cli.json("executions", "--state", "unknown") == []


@pytest.mark.parametrize(
    "words",
    [[], ["--happened", "--not-happened"], ["--not-happened", "--result", "{}"], ["--happened", "--result", "{id:1}"]],
)
def test_resolve_never_guesses(cli, words):
    cli("resolve", "ex_0", "--note", "x", *BOB, *words, code=2)


def test_recover_settles_what_it_can_and_looking_settles_nothing(cli, payments, folder):
    payments.lose_next_reply()
    traceable = leave_unknown(cli, "pay_traceable")
    payments.lose_next_reply()
    blind = cli.json("call", "pay_blind", '{"order_id":"A1024","amount":9}', code=4)["execution_id"]
    (folder / "reachable").touch()
    for _ in range(2):
        assert [found["id"] for found in cli.json("executions", "--state", "unknown")] == [traceable, blind]
    summary, _, row = cli("recover").stdout.splitlines()
    assert (summary, row.split()[:2]) == ("Settled 1 write; 1 still open.", [blind, "UNKNOWN"])
    again = cli.json("recover")
    assert (again["settled"], [found["id"] for found in again["open"]]) == (0, [blind])
    assert payments.requests == 2


def test_executions_are_filtered(cli):
    cli("call", *refund(1), *ALICE, "--task", "t1")
    cli("call", *refund(2), *ALICE, "--task", "t2", "--tenant", "acme")
    for option, value in [("--task", "t2"), ("--tenant", "acme"), ("--business-id", "R2")]:
        assert [found["arguments"]["amount"] for found in cli.json("executions", option, value)] == [2]
    heading, *rows = cli("executions").stdout.splitlines()
    assert heading.split() == ["ID", "STATE", "TOOL", "BEGAN", "TENANT", "USER", "TASK", "DETAIL"]
    assert [row.split()[1] for row in rows] == ["SUCCEEDED", "SUCCEEDED"]
    assert cli("executions", "--attention").stdout == "No executions.\n"
    assert "no such execution" in cli("executions", "ex_0", code=1).stderr
    assert "UNKNOWN" in cli("executions", "--state", "lost", code=2).stderr


def test_purge_keeps_what_is_open_or_recent_and_the_trail_verifies(cli, store, payments):
    cli.store = store
    cli("call", *refund(), *ALICE)
    payments.lose_next_reply()
    lost = leave_unknown(cli)
    assert "callgate:admin" in cli("purge", "--older-than", "0", *BOB, code=1).stderr
    assert cli.json("purge", "--older-than", "1h", *ADMIN)["executions"] == 0
    assert "1 execution," in cli("purge", "--older-than", "0s", *ADMIN).stdout
    assert [found["id"] for found in cli.json("executions")] == [lost]
    cli("audit", "--verify")


def test_a_changed_secret_opens_the_same_ledger(cli, payments):
    cli("call", *refund(), *ALICE)
    cli("change-secret", *ADMIN, input="\n", code=2)
    cli("change-secret", *ADMIN, input="新的 secret\r\n")
    assert "secret" in cli("executions", code=5).stderr
    assert cli.json("call", *refund(), *ALICE, env={"CALLGATE_SECRET": "新的 secret"}, code=6)["replayed"]
    assert payments.refunded("A1024") == [50]
