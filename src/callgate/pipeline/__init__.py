"""What happens to a call: its gates, its attempts, its answer, and recovery afterwards."""
