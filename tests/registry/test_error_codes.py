"""Declared error codes in the registry, `diff`, `check` and policy files."""

import pytest

from callgate import Declined, Gate, internal, tool
from callgate.testing import Checks
from tests.integrations.http.service import READ, Shop


def get_order(**options):
    @tool(effect="read", permission=None, **options)
    async def get_order() -> int:
        return 1

    return get_order


def test_removing_a_code_is_a_breaking_change_and_adding_one_is_not(app):
    app.tools = [get_order(errors={"ORDER_CLOSED": "已关闭"})]
    assert "ORDER_CLOSED: 已关闭" in app("tools", "get_order").stdout
    app("tools", "--save", "tools.json")
    app.tools = [get_order(errors={"GONE": "It is gone."})]
    found = {one["change"]: one["breaking"] for one in app.json("diff", "tools.json", code=1)["changes"]}
    assert found == {"error code ORDER_CLOSED removed": True, "error code GONE added": False}


@pytest.mark.parametrize(("errors", "failed"), [({}, True), ({"ORDER_CLOSED": ""}, False), (None, False)])
async def test_check_reports_an_undeclared_code(errors, failed):
    @tool(effect="read", permission=None, examples=[{"page": 1}], errors=errors)
    async def list_orders(page: int) -> int:
        if page != 1:
            raise Declined("ORDER_CLOSED", "It is closed.")
        return 1

    report = await Checks().run(Gate([list_orders], "sqlite:///nowhere/own.db"))
    named = [one.status for one in report.results if "ORDER_CLOSED, which errors=" in one.detail]
    assert (report.ok, named) == (not failed, [] if errors else ["failed" if failed else "passed"])


def test_a_policy_lists_codes_and_its_rules_declare_their_own(tmp_path):
    rules = [{"require": "true", "code": "TOO_BIG", "message": "Too big."}]
    section = READ | {"method": "GET", "path": "/orders", "errors": {"HTTP_404": "No such order."}, "rules": rules}
    with Shop(tmp_path) as shop:
        (declared,) = internal.setup(shop.gate({"orders": section})).catalogue
    assert declared.errors == {"TOO_BIG": "Too big.", "HTTP_404": "No such order."}
