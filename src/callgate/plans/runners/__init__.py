"""What keeps a plan going: this process, or Temporal."""
