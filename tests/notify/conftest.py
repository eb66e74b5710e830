import contextlib
import dataclasses

import pytest

from callgate import Gate, notify
from callgate.notify.timing import Timing
from tests.notify import vendors
from tests.notify.shop import refund

QUICK = Timing(poll=0.02, first_pause=0.01, longest_pause=0.05, first_retry_within=0.05, aside=0.05, longest_aside=0.2)


@pytest.fixture
def serve():
    """Gives a function that starts a vendor's server."""
    with contextlib.ExitStack() as stack:
        yield lambda vendor: stack.enter_context(contextlib.closing(vendor()))


@pytest.fixture
def hook(serve):
    return serve(vendors.Webhook)


@pytest.fixture
def unpaced(monkeypatch):
    for chat in (notify.Slack, notify.Feishu, notify.DingTalk, notify.WeCom):
        monkeypatch.setattr(chat, "_interval", 0)


@pytest.fixture
def new_gate(sqlite_url):
    """Gives a function that builds a gate whose notices wait for far less time than usual."""

    def build(*receivers, tools=(refund,), store=sqlite_url, timing=None, **options):
        gate = Gate(tools, store, notify=receivers, **{"console_url": "https://gate.example/"} | options)
        gate._notifying = dataclasses.replace(gate._notifying, timing=dataclasses.replace(QUICK, **timing or {}))
        return gate

    return build
