"""A real Temporal development server, on loopback."""

import subprocess

from tests.support.daemon import Daemon, free_port
from tests.support.programs import require


class Temporal(Daemon):
    """`url` is for `Gate(runner=)`, `address` for Temporal's client. Workflows survive `stop`."""

    def __init__(self):
        self.program = require("temporal")
        super().__init__()
        self.address = f"127.0.0.1:{self.port}"
        self.url = f"temporal://{self.address}"

    def start(self):
        options = {
            "ip": "127.0.0.1",
            "port": self.port,
            "metrics-port": free_port(),
            "db-filename": self.folder / "temporal.db",
            "sqlite-pragma": "synchronous=OFF",
            "log-level": "error",
        }
        flags = [f"--{name}={value}" for name, value in options.items()]
        self.launch([self.program, "server", "start-dev", "--headless", *flags])

    def ready(self):
        # The port opens before the default namespace can be used.
        command = [self.program, "workflow", "count", "--address", self.address]
        return super().ready() and subprocess.run(command, capture_output=True, timeout=60).returncode == 0
