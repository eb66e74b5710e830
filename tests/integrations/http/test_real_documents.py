"""Published documents: their operations become tools, and openapi-core accepts the requests that those send.

Each is pointed at a loopback server. `make openapi` runs more rounds.
"""

import os
import re
from random import Random

import pytest
from openapi_core import Config, OpenAPI
from openapi_core.testing import MockRequest
from werkzeug.datastructures import Headers, ImmutableMultiDict

from callgate import Principal
from callgate.contract.files.documents import parse
from callgate.integrations.policy import load_gate
from callgate.wire.reply import FORMATS
from tests.cli.running import invoke
from tests.integrations.http.samples import sample
from tests.support import data
from tests.wire import rules

ROUNDS = int(os.environ.get("CALLGATE_OPENAPI_ROUNDS", "1"))
METHODS = ("get", "head", "post", "put", "patch", "delete")


def validator_for(document, url):
    """For the same document at that URL, without the credentials that no model supplies."""
    operations = [one for item in document["paths"].values() for method, one in item.items() if method in METHODS]
    for part in (document, *document["paths"].values(), *operations):
        part.pop("servers", None)
        part.pop("security", None)
    return OpenAPI.from_dict(document | {"servers": [{"url": url}]}, Config(spec_validator_cls=None)), len(operations)


def as_received(request, url):
    received = MockRequest(url, request.method, request.path, data=request.body or None)
    received.parameters.query = ImmutableMultiDict(request.query)
    received.parameters.header = Headers(request.headers.items())
    received.content_type = request.headers["Content-Type"] or ""
    return received


@pytest.mark.slow
@pytest.mark.timeout(120 + 10 * ROUNDS)
@pytest.mark.parametrize("name", ["adyen.json", "paypal.json", "twilio.yaml", "xero.yaml"])
async def test_a_published_document(shop, name):
    source, policy = data.folder() / "openapi" / name, shop.folder / "gate.yaml"
    if not source.exists():
        pytest.skip(f"{data.ABSENT}: no {source}")
    validator, operations = validator_for(parse(source.read_bytes(), name, in_c=True).value, shop.url)
    invoke("init", "--openapi", source, "--url", shop.url, "--name", "api", "-o", policy)
    policy.write_text(re.sub("effect: irreversible", "effect: write", policy.read_text()))
    random, caller = Random(1), Principal("alice", permissions={"api"})
    async with load_gate(policy) as gate:
        for format in FORMATS:
            rules.definitions(format, await gate.task("t", caller).tools(format))
            rules.definitions(format, await gate.task("t", caller).tools(format, strict=True))
        tools = list(gate._settings.catalogue)
        assert len(tools) >= 0.95 * operations
        for tool in tools:
            schema, expected = tool.schema, len(shop.seen) + ROUNDS
            # A sample may miss the schema, as when a pattern and a length must both hold.
            for number in range(ROUNDS * 30):
                result = await gate.task(f"{tool.name} {number}", caller).call(
                    tool.name, sample(schema, schema, random)
                )
                assert result.ok or result.error.code == "INVALID_ARGUMENTS", result
                if len(shop.seen) == expected:
                    break
            assert len(shop.seen) == expected, result
    faults = []
    for request in shop.seen:
        try:
            validator.validate_request(as_received(request, shop.url))
        except Exception as fault:
            faults.append(f"{request.method} {request.target}: {str(fault.__cause__ or fault)[:300]}")
    assert not faults, "\n".join(faults)
