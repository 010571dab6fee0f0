"""The devices that sycl-ls lists, and the lit features of each."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Iterator

# How the names in -fsycl-targets start, for each back end.
TARGET_PREFIXES = {
    "cuda": ("nvidia_", "nvptx"),
    "hip": ("amd",),
    "opencl": ("spir", "intel_gpu_"),
    "native_cpu": ("native_cpu",),
}

DEVICE_FEATURE = re.compile(
    "|".join([*TARGET_PREFIXES, "cpu", "gpu", "fpga", "(aspect|sg|arch)-.+"])
)


@dataclass(frozen=True)
class Device:
    backend: str
    type: str
    index: str
    # As in the device table: "amd_gpu_gfx90a".
    architecture: str = "unknown"
    driver: str = ""
    aspects: tuple[str, ...] = ()
    sub_group_sizes: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        return f"{self.backend}:{self.type}"

    @property
    def features(self) -> frozenset[str]:
        return frozenset(
            [
                self.backend,
                self.type,
                f"arch-{self.architecture}",
                *(f"aspect-{name}" for name in self.aspects),
                *(f"sg-{size}" for size in self.sub_group_sizes),
            ]
        )

    def matches(self, selector: str) -> bool:
        backend, _, items = selector.partition(":")
        return backend == self.backend and any(
            item in (self.type, self.index, "*") for item in items.split(",")
        )


def parse_devices(verbose_listing: str) -> list[Device]:
    def each(label: str) -> Iterator[str]:
        """Its value for each device in turn."""
        yield from re.findall(rf"^ +{label} *: ?(.*?)\r?$", verbose_listing, re.M)

    archs, drivers, aspects = each("Architecture"), each("Driver"), each("Aspects")
    sizes = each("info::device::sub_group_sizes")
    labels = re.findall(r"^\[(\w+):(\w+)\]\[\w+:(\d+)\]", verbose_listing, re.M)
    return [
        Device(
            backend,
            kind,
            index,
            next(archs, "unknown"),
            next(drivers, ""),
            tuple(next(aspects, "").split()),
            tuple(next(sizes, "").split()),
        )
        for backend, kind, index in labels
    ]


def serves(targets: list[str], backend: str) -> bool:
    prefixes = TARGET_PREFIXES.get(backend, ())
    return any(target.startswith(prefixes) for target in targets)
