"""What builds cost, beside DPC++'s and stock Clang's, and the targets for that."""

from __future__ import annotations

import os
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Collection, Iterator

from bench import generate
from bench.builds import Build, Builder, Cost
from bench.commands import SYCL, Compiler, objects_of
from bench.table import Table
from harness.build_tree import SOURCE_DIR, WITHOUT, BuildTree, run

SAXPY = SOURCE_DIR / "examples" / "saxpy.cpp"
ROWS = (
    "saxpy-cold",
    "saxpy-warm",
    "saxpy-includes",
    "templates-cold",
    "templates-warm",
    "project",
    "relink",
    "archs",
    "no-sycl",
    "no-fsycl",
    "memory",
)
GPU_ROWS = {"relink", "archs"}
GPU_FEATURES = ("cuda-toolkit", "rocm-device-libs")
NVIDIA_ARCHS = "sm_75,sm_80,sm_86,sm_89,sm_90"
AMD_ARCHS = "gfx906,gfx908,gfx90a,gfx942,gfx1030,gfx1100"


@dataclass
class Target:
    """A bound on the ratio of each of these figures of a Cost."""

    bound: float
    figures: tuple[str, ...] = ("wall",)
    # The ratio is then the peer's over ours, and the bound is the least.
    is_gain: bool = True

    def judge(self, ours: Cost, peer: Cost) -> list[str]:
        pairs = [(getattr(ours, name), getattr(peer, name)) for name in self.figures]
        ratios = [b / a if self.is_gain else a / b for a, b in pairs]
        holds = min(ratios) >= self.bound if self.is_gain else max(ratios) <= self.bound
        shown = ", ".join(f"{ratio:.2f}" for ratio in ratios)
        return [shown, str(self), "yes" if holds else "NO"]

    def __str__(self) -> str:
        if not self.is_gain:
            return f"at most {self.bound:g}"
        if self.figures == ("memory",):
            return "less memory"
        return f"{self.bound:g}× faster" + (", CPU too" * ("cpu" in self.figures))


@dataclass
class Row:
    name: str
    title: str
    ours: Build
    peer: Build | None
    target: Target
    peer_name: str = "DPC++"

    def cells(self) -> list[str]:
        ours = self.ours.median()
        if not self.peer:
            return [self.title, *ours.cells(), *["-"] * 5, str(self.target), "-"]
        peer = self.peer.median()
        verdict = self.target.judge(ours, peer)
        return [self.title, *ours.cells(), self.peer_name, *peer.cells(), *verdict]


class Rows:
    """Writes the sources, and runs nothing."""

    def __init__(
        self, tree: BuildTree, icpx: Path | None, folder: Path, quick: bool
    ) -> None:
        self.scythe = Compiler(tree.clangxx, is_checked=True)
        self.stock = Compiler(tree.llvm_bin / "clang++")
        self.dpcpp = Compiler(icpx) if icpx else None
        self.folder = folder
        self.output = folder / "output"
        self.template_kernels = 10 if quick else 200
        self.files, self.kernels = (2, 1) if quick else (50, 10)
        self.project = generate.project(self.files, self.kernels)
        generate.write(folder, self.project)

    def source(self, name: str, text: str) -> Path:
        generate.write(self.folder, {name: text})
        return self.folder / name

    def cold(self, source: Path) -> Build:
        return self.scythe.link([source], self.output)

    def warmed_by(self, first: Path, second: Path) -> Build:
        return replace(self.cold(second), after=self.cold(first))

    def by_dpcpp(self, source: Path) -> Build | None:
        return self.dpcpp.link([source], self.output) if self.dpcpp else None

    def saxpy(self) -> Iterator[Row]:
        others = (generate.PROJECT / f"sycl_{place}.cpp" for place in ("first", "last"))
        warming = self.warmed_by(*others)
        cold, peer = self.cold(SAXPY), self.by_dpcpp(SAXPY)
        yield Row("saxpy-cold", "saxpy, cold", cold, peer, Target(3))
        warm = replace(self.cold(SAXPY), after=warming)
        yield Row("saxpy-warm", "saxpy, warm", warm, peer, Target(10))
        text = "#include <vector>\n#include <iostream>\n" + SAXPY.read_text("utf-8")
        source = self.source("includes.cpp", text)
        yield Row(
            "saxpy-includes",
            "saxpy, warm, after `<vector>` and `<iostream>`",
            replace(self.cold(source), after=warming),
            self.by_dpcpp(source),
            Target(8),
        )
        yield Row("memory", "saxpy's memory", cold, peer, Target(1, ("memory",)))

    def templates(self) -> Iterator[Row]:
        text = generate.program(0, self.template_kernels)
        source = self.source("templates.cpp", text)
        others = (self.source(f"other{n}.cpp", generate.program(n, 2)) for n in (1, 2))
        peer = self.by_dpcpp(source)
        if peer:
            peer.is_slow = True
        title = f"A file of {self.template_kernels} kernels"
        cold = self.cold(source)
        yield Row("templates-cold", f"{title}, cold", cold, peer, Target(2.5))
        warm = replace(self.cold(source), after=self.warmed_by(*others))
        yield Row("templates-warm", f"{title}, warm", warm, peer, Target(2.5))

    def full_build(self) -> Row:
        ours = self.scythe.make(self.folder, "scythe", "scythe/app")
        ours.program = self.folder / "scythe" / "app"
        peer = None
        if self.dpcpp:
            peer = self.dpcpp.make(self.folder, "dpcpp", "dpcpp/app")
            peer.is_slow = True
        title = f"{self.files} files, {self.files * self.kernels} kernels, `make -j2`"
        return Row("project", title, ours, peer, Target(5, ("wall", "cpu")))

    def relink(self) -> Row:
        flags = [*SYCL, "--offload-arch=sm_90,gfx90a,gfx1100"]
        folder = self.folder / "relink"
        generate.write(folder, self.project)
        objects = objects_of(self.project, folder / "out")
        first = self.scythe.link(objects, self.output, flags)
        first.needs = [self.scythe.make(folder, "out", "objects", flags)]
        first.is_slow = True

        generate.write(folder, {"edit": generate.edited(self.project["part1.cpp"])})
        edit = Build(["cp", folder / "edit", folder / "part1.cpp"], needs=[first])
        again = self.scythe.link(objects, self.output, flags)
        again.needs = [edit, self.scythe.make(folder, "out", "out/part1.o", flags)]
        again.after = first
        title = "That for 3 GPUs: the link after an edit"
        return Row("relink", title, again, first, Target(10), "Its first link")

    def archs(self) -> Row:
        many, few = (
            self.scythe.link([SAXPY], self.output, [*SYCL, f"--offload-arch={archs}"])
            for archs in (f"{NVIDIA_ARCHS},{AMD_ARCHS}", "sm_90,gfx90a")
        )
        title = "saxpy for 5 NVIDIA and 6 AMD archs, cold"
        return Row("archs", title, many, few, Target(1.5, is_gain=False), "One of each")

    def plain(self, name: str, flags: list[str], bound: float) -> Iterator[Row]:
        how = "with" if "-fsycl" in flags else "without"
        for size in ("tiny", "typical"):
            source = generate.PROJECT / f"no_sycl_{size}.cpp"
            yield Row(
                name,
                f"A {size} file with no SYCL, `-c` {how} `-fsycl`",
                self.scythe.compile(source, self.output, flags),
                self.stock.compile(source, self.output, ["-O2"]),
                Target(bound, is_gain=False),
                "Clang",
            )

    def all(self) -> list[Row]:
        rows = [*self.saxpy(), *self.templates(), self.full_build(), self.relink()]
        rows += [self.archs(), *self.plain("no-sycl", SYCL, 1.2)]
        rows += self.plain("no-fsycl", ["-O2"], 1.05)
        return sorted(rows, key=lambda row: ROWS.index(row.name))


def measure(
    tree: BuildTree, icpx: Path | None, names: Collection[str], rounds: int, quick: bool
) -> Table:
    figures = ["Wall", "CPU", "Memory"]
    table = Table(
        f"Builds at -O2 on {len(os.sched_getaffinity(0))} cores (medians of {rounds})",
        ["Work", *figures, "Peer", *figures, "Ratio", "Target", "Holds"],
    )
    if icpx and icpx.exists():
        version = run([icpx, "--version"]).splitlines()[0].split()[-2]
        table.title += f", beside DPC++ {version}"
    else:
        icpx = None
        table.not_measured.append(
            "DPC++: icpx was not found; with micromamba on PATH, "
            "./dev bench installs it"
        )
    for feature in GPU_FEATURES:
        if feature not in tree.tool_features() and GPU_ROWS & set(names):
            table.not_measured.append(f"builds for GPUs: {WITHOUT[feature]}")
            names = set(names) - GPU_ROWS

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        rows = [r for r in Rows(tree, icpx, folder, quick).all() if r.name in names]
        builds = [build for row in rows for build in (row.peer, row.ours) if build]
        Builder(tree, folder).measure(builds, rounds)
    table.rows = [row.cells() for row in rows]
    return table
