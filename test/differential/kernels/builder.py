"""Builds a batch of kernels into a program for each target and level."""

from __future__ import annotations

import re
import subprocess
import tempfile
from pathlib import Path

from differential.kernels.kernel import write_source
from differential.kernels.programs import SANITIZED, Program, Verdict
from harness.build_tree import BuildTree, SetupError

SUPPORT = Path(__file__).resolve().parents[1] / "support"
HOST_COMPILER = ["g++", "-std=c++17", "-w", f"-I{SUPPORT}"]
# Static, since OpenCL may need a library preloaded ahead of all others.
SANITIZERS = [
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-static-libasan",
]
# An error of the link stage names its kernel, whose namespace has the seed.
SEED_IN_ERROR = re.compile(r"error.*?seed_(\d+)")


class Builder:
    def __init__(
        self, tree: BuildTree, flags: list[str], scratch: Path, batch: int
    ) -> None:
        self.environment = tree.environment()
        self.scythe = [str(tree.clangxx), "-fsycl", "-w", f"-I{SUPPORT}"]
        self.flags, self.scratch = flags, scratch
        self.seconds = 60 + batch
        self.checker = [self.support(name) for name in ("main", "fibres")]

    def execute(self, *argv: object) -> str:
        """Returns why it failed, or nothing."""
        # LLVM can loop for ever, and a limit on processor time ignores the load.
        words = ["prlimit", f"--cpu={self.seconds}", *map(str, argv)]
        try:
            result = subprocess.run(
                words, env=self.environment, capture_output=True, errors="replace"
            )
        except OSError as error:
            raise SetupError(f"cannot run {words[0]}: {error.strerror}") from None
        if result.returncode == 0:
            return ""
        return f"{argv[0]} ended with status {result.returncode}\n{result.stderr}"

    def support(self, name: str) -> Path:
        source, output = SUPPORT / f"{name}.cpp", self.scratch / f"{name}.o"
        if error := self.execute(*HOST_COMPILER, "-O1", "-c", source, "-o", output):
            raise SetupError(f"cannot build the checker: {error}")
        return output

    def build_sanitized(self, source: Path, output: Path) -> str:
        return self.execute(
            *(*HOST_COMPILER, *SANITIZERS, "-DREFERENCE", "-o", output),
            *(source, SUPPORT / "no_device.cpp", *self.checker),
            "-Wl,--defsym=device_cases=reference_cases",
        )

    def build_level(
        self, source: Path, files: dict[Program, Path]
    ) -> dict[Program, str]:
        """One object serves all targets, as one reference does all levels."""
        level = next(iter(files)).level
        compiler = [*self.scythe, f"-{level}", *self.flags]
        reference, kernels = source.with_name("reference.o"), source.with_suffix(".o")
        error = ""
        if not reference.exists():
            host = [*HOST_COMPILER, "-DREFERENCE"]
            error = self.execute(*host, "-c", source, "-o", reference)
        targets = ",".join(program.target for program in files)
        error = error or self.execute(
            *(*compiler, f"-fsycl-targets={targets}", "-Xarch_host", "-O0"),
            *("-c", source, "-o", kernels),
        )
        inputs = [kernels, reference, *self.checker]
        return {
            program: error
            or self.execute(
                *compiler, f"-fsycl-targets={program.target}", "-s", *inputs, "-o", file
            )
            for program, file in files.items()
        }

    def build(self, seeds: range, programs: list[Program], out: Path) -> list[Verdict]:
        """Returns the kernels that do not build. The programs have all others."""
        errors: dict[Program, str] = {}
        with tempfile.TemporaryDirectory(dir=self.scratch) as folder:
            source = Path(folder, "kernels.cpp")
            source.write_text(write_source(seeds), encoding="utf-8")
            for level in dict.fromkeys(program.level for program in programs):
                files = {p: p.file(out, seeds) for p in programs if p.level == level}
                if SANITIZED in files:
                    errors[SANITIZED] = self.build_sanitized(source, files[SANITIZED])
                else:
                    errors.update(self.build_level(source, files))

        failures = []
        for program, error in errors.items():
            if error and len(seeds) == 1:
                failures.append(Verdict(seeds[0], program, "failed", error))
            elif error:
                for part in split(seeds, error):
                    failures += self.build(part, [program], out)
        return failures


def split(seeds: range, error: str) -> list[range]:
    """Around the kernel that the error names, or else in halves."""
    cuts = [seeds[len(seeds) // 2]]
    if named := SEED_IN_ERROR.search(error):
        cuts = [int(named[1]), int(named[1]) + 1]
    edges = [seeds.start, *cuts, seeds.stop]
    return [range(a, b) for a, b in zip(edges, edges[1:]) if a != b]
