import pytest

from bench import load


@pytest.mark.timeout(400)
async def test_two_replicas_pay_each_refund_once_while_one_is_killed(postgres_url):
    done, _, faults = await load.run(postgres_url, seconds=2, clients=1, kills=1, seed=1)
    assert faults == dict.fromkeys(faults, 0)
    assert len(done.served) == 2 and done.answers["replayed"] and done.answers["no answer"]
    assert [len(done.payments.refunded(order)) for order in ("paid", "unpaid")] == [1, 1]
