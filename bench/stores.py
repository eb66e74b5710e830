"""Empty durable databases, and the floor: what two bare commits cost on each."""

import contextlib
import itertools
import sys
import tempfile
from pathlib import Path

import apsw
import psycopg

from bench.timing import Contender
from tests.support.postgres import Postgres
from tests.support.programs import find

_TABLE = "CREATE TABLE floor (id TEXT PRIMARY KEY, state TEXT NOT NULL)"
_INSERT, _UPDATE = "INSERT INTO floor VALUES (?, 'PENDING')", "UPDATE floor SET state = 'SUCCEEDED' WHERE id = ?"


def _two_commits(execute, insert, update):
    execute(_TABLE)

    def call(name):
        execute(insert, (name,))
        execute(update, (name,))

    return Contender(call)


class SqliteFiles:
    name = "SQLite"

    def __init__(self, stack):
        self._numbers = itertools.count()
        self._folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))

    def new(self):
        return f"sqlite:///{self._folder}/{next(self._numbers)}.db"

    def _open(self, url):
        return contextlib.closing(apsw.Connection(url.removeprefix("sqlite:///")))

    @contextlib.asynccontextmanager
    async def floors(self):
        with self._open(self.new()) as connection:
            connection.pragma("journal_mode", "wal")
            connection.pragma("synchronous", "full")
            yield {"floor": _two_commits(connection.execute, _INSERT, _UPDATE)}

    def size(self, url):
        with self._open(url) as connection:
            return connection.pragma("page_count") * connection.pragma("page_size")


class PostgresDatabases:
    name = "PostgreSQL"

    def __init__(self, stack):
        self._server = stack.enter_context(Postgres(fsync=True))

    def new(self):
        return self._server.new_database()

    @contextlib.asynccontextmanager
    async def floors(self):
        """Every contender awaits its commits, and so does the floor. One that blocks is quicker, and is shown too."""
        url, insert, update = self.new(), _INSERT.replace("?", "%s"), _UPDATE.replace("?", "%s")

        async def call(name):
            await awaited.execute(insert, (name,))
            await awaited.execute(update, (name,))

        with psycopg.connect(url, autocommit=True) as blocking:
            async with await psycopg.AsyncConnection.connect(url, autocommit=True) as awaited:
                yield {"floor": Contender(call), "blocking floor": _two_commits(blocking.execute, insert, update)}

    def size(self, url):
        self._server.execute("VACUUM", url=url)
        return self._server.execute("SELECT pg_database_size(current_database())", url=url)[0][0]


KINDS = {"sqlite": SqliteFiles, "postgres": PostgresDatabases}


def available():
    if find("initdb"):
        return list(KINDS)
    print("PostgreSQL isn't installed, so only SQLite is measured.", file=sys.stderr)
    return ["sqlite"]
