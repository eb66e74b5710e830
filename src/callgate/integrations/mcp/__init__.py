"""A gate's tools served over MCP, and MCP servers as a policy file's upstreams. Its modules need the `mcp` extra."""

from ..policy import load_gate

__all__ = ["load_gate"]
