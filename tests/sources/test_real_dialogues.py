"""Recorded GPT-4o conversations, with every id declared `sourced`."""

import json
import subprocess
import sys

import pytest

from tests.sources.airline import player
from tests.support.data import rows
from tests.support.programs import ROOT


@pytest.mark.slow
def test_exactly_the_two_made_up_ids_are_stopped_across_processes(store):
    turns = [(dialogue["id"], turn) for dialogue in rows("airline-dialogues") for turn in dialogue["turns"]]
    calls = [turn["name"] for _, turn in turns if "name" in turn]
    names, stopped = sorted(set(calls)), []
    command = [sys.executable, "-m", "tests.sources.airline", store, *names]
    with (
        player(store, names) as here,
        subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as other,
    ):

        def there(*turn):
            print(json.dumps(turn), file=other.stdin, flush=True)
            return json.loads(other.stdout.readline())

        for number, (dialogue, turn) in enumerate(turns):
            if paths := (there if number % 2 else here)(dialogue, turn):
                stopped.append((dialogue, [path.rpartition(".")[2] for path in paths]))
    assert len(calls) == 572
    assert stopped == [(26, ["payment_id"]), (70, ["payment_id"])]
