import sys
import types

import pytest

from tests.cli.running import APP, Cli
from tests.cli.shop import build


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty current folder. What is imported from it is forgotten afterwards."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    yield tmp_path
    for name, module in list(sys.modules.items()):
        if str(getattr(module, "__dict__", {}).get("__file__")).startswith(str(tmp_path)):
            del sys.modules[name]


@pytest.fixture
def cli(folder, payments, sqlite_url, monkeypatch):
    """Runs commands in this process, on the test shop. A test may change `cli.store`."""
    runner = Cli(sqlite_url, lambda: build(payments.url, runner.store))
    module = types.ModuleType(APP)
    module.gate = runner.build
    monkeypatch.setitem(sys.modules, APP, module)
    return runner
