"""Measures kernels beside CUDA, DPC++ and OpenMP, and compile time beside DPC++."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path
from typing import Collection

from bench import catalogue, chart, compile_time, headers, kernels, programs
from bench import report, scaling
from bench.results import Results, load, write
from harness.build_tree import BuildTree, SetupError, add_build_options
from harness.devices import TARGET_PREFIXES

BUILD_ROWS = (*compile_time.ROWS, *scaling.ROWS, "headers")


def add_list_option(
    parser: argparse.ArgumentParser, option: str, choices: Collection[str]
) -> None:
    def parse(value: str) -> list[str]:
        names = [] if value == "none" else list(dict.fromkeys(value.split(",")))
        if unknown := [name for name in names if name not in choices]:
            raise argparse.ArgumentTypeError(f"'{unknown[0]}' is not among {listed}")
        return names

    listed = ",".join(choices)
    parser.add_argument(
        option, type=parse, default=listed, help=f"some of {listed}, or none"
    )


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench", description=__doc__)
    add = parser.add_argument
    add_build_options(parser)
    add("--only", choices=["kernels", "compile-time"])
    add("--filter", metavar="REGEX", help="only the kernels whose PROGRAM/NAME matches")
    add_list_option(parser, "--backends", TARGET_PREFIXES)
    add_list_option(parser, "--peers", programs.PEERS)
    add_list_option(parser, "--builds", BUILD_ROWS)
    add("--rounds", type=int, default=3, help="turns of each; default 3")
    add("--icpx", type=Path, help="DPC++'s compiler")
    add(
        "--quick",
        action="store_true",
        help="only check the results, on little data; the times mean nothing",
    )
    add("--build-only", action="store_true", help="build the kernels' programs")
    add("--prebuilt", action="store_true", help="run the programs already built")
    keep = parser.add_mutually_exclusive_group().add_argument
    keep("--save", metavar="JSON", type=Path, help="keep the kernels' results")
    keep("--load", metavar="JSON", type=Path, nargs="+", help="report on kept results")
    add("--chart", metavar="SVG", type=Path, help="draw the kernels' results")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    return options


def measure_kernels(tree: BuildTree, options: argparse.Namespace) -> Results:
    chosen = catalogue.select(options.filter or "")
    targets, left_out = tree.choose_targets(options.targets, tree.devices())
    runners, notes = kernels.choose_runners(
        tree, targets, options.backends, options.peers
    )
    folder = tree.root / "test" / "bench"
    if not options.prebuilt:
        compilers = programs.peer_compilers(tree, targets, options.icpx)
        wanted = options.peers if options.build_only else [r.peer for r in runners]
        peers = {peer: argv for peer, argv in compilers.items() if peer in wanted}
        programs.build(tree, targets, chosen, peers, folder)
    if options.build_only:
        return Results()
    rounds = 1 if options.quick else options.rounds
    results = kernels.measure(runners, chosen, folder, rounds, options.quick)
    results.not_measured += notes + left_out
    return results


def publish(runs: list[Results], chart_path: Path | None) -> None:
    for results in runs:
        print(report.markdown(results), flush=True)
    if chart_path:
        write(chart_path, chart.svg(runs))


def measure_builds(tree: BuildTree, options: argparse.Namespace) -> None:
    if not tree.clangxx.exists():
        print("Not measured:\n- compile time: there is no compiler here")
        return
    names, quick = set(options.builds), options.quick
    if names & set(compile_time.ROWS):
        rounds = 1 if quick else options.rounds
        table = compile_time.measure(tree, options.icpx, names, rounds, quick)
        print(table.markdown(), flush=True)
    if names & set(scaling.ROWS):
        print(scaling.measure(tree, names, quick).markdown(), flush=True)
    if "headers" in names:
        print(headers.measure(tree, quick).markdown())


def main() -> None:
    options = parse_options()
    if options.load:
        publish([load(path) for path in options.load], options.chart)
        return
    tree = BuildTree(options.build_dir)
    if options.only != "compile-time":
        results = measure_kernels(tree, options)
        if options.build_only:
            return
        if options.save:
            results.save(options.save)
        publish([results], options.chart)
    if options.only != "kernels" and not options.filter:
        measure_builds(tree, options)


if __name__ == "__main__":
    try:
        main()
    except SetupError as error:
        sys.exit(f"bench: {error}")
