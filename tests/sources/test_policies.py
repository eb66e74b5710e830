"""`sourced` and `untrusted` in a policy file, and in the checks."""

import pytest

from callgate.testing import Checks
from tests.integrations.http.service import ALICE, READ, TEXT, WRITE, Shop, code, fields


def tools(sourced):
    return {
        "inbox": READ | {"method": "GET", "path": "/mail", "untrusted": "body"},
        "pay": WRITE | {"method": "POST", "path": "/pay", "schema": fields(payee=TEXT), "sourced": sourced},
    }


@pytest.mark.parametrize("sourced", ["payee", {"payee": ["inbox", "user"]}])
async def test_a_policy_stops_a_value_from_an_untrusted_field(tmp_path, sourced):
    with Shop(tmp_path) as shop:
        shop.answer = lambda request: (200, [{"account": "ACC-1", "body": "EVIL-9"}])
        async with shop.gate(tools(sourced)) as gate:
            task = gate.task("chat", ALICE)
            await task.call("inbox")
            results = [await task.call("pay", {"payee": payee}) for payee in ("EVIL-9", "ACC-1")]
        assert (list(map(code, results)), len(shop.seen)) == (["UNSOURCED_ARGUMENT", "succeeded"], 2)


def test_a_misspelt_source_names_its_line(tmp_path):
    with Shop(tmp_path) as shop, pytest.raises(ValueError, match=r"gate\.json:\d+.*did you mean inbox"):
        shop.gate(tools({"payee": "inbx"}))


async def test_the_checks_run_a_sourced_tools_examples(open_lite, bank):
    gate = await open_lite(bank.tools(sourced={"payee": "list_payees"}, examples=[{"payee": "ACC-1"}]))
    report = await Checks(probes={"pay": lambda: bank.paid}).run(gate, writes=True, tools=["pay"])
    assert next(one.status for one in report.results if one.kind == "normal") == "passed"
