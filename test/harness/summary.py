"""What the end-to-end tests came to on each back end."""

from __future__ import annotations

import atexit
from collections import Counter
from typing import Any

import lit.Test

# From the weakest. A back end, like a test, has the strongest of its outcomes.
OUTCOMES = {
    "unsupported": lit.Test.UNSUPPORTED,
    "built-only": lit.Test.ResultCode("BUILT-ONLY", "Built Only", False),
    "passed": lit.Test.PASS,
    "failed": lit.Test.FAIL,
}
COLUMNS = ("passed", "failed", "unsupported", "built-only")

# Not in the test format, which lit copies to its workers with every test.
discovered: list[Any] = []


def strongest(*outcomes: str) -> str:
    return max(outcomes, key=list(OUTCOMES).index)


def make_result(outcomes: dict[str, str], output: str) -> Any:
    result = lit.Test.Result(OUTCOMES[strongest(*outcomes.values())], output)
    result.outcomes = outcomes
    return result


def print_at_exit(title: str, log_path: str | None) -> None:
    """lit has no hook for the end of a run."""
    atexit.register(print_summary, title, log_path)


def print_summary(title: str, log_path: str | None) -> None:
    counts: dict[str, Counter[str]] = {}
    for test in discovered:
        for backend, outcome in getattr(test.result, "outcomes", {}).items():
            counts.setdefault(backend, Counter())[outcome] += 1
    if not counts:
        return
    rows = [["Back end", *COLUMNS]]
    rows += [[name, *(str(row[c]) for c in COLUMNS)] for name, row in counts.items()]
    text = f"\n{title}:"
    for name, *cells in rows:
        text += f"\n  {name:<12}" + "".join(f"{cell:>13}" for cell in cells)
    print(text)
    if log_path:
        with open(log_path, "a", encoding="utf-8") as log:
            print(text, file=log)
