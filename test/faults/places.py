"""Odd paths work at every stage, and the working directory supplies no tool."""

from __future__ import annotations

import os
import shlex
import shutil
import subprocess

from faults.sandbox import CPU, EVERY_FAMILY, KERNELS, MAIN, SandboxTest
from harness.build_tree import SOURCE_DIR, WINDOWS_TRIPLE

ODD = "-dé jà 'vu' \"$x\""
SINE = """
struct sine {
  float *data;
  void operator()() const { *data = __builtin_sinf(*data); }
};
void *wave() { return launch<sine>(); }
"""
TOOLS = "ld ld.bfd ld.lld ld.mold lld llc llvm-mc ptxas bin/ptxas as my-tool realpath"
LIBRARIES = """nvvm/libdevice/libdevice.10.bc amdgcn/bitcode/ocml.bc ocml.bc libsycl.so
    libsycl.so.1 libzstd.so.1 libstdc++.so.6 clang++.cfg x86_64-pc-linux-gnu.cfg"""


class OddPaths(SandboxTest):
    def setUp(self) -> None:
        super().setUp()
        box, tree = self.box, self.tree
        odd = box.root / ODD
        # Not a link, which the compiler would follow to its own folder.
        box.clangxx = odd / "bin" / "clang++"
        box.clangxx.parent.mkdir(parents=True)
        shutil.copy(tree.clangxx, box.clangxx)
        (odd / "bin" / "sycl-inspect").symlink_to("clang++")
        (odd / "bin" / "sycl-post-link").symlink_to("clang++")
        assert tree.cuda_root and tree.cuda_bin and tree.rocm_device_libs
        for name, target in {
            "include": tree.root / "include",
            "lib": tree.root / "lib",
            "nvvm": tree.cuda_root / "nvvm",
            "bitcode": tree.rocm_device_libs,
        }.items():
            (odd / name).symlink_to(target)
        ptxas = shlex.quote(str(tree.cuda_bin / "ptxas"))
        box.script(f"{ODD}/bin/ptxas", f'exec {ptxas} "$@"')
        box.tmp = odd / "tmp"
        box.tmp.mkdir()
        box.environment |= {"TMPDIR": f"{ODD}/tmp", "SCYTHE_CACHE_DIR": f"{ODD}/cache"}
        self.flags = ["-fsycl", EVERY_FAMILY, f"--cuda-path={ODD}"]
        self.flags += [f"--rocm-device-lib-path={ODD}/bitcode"]
        box.write(f"{ODD}.cpp", KERNELS + SINE)

    def tearDown(self) -> None:
        self.box.require_no_temporary()

    def assert_has_every_image(self, name: str) -> None:
        listing = self.box.build("--", name, tool="sycl-inspect")
        for word in ("cubin", "hsaco", "spv", "native_cpu", "sine"):
            self.assertIn(word, listing)

    def assert_runs(self, name: str) -> None:
        self.assert_has_every_image(name)
        subprocess.run([self.box.root / name], check=True)

    def assert_up_to_date(self, target: str, rules: str) -> None:
        """By make, which would stop at a file that is gone or misspelt."""
        argv = ["make", "-q", "-f", f"./{rules}", "-f-", "--", target]
        recipe = f"{target}:\n\tfalse\n"
        subprocess.run(argv, input=recipe, text=True, cwd=self.box.root, check=True)

    def test_separate_steps(self) -> None:
        box = self.box
        depend = ["-MD", "-MF", f"{ODD}/a.d", "-MT", "main.o"]
        box.build(*self.flags, "-c", *depend, "-o", f"{ODD}/a.o", "--", f"{ODD}.cpp")
        box.build("-c", "main.cpp")
        self.assert_up_to_date("main.o", f"{ODD}/a.d")
        box.archive(f"{ODD}/lib{ODD}.a", f"{ODD}/a.o")
        for linker in ("bfd", "gold", "lld", "mold"):
            with self.subTest(linker=linker):
                library = [f"-L{ODD}", f"-l{ODD}", f"-fuse-ld={linker}"]
                box.build(*self.flags, "main.o", *library, "-o", f"{ODD}/app")
                self.assert_runs(f"{ODD}/app")
        self.assertTrue(list((box.root / ODD / "cache").glob("*.scythe")))

    def test_kept_files(self) -> None:
        sources = ["main.cpp", f"./{ODD}.cpp"]
        self.box.build(*self.flags, *sources, "-save-temps", "-ftime-trace", "-o-app")
        self.assert_runs("-app")
        for name in ("-app-spir64-0.spv", f"{ODD}.ii", "-app.trace.json"):
            self.assertTrue((self.box.root / name).exists(), name)

    def test_linkers_list_of_inputs(self) -> None:
        # Linkers do not escape the names of other inputs either.
        self.box.clangxx = self.tree.clangxx
        self.box.build_parts(CPU)
        for linker in ("bfd", "gold", "lld", "mold"):
            with self.subTest(linker=linker):
                flags = [f"-fuse-ld={linker}", "-Wl,--dependency-file=app.d"]
                self.box.build("main.o", "libkernels.a", *flags, "-o", "app")
                rules = (self.box.root / "app.d").read_text(encoding="utf-8")
                self.assertIn("libkernels.a", rules)
                self.assertNotIn("'vu'", rules)

    def test_windows(self) -> None:
        box = self.box
        flags = [*self.flags, f"--target={WINDOWS_TRIPLE}"]
        box.build(*flags, "-c", f"./{ODD}.cpp", "main.cpp")
        box.archive(f"{ODD}.a", f"{ODD}.o")
        for linker in ("bfd", "lld"):
            with self.subTest(linker=linker):
                inputs = ["main.o", f"./{ODD}.a", f"-fuse-ld={linker}"]
                box.build(*flags, *inputs, "-o", f"{ODD}/app.exe")
                self.assert_has_every_image(f"{ODD}/app.exe")

    def test_microsoft_abi(self) -> None:
        box = self.box
        (box.clangxx.parent / "clang-cl").symlink_to("clang++")
        headers = SOURCE_DIR / "test/link/Inputs/microsoft"
        flags = ["-fsycl", "-fsycl-targets=spir64", f"/I{headers}"]
        box.build(*flags, "/c", f"/Fo{ODD}/", "--", f"{ODD}.cpp", tool="clang-cl")
        box.archive(f"{ODD}.lib", f"{ODD}/{ODD}.obj")
        link = ["/link", "/nodefaultlib", "/noentry", "/export:?twice@@YAPEAXXZ"]
        box.write("crt.c", "int atexit(void *function) { return 0; }")
        inputs = ["crt.c", f"./{ODD}.lib", "/LD", f"/Fe{ODD}/a.dll"]
        box.build(*inputs, *link, tool="clang-cl")
        self.assertIn("spv", box.build("--", f"{ODD}/a.dll", tool="sycl-inspect"))

    def test_percent_sign(self) -> None:
        (self.box.root / "50%").mkdir()
        self.box.environment["TMPDIR"] = "50%"
        self.box.build(*self.flags, "-c", "-MD", "kernels.cpp", "-o", "50%/a.o")
        self.box.build(*self.flags, "main.cpp", "50%/a.o", "-o", "50%/app")
        subprocess.run([self.box.root / "50%/app"], check=True)

    def test_post_link(self) -> None:
        flags = ["-fsycl-device-only", "-fsycl-targets=spir64", "-o", f"{ODD}.bc"]
        self.box.build(*flags, f"./{ODD}.cpp")
        arguments = ["-o", f"{ODD}/parts.json", "--", f"{ODD}.bc"]
        self.box.build(*arguments, tool="sycl-post-link")
        self.assertTrue((self.box.root / ODD / "parts_0.bc").exists())


class WorkingDirectory(SandboxTest):
    def setUp(self) -> None:
        super().setUp()
        self.box.write("kernels.cpp", KERNELS + SINE + MAIN)
        for name in TOOLS.split():
            self.box.script(name, "echo decoy; : >decoy-ran; exit 1")
        for name in LIBRARIES.split():
            self.box.write(name, "-decoy")

    def tearDown(self) -> None:
        self.assertFalse((self.box.root / "decoy-ran").exists())

    def test_empty_entries_and_variables(self) -> None:
        path = f":{os.environ['PATH']}::"
        for name in ("CUDA_PATH", "ROCM_PATH", "LIBRARY_PATH", "TMPDIR"):
            self.box.environment[name] = ""
        self.box.environment |= {"PATH": path, "COMPILER_PATH": ":"}
        printed = self.box.build("-fsycl", EVERY_FAMILY, "kernels.cpp", "-v")
        self.assertIn('"/tmp/scythe-', printed)
        self.assertIn("/bin/ptxas", printed)
        self.box.build("-fsycl", CPU, "-c", "-fPIC", "kernels.cpp")
        self.box.build("kernels.o", "-shared", tool="../libexec/scythe/ld.bfd")
        self.box.build(tool="sycl-ls")

    def test_no_path(self) -> None:
        self.box.write("plain.c", "int main(void) {}")
        for path in ("", None):
            for arguments in (
                ["-fsycl", CPU, "kernels.cpp", "--ld-path=ld.mold"],
                ["-xc", "plain.c", "--ld-path=ld.mold"],
                ["-fsycl", "--offload-arch=native", "--offload-arch-tool=my-tool"],
            ):
                with self.subTest(path=path, arguments=arguments):
                    command = self.box.start(*arguments, PATH=path)
                    self.assert_refused(command, "is not on PATH", "write './")


if __name__ == "__main__":
    SandboxTest.main()
