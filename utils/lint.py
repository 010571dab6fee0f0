"""Runs the format checks and linters on the files given, or on all files."""

from __future__ import annotations

import argparse
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from harness.build_tree import WINDOWS_TRIPLE, WITHOUT, BuildTree

ROOT = Path(__file__).resolve().parents[1]

SOURCES = {".c", ".cpp", ".cu"}
HEADERS = {".h", ".hpp", ".cuh"}
SHELL_SCRIPT = re.compile(r"#!.*\b(ba)?sh\n")

# The inputs of these suites need not compile, if they say so.
COMPILER_SUITES = ("test/driver/", "test/frontend/", "test/passes/")
MAY_NOT_COMPILE = re.compile(r"expected-error|\bnot %|split-file|wrong on purpose")

PROGRAM_FOLDERS = ("cmake/", "examples/", "libsycl/include/", "test/")
# Stock Clang rejects or crashes on SYCL's target flags, so it reads a SYCL
# program as plain C++.
SYCL_FLAGS = [
    "-std=c++17",
    "-Wno-unknown-attributes",
    "-isystem",
    "libsycl/include",
    "-isystem",
    "build/include",
    "-Itest/e2e/support",
]
MPI_INCLUDE = "/usr/include/x86_64-linux-gnu/mpi"
STAND_IN_FLAGS = ["-Illvm/include", "-Itest/unit/runtime"]
WINDOWS_TEST_FLAGS = [f"--target={WINDOWS_TRIPLE}", *STAND_IN_FLAGS]


@dataclass(frozen=True)
class Check:
    title: str
    argv: list[str]


def read(path: Path) -> str:
    return (ROOT / path).read_text(encoding="utf-8", errors="replace")


def all_files() -> list[Path]:
    argv = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.check_output(argv, cwd=ROOT, encoding="utf-8").split("\0")
    return [Path(name) for name in sorted(set(names)) if (ROOT / name).is_file()]


def project_file(name: str) -> Path:
    path = Path(name).resolve()
    if not path.is_file() or not path.is_relative_to(ROOT):
        raise argparse.ArgumentTypeError(f"{name} is not a file of the project")
    return path.relative_to(ROOT)


def sources_of(build_dir: Path) -> set[Path]:
    path = build_dir / "compile_commands.json"
    database = json.loads(path.read_bytes()) if path.exists() else []
    return {Path(entry["file"]).resolve() for entry in database}


class ClangTidy:
    def __init__(self, build_dir: Path) -> None:
        self.build_dir = build_dir
        self.built = sources_of(build_dir)
        self.windows_dir = build_dir / "windows" / "runtime"
        self.built_for_windows = sources_of(self.windows_dir)
        self.cuda_root = BuildTree(build_dir).cuda_root

    def flags(self, path: Path) -> list[str] | None:
        """None if clang-tidy cannot read the file."""
        name = path.as_posix()
        if ROOT / path in self.built_for_windows and ROOT / path not in self.built:
            return [f"-p={self.windows_dir}"]
        if name.startswith(("test/windows/", "test/link/Inputs/microsoft/")):
            return ["--", "-xc++", *SYCL_FLAGS, *WINDOWS_TEST_FLAGS]
        if name.startswith(("test/contracts/", "test/hip/")):
            return ["--", "-xc++", *SYCL_FLAGS, *STAND_IN_FLAGS]
        is_program = name.startswith(PROGRAM_FOLDERS)
        is_unit = name.startswith(("test/fuzz/", "test/unit/"))
        if ROOT / path in self.built or not is_program or is_unit:
            return [f"-p={self.build_dir}"]
        if name.startswith(COMPILER_SUITES) and MAY_NOT_COMPILE.search(read(path)):
            return None
        if path.suffix == ".c":
            return ["--"]
        if name.startswith("examples/mpi_halo/"):
            return ["--", *SYCL_FLAGS, "-isystem", MPI_INCLUDE, "-DOMPI_SKIP_MPICXX"]
        needs_cublas = name.startswith("examples/cublas/")
        if path.suffix not in (".cu", ".cuh") and not needs_cublas:
            return ["--", "-xc++", *SYCL_FLAGS]
        if not self.cuda_root:
            print(f"clang-tidy leaves out {path}: {WITHOUT['cuda-toolkit']}")
            return None
        if needs_cublas:
            return ["--", *SYCL_FLAGS, "-isystem", str(self.cuda_root / "include")]
        cuda = ["-xcuda", "--cuda-host-only", "-Wno-unknown-cuda-version"]
        # From CUDA 13, nvcc finds CUB here.
        cuda += ["-isystem", str(self.cuda_root / "include" / "cccl")]
        return ["--", "-std=c++17", *cuda, f"--cuda-path={self.cuda_root}"]

    def checks(self, files: list[Path]) -> list[Check]:
        plugin = self.build_dir / "utils" / "own-code-only.so"
        tidy = ["clang-tidy-22", "--quiet", f"--load={plugin}"]
        return [
            Check(f"clang-tidy {path}", [*tidy, str(path), *flags])
            for path in files
            if (flags := self.flags(path)) is not None
        ]


def plan(files: list[Path], tidy: ClangTidy, tidy_headers: bool) -> list[Check]:
    cxx = [f for f in files if f.suffix in SOURCES | HEADERS]
    python = [f for f in files if f.suffix == ".py" or f.name == "lit.local.cfg"]
    typed = [f for f in python if not f.name.startswith("lit.")]
    typed = [f for f in typed if "Inputs" not in f.parts]
    shell = [f for f in files if SHELL_SCRIPT.match(read(f))]
    tools = [
        (["clang-format-22", "--dry-run", "--Werror"], cxx),
        (["flake8"], python),
        (["mypy"], typed),
        (["shellcheck"], shell),
    ]
    checks = [
        Check(argv[0], [*argv, *map(str, inputs)]) for argv, inputs in tools if inputs
    ]
    return checks + tidy.checks([f for f in cxx if tidy_headers or f.suffix in SOURCES])


def passes(check: Check) -> bool:
    result = subprocess.run(
        check.argv,
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    )
    if result.returncode != 0:
        print(f"FAIL: {check.title}\n{result.stdout}", flush=True)
    return result.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev lint", description=__doc__)
    parser.add_argument("--build-dir", type=Path, default=ROOT / "build")
    parser.add_argument("files", nargs="*", type=project_file, metavar="FILE")
    args = parser.parse_args()

    # In a full run, clang-tidy sees each header through the files that use it.
    tidy = ClangTidy(args.build_dir.resolve())
    checks = plan(args.files or all_files(), tidy, tidy_headers=bool(args.files))
    print(f"lint: running {len(checks)} checks", flush=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        failed = list(pool.map(passes, checks)).count(False)
    print(f"lint: {len(checks) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
