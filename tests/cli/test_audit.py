import json
import re

import apsw
import pytest

from callgate import Principal
from callgate.demo.shop import AGENT, SUPERVISOR
from tests.cli.running import ALICE, refund


@pytest.fixture
def story(cli, payments):
    async def work(gate):
        task = gate.task("对话-1", AGENT, "包裹迟到了", agent="desk", prompt_version="v7")
        await task.call(*refund(-1))
        payments.lose_next_reply()
        await task.call(*refund())
        await task.call(*refund(reason="again"))
        asked = await task.call(*refund(800))
        await gate.approve(asked.approval_id, by=SUPERVISOR, note="saw the photo")
        await task.commit(asked.approval_id)
        await gate.task("other", Principal("erin", "acme")).call("echo", {"pin": "8642097"})

    cli.prepare(work)


def test_audit_is_searched_by_a_value_and_by_who_decided(cli, story):
    def found(*words):
        return json.loads(cli("audit", *words, "--json").stdout)

    assert [event["kind"] for event in found("--by", SUPERVISOR.user)] == ["approval_approved"]
    paid = next(event["business_id"] for event in found() if event["business_id"])
    assert {event["business_id"] for event in found("--value", paid)} == {paid}


def test_trace_tells_who_why_what_and_what_came_of_it(cli, story):
    told = re.sub(r"[-\d]{10} [:\d]{8}  | in \d+ ms| (ex|ap)_\w+", "", cli("trace", "对话-1").stdout)
    head, *entries = [entry.splitlines() for entry in told.split("\n\n")]
    assert head == [
        "task     对话-1",
        "user     alice",
        "purpose  包裹迟到了",
        "agent    desk",
        "prompt   v7",
        "calls    1 refused, 2 succeeded, 1 replayed, 1 needs_approval",
    ]
    assert entries[0][0] == 'create_refund {"order_id":"A1024","amount":-1,"reason":"late"}'
    assert [[line.strip() for line in entry if re.match(r"  \w", line)] for entry in entries] == [
        ["refused INVALID_ARGUMENTS"],
        ["claimed", "unknown OUTCOME_UNKNOWN (no answer)", "succeeded R1 (found)", "succeeded R1"],
        ["replayed R1"],
        ["approval_requested"],
        ["approval_approved by bob"],
        ["claimed approved by bob", "succeeded R2"],
    ]
    assert entries[4][0].startswith("update on create_refund")
    assert {event["task"] for event in cli.json("trace", "对话-1")} == {"对话-1"}
    assert "no task 'gone'" in cli("trace", "gone", code=1).stderr


def test_two_users_tasks_of_one_id_are_told_apart(cli):
    for user in ("alice", "erin"):
        cli("call", "echo", "--task", "t", "--user", user)
    assert re.findall(r"^user +(\w+)", cli("trace", "t").stdout, re.MULTILINE) == ["alice", "erin"]


def test_events_are_filtered_and_hold_no_secret(cli, story):
    def found(*filters):
        return [(event["tool"], event["status"]) for event in cli.json("audit", *filters)]

    for filters in (["--tenant", "acme"], ["--user", "erin"], ["--task", "other"], ["--tool", "echo"]):
        assert found(*filters) == [("echo", "succeeded")]
    assert found("--status", "REFUSED") == found("--code", "INVALID_ARGUMENTS") == [("create_refund", "refused")]
    assert len(found("--kind", "approval_approved", "--since", "1h")) == 1
    assert found("--until", "2020-01-01") == []
    assert "8642097" not in cli("audit").stdout + cli("audit", "--json").stdout
    cli("audit", "--state", "bad", code=2)


def test_a_cut_list_says_so_and_its_pages_join_up(cli, story):
    whole = [event["id"] for event in cli.json("audit")]
    done = cli("audit", "-n", "3")
    assert len(done.stdout.splitlines()) == 1 + 3
    assert f"--before {whole[-3]}" in done.stderr
    assert [event["id"] for event in cli.json("audit", "--before", whole[-3])] == whole[:-3]
    assert [event["id"] for event in cli.json("audit", "--after", whole[0], "-n", "2")] == whole[1:3]
    cli("audit", "--before", whole[1], "--after", whole[0], code=2)
    assert "--since" in cli("audit", "--after", "2026-03-01", code=2).stderr


def test_all_reads_every_page(cli, story, monkeypatch):
    monkeypatch.setattr("callgate.cli.pages._BATCH", 2)
    assert cli.json("audit", "--all") == cli.json("audit")


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE callgate_audit_events SET user_id = 'erin' WHERE kind = 'claimed'",
        "DELETE FROM callgate_audit_events WHERE kind = 'claimed'",
    ],
)
def test_verify_finds_an_edited_or_removed_event(cli, folder, damage):
    cli("call", *refund(), *ALICE)
    head = cli.json("audit", "--verify")["head"]
    assert "intact: 2 events" in cli("audit", "--head", head + "\r\n").stdout
    cli("audit", "--head", "", code=2)
    connection = apsw.Connection(str(folder / "gate.db"))
    connection.execute(damage)
    connection.close()
    assert "broken" in cli("audit", "--verify", code=1).stdout
