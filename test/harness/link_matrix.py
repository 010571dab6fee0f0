"""Links one program in every way: container x linker x host x split mode.

Each cell must give a program that computes the right results, or the link error
that names the cure. Which of the two is known beforehand.
"""

from __future__ import annotations

import argparse
import itertools
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Iterable, TypeVar

from harness.build_tree import SOURCE_DIR, WINDOWS_TRIPLE

INPUTS = SOURCE_DIR / "test" / "link" / "Inputs"
CURE = "__scythe_link_with_clangxx_fsycl_to_get_kernel_"
# And how many images each makes of the program's four kernels.
SPLIT_MODES = {"per_kernel": 4, "per_source": 2, "off": 1}
PARTS = ("first", "second", "external")

T = TypeVar("T")


class Failure(Exception):
    pass


def attempt(argv: list[str]) -> tuple[int, str]:
    result = subprocess.run(
        argv, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace"
    )
    return result.returncode, f"{shlex.join(argv)}\n{result.stdout}"


def run(*argv: str) -> str:
    status, transcript = attempt(list(argv))
    if status != 0:
        raise Failure(f"status {status} from {transcript}")
    return transcript.partition("\n")[2]


def in_parallel(action: Callable[[T], object], items: Iterable[T]) -> None:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        pending = [pool.submit(action, item) for item in items]
    if failures := [str(error) for each in pending if (error := each.exception())]:
        raise Failure("\n".join([*failures, f"{len(failures)} failed"]))


def objects(folder: str) -> list[str]:
    return [f"{folder}/{part}.o" for part in PARTS]


@dataclass(frozen=True)
class Linker:
    name: str
    command: list[str]
    # Another driver needs the runtime named.
    runtime: list[str] | None = None

    @property
    def is_ours(self) -> bool:
        return self.runtime is None


@dataclass(frozen=True)
class Container:
    name: str
    # {split} stands for the split mode.
    arguments: list[str]
    is_finished: bool = False
    is_library: bool = False
    # A pattern for the linkers that can take it at all.
    linkers: str = ""


class Host:
    """Prepares the containers in the current folder."""

    suffix = ""
    compile_flags: list[str] = []
    lto_linkers = ""

    def __init__(self, root: Path, target_flags: list[str]) -> None:
        self.root = root
        self.driver = [str(root / "bin" / "clang++")]
        self.sycl = ["-fsycl", *target_flags]

    def compile(self, source: Path, output: str, *flags: str) -> None:
        common = ["-O1", *self.compile_flags]
        run(*self.driver, *common, *flags, "-c", str(source), "-o", output)

    def compile_all(self) -> None:
        kinds: dict[str, list[str]] = {"plain": [], "lto": ["-flto"]}
        kinds["thin-lto"] = ["-flto=thin"]
        for split in SPLIT_MODES:
            alone = ["-fno-sycl-rdc", "-DEACH_FILE_STANDS_ALONE"]
            kinds[f"alone-{split}"] = [*alone, f"-fsycl-device-code-split={split}"]
        kinds["alone-lto"] = [*alone, "-flto"]
        jobs = [(kind, part) for kind in kinds for part in PARTS]
        jobs += [("plain", "unused"), ("lto", "unused")]
        for kind in kinds:
            os.mkdir(kind)

        def compile_one(job: tuple[str, str]) -> None:
            kind, part = job
            source = INPUTS / "program" / f"{part}.cpp"
            self.compile(source, f"{kind}/{part}.o", *self.sycl, *kinds[kind])

        in_parallel(compile_one, jobs)
        self.compile(INPUTS / "program" / "main.cpp", "main.o")

    def containers(self) -> list[Container]:
        self.compile_all()
        plain = objects("plain")
        for kind in ("plain", "lto"):
            # CMake gives members one name when their sources have it.
            same_names = []
            for part in ("unused", *PARTS):
                os.mkdir(f"{kind}/{part}")
                same_names += [shutil.copy(f"{kind}/{part}.o", f"{kind}/{part}/k.o")]
            run("llvm-ar", "qc", f"lib{kind}.a", *same_names)
        run("llvm-ar", "qcT", "libthin.a", "plain/unused.o", *plain)
        run("llvm-ar", "qc", "libwhole.a", *plain)
        for split in SPLIT_MODES:
            flags = ["-fsycl", "-fsycl-link", f"-fsycl-device-code-split={split}"]
            run(*self.driver, *flags, *plain, "-o", f"device-{split}.o")
            run("llvm-ar", "qc", f"lib{split}.a", f"device-{split}.o", *plain)

        lto, alone_lto = self.lto_linkers, ["-flto", *objects("alone-lto")]
        return [
            Container("objects", plain),
            Container("archive", ["libplain.a"]),
            Container("thin-archive", ["libthin.a"]),
            Container("lto-archive", ["-flto", "liblto.a"], linkers=lto),
            Container("thin-lto", ["-flto=thin", *objects("thin-lto")], linkers=lto),
            Container("library", ["libwhole.a"], is_library=True),
            Container("no-rdc", objects("alone-{split}"), is_finished=True),
            Container("no-rdc-lto", alone_lto, is_finished=True, linkers=lto),
            Container("device-link", [*plain, "device-{split}.o"], is_finished=True),
            Container("device-link-archive", ["lib{split}.a"], is_finished=True),
        ]

    def linkers(self) -> list[Linker]:
        raise NotImplementedError

    def link_command(self, linker: Linker, inputs: list[str], name: str) -> list[str]:
        runtime = linker.runtime or []
        return [*linker.command, "main.o", *inputs, *runtime, "-o", name + self.suffix]

    def library_command(
        self, linker: Linker, archive: str, name: str
    ) -> tuple[list[str], str, str]:
        """The command, the library, and what a program links with."""
        raise NotImplementedError


class GNUHost(Host):
    library_suffix = ".so"

    def containers(self) -> list[Container]:
        containers = super().containers()
        Path("inputs.rsp").write_text("-L.\n-lplain\n", encoding="utf-8")
        script = "/* INPUT(plain/unused.o) */ GROUP(plain/first.o -lplain)"
        Path("inputs.ld").write_text(script, encoding="utf-8")
        run("llvm-objcopy", "libplain.a", "libstripped.a")
        run("strip", "--strip-unneeded", "libstripped.a")
        whole = "-Wl,--whole-archive,libwhole.a,--no-whole-archive"
        return [
            *containers,
            Container("response-file", ["-Wl,@inputs.rsp", "-static-libstdc++"]),
            Container("whole-archive", [whole, "-Wl,--gc-sections", "-s"]),
            Container("stripped", ["-L.", "-lstripped"]),
            Container("script", ["-L.", "inputs.ld"], linkers="linux|bfd"),
        ]

    def library_command(
        self, linker: Linker, archive: str, name: str
    ) -> tuple[list[str], str, str]:
        library = f"lib{name}{self.library_suffix}"
        whole = f"-Wl,--whole-archive,{archive},--no-whole-archive"
        argv = [*linker.command, "-shared", whole, *(linker.runtime or [])]
        return [*argv, "-o", library], library, f"-l:{library}"


class Linux(GNUHost):
    compile_flags = ["-fPIC", "-ffunction-sections", "-fdata-sections"]
    # GCC cannot read LLVM's bitcode.
    lto_linkers = "scythe|clang"

    def linkers(self) -> list[Linker]:
        runtime = [f"-L{self.root}/lib", "-lsycl", f"-Wl,-rpath,{self.root}/lib"]
        linkers = []
        for name in ("bfd", "gold", "lld", "mold"):
            flags = [f"-fuse-ld={name}", "-L.", "-Wl,-rpath,$ORIGIN"]
            linkers += [
                Linker(f"linux-scythe-{name}", [*self.driver, *flags]),
                Linker(f"linux-gcc-{name}", ["g++", *flags], runtime),
            ]
        stock = ["clang++", "-fuse-ld=lld", "-L."]
        return [*linkers, Linker("linux-clang-lld", stock, runtime)]

    def containers(self) -> list[Container]:
        containers = super().containers()
        # Each linker's relocatable link takes in the last one's.
        run("ld.bfd", "-r", "plain/first.o", "plain/external.o", "-o", "bfd.o")
        run("ld.gold", "-r", "bfd.o", "-o", "gold.o")
        run("mold", "-r", "gold.o", "plain/second.o", "-o", "mold.o")
        run("ld.lld", "-r", "mold.o", "-o", "lld.o")
        run("objcopy", "--localize-hidden", "--strip-debug", "lld.o", "merged.o")
        lazy = ["-Wl,--start-lib", "plain/unused.o", *objects("plain"), "-Wl,--end-lib"]
        return [
            *containers,
            Container("relocatable", ["merged.o"]),
            Container("start-lib", lazy, linkers="gold|lld|mold"),
        ]


class MinGW(GNUHost):
    suffix = ".exe"
    library_suffix = ".dll"
    lto_linkers = "lld"

    def __init__(self, root: Path, target_flags: list[str]) -> None:
        super().__init__(root, target_flags)
        self.driver.append(f"--target={WINDOWS_TRIPLE}")

    def linkers(self) -> list[Linker]:
        runtime = [f"-L{self.root}/lib/{WINDOWS_TRIPLE}", "-lsycl"]
        stock = ["clang++", f"--target={WINDOWS_TRIPLE}", "-fuse-ld=lld", "-L."]
        return [
            Linker("mingw-scythe-bfd", [*self.driver, "-L."]),
            Linker("mingw-scythe-lld", [*self.driver, "-L.", "-fuse-ld=lld"]),
            Linker("mingw-gcc-bfd", ["x86_64-w64-mingw32-g++", "-L."], runtime),
            Linker("mingw-clang-lld", stock, runtime),
        ]


class Microsoft(Host):
    suffix = ".exe"
    compile_flags = ["/GS-", "/MD"]
    options = ["/NODEFAULTLIB:msvcrt", "/NODEFAULTLIB:oldnames", "/OPT:REF"]

    def __init__(self, root: Path, target_flags: list[str]) -> None:
        super().__init__(root, target_flags)
        self.driver = [str(root / "bin" / "clang-cl")]

    def compile(self, source: Path, output: str, *flags: str) -> None:
        common = ["/O1", *self.compile_flags]
        run(*self.driver, *common, *flags, "/c", f"/Fo{output}", "--", str(source))

    def containers(self) -> list[Container]:
        containers = super().containers()
        folders = [INPUTS / "microsoft", SOURCE_DIR / "llvm" / "include"]
        flags = ["-fsycl", *(f"/I{folder}" for folder in folders)]
        self.compile(folders[0] / "startup.cpp", "startup.o", *flags)
        self.compile(folders[0] / "startup.cpp", "dll.o", *flags, "/DIN_DLL")
        os.mkdir("libraries")
        members = ["plain/unused.o", *objects("plain")]
        run("llvm-lib", "/out:libraries/kernels.lib", *members)
        Path("request.c").write_bytes(b'#pragma comment(lib, "kernels")')
        self.compile(Path("request.c"), "request.o")
        lazy = ["/start-lib", *members, "/end-lib"]
        return [
            *containers,
            Container("lib", ["libraries/kernels.lib"]),
            Container("after-link", ["/link", "/LIBPATH:libraries", "kernels.lib"]),
            Container("pragma", ["request.o", "/link", "/LIBPATH:libraries"]),
            Container("whole-archive", ["/link", "/WHOLEARCHIVE:libwhole.a"]),
            Container("start-lib", ["/link", *lazy]),
        ]

    def linkers(self) -> list[Linker]:
        runtime = [f"{self.root}/lib/x86_64-pc-windows-msvc/sycl.lib"]
        return [
            Linker("msvc-clang-cl", self.driver),
            Linker("msvc-lld-link", ["lld-link"], runtime),
        ]

    def command(self, linker: Linker, inputs: list[str], *options: str) -> list[str]:
        argv = [word for word in inputs if not word.startswith("-flto")]
        if not linker.is_ours:
            argv = [word for word in argv if word != "/link"] + (linker.runtime or [])
        elif "/link" not in argv:
            argv.append("/link")
        return [*linker.command, *argv, *self.options, *options]

    def link_command(self, linker: Linker, inputs: list[str], name: str) -> list[str]:
        inputs = ["main.o", "startup.o", *inputs]
        return self.command(linker, inputs, f"/OUT:{name}.exe")

    def library_command(
        self, linker: Linker, archive: str, name: str
    ) -> tuple[list[str], str, str]:
        library = f"lib{name}.dll"
        options = ["/DLL", f"/WHOLEARCHIVE:{archive}", f"/OUT:{library}"]
        return self.command(linker, ["dll.o"], *options), library, f"lib{name}.lib"


def count_images(host: Host, file: str) -> int:
    listing = json.loads(run(str(host.root / "bin" / "sycl-inspect"), "--json", file))
    return sum(image["targets"] == ["native_cpu"] for image in listing["images"])


def link_cell(host: Host, container: Container, linker: Linker, split: str) -> str:
    """Returns the program, or "" if the cell ends in the link error."""
    name = f"{linker.name}-{container.name}-{split}"
    inputs = [word.format(split=split) for word in container.arguments]
    if container.is_library:
        argv, output, for_program = host.library_command(linker, inputs[0], name)
    else:
        argv, output = host.link_command(linker, inputs, name), name + host.suffix
    if linker.is_ours:
        argv.insert(1, f"-fsycl-device-code-split={split}")

    if not linker.is_ours and not container.is_finished:
        status, transcript = attempt(argv)
        if status == 0 or CURE not in transcript or os.path.exists(output):
            raise Failure(f"expected the link error from {transcript}")
        return ""
    if printed := run(*argv):
        raise Failure(f"{shlex.join(argv)} printed\n{printed}")
    # Files that stand alone were split when they were compiled.
    if "no-rdc" not in container.name:
        if (images := count_images(host, output)) != SPLIT_MODES[split]:
            raise Failure(f"{images} images from {shlex.join(argv)}")
    if container.is_library:
        # The program knows nothing of SYCL.
        other = next(each for each in host.linkers() if not each.is_ours)
        run(*host.link_command(Linker("", other.command, []), [for_program], name))
    return name + host.suffix


def build(options: argparse.Namespace) -> None:
    shutil.rmtree(options.folder, ignore_errors=True)
    options.folder.mkdir(parents=True)
    os.chdir(options.folder)
    kind = {"linux": Linux, "mingw": MinGW, "msvc": Microsoft}[options.host]
    host = kind(options.build_dir, options.target_flags)
    cells = [
        (container, linker, split)
        for container, linker, split in itertools.product(
            host.containers(), host.linkers(), SPLIT_MODES
        )
        if re.search(container.linkers, linker.name)
    ]
    results: list[str] = []
    in_parallel(lambda cell: results.append(link_cell(host, *cell)), cells)
    programs = sorted(filter(None, results))
    Path("programs.txt").write_text("\n".join(programs), encoding="utf-8")
    print(f"{len(programs)} programs, and {results.count('')} link errors")


def run_programs(options: argparse.Namespace) -> None:
    os.chdir(options.folder)
    programs = Path("programs.txt").read_text(encoding="utf-8").split()
    in_parallel(lambda name: run(*options.emulator, f"./{name}"), programs)
    print(f"{len(programs)} programs gave right results")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    building = commands.add_parser("build")
    building.set_defaults(action=build)
    building.add_argument("folder", type=Path)
    building.add_argument("host", choices=["linux", "mingw", "msvc"])
    building.add_argument("build_dir", type=Path)
    building.add_argument("target_flags", nargs=argparse.REMAINDER)
    running = commands.add_parser("run")
    running.set_defaults(action=run_programs)
    running.add_argument("folder", type=Path)
    running.add_argument("emulator", nargs="*")
    options = parser.parse_args()
    try:
        options.action(options)
    except Failure as failure:
        sys.exit(str(failure))


if __name__ == "__main__":
    main()
