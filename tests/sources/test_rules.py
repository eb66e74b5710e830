"""What is a word of the user's, and what a declaration means."""

import pytest
from pydantic import BaseModel, Field

from callgate import DeclarationError, Gate, tool
from callgate.contract.sources import words
from callgate.pipeline.call.sources import wanted
from tests.sources.bank import READ, WRITE


def is_in(value, said):
    needed = words.pieces_needed(value)
    return bool(needed) and set(needed) <= set(words.pieces_heard(said))


@pytest.mark.parametrize(
    ("said", "found", "absent"),
    [
        ("订单A1024退到原来的卡", ["A1024", "a1024", "Ａ１０２４"], ["A102", "1024", "A1024 ", "A1024\u200b", "卡"]),
        ("订单ａ１０２４，谢谢", ["A1024"], ["A102"]),
        ("Write to li@a.com.cn.", ["li@a.com.cn", "LI@A.COM.CN", "li"], ["li@a.com", "a.com.cn", "i@a.com.cn", "."]),
        ("<o'brien+x@a.com>", ["o'brien+x@a.com"], ["brien+x@a.com", "x@a.com"]),
        ("mia_li_3668's INV-20-7 (#W55)", ["mia_li_3668", "INV-20-7", "#W55", "W55"], ["mia_li", "INV-20", "7", ""]),
        ("A1,A2/A3;A4\nA5、A6", ["A1", "A2", "A3", "A4", "A5", "A6"], ["A", "A1A2"]),
        ("Pay 12.50 to Mia  Li in acme/web", ["12.50", "Mia Li", "acme/web"], ["12", "50", "Li Mia", "acme/we"]),
        ("转给张三100元", ["张三", "100"], ["张四", "张", "10"]),
        ("①A1024 ②A1025 №77", ["A1024", "A1025", "77"], ["1A1024"]),
        ("订单No.1024，1.A7 2.INV-8，3.5元，no.a1.com", ["1024", "A7", "INV-8", "3.5"], ["5", "a1.com", "102"]),
        ("ann/notes, bob/keys at 10:30 or 11:45", ["ann/notes", "bob/keys", "10:30"], ["ann/keys", "10:45"]),
        ("转给张小明，不是王小红", ["张小明", "王小红"], ["张小红", "王小明"]),
        ("주문A1024를 취소", ["A1024"], ["A102"]),
        ("Zoe\u0308 Müller", ["Zoë", "MÜLLER"], ["Zoe", "ller"]),
    ],
)
def test_a_value_is_heard_only_as_whole_words(said, found, absent):
    assert [value for value in [*found, *absent] if is_in(value, said)] == found


class Payment(BaseModel):
    card_id: str
    amount: int = 0


class Mail(BaseModel):
    id: str
    body: str = Field(serialization_alias="text")


def order(**options):
    @tool(**WRITE, **options)
    def place(
        payments: list[Payment] = (),
        items: dict[str, int] | None = None,
        to: str | Payment | None = None,
        via: str = "post",
    ) -> list[Mail]: ...

    return place


@pytest.mark.parametrize(
    ("path", "arguments", "values"),
    [
        ("payments.card_id", {"payments": [{"card_id": "a", "amount": 1}, {"card_id": "b"}]}, ["a", "b"]),
        ("payments", {"payments": [{"card_id": "a", "amount": 1.0}]}, ["a", "1"]),
        ("items", {"items": {"SKU": 2}}, ["SKU", "2"]),
        ("items.*", {"items": {"SKU": 2}}, ["2"]),
        ("to.card_id", {"to": "bare"}, ["bare"]),
        ("to", {"to": None}, []),
        ("via", {"via": "post"}, []),
        ("via", {"via": ""}, [""]),
    ],
)
def test_a_path_names_every_value_under_it(path, arguments, values):
    assert [one.text for one in wanted(order(sourced=path), arguments)] == values


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"sourced": ("payment",)}, "did you mean payments"),
        ({"sourced": ("payments.card",)}, "did you mean card_id"),
        ({"sourced": ("payments.0.card_id",)}, "leave the index out"),
        ({"sourced": True}, "takes names"),
        ({"sourced": {"to": ()}}, "no source"),
        ({"untrusted": ("body",)}, "its result has no `body`"),
        ({"untrusted": 1}, "takes names"),
    ],
)
def test_a_path_that_leads_nowhere_is_refused_when_declared(options, said):
    with pytest.raises(DeclarationError, match=said):
        order(**options)


def test_a_source_must_be_a_trusted_tool_of_the_gate():
    @tool(**READ, untrusted=True)
    def browse(): ...

    with pytest.raises(DeclarationError, match="did you mean user"):
        Gate([order(sourced={"to": "users"})])
    with pytest.raises(DeclarationError, match="is untrusted"):
        Gate([browse, order(sourced={"to": "browse"})])
