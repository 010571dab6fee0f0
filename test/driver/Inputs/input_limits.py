"""Input at a limit is read, and input past it refused, in little memory and time."""

import resource
import struct
import subprocess
import sys
import unittest
from pathlib import Path

SYCL_LS, SYCL_INSPECT, CLANGXX = sys.argv.pop(), sys.argv.pop(), sys.argv.pop()
STORED = (Path(__file__).parent / "version-4" / "stored").read_bytes()
BUNDLE = STORED.index(b"SCYTHEIM")
FRAME = STORED.index(b"\x28\xb5\x2f\xfd", BUNDLE)
LIST_BYTES, FILE_BYTES, RECORDS = 64 << 10, 1 << 20, 4096
CPU = {"ONEAPI_DEVICE_SELECTOR": "native_cpu:*"}


def restrict():
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
    # Of CPU time, which a busy machine does not take away.
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


class Limits(unittest.TestCase):
    def expect(self, argv, refusal=None, **options):
        result = subprocess.run(
            argv, capture_output=True, errors="replace", preexec_fn=restrict, **options
        )
        self.assertEqual(result.returncode, 1 if refusal else 0, result.stderr[:999])
        self.assertIn(refusal or "", result.stderr)
        return result.stdout

    def plan(self, flags, refusal=None):
        Path("flags").write_text(flags)
        argv = [CLANGXX, "-fsycl", "-###", "-xc++", "/dev/null", "@flags"]
        self.expect(argv, refusal)

    def read(self, text, refusal=None):
        Path("gpus.yaml").write_text(text)
        self.plan("-fsycl-device-config-file=gpus.yaml", refusal)

    def inspect(self, data, refusal):
        Path("program").write_bytes(data)
        self.expect([SYCL_INSPECT, "program"], refusal)

    def test_list_of_targets(self):
        self.plan('"-fsycl-targets=' + "spir64".ljust(LIST_BYTES) + '"')
        names = ",".join(f"gpu{number}" for number in range(300_000))
        refusal = f"is longer than {LIST_BYTES} bytes; name each target once"
        self.plan('"-fsycl-targets=' + "spir64".ljust(LIST_BYTES + 1) + '"', refusal)
        for flag in ("-fsycl-targets={}", "--offload-arch={}", "-Xs '-device {}'"):
            self.plan(flag.format(names), refusal)

    def test_size_of_device_file(self):
        self.read("#" * FILE_BYTES)
        refusal = f"a device file may have {FILE_BYTES} bytes"
        self.read("#" * (FILE_BYTES + 1), f"'gpus.yaml': {refusal}")
        self.plan("-fsycl-device-config-file=/dev/zero", refusal)

    def test_records_of_device_file(self):
        records = "".join(f"intel_gpu_{number}:\n" for number in range(RECORDS))
        self.read(records)
        self.read(records + "spir64:\n", f"a file may have {RECORDS} records")
        self.read("intel_gpu_".ljust(255, "x") + ":\n")
        self.read("intel_gpu_".ljust(256, "x") + ":\n", "may have 255 characters")

    def test_nesting_of_device_file(self):
        for opening in ("[", "{a: ", "- ", "? "):
            self.read("spir64:\n  " + opening * 200_000, "nest too deeply")

    def test_aliases_of_device_file(self):
        first = "spir64: &a {aspects: [" + "cpu," * 200_000 + "]}\n"
        copies = "".join(f"intel_gpu_{number}: *a\n" for number in range(4000))
        self.read(first + copies, "an alias is not supported; write its value")

    def test_stated_size_of_image(self):
        # The last is also how Zstandard says that a buffer is too small.
        for size in (2**24, 2**32 - 1, 2**32, 2**64 - 70):
            with self.subTest(size=size):
                data = bytearray(STORED)
                struct.pack_into("<BBQ", data, FRAME + 4, 0xC0, 0x50, size)
                self.inspect(data, "an image is damaged; link the file again")

    def test_records_that_overlap(self):
        """Every kernel has the same 20,000 variants."""
        count, variant_bytes = 20_000, 224
        image = struct.pack("<I68x", 4)
        variants = 56 + len(image)
        kernels = variants + count * variant_bytes
        kernel = struct.pack("<II40xQQ56x", 0, 1, variants, count)
        size = kernels + count * len(kernel)
        header = struct.pack("<8sII5Q", b"SCYTHEIM", 4, 2, size, 56, 1, kernels, count)
        bundle = header + image + bytes(count * variant_bytes) + kernel * count
        Path("program").write_bytes(STORED[:BUNDLE] + bundle)
        self.expect([SYCL_LS, "--explain", "program"], "code is damaged", env=CPU)

    def test_length_of_filter(self):
        for variable, value, filler in (
            ("ONEAPI_DEVICE_SELECTOR", "native_cpu:*", ";"),
            ("SYCL_DEVICE_FILTER", "native_cpu", ","),
            ("SYCL_DEVICE_ALLOWLIST", "BackendName:native_cpu", "|"),
        ):
            self.expect([SYCL_LS], env={variable: value.ljust(4096, filler)})
            refusal = f"{variable} is longer than 4096 bytes"
            self.expect([SYCL_LS], refusal, env={variable: value.ljust(4097, filler)})

    def test_regular_expression(self):
        def allowing(pattern):
            return {**CPU, "SYCL_DEVICE_ALLOWLIST": "DeviceName:{{" + pattern + "}}"}

        for pattern in ("(" * 100 + ".*" + ")*" * 100, ".*" * 2000, "." + "*" * 4000):
            self.assertIn("Native CPU", self.expect([SYCL_LS], env=allowing(pattern)))
        self.expect([SYCL_LS], "more than 100 deep", env=allowing("(" * 4000))


unittest.main()
