"""What <sycl/sycl.hpp> adds to a pass, beyond the standard headers it brings."""

from __future__ import annotations

import re
import statistics
import tempfile
from pathlib import Path

from bench.builds import cost
from bench.table import Table
from harness.build_tree import BuildTree, run

PASSES = {"host": "-fsycl-host-only", "device": "-fsycl-device-only"}
STANDARD_INCLUDE = re.compile(r"^#include <[a-z_]+(?:\.h)?>", re.MULTILINE)
REPEATS = 21


def standard_includes(tree: BuildTree, source: Path) -> list[str]:
    """The lines that include them, in the SYCL headers that the source reaches."""
    rule = run([tree.clangxx, "-fsycl", "-fsycl-host-only", "-M", source])
    words = re.split(r"(?<!\\)\s+", rule)
    headers = [Path(w.replace("\\ ", " ")) for w in words if w.endswith(".hpp")]
    texts = (header.read_text(encoding="utf-8") for header in headers)
    return sorted({line for text in texts for line in STANDARD_INCLUDE.findall(text)})


def cold_cpu_time(argv: list[Path | str]) -> float:
    with tempfile.TemporaryDirectory() as cache:
        return cost(argv, Path(cache)).cpu


def measure(tree: BuildTree, quick: bool) -> Table:
    table = Table(
        "Parse <sycl/sycl.hpp> (CPU time, of the fastest runs)",
        ["Pass", "With SYCL", "Its standard headers", "Added", "Added, median"],
    )
    with tempfile.TemporaryDirectory() as folder:
        whole, standard = Path(folder, "whole.cpp"), Path(folder, "standard.cpp")
        whole.write_text("#include <sycl/sycl.hpp>\n", encoding="utf-8")
        lines = standard_includes(tree, whole)
        standard.write_text("\n".join(lines), encoding="utf-8")
        for name, flag in PASSES.items():
            flags = ["-fsycl", "-fsycl-targets=spir64", flag, "-O2", "-fsyntax-only"]
            commands = [[*flags, str(source)] for source in (whole, standard)]
            # In turns, since the machine's speed drifts by more than the difference.
            pairs = [
                [cold_cpu_time([tree.clangxx, *command]) for command in commands]
                for _ in range(1 if quick else REPEATS)
            ]
            ours, base = min(a for a, _ in pairs), min(b for _, b in pairs)
            typical = statistics.median(a - b for a, b in pairs)
            times = (ours, base, ours - base, typical)
            table.rows.append([name, *(f"{t:.2f} s" for t in times)])
    return table
