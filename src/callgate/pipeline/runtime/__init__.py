"""What the calls of one open gate share in memory."""
