"""Fails, listing them, if the manual lacks any option or environment variable.

Usage: undocumented.py OPTIONS.json SOURCE_DIR
"""

from __future__ import annotations

import json
import re
import sys
from pathlib import Path

SOURCES = ("clang", "llvm", "sycl-driver", "libsycl/src", "libsycl/backends")
# The argument of a call that reads one, or any name with a prefix of ours.
VARIABLE = re.compile(
    r'(?:getenv|GetEnv|variable)\("(\w+)"|"((?:SCYTHE|ONEAPI|SYCL_DEVICE)_[A-Z_]+)"'
)
NEGATION = re.compile(r"(?<!\w)-(-|[fmW])(no-error=|error=|no-)")


def options(path: Path) -> set[str]:
    """Those that a user may give, each in its positive form and with no value."""
    records = json.loads(path.read_bytes())
    found = set()
    for option in (records[key] for key in records["!instanceof"]["Option"]):
        is_internal = [each["def"] for each in option["Visibility"]] == ["JobOption"]
        is_clangs = "AlsoForClang" in [each["def"] for each in option["Flags"]]
        if option["Prefixes"] and not is_internal and not is_clangs:
            spelling = NEGATION.sub(r"-\1", option["Prefixes"][0] + option["Name"])
            found.add(spelling.strip("-="))
    return found - {"help"}


def variables(root: Path) -> set[str]:
    files = (path for folder in SOURCES for path in (root / folder).rglob("*.*pp"))
    texts = (path.read_text(encoding="utf-8") for path in files)
    return {"".join(names) for text in texts for names in VARIABLE.findall(text)}


def main() -> None:
    root = Path(sys.argv[2])
    pages = {p.name: p.read_text(encoding="utf-8") for p in root.glob("docs/*.md")}
    manual = NEGATION.sub(r"-\1", "".join(pages.values()))
    flags, names = options(Path(sys.argv[1])), variables(root)
    assert "fsycl-targets" in flags and "SCYTHE_CACHE_DIR" in names
    missing = [f"-{flag}" for flag in flags if f"-{flag}" not in manual]
    missing += [name for name in names if f"`{name}`" not in pages["variables.md"]]
    if missing:
        sys.exit(f"no page of docs/ names: {' '.join(sorted(missing))}")


if __name__ == "__main__":
    main()
