"""A simulated community of photographers, for the demo and the benchmarks. Never a source of quality figures."""
