"""Read tools made from one SQL statement."""
