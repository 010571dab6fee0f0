"""Changes each thing that an image depends on, and sees what is built again."""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TOOLKIT = Path(sys.argv.pop())
CLANGXX = sys.argv.pop()
START = Path.cwd()
CPU, NVIDIA, AMD = "native_cpu", "nvidia_gpu_sm_90", "amd_gpu_gfx90a"
EVERY_FAMILY = f"{NVIDIA},{AMD},spir64,{CPU}"
HIT = "comes from the cache"

CALLER = """
SYCL_EXTERNAL float outer(float);
struct caller {
  float *data;
  void operator()() const { *data = outer(*data); }
};
void *call() { return launch<caller>(); }
"""
OUTER = """
SYCL_EXTERNAL float inner(float);
SYCL_EXTERNAL float outer(float x) { return inner(x) + 1; }
"""
SINE = """
struct sine {
  float *data;
  void operator()() const { *data = __builtin_sinf(*data); }
};
void *call() { return launch<sine>(); }
"""


def scales(name, *factors):
    return "".join(
        f"void *{name}{index}() {{ return launch<scale<{factor}>>(); }}\n"
        for index, factor in enumerate(factors)
    )


def inner(factor):
    return f"SYCL_EXTERNAL float inner(float x) {{ return x * {factor}; }}"


def clang(*arguments, **variables):
    return subprocess.run(
        [CLANGXX, "-fsycl", "-O2", "-fPIC", f"-I{Path(__file__).parent}", *arguments],
        env={**os.environ, **variables},
        stderr=subprocess.PIPE,
        errors="replace",
    )


def entries():
    return sorted(Path("my caché").glob("*.scythe"))


class ImageCache(unittest.TestCase):
    def setUp(self):
        os.chdir(tempfile.mkdtemp(dir=START))
        os.environ["SCYTHE_CACHE_DIR"] = "my caché"

    def compile(self, name, text, targets=CPU, *flags):
        Path(f"{name}.cpp").write_text(f'#include "light_kernel.hpp"\n{text}')
        arguments = ("-c", f"{name}.cpp", f"-fsycl-targets={targets}", *flags)
        result = clang(*arguments, SCYTHE_CACHE="off")
        self.assertEqual(result.returncode, 0, result.stderr)

    def link(self, hits, *arguments, **variables):
        """The cache gives that many images, and changes no byte."""
        arguments = ("-shared", "-v", *arguments, "-o", "out.so")
        uncached = clang(*arguments, **{**variables, "SCYTHE_CACHE": "off"})
        self.assertEqual(uncached.returncode, 0, uncached.stderr)
        self.assertNotIn(HIT, uncached.stderr)
        expected = Path("out.so").read_bytes()
        result = clang(*arguments, **variables)
        self.assertEqual(result.stderr.count(HIT), hits, result.stderr)
        self.assertEqual(Path("out.so").read_bytes(), expected)
        return result.stderr

    def test_edited_file(self):
        self.compile("a", scales("a", 2), EVERY_FAMILY)
        self.compile("b", scales("b", 3), EVERY_FAMILY)
        self.link(0, "a.o", "b.o")
        self.assertNotRegex(self.link(8, "a.o", "b.o"), r'/(ptxas|llc)"')
        self.compile("a", scales("a", 4), EVERY_FAMILY)
        self.link(4, "a.o", "b.o")

    def test_edited_kernel(self):
        split = "-fsycl-device-code-split=per_kernel"
        self.compile("a", scales("a", 2, 3, 4), CPU, split)
        self.link(0, "a.o")
        self.compile("a", scales("a", 2, 3, 5), CPU, split)
        self.link(2, "a.o")

    def test_one_command(self):
        self.compile("a", scales("a", 2))
        arguments = ("-shared", "-v", "a.cpp", f"-fsycl-targets={CPU}")
        clang(*arguments)
        before = entries()
        self.assertIn(HIT, clang(*arguments).stderr)
        self.assertEqual(entries(), before)

    def test_imports(self):
        self.compile("caller", CALLER)
        self.compile("outer", OUTER)
        self.compile("other", scales("other", 2))
        self.compile("inner", inner(2))
        objects = ("caller.o", "outer.o", "other.o")
        self.link(0, *objects, "inner.o")
        self.link(2, *objects, "inner.o")
        self.compile("inner", inner(3))
        self.link(1, *objects, "inner.o")

        self.compile("rival", inner(4))
        subprocess.run(["llvm-ar", "qc", "librival.a", "rival.o"], check=True)
        self.link(1, *objects, "librival.a")
        self.link(2, *objects, "inner.o", "librival.a")
        self.assertIn("'inner(float)'", clang("-shared", *objects).stderr)

    def test_kernels_that_files_share(self):
        self.compile("a", scales("a", 2, 3))
        self.compile("b", scales("b", 3, 4))
        self.link(0, "a.o", "b.o")
        self.link(0, "b.o")

    def test_kernels_of_one_name(self):
        for name in "ab":
            text = f"static auto body = [] {{ __scythe_global_id({ord(name) % 3}); }};"
            text += f"void *{name}() {{ return launch<decltype(body)>(); }}"
            self.compile(name, text)
        self.link(0, "a.o", "b.o")
        self.link(0, "b.o", "a.o")

    def test_options(self):
        self.compile("a", scales("a", 2, 3), AMD)
        for flags in (
            [],
            ["--offload-compress"],
            ["--offload-compress", "--offload-compression-level=1"],
            ["-mcode-object-version=4"],
            ["-fsycl-device-code-split=per_kernel"],
            [f"-fsycl-targets={AMD}", "-Xsycl-target-backend", "--strip-all"],
        ):
            with self.subTest(flags=flags):
                self.link(0, "a.o", *flags)
        self.link(1, "a.o", "-fsycl-max-parallel-link-jobs=1")
        self.compile("a", scales("a", 2, 3), AMD, "-O1")
        self.link(0, "a.o")

    def test_file_of_options(self):
        self.compile("a", scales("a", 2), AMD, "-Xsycl-target-backend", "@options")
        for text in ("--strip-all", "--build-id=sha1"):
            Path("options").write_text(text)
            self.link(0, "a.o")

    def test_finished_object(self):
        self.compile("a", scales("a", 2))
        self.link(0, "a.o")
        self.link(0, "a.o", "-fsycl-link")
        self.link(1, "a.o", "-fsycl-link")

    def test_device_record(self):
        self.compile("a", scales("a", 2), "spir64")
        for aspects in ("fp16", "fp64"):
            Path("my.yaml").write_text(f"spir64:\n  aspects: [{aspects}]\n")
            self.link(0, "a.o", "-fsycl-device-config-file=my.yaml")

    def test_toolkit(self):
        ptxas = shutil.which("ptxas")
        libdevice = Path("cuda/nvvm/libdevice/libdevice.10.bc")
        libdevice.parent.mkdir(parents=True)
        shutil.copy(TOOLKIT / libdevice.relative_to("cuda"), libdevice)
        self.compile("a", SINE, NVIDIA)
        self.link(0, "a.o", "--cuda-path=cuda")
        self.link(1, "a.o", CUDA_PATH="cuda")
        libdevice.touch()
        self.link(0, "a.o", CUDA_PATH="cuda")
        refused = clang("-shared", "a.o", "-nogpulib", CUDA_PATH="cuda")
        self.assertIn("-nogpulib leaves out", refused.stderr)

        wrapper = Path("cuda/bin/ptxas")
        wrapper.parent.mkdir()
        for warning in ("ptxas warning : old", "ptxas warning : newer"):
            wrapper.write_text(f'#!/bin/sh\necho "{warning}"\nexec "{ptxas}" "$@"\n')
            wrapper.chmod(0o755)
            for hits in (0, 1):
                printed = self.link(hits, "a.o", CUDA_PATH="cuda")
                self.assertEqual(printed.count(warning), 1)

    def test_failure_is_not_kept(self):
        self.compile("a", scales("a", 2), AMD, "-Xsycl-target-backend", "--nonsense")
        for _ in range(2):
            self.assertIn("unknown argument '--non", clang("-shared", "a.o").stderr)

    def test_warning(self):
        text = SINE.replace("void op", "[[sycl::reqd_sub_group_size(8)]] void op")
        self.compile("a", text, NVIDIA)
        for hits in (0, 1):
            self.assertIn("no target can run kernel", self.link(hits, "a.o"))
        self.assertEqual(clang("-shared", "a.o", "-Werror").returncode, 1)

    def test_save_temps(self):
        self.compile("a", scales("a", 2))
        self.link(0, "a.o")
        clang("-shared", "a.o", "--save-temps")
        self.assertEqual(len(list(Path().glob("*.opt.ll"))), 1)

    def test_damage(self):
        self.compile("a", scales("a", 2))
        self.link(0, "a.o")
        for damage in (lambda data: data[:-1], lambda data: data[:-1] + b"?"):
            for entry in entries():
                entry.write_bytes(damage(entry.read_bytes()))
            self.link(0, "a.o")
            self.link(1, "a.o")

    def test_places(self):
        self.compile("a", scales("a", 2))
        self.link(0, "a.o", SCYTHE_CACHE="off")
        self.assertFalse(Path("my caché").exists())
        del os.environ["SCYTHE_CACHE_DIR"]
        home = str(Path("home").resolve())
        self.link(0, "a.o", HOME=home, XDG_CACHE_HOME="")
        self.link(1, "a.o", HOME=str(Path.cwd()), XDG_CACHE_HOME=f"{home}/.cache")
        mode = Path("home/.cache/scythe/compiler").stat().st_mode
        self.assertEqual(mode & 0o777, 0o700)
        printed = self.link(0, "a.o", SCYTHE_CACHE_DIR="a.o/cache")
        self.assertIn("cannot use 'a.o/cache' as a cache: Not a directory", printed)
        self.assertEqual(clang("-shared", "a.o", SCYTHE_CACHE_DIR="a.o/x").stderr, "")

    def test_concurrent_links_in_little_room(self):
        split = "-fsycl-device-code-split=per_kernel"
        self.compile("a", scales("a", *range(2, 14)), CPU, split)

        def link(number):
            clang("-shared", "a.o", "-o", f"{number}.so", SCYTHE_CACHE_SIZE="32K")
            return Path(f"{number}.so").read_bytes()

        with ThreadPoolExecutor(4) as pool:
            self.assertEqual(len(set(pool.map(link, range(4)))), 1)
        link(4)
        self.assertIn(sum(each.stat().st_size for each in entries()), range(1, 32769))


unittest.main()
