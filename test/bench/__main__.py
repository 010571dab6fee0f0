"""Measures kernels beside CUDA and compile time beside DPC++, as Markdown."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from bench import compile_time, headers, kernels
from harness.build_tree import BuildTree, SetupError, add_build_options


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench", description=__doc__)
    add_build_options(parser)
    parser.add_argument("--only", choices=["kernels", "compile-time"])
    parser.add_argument("--icpx", type=Path, help="DPC++'s compiler")
    parser.add_argument(
        "--quick",
        action="store_true",
        help="only check the results, on little data; the times mean nothing",
    )
    parser.add_argument(
        "--prebuilt", action="store_true", help="run the programs already built"
    )
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    tree = BuildTree(options.build_dir)
    if options.only != "compile-time":
        targets, notes = tree.choose_targets(options.targets, tree.devices())
        programs = tree.root / "test" / "bench"
        if not options.prebuilt:
            kernels.build(tree, targets, programs)
        table = kernels.measure(tree, targets, programs, options.quick)
        table.not_measured += notes
        print(table.markdown(), flush=True)
    if options.only != "kernels":
        print(compile_time.measure(tree, options.icpx, options.quick).markdown())
        print(headers.measure(tree, options.quick).markdown())


if __name__ == "__main__":
    try:
        main()
    except SetupError as error:
        sys.exit(f"bench: {error}")
