"""`callgate lint`: each finding in English and Chinese, what it leaves alone, waivers and the readiness card."""

from collections import Counter
from datetime import date
from decimal import Decimal
from typing import Annotated

import pytest
from pydantic import BaseModel, Field

from callgate import Approval, Context, DeclarationError, Keyed, Quota, Tool, tool
from callgate.demo import shop
from callgate.registry.catalogue import Catalogue
from callgate.registry.facts import registry
from callgate.registry.lint import RULES, lint
from tests.support.data import rows
from tests.support.programs import ROOT

EN = 'Refund a paid order to the customer. Do not use it for an unpaid one, as in "Can I have my money back?"'
ZH = "把已支付订单的款项退还给客户。不要用于未支付的订单。例如“我要退款”。"


def text(description=""):
    return {"type": "string", "maxLength": 50, "description": description}


def made(description=EN, name="create_refund", required=(), hooks=(), options=(), **fields):
    schema = {"properties": {"order_id": text(), **fields}, "required": list(required), "additionalProperties": False}
    sound = {"effect": "write", "permission": "p", "intent": "all", "idempotent": Keyed(), "owner": "billing"}
    sound["sourced"] = [name for name in schema["properties"] if name.lower().endswith(("id", "sku", "skus", "meta"))]
    declared = Tool.from_schema(name, description, schema, lambda ctx, arguments: None, **sound | dict(options))
    for kind, hook in dict(hooks).items():
        getattr(declared, kind)(hook)
    return declared


def found(*tools):
    findings = lint(Catalogue(tools))
    assert all(finding.problem and finding.mend for finding in findings)
    return [
        f"{one.rule}:{one.argument}" if one.argument else one.rule
        for one in findings
        if not one.waived and one.severity != "hint"
    ]


IRREVERSIBLE = {"effect": "irreversible", "quota": Quota(calls=5), "resource": "order:{order_id}"}
PREVIEW = {"preview": lambda: "A refund."}
SEVEN = dict.fromkeys("abcdefg", text())


@pytest.mark.parametrize("description", [EN, ZH], ids=["en", "zh"])
@pytest.mark.parametrize(
    ("given", "finding"),
    [
        ({}, None),
        ({"sql": text()}, "do-everything:sql"),
        ({"shellCommand": text()}, "do-everything:shellCommand"),
        ({"命令": text()}, "do-everything:命令"),
        ({"q": text("The SQL statement to run.")}, "do-everything:q"),
        ({"q": text("要执行的 SQL 语句")}, "do-everything:q"),
        ({"url": text(), "method": text()}, "do-everything:url"),
        ({"command": {"enum": ["start", "stop"]}, "sql_dialect": text(), "zip_code": text()}, None),
        ({"user_id": text()}, "identity-argument:user_id"),
        ({"tenant": text()}, "identity-argument:tenant"),
        ({"用户ID": text()}, "identity-argument:用户ID"),
        ({"who": text("The id of the current user.")}, "identity-argument:who"),
        ({"who": text("当前登录用户的编号")}, "identity-argument:who"),
        ({"meta": {"type": "object", "properties": {"tenantId": text()}}}, "identity-argument:meta.tenantId"),
        ({"customer_id": text(), "user_agent": text(), "assignee_id": text()}, None),
        ({"approved_by": text()}, "approval-argument:approved_by"),
        ({"审批人": text()}, "approval-argument:审批人"),
        ({"ok": {"type": "boolean", "description": "Whether a manager has approved it."}}, "approval-argument:ok"),
        ({"ok": {"type": "boolean", "description": "是否已获得主管审批"}}, "approval-argument:ok"),
        ({"name": "refund"}, "name"),
        ({"name": "order_status"}, "name"),
        ({"name": "refund_create"}, "name"),
        ({"name": "createRefund"}, "name"),
        ({"name": "do_stuff"}, "name"),
        ({"name": "退款"}, "name"),
        ({"name": "billing.refund_order"}, None),
        ({"amount": {"type": "number", "minimum": 0}}, "unbounded-amount:amount"),
        ({"amount": text()}, "unbounded-amount:amount"),
        ({"n": {"type": "number", "description": "退款金额"}}, "unbounded-amount:n"),
        ({"amount": {"type": "number", "minimum": 0, "maximum": 9}, "latitude": {"type": "number"}}, None),
        ({"city": {"type": ["string", "null"]}}, "unbounded-string:city"),
        (
            {"day": {"type": "string", "format": "date"}, "sku": {"type": "string", "pattern": "^[A-Z]{3}$"}},
            "unbounded-date:day",
        ),
        ({"skus": {"type": "array", "items": text()}}, "unbounded-list:skus"),
        ({"skus": {"type": "array", "items": {"type": "string"}, "maxItems": 3}}, "unbounded-string:skus[]"),
        ({**SEVEN, "required": "abcdefg"}, "many-required"),
        ({**SEVEN, "required": "abcdef"}, None),
        ({"reason": text()}, "free-text-intent:reason"),
        ({"x": text("退款原因")}, "free-text-intent:x"),
        ({"reason": text(), "options": {"intent": ("order_id",)}}, None),
        ({"reason": {"enum": ["late", "broken"]}}, None),
        ({"options": {"idempotent": False}}, "no-lookup"),
        ({"options": {"idempotent": False, "settle": 1}, "hooks": {"lookup": lambda: None}}, None),
        ({"options": IRREVERSIBLE, "hooks": PREVIEW}, None),
        ({"options": IRREVERSIBLE | {"approval": None}, "hooks": PREVIEW}, "no-approval"),
        ({"options": IRREVERSIBLE | {"quota": None}, "hooks": PREVIEW}, "no-quota"),
        ({"options": IRREVERSIBLE}, "no-preview"),
        ({"options": {"approval": [Approval("boss"), Approval("finance")]}}, "no-resource"),
        ({"options": {"owner": None}}, "no-owner"),
        ({"options": {"sourced": ()}}, "unsourced"),
        ({"options": {"sourced": ()}, "hooks": {"authorize": lambda order_id: True}}, None),
        ({"收款人": text(), "hooks": {"authorize": lambda arguments: True}}, "unsourced"),
        ({"card": {"type": "object", "properties": {"id": text()}}}, "unsourced"),
        (
            {"card": {"type": "object", "properties": {"id": text()}}, "options": {"sourced": ("order_id", "card")}},
            None,
        ),
    ],
)
def test_a_tool_with_one_fault_has_that_finding_alone(description, given, finding):
    assert found(made(description, **given)) == ([finding] if finding else [])


@pytest.mark.parametrize(
    ("description", "findings"),
    [
        ("", ["short-description", "when-not-to-use"]),
        ("Refund. Not for gifts.", ["short-description"]),
        ("退款。请勿重复。", ["short-description"]),
        (EN + " More words." * 90, ["long-description"]),
        (ZH + "还有更多说明。" * 90, ["long-description"]),
        ("List the orders that are not yet paid, with a note on each.", ["when-not-to-use"]),
        ("查询用户是否被禁止登录，并返回不同系统的记录。", ["when-not-to-use"]),
        ("Refund a paid order. Use it when the customer wants money back; not to cancel an unpaid order.", []),
        ("Refund a paid order to the customer. Avoid it when the order is unpaid.", []),
        ("为已支付的订单退款。不得在订单未支付时使用。", []),
        ("為已支付的訂單退款，不適用於取消訂單。", []),
    ],
    ids=range(11),
)
def test_descriptions(description, findings):
    assert found(made(description)) == findings


@pytest.mark.parametrize(
    ("description", "argument", "is_program"),
    [
        ("Run any SQL against the database.", "query", True),
        ("Query the database with SQL.", "query", True),
        ("Runs a script on the server.", "script", True),
        ("在服务器上执行命令。", "input", True),
        ("Search orders by keyword. It does not run SQL.", "query", False),
        ("Run a code review on a change.", "text", False),
        ("按关键词搜索订单，不能执行 SQL。", "query", False),
    ],
)
def test_a_description_can_show_that_a_tool_does_everything(description, argument, is_program):
    assert (f"do-everything:{argument}" in found(made(description, **{argument: text()}))) == is_program


@pytest.mark.parametrize(
    ("one", "other", "overlap"),
    [
        ("Get the status of an order by its id.", "Fetch the current status of an order using its id.", True),
        ("根据订单号查询订单的物流状态。", "通过订单编号获取订单当前的物流状态。", True),
        (
            "Get an order by its id. Do not use it for tickets.",
            "Get a bill by its id. Do not use it for tickets.",
            False,
        ),
        ("根据订单号查询订单的物流状态。", "根据订单号查询订单的发票信息。", False),
    ],
)
def test_overlap(one, other, overlap):
    assert found(made(one, "get_order"), made(other, "get_shipment")).count("overlap") == 2 * overlap


def test_synonyms_name_the_odd_one_out_and_versions_dont_overlap():
    tools = [made(name=name) for name in ("get_order", "get_invoice", "fetch_ticket", "list_orders")]
    (finding,) = (one for one in lint(Catalogue(tools)) if one.rule == "synonyms")
    assert (finding.tool, finding.mend[:7]) == ("fetch_ticket", "Use get")
    assert found(made(), made(options={"version": 2})) == []


def test_typed_tools_are_read_at_every_depth():
    class Line(BaseModel):
        price: Annotated[Decimal, Field(gt=0)]

    @tool(effect="read", permission=None, owner="billing", description=ZH)
    def quote_order(ctx: Context, lines: list[Line], total: Annotated[Decimal, Field(gt=0, le=9)] | None = None): ...

    assert found(quote_order) == ["unbounded-amount:lines[].price", "unbounded-list:lines"]


TAKE_BACK = made(name="take_back", required=["order_id"], options={"hidden": True})
FIND = made(name="find_refund", options={"effect": "read", "hidden": True})


def undo(order_id):
    raise AssertionError("A hook is never run to list or judge its tool.")


def test_a_compensation_is_attached_with_or_without_its_tools_name(app):
    app.tools = bare, decorated, called = [made(name=name) for name in ("a_bare", "b_decorated", "c_called")]
    assert bare.compensate(undo) is undo
    assert decorated.compensate(tool="take_back")(undo) is undo
    assert called.compensate(undo, tool=("void", "take_back")) is undo
    assert [facts["compensation"] for facts in registry(app.tools)] == [[], ["take_back"], ["take_back", "void"]]
    with pytest.raises(DeclarationError, match="tool= takes a name"):
        made().compensate(tool=TAKE_BACK)


@pytest.mark.parametrize(
    ("named", "problem"),
    [
        ((), None),
        ("take_back", None),
        ("take_bak", "names 'take_bak', which is no tool"),
        ("take_bak", "did you mean take_back?"),
        (["take_back", "gone"], "names 'gone'"),
        ("find_refund", "a read"),
    ],
)
def test_a_compensation_must_name_a_write_of_the_gate(named, problem):
    declared = made()
    declared.compensate(undo, tool=named)
    findings = lint(Catalogue([declared, TAKE_BACK, FIND]))
    assert [(one.rule, one.severity) for one in findings] == [("compensation", "error")] * bool(problem)
    assert all(problem in f"{one.problem} {one.mend}" for one in findings)


@pytest.mark.parametrize(
    ("waive", "left"),
    [
        ({"identity-argument": "客服代查。"}, []),
        ({"identity-argument:user_id": "It names the customer."}, ["identity-argument:tenant"]),
        ({"identity-argument": " "}, ["identity-argument:user_id", "identity-argument:tenant", "waiver"]),
        ({"identity-argument": "Why.", "no-ownr": "Why."}, ["waiver"]),
        ({"identity-argument": "Why.", "no-owner": "Why."}, ["waiver"]),
    ],
)
def test_a_waiver_needs_a_reason_and_covers_only_what_it_names(waive, left):
    assert found(made(user_id=text(), tenant=text(), options={"waive": waive})) == left


def test_the_command_exits_with_1_on_an_error_and_runs_nothing(app, tmp_path):
    app.tools = [made(user_id=text())]
    assert "error [identity-argument] create_refund(user_id): " in (said := app("lint", code=1).stdout)
    assert "read ctx.principal" in said
    app.tools = [made(user_id=text(), options={"owner": None, "waive": {"identity-argument": "[b]客户[/b]"}})]
    assert app("lint").stdout.endswith("1 tool: 0 errors, 1 warning, 1 waived.\n")
    assert "Reason: [b]客户[/b]" in app("lint", "--report").stdout
    assert [one["waived"] for one in app.json("lint", "--strict", code=1)["findings"]] == ["[b]客户[/b]", None]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("names", "flagged"),
    [
        ("delete_order sendEmail crm.order_cancel get_or_create_user refund 删除订单", True),
        ("get_refund refund_status book_search list_transfers check_for_update transfer_fee_calculator", False),
    ],
)
def test_a_read_that_is_named_like_a_write(names, flagged):
    reads = [made(name=name, options={"effect": "read"}) for name in names.split()]
    assert [read.name for read in reads if ("write-as-read" in found(read)) != flagged] == []


def test_a_date_needs_both_bounds_or_a_rule():
    @tool(effect="read", permission=None)
    def list_orders(
        since: date,
        after: Annotated[date, Field(ge=date(2020, 1, 1))],
        ruled: date,
        within: Annotated[date, Field(ge=date(2020, 1, 1), le=date(2040, 1, 1))] | None,
    ) -> None: ...

    list_orders.rule(lambda ruled: None)
    assert [one for one in found(list_orders) if "date" in one] == ["unbounded-date:since", "unbounded-date:after"]
    assert found(made(due_date=text())) == ["unbounded-date:due_date"]


def test_the_text_that_tells_two_comments_apart_stays_in_the_intent():
    assert found(made(name="add_comment", body=text())) == []
    assert found(made(name="create_issue", body=text(), title=text())) == ["free-text-intent:body"]
    assert found(made(name="close_ticket", reason=text())) == ["free-text-intent:reason"]


def test_dangerous_findings_stand_alone_and_the_rest_are_grouped_by_rule(app):
    bare = "Refund a paid order to the customer. Do not use it for an unpaid one."
    app.tools = [made(bare, options={"effect": "read", "owner": None}), made(ZH, "get_order", options={"owner": None})]
    said = app("lint").stdout
    assert said.index("[write-as-read]") < said.index("Less urgent") < said.index("[no-owner]")
    assert (said.count("[no-owner]"), "Also in get_order." in said, said.count("[no-sample-question]")) == (1, True, 1)
    assert app("lint", "--all").stdout.count("[no-owner]") == 2


def test_the_card_answers_each_question(app):
    approval = Approval("boss", when=lambda amount: amount > 5)
    options = {"effect": "irreversible", "resource": "order:{order_id}", "system": "payments", "approval": approval}
    options |= {"idempotent": False, "intent": ("order_id",), "version": 3, "examples": [{}, {}]}
    app.tools = [made(amount={"type": "number", "minimum": 1, "maximum": 500}, options=options), TAKE_BACK]
    app.tools[0].compensate(undo, tool="take_back")
    app.options = {"roles": {"support": ["p"], "viewer": []}}
    card = app.json("lint", "--report")["cards"][0]
    assert card == {
        "tool": "create_refund",
        "touches": "order:{order_id} in payments; for holders of p (support); no check on the object",
        "worst_effect": "an irreversible write; amount up to 500; no quota",
        "repeat": "a call with the same order_id in the same task gets the first result, and doesn't run",
        "timeout": "after 30 s, it stays unknown until a person resolves it",
        "approval": "someone else with boss, when its condition holds",
        "undo": "by take_back",
        "version": "3, owned by billing",
        "tests": "2 examples for callgate check",
    }
    printed = app("lint", "--report").stdout
    assert all(answer in printed for answer in card.values())


def test_the_shop_is_clean(app):
    app.tools, app.options = shop.TOOLS, {"plan_tool": True}
    report = app.json("lint", "--strict")
    assert (report["ok"], [one for one in report["findings"] if one["severity"] != "hint"]) == (True, [])


@pytest.mark.parametrize(("language", "errors"), [("en", 1), ("zh", 11)])
def test_on_public_tools_every_error_is_a_users_id(language, errors):
    options = {"effect": "write", "permission": None, "intent": "all"}
    listed = rows(f"routing-{language}-tools")
    tools = [Tool.from_schema(function=lambda ctx, arguments: None, **row, **options) for row in listed]
    findings = lint(Catalogue(tools))
    named = [one.argument.lower().replace("_", "") for one in findings if one.severity == "error"]
    assert [name.endswith(("userid", "useridentifier")) for name in named] == [True] * errors
    counts = Counter(finding.rule for finding in findings)
    assert max(counts["overlap"], counts["short-description"], counts["synonyms"]) < len(tools) / 8


def test_the_manual_lists_every_rule():
    page = (ROOT / "docs" / "lint.md").read_text(encoding="utf-8")
    sections = {
        severity: page.partition(f"\n## {severity.title()}s\n")[2].partition("\n## ")[0] for severity in RULES.values()
    }
    listed = {
        rule: severity
        for severity, section in sections.items()
        for line in section.splitlines()
        for rule in line.partition(":")[0].split("`")[1::2]
    }
    assert listed == RULES
