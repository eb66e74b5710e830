"""What a tool, a call and a result are. No I/O."""
