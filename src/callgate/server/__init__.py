"""The gate over HTTP: the API, MCP and the console. It needs the `server` extra."""

try:
    from .app import create_app
except ModuleNotFoundError as missing:
    if (missing.name or "").startswith("callgate"):
        raise
    raise ModuleNotFoundError(
        f"The server needs {missing.name}, from the `server` extra: pip install 'callgate[server]'", name=missing.name
    ) from missing

__all__ = ["create_app"]
