import pytest

from tests.chaos.proxy import Proxy
from tests.gate.conftest import books, open_gate

__all__ = ["books", "open_gate"]


@pytest.fixture
def proxy(postgres_url):
    with Proxy(postgres_url) as running:
        yield running
