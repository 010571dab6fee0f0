"""lit's shell tests, with a record of those that could not run."""

from __future__ import annotations

import copy
import os
import re
import shlex
from typing import Any

import lit.formats
import lit.Test
import lit.TestRunner

from harness.build_tree import WITHOUT


def quote(word: object) -> str:
    """Leaves harmless words bare, since a test may put them inside quotes."""
    text = str(word)
    return shlex.quote(text) if re.search(r"""[\s'"\\|&;<>*?]""", text) else text


def record_not_run(lit_config: Any, note: str) -> None:
    lit_config.note(f"not run: {note}")
    if path := lit_config.params.get("not_run_log"):
        with open(path, "a", encoding="utf-8") as log:
            print(note, file=log)


class ShellTest(lit.formats.ShTest):
    def commands(self, script: list[Any]) -> list[Any]:
        """The directives to run, given those that the file holds."""
        return script

    def execute(self, test: Any, lit_config: Any) -> Any:
        result = self.run_script(test, lit_config)
        if result.code == lit.Test.UNSUPPORTED:
            missing = test.getMissingRequiredFeatures()
            reason = "; ".join(WITHOUT[name] for name in missing if name in WITHOUT)
            name = "/".join(test.path_in_suite)
            record_not_run(lit_config, f"{name}: {reason or result.output}")
        return result

    def run_script(self, test: Any, lit_config: Any) -> Any:
        script = lit.TestRunner.parseIntegratedTestScript(test)
        if isinstance(script, lit.Test.Result):
            return script
        script = self.commands(script)
        if not any(map(is_command, script)):
            return lit.Test.Result(lit.Test.UNSUPPORTED, "it has no line for this mode")

        temp_dir, temp_base = lit.TestRunner.getTempPaths(test)
        source = test.getSourcePath()
        # lit's own forms of these three fall apart at a space in the path.
        paths = {"s": source, "S": os.path.dirname(source), "t": temp_base + ".tmp"}
        substitutions = [
            *test.config.substitutions,
            *((rf"%{key}\b", quote(path)) for key, path in paths.items()),
            *lit.TestRunner.getDefaultSubstitutions(test, temp_dir, temp_base),
        ]
        features = dict.fromkeys(test.config.available_features, True)
        script = lit.TestRunner.applySubstitutions(script, substitutions, features)
        return lit.TestRunner._runShTest(test, lit_config, False, script, temp_base)


class EndToEndTest(ShellTest):
    """A line with %{run} or %{run-unfiltered-devices} runs; all others build."""

    MODES = ("full", "build-only", "run-only")

    def __init__(self, mode: str, devices: list[str], emulator: str) -> None:
        super().__init__()
        self.mode = mode
        self.devices = devices
        self.emulator = emulator

    def commands(self, script: list[Any]) -> list[Any]:
        return [line for directive in script for line in self.expand(directive)]

    def expand(self, directive: Any) -> list[Any]:
        if not is_command(directive):
            return [directive]
        runs = "%{run" in directive.command
        if self.mode == ("build-only" if runs else "run-only"):
            return []
        if "%{run}" not in directive.command:
            return [directive]
        return [on_device(directive, device, self.emulator) for device in self.devices]


def is_command(directive: Any) -> bool:
    return isinstance(directive, lit.TestRunner.CommandDirective)


def on_device(directive: Any, device: str, emulator: str) -> Any:
    line = copy.copy(directive)
    prefix = f"env ONEAPI_DEVICE_SELECTOR={quote(device)} {emulator}".rstrip()
    line.command = directive.command.replace("%{run}", prefix)
    return line
