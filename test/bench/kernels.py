"""Builds and runs each workload and its CUDA twin."""

from __future__ import annotations

import re
import statistics
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from bench.table import Table
from harness.build_tree import WITHOUT, BuildTree, run
from harness.devices import Device, serves

WORKLOADS = sorted(Path(__file__).with_name("workloads").glob("*.cpp"))

# A workload and its twin take turns, so that a drift in the clocks hits both.
ROUNDS = 3


def twin_of(program: Path) -> Path:
    return program.with_name(f"{program.name}-cuda")


def build(tree: BuildTree, targets: list[str], out_dir: Path) -> None:
    out_dir.mkdir(parents=True, exist_ok=True)
    sycl_flags = ["-O3", "-fsycl", f"-fsycl-targets={','.join(targets)}"]
    archs = re.findall(r"nvidia_gpu_sm_(\w+)", ",".join(targets))
    cuda_flags = ["-O3", *(f"-gencode=arch=compute_{a},code=sm_{a}" for a in archs)]
    for source in WORKLOADS:
        program = out_dir / source.stem
        run([tree.clangxx, *sycl_flags, "-Wall", "-Wextra", source, "-o", program])
        twin = twin_of(program)
        twin.unlink(missing_ok=True)
        if tree.cuda_bin and serves(targets, "cuda"):
            nvcc = tree.cuda_bin / "nvcc"
            run([nvcc, *cuda_flags, source.with_suffix(".cu"), "-o", twin])


@dataclass
class Results:
    """What one program printed, over all rounds."""

    device: str = ""
    times: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    traffic: dict[str, float] = field(default_factory=dict)

    def add(self, output: str) -> None:
        for kind, *fields in (line.split("\t") for line in output.splitlines()):
            if kind == "device":
                self.device = fields[0].strip()
            elif kind == "row":
                self.times[fields[0]].append(float(fields[1]))
                self.traffic[fields[0]] = float(fields[2])

    def seconds(self, row: str) -> float:
        return statistics.median(self.times[row])

    def cell(self, row: str) -> str:
        if self.traffic[row]:
            return f"{self.traffic[row] / self.seconds(row) / 1e9:.1f} GB/s"
        return f"{self.seconds(row) * 1e6:.2f} us"


def compare(
    tree: BuildTree, program: Path, device: Device, quick: bool
) -> list[list[str]]:
    selector = f"{device.backend}:{device.index}"
    environment = {**tree.environment(), "ONEAPI_DEVICE_SELECTOR": selector}
    options = ["--quick"] if quick else []
    has_twin = device.backend == "cuda" and twin_of(program).exists()
    ours, twin = Results(), Results()
    for _ in range(1 if quick else ROUNDS):
        ours.add(run([program, *options], environment))
        if has_twin:
            twin.add(run([twin_of(program), *options], environment))

    rows = []
    for row in ours.times:
        peer = ["-", "-"]
        if has_twin:
            peer = [twin.cell(row), f"{twin.seconds(row) / ours.seconds(row):.3f}"]
        rows.append([f"{ours.device} ({device.backend})", row, ours.cell(row), *peer])
    return rows


def measure(tree: BuildTree, targets: list[str], programs: Path, quick: bool) -> Table:
    table = Table(
        "Kernels (medians; a ratio above 1 means that Scythe is faster)",
        ["Device", "Workload", "Scythe", "CUDA", "Ratio"],
    )
    # The first device of each kind, which for CUDA is the one that twins use.
    devices: dict[str, Device] = {}
    for device in tree.devices():
        devices.setdefault(device.label, device)

    for label, device in devices.items():
        if not serves(targets, device.backend):
            table.not_measured.append(f"{label}: no target in --targets serves it")
            continue
        for source in WORKLOADS:
            table.rows += compare(tree, programs / source.stem, device, quick)

    if "cuda:gpu" not in devices:
        table.not_measured.append("the CUDA twins: there is no NVIDIA GPU")
    elif not twin_of(programs / WORKLOADS[0].stem).exists():
        table.not_measured.append("the CUDA twins: they were not built")
    if all(device.backend != "opencl" for device in devices.values()):
        table.not_measured.append(f"OpenCL: {WITHOUT['opencl']}")
    return table
