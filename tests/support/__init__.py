"""Real servers and outside data for the tests, the chaos run and the benchmarks."""
