"""Real processes on both stores, with the waits that users get."""

import subprocess
import sys

import pytest

from tests.notify import shop, vendors
from tests.support.waiting import eventually_sync


@pytest.fixture
def spawn(store):
    """Gives a function that starts a process with these receivers."""
    processes = []

    def start(*servers):
        command = [sys.executable, shop.__file__, store, vendors.SECRET, *(server.url for server in servers)]
        processes.append(subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True))
        return processes[-1]

    yield start
    for process in processes:
        process.kill()
        process.communicate()


def ask(process, order):
    print(order, file=process.stdin, flush=True)
    made = process.stdout.readline().strip()
    assert made.startswith("ap_")
    return made


def test_notices_survive_a_kill_and_a_refusal_and_a_slow_receiver_delays_nothing(spawn, serve):
    slow, quick = serve(vendors.Feishu), serve(vendors.Feishu)
    slow.go.clear()
    first = spawn(slow, quick)
    made = [ask(first, "A1")]
    eventually_sync(lambda: slow.requests)

    made.append(ask(first, "A2"))
    eventually_sync(lambda: all(one in quick.text for one in made))
    # The call was answered and the other receiver told, all within the slow one's first request.
    assert len(slow.requests) == 1

    made.append(ask(first, "A3"))
    first.kill()
    first.wait()
    refusals = [slow.refusal]
    slow.answer = lambda _: refusals and refusals.pop()
    slow.go.set()
    spawn(slow, quick)
    eventually_sync(lambda: all(one in slow.text and one in quick.text for one in made), within=60)
    assert not refusals and [slow.text.count(one) for one in made] == [1, 1, 1]
