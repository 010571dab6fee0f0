"""A folder to build in, and commands whose every process is accounted for."""

from __future__ import annotations

import os
import resource
import select
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Mapping, Sequence

from harness.build_tree import SOURCE_DIR, BuildTree

EVERY_FAMILY = "-fsycl-targets=nvidia_gpu_sm_90,amd_gpu_gfx90a,spir64,native_cpu"
CPU = "-fsycl-targets=native_cpu"
CAUGHT = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)
# Only a hang takes so many seconds.
PATIENCE = 600

KERNELS = """#include "light_kernel.hpp"
void *twice() { return launch<scale<2>>(); }
void *thrice() { return launch<scale<3>>(); }
"""
MAIN = "void *twice();\nint main() { return twice() == nullptr; }\n"
# For a stand-in of a tool.
FIND_OUTPUT = 'for word; do [ "$last" != -o ] || output=$word; last=$word; done'


def require(condition: object, message: object) -> None:
    if not condition:
        raise AssertionError(message)


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        require(time.monotonic() < deadline, "it hangs")
        time.sleep(0.001)


@dataclass(frozen=True)
class Outcome:
    status: int
    printed: str


class Command:
    """The leader of a process group."""

    def __init__(
        self,
        argv: Sequence[str | Path],
        folder: Path,
        environment: Mapping[str, str],
        limits: Mapping[int, int],
        ignored: Sequence[int] = (),
        stdout: int | None = None,
    ) -> None:
        def prepare() -> None:
            for number in {*CAUGHT, *ignored}:
                action = signal.SIG_IGN if number in ignored else signal.SIG_DFL
                signal.signal(number, action)
            for kind, limit in {resource.RLIMIT_CORE: 0, **limits}.items():
                resource.setrlimit(kind, (limit, limit))

        # Every descendant holds the writing end.
        self.lifeline, writer = os.pipe()
        self.process = subprocess.Popen(
            argv,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE if stdout is None else stdout,
            stderr=subprocess.STDOUT if stdout is None else subprocess.PIPE,
            errors="replace",
            pass_fds=[writer],
            preexec_fn=prepare,
            start_new_session=True,
        )
        os.close(writer)

    def descendants(self) -> dict[int, str]:
        """The name of each."""
        found = {}
        for path in Path("/proc").glob("[0-9]*/stat"):
            try:
                number, rest = path.read_text(errors="replace").split(" (", 1)
            except (OSError, ValueError):
                continue
            name, fields = rest.rsplit(") ", 1)
            if int(fields.split()[3]) == self.process.pid != int(number):
                found[int(number)] = name
        return found

    def finish(self) -> Outcome:
        """Waits for every process."""
        try:
            printed = "".join(filter(None, self.process.communicate(timeout=PATIENCE)))
            ended = select.select([self.lifeline], [], [], PATIENCE)[0]
            require(ended, f"it left orphans: {self.descendants()}")
        except (AssertionError, subprocess.TimeoutExpired):
            os.killpg(self.process.pid, signal.SIGKILL)
            raise
        os.close(self.lifeline)
        return Outcome(self.process.returncode, printed)


class Sandbox:
    def __init__(self, tree: BuildTree, root: Path) -> None:
        self.tree = tree
        self.root = root.resolve()
        self.out, self.tmp, self.cache = (root / n for n in ("out", "tmp", "cache"))
        self.clangxx = tree.clangxx
        self.environment = {
            **{k: v for k, v in os.environ.items() if not k.startswith("SCYTHE_CACHE")},
            "TMPDIR": str(self.tmp),
            "SCYTHE_CACHE_DIR": str(self.cache),
            "MAKEFLAGS": "",
            # That would take seconds for each crash.
            "LLVM_DISABLE_SYMBOLIZATION": "1",
        }
        self.limits: dict[int, int] = {}
        self.reset()
        shutil.copy(SOURCE_DIR / "test/link/Inputs/light_kernel.hpp", root)
        self.write("kernels.cpp", KERNELS)
        self.write("main.cpp", MAIN)

    def reset(self) -> None:
        for folder in (self.out, self.tmp, self.cache):
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(mode=0o700, parents=True)

    def write(self, name: str, text: str) -> Path:
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def script(self, name: str, *lines: str) -> Path:
        path = self.write(name, "\n".join(["#!/bin/sh", *lines, ""]))
        path.chmod(0o755)
        return path

    def start(
        self,
        *arguments: str | Path,
        tool: str = "clang++",
        ignored: Sequence[int] = (),
        stdout: int | None = None,
        **variables: str | None,
    ) -> Command:
        """A variable that is None is not set."""
        environment = {k: v for k, v in self.environment.items() if k not in variables}
        environment |= {k: v for k, v in variables.items() if v is not None}
        argv = [self.clangxx.parent / tool, *arguments]
        return Command(argv, self.root, environment, self.limits, ignored, stdout)

    def build(self, *arguments: str | Path, tool: str = "clang++") -> str:
        outcome = self.start(*arguments, tool=tool).finish()
        require(outcome.status == 0, outcome)
        return outcome.printed

    def archive(self, name: str, *members: str) -> None:
        argv = [str(self.tree.llvm_bin / "llvm-ar"), "rc", "--", name, *members]
        subprocess.run(argv, cwd=self.root, check=True)

    def build_parts(self, *flags: str) -> None:
        """main.o, kernels.o, and the latter in libkernels.a."""
        self.build("-fsycl", "-c", "main.cpp", "kernels.cpp", *flags)
        self.archive("libkernels.a", "kernels.o")

    def outputs(self) -> dict[str, bytes]:
        return {path.name: path.read_bytes() for path in self.out.iterdir()}

    def require_no_temporary(self) -> None:
        left = list(self.tmp.rglob("*"))
        require(not left, f"it left {left}")


class SandboxTest(unittest.TestCase):
    """Each test has a sandbox. The command's last argument is the build folder."""

    tree: BuildTree

    def setUp(self) -> None:
        self.box = Sandbox(self.tree, Path(tempfile.mkdtemp(dir=Path.cwd())))

    def assert_nothing_left(self) -> None:
        self.assertEqual(list(self.box.out.iterdir()), [])
        self.box.require_no_temporary()

    def assert_refused(self, command: Command, *words: str) -> None:
        outcome = command.finish()
        self.assertEqual(outcome.status, 1, outcome.printed)
        for word in ("error: ", *words):
            self.assertIn(word, outcome.printed)
        self.assertNotIn("Stack dump", outcome.printed)
        self.assert_nothing_left()

    @staticmethod
    def main() -> None:
        SandboxTest.tree = BuildTree(Path(sys.argv.pop()))
        unittest.main()
