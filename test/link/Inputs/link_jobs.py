"""Watches a link through a stand-in for ptxas, which runs once for each image."""

import os
import pty
import select
import subprocess
import sys
import time
import unittest
from pathlib import Path

CLANGXX = sys.argv.pop()
IMAGES = 4
LINK = [CLANGXX, "-fsycl", "-shared", "a.o", "--cuda-path=cuda", "-nogpulib"]
THREE_JOBS = "-fsycl-max-parallel-link-jobs=3"
LOG, GO = Path("log"), Path("go")

# It does not end until the test lets it. Without a cubin, the PTX is kept.
PTXAS = """#!/bin/sh
echo start >> log
until [ -e go ]; do sleep 0.01; done
echo end >> log
echo "is not defined for option 'gpu-name'"
exit 1
"""


def setUpModule():
    os.environ["SCYTHE_CACHE"] = "off"
    os.environ["TERM"] = "xterm"
    ptxas = Path("cuda/bin/ptxas")
    ptxas.parent.mkdir(parents=True)
    ptxas.write_text(PTXAS)
    ptxas.chmod(0o755)
    lines = [f"void *f{n}() {{ return launch<scale<{n}>>(); }}" for n in range(IMAGES)]
    Path("a.cpp").write_text("\n".join(['#include "light_kernel.hpp"', *lines]))
    flags = ["-fsycl-targets=nvidia_gpu_sm_90", "-fsycl-device-code-split=per_kernel"]
    flags += ["-fPIC", f"-I{Path(__file__).parent}"]
    subprocess.run([CLANGXX, "-fsycl", "-c", "a.cpp", *flags], check=True)


class LinkJobs(unittest.TestCase):
    def setUp(self):
        LOG.write_text("")
        GO.unlink(missing_ok=True)
        self.addCleanup(GO.touch)

    def assert_jobs(self, jobs, argv, makeflags="", linger=0.2, **options):
        """That many run at once, and never more. Returns what was printed."""
        self.setUp()
        process = subprocess.Popen(
            argv,
            env={**os.environ, "MAKEFLAGS": makeflags},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            **options,
        )
        deadline = time.monotonic() + 60
        while LOG.read_text().count("start") < jobs and time.monotonic() < deadline:
            time.sleep(0.01)
        # For one too many to show itself.
        time.sleep(linger)
        GO.touch()
        printed = process.communicate()[0]
        self.assertEqual(process.returncode, 0, printed)
        running = most = 0
        for event in LOG.read_text().split():
            running += 1 if event == "start" else -1
            most = max(most, running)
        self.assertEqual(most, jobs)
        return printed

    def test_flag(self):
        self.assert_jobs(1, [*LINK, "-fsycl-max-parallel-link-jobs=1"])
        self.assert_jobs(3, [*LINK, THREE_JOBS])

    def test_every_core(self):
        self.assert_jobs(min(IMAGES, len(os.sched_getaffinity(0))), LINK)

    def test_make(self):
        command = " ".join(f'"{word}"' for word in [*LINK, THREE_JOBS])
        Path("Makefile").write_text(f"all:\n\t+@{command}\n")
        # Make would complain of a token that was not given back.
        self.assertEqual(self.assert_jobs(2, ["make", "-j2"]), b"")
        self.assertEqual(self.assert_jobs(3, ["make", "-j8"]), b"")

    def test_named_pipe(self):
        os.mkfifo("my fifo")
        pipe = os.open("my fifo", os.O_RDWR | os.O_NONBLOCK)
        flags = r" -j9 --jobserver-auth=fifo:my\ fifo -- A=--jobserver-auth=fifo:x"
        self.assert_jobs(1, [*LINK, THREE_JOBS], flags)
        os.write(pipe, b"t")
        self.assert_jobs(2, [*LINK, THREE_JOBS], flags)
        self.assertEqual(os.read(pipe, 9), b"t")

    def test_stale_flags(self):
        for address in ("3,4", "-1,-1", "fifo:gone", "fifo:a.cpp"):
            flags = f"-j2 --jobserver-auth={address}"
            self.assert_jobs(3, [*LINK, THREE_JOBS], flags, linger=0)

        (read, writer), (_, write) = os.pipe(), os.pipe()
        flags = f"-j2 --jobserver-auth={read},{write}"
        os.write(writer, b"mine")
        self.assert_jobs(3, [*LINK, THREE_JOBS], flags, pass_fds=(read, write))
        self.assertEqual(os.read(read, 9), b"mine")

    def test_progress(self):
        screen, terminal = pty.openpty()
        process = subprocess.Popen(LINK, stderr=terminal)
        shown = b""
        while f"\rBuilding device images [0/{IMAGES}]\033[K".encode() not in shown:
            self.assertTrue(select.select([screen], [], [], 60)[0], shown)
            shown += os.read(screen, 999)
        GO.touch()
        self.assertEqual(process.wait(), 0)
        os.write(terminal, b"$")
        while not shown.endswith(b"$"):
            shown += os.read(screen, 999)
        self.assertTrue(shown.endswith(b"\r\033[K$"), shown)
        self.assertNotIn(b"\n", shown)

    def test_no_progress_in_a_pipe(self):
        self.assertEqual(self.assert_jobs(3, [*LINK, THREE_JOBS], linger=1.3), b"")


unittest.main()
