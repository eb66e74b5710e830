from tests.cli.running import ADMIN, ALICE, BOB, refund


def test_disabled_writes_dont_run_until_they_are_enabled(cli, store, payments):
    cli.store = store
    scope = ("--system", "payments", "--writes-only")
    cli.make_store()
    assert cli("disable", *scope, "--reason", "对账中", *ADMIN).stdout == (
        "Disabled all writes to payments in every tenant.\n"
    )
    assert cli.json("call", *refund(), *ALICE, code=1)["error"]["code"] == "TOOL_DISABLED"
    cli("call", "get_order", '{"order_id":"A1024"}', *ALICE)
    assert cli("switches").stdout.splitlines()[1].endswith("carol (admin)  对账中")
    assert payments.requests == 0
    assert "Lifted" in cli("enable", *scope, *ADMIN).stdout
    cli("call", *refund(), *ALICE)
    assert payments.refunded("A1024") == [50]


def test_a_tenants_switch_stops_that_tenant_only(cli, payments):
    cli.make_store()
    assert cli.json("disable", "--reason", "incident", *BOB, "--tenant", "acme")["tenant"] == "acme"
    cli("call", *refund(1), *ALICE, "--tenant", "acme", code=1)
    cli("call", *refund(2), *ALICE)
    assert payments.refunded("A1024") == [2]


def test_a_switch_that_would_stop_nothing_is_an_error(cli):
    cli.make_store()
    assert "callgate:switch" in cli("disable", "--reason", "x", *ALICE, code=1).stderr
    assert "no tool named" in cli("disable", "--reason", "x", "--tool", "create_refnud", *ADMIN, code=1).stderr
    assert cli("switches").stdout == "Nothing is disabled.\n"


def test_enabling_another_scope_says_what_is_still_off(cli):
    cli.make_store()
    cli("disable", "--reason", "x", "--tool", "create_refund", *ADMIN)
    assert "Still disabled: all calls of create_refund" in cli("enable", *ADMIN, code=1).stderr
    assert "An admin made" in cli("enable", "--tool", "create_refund", *BOB, code=1).stderr
    assert [switch["tool"] for switch in cli.json("switches")] == ["create_refund"]
