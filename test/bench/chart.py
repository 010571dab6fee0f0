"""The README's chart: a bar for each kernel's time over its peer's, as SVG."""

from __future__ import annotations

import itertools
import statistics
from html import escape

from bench.report import PEER_TITLES, SUMMARIES, ratios_of
from bench.results import Results
from harness.build_tree import SetupError

DEVICES = ["cuda:gpu", "native_cpu:cpu"]
MEAN = "Geometric mean"

# With no background, these have enough contrast on a white page and on a dark one.
INK, AHEAD, BEHIND = "#768390", "#2f81f7", "#d97706"

PANEL_WIDTH, LABEL_WIDTH, PEER_LENGTH = 420, 125, 190
HEADING_HEIGHT, ROW_HEIGHT = 46, 17
# A longer bar is cut here. Its label still tells the truth.
LONGEST_RATIO = 1.3


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}"{style}>{escape(words)}</text>'


def panel(device: str, peer: str, ratios: dict[str, float]) -> list[str]:
    bold = ' font-weight="bold"'
    shapes = [
        text(0, 14, device, bold),
        text(0, 31, f"Scythe's time over {peer}'s (the line): shorter is faster"),
    ]
    rows = {**ratios, MEAN: statistics.geometric_mean(ratios.values())}
    for row, (title, ratio) in enumerate(rows.items()):
        top = HEADING_HEIGHT + row * ROW_HEIGHT
        length = round(min(ratio, LONGEST_RATIO) * PEER_LENGTH)
        style = bold if title == MEAN else ""
        shapes += [
            text(LABEL_WIDTH - 6, top + 10, title, f'{style} text-anchor="end"'),
            f'<rect x="{LABEL_WIDTH}" y="{top}" width="{length}" height="12" '
            f'fill="{AHEAD if round(ratio, 2) <= 1 else BEHIND}"/>',
            text(
                LABEL_WIDTH + max(length, PEER_LENGTH) + 6,
                top + 10,
                f"{ratio:.2f}",
                style,
            ),
        ]
    line = f"M{LABEL_WIDTH + PEER_LENGTH} {HEADING_HEIGHT - 4}"
    return [*shapes, f'<path d="{line}v{len(rows) * ROW_HEIGHT + 3}" stroke="{INK}"/>']


def svg(runs: list[Results]) -> str:
    panels, most_rows = [], 0
    for results, device in itertools.product(runs, DEVICES):
        summary = SUMMARIES[device][0]
        if ratios := ratios_of(results, device, summary):
            name = results.series[device].device
            panels.append(panel(name, PEER_TITLES[summary.peer], ratios))
            most_rows = max(most_rows, len(ratios) + 1)
    if not panels:
        raise SetupError("the chart needs kernels measured beside CUDA or DPC++")

    width, height = len(panels) * PANEL_WIDTH, HEADING_HEIGHT + most_rows * ROW_HEIGHT
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12" '
        f'fill="{INK}">'
    ]
    for i, shapes in enumerate(panels):
        lines += [f'<g transform="translate({i * PANEL_WIDTH})">', *shapes, "</g>"]
    return "\n".join([*lines, "</svg>\n"])
