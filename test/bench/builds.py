"""Runs a build with a cache in a known state, and measures it."""

from __future__ import annotations

import os
import shlex
import shutil
import statistics
import subprocess
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Sequence

from harness.build_tree import BuildTree, SetupError, run

# They would move the cache, or change the number of jobs.
IGNORED_VARIABLES = ("SCYTHE_CACHE", "MAKEFLAGS", "MFLAGS")


class Cost(NamedTuple):
    wall: float
    cpu: float
    # The peak of the largest process, in MiB.
    memory: float

    def cells(self) -> list[str]:
        digits = 3 if self.wall < 1 else 2 if self.wall < 10 else 1
        times = [f"{seconds:.{digits}f} s" for seconds in (self.wall, self.cpu)]
        return [*times, f"{self.memory:.0f} MiB"]


def cost(argv: Sequence[Path | str], cache: Path) -> Cost:
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(IGNORED_VARIABLES)
    }
    environment["XDG_CACHE_HOME"] = str(cache)
    start = time.perf_counter()
    process = subprocess.Popen(argv, env=environment)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    wall = time.perf_counter() - start
    if process.returncode != 0:
        raise SetupError(f"this command failed: {shlex.join(map(str, argv))}")
    return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


@dataclass(eq=False)
class Build:
    argv: list[Path | str]
    # It starts with the cache that this one left, or else with an empty one.
    after: Build | None = None
    # These make its inputs.
    needs: list[Build] = field(default_factory=list)
    # What it makes, if that must run and succeed on the CPU.
    program: Path | None = None
    # It then takes every third turn.
    is_slow: bool = False
    costs: list[Cost] = field(default_factory=list)
    cache_left: Path | None = None

    def median(self) -> Cost:
        return Cost(*(statistics.median(figure) for figure in zip(*self.costs)))


class Builder:
    def __init__(self, tree: BuildTree, folder: Path) -> None:
        self.tree = tree
        self.folder = folder
        self.caches = 0

    def run(self, build: Build) -> None:
        for earlier in [*build.needs, build.after]:
            if earlier and not earlier.costs:
                self.run(earlier)
        # Always at one path, since a cache's files may name each other.
        cache = self.folder / "cache"
        if build.after and build.after.cache_left:
            shutil.copytree(build.after.cache_left, cache, symlinks=True)
        else:
            cache.mkdir()
        build.costs.append(cost(build.argv, cache))
        if build.cache_left:
            shutil.rmtree(cache)
            return
        self.caches += 1
        build.cache_left = cache.rename(self.folder / f"cache-{self.caches}")
        if build.program:
            on_cpu = {"ONEAPI_DEVICE_SELECTOR": "native_cpu:*"}
            run([build.program], {**self.tree.environment(), **on_cpu})

    def measure(self, builds: list[Build], rounds: int) -> None:
        """In turns, so that a drift in the machine's speed favours nobody."""
        turns = list(dict.fromkeys(builds))
        for done in range(rounds):
            for build in turns:
                if len(build.costs) <= (done // 3 if build.is_slow else done):
                    self.run(build)
            turns.reverse()
