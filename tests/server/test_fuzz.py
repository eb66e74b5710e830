"""Schemathesis, on the API's own document and on the document of a caller's tools."""

import asyncio

import hypothesis
import pytest
import schemathesis
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import content_type_conformance, response_schema_conformance

from tests.server import shop
from tests.server.serving import bearer, serving
from tests.server.test_access import EVERYTHING, callers_of, furnish

CHECKS = [not_a_server_error, content_type_conformance, response_schema_conformance]


def fuzz(served, key, document, ids, examples):
    """The statuses that came back."""
    import requests

    schema, statuses = schemathesis.openapi.from_dict(document), set()
    with requests.Session() as session:
        session.trust_env = False
        for operation in (result.ok() for result in schema.get_all_operations()):
            modes = [operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode]

            @hypothesis.settings(max_examples=examples, suppress_health_check=list(hypothesis.HealthCheck))
            @hypothesis.given(hypothesis.strategies.one_of(modes), hypothesis.strategies.sampled_from([*ids, None]))
            def attempt(case, real):
                # Made-up ids would stop at the 404.
                if real and "id" in (case.path_parameters or {}):
                    case.path_parameters |= {"id": real, "task": "t1"}
                if "wait" in (case.query or {}):
                    case.query["wait"] = str(case.query["wait"]) + "e-9"
                response = case.call(base_url=served.url, headers=bearer(key), session=session)
                statuses.add(response.status_code)
                case.validate_response(response, checks=CHECKS)

            attempt()
    return statuses


@pytest.mark.timeout(600)
# PostgreSQL for the whole API, since it is the stricter about text.
@pytest.mark.parametrize(
    ("store", "path"), [("postgres", "/openapi.json"), ("sqlite", "/v1/tools/openapi.json")], indirect=["store"]
)
async def test_no_request_gets_a_5xx_or_an_undocumented_answer(store, payments, path):
    async with serving(shop.build(store, payments.url)) as served:
        ids = await furnish(served, await callers_of(served), payments)
        key = await served.key("alice", "callgate:admin", *EVERYTHING, roles=["agent"])
        document = (await served.client(key).get(path)).json()
        assert 200 in await asyncio.to_thread(fuzz, served, key, document, list(ids.values()), 10)
