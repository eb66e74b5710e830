import sys
import types

import pytest
from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

from callgate.store import vault
from tests.testing.evaluating import APP, Bank


@pytest.fixture(autouse=True)
def _cheap_secrets(monkeypatch):
    """Stretching the secret is most of the cost of each throwaway store."""
    monkeypatch.setattr(vault, "Scrypt", lambda salt, **cost: Scrypt(salt, **cost | {"n": 2}))
    # A cheap key mustn't enter the cache, or a later test's child process couldn't open its store.
    monkeypatch.setattr(vault, "_stretch", vault._stretch.__wrapped__)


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
