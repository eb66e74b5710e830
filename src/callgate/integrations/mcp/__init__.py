"""A gate's tools served over MCP, and MCP servers as a policy file's upstreams. Its modules need the `mcp` extra.

As a server:

- The first text block repeats `structuredContent`. An unknown, hidden or withheld tool is the protocol error -32602.
- Declining a confirmation rejects the call for the rest of the task, and dismissing it leaves it waiting.
- `notifications/tools/list_changed` is sent within about a second of a switch, a rollout or an upstream's change.
- When the client hangs up or a signal comes, running writes finish first. What tools print goes to standard error.

In front of other servers:

- A `url` may speak streamable HTTP or SSE. All users share one connection, on which tools are listed with the server's
  own credentials. Each call's `_meta` has `callgate/user`, `callgate/tenant` and any `callgate/task`.
- Every command starts each server once, to read its tools. One that is down is added when it comes up; if all are,
  `callgate mcp` exits with 2. Requests for sampling, roots or elicitation aren't served.
- Structured content, or a lone text, becomes `data`. Images and other blocks pass unchanged, also on a replay; in
  Python they are under `data["callgate/content"]`. An answer that isn't UTF-8 fails a read, and leaves a write unknown.
- A schema may be of draft 4, or lack its root `type`. One that can't be used costs only its tool. An argument that the
  schema doesn't allow for is refused, and so is a number with more digits than a double holds.
"""

from ..policy import load_gate

__all__ = ["load_gate"]
