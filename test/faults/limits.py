"""Input at a limit is taken. Past it, it is refused with little time or memory."""

from __future__ import annotations

import resource
from pathlib import Path

from faults.sandbox import CPU, SandboxTest

NESTING, READINGS = 100, 20000


def thin_archive(inner: Path) -> str:
    """As GNU ar lists a member of another archive."""

    def header(name: str, size: int) -> str:
        return f"{name:<16}{0:<12}{0:<6}{0:<6}{644:<8}{size:<10}`\n"

    names = f"{inner}/\n"
    names += "\n" * (len(names.encode()) % 2)
    return f"!<thin>\n{header('//', len(names.encode()))}{names}{header('/0:8', 0)}"


class Limits(SandboxTest):
    def setUp(self) -> None:
        super().setUp()
        self.box.limits = {resource.RLIMIT_DATA: 1 << 30, resource.RLIMIT_CPU: 20}

    def chain(self, length: int, pattern: str, end: str) -> None:
        """The files 1, 2 and so on, each of which names the next."""
        for number in range(1, length):
            self.box.write(str(number), pattern.format(number + 1))
        self.box.write(str(length), end)

    def refuse(self, argument: str, *words: str) -> None:
        self.assert_refused(self.box.start("main.o", argument, "-oout/app"), *words)

    def test_response_files_within_limits(self) -> None:
        self.box.build_parts(CPU)
        self.chain(NESTING, "@{}", "kernels.o")
        for argument in ("@1", "-Wl,@1"):
            self.box.build("main.o", argument, "-fuse-ld=lld")
        self.box.write("empty", "")
        self.box.write("many", "@empty\n" * (READINGS - 1))
        self.box.build("--version", "@many")

    def test_response_files_as_editors_save_them(self) -> None:
        for encoding in ("utf-8-sig", "utf-16"):
            text = '"-DWORD=déjà vu"\r\n-E\r\n'
            (self.box.root / "saved").write_bytes(text.encode(encoding))
            printed = self.box.build("@saved", self.box.write("a.c", "WORD"))
            self.assertIn("déjà vu", printed)

    def test_response_files_past_limits(self) -> None:
        self.box.build("-c", "main.cpp")
        large = " " * (1 << 20)
        for length, pattern, end, words in [
            (NESTING + 1, "@{}", "", "'101' is nested more than 100 deep"),
            (3, "@{}", "@./1", "'./1' names itself"),
            (60, "@{0} @{0}", "-g", "past its limit of 20000 such files"),
            (60, "@{0} @{0}", large, "past its limit of 128 MiB"),
        ]:
            self.chain(length, pattern, end)
            for argument in ("@1", "-Wl,@1"):
                with self.subTest(words=words, argument=argument):
                    self.refuse(argument, "response file", words)
        self.refuse("@/dev/zero", "'/dev/zero' takes the command past its limit")
        for tool in ("clang-cl", "sycl-inspect", "sycl-post-link"):
            self.assert_refused(self.box.start("@1", tool=tool), "past its limit")

    def test_linker_scripts(self) -> None:
        self.box.build_parts(CPU)
        self.chain(NESTING, "INPUT(./{})", "INPUT(kernels.o)")
        self.box.build("main.o", "./1")
        for length, pattern, end in [
            (NESTING + 1, "INPUT(./{})", "INPUT(kernels.o)"),
            (3, "GROUP(./{})", "INPUT(./1)"),
            (3, "INCLUDE ./{}", "INCLUDE ./1"),
            (60, "INPUT(./{0} ./{0})", "INPUT(kernels.o)"),
        ]:
            with self.subTest(pattern=pattern, end=end):
                self.chain(length, pattern, end)
                self.refuse("./1", "linker script './1' names others in a circle")

    def test_script_with_the_name_of_its_input(self) -> None:
        self.box.build_parts(CPU)
        self.box.write("scripts/libkernels.a", "INPUT(libkernels.a)")
        # That is a circle only to a linker that looks beside the script first.
        self.box.build("main.o", "scripts/libkernels.a", "-###")

    def test_thin_archives_in_a_circle(self) -> None:
        for name, other in [("a", "b"), ("b", "a")]:
            self.box.write(f"{name}.a", thin_archive(self.box.root / f"{other}.a"))
        command = self.box.start("a.a", tool="sycl-inspect")
        self.assert_refused(command, ".a'", "damaged")


if __name__ == "__main__":
    SandboxTest.main()
