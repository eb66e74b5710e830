"""The model checker at a small bound, and proof that it can fail. `make explore` runs the full bound."""

import gc

import pytest

from explore import histories
from explore.__main__ import main
from explore.mutations import MUTATIONS
from explore.scenarios import SMALL
from explore.search import search


@pytest.fixture(autouse=True)
def _no_collector():
    """It would walk all the states again and again, and they hold no cycles."""
    gc.disable()
    yield
    gc.enable()


@pytest.mark.parametrize("scenario", SMALL, ids=str)
def test_no_interleaving_breaks_a_promise(scenario):
    found = search(scenario)
    assert found.broken is None, f"\n{found}"
    assert found.states > 100


def test_no_history_breaks_a_promise():
    answers, trace = histories.play(range(2000))
    assert trace is None, f"\n{trace}"
    kinds = {"succeeded", "replayed", "duplicate", "failed", "unknown", "held up", "already compensated"}
    assert set(answers) == kinds


@pytest.mark.parametrize("mutation", MUTATIONS, ids=lambda mutation: mutation.name)
def test_a_broken_condition_is_caught_with_a_short_trace(mutation):
    trace = mutation.catch()
    assert trace is not None
    assert len(trace.splitlines()) <= 30, trace


def test_the_command_fails_and_says_why_when_a_promise_is_broken(capsys):
    arguments = ["--small", "--only", "never"]
    assert main(arguments) == 0
    with next(mutation for mutation in MUTATIONS if "never" in mutation.name).applied():
        assert main(arguments) == 1
    assert "=> a false answer" in capsys.readouterr().out
