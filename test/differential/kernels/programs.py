"""The programs that check a batch of kernels, and running them."""

from __future__ import annotations

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator

from harness.devices import TARGET_PREFIXES, serves

# As in support/device.cpp.
NO_DEVICE = 77


@dataclass(frozen=True)
class Program:
    """A target and a level, as in native_cpu-O3, or else SANITIZED."""

    name: str

    def __str__(self) -> str:
        return self.name

    @property
    def target(self) -> str:
        return self.name.rpartition("-")[0]

    @property
    def level(self) -> str:
        return self.name.rpartition("-")[2]

    @property
    def backend(self) -> str:
        return next((b for b in TARGET_PREFIXES if serves([self.target], b)), "")

    def settings(self) -> list[dict[str, str]]:
        """One for each form of a kernel's code that the runtime can pick."""
        if self.level == "O0" or self == SANITIZED:
            return [{}]
        if self.backend == "native_cpu":
            return [{"SCYTHE_CPU_LEVEL": n} for n in ("baseline", "avx2", "avx512")]
        # Each run on OpenCL compiles every kernel, and tuning only adds a hint there.
        modes = ["always"] if self.backend == "opencl" else ["always", "never"]
        return [{"SCYTHE_TUNED_KERNELS": mode} for mode in modes]

    def file(self, folder: Path, seeds: range) -> Path:
        return folder / f"{self}.{seeds[0]}-{seeds[-1]}"

    def files(self, folder: Path) -> Iterator[tuple[Path, range]]:
        for path in sorted(folder.glob(f"{self}.*")):
            yield path, parse_seeds(path.suffix[1:])


# The reference alone, under AddressSanitizer and UndefinedBehaviorSanitizer.
SANITIZED = Program("sanitized")


@dataclass(frozen=True)
class Verdict:
    seed: int
    program: Program
    # "passed", "built-only" or "failed".
    outcome: str
    reason: str = ""


def parse_seeds(text: str) -> range:
    first, _, last = text.partition("-")
    seeds = range(int(first), int(last or first) + 1)
    if not seeds:
        raise ValueError(text)
    return seeds


def run_once(
    file: Path, seeds: list[int], environment: dict[str, str], seconds: int
) -> dict[int, str] | None:
    """What it says of each kernel, or None without a device. It may crash or hang."""
    answers: dict[int, str] = {}
    while left := [seed for seed in seeds if seed not in answers]:
        argv = [str(file), *map(str, left)]
        try:
            result = subprocess.run(
                argv, env=environment, capture_output=True, timeout=seconds
            )
            if result.returncode == NO_DEVICE:
                return None
            printed, errors = result.stdout, result.stderr.decode(errors="replace")
            end = result.returncode and f"status {result.returncode}\n{errors}"
        except subprocess.TimeoutExpired as expired:
            printed, end = expired.stdout or b"", f"no end in {seconds} s"
        for seed, answer in re.findall(rb"^seed (\d+): (.*)\n", printed, re.M):
            answers[int(seed)] = answer.decode(errors="replace")
        unanswered = [seed for seed in left if seed not in answers]
        if end or unanswered:
            answers[(unanswered or left[-1:])[0]] = end or "no answer"
    return answers


def run(
    program: Program,
    file: Path,
    seeds: list[int],
    environment: dict[str, str],
    seconds: int,
) -> list[Verdict]:
    verdicts = {seed: Verdict(seed, program, "passed") for seed in seeds}
    selector = {"ONEAPI_DEVICE_SELECTOR": f"{program.backend}:*"}
    for setting in program.settings():
        answers = run_once(file, seeds, {**environment, **selector, **setting}, seconds)
        if answers is None:
            return [Verdict(seed, program, "built-only") for seed in seeds]
        prefix = "".join(f"with {name}={value}, " for name, value in setting.items())
        for seed, answer in answers.items():
            if answer != "ok" and verdicts[seed].outcome == "passed":
                verdicts[seed] = Verdict(seed, program, "failed", prefix + answer)
    return list(verdicts.values())
