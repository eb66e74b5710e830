"""What only a real process shows: its locale, its pipes and its log."""

import os
import re
import signal
import subprocess
import sys

import pytest
from typer.main import get_command

from callgate.cli import app
from tests.cli.running import ALICE, COMMAND, invoke, refund, spawn
from tests.support.programs import ROOT
from tests.test_packaging import OPTIONAL

DEMO = "callgate.demo:gate"


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


def test_a_closed_pipe_is_quiet_and_never_reads_as_a_refusal(folder, closed_pipe):
    paid = spawn("call", DEMO, *refund(reason="迟到了"), *ALICE, stdout=closed_pipe)
    assert (paid.returncode, paid.stderr) == (0, "")
    listed = spawn("audit", DEMO, "--json", stdout=closed_pipe)
    assert (listed.returncode, listed.stderr) == (141, "")
    assert "迟到了" in spawn("executions", DEMO, env={"LC_ALL": "C", "PYTHONIOENCODING": "ascii"}).stdout


def test_a_tools_exception_is_logged_as_text(folder):
    (folder / "a.py").write_text(
        "from callgate import Gate, tool\n"
        "@tool(effect='write', permission=None, intent='all')\n"
        "def send(words: str):\n"
        "    'Sends.'\n"
        "    raise RuntimeError(words)\n"
        "gate = Gate([send])\n"
    )
    done = spawn("call", "a.py", "send", '{"words":"\\u001b[2J"}')
    assert done.returncode == 4
    (line,) = done.stderr.splitlines()
    assert line.startswith("Warning: send")
    assert line.isprintable()
    assert "RuntimeError" in line


def test_an_interrupted_write_is_finished_and_recorded(cli, folder, payments):
    source = f"from tests.cli.shop import build\ngate = build({payments.url!r}, {cli.store!r})"
    (folder / "a.py").write_text(source)
    held = payments.hold_next_reply()
    command = [*COMMAND, "call", "a.py", "pay_blind", '{"order_id":"A1024","amount":7}']
    # A test run in the background has Ctrl-C ignored, which its children would inherit.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(command, env=os.environ | {"PYTHONPATH": str(ROOT)}, stderr=subprocess.PIPE) as call:
        signal.signal(signal.SIGINT, before)
        held.wait(60)
        call.send_signal(signal.SIGINT)
        held.release()
        assert (call.stderr.read(), call.wait()) == (b"", 130)
    assert [found["state"] for found in cli.json("executions")] == ["SUCCEEDED"]
    assert payments.refunded("A1024") == [7]


def test_help_loads_no_extra():
    script = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); from callgate.cli import main; main()"
    done = subprocess.run([sys.executable, "-c", script, "--help"], capture_output=True, text=True, check=True)
    assert "callgate demo" in done.stdout
    assert OPTIONAL.intersection(done.stdout.splitlines()[-1].split()) == set()


def test_the_version_is_shown():
    assert re.fullmatch(r"callgate \d+\.\d+\S*\n", invoke("--version").stdout)


@pytest.mark.parametrize("name", get_command(app).commands)
def test_every_command_has_help_and_is_in_the_manual(name):
    assert invoke(name, "-h").stdout.startswith(f"Usage: callgate {name}")
    assert re.search(rf"^\| `{name}[ `]", (ROOT / "docs/cli.md").read_text(encoding="utf-8"), re.MULTILINE)
