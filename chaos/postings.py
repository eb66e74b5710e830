"""A tool that writes to the application's own database. Its table is books too, and nothing in it dedupes."""

import dataclasses
import random
import time
import uuid

from sqlalchemy import Column, Double, Integer, MetaData, NullPool, Table, Text, create_engine
from sqlalchemy.orm import Session

from callgate import Context
from callgate.integrations.sqlalchemy import Database
from chaos.downstream import Effect
from chaos.workload import IN_A_DATABASE

_TYPES = {str: Text, int: Integer, float: Double}
_TABLE = Table("postings", MetaData(), *(Column(each.name, _TYPES[each.type]) for each in dataclasses.fields(Effect)))
_LOST = 0.1
"""The share of commits that are lost on their way there, and again on their way back."""


def _engine(store):
    url = f"{store}-app" if store.startswith("sqlite") else store.replace("postgresql:", "postgresql+psycopg:")
    return create_engine(url, poolclass=NullPool)


def create(store):
    _TABLE.create(_engine(store))


def books(store):
    with _engine(store).connect() as connection:
        return [Effect(*row) for row in connection.execute(_TABLE.select())]


def tool_for(store, **options):
    engine = _engine(store)
    commit = engine.dialect.do_commit

    def lossy_commit(connection):
        luck = random.random()
        if luck > _LOST:
            commit(connection)
        if luck < 2 * _LOST:
            raise ConnectionResetError

    engine.dialect.do_commit = lossy_commit

    @Database(engine).tool(name=IN_A_DATABASE, **options)
    def post(session: Session, ctx: Context, ref: str, account: str, amount: int, memo: str) -> dict:
        """Post an amount to an account."""
        now, sender = time.time(), (ctx.idempotency_key, ctx.attempt, ctx.trace_id)
        effect = Effect(uuid.uuid4().hex, ref, IN_A_DATABASE, account, amount, memo, *sender, now, now, now)
        session.execute(_TABLE.insert().values(vars(effect)))
        # So that kills and freezes find it inside its transaction.
        time.sleep(random.uniform(0, 0.02))
        return {"id": effect.id}

    return post
