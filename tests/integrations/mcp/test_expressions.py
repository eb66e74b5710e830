from decimal import Decimal

import pytest

from callgate import Context, Principal
from callgate.integrations.policy.expressions import Expression

CTX = Context(principal=Principal("alice", tenant="acme", roles={"clerk"}, attributes={"limit": 99.9}), task_id="t")
VALUES = {
    "price": 19.99,
    "qty": 3,
    "whole": 150.0,
    "long": Decimal("500.00000000000000000001"),
    "id": 2**64 + 1,
    "text": "600.10",
    "items": [{"price": 0.1}, {"price": 0.2}, {"price": 2}],
    "path": "笔记/a.txt",
    "type": "card",
    "absent": None,
}


def value(source):
    return Expression(source, VALUES).value(CTX, VALUES, arguments={"qty": 3})


@pytest.mark.parametrize(
    "source",
    [
        "price * qty == 59.97",
        "0.1 + 0.2 == 0.3 && -price < 0 && price - 0.99 == 19",
        "long > 500 && long < 500.00000000000000000002",
        "id > 18446744073709551616.0 && id % 2 == 1",
        "whole / 100 == 1.5 && 150 / 100 == 1.5 && whole == 150 && whole in [150, 0.5] && !(price in [19, 20])",
        "double(text) == 600.1 && int(price) == 19 && string(price) == '19.99' && string(whole) == '150'",
        "items.all(item, item.price >= 0.1) && items.exists(item, item.price + 0.1 == 0.3)",
        "items.filter(item, item.price < 1).map(item, item.price * 3) == [0.3, 0.6]",
        "items.exists_one(item, item.price > 0.2) && items[2.0].price == 2 && size(items) > 2.5",
        "path.startsWith('笔记/') && !path.contains('..') && path.matches('\\\\.txt$') && size(path) == 8",
        "absent == null && price != null && path != null && has(arguments.qty) && !has(arguments.absent)",
        "absent == null || absent > 1",
        "!(absent != null && absent > 1)",
        "!(absent == 'x') && absent != 'x' && absent != true",
        "type == 'card' && type in ['card', 'cash']",
        "ctx.principal.user == 'alice' && 'clerk' in ctx.principal.roles && price < ctx.principal.attributes.limit",
        "timestamp('2026-01-02T00:00:00Z') - timestamp('2026-01-01T00:00:00Z') == duration('24h')",
    ],
)
def test_it_holds(source):
    assert value(source) is True


@pytest.mark.parametrize(
    "source",
    [
        "text > 500",
        "text != 500",
        "!(text in [500, 600])",
        "absent > 1",
        "!(absent > 1)",
        "absent > 1 ? true : false",
        "double('1_0') > 1",
        "double('NaN') > 1",
        "qty / 0 > 1",
        "items.all(item, item.gone > 1)",
        "items.exists(item, item.gone > 1)",
        "items.exists_one(item, item.gone > 1)",
        "size(items.filter(item, item.gone > 1)) == 0",
        "[absent > 1]",
        "{'a': absent > 1}",
    ],
)
def test_it_has_no_value_and_the_error_holds_no_argument(source):
    with pytest.raises(ValueError, match="has no value") as fault:
        value(source)
    assert "600.10" not in str(fault.value)


def test_values_come_back_as_exact_json():
    made = value("{'total': price * qty, 'count': whole, 'id': id, 'long': long, 'all': [path, absent, true]}")
    assert made == {
        "total": 59.97,
        "count": 150,
        "id": 2**64 + 1,
        "long": VALUES["long"],
        "all": ["笔记/a.txt", None, True],
    }
    assert [type(made[name]) for name in ("total", "count")] == [float, int]


def test_many_items_that_fail_a_test_take_no_longer_than_any_others():
    rows = [{"text": None}] * 200
    exists, every = (Expression(f"rows.{macro}(row, row.text.contains('a'))", ["rows"]) for macro in ("exists", "all"))
    assert exists.value(CTX, {"rows": [*rows, {"text": "a"}]}) is True
    assert every.value(CTX, {"rows": [*rows, {"text": "b"}]}) is False
    for expression in (exists, every):
        with pytest.raises(ValueError, match="no value"):
            expression.value(CTX, {"rows": rows})


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("result.code", 0),
        ("has(result.code) && !has(result.error)", True),
        ("result.code + size(result)", 2),
        ("result.code + result.size()", 2),
        ("result.code == 0 && 'rows' in result", True),
        ("result.code + result['rows'][0].id", 7),
        ("result.rows.map(result, result.id)", [7]),
        ("(result).rows[0].id + result.code", 7),
    ],
)
def test_an_expression_has_every_field_that_it_can_reach(source, expected):
    assert Expression(source, ["result"]).value(CTX, {}, result={"code": 0, "rows": [{"id": 7}]}) == expected


def test_the_fields_that_an_expression_cant_reach_are_not_converted():
    class Rows(list):
        def __iter__(self):
            raise AssertionError

    assert Expression("result.code", ["result"]).value(CTX, {}, result={"code": 0, "rows": Rows()}) == 0
