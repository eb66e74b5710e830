"""A real `callgate serve` process on loopback."""

import contextlib
import os
import signal
import subprocess
import sys
import urllib.request

from tests.support.daemon import Daemon
from tests.support.programs import ROOT

_OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Replica(Daemon):
    """`options` go on the command line, and keywords into its environment. `start` does not wait for `ready`."""

    def __init__(self, app, *options, **environment):
        super().__init__()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [sys.executable, "-m", "callgate", "serve", app, "--port", str(self.port), *options]
        self.environment = os.environ | environment

    def start(self):
        with self.log.open("ab") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            self.process = subprocess.Popen(self.command, cwd=ROOT, env=self.environment, process_group=0, **streams)

    def ready(self):
        if self.process.poll() is not None:
            raise RuntimeError(f"The server ended:\n{self.log.read_text()[-3000:]}")
        with contextlib.suppress(OSError), _OPENER.open(f"{self.url}/readyz", timeout=5):
            return True
        return False

    def listening(self):
        return super().ready()

    def kill(self):
        """Its workers too."""
        if process := self.process:
            self.process = None
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    stop = kill
