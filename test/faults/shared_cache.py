"""Compilers share a cache that starts empty and is too small for them all.

Each must give the bytes of a build without a cache.
"""

from __future__ import annotations

import argparse
import tempfile
from dataclasses import dataclass
from pathlib import Path

from faults.sandbox import CPU, EVERY_FAMILY, KERNELS, MAIN, Sandbox, require
from harness.build_tree import DEFAULT_BUILD_DIR, BuildTree

# Each has precompiled headers of its own, and its own images.
VARIANTS = 4
SOURCE = f"""#include <sycl/sycl.hpp>
{KERNELS}{MAIN}void *own() {{ return launch<scale<4 + FACTOR>>(); }}
"""


@dataclass(frozen=True)
class Stage:
    name: str
    arguments: str
    cache_size: str
    sign_of_hit: str


def stages(room_for_images: str) -> list[Stage]:
    return [
        # With less room, no header is precompiled.
        Stage("compiles", "-c app.cpp -DFACTOR={}", "64M", "headers are precompiled"),
        Stage("links", "{}.o", room_for_images, "comes from the cache"),
    ]


def build_at_once(box: Sandbox, stage: Stage, flags: list[str], count: int) -> str:
    """Returns what they printed."""
    commands = [
        box.start(
            *flags,
            *stage.arguments.format(number % VARIANTS).split(),
            f"-oout/{number}",
        )
        for number in range(count)
    ]
    outcomes = [command.finish() for command in commands]
    require(all(each.status == 0 for each in outcomes), outcomes)
    box.require_no_temporary()
    return "".join(each.printed for each in outcomes)


def run(box: Sandbox, stage: Stage, flags: list[str], count: int, rounds: int) -> None:
    box.reset()
    box.environment["SCYTHE_CACHE"] = "off"
    build_at_once(box, stage, flags, VARIANTS)
    clean = box.outputs()
    box.environment |= {"SCYTHE_CACHE": "on", "SCYTHE_CACHE_SIZE": stage.cache_size}
    hits = 0
    seen: set[Path] = set()
    for _ in range(rounds):
        hits += build_at_once(box, stage, flags, count).count(stage.sign_of_hit)
        for name, data in box.outputs().items():
            require(data == clean[str(int(name) % VARIANTS)], f"output {name} differs")
        seen |= set(box.cache.iterdir())
    evicted = len(seen - set(box.cache.iterdir()))
    print(f"{count * rounds} {stage.name}: {hits} hits, at least {evicted} evictions")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build-dir", type=Path, default=DEFAULT_BUILD_DIR)
    parser.add_argument("--compilers", type=int, default=16)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument(
        "--quick", action="store_true", help="one target, and a tiny <sycl/sycl.hpp>"
    )
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as root:
        box = Sandbox(BuildTree(args.build_dir), Path(root))
        box.write("app.cpp", SOURCE)
        flags = ["-fsycl", "-O2", "-v", "-fsycl-device-code-split=per_kernel"]
        flags.append(CPU if args.quick else EVERY_FAMILY)
        if args.quick:
            box.write("tiny/sycl/sycl.hpp", "#pragma once\nnamespace sycl {}\n")
            # It must pass for one of the toolchain's own folders.
            tiny = str(box.root / "tiny")
            flags += ["-isystem", tiny, "-Xclang=-internal-isystem", f"-Xclang={tiny}"]
        for stage in stages("32K" if args.quick else "256K"):
            run(box, stage, flags, args.compilers, args.rounds)
            for variant in range(VARIANTS):
                (box.out / str(variant)).rename(box.root / f"{variant}.o")


if __name__ == "__main__":
    main()
