import time

import httpx
from starlette.applications import Starlette
from starlette.routing import Mount

from callgate.server.console import ROUTES
from callgate.server.console.sessions import COOKIE, LINK, Session
from callgate.server.console.sign_in import link as sign_in_link
from callgate.store.tables import api_keys
from tests.console.desk import OPERATOR, busy, hidden, sign_in, submit, text
from tests.server import shop
from tests.server.serving import serving
from tests.support.gates import impatient
from tests.support.waiting import eventually


async def signed_in(client):
    return (await client.get("/console/approvals")).status_code == 200


async def test_signing_in_leads_back_and_sets_a_safe_cookie_without_the_key(served):
    key, client = await served.key("bob"), served.client()
    form = await client.get("/console/audit?tool=echo", follow_redirects=True)
    before = client.cookies["callgate_session"]
    for wrong in ("", "密钥", key[:-1] + "x", key[:-8] + "0" * 8):
        refused = await client.post(form.url, data={"csrf": hidden(form, "csrf"), "key": wrong})
        assert refused.status_code == 403 and "wrong, expired or revoked" in text(refused)
    assert (await client.post(form.url, data={"key": key})).status_code == 403
    assert not await signed_in(client)

    answer = await client.post(form.url, data={"csrf": hidden(form, "csrf"), "key": f" {key}\n"})
    cookie = answer.headers["set-cookie"]
    assert answer.headers["location"] == "/console/audit?tool=echo"
    assert "HttpOnly" in cookie and "SameSite=lax" in cookie and "Path=/console" in cookie
    assert key[-48:] not in cookie and before not in cookie
    assert hidden(await client.get("/console/audit"), "csrf") != hidden(form, "csrf")
    # The cookie opens the console only.
    assert (await client.get("/v1/approvals", headers={"Cookie": cookie.partition(";")[0]})).status_code == 401
    proxied = await served.client().get("/console/sign-in", headers={"X-Forwarded-Proto": "https"})
    assert "Secure" in proxied.headers["set-cookie"]


async def test_a_link_signs_in_and_leads_nowhere_but_the_console(served):
    store, client = served.gate._engine.store, served.client()
    key_id = api_keys.id_of(await served.key("bob"))
    link = await sign_in_link(store, key_id)
    for outside in ("//example.invalid", "https://example.invalid", "/console/../v1", "/console@x", "/console\\x"):
        answer = await client.get(httpx.URL(link).copy_add_param("next", outside))
        assert answer.headers["location"] == "/console"
    assert await signed_in(client)

    old, cookie = Session(key_id, ends_at=time.time() - 1), Session(key_id).seal(store.vault, COOKIE)
    for wrong in (link.partition("=")[2][:-9], old.seal(store.vault, LINK), cookie, "链接"):
        assert (await served.client().get("/console/sign-in", params={"link": wrong})).status_code == 403
    for wrong in (old.seal(store.vault, COOKIE), cookie[:-9], "x"):
        answer = await served.client().get("/console/audit", headers={"Cookie": f"callgate_session={wrong}"})
        assert answer.status_code == 303


async def test_a_session_holds_on_every_replica_until_sign_out_or_revocation(postgres_url, payments):
    gates = [shop.build(postgres_url, payments.url) for _ in range(2)]
    async with serving(gates[0]) as one, serving(gates[1]) as two:
        key = await one.key("bob", *OPERATOR)
        here, there, desk = await sign_in(one, "bob", key=key), two.client(), await busy(one, payments)
        there.cookies = here.cookies
        assert {(await there.get(page)).status_code for page in desk.pages} == {200}
        await submit(here, "/sign-out")
        assert not await signed_in(here) and not await signed_in(there)

        again = await sign_in(two, "bob", key=key)
        assert await signed_in(again)
        await api_keys.revoke(one.gate._engine.store, api_keys.id_of(key))

        async def ended():
            return not await signed_in(again)

        await eventually(ended)


async def test_no_route_serves_a_stranger_or_takes_a_form_from_elsewhere(desk, bob):
    nobody, other = desk.served.client(), await sign_in(desk.served, "eve", *OPERATOR)
    token, others = [hidden(await client.get("/console/audit"), "csrf") for client in (bob, other)]
    form = {"verdict": "approve", "revision": 0, "what": "all", "reason": "x"}
    guarded = [route for route in ROUTES if route.name.startswith("console") and "sign-in" not in route.path]
    assert len(guarded) >= 19
    for route in guarded:
        path = route.path_format.format(id=desk.approval, name="echo", anything="x")
        answer = await nobody.request("POST" if "POST" in route.methods else "GET", path)
        assert (answer.status_code, answer.headers["location"].partition("?")[0]) == (303, "/console/sign-in")
        assert "default-src 'none'" in answer.headers["content-security-policy"]
        assert answer.headers["cache-control"] == "no-store"
        if "POST" in route.methods:
            for csrf, site in (
                ("", "same-origin"),
                ("令牌", "same-origin"),
                (others, "same-origin"),
                (token, "same-site"),
            ):
                answer = await bob.post(path, data=form | {"csrf": csrf}, headers={"Sec-Fetch-Site": site})
                assert answer.status_code == 403
    assert (await desk.gate.approvals())[0].state == "pending" and await desk.gate.switches() == []


async def test_another_tenant_and_a_colleague_without_rights_see_and_change_nothing(desk, bob):
    await submit(bob, "/switches/disable", what="tool:echo", reason="incident-7")
    (switch,) = await desk.gate.switches()
    [write], [plan] = await desk.gate.executions(id=desk.unknown), await desk.gate.plans()
    foreigner = await sign_in(desk.served, "alice", *OPERATOR, "callgate:confirm", tenant="globex")
    for client in (foreigner, await sign_in(desk.served, "mallory")):
        for page in (
            *desk.pages,
            "/console/audit.csv",
            "/console/audit?user=alice&tenant=acme",
            "/console?tenant=acme",
        ):
            answer = await client.get(page, follow_redirects=True)
            assert answer.status_code in (200, 403, 404)
            assert not any(word in answer.text for word in ("A1024", "A1025", "onerror", "tidy-up", "incident-7")), page
        for path, form in {
            f"/approvals/{desk.approval}": {"verdict": "approve", "revision": 0},
            f"/executions/{desk.unknown}": {"happened": "yes", "note": "x", "revision": write.revision},
            f"/plans/{desk.plan}": {"action": "abort", "revision": plan.revision},
            "/settle?tool=create_refund": {"happened": "yes", "note": "x", write.id: write.revision},
            "/switches/disable": {"what": "all", "reason": "x", "tenant": "acme"},
            "/switches/enable": {"at": str(switch.at)},
        }.items():
            assert (await submit(client, path, **form)).status_code in (403, 404, 409), path
    assert "Unknown writes 0" in text(await foreigner.get("/console"))
    gate = desk.gate
    states = [(await gate.approvals())[0].state, (await gate.executions(id=desk.unknown))[0].state]
    assert [*states, (await gate.plans())[0].state] == ["pending", "UNKNOWN", "needs_attention"]
    assert await gate.switches() == [switch]


async def test_it_works_under_a_prefix(served):
    transport = httpx.ASGITransport(Starlette(routes=[Mount("/gate", served.app)]))
    link = await sign_in_link(served.gate._engine.store, api_keys.id_of(await served.key("bob")))
    async with httpx.AsyncClient(transport=transport, base_url=served.url, follow_redirects=True) as client:
        page = await client.get(f"/gate{link}")
        assert page.url.path == "/gate/console/approvals"
        assert '="/console' not in page.text and 'href="/gate/console/approvals?lang=zh"' in page.text


async def test_a_lost_store_is_said_plainly(postgres, postgres_url, payments):
    async with serving(impatient(shop.build(postgres_url, payments.url))) as served:
        client = await sign_in(served, "bob", *OPERATOR)
        postgres.stop()
        answer = await client.get("/console")
        postgres.start()
    assert answer.status_code == 503 and "The ledger can't be reached." in text(answer)
