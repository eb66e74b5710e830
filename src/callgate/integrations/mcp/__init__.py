"""A gate's tools served over MCP, and existing MCP servers put behind a gate. It needs the `mcp` extra."""

try:
    from .proxy import load_gate
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError("This needs the mcp extra: pip install 'callgate[mcp]'", name=missing.name) from missing

__all__ = ["load_gate"]
