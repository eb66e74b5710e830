"""What can be wrong with a plan before any step runs."""
