"""What a plan does next. There is no I/O here, so a Temporal workflow can run it."""
