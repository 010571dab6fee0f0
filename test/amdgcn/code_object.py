"""The kernels of an AMD code object, as LLVM's tools show them."""

from __future__ import annotations

import argparse
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

TUNED = "$tuned"


@dataclass(frozen=True)
class Kernel:
    instructions: list[str]
    # The numbers in its metadata, such as "vgpr_count".
    metadata: dict[str, int]
    # The directives of its kernel descriptor, without ".amdhsa_".
    descriptor: list[str]


def output_of(*argv: str | Path, text: str = "") -> str:
    return subprocess.check_output(argv, input=text, encoding="utf-8")


def source_name(demangled: str) -> str:
    """A kernel's name and template arguments, without an enclosing function."""
    if sycl := re.fullmatch(r"sycl::detail::kernel_name<(.*)>::run\(\)", demangled):
        return re.sub(r"^.*\)( const)?::", "", sycl[1])
    return re.sub(r"^void |\([^()]*\)$", "", demangled)


def read_metadata(path: Path) -> dict[str, dict[str, int]]:
    """By the symbol of the kernel."""
    kernels = {}
    for entry in output_of("llvm-readelf", "--notes", path).split("\n  - "):
        if name := re.search(r"^    \.name: +'?([^\s']+)'?$", entry, re.M):
            numbers = re.findall(r"^(?:    )?\.(\w+): +(\d+)$", entry, re.M)
            kernels[name[1]] = {key: int(value) for key, value in numbers}
    return kernels


def disassemble(path: Path) -> dict[str, list[str]]:
    """The lines of each function and each kernel descriptor, by its symbol."""
    listing = output_of("llvm-objdump", "-D", "-j.text", "-j.rodata", path)
    parts = re.split(r"^\w+ <(.+)>:$", listing, flags=re.M)
    return {
        symbol: re.findall(r"^\t(?:\.amdhsa_)?(\w.*?) *(?://.*)?$", body, re.M)
        for symbol, body in zip(parts[1::2], parts[2::2])
    }


def read_kernels(path: Path, tuned: bool = False) -> dict[str, Kernel]:
    """The general entries or the tuned ones, by their names in the source."""
    lines = disassemble(path)
    metadata = {
        symbol: numbers
        for symbol, numbers in read_metadata(path).items()
        if symbol.endswith(TUNED) == tuned
    }
    mangled = "\n".join(symbol.removesuffix(TUNED) for symbol in metadata)
    names = output_of("llvm-cxxfilt", text=mangled).splitlines()
    return {
        source_name(name): Kernel(lines[symbol], numbers, lines[f"{symbol}.kd"])
        for name, (symbol, numbers) in zip(names, metadata.items())
    }


def twins_from_arguments(description: str | None) -> list[tuple[str, Kernel, Kernel]]:
    """Each SYCL kernel's name and code, and the code of its HIP twin.

    A twin has the same name, less any namespace, so one can serve several.
    """
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("sycl", type=Path, help="the code object under test")
    parser.add_argument("hip", type=Path, help="the reference")
    args = parser.parse_args()

    sycl, hip = read_kernels(args.sycl), read_kernels(args.hip)
    twin_names = {name: re.sub(r"^\w+::", "", name) for name in sorted(sycl)}
    if not sycl:
        sys.exit(f"{args.sycl} has no kernel")
    if single := set(twin_names.values()) ^ hip.keys():
        sys.exit(f"these kernels have no twin: {'; '.join(sorted(single))}")
    return [(name, sycl[name], hip[twin]) for name, twin in twin_names.items()]
