"""A gate's tools served over MCP, and existing MCP servers put behind a gate. It needs the `mcp` extra."""

from .server import build_server

__all__ = ["build_server"]
