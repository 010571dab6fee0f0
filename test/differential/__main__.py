"""Checks random kernels against a plain reference. See docs/testing.md."""

from __future__ import annotations

import argparse
import os
import shlex
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from differential.kernels.builder import Builder
from differential.kernels.kernel import write_kernel, write_source
from differential.kernels.programs import SANITIZED, Program, Verdict, parse_seeds, run
from harness.build_tree import DEFAULT_BUILD_DIR, BuildTree, SetupError

OUTCOMES = ("passed", "built-only", "failed")


def parse_programs(text: str) -> list[Program]:
    programs = [Program(name) for name in text.split(",")]
    for program in programs:
        if program != SANITIZED and not (program.backend and program.level[:1] == "O"):
            raise argparse.ArgumentTypeError(
                f"'{program}' is neither sanitized nor like native_cpu-O3"
            )
    return programs


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev differential", description=__doc__)
    add = parser.add_argument
    add("seeds", type=parse_seeds, help="one seed, or FIRST-LAST")
    add(
        "--programs",
        type=parse_programs,
        help="as in native_cpu-O3,spir64-O0,sanitized; default each target at -O0 and "
        "-O3, or all in --out for run-only",
    )
    add("--mode", choices=["full", "build-only", "run-only"], default="full")
    add("--out", type=Path, help="the folder that keeps the programs")
    add("--flags", type=shlex.split, default=[], help="more options for Scythe")
    add("--batch", type=int, default=50, help="kernels in a program; default 50")
    add("--jobs", "-j", type=int, default=1, help="batches at a time; default 1")
    add("--timeout", type=int, default=900, help="seconds for a program; default 900")
    add("--print", action="store_true", help="print the kernels, and do nothing else")
    add("--build-dir", type=Path, default=DEFAULT_BUILD_DIR)
    options = parser.parse_args()
    if options.mode != "full" and not options.out:
        parser.error(f"--mode={options.mode} needs --out")
    if min(options.batch, options.jobs, options.timeout) < 1:
        parser.error("--batch, --jobs and --timeout must be at least 1")
    return options


class Session:
    def __init__(self, options: argparse.Namespace, scratch: Path) -> None:
        self.options = options
        self.out: Path = (options.out or scratch).resolve()
        self.builder: Builder | None = None
        self.environment = dict(os.environ)
        if options.mode == "run-only":
            if (options.build_dir / "bin" / "clang++").exists():
                self.environment = BuildTree(options.build_dir).environment()
            names = sorted({path.stem for path in self.out.glob("*.*-*")})
            self.programs = options.programs or [Program(name) for name in names]
            if not self.programs:
                raise SetupError(f"{self.out} has no programs; use --mode=build-only")
            return

        tree = BuildTree(options.build_dir)
        self.environment = tree.environment()
        self.programs = options.programs or default_programs(tree)
        self.out.mkdir(parents=True, exist_ok=True)
        self.builder = Builder(tree, options.flags, scratch, options.batch)

    def check(self, seeds: range) -> list[Verdict]:
        """One verdict for each seed and program."""
        found = {
            (seed, program): Verdict(seed, program, "failed", f"is not in {self.out}")
            for program in self.programs
            for seed in seeds
        }
        verdicts = []
        if self.builder:
            self.remove_programs(seeds)
            verdicts = self.builder.build(seeds, self.programs, self.out)
        for program in self.programs:
            for file, held in program.files(self.out):
                if not (common := [seed for seed in held if seed in seeds]):
                    continue
                if self.options.mode == "build-only":
                    verdicts += [Verdict(s, program, "built-only") for s in common]
                else:
                    seconds = self.options.timeout
                    verdicts += run(program, file, common, self.environment, seconds)
        if not self.options.out:
            self.remove_programs(seeds)
        found.update({(each.seed, each.program): each for each in verdicts})
        return list(found.values())

    def remove_programs(self, seeds: range) -> None:
        for program in self.programs:
            for file, held in program.files(self.out):
                if set(held) & set(seeds):
                    file.unlink(missing_ok=True)

    def describe(self, failure: Verdict) -> str:
        words = [str(failure.seed), f"--programs={failure.program}"]
        if self.options.flags:
            words.append(f"--flags={shlex.join(self.options.flags)}")
        return (
            f"FAIL: seed {failure.seed}, {failure.program}: {failure.reason.strip()}\n"
            f"  ./dev differential {shlex.join(words)}"
        )


def default_programs(tree: BuildTree) -> list[Program]:
    targets, notes = tree.choose_targets(None, tree.devices())
    for note in notes:
        print(f"Left out: {note}")
    return [Program(f"{t}-{level}") for t in targets for level in ("O0", "O3")]


def report(seeds: range, programs: list[Program], verdicts: list[Verdict]) -> None:
    features = Counter(f for seed in seeds for f in write_kernel(seed).features)
    print(f"\nOf {len(seeds)} kernels, these many have:")
    for feature, count in sorted(features.items()):
        print(f"  {feature:<36}{count:>6}")
    counts = Counter((verdict.program, verdict.outcome) for verdict in verdicts)
    print(f"\n{'':<24}", *(f"{outcome:>10}" for outcome in OUTCOMES))
    for program in programs:
        print(f"{program.name:<24}", *(f"{counts[program, o]:>10}" for o in OUTCOMES))


def main() -> int:
    options = parse_arguments()
    seeds, size = options.seeds, options.batch
    if options.print:
        print(write_source(seeds), end="")
        return 0
    batches = [range(first, min(first + size, seeds.stop)) for first in seeds[::size]]
    verdicts: list[Verdict] = []
    with tempfile.TemporaryDirectory(prefix="differential-") as scratch:
        session = Session(options, Path(scratch))
        with ThreadPoolExecutor(options.jobs) as pool:
            for batch, results in zip(batches, pool.map(session.check, batches)):
                failures = [each for each in results if each.outcome == "failed"]
                for failure in failures:
                    print(session.describe(failure))
                # In order, so that a run that was stopped can go on from there.
                print(f"Seeds {batch[0]}-{batch[-1]}: {len(failures)} failed")
                sys.stdout.flush()
                verdicts += results
    report(seeds, session.programs, verdicts)
    return any(verdict.outcome == "failed" for verdict in verdicts)


if __name__ == "__main__":
    try:
        sys.exit(int(main()))
    except SetupError as error:
        sys.exit(f"error: {error}")
