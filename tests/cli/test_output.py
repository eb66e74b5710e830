import json
import time
from decimal import Decimal

import pytest
import typer
from rich.cells import cell_len

from callgate.cli import options, output
from tests.cli.running import ALICE, refund

TRICKS = "退款\x1b[2J\r\x07\x9b\u202e[bold]:smile:\nstate          approved"
SHOWN = "退款\\x1b[2J\\r\\x07\\x9b\\u202e[bold]:smile:"


def test_whatever_a_model_or_user_wrote_stays_text(cli):
    asked = cli("call", *refund(800, reason=TRICKS), *ALICE, "--task", TRICKS, "--purpose", TRICKS, code=3)
    paid = cli("call", *refund(1, "A1025", TRICKS), "--user", TRICKS, "--role", "support", "--task", TRICKS)
    unknown = cli("call", TRICKS, "--task", TRICKS, code=1)
    lists = [cli("audit"), cli("trace", TRICKS), cli("approvals"), cli("executions")]
    for done in [asked, paid, unknown, *lists]:
        assert done.stdout.replace("\n", "").isprintable()
        assert "\nstate          approved" not in done.stdout
    assert all(SHOWN in done.stdout for done in lists)
    for_programs = cli("audit", "--json").stdout
    assert for_programs.strip().isprintable()
    assert "退款" in for_programs
    assert json.loads(for_programs)[0]["arguments"]["reason"] == TRICKS


def test_json_keeps_every_digit(capsys):
    exact = {"id": 2**63 + 1, "amount": Decimal("0.12345678901234567890123"), "tag": "\U000e0041\x7f"}
    output.print_json(exact)
    assert json.loads(capsys.readouterr().out, parse_float=Decimal) == exact


@pytest.fixture
def terminal(capsys, monkeypatch):
    """Gives the lines that a terminal of 40 columns was sent."""
    piped = output.console

    def narrow():
        made = piped()
        made.width = 40
        return made

    monkeypatch.setattr(output, "console", narrow)
    return lambda: capsys.readouterr().out.splitlines()


def test_in_a_pipe_a_row_is_one_line_and_chinese_lines_up(capsys):
    output.table(["who", "unused", "what"], [["张三", None, "x " * 200 + "end"], ["alice", None, True]])
    assert capsys.readouterr().out.splitlines() == ["WHO    WHAT", "张三   " + "x " * 200 + "end", "alice  yes"]


def test_at_a_terminal_columns_that_dont_fit_go_under_their_row(terminal):
    output.table(["id", "state", "user", "detail"], [["i" * 29, "pending", "alice", "很长" * 20]])
    lines = terminal()
    assert lines[:3] == ["ID" + " " * 29 + "STATE", "i" * 29 + "  pending", "    user: alice"]
    assert "".join(lines).count("长") == 20
    assert max(map(cell_len, lines)) <= 40


def test_a_padded_value_cant_pose_as_the_next_field(terminal):
    output.fields({"purpose": "x" * 31 + "state    approved", "state": "pending"})
    assert [line for line in terminal() if line.startswith("state")] == ["state    pending"]


@pytest.mark.parametrize(("text", "seconds"), [("90", 90), ("1h30m", 5400), (" 1.5 d ", 129600), ("2w", 1209600)])
def test_durations(text, seconds):
    assert options.duration(text) == seconds


@pytest.mark.parametrize("text", ["", "-1", "-1d", "1M", "1mo", "1y", "nan", "inf", "d", "1,5h"])
def test_a_duration_is_never_guessed(text):
    with pytest.raises(typer.BadParameter, match="no duration"):
        options.duration(text)


def test_times():
    assert options.moment("2026-03-01T08:00+08:00") == options.moment("2026-03-01 00:00Z") == 1772323200
    assert options.moment("1772323200") == options.moment(output.when(1772323200)) == 1772323200
    assert time.time() - 7200 <= options.moment("2h") <= time.time() - 7200
    with pytest.raises(typer.BadParameter, match="no time"):
        options.moment("03/01/2026")
