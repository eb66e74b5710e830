"""A gate's tools for LangChain and LangGraph."""

try:
    from .tools import GateMiddleware, gate_tools
except ImportError as missing:
    raise ImportError("This needs a current LangChain and LangGraph: pip install --upgrade langchain") from missing

__all__ = ["GateMiddleware", "gate_tools"]
