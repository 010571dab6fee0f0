"""Whether a build of ten times the size costs ten times as much."""

from __future__ import annotations

import tempfile
from pathlib import Path
from typing import Collection, Iterator

from bench import generate
from bench.builds import Build, Builder
from bench.commands import SYCL, Compiler, objects_of
from bench.table import Table
from harness.build_tree import BuildTree

ROWS = ("kernels", "per-kernel", "objects")
FACTOR = 10
# Allows for noise, and for the processor's caches.
MOST_GROWTH = 1.25 * FACTOR


def builds(
    scythe: Compiler, folder: Path, kernels: int, files: int
) -> Iterator[tuple[str, str, int, Build]]:
    """Each with its row's name, its title and its size."""
    light = generate.LIGHT_ALGORITHMS
    generate.write(folder, {"kernels.cpp": generate.program(0, kernels, light)})
    one, output = folder / "kernels.o", folder / "output"
    compiling = scythe.compile(folder / "kernels.cpp", one)
    yield "kernels", "Kernels in a file: compile", kernels, compiling
    link = scythe.link([one], output)
    link.needs = [compiling]
    yield "kernels", "Kernels in a file: link", kernels, link
    link = scythe.link([one], output, [*SYCL, "-fsycl-device-code-split=per_kernel"])
    link.needs = [compiling]
    yield "per-kernel", "Kernels in a file: link `per_kernel`", kernels, link

    project = generate.project(files, 1, light)
    generate.write(folder, project)
    link = scythe.link(objects_of(project, folder / "out"), output)
    link.needs = [scythe.make(folder, "out", "objects")]
    yield "objects", "Objects of one kernel: link", files, link


def measure(tree: BuildTree, names: Collection[str], quick: bool) -> Table:
    figures = ["Size", "Wall", "CPU", "Memory"]
    table = Table(
        f"Cold builds at two sizes (linear is a growth of at most {MOST_GROWTH:g})",
        ["Work", *figures, *figures, "Growth of each", "Linear"],
    )
    scythe = Compiler(tree.clangxx, is_checked=True)
    kernels, files = (1, 1) if quick else (500, 50)
    with tempfile.TemporaryDirectory() as folder:
        builder = Builder(tree, Path(folder))
        sizes = (
            builds(scythe, Path(folder, str(n)), n * kernels, n * files)
            for n in (1, FACTOR)
        )
        for (name, title, few, small), (_, _, many, large) in zip(*sizes):
            if name not in names:
                continue
            builder.measure([small, large], rounds=1)
            growth = [b / a for a, b in zip(small.median(), large.median())]
            cells = [title, str(few), *small.median().cells()]
            cells += [str(many), *large.median().cells()]
            cells.append(", ".join(f"{each:.1f}" for each in growth))
            table.rows.append([*cells, "yes" if max(growth) <= MOST_GROWTH else "NO"])
    return table
