"""Compares the code of SYCL kernels for AMD GPUs with that of their HIP twins."""
