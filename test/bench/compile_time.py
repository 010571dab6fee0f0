"""The cost of compiling and linking a one-kernel program, beside DPC++'s."""

from __future__ import annotations

import os
import statistics
import tempfile
import time
from pathlib import Path

from bench.table import Table
from harness.build_tree import SOURCE_DIR, BuildTree, SetupError, run

SOURCE = SOURCE_DIR / "examples" / "saxpy.cpp"
FIGURES = [("wall time", "s"), ("CPU time", "s"), ("peak memory of one process", "MiB")]
REPEATS = 5


def cost(compiler: Path, flags: list[str]) -> list[float]:
    """One build's FIGURES."""
    with tempfile.TemporaryDirectory() as folder:
        argv = [str(compiler), *flags, "-o", f"{folder}/output"]
        # No build may profit from what an earlier one cached.
        environment = {**os.environ, "XDG_CACHE_HOME": folder}
        start = time.perf_counter()
        _, status, usage = os.wait4(os.posix_spawn(compiler, argv, environment), 0)
        wall = time.perf_counter() - start
    if status != 0:
        raise SetupError(f"this command failed: {' '.join(argv)}")
    return [wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024]


def median_cost(compiler: Path, flags: list[str], quick: bool) -> list[float]:
    if quick:
        return cost(compiler, flags)
    # The first build only reads the compiler and the headers from disk.
    builds = [cost(compiler, flags) for _ in range(1 + REPEATS)][1:]
    return [statistics.median(figure) for figure in zip(*builds)]


def measure(tree: BuildTree, icpx: Path | None, quick: bool) -> Table:
    table = Table(
        f"Compile and link saxpy at -O2 on {len(os.sched_getaffinity(0))} cores "
        "(medians; a ratio above 1 means that Scythe is cheaper)",
        ["Scythe's targets", "Figure", "Scythe", "DPC++", "Ratio"],
    )
    if not tree.clangxx.exists():
        table.not_measured.append("compile time: there is no compiler here")
        return table

    flags = ["-fsycl", "-O2", str(SOURCE)]
    peer = None
    if icpx and icpx.exists():
        version = run([icpx, "--version"]).splitlines()[0]
        table.header[3] = f"DPC++ {version.split()[-2]}, spir64"
        peer = median_cost(icpx, flags, quick)
    else:
        table.not_measured.append(
            "DPC++: icpx was not found; with micromamba on PATH, "
            "./dev bench installs it"
        )

    # DPC++'s default, then Scythe's.
    for targets in ("spir64", "spir64,native_cpu"):
        ours = median_cost(tree.clangxx, [*flags, f"-fsycl-targets={targets}"], quick)
        for i, (figure, unit) in enumerate(FIGURES):
            cells = ["-", "-"]
            if peer:
                cells = [f"{peer[i]:.2f} {unit}", f"{peer[i] / ours[i]:.2f}"]
            table.rows.append([targets, figure, f"{ours[i]:.2f} {unit}", *cells])
    return table
