"""Kills, freezes and misleads real workers, then checks what they said against the downstream's books."""
