"""Reaching into a store's database from outside the gate."""

import contextlib

import apsw
import psycopg


def sql(store, statement):
    """Runs SQL on the database at this URL, and returns its rows."""
    if store.startswith("sqlite"):
        with contextlib.closing(apsw.Connection(store.removeprefix("sqlite:///"))) as connection:
            connection.set_busy_timeout(30_000)
            return connection.execute(statement).fetchall()
    with psycopg.connect(store) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else []
