"""The benchmarks. Each NAME.cpp in workloads/ has a CUDA twin, NAME.cu."""
