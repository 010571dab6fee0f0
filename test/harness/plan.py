"""What the end-to-end suite builds for and runs on, by lit's parameters."""

from __future__ import annotations

import re
import subprocess
from dataclasses import dataclass, field
from typing import Mapping

from harness.build_tree import BuildTree, SetupError
from harness.devices import TARGET_PREFIXES, Device, serves

MODES = ("full", "build-only", "run-only")


@dataclass(frozen=True)
class Run:
    """Devices that are alike. A test runs once, and sees them all."""

    selector: str
    # The first of them.
    device: Device


@dataclass
class Plan:
    mode: str
    targets: list[str]
    # On what was left out.
    notes: list[str]
    runs: list[Run] = field(default_factory=list)
    # What the targets need besides.
    flags: list[str] = field(default_factory=list)

    @property
    def amd_targets(self) -> list[str]:
        return [target for target in self.targets if target.startswith("amd_gpu_")]

    @property
    def built_backends(self) -> list[str]:
        if self.mode == "run-only":
            return []
        return [name for name in TARGET_PREFIXES if serves(self.targets, name)]

    @property
    def backends(self) -> list[str]:
        used = {*self.built_backends, *(run.device.backend for run in self.runs)}
        return [name for name in TARGET_PREFIXES if name in used]


def make_plan(
    params: Mapping[str, str], tree: BuildTree, present: list[Device]
) -> Plan:
    mode = params.get("test-mode", "full")
    if mode not in MODES:
        raise SetupError(f"unknown test-mode '{mode}'; use one of {', '.join(MODES)}")
    plan = Plan(mode, *tree.choose_targets(params.get("sycl_targets"), present))
    are_targets_given = bool(params.get("sycl_targets") or tree.packed_targets)
    names = params.get("sycl_devices", "all")
    selectors = [] if names == "all" else names.lower().split(";")
    asked = {backend_of(selector) for selector in selectors}

    if amd_arch := params.get("amd_arch"):
        others = [t for t in plan.targets if not serves([t], "hip")]
        plan.targets = [amd_target(amd_arch), *others]
    elif any(target.startswith("amdgcn") for target in plan.targets) or (
        "hip" in asked and not (are_targets_given and serves(plan.targets, "hip"))
    ):
        raise SetupError(missing_amd_arch(present))

    if asked and not are_targets_given:
        plan.targets = [t for t in plan.targets if any(serves([t], b) for b in asked)]
    if mode != "build-only":
        for selector in selectors or servable_labels(plan, present):
            plan.runs += runs_on(selector, present)
        drop_unserved_amd_runs(plan)
        if not plan.runs:
            problem = f"no device is left for {','.join(plan.targets)}"
            raise SetupError("; ".join([problem, *plan.notes]))
    if any(re.fullmatch(r"HIP 5\.[0-2]", device.driver) for device in present):
        plan.flags.append("-mcode-object-version=4")
    if mode != "run-only":
        # Tests of sub-group sizes need a target that has them all.
        if not serves(plan.targets, "native_cpu"):
            plan.targets.append("native_cpu")
        check_targets(plan, asked, tree)
    return plan


def backend_of(selector: str) -> str:
    backend, _, items = selector.partition(":")
    if backend not in TARGET_PREFIXES or not items:
        raise SetupError(
            f"sycl_devices names '{selector}'; write BACKEND:DEVICE, as in hip:gpu, "
            f"with one of {', '.join(TARGET_PREFIXES)}"
        )
    return backend


def amd_target(arch: str) -> str:
    processor, colon, modes = arch.removeprefix("amd_gpu_").partition(":")
    return f"amd_gpu_{processor.replace('-', '_')}{colon}{modes}"


def missing_amd_arch(present: list[Device]) -> str:
    archs = [d.architecture for d in present if d.backend == "hip"]
    cure = f"--param amd_arch={archs[0].removeprefix('amd_gpu_')}" if archs else ""
    return "AMD is asked for without an arch; add " + (
        f"{cure}, which sycl-ls reports" if cure else "--param amd_arch=gfx90a, say"
    )


def check_targets(plan: Plan, asked: set[str], tree: BuildTree) -> None:
    """One error here, in place of one in every test."""
    for backend in sorted(asked):
        if not serves(plan.targets, backend):
            why = "; ".join(plan.notes) or "sycl_targets has none"
            raise SetupError(f"no target serves {backend} of sycl_devices: {why}")
    targets = f"-fsycl-targets={','.join(plan.targets)}"
    argv = [str(tree.clangxx), "-fsycl", targets, "-###", "-c", "-xc++", "/dev/null"]
    result = subprocess.run(argv, capture_output=True, errors="replace")
    if result.returncode != 0:
        raise SetupError(f"check amd_arch and sycl_targets: {result.stderr.strip()}")


def runs_on(selector: str, present: list[Device]) -> list[Run]:
    """One for each kind among the devices that the selector matches."""
    kinds: dict[frozenset[str], list[Device]] = {}
    for device in present:
        if device.matches(selector):
            kinds.setdefault(device.features, []).append(device)
    if not kinds:
        labels = ", ".join(dict.fromkeys(device.label for device in present))
        raise SetupError(
            f"sycl_devices names '{selector}', but sycl-ls lists only {labels}; "
            "sycl-ls --explain says why"
        )
    runs = []
    for alike in kinds.values():
        numbers = f"{alike[0].backend}:{','.join(device.index for device in alike)}"
        runs.append(Run(selector if len(kinds) == 1 else numbers, alike[0]))
    return runs


def servable_labels(plan: Plan, present: list[Device]) -> list[str]:
    labels = []
    for label, backend in {d.label: d.backend for d in present}.items():
        if serves(plan.targets, backend):
            labels.append(label)
        else:
            plan.notes.append(f"runs on {label}: no target in sycl_targets serves it")
    return labels


def drop_unserved_amd_runs(plan: Plan) -> None:
    """A desktop often has an integrated GPU beside the one that is meant."""
    built = [target.partition(":")[0] for target in plan.amd_targets]
    if any(target.endswith("_generic") for target in built):
        return
    for run in list(plan.runs):
        arch = run.device.architecture
        if run.device.backend == "hip" and arch not in built:
            plan.runs.remove(run)
            plan.notes.append(f"runs on {run.selector}: no target is for {arch}")
