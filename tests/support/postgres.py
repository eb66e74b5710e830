"""A real PostgreSQL server of one's own, on loopback."""

import itertools
import signal
import subprocess
from pathlib import Path

import psycopg

from tests.support.daemon import Daemon
from tests.support.programs import require


class Postgres(Daemon):
    """Benchmarks pass `fsync=True`. Other keywords are server settings."""

    refuses_root = True

    def __init__(self, *, fsync=False, **settings):
        self.programs = Path(require("initdb")).resolve().parent
        super().__init__()
        self.data = self.folder / "data"
        self.numbers = itertools.count(1)
        self.settings = {
            "listen_addresses": "127.0.0.1",
            "port": self.port,
            "unix_socket_directories": "",
            "max_connections": 200,
            "fsync": fsync,
            "full_page_writes": fsync,
            **settings,
        }

    def url(self, database="postgres"):
        return f"postgresql://postgres@127.0.0.1:{self.port}/{database}"

    def start(self):
        if self.process:
            return
        if not self.data.exists():
            options = ["--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"]
            command = [self.programs / "initdb", *options, self.data]
            made = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, **self.account)
            if made.returncode:
                raise RuntimeError(f"initdb failed:\n{made.stderr}")
        settings = [f"--{name}={value}" for name, value in self.settings.items()]
        self.launch([self.programs / "postgres", "-D", self.data, *settings])

    def ready(self):
        try:
            psycopg.connect(self.url(), connect_timeout=5).close()
        except psycopg.OperationalError:
            return False
        return True

    def stop(self, immediate=False):
        """`immediate` is a crash: no checkpoint, and recovery on the next start."""
        self.end(signal.SIGQUIT if immediate else signal.SIGINT)

    def restart(self, immediate=False):
        self.stop(immediate)
        self.start()

    def close(self):
        self.stop(immediate=True)
        super().close()

    def execute(self, statement, parameters=None, *, url=None):
        """Runs one statement as the superuser, and returns its rows."""
        with psycopg.connect(url or self.url(), autocommit=True) as connection:
            cursor = connection.execute(statement, parameters)
            return cursor.fetchall() if cursor.description else []

    def new_database(self):
        name = f"callgate_{next(self.numbers)}"
        self.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def drop_database(self, url):
        self.execute(f"DROP DATABASE IF EXISTS {url.rpartition('/')[2]} WITH (FORCE)")
