"""From what a model sent to the values that a tool runs with."""
