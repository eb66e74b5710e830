import pytest

from tests.chaos.proxy import Proxy
from tests.gate.conftest import books, open_gate

__all__ = ["books", "open_gate"]


@pytest.fixture
def proxy(postgres_url):
    with Proxy(postgres_url) as running:
        yield running


@pytest.fixture
def impatient(monkeypatch):
    """A call gives up on a store that can't be reached after one second instead of five."""
    for module in ("store", "drivers.lanes"):
        monkeypatch.setattr(f"callgate.store.{module}.PATIENCE", 1.0)
