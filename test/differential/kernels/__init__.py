"""Writes a kernel from a seed. None has undefined behaviour or a data race.

values     keeps the bounds of each expression, so no operation overflows.
scope      says which memory a work-item may touch, and where it may jump.
writer     holds the dice, and what is written outside the kernel's body.
expressions, statements and groups write the body, and kernel all around it.
builder and programs make programs of a batch of kernels, and run them.
"""
