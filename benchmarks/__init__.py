"""The benchmarks that give the figures in the docs. No test depends on a measured time."""
