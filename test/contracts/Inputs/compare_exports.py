"""compare_exports.py LIST ACTUAL: both are files with a symbol on each line."""

import subprocess
import sys
from pathlib import Path

LOST = """\
libsycl has lost these, which linked programs may need. Put them back; to change
a function, add a new one beside it:"""
NEW = """\
libsycl exports these, which {} lacks. If the public headers call them, add them
there in order, for good. Otherwise hide them (SCYTHE_EXPORT, src/exports.map):"""


def report(advice: str, symbols: set[str]) -> None:
    if symbols:
        print(advice, file=sys.stderr)
    for symbol in sorted(symbols):
        argv = ["llvm-cxxfilt", symbol.partition("@")[0]]
        readable = subprocess.check_output(argv, encoding="utf-8").strip()
        print(f"  {symbol}\n    {readable}", file=sys.stderr)


def main() -> int:
    listed, actual = (Path(name).read_text("utf-8").split() for name in sys.argv[1:])
    if listed != sorted(set(listed)):
        sys.exit(f"{sys.argv[1]} is out of order; run LC_ALL=C sort -u on it")
    report(LOST, set(listed) - set(actual))
    report(NEW.format(sys.argv[1]), set(actual) - set(listed))
    return 0 if set(listed) == set(actual) else 1


if __name__ == "__main__":
    sys.exit(main())
