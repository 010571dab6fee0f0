"""Links main.o, first.o and second.o, under each kind of mishap."""

import os
import resource
import struct
import subprocess
import sys
import unittest
from pathlib import Path

CLANGXX = sys.argv.pop()
GOOD = Path("first.o").read_bytes()
OFFLOAD_MAGIC = b"\x10\xff\x10\xad"
OUT, TEMPORARY = Path("out").resolve(), Path("temporary").resolve()


def start(*inputs, **options):
    return subprocess.Popen(
        [CLANGXX, "main.o", "second.o", *inputs, "-o", "out/app"],
        env={**os.environ, "TMPDIR": str(TEMPORARY)},
        stderr=subprocess.PIPE,
        errors="replace",
        **options,
    )


def archive(name, *members):
    Path(name).unlink(missing_ok=True)
    subprocess.run(["llvm-ar", "qc", name, *members], check=True)
    return name


def flipped(data, offset):
    data = bytearray(data)
    data[offset] ^= 0x40
    return data


class BadInput(unittest.TestCase):
    def setUp(self):
        OUT.mkdir(exist_ok=True)
        TEMPORARY.mkdir(exist_ok=True)
        (OUT / "app").unlink(missing_ok=True)

    def assert_nothing_left(self):
        self.assertEqual([*OUT.iterdir(), *TEMPORARY.iterdir()], [])

    def assert_refused(self, process, *words):
        message = process.communicate()[1]
        self.assertEqual(process.returncode, 1, message)
        for word in words:
            self.assertIn(word, message)
        self.assertNotIn("Stack dump", message)
        self.assert_nothing_left()

    def refuse(self, data, *words, name="my bad.o"):
        Path(name).write_bytes(data)
        self.assert_refused(start(name), name, *words)

    def test_truncated(self):
        whole = Path(archive("libfirst.a", "first.o")).read_bytes()
        bitcode = Path("first-lto.o").read_bytes()
        for data, name in ((GOOD, "cut.o"), (bitcode, "cut.o"), (whole, "libcut.a")):
            for share in (0.01, 0.3, 0.6, 0.99):
                with self.subTest(name=name, share=share):
                    self.refuse(data[: int(len(data) * share)], name=name)

    def test_corrupt_bitcode(self):
        self.refuse(flipped(GOOD, GOOD.index(b"BC\xc0\xde") + 100), "is damaged")

    def test_corrupt_manifest(self):
        self.refuse(flipped(GOOD, GOOD.index(b'"kernels"')), "is damaged")

    def test_corrupt_offsets(self):
        header = GOOD.index(OFFLOAD_MAGIC)
        # The size, the entry's offset, and all that the entry counts or points to.
        for field in (8, 16, 40, 48, 56, 64, 72, 80):
            for value in (2**31, 2**64 - 1):
                with self.subTest(field=field, value=value):
                    data = bytearray(GOOD)
                    struct.pack_into("<Q", data, header + field, value)
                    self.refuse(data, "is damaged")

    def test_newer_format(self):
        # The offset of a value follows that of its key.
        header = GOOD.index(OFFLOAD_MAGIC)
        key = struct.pack("<Q", GOOD.index(b"scythe.version", header) - header)
        _, value = struct.unpack_from("<QQ", GOOD, GOOD.index(key, header))
        newer = bytearray(GOOD)
        newer[header + value] = ord("9")
        self.refuse(newer, "format version 9, from a newer release")
        self.assert_refused(
            start(archive("libnew.a", "my bad.o")), "'libnew.a(my bad.o)'", "version 9"
        )
        # Unless the link leaves it in its archive.
        process = start("first.o", "libnew.a")
        self.assertEqual(process.communicate()[1], "")
        self.assertEqual(process.returncode, 0)

    def test_removed_section(self):
        argv = ["llvm-objcopy", "-R", ".llvm.offloading", "first.o", "bare.o"]
        subprocess.run(argv, check=True)
        self.assert_refused(start("bare.o"), "'bare.o'", "has no device code")

    def test_full_disk(self):
        for limit in (1024, 4096, 16384):

            def restrict():
                resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

            with self.subTest(limit=limit):
                process = start("first.o", preexec_fn=restrict)
                self.assert_refused(process, "cannot link 'out/app'")


unittest.main()
