"""Signing in with OpenID Connect, at a real provider on loopback."""

import hashlib
import json
import re
import shutil
import socket
import subprocess
import time
from pathlib import Path

import httpx
import pytest

from callgate import DeclarationError
from callgate.server import create_app
from callgate.server.console import sessions, sign_in
from tests.console.desk import ALICE, hidden, refund, submit, text
from tests.server import shop
from tests.server.serving import serving
from tests.support.node import installed
from tests.support.programs import require
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow
HERE = Path(__file__).parent
CLIENT = {"oidc_client_id": "callgate", "oidc_client_secret": "s3cret", "roles_claim": "realm_access.roles"}
SUPERVISOR = {"tenant": "acme", "realm_access": {"roles": ["supervisor", *(f"group-{n}" for n in range(500))]}}


@pytest.fixture(scope="module")
def provider(tmp_path_factory):
    """Its issuer. It insists on PKCE, on the client's secret and on a registered redirect URI."""
    folder = tmp_path_factory.mktemp("provider")
    (folder / "node_modules").symlink_to(installed(HERE / "package.json", "npm-console") / "node_modules")
    command = [require("node"), shutil.copy(HERE / "provider.mjs", folder)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        yield next(line.strip() for line in process.stdout if line.startswith("http://"))
        process.terminate()


@pytest.fixture
async def served(sqlite_url, payments, provider):
    async with serving(shop.build(sqlite_url, payments.url), issuer=provider, **CLIENT) as server:
        yield server


async def at_provider(browser, path):
    """The address at the provider to which a page of the console leads."""
    answer = await browser.get(path)
    while answer.headers["location"].startswith("/console/sign-in"):
        answer = await browser.get(answer.headers["location"])
    return httpx.URL(answer.headers["location"])


async def admitted(form, user="bob", claims=SUPERVISOR):
    """The address at which the provider sends the browser back, once the person has signed in there."""
    async with httpx.AsyncClient(verify=False) as there:
        page = (await there.get(form, follow_redirects=True)).url
        resume = (await there.get(page, params={"user": user, "claims": json.dumps(claims)})).headers["location"]
        return httpx.URL((await there.get(resume)).headers["location"])


async def through_provider(browser, path="/console/approvals", **who):
    return await browser.get(await admitted(await at_provider(browser, path), **who), follow_redirects=True)


async def signed_in(browser):
    return (await browser.get("/console/approvals")).status_code == 200


async def test_a_link_leads_through_the_provider_to_the_request(served):
    asked = await served.gate.task("t", ALICE).call("create_refund", refund(800))
    browser, path = served.client(), f"/console/approvals/{asked.approval_id}"
    form = await at_provider(browser, path)
    back = await admitted(form)
    page = await browser.get(back, follow_redirects=True)
    assert (page.status_code, page.url.path) == (200, path) and "bob · acme" in text(page)
    assert 'value="approve"' in page.text
    # The Back button.
    assert (await browser.get(back)).headers["location"] == path
    stranger = await through_provider(served.client(), path, user="carl", claims={"tenant": "acme"})
    assert stranger.status_code == 404


@pytest.mark.parametrize(("client_id", "secret", "status"), [("public", None, 200), ("callgate", "wrong", 403)])
async def test_a_client_has_the_right_secret_or_none(sqlite_url, provider, client_id, secret, status, caplog):
    options = {"issuer": provider, "oidc_client_id": client_id, "oidc_client_secret": secret}
    async with serving(shop.build(sqlite_url, ""), **options) as served:
        assert (await through_provider(served.client())).status_code == status
    assert ("invalid_client" in caplog.text) == (status == 403)


async def test_in_a_browser_a_link_on_another_site_ends_in_an_approval(served, browser):
    asked = await served.gate.task("t", ALICE).call("create_refund", refund(800))
    page, link = await browser.new_page(), f"{served.url}/console/approvals/{asked.approval_id}"
    await page.set_content(f'<a href="{link}">Decide</a>')
    await page.get_by_role("link").click()
    await page.fill("[name=user]", "bob")
    await page.fill("[name=claims]", json.dumps({"tenant": "acme", "permissions": ["refund:approve"]}))
    await page.get_by_role("button").click()
    await page.wait_for_url(link)
    await page.click("button[value=approve]")
    assert await eventually(lambda: served.gate.audit(kind="approval_approved", by="bob"))


async def test_it_leads_nowhere_but_the_console(served):
    browser = served.client()
    for outside in ("//example.invalid", "https://example.invalid/console", "/console/../v1", "/console\\x"):
        form = await at_provider(browser, httpx.URL("/console/sign-in/provider", params={"next": outside}))
        assert (await browser.get(await admitted(form))).headers["location"] == "/console"


async def test_two_tabs_sign_in_at_once_and_any_replica_finishes(served, sqlite_url, provider):
    browser = served.client()
    forms = {path: await at_provider(browser, path) for path in ("/console/tools", "/console/audit?tool=echo")}
    options = CLIENT | {"issuer": provider, "public_url": served.url}
    async with serving(shop.build(sqlite_url, ""), **options) as other:
        for path, form in forms.items():
            back = (await admitted(form)).copy_with(port=other.port)
            assert (await browser.get(back)).headers["location"] == path
    assert await signed_in(browser)


async def test_an_answer_that_is_not_for_this_sign_in_signs_nobody_in(served, monkeypatch):
    browser, other = served.client(), served.client()
    form = await at_provider(browser, "/console/tools")
    await at_provider(other, "/console/tools")
    back = await admitted(form)
    for client in (other, served.client()):
        assert "another browser" in text(await client.get(back)) and not await signed_in(client)
    for wrong in (
        back.copy_set_param("state", back.params["state"][:-9]),
        back.copy_set_param("code", "wrong"),
        back.copy_remove_param("code").copy_set_param("error", "access_denied"),
        await admitted(form.copy_set_param("nonce", "another")),
        await admitted(form.copy_set_param("client_id", "public")),
    ):
        refused = await browser.get(wrong)
        assert refused.status_code == 403 and not await signed_in(browser)
    assert "next=%2Fconsole%2Ftools" in refused.text
    monkeypatch.setattr(sign_in, "_AWAY_SECONDS", -1)
    assert "too long" in text(await through_provider(browser))


async def test_a_session_ends_on_signing_out_and_with_time(served, monkeypatch):
    here, there, colleague = served.client(), served.client(), served.client()
    for browser, user in ((here, "bob"), (there, "bob"), (colleague, "eve")):
        await through_provider(browser, user=user)
    assert "organization's account" in text(await submit(here, "/sign-out"))
    assert [await signed_in(browser) for browser in (here, there, colleague)] == [False, False, True]
    # A form can't lead to the provider, so it leads to the page with the link.
    assert (await there.post("/console/approvals/x")).headers["location"].startswith("/console/sign-in?")
    assert (await through_provider(here)).status_code == 200
    session = sessions.Session.unseal(served.gate._engine.vault, here.cookies["callgate_session"], sessions.COOKIE)
    assert session.ends_at <= time.time() + 3600


async def test_who_cannot_be_given_a_session_is_told_why(sqlite_url, provider):
    gone = {"carl"}
    gate = shop.build(sqlite_url, "", identity=lambda who: None if who.user in gone else who)
    async with serving(gate, issuer=provider, **CLIENT) as served:
        browser = served.client()
        assert "doesn't know your account" in text(await through_provider(browser, user="carl"))
        many = {"permissions": [hashlib.sha256(bytes(n)).hexdigest() for n in range(100)]}
        assert "than a session can hold" in text(await through_provider(browser, claims=many))
        await through_provider(browser)
        assert await signed_in(browser)
        gone.add("bob")
        assert not await signed_in(browser)


async def test_while_the_provider_is_down_a_key_leads_to_the_page(sqlite_url):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        issuer = f"http://127.0.0.1:{closed.getsockname()[1]}"
        async with serving(shop.build(sqlite_url, ""), issuer=issuer, **CLIENT) as served:
            browser = served.client()
            form = await browser.get("/console/tools", follow_redirects=True)
            assert form.status_code == 503 and "can't be reached" in text(form)
            action = re.search(r'method="post" action="([^"]*)"', form.text)[1]
            answer = await browser.post(action, data={"csrf": hidden(form, "csrf"), "key": await served.key("bob")})
            assert answer.headers["location"] == "/console/tools"


def test_half_a_setup_is_refused_at_once(sqlite_url):
    for options in (
        {"oidc_client_id": "callgate"},
        {"issuer": "https://login.example", "oidc_client_secret": "s3cret"},
        {"issuer": "http://login.example", "oidc_client_id": "callgate"},
        {"issuer": "https://login.example", "oidc_client_id": "callgate", "audience": "callgate"},
        {"public_url": "gate.example"},
    ):
        with pytest.raises(DeclarationError):
            create_app(shop.build(sqlite_url, ""), **options)
