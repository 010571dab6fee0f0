"""Faults at chosen points, which random ones would seldom or never hit."""

from __future__ import annotations

import os
import shutil
import signal
import socket
import stat
import subprocess

from faults.sandbox import (
    CAUGHT,
    CPU,
    FIND_OUTPUT,
    KERNELS,
    Command,
    SandboxTest,
    wait_until,
)

NVIDIA = "-fsycl-targets=nvidia_gpu_sm_90"
LINK = ["main.o", "kernels.o", "-o", "out/app"]
STUCK = ["echo >>started", "exec sleep 1000"]


class Mishaps(SandboxTest):
    def start_until_stuck(self, *arguments: str, tools: int = 1) -> Command:
        started = self.box.write("started", "")
        command = self.box.start(*arguments)
        wait_until(lambda: len(started.read_text()) == tools or command.process.poll())
        return command

    def test_killed_while_the_linker_writes(self) -> None:
        self.box.build_parts(CPU)
        # GNU ld writes in place, and lld beside it.
        half = 'echo half | tee "$output" >"$output.tmp0123abc"'
        linker = self.box.script("linker", FIND_OUTPUT, half, "mktemp", *STUCK)
        for number, send, kernels in [
            *((number, os.kill, "kernels.o") for number in CAUGHT),
            (signal.SIGINT, os.killpg, "libkernels.a"),
            (signal.SIGKILL, os.kill, "libkernels.a"),
            (signal.SIGKILL, os.kill, "kernels.o"),
            (signal.SIGKILL, os.killpg, "kernels.o"),
            (signal.SIGABRT, os.kill, "kernels.o"),
        ]:
            with self.subTest(signal=number, send=send, kernels=kernels):
                # Without -fsycl, Clang makes a temporary file first.
                arguments = ["main.cpp", kernels, "-o", "out/app"]
                command = self.start_until_stuck(*arguments, f"--ld-path={linker}")
                send(command.process.pid, number)
                if number in CAUGHT:
                    command.process.wait()
                    self.assert_nothing_left()
                self.assertEqual(command.finish().status, -number)
                self.assert_nothing_left()

    def test_draft_of_a_tool_that_fails(self) -> None:
        self.box.build_parts(CPU)
        # As Clang names it, which may leave it on a full disk.
        draft = 'echo half >"$output-0123abcd.tmp"'
        linker = self.box.script("linker", FIND_OUTPUT, draft, "exit 1")
        self.assert_refused(self.box.start(*LINK, f"--ld-path={linker}"))

    def test_users_files_that_look_like_drafts(self) -> None:
        self.box.build_parts(CPU)
        own = {"app-20261231.tmp": b"notes", "app.tmp2026001": b"more"}
        for name, text in own.items():
            (self.box.out / name).write_bytes(text)
            os.utime(self.box.out / name, (0, 0))
        linker = self.box.script("linker", "exit 1")
        command = self.box.start(*LINK, f"--ld-path={linker}")
        self.assertEqual(command.finish().status, 1)
        self.assertEqual(self.box.outputs(), own)

    def test_retry_while_a_killed_commands_tool_lingers(self) -> None:
        self.box.build_parts(CPU)
        wait = "echo >>started; until [ -e retried ]; do sleep 0.01; done"
        linker = self.box.script("linker", "echo half >out/app", f"({wait}); exit 1")
        command = self.start_until_stuck(*LINK, f"--ld-path={linker}")
        command.process.kill()
        wait_until(lambda: not (self.box.out / "app").exists())
        self.box.build(*LINK)
        self.box.write("retried", "")
        command.finish()
        self.assertEqual(list(self.box.outputs()), ["app"])

    def test_warnings_come_in_one_write(self) -> None:
        self.box.write("loud.cpp", KERNELS + "#warning one\n#warning two\n")
        # A socket of packets keeps the writes apart.
        reader, writer = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with reader, writer:
            argv = [str(self.box.clangxx), "-fsycl", CPU, "-c", "loud.cpp"]
            subprocess.check_call(argv, cwd=self.box.root, stderr=writer.fileno())
            self.assertIn(b"2 warnings generated", reader.recv(1 << 16))

    def test_linker_that_hides_a_full_disk(self) -> None:
        self.box.build_parts(CPU)
        # As GNU ld 2.40 does, if only the last block finds no room.
        cut = 'ld "$@" && truncate -s -100 "$output"'
        linker = self.box.script("linker", FIND_OUTPUT, cut)
        command = self.box.start(*LINK, f"--ld-path={linker}")
        self.assert_refused(command, "wrote only part of its output 'out/app'")

    def test_tool_that_ignores_interrupts(self) -> None:
        self.box.build_parts(CPU)
        linker = self.box.script("linker", "trap '' INT TERM", *STUCK)
        command = self.start_until_stuck(*LINK, f"--ld-path={linker}")
        command.process.terminate()
        self.assertEqual(command.finish().status, -signal.SIGTERM)
        self.assert_nothing_left()

    def test_ignored_signals(self) -> None:
        self.box.build_parts(CPU)
        ignored = (signal.SIGHUP, signal.SIGINT, signal.SIGCHLD)
        pester = 'kill -HUP "$PPID"; kill -INT "$PPID"'
        linker = self.box.script("linker", pester, "exit 1")
        command = self.box.start(*LINK, f"--ld-path={linker}", ignored=ignored)
        self.assert_refused(command, "linker' failed: exit status 1")

    def test_tokens_go_back_to_make(self) -> None:
        self.box.build_parts(NVIDIA, "-fsycl-device-code-split=per_kernel")
        self.box.script("cuda/bin/ptxas", *STUCK)
        os.mkfifo(self.box.root / "jobs")
        jobs = os.open(self.box.root / "jobs", os.O_RDWR | os.O_NONBLOCK)
        self.box.environment["MAKEFLAGS"] = "--jobserver-auth=fifo:jobs"
        flags = ["--cuda-path=cuda", "-nogpulib", "-fsycl-max-parallel-link-jobs=2"]
        for victim, number in [
            ("driver", signal.SIGINT),
            ("driver", signal.SIGKILL),
            ("link stage", signal.SIGKILL),
        ]:
            with self.subTest(victim=victim, signal=number):
                os.write(jobs, b"t")
                command = self.start_until_stuck("-fsycl", *LINK, *flags, tools=2)
                [stage] = [n for n, x in command.descendants().items() if "++" in x]
                os.kill(command.process.pid if victim == "driver" else stage, number)
                self.assertNotEqual(command.finish().status, 0)
                self.assertEqual(os.read(jobs, 9), b"t")
                self.assert_nothing_left()

    def test_broken_ptxas(self) -> None:
        self.box.build_parts(NVIDIA)
        real = f'"{shutil.which("ptxas")}" "$@"'
        self.box.script("cuda/bin/ptxas", FIND_OUTPUT, real, 'eval "$MISDEED"')
        link = ["-fsycl", *LINK, "--cuda-path=cuda", "-nogpulib"]
        # The real one does the first three on a full disk.
        for misdeed, words in [
            ('truncate -s 0 "$output"', "wrote only part of its output"),
            ('truncate -s 4096 "$output"', "wrote only part of its output"),
            ('truncate -s -1 "$output"', "wrote only part of its output"),
            ("kill -SEGV $$", "failed: Segmentation fault"),
            ("kill -KILL $$", "failed: Killed; did memory run out?"),
        ]:
            with self.subTest(misdeed=misdeed):
                command = self.box.start(*link, MISDEED=misdeed)
                self.assert_refused(command, f"ptxas' {words}", "kernels.cpp")
        self.assertNotIn("from the cache", self.box.build(*link, "-v"))

    def test_ptxas_that_goes_and_comes_back(self) -> None:
        self.box.build_parts(NVIDIA, "-fsycl-device-code-split=per_kernel")
        real = f'exec "{shutil.which("ptxas")}" "$@"'
        ptxas = self.box.script("cuda/bin/ptxas", '[ -e away ] || mv "$0" away', real)
        link = ["-fsycl", *LINK, "--cuda-path=cuda", "-nogpulib"]
        self.box.build(*link, "-fsycl-max-parallel-link-jobs=1")
        (self.box.root / "away").rename(ptxas)
        self.box.write("away", "")
        self.box.build(*link)
        cached = self.box.outputs()
        self.box.reset()
        self.box.build(*link)
        self.assertTrue(cached == self.box.outputs())

    def test_linker_that_fails_in_the_trial(self) -> None:
        self.box.build_parts(CPU)
        fail = 'case "$*" in *--trace*) eval "$MISDEED"; esac'
        linker = self.box.script("linker", fail, 'exec ld "$@"')
        link = ["main.o", "libkernels.a", "-o", "out/app", f"--ld-path={linker}"]
        for misdeed, words in [
            ("kill -SEGV $$", "Segmentation fault"),
            ("echo No space left on device >&2; exit 1", "No space left"),
        ]:
            command = self.box.start(*link, MISDEED=misdeed)
            self.assert_refused(command, f"linker' failed: {words}")

    def test_standard_output_that_fails(self) -> None:
        self.box.build_parts(CPU)
        preprocess = ["-fsycl", CPU, "-E", "kernels.cpp"]
        full = os.open("/dev/full", os.O_WRONLY)
        for command in (
            self.box.start(*preprocess, stdout=full),
            self.box.start("kernels.o", tool="sycl-inspect", stdout=full),
        ):
            self.assertEqual(command.process.wait(), 1)
            self.assertIn("standard output: No space left", command.finish().printed)
        reader, writer = os.pipe()
        os.close(reader)
        status = self.box.start(*preprocess, stdout=writer).finish().status
        self.assertEqual(status, -signal.SIGPIPE)
        self.assert_nothing_left()

    def test_streams_are_not_replaced(self) -> None:
        compile = ["-fsycl", CPU, "kernels.cpp"]
        self.assertIn("light_kernel", self.box.build(*compile, "-M", "-MF/dev/fd/1"))
        fifo = self.box.root / "fifo"
        os.mkfifo(fifo)
        reader = os.open(fifo, os.O_RDONLY | os.O_NONBLOCK)
        self.box.build(*compile, "-M", "-MF", fifo)
        self.assertTrue(fifo.is_fifo())
        self.assertIn(b"light_kernel", os.read(reader, 1 << 16))

    def test_temporary_files_are_private(self) -> None:
        linker = self.box.script("linker", *STUCK)
        arguments = ["-fsycl", CPU, "main.cpp", "kernels.cpp", f"--ld-path={linker}"]
        command = self.start_until_stuck(*arguments)
        modes = [path.stat().st_mode for path in self.box.tmp.iterdir()]
        command.process.terminate()
        command.finish()
        self.assertEqual(modes, [stat.S_IFDIR | 0o700])


if __name__ == "__main__":
    SandboxTest.main()
