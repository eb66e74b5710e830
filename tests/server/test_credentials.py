import dataclasses
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from joserfc import jwt
from joserfc.jwk import ECKey, KeySet, OctKey

from callgate import DeclarationError, Principal
from callgate.server import auth, create_app, tokens
from callgate.store.tables import api_keys
from tests.server import shop
from tests.server.serving import bearer, problem, refund, serving
from tests.support.waiting import eventually

SIGNER, NEXT_SIGNER = (ECKey.generate_key("P-256", {"kid": kid}) for kid in ("one", "two"))
ISSUER = {"issuer": "https://issuer.example", "audience": "callgate"}


def token(key=SIGNER, header=None, **changes):
    claims = {"iss": ISSUER["issuer"], "aud": "callgate", "exp": time.time() + 600, "sub": "alice", "tenant": "acme"}
    claims = {name: value for name, value in (claims | changes).items() if value is not None}
    return jwt.encode(header or {"alg": "ES256", "kid": key.kid}, claims, key)


def published(*signers):
    return KeySet(list(signers)).as_dict(private=False)


async def status_with(client, credential):
    return (await client.get("/v1/tools", headers=bearer(credential))).status_code


async def test_a_key_works_until_it_is_revoked_or_expires(store, payments):
    async with serving(shop.build(store, payments.url)) as served:
        ledger, client = served.gate._engine.store, served.client()
        kept, revoked = await served.key("alice", expires_in=3600), await served.key("张三")
        brief = await served.key("alice", expires_in=0.2)
        assert await status_with(client, revoked) == 200
        for _ in range(2):
            await api_keys.revoke(ledger, auth.key_id_of(revoked), by="olga")

        async def ended():
            return [await status_with(client, key) for key in (kept, revoked, brief)] == [200, 401, 401]

        await eventually(ended)
        assert await auth.principal_of_key_id(served.app, auth.key_id_of(revoked)) is None
        assert [key.state for key in await api_keys.listed(ledger)] == ["active", "revoked", "expired"]
        events = await served.gate.audit()
        assert [event.kind for event in events] == [*["key_created"] * 3, "key_revoked"]
        stored = repr([events, await ledger.read("SELECT * FROM callgate_api_keys")])
        assert not any(key[-48:] in stored for key in (kept, revoked, brief))


async def test_a_keys_id_is_not_a_credential(served):
    key, client = await served.key("alice"), served.client()
    assert await status_with(client, key) == 200
    for wrong in (key[:-48] + "0" * 48, key[:-1], auth.key_id_of(key), "a.b.c", token()):
        response = await client.get("/v1/tools", headers=bearer(wrong))
        problem(response, 401)
        assert response.headers["www-authenticate"].startswith("Bearer")


async def test_identity_narrows_a_key_and_never_widens_it(sqlite_url, payments):
    directory = {"alice": {"refund:create", "callgate:confirm"}}

    def identity(principal):
        granted = directory[principal.user]
        return None if granted is None else dataclasses.replace(principal, permissions=granted, roles=())

    async with serving(shop.build(sqlite_url, payments.url, identity=identity)) as served:
        key = await served.key("alice", roles=["agent"])
        agent = served.client(key)
        assert await auth.principal_of(served.app, key) == Principal("alice", "acme", {"refund:create"})
        directory["alice"] = set()
        assert (await agent.post("/v1/tasks/t/calls", json=refund())).json()["error"]["code"] == "PERMISSION_DENIED"
        directory["alice"] = None
        problem(await agent.post("/v1/tasks/t/calls", json=refund()), 401)
        del directory["alice"]
        problem(await agent.post("/v1/tasks/t/calls", json=refund()), 503)
        assert payments.requests == 0


async def test_a_jwt_needs_the_right_signature_issuer_audience_and_time(sqlite_url, payments, tmp_path):
    (tmp_path / "jwks.json").write_text(json.dumps(published(SIGNER)), encoding="utf-8-sig")
    async with serving(shop.build(sqlite_url, payments.url), jwks=tmp_path / "jwks.json", **ISSUER) as served:
        good = token(scope="a b", permissions=["c"], roles=["agent"], aud=["other", "callgate"])
        expected = Principal("alice", "acme", {"c", "refund:create"}, {"agent"})
        assert await auth.principal_of(served.app, good) == expected
        assert (await served.client(good).post("/v1/tasks/t/calls", json=refund())).json()["status"] == "succeeded"
        wrong = {
            "issuer": token(iss="https://other.example"),
            "audience": token(aud="other"),
            "no audience": token(aud=None),
            "expired": token(exp=time.time() - 600),
            "endless": token(exp=None),
            "early": token(nbf=time.time() + 600),
            "no user": token(sub=None),
            "odd tenant": token(tenant=["acme"]),
            "other signer": token(NEXT_SIGNER, {"alg": "ES256", "kid": "one"}),
            "unknown signer": token(NEXT_SIGNER),
            "hmac": token(OctKey.generate_key(256), {"alg": "HS256", "kid": "one"}),
            "unsigned": f"eyJhbGciOiJub25lIn0.{good.split('.')[1]}.",
            "header is a list": "W10.e30.AA",
            "dots": "..",
        }
        client = served.client()
        assert {why: await status_with(client, text) for why, text in wrong.items()} == dict.fromkeys(wrong, 401)


async def test_a_named_tenant_claim_is_required(sqlite_url, payments):
    gate = shop.build(sqlite_url, payments.url)
    async with serving(gate, jwks=published(SIGNER), tenant_claim="org", **ISSUER) as served:
        assert (await auth.principal_of(served.app, token(org=42))).tenant == "42"
        assert await auth.principal_of(served.app, token()) is None


@pytest.fixture
def issuer():
    class Keys(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked += 1
            self.send_response(200 if server.keys else 500)
            self.end_headers()
            self.wfile.write(json.dumps(server.keys).encode())

    with HTTPServer(("127.0.0.1", 0), Keys) as server:
        server.keys, server.asked, server.url = None, 0, f"http://127.0.0.1:{server.server_port}/jwks"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


async def test_the_issuers_keys_are_followed_through_outage_and_rotation(sqlite_url, payments, issuer, monkeypatch):
    async with serving(shop.build(sqlite_url, payments.url), jwks=issuer.url, **ISSUER) as served:
        client = served.client()
        monkeypatch.setattr(tokens, "_SOONEST_REREAD", 0)
        assert await status_with(client, token()) == 503
        issuer.keys = published(SIGNER)
        assert await status_with(client, token()) == 200
        issuer.keys = None
        assert [await status_with(client, token(key)) for key in (NEXT_SIGNER, SIGNER)] == [401, 200]
        issuer.keys = published(NEXT_SIGNER)
        assert await status_with(client, token(NEXT_SIGNER)) == 200
        monkeypatch.setattr(tokens, "_SOONEST_REREAD", 600)
        asked = issuer.asked
        assert [await status_with(client, token()) for _ in range(3)] == [401] * 3 and issuer.asked == asked


def test_half_a_jwt_setup_is_refused_at_once(sqlite_url, tmp_path):
    gate = shop.build(sqlite_url, "")
    with pytest.raises(DeclarationError, match="audience"):
        create_app(gate, jwks=published(SIGNER), issuer="https://issuer.example")
    with pytest.raises(DeclarationError, match=r"absent\.json"):
        create_app(gate, jwks=tmp_path / "absent.json", **ISSUER)


@pytest.mark.parametrize(
    ("options", "claims", "expected"),
    [
        ({}, {"scope": "callgate:admin", "scp": ["callgate:admin"]}, Principal("alice", "acme")),
        (
            {"permissions_claim": ["scope", "scp"]},
            {"scope": "a b", "scp": ["c"], "permissions": ["d"]},
            {"a", "b", "c"},
        ),
        (
            {"permissions_claim": "resource_access.gate.shop.roles", "roles_claim": "realm_access.roles"},
            {"resource_access": {"gate": {}, "gate.shop": {"roles": ["a"]}}, "realm_access": {"roles": ["agent"]}},
            {"a", "refund:create"},
        ),
        ({"roles_claim": "https://shop.example/roles"}, {"https://shop.example/roles": ["agent"]}, {"refund:create"}),
        ({"roles_claim": "realm_access.roles"}, {"realm_access": ["agent"], "roles": ["agent"]}, set()),
        ({"user_claim": "oid", "tenant_claim": "org.id"}, {"oid": "u1", "org": {"id": 7}}, Principal("u1", "7")),
        ({"user_claim": "oid"}, {}, None),
    ],
)
async def test_only_the_named_claims_make_the_principal(sqlite_url, options, claims, expected):
    async with shop.build(sqlite_url, "") as gate:
        app = create_app(gate, jwks=published(SIGNER), **ISSUER, **options)
        who = await auth.principal_of(app, token(**claims))
    assert (who.permissions if isinstance(expected, set) else who) == expected
