"""Runs load.cpp on the CPU device and on the stand-in for CUDA, once for each
sanitizer. The runtime is built again with that sanitizer."""

from __future__ import annotations

import argparse
import subprocess
import sys
from pathlib import Path

from harness.build_tree import DEFAULT_BUILD_DIR, SOURCE_DIR, BuildTree, SetupError, run

HERE = Path(__file__).resolve().parent
SANITIZERS = ["none", "thread", "address"]
TARGETS = {"native_cpu": "native_cpu", "cuda": "nvidia_gpu_sm_90"}


def flags_for(sanitizer: str) -> list[str]:
    if sanitizer == "none":
        return ["-O1"]
    return ["-O1", "-gline-tables-only", f"-fsanitize={sanitizer}"]


def build_libraries(tree: BuildTree, sanitizer: str, folder: Path) -> Path:
    """Returns the folder of those that come before the toolchain's own."""
    if sanitizer == "none":
        return tree.root / "test" / "unit" / "runtime" / "fake"
    settings = {
        "CMAKE_CXX_COMPILER": tree.llvm_bin / "clang++",
        "CMAKE_CXX_FLAGS": " ".join(flags_for(sanitizer)),
        "SCYTHE_ROOT": tree.root,
    }
    definitions = [f"-D{name}={value}" for name, value in settings.items()]
    run([tree.cmake, "-GNinja", "-S", HERE, "-B", folder, *definitions])
    run([tree.cmake, "--build", folder])
    return folder / "lib"


def build_program(tree: BuildTree, sanitizer: str, folder: Path) -> Path:
    program = folder / "load"
    run(
        [
            tree.clangxx,
            "-fsycl",
            f"-fsycl-targets={','.join(TARGETS.values())}",
            *("-Wall", "-Wextra", "-Werror", *flags_for(sanitizer)),
            f"-I{SOURCE_DIR / 'test' / 'e2e' / 'support'}",
            *(HERE / "load.cpp", "-o", program),
        ],
        tree.environment(),
    )
    return program


def count_failures(tree: BuildTree, sanitizer: str, folder: Path, commands: int) -> int:
    folder.mkdir(parents=True, exist_ok=True)
    environment = {"LD_LIBRARY_PATH": str(build_libraries(tree, sanitizer, folder))}
    argv = [str(build_program(tree, sanitizer, folder)), str(commands)]
    failures = 0
    for backend in TARGETS:
        print(f"sanitizer {sanitizer}, {backend}: ", end="", flush=True)
        environment["ONEAPI_DEVICE_SELECTOR"] = f"{backend}:0"
        if status := subprocess.call(argv, env=environment):
            print(f"FAILED with status {status}")
            failures += 1
    return failures


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev load", description=__doc__)
    parser.add_argument("--build-dir", type=Path, default=DEFAULT_BUILD_DIR)
    parser.add_argument("--output-dir", type=Path, help="default BUILD_DIR/load")
    parser.add_argument("--commands", type=int, default=1_000_000)
    parser.add_argument(
        "--sanitizers", nargs="+", choices=SANITIZERS, default=SANITIZERS
    )
    args = parser.parse_args()
    try:
        tree = BuildTree(args.build_dir)
        output = (args.output_dir or tree.root / "load").resolve()
        failures = sum(
            count_failures(tree, sanitizer, output / sanitizer, args.commands)
            for sanitizer in args.sanitizers
        )
    except SetupError as error:
        sys.exit(f"error: {error}")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
