"""Golden sets: what `callgate eval` reads, runs, scores and reports."""
