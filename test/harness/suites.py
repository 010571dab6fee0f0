"""Sets up lit. docs/testing.md lists the substitutions and parameters."""

from __future__ import annotations

import os
import re
import shlex
import sys
from pathlib import Path
from typing import Any, Callable

from harness import summary
from harness.build_tree import (
    DEFAULT_BUILD_DIR,
    SOURCE_DIR,
    WINDOWS_TRIPLE,
    WITHOUT,
    BuildTree,
    SetupError,
    run,
)
from harness.devices import Device, parse_devices
from harness.end_to_end import EndToEndTest
from harness.formats import ShellTest, quote, record_not_run
from harness.plan import make_plan

# Besides the few that lit passes on by itself.
PASSED_THROUGH = re.compile(
    r"SCYTHE_(SHARED_USM|MEMORY_POOL|TUNED_KERNELS|CACHE_DIR)|OCL_ICD_\w+|LD_PRELOAD"
    r"|(CUDA|HIP|ROCR)_VISIBLE_DEVICES|(CUDA|ROCM)_PATH"
    r"|HSA_\w+|GPU_DEVICE_ORDINAL|CUDA_DEVICE_ORDER"
)


def command(*words: object) -> str:
    return " ".join(map(quote, words))


def configure(step: Callable[[Any, Any], None], config: Any, lit_config: Any) -> None:
    try:
        step(config, lit_config)
    except SetupError as error:
        lit_config.fatal(str(error))


def configure_all_suites(config: Any, lit_config: Any) -> None:
    params = lit_config.params
    tree = BuildTree(Path(params.get("build_dir", DEFAULT_BUILD_DIR)))
    config.tree = tree
    config.devices = tree.devices() if tree.sycl_ls.exists() else []

    config.name = "Scythe"
    config.test_format = ShellTest()
    config.suffixes = [".c", ".cpp", ".ll", ".test"]
    config.excludes = ["Inputs", "Output", "bench", "fuzz", "support", "unit"]
    config.test_source_root = str(SOURCE_DIR / "test")
    output_dir = tree.root / "test"
    if params.get("host") == "windows":
        output_dir = tree.root / "windows" / "test"
    config.test_exec_root = params.get("output_dir", str(output_dir))

    config.available_features = tree.tool_features()
    if any(device.backend == "opencl" for device in config.devices):
        config.available_features.add("opencl")
    missing = sorted(WITHOUT.keys() - config.available_features)
    if tree.require_all and missing:
        reasons = "; and ".join(WITHOUT[feature] for feature in missing)
        raise SetupError(f"SCYTHE_REQUIRE_ALL is on, but {reasons}")

    for name, value in tree.environment().items():
        if PASSED_THROUGH.fullmatch(name):
            config.environment[name] = value
    add_tools(config, tree)


def add_tools(config: Any, tree: BuildTree) -> None:
    plugin = f"-load-pass-plugin={tree.root / 'lib' / 'ScythePasses.so'}"
    link_matrix = command(sys.executable, "-m", "harness.link_matrix")
    config.environment["PYTHONPATH"] = str(SOURCE_DIR / "test")
    config.substitutions += [
        (r"%clangxx\b", quote(tree.clangxx)),
        (r"%clang\b", quote(tree.root / "bin" / "clang")),
        (r"%clang_cl\b", quote(tree.root / "bin" / "clang-cl")),
        (r"%sycl_ls\b", quote(tree.sycl_ls)),
        (r"%sycl_inspect\b", quote(tree.root / "bin" / "sycl-inspect")),
        (r"%sycl_post_link\b", quote(tree.root / "bin" / "sycl-post-link")),
        (r"%python\b", quote(sys.executable)),
        ("%{link-matrix}", link_matrix),
        ("%{docs}", command(sys.executable, "-m", "harness.docs", tree.root)),
        (r"%cmake\b", quote(tree.cmake)),
        (r"%build_dir\b", quote(tree.root)),
        (r"%source_dir\b", quote(SOURCE_DIR)),
        (r"%stock_clangxx\b", quote(tree.llvm_bin / "clang++")),
        ("%{cuda-toolkit}", quote(tree.cuda_root)),
        ("%{llvm-19}", quote(tree.llvm_19_bin)),
        ("%{windows}", f"--target={WINDOWS_TRIPLE}"),
        ("%{wine}", quote(tree.wine)),
        (r"%opt\b", command(tree.llvm_bin / "opt", plugin)),
    ]
    path = [tree.llvm_bin, config.environment["PATH"]]
    if tree.spirv_val:
        path.append(tree.spirv_val.parent)
    if tree.cuda_bin:
        path.append(tree.cuda_bin)
    config.environment["PATH"] = os.pathsep.join(map(str, path))


def configure_end_to_end(config: Any, lit_config: Any) -> None:
    params, tree = lit_config.params, config.tree
    host = params.get("host", "linux")
    if host not in ("linux", "windows"):
        raise SetupError(f"unknown host '{host}'; use linux or windows")
    config.on_windows = host == "windows"
    if config.on_windows and not tree.wine:
        record_not_run(lit_config, f"end-to-end runs on Windows: {WITHOUT['wine']}")
        config.suffixes = []
        return

    present = windows_devices(tree) if config.on_windows else config.devices
    plan = config.plan = make_plan(params, tree, present)
    lacks_opencl = "opencl" not in config.available_features and not config.on_windows
    if lacks_opencl and plan.mode == "full" and "opencl" in plan.built_backends:
        plan.notes.append(f"runs on OpenCL: {WITHOUT['opencl']}")
    hip_launcher = tree.hip_launcher if "hip" in plan.built_backends else None
    if hip_launcher and not hip_launcher.exists():
        plan.notes.append(f"launches on the stand-in HIP: {hip_launcher} is not built")
        hip_launcher = None
    # Here it is a feature of a device, and not of the machine.
    config.available_features = config.available_features - {"opencl"} | {host}
    for note in plan.notes:
        record_not_run(lit_config, f"end-to-end {note}")
    if plan.runs:
        lit_config.note(f"running on {', '.join(r.selector for r in plan.runs)}")

    targets = ",".join(plan.targets)
    target_flags = [f"-fsycl-targets={targets}", *plan.flags]
    build = command(
        tree.clangxx,
        *([f"--target={WINDOWS_TRIPLE}"] if config.on_windows else []),
        "-fsycl",
        *target_flags,
        *("-O2", "-Wall", "-Wextra", "-Werror"),
        f"-I{SOURCE_DIR / 'test' / 'e2e' / 'support'}",
    )
    wine = [tree.wine] if config.on_windows else []
    emulator = command(*shlex.split(params.get("launcher", "")), *wine)
    config.test_format = EndToEndTest(plan, emulator, hip_launcher)
    title = f"End-to-end tests on {host.title()}, built for {targets}"
    summary.print_at_exit(title, params.get("summary_log"))
    config.substitutions += [
        ("%{build}", f"{build} %s"),
        ("%{sycl_targets}", targets),
        ("%{target-flags}", command(*target_flags)),
        ("%{run-unfiltered-devices}", emulator),
    ]


def windows_devices(tree: BuildTree) -> list[Device]:
    sycl_ls = tree.root / "lib" / WINDOWS_TRIPLE / "sycl-ls.exe"
    listing = run([str(tree.wine), sycl_ls, "--verbose"], tree.environment())
    # Wine passes the host's OpenCL on, but without USM.
    return [d for d in parse_devices(listing) if d.backend == "native_cpu"]
