"""The workloads: which program has each, and which summaries it counts in."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import Enum, auto

from harness.build_tree import SetupError


class Kind(Enum):
    STREAM = auto()
    REDUCTION = auto()
    STENCIL = auto()
    OTHER_KERNEL = auto()
    OVERHEAD = auto()
    MEMORY = auto()


KERNELS = (Kind.STREAM, Kind.REDUCTION, Kind.STENCIL, Kind.OTHER_KERNEL)


@dataclass(frozen=True)
class Workload:
    # Its source is workloads/PROGRAM.cpp, and it prints a row of this name.
    program: str
    name: str
    title: str
    kind: Kind


# This program is measured from outside.
WHOLE_PROCESS = "start"

WORKLOADS = [
    Workload("stream", "copy", "Copy", Kind.STREAM),
    Workload("stream", "mul", "Mul", Kind.STREAM),
    Workload("stream", "add", "Add", Kind.STREAM),
    Workload("stream", "triad", "Triad", Kind.STREAM),
    Workload("stream", "triad-double", "Triad, double", Kind.STREAM),
    Workload("reduce", "dot", "Dot, double", Kind.REDUCTION),
    Workload("reduce", "sum", "Sum", Kind.REDUCTION),
    Workload("reduce", "dot-small", "Dot, small", Kind.REDUCTION),
    Workload("stencil", "stencil-2d", "2-D stencil", Kind.STENCIL),
    Workload("stencil", "stencil-3d", "3-D stencil", Kind.STENCIL),
    Workload("matrix", "matmul", "Matrix multiply", Kind.OTHER_KERNEL),
    Workload("matrix", "transpose", "Transpose", Kind.OTHER_KERNEL),
    Workload("matrix", "spmv", "Sparse product", Kind.OTHER_KERNEL),
    Workload("maths", "nbody", "N-body", Kind.OTHER_KERNEL),
    Workload("maths", "black-scholes", "Black-Scholes", Kind.OTHER_KERNEL),
    Workload("groups", "histogram", "Histogram", Kind.OTHER_KERNEL),
    Workload("groups", "scan", "Scan", Kind.OTHER_KERNEL),
    Workload("pipeline", "pipeline", "Buffer pipeline", Kind.OTHER_KERNEL),
    Workload("launch", "launch", "In-order launch", Kind.OVERHEAD),
    Workload("launch", "launch-wait", "Launch and wait", Kind.OVERHEAD),
    Workload("launch", "launch-accessors", "Launch, three accessors", Kind.OVERHEAD),
    Workload(WHOLE_PROCESS, "start", "Process with one kernel", Kind.OVERHEAD),
    Workload(WHOLE_PROCESS, "start-memory", "Its peak memory", Kind.MEMORY),
]


def select(pattern: str) -> dict[str, list[str]]:
    """The workloads whose PROGRAM/NAME matches, by program."""
    try:
        matches = re.compile(pattern).search
    except re.error as error:
        raise SetupError(f"'{pattern}' is no regular expression: {error}") from None
    programs: dict[str, list[str]] = {}
    for workload in WORKLOADS:
        if matches(f"{workload.program}/{workload.name}"):
            programs.setdefault(workload.program, []).append(workload.name)
    if not programs:
        known = ", ".join(f"{w.program}/{w.name}" for w in WORKLOADS)
        raise SetupError(f"'{pattern}' matches none of {known}")
    return programs
