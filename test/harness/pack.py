"""Packs the end-to-end tests and the benchmarks for a machine with no compiler."""

from __future__ import annotations

import argparse
import configparser
import shutil
import subprocess
import sys
from pathlib import Path

from bench import catalogue, programs
from harness.build_tree import SOURCE_DIR, BuildTree, SetupError, add_build_options, run

# The folder is laid out like a source tree with its build/, so that the same
# lit configuration and benchmark runner work in both.
SOURCES = ["test/lit.cfg.py", "test/harness", "test/e2e", "test/bench"]
MARKER = "test/harness/packed_run.sh"


def make_empty(folder: Path) -> None:
    is_pack = (folder / "run").is_file() and (folder / MARKER).is_file()
    if is_pack:
        shutil.rmtree(folder)
    elif folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise SetupError(f"{folder} holds something else; name a new folder")
    folder.mkdir(parents=True, exist_ok=True)


def copy(source: Path, to: Path) -> None:
    to.parent.mkdir(parents=True, exist_ok=True)
    if source.is_dir():
        shutil.copytree(source, to, ignore=shutil.ignore_patterns("__pycache__"))
    else:
        shutil.copy(source, to)


def copy_files(tree: BuildTree, folder: Path) -> None:
    for name in SOURCES:
        copy(SOURCE_DIR / name, folder / name)
    copy(SOURCE_DIR / MARKER, folder / "run")
    copy(tree.llvm_bin.parent / "utils" / "lit" / "lit", folder / "python" / "lit")
    copy(tree.sycl_ls, folder / "build" / "bin" / "sycl-ls")
    for library in (tree.root / "lib").glob("libsycl.so*"):
        copy(library, folder / "build" / "lib" / library.name)


def write_settings(tree: BuildTree, targets: list[str], folder: Path) -> None:
    """The tools decide which tests were built, so the pack remembers them."""
    settings = configparser.ConfigParser(interpolation=None)
    settings["tools"] = {
        **tree.settings,
        "opencl_vendors": "",
        "require_all": "OFF",
        "targets": ",".join(targets),
    }
    path = folder / "build" / "test" / "tools.ini"
    path.parent.mkdir()
    with path.open("w", encoding="utf-8") as file:
        settings.write(file)


def build_tests(tree: BuildTree, targets: list[str], only: str, out_dir: Path) -> None:
    params = {
        "build_dir": tree.root,
        "output_dir": out_dir,
        "sycl_targets": ",".join(targets),
        "test-mode": "build-only",
    }
    argv = [sys.executable, str(tree.llvm_bin / "lit"), "--verbose", f"--filter={only}"]
    argv += [f"--param={name}={value}" for name, value in params.items()]
    if subprocess.run([*argv, SOURCE_DIR / "test" / "e2e"]).returncode != 0:
        raise SetupError("not every test was built")
    (out_dir / "filter").write_text(f"{only}\n", encoding="utf-8")


def build_benchmarks(
    tree: BuildTree, targets: list[str], chosen: list[str], out_dir: Path
) -> None:
    """The other peers are tied to this machine's CPU and libraries."""
    compilers = programs.peer_compilers(tree, targets, icpx=None)
    twins = {peer: argv for peer, argv in compilers.items() if peer == "cuda"}
    programs.build(tree, targets, chosen, twins, out_dir)


def strip(tree: BuildTree, folder: Path) -> None:
    def is_linked(path: Path) -> bool:
        with path.open("rb") as file:
            header = file.read(17)
        return header[:4] == b"\x7fELF" and header[16:] in (b"\2", b"\3")

    files = [path for path in folder.rglob("*") if path.is_file() and is_linked(path)]
    run([tree.llvm_bin / "llvm-strip", *files])


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev pack", description=__doc__)
    parser.add_argument("folder", metavar="DIR", type=Path)
    add_build_options(parser)
    parser.add_argument(
        "--filter", default=".", help="build only the tests that match this regex"
    )
    parser.add_argument(
        "--bench-filter", default=".", help="the same for the benchmarks' PROGRAM/NAME"
    )
    options = parser.parse_args()
    benchmarks = list(catalogue.select(options.bench_filter))
    tree, folder = BuildTree(options.build_dir), options.folder.resolve()
    targets, notes = tree.choose_targets(options.targets, tree.devices())

    make_empty(folder)
    copy_files(tree, folder)
    write_settings(tree, targets, folder)
    build_tests(tree, targets, options.filter, folder / "build" / "test")
    build_benchmarks(tree, targets, benchmarks, folder / "build" / "test" / "bench")
    strip(tree, folder / "build")

    for note in notes:
        print(f"Left out: {note}")
    size = sum(path.stat().st_size for path in folder.rglob("*"))
    print(f"Packed {size / 1e6:.1f} MB for {','.join(targets)}.")
    print(f"Copy {folder} anywhere, and there use `./run test` or `./run bench`.")


if __name__ == "__main__":
    try:
        main()
    except SetupError as error:
        sys.exit(f"pack: {error}")
