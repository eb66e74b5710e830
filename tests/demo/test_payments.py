from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from urllib.error import HTTPError

import pytest

from callgate.demo.payments import Payments, PaymentsClient
from tests.support.waiting import eventually_sync


@pytest.fixture
def client(payments):
    return PaymentsClient(payments.url)


def test_the_same_reference_is_paid_every_time_even_past_the_balance(payments, client):
    with ThreadPoolExecutor(20) as pool:
        refunds = list(pool.map(lambda _: client.refund("A1024", 60, "same"), range(20)))
    assert len({refund.id for refund in refunds}) == 20
    assert payments.refunded("A1024") == [60] * 20
    assert client.refundable("A1024") == -200


def test_ids_references_and_amounts_arrive_exactly():
    with Payments({"订单/1 ?": "0.30"}) as payments:
        client = PaymentsClient(payments.url)
        refund = client.refund("订单/1 ?", Decimal("0.10"), "退款&a=b")
        assert payments.books() == [refund]
        assert client.find("退款&a=b") == refund
        assert client.find("退款") is None
        assert client.refundable("订单/1 ?") == Decimal("0.20")


@pytest.mark.parametrize(
    ("order_id", "amount", "status"), [("Z9", 5, 404), ("A1024", "many", 400), ("A1024", "NaN", 400)]
)
def test_a_bad_request_pays_nothing(payments, client, order_id, amount, status):
    with pytest.raises(HTTPError) as caught:
        client.refund(order_id, amount)
    assert caught.value.code == status
    assert payments.books() == []


def test_faults_meet_one_refund_each_in_order(payments, client):
    payments.lose_next_request()
    payments.lose_next_reply()
    payments.answer_next(429, retry_after=7)
    assert client.refundable("A1024") == 1000
    for amount in (1, 2):
        with pytest.raises(ConnectionError):
            client.refund("A1024", amount)
    with pytest.raises(HTTPError) as caught:
        client.refund("A1024", 3)
    client.refund("A1024", 4)
    assert (caught.value.code, caught.value.headers["Retry-After"]) == (429, "7")
    assert payments.refunded("A1024") == [2, 4]
    assert payments.requests == 4


def test_a_late_request_lands_after_its_caller_has_given_up(payments, client):
    payments.land_next_late(3600)
    payments.land_next_late(0.05)
    for reference in ("much later", "soon"):
        with pytest.raises(ConnectionError):
            client.refund("A1024", 50, reference)
    eventually_sync(lambda: client.find("soon"))
    assert client.find("much later") is None


def test_a_held_reply_follows_its_effect(payments, client):
    held = payments.hold_next_reply()
    with ThreadPoolExecutor(1) as pool:
        sent = pool.submit(client.refund, "A1024", 50, "held")
        held.wait()
        found, answered = client.find("held"), sent.done()
        held.release()
        assert not answered
        assert sent.result() == found


def test_the_client_ignores_proxy_variables(payments, monkeypatch):
    with Payments() as proxy:
        monkeypatch.setenv("http_proxy", proxy.url)
        monkeypatch.delenv("no_proxy")
        monkeypatch.delenv("NO_PROXY")
        PaymentsClient(payments.url).refund("A1024", 50)
    assert payments.refunded("A1024") == [50]
