"""Builds again and again, each time with one fault at a seeded random point.

A build must succeed with a clean build's bytes, or fail and say why. It must
leave no partial output, temporary file or process, and the next build with its
cache must give those bytes too.
"""

from __future__ import annotations

import argparse
import contextlib
import os
import resource
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Callable, Iterator

from faults.sandbox import (
    CAUGHT,
    EVERY_FAMILY,
    FIND_OUTPUT,
    Outcome,
    Sandbox,
    require,
    wait_until,
)
from harness.build_tree import DEFAULT_BUILD_DIR, BuildTree

FLAGS = ["-fsycl", EVERY_FAMILY, "-O2"]
LINK = "main.o libkernels.a -o out/app"
COMPILES = [
    "-c kernels.cpp -MD -o out/kernels.o",
    "-c kernels.cpp -fno-sycl-rdc -o out/kernels.o",
]
LINKS = [
    f"{LINK} -fuse-ld=bfd -Wl,--dependency-file=out/app.d",
    f"{LINK} -fuse-ld=gold",
    f"{LINK} -fuse-ld=lld",
    "main.o kernels.cpp -o out/app",
]
OLD = b"an earlier build's"
PAGE = 4096
MISDEEDS = ["kill -SEGV $$", "kill -HUP $$", "kill -KILL $$", "exit 3"]


@dataclass(frozen=True)
class Clean:
    outputs: dict[str, bytes]
    seconds: float


class Trials:
    """Each fault is a method, which returns how the build ended."""

    def __init__(self, box: Sandbox) -> None:
        self.box = box
        self.random = Random()
        self.known: dict[str, Clean] = {}
        self.line = ""
        self.story: list[object] = []
        box.build_parts(*FLAGS)

    def arguments(self) -> list[str]:
        return [*FLAGS, *self.line.split()]

    def choose_command(self, lines: list[str]) -> None:
        self.line = self.random.choice(lines)
        if self.line not in self.known:
            self.box.reset()
            start = time.monotonic()
            self.box.build(*self.arguments())
            self.known[self.line] = Clean(self.box.outputs(), time.monotonic() - start)
        self.box.reset()

    def leave_old_outputs(self) -> None:
        if self.random.random() < 0.3:
            for name in self.known[self.line].outputs:
                (self.box.out / name).write_bytes(OLD)

    def pause(self) -> None:
        share = self.random.random()
        self.story.append(f"at {share:.0%}")
        time.sleep(share * self.known[self.line].seconds)

    def kill_driver(self) -> Outcome:
        self.choose_command(COMPILES + LINKS)
        self.leave_old_outputs()
        number = self.random.choice([*CAUGHT[:3], signal.SIGKILL, signal.SIGKILL])
        send = self.random.choice([os.kill, os.killpg])
        self.story += [send.__name__, number.name]
        command = self.box.start(*self.arguments())
        self.pause()
        send(command.process.pid, number)
        if number in CAUGHT:
            # All is clean by the time that it ends.
            wait_until(lambda: command.process.poll() is not None)
            self.box.require_no_temporary()
        outcome = command.finish()
        require(outcome.status in (0, -number), outcome)
        return outcome

    def kill_child(self) -> Outcome:
        self.choose_command(COMPILES + LINKS)
        self.leave_old_outputs()
        number = self.random.choice([*CAUGHT[:3], signal.SIGKILL])
        command = self.box.start(*self.arguments())
        self.pause()
        if children := sorted(command.descendants().items()):
            # The janitor is always there, and a build does not miss it.
            weights = [1 if "janitor" in name else 10 for _, name in children]
            [(child, name)] = self.random.choices(children, weights)
            self.story += [name, number.name]
            with contextlib.suppress(ProcessLookupError):
                os.kill(child, number)
        return explained(command.finish())

    def crash_tool(self) -> Outcome:
        self.choose_command(LINKS[:1])
        tool = self.random.choice(["ptxas", "ld.lld", "llc", "ld.bfd"])
        number = self.random.choice([signal.SIGSEGV, signal.SIGABRT, signal.SIGHUP])
        self.story += [tool, number.name]
        command = self.box.start(*self.arguments())

        def strike() -> bool:
            for child, name in command.descendants().items():
                if name == tool or name.endswith("-" + tool[:2]):
                    with contextlib.suppress(ProcessLookupError):
                        os.kill(child, number)
                    return True
            return command.process.poll() is not None

        wait_until(strike)
        return explained(command.finish())

    def limit_files(self) -> Outcome:
        self.choose_command(COMPILES + LINKS)
        limit = int(2 ** self.random.uniform(8, 16))
        self.story.append(limit)
        self.box.limits[resource.RLIMIT_FSIZE] = limit
        command = self.box.start(*self.arguments())
        self.box.limits.clear()
        return explained(command.finish())

    def fill_disk(self) -> Outcome:
        self.choose_command(COMPILES + LINKS)
        box = self.box
        folder, pages = self.random.choice(
            [(box.out, 14), (box.tmp, 8), (box.tmp, 24), (box.cache, 24)]
        )
        size = PAGE * self.random.randint(1, pages)
        if folder == box.cache:
            # It leaves that much to others.
            size += self.random.choice([0, 64 << 20])
        files = self.random.choice([1000, 1000, self.random.randint(1, 12)])
        options = f"size={size},nr_inodes={files},mode=700"
        self.story += [folder.name, options]
        with mounted(folder, "-t", "tmpfs", "-o", options, "tmpfs"):
            outcome = explained(box.start(*self.arguments()).finish())
            require(outcome.status == 0 or folder != box.cache, outcome)
            mount("-o", "remount,size=1g,nr_inodes=10000", folder)
            self.check(outcome)
        # What was checked went with the disk.
        self.line = ""
        return outcome

    def replace_tool(self) -> Outcome:
        self.choose_command(LINKS[:1])
        tree = self.box.tree
        assert tree.cuda_bin
        tools = [tree.llvm_bin / "llc", tree.llvm_bin / "ld.lld", Path("/usr/bin/ld")]
        tool = self.random.choice([tree.cuda_bin / "ptxas", *tools])
        misdeed = self.random.choice([*MISDEEDS, "is gone"])
        self.story += [tool.name, misdeed]
        script = self.box.script("tool", FIND_OUTPUT, 'echo half >"$output"', misdeed)
        if misdeed == "is gone":
            script.write_text("#!/no/such/program\n")
        with mounted(tool.resolve(), "--bind", script):
            outcome = explained(self.box.start(*self.arguments()).finish())
        require(outcome.status == 1 and f"/{tool.name}" in outcome.printed, outcome)
        return outcome

    def check(self, outcome: Outcome) -> None:
        self.box.require_no_temporary()
        clean, found = self.known[self.line].outputs, self.box.outputs()
        sizes = {name: len(data) for name, data in found.items()}
        # A signal may come just before the end, or before anything is written.
        is_untouched = set(found.values()) <= {OLD}
        if outcome.status == 0:
            require(found == clean, f"it made {sizes}")
        else:
            is_whole = outcome.status < 0 and found == clean
            require(is_untouched or is_whole, f"it left {sizes} after {outcome}")
        self.box.build(*self.arguments())
        require(self.box.outputs() == clean, "the next build differs")

    def run(self, fault: str, seed: str) -> Outcome:
        self.random.seed(seed)
        self.story = []
        outcome = FAULTS[fault](self)
        if self.line:
            self.check(outcome)
        return outcome


FAULTS: dict[str, Callable[[Trials], Outcome]] = {
    "kill-driver": Trials.kill_driver,
    "kill-child": Trials.kill_child,
    "crash-tool": Trials.crash_tool,
    "limit-files": Trials.limit_files,
    "fill-disk": Trials.fill_disk,
    "replace-tool": Trials.replace_tool,
}
NEED_MOUNTS = {"fill-disk", "replace-tool"}
IN_NAMESPACE = "--in-namespace"


def explained(outcome: Outcome) -> Outcome:
    says_why = "error" in outcome.printed or "No space left" in outcome.printed
    require(outcome.status == 0 or (outcome.status > 0 and says_why), outcome)
    return outcome


def mount(*arguments: str | Path) -> None:
    subprocess.run(["mount", *arguments], check=True)


@contextlib.contextmanager
def mounted(place: Path, *arguments: str | Path) -> Iterator[None]:
    mount(*arguments, place)
    try:
        yield
    finally:
        subprocess.run(["umount", str(place)], check=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build-dir", type=Path, default=DEFAULT_BUILD_DIR)
    parser.add_argument("--count", type=int, default=10, help="of each fault")
    parser.add_argument("--seed", type=int, default=0, help="of the first trial")
    parser.add_argument("--faults", nargs="+", choices=FAULTS, default=list(FAULTS))
    parser.add_argument(IN_NAMESPACE, action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if NEED_MOUNTS & set(args.faults) and not args.in_namespace:
        # No other process sees what is mounted there.
        again = [sys.executable, "-m", "faults.trials", *sys.argv[1:], IN_NAMESPACE]
        os.execvp("unshare", ["unshare", "--map-root-user", "--mount", *again])

    wrong = 0
    with tempfile.TemporaryDirectory() as root:
        trials = Trials(Sandbox(BuildTree(args.build_dir), Path(root)))
        for fault in args.faults:
            tally: Counter[str] = Counter()
            for seed in range(args.seed, args.seed + args.count):
                try:
                    status = trials.run(fault, f"{fault} {seed}").status
                    tally["stopped cleanly" if status else "finished"] += 1
                except AssertionError as error:
                    story = shlex.join(map(str, [trials.line, *trials.story]))
                    print(f"--faults {fault} --seed {seed}: {story}: {error}")
                    tally["WRONG"] += 1
            wrong += tally["WRONG"]
            counts = ", ".join(f"{n} {what}" for what, n in sorted(tally.items()))
            print(f"{fault}: {counts}", flush=True)
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
