"""Other tests' conclusions rest on these servers being what they claim."""

import psycopg

from tests.support.pgbouncer import PgBouncer


def test_a_commit_survives_a_crash_of_postgres(postgres, postgres_url):
    postgres.execute("CREATE TABLE notes AS SELECT '退款' AS note", url=postgres_url)
    postgres.restart(immediate=True)
    assert postgres.execute("SELECT note, length(note) FROM notes", url=postgres_url) == [("退款", 2)]


def test_pgbouncer_shares_a_session_between_transactions(postgres_url):
    with (
        PgBouncer(postgres_url, default_pool_size=1) as pooler,
        psycopg.connect(pooler.url, autocommit=True) as one,
        psycopg.connect(pooler.url, autocommit=True) as other,
    ):
        query = "SELECT pg_backend_pid()"
        assert one.execute(query).fetchone() == other.execute(query).fetchone()
