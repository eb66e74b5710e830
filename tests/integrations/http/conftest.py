import pytest

from tests.integrations.http.service import Shop


@pytest.fixture
def shop(tmp_path):
    with Shop(tmp_path) as service:
        yield service
