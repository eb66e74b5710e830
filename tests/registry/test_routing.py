import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from bench.routing import DATA, load, noisy, recall
from callgate import Gate, Principal
from callgate.demo import shop
from callgate.registry.routing import Router
from callgate.wire import Definition

MODEL = "Xenova/all-MiniLM-L6-v2"
PARCEL = {
    "properties": {"parcels": {"type": "array", "items": {"$ref": "#/$defs/Parcel"}}},
    "$defs": {
        "Parcel": {
            "properties": {
                "default": {"anyOf": [{"enum": ["pigeon", 7]}, {"type": "null"}]},
                "postCode": {"description": "Where the courier goes."},
            }
        }
    },
}
TOOLS = [
    Definition("get_order_status", "Look up where an order stands.", {}),
    Definition("create_refund", "Refund a paid order.", {}),
    Definition("weather.getHTTPForecast", "", {}),
    Definition("issue_invoice", "为客户开具增值税发票。", {}),
    Definition("ship", "Send goods.", PARCEL),
]
NAMES = [tool.name for tool in TOOLS]


@pytest.fixture(scope="module")
def router():
    return Router(TOOLS)


@pytest.mark.parametrize(
    ("query", "tool"),
    [
        ("Refunding A1024, please", "create_refund"),
        ("ＲＥＦＵＮＤ", "create_refund"),
        ("订单A1024要refund一下", "create_refund"),
        ("forecasts", "weather.getHTTPForecast"),
        ("帮我开张发票", "issue_invoice"),
        ("by pigeon", "ship"),
        ("post code", "ship"),
        ("couriers", "ship"),
        ("https://shop.example/order/status/get 的发票", "issue_invoice"),
    ],
)
def test_the_tool_that_a_query_needs_comes_first(router, query, tool):
    assert router.rank(query, NAMES, 1) == [tool]


def test_the_limit_is_filled_from_allowed_tools_only(router):
    assert router.rank("refund an order", ["ship", "get_order_status", "absent"], 1) == ["get_order_status"]
    assert router.rank("refund an order", {"ship"}, 8) == ["ship"]
    assert router.rank("refund", [], 8) == router.rank("refund", NAMES, 0) == []


@pytest.mark.parametrize("query", ["", "  ", "the of 123", "zzzz", "\ud800\0😀"], ids=ascii)
def test_a_query_that_matches_nothing_keeps_the_given_order(router, query):
    assert router.rank(query, NAMES[::-1], 3) == NAMES[:3]


@pytest.mark.parametrize("unit", ["a", "a1", "a-", "a@", "词", "row 17, "])
def test_a_request_is_found_at_either_end_of_a_megabyte(router, unit):
    pasted = unit * (1_000_000 // len(unit))
    assert router.rank(f"refund {pasted}", NAMES, 1) == ["create_refund"]
    assert router.rank(f"{pasted} refund", NAMES, 1) == ["create_refund"]


async def test_a_task_is_offered_only_relevant_tools_that_its_principal_may_use(sqlite_url):
    async with Gate(shop.TOOLS, sqlite_url, roles=shop.ROLES) as gate:

        async def offered(role, limit):
            task = gate.task("t", Principal("alice", roles={role}))
            return [one["name"] for one in await task.tools("anthropic", query="refund or cancel it", limit=limit)]

        assert await offered("support", 1) == ["create_refund"]
        assert "cancel_order" not in await offered("support", 20)
        assert sorted(await offered("viewer", 20)) == ["get_order", "list_tickets"]


def test_odd_catalogues_are_ranked():
    assert Router([]).rank("refund", NAMES, 8) == []
    assert Router([Definition("a", "", {})]).rank("refund", ["a"], 8) == ["a"]
    assert Router([*TOOLS, TOOLS[1]]).rank("refund", NAMES, 2) == ["create_refund", "get_order_status"]


def test_threads_get_the_answers_that_one_would(router):
    queries = ["refunds for orders", "forecasting", "发票", "couriers sending goods"] * 200
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(lambda query: router.rank(query, NAMES, 3), queries))
    assert together == [router.rank(query, NAMES, 3) for query in queries]


@pytest.mark.skipif(not (DATA / "routing-en-tools.jsonl").exists(), reason="no routing data: set CALLGATE_TEST_DATA")
@pytest.mark.parametrize(("language", "least"), [("en", 0.965), ("zh", 0.99)])
def test_recall_at_8_holds_on_public_queries_and_noisy_ones(language, least):
    definitions, cases = load(language)
    router = Router(definitions)
    assert recall(router, definitions, cases) >= least
    assert recall(router, definitions, noisy(cases, language)) >= least - 0.02


def test_embeddings_find_a_tool_that_shares_no_word_with_the_query(router):
    fused = Router(TOOLS, embeddings=MODEL)
    for query, tool in [("I want my money back", "create_refund"), ("will it rain?", NAMES[2])]:
        assert router.rank(query, NAMES, 1) != [tool]
        assert fused.rank(query, NAMES, 1) == [tool]
    assert fused.rank("I want my money back", ["ship"], 8) == ["ship"]
    assert fused.rank("", NAMES, 2) == NAMES[:2]
    assert fused.rank("refund \ud800" + "x" * 1_000_000, NAMES, 1) == ["create_refund"]


@pytest.mark.parametrize(
    ("module", "extra"), [("bm25s", "routing"), ("Stemmer", "routing"), ("fastembed", "embeddings")]
)
def test_a_missing_extra_is_named(monkeypatch, module, extra):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(ImportError, match=rf"callgate\[{extra}\]"):
        Router(TOOLS, embeddings=True)


def test_importing_routing_loads_no_extra():
    code = "import sys, callgate.registry.routing; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"bm25s", "Stemmer", "fastembed", "numpy"}.isdisjoint(loaded)
