import json
import sys

import pytest

from tests.cli.running import invoke

TOOL = """\
from callgate import BlockingGate, Gate, tool
print("loading")

@tool(effect="read", permission=None)
def ping() -> str:
    "Answers."
    open("ran", "w").close()
    return "pong"

"""
GATE = TOOL + "gate = Gate([ping])\n"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


@pytest.mark.parametrize(
    ("app", "files"),
    [
        ("store_app:gate", {"store_app.py": GATE}),
        ("store_app.py", {"store_app.py": "\ufeff" + GATE}),
        ("我的 商店/my-app.py:gate", {"我的 商店/my-app.py": "from beside import gate", "我的 商店/beside.py": GATE}),
        ("pack/app.py:gate", {"pack/__init__.py": "", "pack/app.py": "from .made import gate", "pack/made.py": GATE}),
        ("json.py:gate", {"json.py": GATE}),
        ("a.py:Shop.front", {"a.py": TOOL + "class Shop: front = BlockingGate([ping])"}),
        ("a.py:make", {"a.py": TOOL + "def make(): return BlockingGate([ping])"}),
        ("a.py:make", {"a.py": TOOL + "async def make(): return Gate([ping])"}),
    ],
)
def test_every_way_to_name_a_gate(folder, app, files):
    write(folder, files)
    assert json.loads(invoke("call", app, "ping", "--json").stdout)["data"] == "pong"
    assert sys.modules["json"] is json


def test_a_gate_that_was_opened_on_import_is_left_open(folder):
    write(folder, {"opened.py": TOOL + "gate = BlockingGate([ping]).__enter__()"})
    invoke("call", "opened:gate", "ping")
    gate = sys.modules["opened"].gate
    try:
        assert [event.tool for event in gate.audit()] == ["ping"]
    finally:
        gate.__exit__()


@pytest.mark.parametrize(
    ("app", "text", "said"),
    [
        ("gone.py:gate", "", "There is no file gone.py."),
        ("gone.deeper:gate", "", "There is no module gone.deeper"),
        ("gone.yaml", "", "gone.yaml"),
        ("", "", "Write module:name or file.py:name"),
        ("a.py:", "", "Write module:name or file.py:name"),
        ("./a:gate", "", "Write module:name or file.py:name"),
        ("a.py:app", GATE, "a.py has nothing named 'app'. Did you mean a.py:gate?"),
        ("a.py:gate", "gate = 7", "a.py:gate is of type int"),
        ("a.py:ping", GATE, "a.py:ping is of type Tool"),
        ("a.py:make", "def make(store): ...", "a.py:make takes arguments"),
        ("a.py:make", "def make(): ...", "a.py:make is of type NoneType"),
        ("a.py:make", "def make():\n    1 / 0", "a.py:2: ZeroDivisionError"),
        ("a:gate", "\nimport not_installed", "a.py:2: ModuleNotFoundError: No module named 'not_installed'"),
        ("a.py", "import os\nos.environ['NOT_SET_ANYWHERE']", "a.py:2: KeyError: 'NOT_SET_ANYWHERE'"),
        ("a.py", "import json\njson.loads('')", "a.py:2: JSONDecodeError"),
        ("a.py", "\n\ngate = (", "a.py:3: SyntaxError"),
        ("a.py", "raise SystemExit(0)", "a.py:1: SystemExit"),
        ("a.py", TOOL.replace('effect="read"', 'effect="write"'), "intent"),
    ],
)
def test_a_bad_app_is_one_line_that_names_the_cause(folder, app, text, said):
    write(folder, {"a.py": text})
    done = invoke("audit", app, code=2)
    (line,) = done.stderr.removeprefix("loading\n").splitlines()
    assert said in line
    assert (done.stdout, [path.name for path in folder.iterdir()]) == ("", ["a.py"])


def test_debugging_shows_the_cause_whole(folder):
    write(folder, {"a.py": "1 / 0"})
    with pytest.raises(ValueError, match="ZeroDivisionError") as caught:
        invoke("audit", "a.py", env={"CALLGATE_DEBUG": "1"})
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


def test_a_missing_extra_names_its_install_command(folder, monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    assert invoke("serve", "a.py", code=2).stderr == (
        "Error: This needs the server extra: pip install 'callgate[server]'\n"
    )


@pytest.mark.parametrize(
    ("url", "said"),
    [
        ("mysql://app:hunter2@localhost/shop", "must start with sqlite:/// or postgresql://"),
        ("shop.db", "must start with sqlite:///"),
        ("sqlite:///:memory:", "name a file"),
        ("sqlite:///notes.txt", "notes.txt"),
        ("sqlite:///notes.txt/gate.db", "notes.txt"),
    ],
)
def test_a_bad_store_exits_with_5_and_runs_nothing(cli, folder, url, said):
    write(folder, {"notes.txt": "These are notes, and no database.\n" * 50})
    cli.store = url
    (line,) = cli("call", "echo", code=5).stderr.splitlines()
    assert said in line
    assert "hunter2" not in line


def test_a_missing_postgres_database_is_named_without_the_password(cli, postgres_url):
    cli.store = postgres_url.replace("@", ":hunter2@").rpartition("/")[0] + "/not_made"
    said = cli("audit", code=5).stderr
    assert "not_made" in said
    assert "hunter2" not in said


def test_a_wrong_secret_is_named_but_not_shown(cli):
    cli.make_store()
    (line,) = cli("audit", env={"CALLGATE_SECRET": "quite-another-one"}, code=5).stderr.splitlines()
    assert "secret" in line and "redacted" not in line
    assert "quite-another-one" not in line


def test_a_command_that_lists_decides_or_switches_makes_no_store(cli, folder):
    who = ("--user", "carol", "--permission", "callgate:admin")
    for words in (["audit"], ["approve", "ap_0", *who], ["disable", "--reason", "incident", *who]):
        assert f"no store at {folder / 'gate.db'}" in cli(*words, code=5).stderr
    assert "no store at" in cli("stats").stderr
    assert list(folder.iterdir()) == []
