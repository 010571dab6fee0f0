"""The benchmarks. docs/benchmarks.md gives their method."""
