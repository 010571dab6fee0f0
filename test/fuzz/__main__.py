"""Fuzzes the parsers with libFuzzer, AddressSanitizer and UBSan, one at a time."""

from __future__ import annotations

import argparse
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent

# The sources whose lines count for each parser's coverage.
PARSERS = {
    "target-list": ["Targets.cpp", "TargetNames.cpp"],
    "device-file": ["DeviceConfigReader.cpp"],
    "selector": ["device_filter.cpp", "settings.cpp"],
    "allow-list": ["allow_list.cpp", "regex.cpp"],
    "image-table": [
        "BundleChecks.h",
        "BundleReader.h",
        "Decompress.h",
        "FindBundles.cpp",
        "decompress.cpp",
        "program_file.cpp",
    ],
    "section": ["DeviceCode.cpp", "HostFile.cpp", "KernelReport.cpp", "Manifest.cpp"],
    "cache-entry": ["Cache.cpp", "Records.h"],
}
# The filters' checks add to a value, which must stay within its limit.
MAX_BYTES = {"selector": 1000, "allow-list": 1000, "target-list": 1000}
DEFAULT_MAX_BYTES = 20000


def cpu_seconds(process: subprocess.Popen[bytes]) -> float:
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    user, system = map(int, fields[11:13])
    return (user + system) / os.sysconf("SC_CLK_TCK")


class Fuzzer:
    """Works in a folder that keeps the corpus, so a later run goes on from it."""

    def __init__(self, program: Path, name: str, scratch: str) -> None:
        self.program, self.name = program, name
        self.folder = program.parent / name
        self.folder.mkdir(exist_ok=True)
        self.log = self.folder / "log"
        self.profile = Path(scratch, "profile")
        self.environment = {
            **os.environ,
            "SCYTHE_FUZZ_PARSER": name,
            "LLVM_PROFILE_FILE": str(self.profile),
            "TMPDIR": scratch,
        }

    def start(self, log: Path, *options: str) -> subprocess.Popen[bytes]:
        failed = HERE / "Inputs" / self.name
        argv = [
            str(self.program),
            "-dict=words",
            "-timeout=120",
            f"-max_len={MAX_BYTES.get(self.name, DEFAULT_MAX_BYTES)}",
            *options,
            "corpus",
            *([str(failed)] if failed.exists() else []),
        ]
        with log.open("wb") as output:
            return subprocess.Popen(
                argv, cwd=self.folder, env=self.environment, stderr=output
            )

    def run(self, seconds: float) -> tuple[bool, float]:
        """Whether it found nothing, and the CPU time that it had."""
        process = self.start(self.log, "-print_final_stats=1")
        used = 0.0
        while process.poll() is None:
            used = cpu_seconds(process)
            # libFuzzer's own limit goes by the clock, which a busy machine cheats.
            if used >= seconds:
                process.send_signal(signal.SIGUSR1)
            try:
                process.wait(timeout=1)
            except subprocess.TimeoutExpired:
                continue
        return process.returncode == 0, used

    def last_number(self, label: str) -> int:
        log = self.log.read_text(errors="replace")
        return int([0, *re.findall(rf"{label}: +(\d+)", log)][-1])

    def line_coverage(self) -> str:
        self.start(self.folder / "replay.log", "-runs=0").wait()
        merged = f"{self.profile}.merged"
        merge = ["llvm-profdata-22", "merge", str(self.profile), "-o", merged]
        subprocess.run(merge, check=True)
        export = ["llvm-cov-22", "export", "-summary-only", str(self.program)]
        text = subprocess.check_output([*export, "-instr-profile", merged])
        lines = [
            file["summary"]["lines"]
            for file in json.loads(text)["data"][0]["files"]
            if Path(file["filename"]).name in PARSERS[self.name]
        ]
        covered = sum(each["covered"] for each in lines)
        return f"{covered} of {sum(each['count'] for each in lines)}"


def fuzz(program: Path, name: str, seconds: float) -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        fuzzer = Fuzzer(program, name, scratch)
        passed, used = fuzzer.run(seconds)
        row = [
            name,
            f"{used:.0f}",
            f"{fuzzer.last_number('number_of_executed_units'):,}",
            f"{fuzzer.last_number('cov'):,}",
            fuzzer.line_coverage() if passed else "",
            "passed" if passed else f"FAILED: see {fuzzer.log}",
        ]
    print("|", " | ".join(row), "|", flush=True)
    return passed


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev fuzz", description=__doc__)
    parser.add_argument("--build-dir", type=Path, default=HERE.parents[1] / "build")
    parser.add_argument("--prebuilt", action="store_true", help="do not build first")
    parser.add_argument(
        "--seconds", type=float, default=600, help="of CPU time for each (600)"
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(PARSERS))
    args = parser.parse_args()
    if unknown := [name for name in args.names if name not in PARSERS]:
        parser.error(f"there is no parser '{unknown[0]}'; use {', '.join(PARSERS)}")

    build = ["cmake", "--build", str(args.build_dir), "--target", "fuzzer"]
    if not args.prebuilt and subprocess.run(build, stdout=sys.stderr).returncode:
        return 1
    program = args.build_dir.resolve() / "test" / "fuzz" / "fuzzer"
    print("| Parser | CPU seconds | Runs | Edges | Lines covered | Result |")
    print("|---|---|---|---|---|---|", flush=True)
    results = [fuzz(program, name, args.seconds) for name in args.names or PARSERS]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
