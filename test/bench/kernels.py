"""Runs the workloads on each device, in turns with their peers."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path

from bench.catalogue import WHOLE_PROCESS
from bench.programs import path_of, process_timer
from bench.results import Results
from harness.build_tree import WITHOUT, BuildTree, run
from harness.devices import Device, serves

PEERS_OF = {
    "cuda:gpu": ["cuda"],
    "native_cpu:cpu": ["dpcpp", "openmp"],
    "opencl:cpu": ["dpcpp"],
}
CURES = {
    "cuda": "it needs nvcc and an NVIDIA target",
    "dpcpp": "with micromamba on PATH, ./dev bench installs DPC++",
    "openmp": "it needs g++",
}
# A run of the other programs gives the median of many launches.
PROCESSES_A_ROUND = 3


@dataclass
class Runner:
    """Scythe on one device, or a peer."""

    name: str
    environment: dict[str, str]
    peer: str | None = None


def environment_for(tree: BuildTree, device: Device) -> dict[str, str]:
    environment = tree.environment()
    if device.backend != "opencl":
        # Only the OpenCL driver needs it, and it slows the start of a process.
        environment["LD_PRELOAD"] = os.environ.get("LD_PRELOAD", "")
    environment["ONEAPI_DEVICE_SELECTOR"] = f"{device.backend}:{device.index}"
    return environment


def choose_runners(
    tree: BuildTree, targets: list[str], backends: list[str], peers: list[str]
) -> tuple[list[Runner], list[str]]:
    """Also returns a note on each one that cannot run."""
    # The first device of each kind, which for CUDA is the one that twins use.
    present: dict[str, Device] = {}
    for device in tree.devices():
        present.setdefault(device.label, device)

    runners, notes = [], []
    for label, device in present.items():
        if device.backend not in backends:
            continue
        if serves(targets, device.backend):
            runners.append(Runner(label, environment_for(tree, device)))
        else:
            notes.append(f"{label}: no target in --targets serves it")
    if "cuda" in backends and "cuda:gpu" not in present:
        notes.append("the CUDA twins: there is no NVIDIA GPU")

    wanted = [p for p in peers if any(p in PEERS_OF.get(r.name, []) for r in runners)]
    opencl = present.get("opencl:cpu")
    if all(device.backend != "opencl" for device in present.values()):
        if "opencl" in backends:
            notes.append(f"OpenCL: {WITHOUT['opencl']}")
    for peer in wanted:
        if peer != "dpcpp":
            runners.append(Runner(peer, dict(os.environ), peer))
        elif opencl:
            runners.append(Runner(peer, environment_for(tree, opencl), peer))
        else:
            notes.append("the peer dpcpp: there is no OpenCL CPU device")
    return runners, notes


def measure(
    runners: list[Runner],
    programs: dict[str, list[str]],
    folder: Path,
    rounds: int,
    quick: bool,
) -> Results:
    results = Results()
    for program, workloads in programs.items():
        if not path_of(folder, program).exists():
            results.not_measured.append(f"{program}: it was not built")
            continue
        timer = [process_timer(folder)] if program == WHOLE_PROCESS else []
        options = ["--quick", *workloads] if quick else workloads
        paths = {r.name: path_of(folder, program, r.peer) for r in runners}
        turns = [r for r in runners if not r.peer or paths[r.name].exists()]
        for _ in range(rounds * (PROCESSES_A_ROUND if timer and not quick else 1)):
            for runner in turns:
                output = run([*timer, paths[runner.name], *options], runner.environment)
                results.add(runner.name, output)
            # So that a drift in the machine's speed favours nobody.
            turns.reverse()

    results.not_measured += [
        f"the peer {r.peer}: none of these programs was built; {CURES[r.peer]}"
        for r in runners
        if r.peer and r.name not in results.series
    ]
    return results
