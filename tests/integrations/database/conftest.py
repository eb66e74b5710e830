import pytest

from callgate.integrations.sqlalchemy import Database
from tests.integrations.database import bank
from tests.support.databases import sql


class App:
    """The application's database, and the gates that a test opens on it."""

    def __init__(self, url, is_async, open_lite):
        self.url, self.is_async, self.is_sqlite = url, is_async, url.startswith("sqlite")
        self._open_lite, self.engines = open_lite, []
        self.db = self.database()
        sql(url, bank.TABLE)

    def database(self, **options):
        self.engines.append(bank.engine_for(self.url, self.is_async, **options))
        return Database(self.engines[-1])

    async def open(self, work=bank.book, **options):
        self.gate = await self._open_lite(bank.declare(self.db, work, **options), limits=bank.LIMITS)
        self.task = self.gate.task("t", bank.ALICE)

    async def pay(self, ref="A", **options):
        return await self.task.call("pay", {"ref": ref}, **options)

    async def purge(self, older_than):
        removed = self.db.purge(older_than=older_than)
        return await removed if self.is_async else removed

    @property
    def payments(self):
        return sql(self.url, "SELECT ref, attempt FROM payments ORDER BY ref")


@pytest.fixture(params=["sqlite-sync", "sqlite-async", "postgres-sync", "postgres-async"])
async def app(request, tmp_path, open_lite):
    kind, style = request.param.split("-")
    url = f"sqlite:///{tmp_path / 'app.db'}" if kind == "sqlite" else request.getfixturevalue("postgres_url")
    made = App(url, style == "async", open_lite)
    yield made
    for engine in made.engines:
        await engine.dispose() if made.is_async else engine.dispose()
