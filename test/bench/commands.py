"""The builds that the compile-time benchmarks are made of."""

from __future__ import annotations

import shlex
from dataclasses import dataclass
from pathlib import Path
from typing import Sequence

from bench.builds import Build

SYCL = ["-fsycl", "-O2"]


@dataclass
class Compiler:
    path: Path
    # Whether to run what it links.
    is_checked: bool = False

    def link(
        self, inputs: Sequence[Path], output: Path, flags: Sequence[str] = SYCL
    ) -> Build:
        """Compiles too, if the inputs are sources."""
        has_cpu = not any(flag.startswith("--offload-arch") for flag in flags)
        return Build(
            [self.path, *flags, *inputs, "-o", output],
            program=output if self.is_checked and has_cpu else None,
        )

    def compile(self, source: Path, output: Path, flags: Sequence[str] = SYCL) -> Build:
        return Build([self.path, *flags, "-c", source, "-o", output])

    def make(
        self, folder: Path, out: str, goal: str, flags: Sequence[str] = SYCL
    ) -> Build:
        """Makes a goal of a generated project afresh, in its subfolder OUT."""
        settings = [f"CXX={shlex.quote(str(self.path))}", f"OUT={out}"]
        settings.append(f"CXXFLAGS={shlex.join(flags)}")
        options = ["--silent", "--always-make", "-j2"]
        return Build(["make", *options, "-C", folder, *settings, goal])


def objects_of(files: dict[str, str], out: Path) -> list[Path]:
    return [(out / name).with_suffix(".o") for name in files if name.endswith(".cpp")]
