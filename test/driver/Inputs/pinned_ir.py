"""Compares the words that device bitcode may hold with those of its version."""

import difflib
import re
import subprocess
import sys
import tempfile
from pathlib import Path

SOURCE_DIR, CLANGXX, OBJECT = Path(sys.argv[1]), sys.argv[2], sys.argv[3]


def output_of(*argv):
    return subprocess.check_output(argv, encoding="utf-8")


def primitives():
    """Each with its type, and without its parameters' names."""
    include = SOURCE_DIR / "libsycl/include"
    header = include / "sycl/detail/primitives.hpp"
    text = " ".join(output_of(CLANGXX, "-E", "-P", "-I", include, header).split())
    pattern = r"((?:const )?\w+ \*?__scythe_\w+)\((.*?)\) noexcept;"
    for start, parameters in re.findall(pattern, text):
        types = re.sub(r" ?\w+(?=,|$)", "", parameters.strip())
        yield f"{start}({types})"


def attributes():
    """Those of OBJECT's bitcode, and its metadata."""
    with tempfile.TemporaryDirectory() as folder:
        code = Path(folder, "code.bc")
        output_of("llvm-offload-binary", OBJECT, f"--image=file={code},kind=sycl")
        text = output_of("llvm-dis", code, "-o", "-")
    return re.findall(r'(?<=["!])scythe[-.][\w-]+', text)


header = (SOURCE_DIR / "llvm/include/scythe/Object/DeviceCode.h").read_text()
version = re.search(r"ObjectFormatVersion = (\d+)", header)[1]
pin = Path(__file__).parent / "pinned" / f"bitcode-{version}.txt"
pinned = pin.read_text().splitlines() if pin.exists() else []
today = sorted({*primitives(), *attributes()})
if today != pinned:
    changes = difflib.unified_diff(pinned, today, str(pin), "today", n=0, lineterm="")
    print(*changes, sep="\n")
    sys.exit(
        "Objects hold something else. That needs a new ObjectFormatVersion, and a "
        "reader for the old one: see 'Changing a format' in docs/formats.md."
    )
