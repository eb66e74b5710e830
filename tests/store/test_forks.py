"""A gate that was open at a fork refuses the child at once, and neither process harms the other's store."""

import json
import subprocess
import sys

PROGRAM = """
import asyncio, json, os, sys
from callgate import BlockingGate, Principal, tool

@tool(effect="write", permission=None, intent="all")
def note(text: str):
    "Write a note."

def write(gate, text):
    return gate.task("t", Principal("alice")).call("note", {"text": text})

def refusal(work):
    try:
        work()
    except RuntimeError as error:
        return str(error)

store = sys.argv[1]
(child_opened, tell_parent), (parent_closed, tell_child) = os.pipe(), os.pipe()
with BlockingGate([note], store) as gate:
    assert write(gate, "before").ok
    if not (child := os.fork()):
        said = [refusal(lambda: write(gate, "inherited")), refusal(lambda: asyncio.run(gate._inner.switches()))]
        assert all("forked" in words for words in said), said
        if sys.argv[2] == "leaves":
            os.write(tell_parent, b".")
            sys.exit()
        own = BlockingGate([note], store).__enter__()
        assert write(own, "child").ok
        os.write(tell_parent, b".")
        os.read(parent_closed, 1)
        assert write(own, "child, alone").ok
        # As a crash would, so that only what it had committed is left.
        os._exit(0)
    os.close(tell_parent)
    os.read(child_opened, 1)
    if sys.argv[2] == "leaves":
        assert os.waitpid(child, 0)[1] == 0
    assert write(gate, "after").ok
if sys.argv[2] == "stays":
    os.write(tell_child, b".")
    assert os.waitpid(child, 0)[1] == 0
with BlockingGate([], store) as gate:
    assert gate.verify_audit().ok
    print(json.dumps([execution.arguments["text"] for execution in gate.executions()]))
"""


def notes(store, child):
    # The child's own alarm ends it if it hangs, which the parent's timeout wouldn't.
    program = "import os, signal; os.register_at_fork(after_in_child=lambda: signal.alarm(40))" + PROGRAM
    done = subprocess.run([sys.executable, "-c", program, store, child], capture_output=True, text=True, timeout=90)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_a_child_that_leaves_the_parents_block_closes_nothing(store):
    assert notes(store, "leaves") == ["before", "after"]


def test_a_childs_own_gate_loses_no_write_when_the_parent_closes(sqlite_url):
    assert notes(sqlite_url, "stays") == ["before", "child", "after", "child, alone"]


def test_a_child_that_drops_the_parents_gate_does_not_wait_for_its_thread(sqlite_url):
    program = """
import gc, os, signal, sys
from callgate import BlockingGate

gate = BlockingGate([], sys.argv[1]).__enter__()
if not (child := os.fork()):
    signal.alarm(40)
    del gate
    gc.collect()
    sys.exit()
sys.exit(os.waitpid(child, 0)[1])
"""
    assert subprocess.run([sys.executable, "-c", program, sqlite_url], timeout=90).returncode == 0
