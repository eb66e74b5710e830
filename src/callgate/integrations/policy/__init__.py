"""Policy files: a gate in front of MCP servers and HTTP services, with no code.

sections      the file's shape
reader        reading it, with its `${VARIABLES}` (`environment`)
server        what a policy needs of a server. `integrations.mcp` and `integrations.http` each have one kind
declaration   a server's tools as the policy declares them, with `expressions` as their hooks
proxy         the gate
starter       the policy that `callgate init` writes
pins          accepting a definition that has changed
"""

from .proxy import load_gate

__all__ = ["load_gate"]
