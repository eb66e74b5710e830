"""Agent frameworks, MCP, query tools and an agent loop."""
