"""lit's shell tests, with a record of those that could not run."""

from __future__ import annotations

import os
import re
import shlex
from typing import AbstractSet, Any, Sequence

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
    def execute(self, test: Any, lit_config: Any) -> Any:
        result = self.run_test(test, lit_config)
        if result.code == lit.Test.UNSUPPORTED:
            missing = test.getMissingRequiredFeatures()
            reason = "; ".join(WITHOUT[name] for name in missing if name in WITHOUT)
            name = "/".join(test.path_in_suite)
            record_not_run(lit_config, f"{name}: {reason or result.output}")
        return result

    def run_test(self, test: Any, lit_config: Any) -> Any:
        script = lit.TestRunner.parseIntegratedTestScript(test)
        if isinstance(script, lit.Test.Result):
            return script
        return self.run_script(test, lit_config, script, test.config.available_features)

    def run_script(
        self,
        test: Any,
        lit_config: Any,
        script: list[Any],
        features: AbstractSet[str],
        last_substitutions: Sequence[tuple[str, str]] = (),
    ) -> Any:
        temp_dir, temp_base = lit.TestRunner.getTempPaths(test)
        source = test.getSourcePath()
        # lit's own forms of these three fall apart at a space in the path.
        paths = {"s": source, "S": os.path.dirname(source), "t": temp_base + ".tmp"}
        substitutions = [
            *test.config.substitutions,
            *last_substitutions,
            *((rf"%{key}\b", quote(path)) for key, path in paths.items()),
            *lit.TestRunner.getDefaultSubstitutions(test, temp_dir, temp_base),
        ]
        conditions = dict.fromkeys(features, True)
        script = lit.TestRunner.applySubstitutions(script, substitutions, conditions)
        return lit.TestRunner._runShTest(test, lit_config, False, script, temp_base)


def is_command(directive: Any) -> bool:
    return isinstance(directive, lit.TestRunner.CommandDirective)
