"""A gate's tools for LangChain and LangGraph.

- Outside a graph, pass the task as `tool.ainvoke(call, {"configurable": {"context": task}})`. Without a checkpointer
  nothing pauses, and the model hears `needs_approval`. `gate_tools` gives each tool's lowest version.
- LangChain parses arguments first. Unless the model's integration keeps their text in `additional_kwargs`, a repeated
  key or a number's extra digits are lost. It completes the arguments of a dropped stream, which Callgate can tell only
  if `response_metadata` names a provider that always says why it stopped.
- Writes keep their order only if the reply is in the state's `messages`. A call waits 10 seconds for an earlier one
  that other middleware holds back, and a write is then DEPENDENCY_FAILED.
- A tool that the `ToolNode` doesn't have counts as unknown, even if middleware answers it, and isn't audited. The
  graph's own step limit ends a run, and LOOP_DETECTED doesn't.
- Summaries aren't heard, nor is a prompt inside a node named `tools`.
"""

try:
    from .tools import GateMiddleware, gate_tools
except ImportError as missing:
    raise ImportError("This needs a current LangChain and LangGraph: pip install --upgrade langchain") from missing

__all__ = ["GateMiddleware", "gate_tools"]
