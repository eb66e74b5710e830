"""Query tools and an agent loop. Each framework has a module of its own, which loads that framework."""

from .agent.loop import AgentRun, run_agent
from .query.declaration import query_tool

__all__ = ["AgentRun", "query_tool", "run_agent"]
