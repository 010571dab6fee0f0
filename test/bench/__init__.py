"""The benchmarks. docs/testing.md gives their method."""
