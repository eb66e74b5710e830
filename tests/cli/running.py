"""Two ways to run the command: in this process, which is quick, and as a process of its own."""

import asyncio
import json
import os
import subprocess
import sys
from decimal import Decimal

from typer.testing import CliRunner

from callgate.cli import app

APP = "the_test_shop"
COMMAND = [sys.executable, "-m", "callgate"]
ALICE = ("--user", "alice", "--role", "support")
BOB = ("--user", "bob", "--role", "supervisor")
ADMIN = ("--user", "carol", "--permission", "callgate:admin")


def invoke(*words, code=0, **options):
    done = CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False, **options)
    assert done.exit_code == code, done.output
    return done


def spawn(*words, env=(), **options):
    options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.run([*COMMAND, *words], env=os.environ | dict(env), encoding="utf-8", **options)


def facts(done):
    """What `output.fields` printed."""
    pairs = (line.strip().partition("  ") for line in done.stdout.splitlines())
    return {name: value.strip() for name, _, value in pairs}


def refund(amount=50, order_id="A1024", reason="late"):
    arguments = {"order_id": order_id, "amount": amount, "reason": reason}
    return "create_refund", json.dumps(arguments, ensure_ascii=False)


class Cli:
    def __init__(self, store, build):
        self.store, self.build = store, build

    def __call__(self, command, *words, **options):
        return invoke(command, APP, *words, **options)

    def json(self, *words, **options):
        return json.loads(self(*words, "--json", **options).stdout, parse_float=Decimal)

    def make_store(self):
        """As the application does when it first starts."""
        self.prepare(lambda gate: gate.switches())

    def prepare(self, work):
        """Do something through the library, as the application would have."""

        async def opened():
            async with self.build() as gate:
                return await work(gate)

        return asyncio.run(opened())
