"""Builds each workload's program with Scythe, and its peers with their compilers."""

from __future__ import annotations

import hashlib
import os
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Iterable

from bench.catalogue import WHOLE_PROCESS
from harness.build_tree import BuildTree, run
from harness.devices import serves

SOURCES = Path(__file__).with_name("workloads")
WARNINGS = ["-Wall", "-Wextra"]

# The endings of a peer's sources. Its programs are named PROGRAM-PEER.
PEERS = {"cuda": ".cu", "dpcpp": ".cpp", "openmp": ".omp.cpp"}


def path_of(folder: Path, program: str, peer: str | None = None) -> Path:
    return folder / (f"{program}-{peer}" if peer else program)


def process_timer(folder: Path) -> Path:
    return folder / "whole-process"


def peer_compilers(
    tree: BuildTree, targets: list[str], icpx: Path | None
) -> dict[str, list[Path | str]]:
    """The command of each peer that can be built here."""
    compilers: dict[str, list[Path | str]] = {}
    if tree.cuda_bin and serves(targets, "cuda"):
        archs = re.findall(r"nvidia_gpu_sm_(\w+)", ",".join(targets))
        compilers["cuda"] = [tree.cuda_bin / "nvcc", "-O3", "--extended-lambda"]
        compilers["cuda"] += [f"-gencode=arch=compute_{a},code=sm_{a}" for a in archs]
    if icpx and icpx.exists():
        compilers["dpcpp"] = [icpx, "-O3", "-fsycl", "-fp-model=precise"]
        compilers["dpcpp"].append(f"-Wl,-rpath,{icpx.parents[1]}/lib")
    if gxx := shutil.which("g++"):
        compilers["openmp"] = [gxx, "-O3", "-march=native", "-fopenmp", *WARNINGS]
    return compilers


@dataclass
class Job:
    compiler: list[Path | str]
    source: Path
    output: Path
    # Scythe changes between runs, and the peers' compilers do not.
    may_be_kept: bool = False

    def fingerprint(self) -> str:
        digest = hashlib.sha256(repr(self.compiler).encode())
        for path in [self.source, *sorted(SOURCES.glob("*.hpp"))]:
            digest.update(path.read_bytes())
        digest.update((SOURCES / "cuda_device.cuh").read_bytes())
        return digest.hexdigest()

    def run(self) -> None:
        stamp, fingerprint = self.output.with_suffix(".stamp"), self.fingerprint()
        if self.may_be_kept and self.output.exists() and stamp.exists():
            if stamp.read_text(encoding="utf-8") == fingerprint:
                return
        run([*self.compiler, "-std=c++17", self.source, "-o", self.output])
        if self.may_be_kept:
            stamp.write_text(fingerprint, encoding="utf-8")


def build(
    tree: BuildTree,
    targets: list[str],
    programs: Iterable[str],
    peers: dict[str, list[Path | str]],
    folder: Path,
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    host: list[Path | str] = [tree.clangxx, "-O3", *WARNINGS]
    scythe = [*host, "-fsycl", f"-fsycl-targets={','.join(targets)}"]
    jobs = []
    for program in programs:
        jobs.append(Job(scythe, SOURCES / f"{program}.cpp", path_of(folder, program)))
        for peer, compiler in peers.items():
            source = SOURCES / f"{program}{PEERS[peer]}"
            if source.exists():
                jobs.append(Job(compiler, source, path_of(folder, program, peer), True))
        if program == WHOLE_PROCESS:
            source = SOURCES.with_name("whole_process.cpp")
            jobs.append(Job(host, source, process_timer(folder), True))
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        list(pool.map(Job.run, jobs))
