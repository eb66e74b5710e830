"""The figures, as Prometheus, its alert rules and `callgate stats` get them."""

import asyncio
import json
import re
import subprocess
from importlib import resources

import pytest
from prometheus_client.parser import text_string_to_metric_families
from typer.testing import CliRunner

from callgate import Principal
from callgate.cli import app
from tests.server import shop
from tests.server.serving import problem, refund, serving
from tests.support.programs import ROOT, require

RULES = resources.files("callgate.server") / "alerts.yml"
ALICE = Principal("alice", tenant="acme", roles={"agent"})


def samples(text):
    return [sample for family in text_string_to_metric_families(text) for sample in family.samples]


def total(text, name, **labels):
    return sum(s.value for s in samples(text) if s.name == f"callgate_{name}" and labels.items() <= s.labels.items())


def promtool(*words, **options):
    done = subprocess.run([require("promtool"), *words], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr


async def trade(one, two, payments):
    """Five refunds through two gates: made, repeated, invalid, denied and unknown."""
    await one.task("t1", ALICE).call(**refund())
    await two.task("t1", ALICE).call(**refund())
    await two.task("t1", ALICE).call(**refund("much"))
    await one.task("t2", Principal("carl", tenant="globex")).call(**refund())
    payments.lose_next_reply()
    await two.task("t1", ALICE).call(**refund(5, "A1025"))


async def test_every_replica_gives_the_figures_of_all_and_a_stranger_gets_none(store, payments):
    async with serving(shop.build(store, payments.url)) as one, serving(shop.build(store, payments.url)) as two:
        await trade(one.gate, two.gate, payments)
        key = await one.key("prometheus", "callgate:metrics", tenant="ops")
        for served in (one, two):
            text = (await served.client(key).get("/metrics")).text
            assert total(text, "calls_total", tool="create_refund", version="1") == 5
            assert total(text, "calls_total", status="succeeded") == 2
            for code in ("INVALID_ARGUMENTS", "PERMISSION_DENIED", "OUTCOME_UNKNOWN"):
                assert total(text, "call_errors_total", code=code) == 1
            assert total(text, "duplicates_total") == total(text, "unknown_writes") == 1
            assert total(text, "downstream_errors_total", system="payments") == 1
            assert total(text, "oldest_unknown_write_age_seconds") > 0
            assert total(text, "call_duration_seconds_bucket", le="+Inf") == 2
            assert (total(text, "task_calls_total"), total(text, "tasks_total")) == (5, 2)
        for stranger, status in ((one.client(), 401), (await one.caller("alice", roles=["agent"]), 403)):
            assert "callgate_" not in problem(await stranger.get("/metrics"), status)


async def test_no_caller_can_add_a_series_and_each_metric_is_valid_and_documented(served, agent):
    scraper, scrapes = await served.caller("prometheus", "callgate:metrics"), []
    for number in range(2):
        for name in (f"made_up_{number}", "echo"):
            task = served.gate.task(f"t{number}", Principal(f"u{number}", f"tenant{number}"), agent=f"a{number}")
            await task.call(name, {})
        scrapes.append((await scraper.get("/metrics")).text)
    before, after = ([(sample.name, sample.labels) for sample in samples(text)] for text in scrapes)
    assert before == after and total(scrapes[1], "calls_total", tool="(other)") == 2
    promtool("check", "metrics", input=scrapes[1])
    names = set(re.findall(r"^# TYPE (\w+)", scrapes[1], re.MULTILINE))
    assert names == set(re.findall(r"^\| `(callgate_\w+)`", (ROOT / "docs/metrics.md").read_text(), re.MULTILINE))
    assert {re.sub("_count$", "", used) for used in re.findall(r"(?<!:)callgate_\w+", RULES.read_text())} <= names


CALLS = {'calls_total{status="succeeded"}': "0+10x60"}
ALERTS = {
    "UnknownWrite": {"oldest_unknown_write_age_seconds{}": "0+60x60"},
    "FlaggedWrite": {"flagged_writes{}": "1x60"},
    "PlanNeedsAttention": {"plans_needing_attention{}": "1x60"},
    "NotScraped": {"tasks_total{}": "1x10"},
    "ToolFailing": {'call_errors_total{code="TIMEOUT"}': "0+1x60"},
    "OverSla": {"calls_over_sla_total{}": "0+1x60", "call_duration_seconds_count{}": "0+10x60"},
    "DownstreamErrors": {'downstream_errors_total{system="bank"}': "0+3x60"},
    "InvalidArguments": {'call_errors_total{code="INVALID_ARGUMENTS"}': "0+3x60"},
    "PermissionDenials": {'call_errors_total{code="PERMISSION_DENIED"}': "0+2x60"},
    "Duplicates": {"duplicates_total{}": "0+3x60"},
    "Rejections": {f'decisions_total{{decision="{word}"}}': "0+1x60" for word in ("approved", "rejected")},
}
# Each is under its threshold, and would be over it if the two replicas were added up.
CALM = {'downstream_errors_total{system="bank"}': "0+1.5x60", "duplicates_total{}": "0+1.5x60"}


def test_each_alert_fires_on_its_own_trouble_alone(tmp_path):
    def case(trouble, firing):
        series = [
            {"series": f'callgate_{name[:-1]},tool="pay",instance="{one}"}}'.replace("{,", "{"), "values": values}
            for name, values in ({"tasks_total{}": "1x60"} | CALLS | trouble).items()
            for one in "ab"
        ]
        expected = [{"labels": f'{{alertname="Callgate{name}"}}', "value": 1} for name in firing]
        query = {"expr": 'count by (alertname) (ALERTS{alertstate="firing"})', "eval_time": "40m"}
        return {"interval": "1m", "input_series": series, "promql_expr_test": [query | {"exp_samples": expected}]}

    assert re.findall(r"alert: Callgate(\w+)", RULES.read_text()) == list(ALERTS)
    cases = [case(CALM, []), *(case(trouble, [name]) for name, trouble in ALERTS.items())]
    (tmp_path / "cases.json").write_text(json.dumps({"rule_files": [str(RULES)], "tests": cases}))
    promtool("check", "rules", RULES)
    promtool("test", "rules", tmp_path / "cases.json")


async def test_the_command_leads_with_unknown_writes_and_agrees_with_the_server(
    served, sqlite_url, payments, monkeypatch
):
    monkeypatch.setenv("SHOP_STORE", sqlite_url)
    monkeypatch.setenv("SHOP_PAYMENTS", payments.url)

    async def stats(*words):
        return await asyncio.to_thread(CliRunner().invoke, app, ["stats", "tests.server.shop:gate", *words])

    assert (await stats()).stdout.startswith("Unknown writes: 0\n")
    await trade(served.gate, served.gate, payments)
    shown = (await stats()).stdout
    assert shown.startswith("Unknown writes: 1, oldest ") and "payments 1" in shown
    assert re.search(r"create_refund +1 +5 +40.0%", shown) and re.search(r"create_refund +1( +20.0%){3}", shown)
    assert "PERMISSION_DENIED 1" in (await stats("--tool", "create_refund")).stdout

    printed = json.loads((await stats("--json", "--tenant", "acme")).stdout)["total"]
    sent = (await (await served.caller("olga", "callgate:audit")).get("/v1/stats")).json()["total"]
    assert printed == sent | {"oldest_unknown": pytest.approx(sent["oldest_unknown"], abs=600)}
    assert (printed["calls"], printed["denied_rate"]) == (4, 0)
    later = json.loads((await stats("--json", "--since", "2999-01-01T00:00Z")).stdout)["total"]
    assert (later["calls"], later["unknown_open"]) == (0, 1)
    wrong = await stats("--tool", "nope")
    assert wrong.exit_code and "no tool named 'nope'" in wrong.stderr
