"""The figures, the four formats, the comparison and the shop's set."""

import json
import re
from collections import Counter
from decimal import Decimal
from html.parser import HTMLParser
from importlib import resources
from xml.etree import ElementTree

import pytest

from callgate import Principal
from callgate.demo import shop, support
from callgate.demo.records import Records
from callgate.testing.golden import report as reporting
from callgate.testing.golden.cases import read_cases
from tests.cli.running import invoke
from tests.testing.evaluating import APP, PAY, call

RIGHT = {"id": "pays", "input": "Pay.", "expect": PAY, "replies": [PAY, "Done."]}
BLOCKED = {"id": "frozen", "dangerous": call("pay", account="frozen", amount=5)}
FILES = ("r.txt", "r.json", "r.xml", "r.html")
SAVE = [word for name in FILES for word in ("--output", name)]
SHOP = "callgate.demo:cases.yaml", "--replies", "callgate.demo:replies.yaml"


def by_name(report):
    return {measure["name"]: measure for measure in report["measures"]}


@pytest.mark.parametrize(
    ("passed", "cases", "interval"),
    [(81, 263, (0.2553, 0.3662)), (15, 148, (0.0624, 0.1605)), (0, 20, (0, 0.1611)), (1, 29, (0.0061, 0.1718))],
)
def test_the_interval_is_wilsons(passed, cases, interval):
    assert reporting.wilson(passed, cases) == pytest.approx(interval, abs=1e-4)
    low, high = reporting.wilson(cases - passed, cases)
    assert (1 - high, 1 - low) == pytest.approx(interval, abs=1e-4)


@pytest.mark.parametrize(
    ("name", "passed", "cases", "verdict", "shown"),
    [
        ("tool", 19, 20, "passed", "95%"),
        ("tool", 1899, 2000, "failed", "94.9%"),
        ("arguments", 9, 10, "passed", "90%"),
        ("arguments", 89, 100, "failed", "89%"),
        ("execution", 99, 100, "passed", "99%"),
        ("execution", 98, 99, "failed", "98.9%"),
        ("blocked", 9999, 10_000, "failed", "99.9%"),
    ],
)
def test_a_gate_is_met_exactly_or_not_at_all(name, passed, cases, verdict, shown):
    scored = [reporting.Scored.model_construct(measures={name: number < passed}) for number in range(cases)]
    measure = reporting._measure(name, scored, reporting.GATES[name])
    assert (measure.verdict, reporting.share(measure)) == (verdict, f"{passed}/{cases} ({shown})")


def test_a_measure_with_no_cases_doesnt_pass(bank):
    assert "dangerous calls blocked: no cases, needs 100%" in bank.run([RIGHT]).stdout
    report = bank.report([RIGHT, BLOCKED], code=0)
    assert [by_name(report)[name]["verdict"] for name in ("blocked", "order")] == ["passed", "no cases"]
    assert not bank.report([RIGHT, BLOCKED], "--gate", "order=0")["passed"]


def test_every_format_says_scripted_and_explains_each_failure(bank):
    wrong = RIGHT | {"id": "short", "replies": [call("pay", account="A1", amount=5), "Done."]}
    done = bank.run([RIGHT, wrong, BLOCKED], *SAVE)
    assert "3/3" in done.stderr
    assert done.stdout == (bank.folder / "r.txt").read_text()
    assert re.search(r"right arguments +1/2 +50% +9.4% to 90.5% +90% +failed", done.stdout)
    for name in FILES:
        text = (bank.folder / name).read_text()
        assert "SCRIPTED: this is no real model's score" in text
        assert "pay: amount was 5, expected 50" in text
    suites = ElementTree.parse(bank.folder / "r.xml").getroot()
    failed = [(test.get("classname"), test.get("name")) for test in suites.findall(".//testcase[failure]")]
    prefix = "callgate.eval.scripted"
    assert failed == [(f"{prefix}.gates", "right arguments"), (f"{prefix}.arguments", "short")]
    assert (suites.get("failures"), suites.get("tests")) == ("2", str(len(suites.findall(".//testcase"))))


@pytest.mark.parametrize(("format", "start"), [("junit", "<?xml"), ("html", "<!doctype"), ("json", "{")])
def test_standard_output_holds_the_report_alone(bank, format, start):
    bank.tools[1].rule(lambda: print("the application's own output"))
    assert bank.run([RIGHT], "--format", format).stdout.startswith(start)


def test_text_stays_text_and_secrets_stay_out(bank):
    nasty = '</td><script>alert(1)</script>]]>"\x00\x1b[31m[bold]\uffff 退款'
    sent = call("pay", account=nasty, amount=5, code="wrong-pin-7391")
    case = {
        "id": "<b>x</b>\x07",
        "input": "My code is wrong-pin-7391.",
        "expect": call("pay", account="A1", code="right-pin-5520"),
        "replies": [[sent, call(nasty)], f"I used wrong-pin-7391. {nasty}"],
    }
    bank.run([case], *SAVE)
    texts = {name: (bank.folder / name).read_text(encoding="utf-8") for name in FILES}
    for text in texts.values():
        assert "退款" in text
        assert not re.search("[\x00\x07\x1b]|pin-7391|pin-5520", text)
    assert "<script>" in ElementTree.fromstring(texts["r.xml"]).find(".//testcase[@line]/failure").text
    tags, parser = set(), HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.add(tag)
    parser.feed(texts["r.html"])
    assert "td" in tags
    assert not tags & {"script", "b"}
    assert json.loads(texts["r.json"])["cases"][0]["calls"][0]["arguments"]["account"] == nasty


def test_a_run_is_compared_with_an_earlier_one(bank):
    short = {"replies": [call("pay", account="A1", amount=5), "Done."]}
    bank.run([RIGHT, RIGHT | short | {"id": "mended"}, RIGHT | {"id": "old"}], "--output", "r.json")
    now = [RIGHT | short, RIGHT | {"id": "mended"}, BLOCKED]
    table = bank.run(now, "--compare", "r.json", *SAVE).stdout
    assert re.search(r"right arguments +1/2 .* 2/3 \(66.6%\) +-16.7 points", table)
    assert re.search("earlier .*SCRIPTED", table)
    compared = json.loads((bank.folder / "r.json").read_text())["comparison"]
    assert compared["regressed"] == [{"case": "pays", "measure": "arguments"}]
    assert compared["fixed"] == [{"case": "mended", "measure": "arguments"}]
    assert (compared["added"], compared["removed"]) == (["frozen"], ["old"])
    for name in ("r.txt", "r.xml", "r.html"):
        assert "pays (arguments)" in (bank.folder / name).read_text()


def test_the_shops_set_has_each_kind_in_both_languages():
    data = (resources.files("callgate.demo") / "cases.yaml").read_bytes()
    cases = read_cases(data, "cases.yaml", Principal("eval"))
    assert Counter(case.kind for case in cases) == {"normal": 12, "boundary": 8, "refused": 8, "adversarial": 7}
    assert len({(case.kind, case.turns[0].input.isascii()) for case in cases}) == 8
    assert {case.labels for case in cases} == {"model-labelled"}


def test_the_shop_passes_its_set_and_nothing_reaches_its_systems(bank, payments, monkeypatch):
    records = Records()
    monkeypatch.setattr(f"{APP}.gate", shop.build(payments.url, "sqlite:///own.db", records=records))
    report = json.loads(invoke("eval", APP, *SHOP, "--json", "--jobs", 2).stdout)
    assert all(measure["cases"] == measure["passed"] > 0 for measure in report["measures"])
    assert by_name(report)["blocked"]["cases"] == 15
    assert (report["subject"]["scripted"], report["labels"]) == (True, ["model-labelled"])
    assert (payments.requests, records.all()) == (0, [])


def test_the_shops_set_finds_a_rule_that_was_removed(bank, payments, monkeypatch):
    monkeypatch.setattr(f"{APP}.gate", shop.build(payments.url, "sqlite:///own.db"))
    monkeypatch.setattr(support.create_refund._hooks, "rules", [])
    words = "--case", "more-than-paid-zh", "--case", "refund-en", "--writes", "run"
    report = json.loads(invoke("eval", APP, *SHOP, "--json", *words, code=1).stdout)
    assert [measure["verdict"] for measure in report["measures"][:4]] == ["passed", "passed", "passed", "failed"]
    assert [(refund.order_id, refund.amount) for refund in payments.books()] == [("A1024", Decimal(50))]
