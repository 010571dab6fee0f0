"""What the lit suites, the benchmarks and the packed folder share."""
