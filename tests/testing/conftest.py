import sys
import types

import pytest

from tests.testing.evaluating import APP, Bank


@pytest.fixture
def bank(tmp_path, monkeypatch):
    made = Bank(tmp_path)
    module = types.ModuleType(APP)
    module.gate = made.gate
    monkeypatch.setitem(sys.modules, APP, module)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    return made
