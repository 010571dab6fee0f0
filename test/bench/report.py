"""The tables of the kernels: a device's figures, then their summary."""

from __future__ import annotations

import statistics
from dataclasses import dataclass

from bench.catalogue import KERNELS, WORKLOADS, Kind, Workload
from bench.results import Results, Series
from bench.table import Table

PEER_TITLES = {
    "cuda": "CUDA",
    "cuda-coarsened": "coarsened CUDA",
    "dpcpp": "DPC++",
    "openmp": "OpenMP",
}


@dataclass(frozen=True)
class Summary:
    title: str
    peer: str
    kinds: tuple[Kind, ...] = KERNELS


# By device. The first peer is the main one.
SUMMARIES = {
    "cuda:gpu": [
        Summary("All kernels", "cuda"),
        Summary("Streams, one item a thread", "cuda", (Kind.STREAM,)),
        Summary("Streams, four items a thread", "cuda-coarsened", (Kind.STREAM,)),
        Summary("Reductions, by CUB", "cuda", (Kind.REDUCTION,)),
    ],
    "native_cpu:cpu": [
        Summary("All kernels", "dpcpp"),
        Summary(
            "Streams, stencils and reductions",
            "openmp",
            (Kind.STREAM, Kind.STENCIL, Kind.REDUCTION),
        ),
    ],
    "opencl:cpu": [Summary("All kernels", "dpcpp")],
}


def ratios_of(results: Results, device: str, summary: Summary) -> dict[str, float]:
    """By the workload's title."""
    ratios = results.ratios(device, summary.peer)
    counted = [w for w in WORKLOADS if w.kind in summary.kinds and w.name in ratios]
    return {workload.title: ratios[workload.name] for workload in counted}


def figure(series: Series, workload: Workload) -> str:
    value = series.median(workload.name)
    if workload.kind is Kind.MEMORY:
        return f"{value / 1e6:.1f} MB"
    if value >= 1e-3:
        return f"{value * 1e3:.2f} ms"
    return f"{value * 1e6:.{1 if value >= 1e-4 else 2}f} us"


def figures_table(results: Results, device: str) -> Table:
    ours = results.series[device]
    named = dict.fromkeys(summary.peer for summary in SUMMARIES.get(device, []))
    ratios = {peer: results.ratios(device, peer) for peer in named}
    peers = [peer for peer in named if ratios[peer]]
    table = Table(
        f"{ours.device or 'Scythe'} on {device} "
        "(medians; a ratio is Scythe's figure over the peer's)",
        ["Workload", "Scythe", "GB/s"],
    )
    for peer in peers:
        table.header += [PEER_TITLES[peer], "Ratio"]
    for workload in (w for w in WORKLOADS if w.name in ours.samples):
        speed = ours.traffic[workload.name] / ours.median(workload.name) / 1e9
        row = [workload.title, figure(ours, workload), f"{speed:.1f}" if speed else "-"]
        for peer in peers:
            if ratio := ratios[peer].get(workload.name):
                row += [figure(results.series[peer], workload), f"{ratio:.3f}"]
            else:
                row += ["-", "-"]
        table.rows.append(row)
    return table


def summary_table(results: Results, devices: list[str]) -> Table:
    table = Table(
        "Summary of the kernels (Scythe's time over the peer's)",
        ["Device", "Kernels", "Peer", "Geometric mean", "Worst"],
        not_measured=results.not_measured,
    )
    for device in devices:
        for summary in SUMMARIES.get(device, []):
            if ratios := ratios_of(results, device, summary):
                worst = max(ratios, key=ratios.__getitem__)
                table.rows.append(
                    [
                        device,
                        f"{summary.title} ({len(ratios)})",
                        PEER_TITLES[summary.peer],
                        f"{statistics.geometric_mean(ratios.values()):.3f}",
                        f"{ratios[worst]:.3f} ({worst})",
                    ]
                )
    return table


def markdown(results: Results) -> str:
    devices = [name for name in results.series if name not in PEER_TITLES]
    tables = [figures_table(results, device) for device in devices]
    tables.append(summary_table(results, devices))
    return "\n".join(table.markdown() for table in tables)
