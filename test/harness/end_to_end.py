"""A test that is built once for every target, then run on each device that can."""

from __future__ import annotations

import copy
import itertools
import subprocess
from pathlib import Path
from typing import Any, Callable, Iterator

import lit.Test
import lit.TestRunner
from lit.BooleanExpression import BooleanExpression

from harness import summary
from harness.devices import DEVICE_FEATURE
from harness.formats import ShellTest, is_command, quote
from harness.plan import Plan, Run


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


# The back ends that it concerns, its outcome and its log.
Step = tuple[list[str], str, str]


class EndToEndTest(ShellTest):
    """A line with %{run} or %{run-unfiltered-devices} runs; all others build."""

    def __init__(self, plan: Plan, emulator: str, hip_launcher: Path | None) -> None:
        super().__init__()
        self.plan = plan
        self.emulator = emulator
        self.hip_launcher = hip_launcher

    def getTestsForPath(self, *arguments: Any) -> Iterator[Any]:
        for test in super().getTestsForPath(*arguments):
            summary.discovered.append(test)
            yield test

    def run_test(self, test: Any, lit_config: Any) -> Any:
        outcomes = dict.fromkeys(self.plan.backends, "unsupported")
        output = ""
        for backends, outcome, log in self.steps(test, lit_config):
            output += log
            for name in backends:
                outcomes[name] = summary.strongest(outcomes[name], outcome)
        return summary.make_result(outcomes, output)

    def steps(self, test: Any, lit_config: Any) -> Iterator[Step]:
        features = frozenset(test.config.available_features)
        try:
            script = read_script(test)
            if not suits_some_device(test, features):
                yield [], "unsupported", "it is not for this host or its tools"
                return
        except ValueError as error:
            yield self.plan.backends, "failed", str(error)
            return

        def step(title: str, part: list[Any], run: Run | None) -> tuple[bool, str]:
            own = run.device.features if run else frozenset()
            selector = f"ONEAPI_DEVICE_SELECTOR={quote(run.selector)}" if run else ""
            prefix = [("%{run}", f"env {selector} {self.emulator}".rstrip())]
            result = self.run_script(test, lit_config, part, features | own, prefix)
            return result.code == lit.Test.PASS, f"==== {title}\n{result.output}"

        if self.plan.mode != "run-only":
            part = lines(script, lambda line: "%{run" not in line)
            passed, log = step("Build", part, None)
            yield self.plan.built_backends, "built-only" if passed else "failed", log
            if not passed:
                return
            yield from self.launch_on_stand_in(test)

        runs = [r for r in self.plan.runs if suits(test, features | r.device.features)]
        if not runs:
            yield [], "unsupported", "no device under test can run it"
        for run in runs:
            if part := lines(script, lambda line: "%{run}" in line):
                passed, log = step(f"Run on {run.selector}", part, run)
                yield [run.device.backend], "passed" if passed else "failed", log
        if runs and (part := lines(script, lambda line: "%{run-unfiltered" in line)):
            passed, log = step("Run with every device", part, None)
            backends = [run.device.backend for run in runs]
            yield backends, "passed" if passed else "failed", log

    def launch_on_stand_in(self, test: Any) -> Iterator[Step]:
        """Few machines can run AMD's kernels, but all can see that none is lost."""
        stem = Path(lit.TestRunner.getTempPaths(test)[1])
        programs = sorted(stem.parent.glob(f"{stem.name}.tmp*.out"))
        if self.hip_launcher and programs:
            argv: list[Path | str] = [self.hip_launcher]
            for target in self.plan.amd_targets:
                argv += ["--expect", target]
            result = subprocess.run(
                argv + list(programs), capture_output=True, errors="replace"
            )
            log = f"==== Launch on the stand-in HIP\n{result.stdout}{result.stderr}"
            yield ["hip"], "failed" if result.returncode else "built-only", log


def read_script(test: Any) -> list[Any]:
    """Unlike lit's own reader, it leaves REQUIRES and UNSUPPORTED unjudged."""
    keywords = lit.TestRunner._parseKeywords(test.getSourcePath())
    if keywords["XFAIL:"]:
        raise ValueError("the suite has no expected failures; mend the fault")
    test.requires += keywords["REQUIRES:"] or []
    test.unsupported += keywords["UNSUPPORTED:"] or []
    return list(keywords["RUN:"])
