"""What the programs printed, and the file that keeps it."""

from __future__ import annotations

import json
import statistics
from dataclasses import asdict, dataclass, field
from pathlib import Path

from harness.build_tree import SetupError


@dataclass
class Series:
    """One runner's figures over all rounds. Scythe's is named like its device."""

    device: str = ""
    samples: dict[str, list[float]] = field(default_factory=dict)
    traffic: dict[str, float] = field(default_factory=dict)

    def median(self, workload: str) -> float:
        return statistics.median(self.samples[workload])


@dataclass
class Results:
    series: dict[str, Series] = field(default_factory=dict)
    not_measured: list[str] = field(default_factory=list)

    def add(self, runner: str, output: str) -> None:
        series = self.series.setdefault(runner, Series())
        for kind, *fields in (line.split("\t") for line in output.splitlines()):
            if kind == "device":
                series.device = fields[0].strip()
            elif kind == "variant":
                series = self.series.setdefault(f"{runner}-{fields[0]}", Series())
            elif kind == "row":
                series.samples.setdefault(fields[0], []).append(float(fields[1]))
                series.traffic[fields[0]] = float(fields[2])

    def ratios(self, ours: str, peer: str) -> dict[str, float]:
        """Our figure over the peer's, for each workload that both ran."""
        mine, theirs = (self.series.get(name, Series()) for name in (ours, peer))
        shared = [name for name in mine.samples if name in theirs.samples]
        return {name: mine.median(name) / theirs.median(name) for name in shared}

    def save(self, path: Path) -> None:
        series = {name: asdict(each) for name, each in self.series.items()}
        write(path, json.dumps(series) + "\n")


def write(path: Path, text: str) -> None:
    try:
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise SetupError(f"cannot write {path}: {error.strerror}") from None


def load(path: Path) -> Results:
    try:
        saved = json.loads(path.read_bytes())
        return Results({name: Series(**fields) for name, fields in saved.items()})
    except (OSError, ValueError, TypeError, AttributeError) as error:
        raise SetupError(f"cannot read results from {path}: {error}") from None
