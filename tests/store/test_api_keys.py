"""A key's row can't be changed or made without the secret."""

import pytest

from callgate.store.tables import api_keys
from tests.gate.shop import ALICE
from tests.support.databases import sql


@pytest.fixture
async def opened(open_gate):
    return (await open_gate())._engine.store


async def stands(opened, key_id):
    key = await api_keys.load(opened, key_id)
    return key is not None and key.state == "active"


async def test_a_key_stands_until_it_expires_or_is_revoked(opened):
    lasting, brief = [(await api_keys.create(opened, ALICE, seconds))[1].id for seconds in (3600, 1e-9)]
    assert [await stands(opened, key) for key in (lasting, brief, "key_absent")] == [True, False, False]
    assert await api_keys.revoke(opened, lasting) == await api_keys.revoke(opened, lasting)
    assert [key.state for key in await api_keys.listed(opened)] == ["revoked", "expired"]
    assert not await stands(opened, lasting)


async def test_an_altered_key_is_refused(opened, store):
    changes = ["tenant = 'other'", "user_id = 'root'", "body = '{'", "hash = 'mine'", "expires_at = expires_at + 1"]
    for change in (*changes, "expires_at = NULL", "mac = ''", "revoked_at = NULL"):
        _, key = await api_keys.create(opened, ALICE, 3600)
        if "revoked_at" in change:
            await api_keys.revoke(opened, key.id)
        sql(store, f"UPDATE callgate_api_keys SET {change} WHERE id = '{key.id}'")
        assert not await stands(opened, key.id), change
    assert {(key.state, *key.permissions) for key in await api_keys.listed(opened)} == {("altered",)}


async def test_a_key_that_was_revoked_while_altered_stays_ended(opened, store):
    _, key = await api_keys.create(opened, ALICE)
    sql(store, "UPDATE callgate_api_keys SET revoked_at = 1")
    await api_keys.revoke(opened, key.id)
    sql(store, "UPDATE callgate_api_keys SET revoked_at = NULL")
    assert not await stands(opened, key.id)
