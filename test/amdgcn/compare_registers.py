"""Fails if a kernel costs more than its twin, and prints a table of registers.

A kernel may have a tenth more vector and scalar registers, by the raw counts.
It must use the twin's kinds of memory, and neither flat accesses nor scratch.
A tuned entry has no twin, and is held to the last rule alone.
"""

from __future__ import annotations

import re
import sys
from pathlib import Path
from typing import Iterator

from amdgcn.code_object import Kernel, read_kernels, twins_from_arguments

EXTRA_PERCENT = 10
# The first includes the accumulation registers.
REGISTERS = ("vgpr_count", "sgpr_count")
SCRATCH = ("private_segment_fixed_size", "vgpr_spill_count", "sgpr_spill_count")
# A buffer instruction is how gfx90a reaches scratch.
ACCESS = re.compile(r"(global|flat|scratch|buffer|ds)_(load|store|atomic|read|write)")


def memory_kinds(kernel: Kernel) -> set[str]:
    return {found[1] for found in map(ACCESS.match, kernel.instructions) if found}


def problems(sycl: Kernel, hip: Kernel) -> Iterator[str]:
    for key in REGISTERS:
        ours, theirs = sycl.metadata[key], hip.metadata[key]
        if 100 * ours > (100 + EXTRA_PERCENT) * theirs:
            yield f"has a {key} of {ours}, and its twin {theirs}"
    yield from slow_memory(sycl)
    for kind in sorted(memory_kinds(hip) - memory_kinds(sycl)):
        yield f"lacks its twin's {kind} accesses"


def slow_memory(sycl: Kernel) -> Iterator[str]:
    for key in SCRATCH:
        if sycl.metadata[key]:
            yield f"has a {key} of {sycl.metadata[key]}"
    for kind in sorted(memory_kinds(sycl) - {"global", "ds"}):
        yield f"has {kind} accesses"


def main() -> int:
    failed = False
    print("| Kernel | Memory | VGPRs, SYCL / HIP | SGPRs, SYCL / HIP |")
    for name, sycl, hip in twins_from_arguments(__doc__):
        counts = [f"{sycl.metadata[key]} / {hip.metadata[key]}" for key in REGISTERS]
        cells = [name, " ".join(sorted(memory_kinds(sycl))), *counts]
        print(f"| {' | '.join(cells)} |")
        for problem in problems(sycl, hip):
            failed = True
            print(f"error: {name} {problem}", file=sys.stderr)
    for name, tuned in read_kernels(Path(sys.argv[1]), tuned=True).items():
        counts = [str(tuned.metadata[key]) for key in REGISTERS]
        cells = [f"{name}, tuned", " ".join(sorted(memory_kinds(tuned))), *counts]
        print(f"| {' | '.join(cells)} |")
        for problem in slow_memory(tuned):
            failed = True
            print(f"error: {name}, tuned, {problem}", file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
