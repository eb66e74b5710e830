"""Query tools, on real databases of both kinds."""

import contextlib
import datetime
import enum
import json
import re
from decimal import Decimal
from typing import Annotated, Literal

import apsw
import psycopg
import pytest
from pydantic import Field

from callgate import DeclarationError, Gate, Principal
from callgate.integrations import query_tool
from tests.gate.shop import ALICE, code
from tests.support.waiting import eventually

SCHEMA = """
CREATE TABLE orders (id integer PRIMARY KEY, tenant text, owner text, note text, total numeric, day date);
INSERT INTO orders VALUES
  (1, 'acme', 'alice', '100% :late', 12.5, '2026-01-01'), (2, 'acme', 'alice', '破损', 900, '2026-01-02'),
  (3, 'acme', 'bob', 'it''s fine', 30, '2026-01-03'), (4, 'other', 'alice', 'secret', 40, '2026-01-04');
"""
COUNTING = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n{}) SELECT {} FROM n"


class Database:
    def __init__(self, url, open_lite):
        self.url, self.open_lite, self.is_sqlite = url, open_lite, url.startswith("sqlite")
        self.execute(SCHEMA)

    def execute(self, sql):
        if self.is_sqlite:
            with contextlib.closing(apsw.Connection(self.url.removeprefix("sqlite:///"))) as connection:
                return list(connection.execute(sql))
        with psycopg.connect(self.url, autocommit=True) as connection:
            cursor = connection.execute(sql)
            return cursor.fetchall() if cursor.description else None

    async def query(self, sql, **options):
        gate = await self.open_lite(query_tool("find", "Find.", sql, database=self.url, permission=None, **options))
        return lambda who=ALICE, **arguments: gate.task("chat", who).call("find", arguments)


@pytest.fixture(params=["sqlite", "postgres"])
def db(request, tmp_path, open_lite):
    url = f"sqlite:///{tmp_path}/订单.db" if request.param == "sqlite" else request.getfixturevalue("postgres_url")
    return Database(url, open_lite)


def ids(result):
    assert result.ok, result
    return [row["id"] for row in result.data]


async def test_tenant_and_user_come_from_the_principal_alone(db):
    find = await db.query("SELECT id FROM orders WHERE tenant = :tenant AND owner = :user ORDER BY id")
    assert [ids(await find()), ids(await find(Principal("alice", tenant="other")))] == [[1, 2], [4]]
    assert ids(await find(Principal("x' OR '1'='1", tenant="acme"))) == []
    assert [code(await find(tenant="other")), code(await find(user="bob"))] == ["INVALID_ARGUMENTS"] * 2


async def test_row_level_security_sees_the_principal(postgres_url, open_lite):
    db, role = Database(postgres_url, open_lite), "reader_" + postgres_url.rpartition("/")[2]
    db.execute(f"""
        CREATE ROLE {role} LOGIN; GRANT SELECT ON orders TO {role}; ALTER TABLE orders ENABLE ROW LEVEL SECURITY;
        CREATE POLICY own ON orders
            USING (tenant = current_setting('callgate.tenant') AND owner = current_setting('callgate.user'))
    """)
    db.url += f"?user={role}"
    find = await db.query("SELECT id FROM orders ORDER BY id")
    others = Principal("alice", tenant="other"), Principal("x', true); --", tenant="acme")
    assert [ids(await find(who)) for who in (ALICE, *others)] == [[1, 2], [4], []]


async def test_a_value_stays_a_value(db):
    find = await db.query("SELECT id FROM orders WHERE note = :note AND tenant = :tenant", parameters={"note": str})
    assert [ids(await find(note=note)) for note in ("it's fine", "破损", "100% :late")] == [[3], [2], [1]]
    for note in ("' OR 1=1 --", "x'; DELETE FROM orders; --", ":tenant", "$2", "secret"):
        assert ids(await find(note=note)) == []
    for note in ("a\x00b", "\ud800"):
        assert code(result := await find(note=note)).endswith("_ARGUMENTS") or result.data == []
    assert db.execute("SELECT count(*) FROM orders") == [(4,)]


class Owner(enum.Enum):
    ALICE = "alice"
    BOB = "bob"


async def test_parameters_are_typed_and_may_be_optional(db):
    sql = """SELECT id FROM orders WHERE tenant = :tenant AND total * 1 >= :least AND (:since IS NULL OR day >= :since)
             AND (:owner IS NULL OR owner = :owner) AND (:order = 'any' OR id < :below) ORDER BY id"""
    parameters = {
        "least": Annotated[Decimal, Field(ge=0)],
        "since": (datetime.date | None, None),
        "owner": (Owner | None, None),
        "order": (Literal["any", "early"], "any"),
        "below": (int, 3),
    }
    find = await db.query(sql, parameters=parameters)
    assert ids(await find(least="12.5")) == [1, 2, 3]
    assert ids(await find(least=12.51, order="early")) == [2]
    assert ids(await find(least=0, since="2026-01-02", owner="bob")) == [3]
    for wrong in ({}, {"least": -1}, {"least": 0, "since": "today"}, {"least": 0, "offset": -1}):
        assert code(await find(**wrong)) == "INVALID_ARGUMENTS"
    assert code(await find(least=0, below=10**30)) in ("succeeded", "INVALID_ARGUMENTS")


async def test_a_list_is_one_parameter(db):
    among = "IN (SELECT value FROM json_each(:wanted))" if db.is_sqlite else "= ANY(:wanted)"
    find = await db.query(f"SELECT id FROM orders WHERE id {among} ORDER BY id", parameters={"wanted": list[int]})
    assert [ids(await find(wanted=[3, 1])), ids(await find(wanted=[]))] == [[1, 3], []]


async def test_sql_as_people_write_it(db):
    sql = "\ufeff-- :who's; this?\r\nselect id, 'a;:b?' AS \"x:y\" /* :no; */ FROM orders\r\n"
    sql += "WHERE note LIKE '100%' ; -- end"
    assert (await (await db.query(sql))()).data == [{"id": 1, "x:y": "a;:b?"}]
    find = await db.query("SELECT a.id, b.id FROM orders a JOIN orders b ON b.id = a.id + 1 ORDER BY a.id DESC LIMIT 1")
    assert (await find()).data == [{"id": 3, "id:1": 4}]


@pytest.mark.parametrize("width", [1, 3000])
async def test_pages_give_the_model_every_row_once(db, width):
    find = await db.query(
        COUNTING.format(" WHERE i < 20", f"i AS id, '{'x' * width}' AS text") + " ORDER BY i DESC", max_rows=10
    )
    seen, offset = [], 0
    while offset is not None:
        told = json.loads((await find(offset=int(offset))).for_model())
        assert ("truncated" in told, 0 < len(told["data"]) <= 10) == (False, True)
        seen += [row["id"] for row in told["data"]]
        offset = re.search(r"offset=(\d+)", told["next_actions"][0])[1] if "next_actions" in told else None
    assert seen == list(range(20, 0, -1))


async def test_an_endless_result_is_limited_and_an_endless_statement_is_stopped(db):
    assert ids(await (await db.query(COUNTING.format("", "i AS id"), max_rows=3))()) == [1, 2, 3]
    find = await db.query(COUNTING.format("", "count(*)"), timeout=0.1, concurrency=1)
    assert code(await find()) == "TIMEOUT"
    if not db.is_sqlite:
        running = "SELECT 1 FROM pg_stat_activity WHERE query LIKE '%RECURSIVE%' AND pid <> pg_backend_pid()"
        await eventually(lambda: not db.execute(running))


async def test_it_cant_write(db):
    statements = ["WITH x AS (SELECT 1) DELETE FROM orders RETURNING id"]
    if not db.is_sqlite:
        db.execute("CREATE FUNCTION wipe() RETURNS int LANGUAGE sql AS 'DELETE FROM orders RETURNING 1'")
        statements += ["SELECT wipe()", "WITH x AS (DELETE FROM orders RETURNING id) SELECT * FROM x"]
    for sql in statements:
        result = await (await db.query(sql))()
        assert (code(result), "orders" in result.for_model()) == ("INTERNAL_ERROR", False)
    assert db.execute("SELECT count(*) FROM orders") == [(4,)]


async def test_every_kind_of_column_becomes_json(db):
    if db.is_sqlite:
        db.execute("CREATE VIRTUAL TABLE notes USING fts5(body); INSERT INTO notes VALUES ('late parcel')")
        sql = "SELECT x'00ff' AS blob, 9007199254740993 AS big, NULL AS no, body FROM notes WHERE notes MATCH 'late'"
        expected = {"body": "late parcel"}
    else:
        sql = """SELECT '\\x00ff'::bytea AS blob, 9007199254740993 AS big, NULL AS no, 0.10::numeric AS exact,
                 '{"a": [1]}'::jsonb AS doc, '2026-01-02'::date AS day, ARRAY['a'] AS list, $$:x$$ AS quoted,
                 '10.0.0.1'::inet AS host, ARRAY['\\xff'::bytea] AS blobs"""
        expected = {"exact": "0.10", "doc": {"a": [1]}, "day": "2026-01-02", "list": ["a"], "quoted": ":x"}
        expected |= {"host": "10.0.0.1", "blobs": ["_w=="]}
    assert (await (await db.query(sql))()).data == [{"blob": "AP8=", "big": 9007199254740993, "no": None} | expected]


async def test_a_missing_file_isnt_made(tmp_path, sqlite_url):
    tool = query_tool("find", "Find.", "SELECT 1", database=f"sqlite:///{tmp_path}/typo.db", permission=None)
    async with Gate([tool], sqlite_url) as gate:
        assert code(await gate.task("chat", ALICE).call("find")) == "UNAVAILABLE"
    assert not (tmp_path / "typo.db").exists()


@pytest.mark.parametrize(
    ("sql", "options", "words"),
    [
        ("DELETE FROM orders", {}, "must be a SELECT"),
        ("", {}, "must be a SELECT"),
        ("SELECT 1; SELECT 2", {}, "more than one statement"),
        ("SELECT 1) UNION SELECT (2", {}, "brackets"),
        ("SELECT 'open", {}, "never closed"),
        ("SELECT ?", {}, "as :name"),
        ("SELECT %(id)s", {"database": "postgresql:///shop"}, "as :name"),
        ("SELECT :id", {}, ":id has no type"),
        ("SELECT :tenant_id", {}, "write :tenant for the principal's"),
        ("SELECT 1", {"parameters": {"id": int}}, "has no :id"),
        ("SELECT :tenant", {"parameters": {"tenant": str}}, "from the principal"),
        ("SELECT :offset", {"parameters": {"offset": int}}, "reserved"),
        ("SELECT 1", {"max_rows": 0}, "max_rows"),
        ("SELECT 1", {"effect": "write"}, "always a read"),
        ("SELECT 1", {"database": "shop.db"}, "is a URL"),
        ("SELECT 1", {"timeout": 0}, "timeout"),
        ("SELECT 1", {"database": ...}, "database="),
        ("SELECT 1", {"permission": ...}, "permission"),
    ],
)
def test_a_mistake_in_a_declaration_names_the_mend(sql, options, words):
    options = {"database": "sqlite:///shop.db", "permission": None} | options
    with pytest.raises(DeclarationError, match=f"Tool 'find': .*{words}"):
        query_tool("find", "Find.", sql, **{key: value for key, value in options.items() if value is not ...})
