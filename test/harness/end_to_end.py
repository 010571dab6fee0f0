"""A test that is built once for every target, then run on each device that can."""

from __future__ import annotations

import atexit
import copy
import itertools
from collections import Counter
from typing import Any, Callable, Iterator

import lit.Test
import lit.TestRunner
from lit.BooleanExpression import BooleanExpression

from harness.devices import DEVICE_FEATURE, TARGET_PREFIXES
from harness.formats import ShellTest, is_command, quote
from harness.plan import Plan, Run

BUILT_ONLY = lit.Test.ResultCode("BUILT-ONLY", "Built Only", False)

# From the weakest. A back end, like a test, has the strongest of its outcomes.
OUTCOMES = {
    "unsupported": lit.Test.UNSUPPORTED,
    "built-only": BUILT_ONLY,
    "passed": lit.Test.PASS,
    "failed": lit.Test.FAIL,
}

# Outside the format, which lit copies to its workers with every test.
discovered: list[Any] = []


def strongest(*outcomes: str) -> str:
    return max(outcomes, key=list(OUTCOMES).index, default="unsupported")


def suits(test: Any, features: frozenset[str]) -> bool:
    def holds(expression: str) -> bool:
        return bool(BooleanExpression.evaluate(expression, features))

    return all(map(holds, test.requires)) and not any(map(holds, test.unsupported))


def suits_some_device(test: Any, features: frozenset[str]) -> bool:
    """What a device has never decides whether a test is built."""
    names = [name for name in test.getUsedFeatures() if DEVICE_FEATURE.fullmatch(name)]
    return any(
        suits(test, features.union(some))
        for count in range(len(names) + 1)
        for some in itertools.combinations(names, count)
    )


def lines(script: list[Any], wanted: Callable[[str], bool]) -> list[Any]:
    """Copies, since lit substitutes in place."""
    kept = [d for d in script if not is_command(d) or wanted(d.command)]
    return copy.deepcopy(kept) if any(map(is_command, kept)) else []


class EndToEndTest(ShellTest):
    """A line with %{run} or %{run-unfiltered-devices} runs; all others build."""

    def __init__(self, plan: Plan, emulator: str) -> None:
        super().__init__()
        self.plan = plan
        self.emulator = emulator
        self.backends = [
            name
            for name in TARGET_PREFIXES
            if name in plan.built_backends or any(r.backend == name for r in plan.runs)
        ]

    def getTestsForPath(self, *arguments: Any) -> Iterator[Any]:
        for test in super().getTestsForPath(*arguments):
            discovered.append(test)
            yield test

    def run_test(self, test: Any, lit_config: Any) -> Any:
        outcomes = dict.fromkeys(self.backends, "unsupported")
        output = ""
        for backends, outcome, log in self.steps(test, lit_config):
            output += log
            for name in backends:
                outcomes[name] = strongest(outcomes[name], outcome)
        result = lit.Test.Result(OUTCOMES[strongest(*outcomes.values())], output)
        result.outcomes = outcomes
        return result

    def steps(self, test: Any, lit_config: Any) -> Iterator[tuple[list[str], str, str]]:
        """The back ends that each step concerns, its outcome and its log."""
        features = frozenset(test.config.available_features)
        try:
            script = read_script(test)
            if not suits_some_device(test, features):
                yield [], "unsupported", "it is not for this host or its tools"
                return
        except ValueError as error:
            yield self.backends, "failed", str(error)
            return

        def step(title: str, part: list[Any], run: Run | None = None) -> tuple[bool, str]:
            own = run.features if run else frozenset()
            selector = f"ONEAPI_DEVICE_SELECTOR={quote(run.selector)}" if run else ""
            prefix = [("%{run}", f"env {selector} {self.emulator}".rstrip())]
            result = self.run_script(test, lit_config, part, features | own, prefix)
            return result.code == lit.Test.PASS, f"==== {title}\n{result.output}"

        if self.plan.mode != "run-only":
            passed, log = step("Build", lines(script, lambda line: "%{run" not in line))
            yield self.plan.built_backends, "built-only" if passed else "failed", log
            if not passed:
                return

        runs = [run for run in self.plan.runs if suits(test, features | run.features)]
        if not runs:
            yield [], "unsupported", "no device under test can run it"
        for run in runs:
            if part := lines(script, lambda line: "%{run}" in line):
                passed, log = step(f"Run on {run.selector}", part, run)
                yield [run.backend], "passed" if passed else "failed", log
        if runs and (part := lines(script, lambda line: "%{run-unfiltered" in line)):
            passed, log = step("Run with every device", part)
            yield [run.backend for run in runs], "passed" if passed else "failed", log

    def summarize_at_exit(self, log_path: str | None) -> None:
        """lit has no hook for the end of a run."""
        atexit.register(self.summarize, log_path)

    def summarize(self, log_path: str | None) -> None:
        counts: Counter[tuple[str, str]] = Counter()
        for test in discovered:
            counts.update(getattr(test.result, "outcomes", {}).items())
        if not counts:
            return
        columns = ("passed", "failed", "unsupported", "built-only")
        table = [f"{'Back end':<12}" + "".join(f"{c:>13}" for c in columns)]
        for name in self.backends:
            table.append(f"{name:<12}" + "".join(f"{counts[name, c]:>13}" for c in columns))
        host = " for Windows" if self.emulator else ""
        title = f"End-to-end tests{host}, built for {','.join(self.plan.targets)}:"
        text = "\n  ".join([f"\n{title}", *table])
        print(text)
        if log_path:
            with open(log_path, "a", encoding="utf-8") as log:
                print(text, file=log)


def read_script(test: Any) -> list[Any]:
    """Unlike lit's own reader, it leaves REQUIRES and UNSUPPORTED unjudged."""
    keywords = lit.TestRunner._parseKeywords(test.getSourcePath())
    if keywords["XFAIL:"]:
        raise ValueError("the suite has no expected failures; mend the fault")
    test.requires += keywords["REQUIRES:"] or []
    test.unsupported += keywords["UNSUPPORTED:"] or []
    return list(keywords["RUN:"])
