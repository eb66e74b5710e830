"""The gate over HTTP: the API, MCP and the console. It needs the `server` extra.

The API:

- Numbers stay exact in both directions. A repeated key or a `NaN` in one call's `arguments` is the model's mistake, so
  it is MALFORMED_ARGUMENTS rather than a 400. In a plan, or a reply whose arguments are objects, it is a 400.
- A second request under a running `Idempotency-Key` waits and then hears `pending`, where the IETF draft answers 409.
- A task or user that is empty, `None`, `null`, `undefined` or still a `{{variable}}` is a 400. Of the operators'
  permissions, only `callgate:confirm` passes on to a named user.
- The tools' own OpenAPI document has no `$ref`, and lists choices, nested fields and defaults in each description,
  since importers show their model nothing else.
- Lists give at most 1,000 items. `/v1/events` answers `items`, `next` and `more`, and waits at most 30 seconds.
- On `/mcp`, `subscriptions/listen` tells a client when its tools change, and checks its credential every 15 seconds.
  Revisions before 2026-07-28 need a session for that, so they are told only over standard input and output.
- A JWT has 30 seconds of leeway. A tenant claim that is named is required; otherwise the tenant may be `default`. An
  API key that was changed directly in the database gives no rights, and is listed as `altered`.
- There is no access log: the audit trail is the record. `X-Forwarded-Proto` is believed only from a trusted proxy.

The console:

- OpenID Connect is the code flow with PKCE. A right that is taken away at the provider lasts an hour at most, and the
  gate's `identity` is asked on every page. Signing out ends no session at the provider. Keys work while it is down.
- Times are in the browser's zone, or without JavaScript in UTC. What tools, models and people wrote isn't translated.
- Up to 100 unknown writes of one tool can be settled together. `callgate:resolve` may also allow a repeat.
- The CSV export is UTF-8 with a byte order mark. Text that could be read as a formula gets a `'` before it, so use
  `GET /v1/audit` where exact text matters.
"""

try:
    from .app import create_app
except ModuleNotFoundError as missing:
    if (missing.name or "").startswith("callgate"):
        raise
    raise ModuleNotFoundError(
        f"The server needs {missing.name}, from the `server` extra: pip install 'callgate[server]'", name=missing.name
    ) from missing

__all__ = ["create_app"]
