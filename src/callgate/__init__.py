"""The layer between a model's tool calls and the systems they change."""
